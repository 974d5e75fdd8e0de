-- A falling weight whips a sling round, and the stone is let go at the chosen angle.
local lob = require "lob"

local weight = lob.param("counterweight", 300, { min = 100, max = 600, step = 10, unit = "kg" })
local release = lob.param("release", 40, { min = 10, max = 70, step = 1, unit = "°" })

local world = lob.world { planar = true }
world:ground()
local axle, along = lob.vec(0, 3.2), lob.direction(45)
lob.draw { line = { { -1.3, 0 }, axle, { 1.3, 0 } }, width = 3 }
local arm = world:box {
  pos = axle - along * 1.4,
  rot = 45,
  size = { 5.2, 0.14, 0.2 },
  mass = 25,
  trail = 0,
  tag = "engine",
  ignore = "engine",
}
world:hinge { a = arm, pos = axle }
local box = world:box {
  pos = axle + along * 1.1 - { 0, 0.9 },
  size = { 0.8, 0.8, 0.8 },
  mass = weight,
  trail = 0,
  tag = "engine",
  color = "grey",
}
world:rod { a = arm, a_pos = axle + along * 1.1, b = box, b_pos = box.pos + { 0, 0.4 } }
local stone =
  world:sphere { pos = { 0.2, 0.15 }, radius = 0.15, mass = 5, friction = 0.1, rolling = 0.5, tag = "engine" }
local sling = world:rope { a = arm, a_pos = axle - along * 4, b = stone }

repeat
  world:run(0.001)
until (stone.vel.x > 0 and stone.pos.y > axle.y and stone.vel:angle() <= release) or world.time > 5
sling:remove()
local from = stone.pos
stone:launch(stone.vel) -- its flight is measured from here
print(("Let go at %.1f m/s and %.0f°."):format(stone.vel:length(), stone.vel:angle()))
local landing = assert(world:run_until(stone, "hit"))
stone.friction = 1
print(("The stone lands %.1f m away."):format(landing.pos.x - from.x))
