-- At one speed, which angle throws farthest, and which angles tie?
local lob = require "lob"

local gun = lob.launcher { angle = 30, speed = 15 }
local target = lob.target { x = 22 }
local gravity = lob.planets[lob.param("planet", "earth", { choices = lob.planets })]
lob.ask(
  "A ball is fired at 30° over level ground. Which other angle, at the same speed, lands it in the same place?",
  {
    "45°",
    "60°",
    "75°",
    "No other angle does",
  }
)

local path = assert(lob.fly { from = gun.pos, vel = gun.vel, gravity = gravity })
local twin = assert(lob.fly { from = gun.pos, speed = gun.speed, angle = 90 - math.abs(gun.angle), gravity = gravity })
lob.draw(twin, { style = "dashed", color = "red", label = ("%g°"):format(90 - math.abs(gun.angle)) })
lob.draw(path, { color = "blue" })
target:score((path:at(path.duration)))
print(("%g° lands at %.2f m, and %g° at %.2f m."):format(gun.angle, path.range, 90 - math.abs(gun.angle), twin.range))
print "From the ground, angles that add up to 90° tie, and 45° goes farthest. Drag the aim to hit the target."
