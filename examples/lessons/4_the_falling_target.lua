-- The target lets go as the dart is fired. Where should you aim?
local lob = require "lob"

local speed = lob.param("speed", 18, { min = 8, max = 40, step = 0.5, unit = "m/s" })
local offset = lob.param("aim_above", 0, { min = -6, max = 6, step = 0.5, unit = "m" })

local world = lob.world()
local ground = world:ground()
local dart = world:sphere { pos = { 0, 0.5 }, radius = 0.1, mass = 0.02, friction = 5, rolling = 5 }
local target = world:sphere { name = "target", pos = { 14, 11 }, radius = 0.4, friction = 5, rolling = 5 }
local sight = target.pos + { 0, offset }
lob.draw { line = { dart.pos, sight }, style = "dashed", width = 1, label = "line of sight" }
lob.show { strobe = true, marks = false }
lob.ask("The target drops at the instant the dart is fired. Where must the dart be aimed?", {
  "Above the target",
  "Straight at the target",
  "Below the target",
})

local start = target.pos
dart:launch((sight - dart.pos):unit() * speed)
local hit = assert(world:run_until(dart, "hit"))
lob.show { time = hit.time }
if hit.other == ground then
  print(offset == 0 and "Too slow: the dart reached the ground first." or "Missed. Try aiming straight at it.")
else
  print(("Hit after %.3f s, %.2f m below where the target hung."):format(hit.time, start.y - target.pos.y))
end
print "Straight at it: both fall the same distance below where they would have been."
