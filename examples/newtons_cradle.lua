-- A blow passes along the row, and as many balls leave as arrived.
local lob = require "lob"

local lifted = lob.param("lifted", 1, { min = 1, max = 4, step = 1 })
local bounce = lob.param("bounce", 1, { min = 0, max = 1, step = 0.01 })

local world, balls = lob.world(), {}
lob.draw { line = { { 0, 0.6 }, { 0.6, 0.6 } }, width = 4 }
for i = 1, 5 do
  local pivot = lob.vec(0.1 * i, 0.6)
  local pos = pivot + lob.direction(i <= lifted and -130 or -90) * 0.5
  balls[i] = world:sphere { pos = pos, radius = 0.05, bounce = bounce, friction = 0, color = "grey", trail = 0 }
  world:rod { a = pivot, b = balls[i] }
end

world:run(0.5)
local moving = {}
for i, ball in ipairs(balls) do
  moving[i] = ("%.2f"):format(ball.vel:length())
end
print("Speeds just after the blow, in m/s: " .. table.concat(moving, ", "))
world:run(1.7)
