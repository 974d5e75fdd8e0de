-- The odds of a clean free throw at each speed and angle, for a player whose hand wobbles.
local lob = require "lob"

local speed_wobble = lob.param("speed_wobble", 0.06, { min = 0.01, max = 0.2, step = 0.01, unit = "m/s" })
local angle_wobble = lob.param("angle_wobble", 1.2, { min = 0.1, max = 4, step = 0.1, unit = "°" })
local HOOP, RIM, BALL, THROWS = lob.vec(4.19, 3.05), 0.2286, 0.12, 200

local speeds, angles, odds, best = {}, {}, {}, 1
for angle = 42, 64 do
  for speed = 6.9, 7.9, 0.025 do
    local throws = lob.sweep {
      from = { 0, 2.1 },
      floor = HOOP.y,
      speed = lob.normal(speed, speed_wobble),
      angle = lob.normal(angle, angle_wobble),
      count = THROWS,
    }
    local made = 0
    for i = 1, THROWS do
      -- The steeper the ball comes down, the more of the hoop it can use.
      local x, fall = throws.x[i], math.sqrt(2 * 9.81 * math.max((throws.height[i] or 0) - HOOP.y, 0))
      local sine = x and fall / math.sqrt(fall ^ 2 + (x / throws.duration[i]) ^ 2)
      if x and math.abs(x - HOOP.x) < RIM - BALL / sine then made = made + 1 end
    end
    local row = #odds + 1
    speeds[row], angles[row], odds[row] = speed, angle, 100 * made / THROWS
    if odds[row] > odds[best] then best = row end
  end
end
print(("The best odds are %.0f%%, at %.2f m/s and %g°."):format(odds[best], speeds[best], angles[best]))
lob.plot {
  x = speeds,
  y = angles,
  z = odds,
  x_label = "speed (m/s)",
  y_label = "angle (°)",
  z_label = "clean shots (%)",
}
