-- One ball is dropped as another is fired level from the same height. Which lands first?
local lob = require "lob"

local speed = lob.param("speed", 8, { min = 0, max = 30, step = 0.5, unit = "m/s" })
local height = lob.param("height", 10, { min = 1, max = 30, step = 0.5, unit = "m" })

local world = lob.world()
world:ground()
local options = { pos = { 0, height + 0.15 }, radius = 0.15, friction = 5, rolling = 5, tag = "ball", ignore = "ball" }
local fired, dropped = world:sphere(options), world:sphere(options)
fired:launch { speed, 0 }
lob.show { strobe = true, velocity = true, components = true }
lob.ask("One ball is dropped. At the same moment another is fired level. Which lands first?", {
  "The dropped ball",
  "The fired ball",
  "They land together",
})

local landings = {}
world:on("hit", function(hit) landings[hit.body] = hit.time end)
world:run(math.sqrt(2 * height / 9.81) + 0.01)
lob.show { time = 0.8 * landings[dropped] }
print(("Dropped: %.3f s. Fired: %.3f s."):format(landings[dropped], landings[fired]))
print "They land together: moving sideways does nothing to the fall. The dots stay level with each other."
