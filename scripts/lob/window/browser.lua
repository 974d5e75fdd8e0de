-- Drives the window's program in a browser, where the page has the loop. It takes the words of `lob play`, and gives the
-- function that the page calls with each event.
local App = require "lob.window.app"
local Script = require "lob.cli.script"
local ScriptScreen = require "lob.window.script_screen"
local flags = require "lob.cli.flags"
local gfx = require "lob.gfx"
local page = require "lob.ui.page"
local play = require "lob.cli.play"

local width, height = 64, 64

local function nothing() end

---@type Window
local window = {
  size = function() return width, height, 96 end,
  show = function(_, canvas) gfx.show(canvas) end,
  title = nothing,
  toggle_fullscreen = nothing,
  forget_accent = nothing,
  event = nothing,
  close = nothing,
}

--- An event comes as names and values in turn. A value's first letter is its type: number, boolean or string.
---@param words string[]
---@return table
local function read_event(words)
  local event = {}
  for i = 1, #words, 2 do
    local kind, text = words[i + 1]:sub(1, 1), words[i + 1]:sub(2)
    event[words[i]] = kind == "n" and tonumber(text) or kind == "s" and text or text == "true"
  end
  return event
end

---@param words string[]
---@return fun(words: string[]): integer due 1 if another frame is.
return function(words)
  local given, file = flags.parse(play.command, words)
  local script = Script.new(file, given)
  script.edited = true
  io.stdout:setvbuf "line"
  local app = App.start(window, function(view)
    view.chrome = page
    function view.attend() page.post { type = "working" } end
    return ScriptScreen.new(view, script)
  end, given.theme)
  local screen = app.screen --[[@as ScriptScreen]]
  page.greet(screen)

  return function(fields)
    local event = read_event(fields)
    if event.type == "resize" then
      width, height = event.width, event.height
    end
    if event.type == "frame" then
      app:frame()
    elseif page.requests[event.type] then
      page.requests[event.type](screen, event)
      app:event { type = "other" }
    else
      app:event(event)
    end
    return app.dirty and 1 or 0
  end
end
