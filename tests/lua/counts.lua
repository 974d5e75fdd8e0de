-- For tests that are run at several counts of bodies.
local lob = require "lob"

local counts = {}

--- Returns a function that adds to `tests` one for each count. Its `scene` is given the count.
function counts.claims_for(tests)
  return function(name, scene)
    for _, n in ipairs { 3, 13, 50, 200 } do
      tests[("%s (%d bodies)"):format(name, n)] = function()
        math.randomseed(n)
        scene(n)
      end
    end
  end
end

function counts.list(n, make)
  local made = {}
  for i = 1, n do
    made[i] = make(i)
  end
  return made
end

function counts.sum(bodies, value)
  local total = value(bodies[1])
  for i = 2, #bodies do
    total = total + value(bodies[i])
  end
  return total
end

function counts.all_asleep(bodies)
  return counts.sum(bodies, function(body) return body.asleep and 1 or 0 end) == #bodies
end

function counts.cube(side) return lob.vec(side, side, side) end

return counts
