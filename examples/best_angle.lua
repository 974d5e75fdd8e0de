-- Which angle carries a baseball farthest, into the wind and with it?
local lob = require "lob"

local speed = lob.param("speed", 40, { min = 10, max = 60, step = 1, unit = "m/s" })

local chart = { title = ("A baseball hit at %g m/s"):format(speed), x_label = "angle (°)", y_label = "range (m)" }
for i, wind in ipairs { -10, 0, 10 } do
  local hit = { from = { 0, 1 }, speed = speed, angle = lob.span(5, 70, 66), preset = "baseball", wind = { wind, 0 } }
  local throws = lob.sweep(hit)
  chart[i] = { x = throws.angle, y = throws.x, label = ("wind %+g m/s"):format(wind) }

  local best, range = lob.optimize {
    over = { angle = { 5, 70 } },
    maximize = function(try)
      hit.angle = try.angle
      return assert(lob.fly(hit)).range
    end,
  }
  print(("Wind %+g m/s: %.1f° carries %.1f m."):format(wind, assert(best).angle, range))
end
lob.plot(chart)
