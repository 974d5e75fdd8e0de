-- A bullet lodges in a hanging block. How high does the block swing?
local lob = require "lob"

lob.lesson "The ballistic pendulum"
local speed = lob.param("speed", 400, { min = 100, max = 500, step = 10, unit = "m/s" })
local light = lob.param("bullet", 10, { min = 5, max = 15, step = 1, unit = "g" }) / 1000
local heavy = lob.param("block", 2, { min = 2, max = 5, step = 0.5, unit = "kg" })

local world = lob.world { planar = true }
local block = world:box { name = "block", size = { 0.3, 0.14, 0.14 }, mass = heavy }
for side = -1, 1, 2 do
  world:rod { a = { 0.12 * side, 1.07 }, b = block, b_pos = { 0.12 * side, 0.07 } }
end
local bullet =
  world:sphere { name = "bullet", pos = { -1, 0 }, radius = 0.005, mass = light, sticky = true, color = "grey" }
lob.draw { line = { { -0.3, 1.07 }, { 0.3, 1.07 } }, width = 8 }
lob.draw { line = { { -1.35, -0.12 }, { -1.3, 0 }, { -1.02, 0 } }, width = 14, behind = true }
lob.camera { include = { { 1.1, -0.15 } } }
lob.show { energy = true, momentum = true, marks = false }

local shared = light * speed / (light + heavy)
local question = "A %g g bullet at %g m/s lodges in a hanging %g kg block. How high does the block rise?"
lob.ask(question:format(1000 * light, speed, heavy), {
  answer = math.floor(1000 * shared ^ 2 / (2 * 9.81) + 0.5) / 10,
  unit = "cm",
  tolerance = 0.03 * 100 * shared ^ 2 / (2 * 9.81) + 0.05,
})
lob.fire()

bullet:launch { speed, 0 }
local before = world.energy.total
lob.show { rate = 1 / speed } -- so that the bullet can be seen
world:run_until(block, "hit")
local lost = before - world.energy.total
lob.show { rate = 0.5 }
repeat
  world:run(0.001)
until block.vel.x <= 0
local rise = block.pos.y
lob.draw {
  line = { { -0.4, rise }, { -0.2, rise }, { block.pos.x, rise } },
  style = "dashed",
  width = 1,
  label = ("%.1f cm"):format(100 * rise),
}
lob.result(
  ("The block rises %.1f cm."):format(100 * rise),
  ("The impact keeps momentum, so both move off at %.2f m/s, and that lifts them v²/2g. It does not keep kinetic energy: %.1f%% of the bullet's %.0f J becomes heat."):format(
    shared,
    100 * lost / before,
    before
  )
)
