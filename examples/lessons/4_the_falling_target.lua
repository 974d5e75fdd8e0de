-- The monkey lets go as the ball is thrown. Where should you aim?
local lob = require "lob"

lob.lesson "The falling target"
local speed = lob.param("speed", 18, { min = 8, max = 40, step = 0.5, unit = "m/s" })
local world = lob.world { air = 0 }
world:ground { friction = 5, rolling = 5 }
local ball = world:sphere { preset = "tennis", pos = { 0, 0.5 }, radius = 0.1 }
local monkey = world:sphere { name = "monkey", pos = { 14, 11 }, radius = 0.4, mass = 8, color = "brown" }
lob.draw { dots = { { -0.42, 0.12 }, { 0.42, 0.12 } }, radius = 0.16, color = "brown", on = monkey }
lob.draw { dots = { { 0, -0.1 }, { -0.11, 0.08 }, { 0.11, 0.08 } }, radius = 0.2, color = "#f0d2a8", on = monkey }
lob.draw { dots = { { -0.11, 0.08 }, { 0.11, 0.08 } }, radius = 0.05, color = "black", on = monkey }
lob.draw {
  line = { { 17, 0 }, { 16.8, 11 }, { 15.5, 11.6 }, { 13.3, 11.4 } },
  width = 9,
  color = "#7a5534",
  behind = true,
}
lob.draw { dots = { { 16.2, 12.2 }, { 17.4, 11.8 }, { 17, 12.8 } }, radius = 1, color = "#5f9e55", behind = true }
lob.show { strobe = true, marks = false }

local aims = { ["Above the target"] = 2, ["Straight at the target"] = 0, ["Below the target"] = -2 }
local said = lob.ask(
  "The monkey drops at the instant the ball is thrown. Where must you aim, for it to catch the ball?",
  {
    "Above the target",
    "Straight at the target",
    "Below the target",
  },
  { answer = 2 }
)
local offset = lob.param("aim_above", aims[said] or 0, { min = -6, max = 6, step = 0.5, unit = "m" })
local start, sight = monkey.pos, monkey.pos + { 0, offset }
lob.draw { line = { ball.pos, sight }, style = "dashed", width = 1, label = "your aim" }
lob.fire "Throw"

local vel = (sight - ball.pos):unit() * speed
ball:launch(vel)
local hit = assert(world:run_until(ball, "hit"))
local arrival = start.x / vel.x
local fall = 9.81 * math.min(arrival, hit.time) ^ 2 / 2
if hit.other == monkey and start.y - fall > 0.4 then
  lob.result(
    ("Caught after %.2f s, %.2f m below where the monkey hung."):format(hit.time, start.y - monkey.pos.y),
    ("Both fall the same distance below where they would have been, so %s."):format(
      offset == 0 and "aiming straight at it works" or "an aim this near to straight still just touches it"
    )
  )
elseif hit.time < arrival or start.y - fall <= 0.4 then
  lob.result(
    hit.other == monkey and "It reaches the monkey, but only on the ground." or "The ground gets in the way.",
    "Both fall alike, so a throw straight at the monkey meets it, if it gets there before they land. "
      .. (
        start:distance { 0, 0.5 } / speed < math.sqrt(2 * 10.6 / 9.81) and "This speed is enough for that."
        or "This speed is too slow for that."
      )
  )
else
  lob.show { time = arrival }
  lob.result(
    ("It passes %g m %s the monkey."):format(math.abs(offset), offset > 0 and "above" or "below"),
    ("Both have fallen %.2f m by then, so the ball is off by just as much as your aim was. Aim straight at it."):format(
      fall
    )
  )
end
