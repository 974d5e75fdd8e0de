-- A turret leads a runner, allowing for drag and a crosswind.
local lob = require "lob"

local wind = lob.param("wind", 9, { min = -15, max = 15, step = 0.5, unit = "m/s" })
local pace = lob.param("runner", 4, { min = 0, max = 8, step = 0.5, unit = "m/s" })

lob.camera { yaw = -25, pitch = 30 }
lob.show { marks = false }
local world = lob.world { wind = { 0, 0, wind } }
world:ground()
world:box { pos = { 0, 0.6 }, size = { 1.2, 1.2, 1.2 }, kind = "static" }
lob.draw { arrow = { 0, 0, wind / 3 }, pos = { 6, 0, -1.5 }, label = "wind", color = "sky" }
local runner = world:capsule {
  name = "runner",
  pos = { 20, 0.9, 8 },
  rot = 90,
  radius = 0.3,
  length = 1.2,
  kind = "kinematic",
  color = "red",
}
runner.vel = lob.vec(0, 0, -pace)
lob.draw { line = { { 20, 0, 8 }, { 20, 0, 8 - 4 * pace } }, style = "dashed", width = 1 }

for _ = 1, 3 do
  local ball = world:sphere { pos = { 0, 1.4 }, preset = "tennis", color = "blue" }
  local shot, why = ball:aim { to = runner, speed = 24 }
  if shot then
    local lead = shot.yaw - (runner.pos - ball.pos):yaw()
    ball:launch(shot)
    local hit = world:run_until(ball, "hit")
    print(("Aimed %.1f° ahead: %s"):format(lead, hit and hit.other == runner and "hit" or "missed"))
  else
    print(why)
  end
  ball:remove()
end
runner.vel = lob.vec(0, 0)
