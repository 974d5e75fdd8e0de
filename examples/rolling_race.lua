-- Which is first down a slope: a ball, a can, a hoop, or a block of ice?
local lob = require "lob"

local slope = lob.param("slope", 15, { min = 5, max = 40, step = 1, unit = "°" })
local LENGTH = 6 -- m

lob.camera { yaw = 35, pitch = 22 }
local world, tilt = lob.world(), lob.rot(-slope)
world:box {
  pos = tilt * { LENGTH / 2 + 0.5, -0.1 },
  rot = tilt,
  size = { LENGTH + 2, 0.2, 4.4 },
  kind = "static",
  friction = 1,
}
world:box { pos = tilt * { LENGTH + 1.4, 0.25 }, rot = tilt, size = { 0.2, 0.5, 4.4 }, kind = "static" }
local finish =
  world:box { pos = tilt * { LENGTH + 0.3, 0.3 }, rot = tilt, size = { 0.1, 0.6, 4.4 }, kind = "static", sensor = true }

world:sphere { name = "ball", pos = tilt * { 0, 0.25, 1.6 }, radius = 0.25 }
world:cylinder { name = "can", pos = tilt * { 0, 0.25, 0.55 }, radius = 0.25, length = 0.6, color = "green" }
world:cylinder {
  name = "hoop",
  pos = tilt * { 0, 0.25, -0.55 },
  radius = 0.25,
  length = 0.12,
  hollow = true,
  color = "red",
}
world:box {
  name = "ice",
  pos = tilt * { 0, 0.25, -1.6 },
  rot = tilt,
  size = { 0.5, 0.5, 0.5 },
  friction = 0,
  color = "sky",
}
lob.show { marks = false }

for place = 1, 4 do
  local crossing = assert(world:run_until(finish, "enter"))
  print(("%d. %s, %.3f s"):format(place, crossing.other.name, crossing.time))
end
