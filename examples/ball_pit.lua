-- Balls pour into a pit, and a heavy one dives in among them.
local lob = require "lob"

local count = lob.param("balls", 300, { min = 20, max = 1000, step = 10 })
local mass = lob.param("mass", 8, { min = 0.5, max = 40, step = 0.5, unit = "kg" })
local COLORS = { "red", "orange", "yellow", "green", "sky", "blue", "purple" }
local WIDTH, RADIUS, ACROSS = 5, 0.08, 26

local world, balls = lob.world { planar = true }, {}
world:ground()
lob.camera { center = { 0, 1.7 }, width = 8 }
lob.show { marks = false }
for side = -1, 1, 2 do
  world:box { pos = { side * (WIDTH / 2 + 0.1), 1.5 }, size = { 0.2, 3 }, kind = "static" }
end
for i = 0, count - 1 do
  local column, row = i % ACROSS - (ACROSS - 1) / 2, math.floor(i / ACROSS)
  balls[i + 1] = world:sphere {
    pos = { 0.18 * column + 0.015 * math.random() + 0.06 * (row % 2), 0.6 + 0.2 * row },
    radius = RADIUS,
    mass = 0.05,
    bounce = 0.3,
    friction = 0.2,
    color = COLORS[math.floor(row / 2) % #COLORS + 1],
    trail = 0,
  }
end
world:run(2)

local heights = 0
for _, ball in ipairs(balls) do
  heights = heights + ball.pos.y
end
local depth = 2 * heights / count -- an even layer's centre of mass is halfway up
local filled = count * math.pi * RADIUS ^ 2 / (WIDTH * depth)
print(("%d balls lie %.2f m deep, and cover %.0f%% of that cross-section."):format(count, depth, 100 * filled))

local diver = world:sphere { pos = { -1.6, depth + 2 }, vel = { 2, -3 }, radius = 0.35, mass = mass, color = "black" }
world:run(3)
print(("The %g kg ball ended with its underside %.2f m above the floor."):format(mass, diver.pos.y - diver.radius))
