-- Arrows point along their flight and stick where they land, even in a target that swings.
local lob = require "lob"

local speed = lob.param("speed", 16, { min = 12, max = 30, step = 1, unit = "m/s" })

local world = lob.world { planar = true }
world:ground()
local board = world:box { pos = { 11, 2 }, size = { 0.25, 1.6, 1 }, mass = 3, color = "yellow", trail = 0 }
world:hinge { b = board, pos = { 11, 2.8 } }
lob.draw { line = { { 12.5, 0 }, { 12.5, 2.8 }, { 11, 2.8 } }, width = 3 }

lob.show { marks = false }

local parts = {
  { shape = "capsule", radius = 0.012, length = 0.8, color = "brown" },
  { shape = "polygon", depth = 0.02, color = "grey", points = { { 0.36, -0.04 }, { 0.5, 0 }, { 0.36, 0.04 } } },
  { shape = "polygon", depth = 0.01, points = { { -0.44, -0.06 }, { -0.25, 0 }, { -0.44, 0.06 }, { -0.4, 0 } } },
}
for shot, height in ipairs { 2.4, 1.95, 1.5 } do
  local arrow = world:compound { parts = parts, pos = { 0, 1.5 }, mass = 0.06, align = true, sticky = true }
  arrow.color = ({ "blue", "red", "green" })[shot]
  arrow:launch(assert(arrow:aim { to = { 10.9, height }, speed = speed }))
  local hit = assert(world:run_until(arrow, "hit"))
  print(("Arrow %d sticks %.2f m up, at %.1f m/s."):format(shot, hit.point.y, hit.speed))
  world:run(0.8)
end
