-- A ball keeps part of its speed at each bounce. How high does it come back?
local lob = require "lob"

lob.lesson "Bounces and energy"
local bounce = lob.param("bounce", 0.8, { min = 0, max = 1, step = 0.05 })
local height = lob.param("height", 2, { min = 0.5, max = 10, step = 0.5, unit = "m" })

local world = lob.world { air = 0 }
local ball = world:sphere { preset = "basketball", pos = { 0, height }, bounce = bounce, friction = 0 }
world:ground { pos = { 0, -ball.radius } } -- so that the ball's centre is at 0 when it lands
lob.camera { include = { { -0.3 * height, 0 }, { 0.5 * height, 0 } } }
lob.show { energy = true, graph = { "y", "energy" }, marks = false }

local question =
  "A ball leaves the floor with %g%% of the speed that it arrived with. Dropped from %g m, how high does it rise?"
lob.ask(question:format(100 * bounce, height), { answer = height * bounce ^ 2, unit = "m" })
lob.fire "Drop"

ball:launch { 0, 0 }
local fall, heights = ball.mass * 9.81 * height, {}
world:run_until(ball, "hit")
for i = 1, 4 do
  local top = height * bounce ^ (2 * i) >= (i == 1 and 1e-4 or 0.02) and world:run_until(ball, "apex")
  if not top then break end
  heights[i] = ("%.3g m"):format(top.pos.y)
  lob.draw { line = { top.pos, top.pos + { 0.1 * i * height, 0 } }, style = "dashed", width = 1 }
  lob.draw { circle = top.pos + { 0.1 * i * height, 0 }, label = heights[i] }
end
world:run(0.2)
if not heights[1] then
  lob.result(
    "It does not rise at all.",
    ("The impact takes all %.1f J of the fall's energy, as heat and sound."):format(fall)
  )
else
  lob.result(
    "It rises to " .. table.concat(heights, ", then ") .. ".",
    bounce == 1 and "It keeps all of its speed, so it loses no energy, and comes back to the same height every time."
      or ("Energy goes as speed squared, so each bounce keeps %g² = %.3g%% of the height. The rest is lost as heat and sound."):format(
        bounce,
        100 * bounce ^ 2
      )
  )
end
