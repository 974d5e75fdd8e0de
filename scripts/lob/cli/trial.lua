-- Runs a script for a moment, to see which files it reads. It is the program of a Lua state of its own, so that the script
-- can't tamper with what is done next. It gives the script's error, if any, and then each file, after a zero byte.
local Player = require "lob.cli.player"
local Script = require "lob.cli.script"
local files = require "lob.files"
local flags = require "lob.cli.flags"
local system = require "lob.system"
local tables = require "lob.tables"

local LONGEST = 3 -- s of real time

--- Makes the script's own ways of reading a file tell `opened` first.
---@param opened fun(file: string)
local function listen(opened)
  for name, library in pairs { open = _G.io, lines = _G.io, input = _G.io, dofile = _G, loadfile = _G } do
    local original = library[name]
    library[name] = function(file, ...)
      if type(file) == "string" and not (name == "open" and tostring((...)):find "^[wa]") then opened(file) end
      return original(file, ...)
    end
  end
  files.found = opened
end

---@param words string[]
---@return string
return function(words)
  local given, file = flags.parse({ name = "pack", operand = "FILE", flags = Script.flags }, words)
  local script = Script.new(file, given)
  local player, deadline = Player.new(script), system.now() + LONGEST
  function player.attend() return system.now() > deadline and "" or nil end
  listen(function(name) script.watched[name] = "" end)
  player:fast_forward(LONGEST)
  player:frame(1 / 60)
  local problem = system.now() < deadline and (player.problem or script:stray_setting())
  return table.concat(
    { problem and problem:gsub("\0", " ") or "", table.unpack(tables.sorted_keys(script.watched)) },
    "\0"
  )
end
