-- From a height, is 45° still the best angle?
local lob = require "lob"

local gun = lob.launcher { height = 12, angle = 45, speed = 12, max_height = 40, cliff = true }
lob.ask("A ball is thrown from a cliff. Which angle sends it farthest from the foot?", {
  "Less than 45°",
  "Exactly 45°",
  "More than 45°",
})

local best = math.deg(math.atan(gun.speed, math.sqrt(gun.speed ^ 2 + 2 * 9.81 * gun.height)))
local farthest = assert(lob.fly { from = gun.pos, speed = gun.speed, angle = best })
local path = assert(lob.fly { from = gun.pos, vel = gun.vel })
lob.draw(farthest, { style = "dashed", color = "red", label = ("best, %.1f°"):format(best) })
lob.draw(path, { color = "blue" })
print(
  ("%g° lands at %.2f m. The best angle, %.1f°, lands at %.2f m."):format(gun.angle, path.range, best, farthest.range)
)
print "Less than 45°: the height already gives time in the air, so more of the speed can go forward."
