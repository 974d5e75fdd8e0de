-- `lob play`, and the gallery.
local Gallery = require "lob.window.gallery"
local Script = require "lob.cli.script"
local ScriptScreen = require "lob.window.script_screen"
local desktop = require "lob.window.desktop"
local flags = require "lob.cli.flags"
local sandbox = require "lob.cli.sandbox"

local play = {}

--- Opens the window, if that is possible.
---@return boolean
function play.can_show() return desktop.open() ~= nil end

---@return integer
function play.gallery()
  sandbox.set_up({}, ".")
  return desktop.run(function(view) return Gallery.new(view) end)
end

---@type Command
play.command = {
  name = "play",
  summary = "Runs a script in the window; its world stays live after it ends.",
  operand = "FILE",
  flags = {
    { "theme", "light|dark", help = "the colours to start with" },
    { "record", "FILE", help = "logs the input of the last run, for --replay" },
    table.unpack(Script.run_flags),
  },
  run = function(given, file)
    local script, theme = Script.new(file, given), flags.choice(given, "theme", { "light", "dark" })
    if script.missing then error("cannot open " .. script.missing, 0) end
    local window, problem = desktop.open()
    if not window then error(("lob: can't open a window: %s. lob run and lob render need none."):format(problem), 0) end
    return desktop.run(function(view) return ScriptScreen.new(view, script, nil, given.record) end, theme)
  end,
}

return play
