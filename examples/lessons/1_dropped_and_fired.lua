-- One ball is dropped as another is fired level from the same height. Which lands first?
local lob = require "lob"

lob.lesson "Dropped and fired"
local speed = lob.param("speed", 8, { min = 0, max = 30, step = 0.5, unit = "m/s" })
local height = lob.param("height", 10, { min = 1, max = 30, step = 0.5, unit = "m" })

local world = lob.world { air = 0 }
world:ground { pos = { 0, -lob.presets.tennis.radius } } -- so that a ball's centre is at 0 when it lands
local fired =
  world:sphere { name = "fired", preset = "baseball", radius = lob.presets.tennis.radius, pos = { 0, height } }
local dropped = world:sphere { name = "dropped", preset = "tennis", pos = { 0, height } }
for _, ball in ipairs { fired, dropped } do
  ball.tag, ball.ignore, ball.sticky = "ball", "ball", true
end
local wide = 0.06 * height
lob.draw {
  polygon = { { -3 * wide, 0 }, { -wide, 0 }, { -wide, height }, { -3 * wide, height } },
  color = "#b9c2cc",
  behind = true,
}
lob.draw { line = { { -wide, height }, { 0, height } }, width = 4, behind = true }
lob.camera { include = { { height, 0 } } }
lob.show { strobe = true, velocity = true, components = true, marks = false }

lob.ask("One ball is dropped. At the same moment another is fired level. Which lands first?", {
  "The dropped ball",
  "The fired ball",
  "They land together",
}, { answer = 3 })
lob.fire()

local landings = {}
world:on("hit", function(hit) landings[hit.body] = hit end)
fired:launch { speed, 0 }
world:run_until(dropped, "hit")
world:run(0.01)
lob.show { time = 0.8 * world.time }
lob.result(
  ("They land together: dropped %.3f s, fired %.3f s."):format(landings[dropped].time, landings[fired].time),
  speed == 0 and "With no speed, the fired ball is only dropped too. Give it some, and see whether that delays it."
    or ("The fired ball goes %.1f m sideways, and that does nothing to its fall: the dots stay level with each other."):format(
      landings[fired].pos.x
    )
)
