-- `lob run`.
local Player = require "lob.cli.player"
local Script = require "lob.cli.script"
local flags = require "lob.cli.flags"
local profile = require "lob.cli.profile"
local system = require "lob.system"

---@param given table<string, any>
---@param file string
local function run_script(given, file)
  local script = Script.new(file, given)
  if given.profile then profile.start() end
  if script.replay then
    Player.new(script):replay_all()
  else
    script:begin()
    script:run()
  end
  local stray = script:stray_setting()
  if stray then flags.misuse("%s", stray) end
end

---@type Command
return {
  name = "run",
  summary = "Runs a script with no window, at full speed.",
  operand = "FILE",
  flags = {
    { "profile", help = "prints where the time went, to standard error" },
    table.unpack(Script.run_flags),
  },
  run = function(given, file)
    local ok, problem = system.watch(nil, run_script, given, file)
    profile.show() -- outside the watch, so that a run stopped at a limit has one too
    return ok and 0 or error(problem, 0)
  end,
}
