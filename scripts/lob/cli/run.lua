-- `lob run`.
local Player = require "lob.cli.player"
local Script = require "lob.cli.script"
local flags = require "lob.cli.flags"

---@type Command
return {
  name = "run",
  summary = "Runs a script with no window, at full speed.",
  operand = "FILE",
  flags = Script.run_flags,
  watched = true,
  run = function(given, file)
    local script = Script.new(file, given)
    if script.replay then
      Player.new(script):replay_all()
    else
      script:begin()
      script:run()
    end
    local stray = script:stray_setting()
    if stray then flags.misuse("%s", stray) end
    return 0
  end,
}
