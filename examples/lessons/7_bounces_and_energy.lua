-- Each bounce keeps the same share of the speed, and so the square of that share of the height.
local lob = require "lob"

local bounce = lob.param("bounce", 0.8, { min = 0.1, max = 1, step = 0.05 })
local height = lob.param("height", 2, { min = 0.5, max = 10, step = 0.5, unit = "m" })

local world = lob.world()
world:ground { pos = { 0, -0.02 } } -- so that the ball's centre is at 0 when it lands
local ball =
  world:sphere { pos = { 0, height }, vel = { 1.2, 0 }, radius = 0.02, mass = 0.5, bounce = bounce, friction = 0 }
lob.show { energy = true, graph = { "y", "energy" }, marks = false }
lob.ask("A ball leaves the floor with 80% of the speed it arrived with. Dropped from 2 m, how high does it rise?", {
  "1.60 m",
  "1.28 m",
  "1.79 m",
})

local heights = {}
for i = 1, 4 do
  local top = world:run_until(ball, "apex", 5)
  if not top then break end
  heights[i] = ("%.2f m"):format(top.pos.y)
  lob.draw { circle = top.pos, label = heights[i] }
end
lob.show { time = world.time }
print("It rises to " .. table.concat(heights, ", ") .. ".")
print(
  ("Energy goes as speed squared, so each bounce keeps %g² = %.0f%% of the height."):format(bounce, 100 * bounce ^ 2)
)
