-- Bodies on a grid, which pass tiles that they are exactly flush with. Rounding must not make that a hit.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local vec, near, equal, G = lob.vec, check.near, check.equal, check.G
local tests = {}

--- Makers of a body that just fills a cell of that size.
local pieces = {
  box = function(world, size, keys) return world:box(check.with(keys, { size = counts.cube(size) })) end,
  ball = function(world, size, keys) return world:sphere(check.with(keys, { radius = size / 2 })) end,
  can = function(world, size, keys)
    return world:cylinder(check.with(keys, { radius = size / 2, length = size, rot = lob.rot { roll = 90 } }))
  end,
}

for name, make in pairs(pieces) do
  tests[("a %s falls freely through a hole of its own width"):format(name)] = function()
    check.for_seeds(40, function(seed)
      local world, size = lob.world { planar = seed % 2 == 0 }, check.pick(0.1, 0.3, 1, 2)
      local origin, kind = vec(math.random(0, 99), math.random(0, 99)) / 100, check.pick("static", "kinematic")
      for i = 0, 5 do
        pieces.box(world, size, { pos = origin + vec(i % 2 * 2 - 1, -math.floor(i / 2)) * size, kind = kind })
      end
      local start = origin + vec(0, math.random(2, 6) * size)
      local body = make(world, size, { pos = start })
      local hits = check.hits_of(body)
      world:run(2)
      near(body.pos, start - vec(0, G * 2 ^ 2 / 2), 1e-9)
      equal(#hits, 0)
    end)
  end

  tests[("a %s slides over ice through a doorway of its own width"):format(name)] = function()
    for start = 0, 1.5, 0.1 do
      local world = lob.world()
      world:ground { pos = { 0, -0.5 }, friction = 0 }
      for side = -1, 1, 2 do
        pieces.box(world, 1, { pos = { 3, 0, side }, kind = "static" })
      end
      local body = make(world, 1, { pos = { start, 0 }, vel = { 5, 0 } })
      world:run(2)
      near(body.pos, { start + 10, 0 }, 1e-3)
    end
  end

  tests[("a %s enters the sensors of its own row, and not those of the next"):format(name)] = function()
    local world, entered = lob.world { planar = true }, { 0, 0 }
    world:ground { pos = { 0, 0.5 }, friction = 0 }
    for i = 0, 9 do
      local row = i % 2 + 1
      local cell = pieces.box(world, 1, { pos = { 2 + math.floor(i / 2), row }, kind = "static", sensor = true })
      cell:on("enter", function() entered[row] = entered[row] + 1 end)
    end
    make(world, 1, { pos = { 0, 1 }, vel = { 3, 0 } })
    world:run(3)
    equal(entered[1], 5)
    equal(entered[2], 0)
  end
end

tests["a ball that only creeps into a sensor still enters at the instant"] = function()
  local world = lob.world { sleep = false }
  world:ground { friction = 0 }
  pieces.box(world, 1, { pos = { 1, 0.5 }, kind = "static", sensor = true })
  local ball = pieces.ball(world, 1, { pos = { -1.005e-5, 0.5 }, vel = { 1e-5, 0 } })
  near(world:run_until(ball, "enter", 9).time, 1.005, 1e-6)
end

tests["a box that overlaps a ledge by a micrometre does hit it"] = function()
  local world = lob.world { planar = true }
  pieces.box(world, 1, { pos = { 1 - 1e-6, -1 }, kind = "static" })
  local hits = check.hits_of(pieces.box(world, 1, { pos = { 0, 6 } }))
  world:run(2)
  near(hits[1].time, math.sqrt(2 * 6 / G), 1e-9)
end

return tests
