-- A car on sprung wheels drives over hills that are one chain. Soften the springs and watch it wallow.
local lob = require "lob"

local speed = lob.param("speed", 8, { min = 2, max = 16, step = 0.5, unit = "m/s" })
local stiffness = lob.param("springs", 25000, { min = 12000, max = 80000, step = 1000, unit = "N/m" })
local RADIUS = 0.38 -- m

local world, road = lob.world { planar = true }, {}
for i = -40, 800 do
  local x = i / 4
  road[#road + 1] = { x, math.min(math.max(x - 4, 0) / 20, 1) * (1.1 * math.sin(x / 4.5) + 0.22 * math.sin(x / 1.1)) }
end
world:chain { points = road, depth = 3, friction = 1, color = "green" }

local car = world:compound {
  pos = { 0, 0.75 },
  color = "red",
  trail = 0,
  parts = {
    {
      shape = "polygon",
      mass = 30,
      color = "sky",
      points = { { -1.1, 0.2 }, { 0.8, 0.2 }, { 0.3, 0.7 }, { -0.8, 0.7 } },
    },
    {
      shape = "polygon",
      mass = 470,
      points = { { -1.7, -0.2 }, { 1.7, -0.2 }, { 1.7, 0.1 }, { 0.9, 0.25 }, { -1.7, 0.25 } },
    },
  },
}
local springs = {}
for i, x in ipairs { -1.1, 1.1 } do
  local tyre =
    world:cylinder { pos = { x, RADIUS }, radius = RADIUS, length = 1.2, mass = 25, friction = 1, color = "grey" }
  springs[i] =
    world:wheel { a = car, b = tyre, stiffness = stiffness, damping = 2000, motor = -speed / RADIUS, torque = 500 }
end

local deepest = 0
world:every(0.02, function() deepest = math.max(deepest, springs[1].offset, springs[2].offset) end)
lob.camera { follow = car, width = 18 }
lob.show { marks = false }
world:run(10)
print(("%.0f m in 10 s. The springs were squeezed by up to %.0f cm."):format(car.pos.x, 100 * deepest))
