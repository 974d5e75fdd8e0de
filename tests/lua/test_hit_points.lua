-- The point of a hit, checked by asking which bodies reach it.
local check = require "check"
local lob = require "lob"

local vec, uniform, pick = lob.vec, check.uniform, check.pick
local tests = {}

local function length() return pick(0.1, 0.3, 0.3, 1, 3) end

--- Each gives the keys of a shape of some size.
local shapes = {
  box = function() return { size = { length(), length(), length() } } end,
  capsule = function() return { radius = length() / 3, length = length() } end,
  cylinder = function() return { radius = length() / 2, length = length() } end,
  polygon = function()
    local half = length() / 2
    return { points = { { -half, -half }, { half, -half }, { half, 0 }, { 0, 0 }, { 0, half }, { -half, half } } }
  end,
}

--- Edges are often parallel, or nearly so, as they are in a level that somebody has built.
local function tidy_turn()
  local turn = lob.rot(vec(0, 0, 1), 0)
  for _ = 1, math.random(0, 3) do
    turn = turn * lob.rot(pick(vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)), pick(90, 45, uniform(-1, 1), uniform(0, 360)))
  end
  return turn
end

-- A round body is held a fiftieth of its radius past the edge that it rolls off.
for fixed, fixed_keys in pairs(shapes) do
  for thrown, thrown_keys in pairs(shapes) do
    tests[("a %s hits a %s at a point that is on them both"):format(thrown, fixed)] = function()
      check.for_seeds(300, function()
        local world, a, b = lob.world { gravity = 0 }, fixed_keys(), thrown_keys()
        local reach, pos = 1e-3 + 0.03 * math.max(a.radius or 0, b.radius or 0), { pick(0, uniform(-0.3, 0.3)), 5 }
        world[fixed](world, check.with(a, { kind = "static", rot = tidy_turn() }))
        local body = world[thrown](world, check.with(b, { pos = pos, rot = tidy_turn(), vel = { 0, -5 } }))
        local found
        body:on("hit", function(hit) found = found or #world:overlap { pos = hit.point, radius = reach } end)
        world:run(1.1)
        local may_miss = pos[1] ~= 0
        if found or not may_miss then check.equal(found, 2) end
      end)
    end
  end
end

return tests
