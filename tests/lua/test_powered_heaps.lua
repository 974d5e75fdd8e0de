-- Heaps that other things do work on, which must gain no more than that.
local check = require "check"
local lob = require "lob"

local vec, near = lob.vec, check.near
local tests = {}

for _, how in ipairs { "joined by springs", "given a slight torque" } do
  tests[("bouncy boxes of any masses gain no energy as they pile up, %s"):format(how)] = function()
    check.for_seeds(20, function()
      local world, boxes, has_springs = lob.world { planar = true }, {}, how == "joined by springs"
      world:ground()
      for i = 1, 24 do
        boxes[i] = world:box {
          pos = { i % 3 + check.uniform(-0.05, 0.05), 5 + math.floor(i / 3) },
          size = { 0.4, 0.3, 0.4 },
          rot = check.uniform(0, 360),
          mass = check.spread(1, 1000),
          bounce = 0.85,
          trail = 0,
        }
        if has_springs and i > 1 and i % 3 > 0 then world:spring { a = boxes[i - 1], b = boxes[i], stiffness = 200 } end
      end
      local least = world.energy.total
      for _ = 1, 150 do
        for _, box in ipairs(has_springs and {} or boxes) do
          box:apply_force({ 1e-6, 0 }, box.pos + vec(0, 0.1))
        end
        world:step()
        least = math.min(least, world.energy.total)
        near(world.energy.total / least, 1, 0.03)
      end
    end)
  end
end

return tests
