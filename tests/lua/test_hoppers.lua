-- Balls that flow past each other and over edges.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local uniform = check.uniform

local tests = {}
local claim = counts.claims_for(tests)

--- A square funnel, in radii of a ball.
local function funnel(world, r)
  local points, faces = {}, {}
  for i, corner in ipairs { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } } do
    local outward = lob.vec(corner[1], 0, corner[2]) * r
    points[2 * i - 1], points[2 * i] = outward * 4.5, outward * 26 + { 0, 32 * r }
    faces[i] = { 2 * i - 1, 2 * i, 2 * (i % 4) + 2, 2 * (i % 4) + 1 }
  end
  world:mesh { points = points, faces = faces }
end

--- The mean time that balls take to leave it, in units of √(r/g).
local function drain_time(n, r, seed)
  math.randomseed(seed)
  local world, unit = lob.world(), math.sqrt(r / check.G)
  funnel(world, r)
  local gate = world:box { kind = "static", pos = { 0, -r / 2 }, size = { 20 * r, r, 20 * r } }
  for i = 0, n - 1 do
    local cell = lob.vec(i % 7 - 3, 6 + math.floor(i / 49), math.floor(i / 7) % 7 - 3)
    local pos = (cell * 3.2 + { uniform(-0.1, 0.1), 0, uniform(-0.1, 0.1) }) * r
    world:sphere { pos = pos, radius = r, bounce = 0, friction = 0.1 }
  end
  world:run(40 * unit)
  gate:remove()
  local opened, times = world.time, {}
  local counter = world:box { kind = "static", sensor = true, pos = { 0, -3 * r }, size = { 200 * r, r, 200 * r } }
  counter:on("enter", function(event) table.insert(times, event.time - opened) end)
  world:run(40 * unit)
  assert(#times == n, "it jammed")
  return counts.sum(times, function(time) return time end) / n / unit
end

-- By Froude's law of similarity. A step takes a marble about a radius, and a boulder a tenth of one.
claim("marbles drain from a hopper as boulders do, in proportion to the root of their size", function(n)
  local marbles, boulders = 0, 0
  for seed = 1, 4 do
    marbles, boulders = marbles + drain_time(n, 0.008, seed), boulders + drain_time(n, 0.5, seed)
  end
  check.near(marbles / boulders, 1, 0.05)
end)

return tests
