-- One nudge sends a wave along a winding line of dominoes, at a speed that their spacing sets.
local lob = require "lob"

local count = lob.param("dominoes", 80, { min = 10, max = 200, step = 1 })
local spacing = lob.param("spacing", 0.25, { min = 0.15, max = 0.35, step = 0.01, unit = "m" })
local COLORS = { "red", "orange", "yellow", "green", "sky", "blue", "purple" }
local SIZE = lob.vec(0.06, 0.5, 0.25)

lob.camera { yaw = 12, pitch = 35 }
lob.show { marks = false }
local world, dominoes, pos = lob.world(), {}, lob.vec(0, SIZE.y / 2)
world:ground()
for i = 1, count do
  local yaw = 90 * math.sin(2 * math.pi * i / 48)
  pos = pos + lob.direction(0, yaw) * (spacing / 2)
  local color = COLORS[math.floor((i - 1) * #COLORS / count) + 1]
  dominoes[i] = world:box { pos = pos, rot = lob.rot { yaw = yaw }, size = SIZE, color = color, trail = 0 }
  pos = pos + lob.direction(0, yaw) * (spacing / 2)
end

local first = dominoes[1]
first:apply_impulse(first.rot * { 0.4, 0 }, first.pos + { 0, 0.2 })
local arrival = world:run_until(dominoes[count], "hit", count / 2)
world:run(1)

local fallen = 0
for _, domino in ipairs(dominoes) do
  if domino.pos.y < 0.4 * SIZE.y then fallen = fallen + 1 end
end
print(("%d of %d dominoes fell."):format(fallen, count))
if arrival then
  local length = spacing * (count - 1)
  print(("The wave ran %.1f m in %.2f s, at %.2f m/s."):format(length, arrival.time, length / arrival.time))
end
