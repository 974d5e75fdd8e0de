-- Something falls a long way through air. Does it keep speeding up?
local lob = require "lob"

lob.lesson "Falling through air"
local preset = lob.param("object", "tennis", { choices = lob.presets })
local height = lob.param("height", 150, { min = 10, max = 1000, step = 10, unit = "m" })
local altitude = lob.param("altitude", 0, { min = 0, max = 10000, step = 100, unit = "m" })

local world = lob.world { air = lob.air(altitude) }
local ball = world:sphere { pos = { 0, height }, preset = preset, trail = 200 }
world:ground { pos = { 0, -ball.radius } }
local fall = ball:predict { duration = 200, hits = 1 }
local speed = fall.hits[1].speed
local accel = (speed - select(2, fall:at(fall.duration - 1e-4)):length()) / 1e-4
lob.camera { include = { { 0, 0 } } }
lob.show { forces = true, graph = { "speed", "acceleration" }, marks = false, rate = math.ceil(fall.duration / 10) }

local names = { tennis = "tennis ball", golf = "golf ball", soccer = "soccer ball", ping_pong = "ping-pong ball" }
local question = "A %s falls %g m through air. What is its acceleration just before it lands?"
local band = accel < 2 and 1 or accel < 8 and 2 or 3
lob.ask(question:format(names[preset] or preset, height), {
  "Under 2 m/s²",
  "2 to 8 m/s²",
  "8 to 9.8 m/s²",
  "Over 9.8 m/s²",
}, { answer = band })
lob.fire "Drop"

world:run(fall.duration - 1e-4)
lob.result(
  ("It lands at %.1f m/s, speeding up by %.2f m/s². With no air: %.1f m/s."):format(
    speed,
    math.abs(accel),
    math.sqrt(2 * 9.81 * height)
  ),
  ("Drag grows with speed, and has reached %.1f%% of the weight. %s"):format(
    100 * math.abs(1 - accel / 9.81),
    ({
      "The two nearly balance, so the speed levels off at its terminal speed.",
      "It would take a longer fall for the two to balance, at the terminal speed.",
      "This fall is too short for the air to matter much.",
    })[band]
  )
)
