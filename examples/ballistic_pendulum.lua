-- Measure a bullet's speed by how high it swings a hanging block.
local lob = require "lob"

local speed = lob.param("speed", 400, { min = 50, max = 700, step = 10, unit = "m/s" })

local world = lob.world()
local block = world:box { size = { 0.3, 0.14, 0.14 }, mass = 2, trail = 0 }
for side = -1, 1, 2 do
  world:rod { a = { 0.12 * side, 1 }, b = block, b_pos = { 0.12 * side, 0.07 } }
end
local bullet = world:sphere { pos = { -1, 0 }, vel = { speed, 0 }, radius = 0.005, mass = 0.01, gravity_scale = 0 }
local mass = bullet.mass
world:run_until(block, "hit")
bullet:remove() -- it lodges in the block
block.mass = block.mass + mass

local rise = 0
world:every(0.001, function() rise = math.max(rise, block.pos.y) end)
world:run(0.55)
lob.draw { line = { { -0.3, rise }, { 1, rise } }, style = "dashed", width = 1 }
print(
  ("The block rose %.1f cm, so the bullet flew at %.0f m/s."):format(
    100 * rise,
    block.mass / mass * math.sqrt(2 * 9.81 * rise)
  )
)
