-- A ball is fired level from high above the air. Does it ever come down?
local lob = require "lob"

lob.lesson "Orbits"
local speed = 1000 * lob.param("speed", 8, { min = 1, max = 12, step = 0.1, unit = "km/s" })
local height = 1000 * lob.param("height", 1000, { min = 200, max = 5000, step = 100, unit = "km" })
local RADIUS, GM, MONTH = 6.371e6, 3.986e14, 30 * 86400 -- m, m³/s², s

local world, r = lob.world { gravity = 0, air = 0 }, RADIUS + height
world:attractor { pos = { 0, 0 }, strength = GM }
world:sphere { radius = RADIUS, kind = "static", color = "#7fb2d9" }
lob.draw { polygon = { { -6e5, RADIUS - 5e4 }, { 6e5, RADIUS - 5e4 }, { 0, r } }, color = "brown", behind = true }
lob.draw { text = "Earth", pos = { 0, 0 } }
local ball = world:sphere { name = "ball", preset = "cannonball", mass = 1, pos = { 0, r }, trail = MONTH }
lob.show { energy = true, velocity = true, acceleration = true, marks = false, grid = false }

-- The orbit's long axis follows from its energy.
local circular, escape = math.sqrt(GM / r), math.sqrt(2 * GM / r)
local axis = speed < escape and GM / (GM / r - speed ^ 2 / 2) or math.huge
local period = 2 * math.pi * math.sqrt((axis / 2) ^ 3 / GM)
local fate = speed >= escape and 3 or axis - r > RADIUS and 2 or 1
lob.ask(
  ("A ball is fired level at %g km/s, %g km above the Earth. What happens to it?"):format(speed / 1000, height / 1000),
  {
    "It falls to the ground",
    "It goes round and comes back",
    "It leaves for good",
  },
  { answer = fate }
)
lob.fire()

ball:launch { speed, 0 }
local seconds = fate == 3 and 3 * 3600 or math.min(period, MONTH)
lob.show { rate = 100 * math.ceil(seconds / 1000) }
local hit = world:run_until(ball, "hit", seconds)
local lasting = period < 5 * 3600 and ("%.0f minutes"):format(period / 60) or ("%.1f hours"):format(period / 3600)
if hit then
  lob.show { time = hit.time * (1 - 1e-9) }
  lob.result(
    ("It lands after %.0f minutes."):format(hit.time / 60),
    ("It falls faster than the Earth curves away beneath it. A circle at this height takes %.2f km/s."):format(
      circular / 1000
    )
  )
elseif fate == 2 then
  lob.result(
    ("It is in orbit, and comes back every %s."):format(lasting),
    ("It is always falling, but keeps missing the Earth. A circle takes %.2f km/s; at this speed the far side of its path is %.0f km up."):format(
      circular / 1000,
      (axis - r - RADIUS) / 1000
    )
  )
else
  lob.result(
    "It leaves for good.",
    ("From %.2f km/s up, the total energy is not negative, so gravity slows the ball but never stops it."):format(
      escape / 1000
    )
  )
end
