-- Long chains of light links under heavy loads.
local check = require "check"
local lob = require "lob"

local near = check.near
local tests = {}

for _, n in ipairs { 3, 13, 51 } do
  tests[("a weight that drops on a chain of rods keeps its energy (%d beads)"):format(n)] = function()
    local world = lob.world { planar = true }
    local last = { -1, 0 }
    for i = 1, n do
      local x, mass = 2 * i / (n + 1) - 1, 2 * i == n + 1 and 7 or 2 / (n - 1)
      local pos = { x, -0.3 * math.sin(x * math.pi) }
      local bead = world:sphere { pos = pos, radius = 0.005, mass = mass, tag = "bead", ignore = "bead" }
      world:rod { a = last, b = bead }
      last = bead
    end
    world:rod { a = last, b = { 1, 0 } }
    local first, most_kinetic, furthest = world.energy.total, 0, 0
    for _ = 1, 120 do
      world:step()
      most_kinetic = math.max(most_kinetic, world.energy.kinetic)
      furthest = math.max(furthest, math.abs(world.energy.total - first))
    end
    near(furthest / most_kinetic, 0, 0.02)
  end
end

return tests
