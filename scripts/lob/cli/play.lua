-- `lob play`, and the gallery: the window's loop.
local Gallery = require "lob.window.gallery"
local Script = require "lob.cli.script"
local ScriptScreen = require "lob.window.script_screen"
local View = require "lob.view.view"
local chrome = require "lob.ui.chrome"
local flags = require "lob.cli.flags"
local gfx = require "lob.gfx"
local sandbox = require "lob.cli.sandbox"
local system = require "lob.system"

--- What the window is showing: a script or the gallery.
---@class Screen
---@field handle fun(self: Screen, event: table): Screen|"quit"|nil
---@field update fun(self: Screen, seconds: number, width: number, height: number): boolean? True while it is moving.
---@field title string
---@field poll? fun(self: Screen): boolean Called a few times a second. True if there is something new to show.
---@field close? fun(self: Screen): integer Gives the exit status.

local FRAME, POLL = 1 / 60, 0.3 -- s

local play = {}

local window, window_problem

--- Opens the window, if that is possible.
---@return boolean
function play.can_show()
  if not window and not window_problem then
    window, window_problem = gfx.window("lob", 1280, 720)
  end
  return window ~= nil
end

--- Units of the window in a point: more on a large or dense screen, and more again for large type.
---@param view View
---@return number scale, number width, number height
local function measure(view)
  local width, height, dpi = window:size()
  local scale = math.max(1, math.min(width / 1536, height / 864), dpi > 170 and math.min(2, width / 1000) or 1)
  scale = scale * (view.large and 1.35 or 1)
  return scale, width / scale, height / scale
end

local backlog, noticed = {}, false

--- Keeps the window alive while a script is busy. Events that must not be lost wait in the backlog.
---@param view View
---@param script Script
---@return string? reason
local function attend(view, script)
  local _, width, height = measure(view)
  if view.width == 1 then view:clear(width, height) end
  if not noticed then chrome.paint_busy(view) end
  noticed = true
  window:show(view.canvas)
  for event in function() return window:event(0) end do
    local key = event.type == "key" and event.key
    local ending = (event.type == "quit" or (event.ctrl and (key == "q" or key == "w"))) and "quit"
      or key == "r" and "rerun"
    backlog[#backlog + 1] = ending and { type = ending }
      or (event.type == "keyup" or event.type == "release") and event
      or nil
    if ending or key == "escape" then return "stopped by hand" end
  end
  if not script:changed() then return nil end
  backlog[#backlog + 1] = { type = "rerun" }
  return "stopped, as it was saved"
end

---@param theme? string
---@return View
local function new_view(theme)
  local view = View.new(gfx.canvas(), theme)
  function view.attend(script) return attend(view, script) end
  return view
end

---@param seconds number
---@return table?
local function next_event(seconds) return table.remove(backlog, 1) or window:event(seconds) end

---@param view View
---@param screen Screen
---@return integer
local function loop(view, screen)
  io.stdout:setvbuf "line"
  local last, polled, title = system.now(), 0, nil
  while true do
    local scale, width, height = measure(view)
    local now = system.now()
    local moving = screen:update(math.min(now - last, 0.1), width, height)
    window:show(view.canvas)
    if title ~= screen.title then window:title(screen.title) end
    last, title, noticed = now, screen.title, false

    local event
    repeat
      event = next_event(moving and now + FRAME - system.now() or POLL)
      local due = screen.poll and system.now() > polled + POLL
      polled = due and system.now() or polled
    until (due and screen:poll()) or event or moving
    if not moving then last = system.now() - FRAME end
    while event do
      if event.x then
        event.x, event.y = event.x / scale, event.y / scale
      end
      if event.type == "key" and event.key == "f11" then window:toggle_fullscreen() end
      local outcome = event.type == "quit" and "quit" or screen:handle(event)
      if outcome == "quit" then
        window:close()
        return screen.close and screen:close() or 0
      end
      screen = outcome --[[@as Screen?]] or screen
      event = next_event(last + FRAME - system.now()) -- however fast events come, frames do not come faster
    end
  end
end

---@return integer
function play.gallery()
  sandbox.set_up({}, ".")
  local view = new_view()
  return loop(view, Gallery.new(view))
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
    if not play.can_show() then
      error(("lob: can't open a window: %s. lob run and lob render need none."):format(window_problem), 0)
    end
    local view = new_view(theme)
    return loop(view, ScriptScreen.new(view, script, nil, given.record))
  end,
}

return play
