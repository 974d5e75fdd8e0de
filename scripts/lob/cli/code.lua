-- `lob code`: a source file that aims at run time in a game engine.
local flags = require "lob.cli.flags"
local system = require "lob.system"

local files = { unity = "Aim.cs", godot = "aim.gd", love = "aim.lua" }

---@type Command
return {
  name = "code",
  summary = "Prints a file that aims at run time in unity, godot or love.",
  operand = "ENGINE",
  wants = "an engine: unity, godot or love",
  flags = {},
  run = function(_, engine)
    if not files[engine] then flags.unknown("engine", engine, { "unity", "godot", "love" }) end
    io.stdout:write(system.engine_files[files[engine]])
    return 0
  end,
}
