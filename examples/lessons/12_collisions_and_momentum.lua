-- Two carts collide. What is the same afterwards as before?
local lob = require "lob"

lob.lesson "Collisions and momentum"
local masses = {
  lob.param("left_mass", 2, { min = 0.5, max = 5, step = 0.5, unit = "kg" }),
  lob.param("right_mass", 1, { min = 0.5, max = 5, step = 0.5, unit = "kg" }),
}
local speeds = {
  lob.param("left_velocity", 2, { min = 0.5, max = 4, step = 0.5, unit = "m/s" }),
  lob.param("right_velocity", 0, { min = -4, max = 0, step = 0.5, unit = "m/s" }),
}
local bounce = lob.param("bounce", 0.5, { min = 0, max = 1, step = 0.1 })

local world, carts = lob.world { planar = true }, {}
world:ground { pos = { 0, -0.27 }, ignore = "cart" }
world:ground { pos = { 0, -0.15 }, friction = 0, visible = false } -- bears the carts, as their wheels would
for i, name in ipairs { "left cart", "right cart" } do
  local size = { 0.4 + 0.12 * masses[i], 0.3 }
  carts[i] =
    world:box { name = name, tag = "cart", pos = { 3 * i - 4.5, 0 }, size = size, mass = masses[i], bounce = bounce }
  carts[i].friction, carts[i].fixed_rotation, carts[i].color = 0, true, i == 1 and "sky" or "orange"
  carts[i].vel = lob.vec(speeds[i], 0)
  lob.draw { dots = { { -size[1] / 3, -0.19 }, { size[1] / 3, -0.19 } }, radius = 0.08, color = "black", on = carts[i] }
end
lob.camera { include = { { -2.5, 0 }, { 2.5, 1 } } }
lob.show { momentum = true, energy = true, center_of_mass = true, graph = { "momentum" }, marks = false }

local question =
  "Carts of %g kg at %g m/s and %g kg at %g m/s collide, and part at %g%% of the speed at which they met. Which totals are the same afterwards?"
lob.ask(
  question:format(masses[1], speeds[1], masses[2], speeds[2], 100 * bounce),
  { "Momentum only", "Kinetic energy only", "Both", "Neither" },
  { answer = bounce == 1 and 3 or 1 }
)
lob.fire "Go"

local momentum, energy = world.momentum.x, world.energy.kinetic
world:run_until(carts[1], "hit")
world:run(1)
local after = world.momentum.x
lob.result(
  ("Momentum: %.2f then %.2f kg·m/s. Kinetic energy: %.2f then %.2f J."):format(
    momentum,
    math.abs(after) < 0.005 and 0 or after,
    energy,
    world.energy.kinetic
  ),
  "The carts push each other equally and oppositely, so what momentum one loses the other gains. "
    .. (
      bounce == 1 and "This collision is elastic, so the energy is kept too."
      or ("%.2f J of the energy is lost as heat and sound."):format(energy - world.energy.kinetic)
    )
)
