-- The window's program, as three calls with no loop of its own: `start` once, then `event` for each piece of input and
-- `frame` whenever one is due. A driver, desktop.lua or browser.lua, makes the calls and does the waiting.
local View = require "lob.view.view"
local chrome = require "lob.ui.chrome"
local gfx = require "lob.gfx"
local keyboard = require "lob.window.keyboard"
local system = require "lob.system"

--- What the window is showing: a script or the gallery.
---@class Screen
---@field handle fun(self: Screen, event: table): Screen|"quit"|nil
---@field update fun(self: Screen, seconds: number, width: number, height: number): boolean? True while it is moving.
---@field title string
---@field poll? fun(self: Screen): boolean Called a few times a second. True if there is something new to show.
---@field close? fun(self: Screen): integer Gives the exit status.

local FRAME = 1 / 60 -- s between frames
local POLL = 0.3 -- s between looks at the script's files
local SMALLEST_SCALE = 0.75 -- on a phone, so that the cards leave the scene some room
local LARGE_TYPE = 1.5 -- times the usual
local LONGEST_FRAME = 0.1 -- s: after a stall the scene slows down rather than jumps

---@class App
---@field window Window
---@field view View
---@field screen Screen
---@field finished boolean The user has quit, and only `close` may still be called.
---@field dirty boolean The next frame must be painted.
---@field painted number When, by system.now, the last painted frame began.
---@field polled number When the screen was last polled.
---@field scale number Units of the window in a point, as of the last frame.
---@field title? string
---@field busy boolean The canvas has the notice that the script is busy.
---@field backlog table[] Events that came while a script was busy, and must not be lost.
local App = {}
App.__index = App

---@param window Window
---@param open fun(view: View): Screen Makes the first screen.
---@param theme? string
---@return App
function App.start(window, open, theme)
  local view = View.new(gfx.canvas(), theme)
  local self = setmetatable(
    { window = window, view = view, finished = false, dirty = true, polled = 0, scale = 1, busy = false, backlog = {} },
    App
  )
  view.chrome = chrome
  function view.attend(script) return self:attend(script) end
  self.screen = open(view)
  self.painted = system.now()
  return self
end

--- Units of the window in a point: fewer on a tiny screen, more on a large or dense one, and more again for large type.
---@private
---@return number scale, number width, number height
function App:measure()
  local width, height, dpi = self.window:size()
  local scale = math.max(1, math.min(width / 1536, height / 864), dpi > 170 and math.min(2, width / 1000) or 1)
  scale = scale
    * math.max(SMALLEST_SCALE, math.min(1, width / 480, height / 400))
    * (self.view.large and LARGE_TYPE or 1)
  return scale, width / scale, height / scale
end

--- Keeps the window alive while a script is busy, and so while the driver can make no calls.
---@package
---@param script Script
---@return string? reason Why the script must stop.
function App:attend(script)
  local view, backlog = self.view, self.backlog
  local _, width, height = self:measure()
  if view.width == 1 then view:clear(width, height) end
  if not self.busy then chrome.paint_busy(view) end
  self.busy = true
  self.window:show(view.canvas)
  for event in function() return self.window:event(0) end do
    keyboard.latinise(event)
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

--- Asks for a frame. After a still spell it is due at once, and is one frame long.
---@private
function App:wake()
  if not self.dirty then self.painted = system.now() - FRAME end
  self.dirty = true
end

---@private
---@param event table
function App:dispatch(event)
  self:wake()
  keyboard.latinise(event)
  if event.x then
    event.x, event.y = event.x / self.scale, event.y / self.scale
  end
  if event.dx then
    event.dx, event.dy = event.dx / self.scale, event.dy / self.scale
  end
  if event.type == "key" and event.key == "f11" then self.window:toggle_fullscreen() end
  local outcome = event.type == "quit" and "quit" or self.screen:handle(event)
  if event.untyped then self.window:forget_accent() end
  if outcome == "quit" then
    self.finished = true
  elseif outcome then
    self.screen = outcome --[[@as Screen]]
  end
end

--- Ends a call from the driver: deals with the backlog, and gives the seconds until a frame is due.
---@private
---@return number
function App:settle()
  while self.backlog[1] and not self.finished do
    self:dispatch(table.remove(self.backlog, 1))
  end
  return self.dirty and self.painted + FRAME - system.now() or POLL
end

--- Takes one piece of input. However fast events come, frames are not due any faster.
---@param event table As window:event gives it.
---@return number seconds Until a frame is due.
function App:event(event)
  self:dispatch(event)
  return self:settle()
end

--- Lets time pass and paints the screen, unless nothing has changed. It may be called early.
---@return number seconds Until the next one is due.
function App:frame()
  local screen = self.screen
  if screen.poll and system.now() > self.polled + POLL then
    self.polled = system.now()
    if screen:poll() then self:wake() end
  end
  if self.dirty then
    local scale, width, height = self:measure()
    local now = system.now()
    self.dirty = screen:update(math.min(now - self.painted, LONGEST_FRAME), width, height) or false
    self.window:show(self.view.canvas)
    if self.title ~= screen.title then self.window:title(screen.title) end
    self.scale, self.painted, self.title, self.busy = scale, now, screen.title, false
  end
  return self:settle()
end

---@return integer status
function App:close() return self.screen.close and self.screen:close() or 0 end

return App
