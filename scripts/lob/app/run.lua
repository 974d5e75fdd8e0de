-- `lob run`.
local Player = require "lob.app.player"
local Script = require "lob.app.script"
local flags = require "lob.app.flags"

---@type Command
return {
  name = "run",
  summary = "Runs a script with no window, at full speed.",
  operand = "FILE",
  flags = Script.run_flags,
  watched = true,
  run = function(given, file)
    local script = Script.new(file, given)
    if script.cues then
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
