-- Drives the window's program on the desktop: an SDL window, and the loop that waits on it.
local App = require "lob.window.app"
local gfx = require "lob.gfx"

local desktop = {}

---@type Window?, string?
local window, problem

--- Opens the window, if that is possible.
---@return Window?, string?
function desktop.open()
  if not window and not problem then
    window, problem = gfx.window("lob", 1280, 720)
  end
  return window, problem
end

--- Runs until the user quits.
---@param open fun(view: View): Screen Makes the first screen.
---@param theme? string
---@return integer status
function desktop.run(open, theme)
  local shown = assert(desktop.open())
  local app = App.start(shown, open, theme)
  io.stdout:setvbuf "line"
  local wait = app:frame()
  while not app.finished do
    local event = shown:event(wait)
    wait = event and app:event(event) or app:frame()
  end
  shown:close()
  return app:close()
end

return desktop
