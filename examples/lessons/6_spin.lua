-- A spinning ball is pushed sideways through the air: backspin lifts it, and topspin dives.
local lob = require "lob"

local speed = lob.param("speed", 30, { min = 10, max = 50, step = 1, unit = "m/s" })
local angle = lob.param("angle", 15, { min = 0, max = 60, step = 1, unit = "°" })
local spin = lob.param("spin", 150, { min = 0, max = 300, step = 10, unit = "rad/s" })

local world, throws = lob.world(), {}
world:ground()
for i, name in ipairs { "backspin", "no spin", "topspin" } do
  local options =
    { name = name, pos = { 0, 1 }, preset = "tennis", spin = (2 - i) * spin, tag = "ball", ignore = "ball" }
  options.vel, options.friction, options.rolling = lob.direction(angle) * speed, 5, 5
  throws[i] = world:sphere(options)
end
lob.show { forces = true }
lob.ask("Three tennis balls leave at the same speed and a low angle. Which lands farthest away?", {
  "The one with backspin",
  "The one with no spin",
  "The one with topspin",
})

for _ = 1, #throws do
  local hit = assert(world:run_until(world, "hit"))
  hit.body.vel, hit.body.spin = lob.vec(0, 0), lob.vec(0, 0)
  print(("%s: %.1f m"):format(hit.body.name, hit.point.x))
end
world:run(0.1)
print "Lift acts at right angles to the motion. With backspin it holds the ball up, so a low throw goes farther."
