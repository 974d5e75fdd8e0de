-- Three balls leave alike but for their spin. Which goes farthest?
local lob = require "lob"

lob.lesson "Spin"
local speed = lob.param("speed", 30, { min = 10, max = 50, step = 1, unit = "m/s" })
local angle = lob.param("angle", 15, { min = 0, max = 60, step = 1, unit = "°" })
local spin = lob.param("spin", 150, { min = 0, max = 300, step = 10, unit = "rad/s" })

local world, names, vel = lob.world(), { "backspin", "no spin", "topspin" }, lob.direction(angle) * speed
world:ground()
local balls, flights, winner = {}, {}, 1
for i, name in ipairs(names) do
  balls[i] =
    world:sphere { name = name, pos = { 0, 1 }, preset = "tennis", sticky = true, tag = "ball", ignore = "ball" }
  flights[i] = balls[i]:predict { vel = vel, spin = (2 - i) * spin, hits = 1, duration = 60, frozen = true }
  if flights[i].range > flights[winner].range then winner = i end
end
lob.draw { line = { { 0, 0 }, { 0, 1 } }, width = 5, behind = true }
lob.camera { include = { { 20, 4 } } }
lob.show { forces = true, measure = balls[1], marks = false }

lob.ask(("Three tennis balls leave at %g m/s and %g°. Which lands farthest away?"):format(speed, angle), {
  "The one with backspin",
  "The one with no spin",
  "The one with topspin",
  "They tie",
}, { answer = spin == 0 and 4 or winner })
lob.fire()

local ranges, last = {}, 0
for i, ball in ipairs(balls) do
  ball.spin, ball.vel = lob.vec(0, 0, (2 - i) * spin), vel
  ranges[i], last = ("%s %.1f m"):format(names[i], flights[i].range), math.max(last, flights[i].duration)
end
world:run(last + 0.01)
local why =
  "Lift acts at right angles to the motion. Backspin keeps its ball up for %.3f s, against %.3f s with none, %s."
local so = winner == 1 and "and so it goes farthest"
  or "but on so steep a climb its lift also points backward, and it falls short"
lob.result(
  (table.concat(ranges, ", "):gsub("^b", "B")) .. ".",
  spin == 0 and "With no spin there is no lift, so the three fly alike."
    or why:format(flights[1].duration, flights[2].duration, so)
)
