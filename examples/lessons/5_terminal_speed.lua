-- A falling ball stops speeding up once drag equals its weight.
local lob = require "lob"

local preset = lob.param("object", "tennis", { choices = lob.presets })
local height = lob.param("height", 150, { min = 10, max = 1000, step = 10, unit = "m" })
local altitude = lob.param("altitude", 0, { min = 0, max = 10000, step = 100, unit = "m" })

local world = lob.world { air = lob.air(altitude) }
world:ground()
local ball = world:sphere { pos = { 0, height }, preset = preset }
lob.show { forces = true, graph = { "y", "vy" }, marks = false }
lob.ask("A tennis ball falls 150 m through air. What is its acceleration just before it lands?", {
  "About 9.8 m/s², as at the start",
  "More than at the start",
  "Almost zero",
})

local hit = assert(world:run_until(ball, "hit", 600))
lob.show { time = 0.7 * hit.time }
local terminal = math.sqrt(2 * ball.mass * 9.81 / (world.air * ball.drag * ball.area))
print(
  ("It lands at %.1f m/s, against %.1f m/s with no air. Its terminal speed is %.1f m/s."):format(
    hit.speed,
    math.sqrt(2 * 9.81 * height),
    terminal
  )
)
print "Drag grows with the square of the speed until it matches the weight. Then the speed stays the same."
