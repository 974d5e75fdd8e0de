-- A ball rolls off a table. Where should the cup stand?
local lob = require "lob"

lob.lesson "Off a table, into a cup"
local speed = lob.param("speed", 1.5, { min = 0.6, max = 3, step = 0.1, unit = "m/s" })
local height = lob.param("height", 0.8, { min = 0.4, max = 1.5, step = 0.05, unit = "m" })
local DEEP, HALF, R = 0.1, 0.07, lob.presets.golf.radius -- m: the cup's depth and half its width
local CLOSE = 0.025 -- m: an answer this near is right

local world = lob.world { air = 0, planar = true }
world:ground { pos = { 0, -DEEP }, friction = 1, rolling = 0.3 }
world:box { kind = "static", pos = { -0.45, height - 0.02 }, size = { 0.9, 0.04 }, color = "brown" }
for _, x in ipairs { -0.82, -0.1 } do
  world:box {
    kind = "static",
    pos = { x, (height - 0.04 - DEEP) / 2 },
    size = { 0.04, height - 0.04 + DEEP },
    color = "brown",
  }
end
local ball = world:sphere { preset = "golf", pos = { -0.8, height + R } }
lob.camera { include = { { 1.8, 0 } } }
lob.show { strobe = true, marks = false }

local seconds = math.sqrt(2 * height / 9.81)
local question =
  "A ball rolls off a table at %g m/s. The cup's rim is %g m lower. How far from the edge should the cup be?"
local said = lob.ask(
  question:format(speed, height),
  { answer = math.floor(1000 * speed * seconds + 0.5) / 1000, unit = "m", tolerance = CLOSE }
)
local cup =
  lob.param("cup", math.max(0.15, math.min(tonumber(said) or 1, 2)), { min = 0.15, max = 2, step = 0.01, unit = "m" })
local outline = { { cup - HALF, 0 }, { cup - 0.8 * HALF, -DEEP }, { cup + 0.8 * HALF, -DEEP }, { cup + HALF, 0 } }
world:chain { points = outline, color = "red", name = "cup" }
lob.draw { polygon = outline, color = "#d55e0044" }
lob.fire "Roll"

ball.vel, ball.spin = lob.vec(speed, 0), lob.vec(0, 0, -speed / R)
world:run(0.8 / speed + seconds + 0.25)
local caught, range = math.abs(ball.pos.x - cup) < HALF and ball.pos.y < 0, speed * seconds
lob.draw { line = { { 0, 0 }, { range / 2, 0 }, { range, 0 } }, style = "dashed", label = ("%.3f m"):format(range) }
lob.result(
  caught
      and (math.abs(cup - range) <= CLOSE + 1e-3 and "In the cup!" or "In the cup, but %.0f cm off its middle."):format(
        100 * math.abs(cup - range)
      )
    or ("Missed: at %g m, the cup is too %s."):format(cup, cup < range and "near" or "far"),
  ("Falling %g m takes √(2h/g) = %.3f s at any speed. In that time it goes %g × %.3f = %.3f m forward."):format(
    height,
    seconds,
    speed,
    seconds,
    range
  )
)
