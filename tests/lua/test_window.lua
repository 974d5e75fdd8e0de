-- The window's three calls, driven with no display. tests/shell/window.sh drives the real one.
local App = require "lob.window.app"
local check = require "check"

local function start()
  local window = { shown = 0, title = function() end, size = function() return 3072, 1728, 96 end }
  function window:show() self.shown = self.shown + 1 end
  local screen = { title = "test", events = {}, moving = false, close = function() return 7 end }
  function screen:update() return self.moving end
  function screen:handle(event) table.insert(self.events, event) end
  return App.start(window, function() return screen end), window, screen
end

return {
  ["a still screen is painted once, and again only after an event"] = function()
    local app, window = start()
    app:frame()
    assert(app:frame() > 0.1)
    check.equal(window.shown, 1)
    assert(app:event { type = "expose" } <= 1e-6)
    app:frame()
    check.equal(window.shown, 2)
  end,

  ["a moving screen wants its next frame within a sixtieth of a second"] = function()
    local app, window, screen = start()
    screen.moving = true
    assert(app:frame() <= 1 / 60 + 1e-6 and app:frame() <= 1 / 60 + 1e-6)
    check.equal(window.shown, 2)
  end,

  ["pointer events reach the screen in points"] = function()
    local app, _, screen = start()
    app:frame()
    app:event { type = "move", x = 100, y = 50 }
    check.equal(screen.events[1].x, 50) -- the window is twice 1536 by 864
  end,

  ["quitting finishes it, with the screen's exit status"] = function()
    local app = start()
    app:event { type = "quit" }
    check.equal(app.finished, true)
    check.equal(app:close(), 7)
  end,
}
