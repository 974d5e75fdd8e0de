-- A roof shelters the box, so the solver banks the ball in from behind.
local lob = require "lob"

local bounces = lob.param("bounces", 1, { min = 0, max = 3, step = 1 })
local face = lob.param("face", "right", { choices = { "right", "left", "up" } })

local world = lob.world { planar = true }
world:ground()
world:box { name = "back wall", pos = { 11, 3 }, size = { 0.3, 6 }, kind = "static" }
world:box { name = "screen", pos = { 5, 1.25 }, size = { 0.3, 2.5 }, kind = "static" }
world:box { name = "roof", pos = { 6.5, 2.65 }, size = { 3.3, 0.3 }, kind = "static" }
local box = world:box { pos = { 7, 0.6 }, size = { 1.2, 1.2 }, kind = "static", color = "sky", bounce = 0 }
local ball = world:sphere { pos = { 0, 1 }, radius = 0.12, bounce = 0.85, friction = 0.05, rolling = 0.3 }

local shot, why = ball:aim { to = box, face = face, bounces = bounces }
print(shot or why)
if shot then
  lob.draw(shot)
  ball:launch(shot)
  local hit = assert(world:run_until(box, "hit"))
  print(("Struck the %s face after %.3f s."):format(hit.face, hit.time))
end
