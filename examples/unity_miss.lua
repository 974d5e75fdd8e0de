-- The textbook formula falls short in a game engine. Solving for the engine's own stepping hits.
local lob = require "lob"

local engine = lob.param("engine", "unity", { choices = { "unity", "godot", "box2d", "bullet" } })
local range = lob.param("range", 4, { min = 1, max = 40, unit = "m" })

local target = lob.vec(range, 0)
local textbook = assert(lob.solve { to = target, angle = 45 })
local corrected = assert(lob.solve { to = target, angle = 45, engine = engine })
local actual = assert(lob.fly { vel = textbook.vel, engine = engine })

lob.draw(actual, { color = "red", label = "textbook", marks = false })
lob.draw(corrected, { color = "blue", label = "corrected", marks = false })
lob.draw { circle = target, color = "green", label = "target" }
print(
  ("The textbook's %.3f m/s lands %.1f cm short in %s."):format(textbook.speed, 100 * (range - actual.range), engine)
)
print(("%.3f m/s hits."):format(corrected.speed))
