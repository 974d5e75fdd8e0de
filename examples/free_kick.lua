-- A free kick curled round the wall and into the corner. Take the spin off, and the wall blocks it.
local lob = require "lob"

local spin = lob.param("side_spin", 60, { min = -80, max = 80, step = 1, unit = "rad/s" })
local speed = lob.param("speed", 27, { min = 15, max = 35, unit = "m/s" })

lob.camera { yaw = -86, pitch = 16 }
lob.show { marks = false }
local world = lob.world()
world:ground { color = "#4f9d5d55" }
world:box { name = "the wall", pos = { 9.15, 1.1, 0.3 }, size = { 0.4, 2.2, 2.6 }, kind = "static", color = "red" }
for side = -1, 1, 2 do
  world:capsule { pos = { 22, 1.22, 3.66 * side }, rot = 90, radius = 0.06, length = 2.44, kind = "static" }
end
world:capsule { pos = { 22, 2.44 }, rot = lob.rot { yaw = 90 }, radius = 0.06, length = 7.32, kind = "static" }
world:box { pos = { 23, 1.2 }, size = { 0.05, 2.4, 7.3 }, kind = "static", bounce = 0, visible = false } -- the net

local ball = world:sphere { pos = { 0, 0.11 }, preset = "soccer", spin = { 0, spin, 0 }, bounce = 0.6, rolling = 0.1 }
local corner = lob.vec(22, 0.6, 2.8)
lob.draw { line = { ball.pos, corner }, style = "dashed", width = 1 }
local shot, why = ball:aim { to = corner, speed = speed, arc = "low", avoid = true }
print(
  shot and ("Kick at %.1f° up and %.1f° wide of the corner."):format(shot.angle, math.abs(shot.yaw - corner:yaw()))
    or why
)

shot = shot or ball:aim { to = corner, speed = speed }
if shot then
  ball:launch(shot)
  world:run(shot.time)
  print(ball.pos:distance(corner) < 1e-3 and "Goal!" or "No goal.")
end
