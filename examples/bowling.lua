-- A hooking ball meets ten pins, each with a belly, a neck and a head.
local lob = require "lob"

local line = lob.param("line", 0.2, { min = -0.4, max = 0.4, step = 0.01, unit = "m" })
local hook = lob.param("hook", 22, { min = -40, max = 40, step = 1, unit = "rad/s" })

local world = lob.world()
world:box { pos = { -1.5, -0.05 }, size = { 7, 0.1, 1.06 }, kind = "static", friction = 0.06, color = "#e3c08d" }
world:ground { pos = { 0, -0.2 }, rolling = 0.3 }
world:box { pos = { 2.4, 0.1 }, size = { 0.1, 0.6, 3 }, kind = "static", bounce = 0, visible = false }

local upright, pins = lob.rot { yaw = 90 } * lob.rot { roll = 90 }, {}
local parts = {
  { shape = "cylinder", pos = { 0, 0.03 }, rot = upright, radius = 0.034, length = 0.06 },
  { shape = "capsule", pos = { 0, 0.135 }, rot = 90, radius = 0.06, length = 0.07, name = "belly" },
  { shape = "sphere", pos = { 0, 0.215 }, radius = 0.041, name = "shoulder" },
  { shape = "capsule", pos = { 0, 0.29 }, rot = 90, radius = 0.023, length = 0.04, name = "neck", color = "red" },
  { shape = "sphere", pos = { 0, 0.347 }, radius = 0.033, name = "head" },
}
for row = 0, 3 do
  for place = 0, row do
    local pos = { 0.264 * row, 0, 0.305 * (place - row / 2) }
    pins[#pins + 1] =
      world:compound { parts = parts, pos = pos, mass = 1.55, bounce = 0.6, friction = 0.2, color = "white", trail = 0 }
  end
end

local ball = world:sphere { pos = { -4.5, 0.108, line }, radius = 0.108, mass = 7, bounce = 0.6, friction = 0.2 }
ball.spin = lob.vec(-hook, 0, -30)
ball:launch { 7, 0, -0.05 }
lob.camera { yaw = -78, pitch = 14, center = { 0, 0.1 }, height = 2.4, fov = 26 }
lob.show { marks = false }
world:run(4)

local down = 0
for _, pin in ipairs(pins) do
  if (pin.rot * lob.vec(0, 1)).y < 0.95 or pin.pos.y < 0 then down = down + 1 end
end
print(down == 10 and "Strike!" or down .. " down.")
