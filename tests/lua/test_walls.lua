-- Crates that touch side by side. Most of their contacts should bear nothing, and it is for the solver to find which.
local check = require "check"
local lob = require "lob"

local vec, near, pick = lob.vec, check.near, check.pick
local tests = {}

--- Cubes of `side` metres, `counts` of them along each axis, on the ground. Each course is made `gap` above its place.
--- Returns a function for how far the farthest is from its place, in sides, and whether all are asleep.
local function block(world, counts, side, gap, mass)
  local places = {}
  world:ground()
  for y = 1, counts.y do
    for x = 1, counts.x do
      for z = 1, counts.z do
        local place = vec(x - (counts.x + 1) / 2, y - 0.5, z - (counts.z + 1) / 2) * side
        places[world:box { pos = place + vec(0, y * gap), size = vec(side, side, side), mass = mass and mass() }] =
          place
      end
    end
  end
  return function()
    local farthest, asleep = 0, true
    for cube, place in pairs(places) do
      farthest, asleep = math.max(farthest, cube.pos:distance(place) / side), asleep and cube.asleep
    end
    return farthest, asleep
  end
end

for _, counts in ipairs { vec(3, 5, 1), vec(10, 10, 1), vec(20, 20, 1), vec(40, 30, 1), vec(8, 10, 8) } do
  tests[("a block of %s cubes of any masses, made at rest, stays there and sleeps"):format(counts)] = function()
    math.randomseed(counts.x)
    local world = lob.world { planar = counts.x == 10 }
    local survey = block(world, counts, 0.2, 0, function() return check.uniform(0.5, 2) end)
    world:run(0.5)
    local farthest, asleep = survey()
    near(farthest, 0, 1e-5)
    assert(asleep)
  end
end

for _, counts in ipairs { vec(1, 5, 1), vec(3, 3, 3), vec(20, 10, 1), vec(6, 6, 6) } do
  tests[("a block of %s cubes that is dropped flat, with no bounce, stops dead"):format(counts)] = function()
    for _, height in ipairs { 0.05, 2 } do
      local world = lob.world()
      local survey = block(world, counts, 0.2, 0)
      for _, cube in ipairs(world:bodies()) do
        if cube.kind == "dynamic" then cube.pos = cube.pos + vec(0, height) end
      end
      world:run(math.sqrt(2 * height / check.G) + 0.5)
      local farthest, asleep = survey()
      near(farthest, 0, 1e-5)
      assert(asleep)
    end
  end
end

for base, drop in pairs { [2] = 0, [5] = 0, [12] = 0.1, [20] = 0, [45] = 0 } do
  tests[("a pyramid with a base of %d, let go %g m up, stays whole and sleeps"):format(base, drop)] = function()
    local world, places = lob.world { planar = base == 20 }, {}
    world:ground()
    for row = 0, base - 1 do
      for column = 0, base - 1 - row do
        local place = vec(column + row / 2, row + 0.5) / 2
        places[world:box { pos = place + vec(0, drop), size = { 0.5, 0.5, 0.5 }, mass = 1 + column % 3 }] = place
      end
    end
    world:run(0.5)
    for cube, place in pairs(places) do
      near(cube.pos, place, 1e-6)
      assert(cube.asleep)
    end
  end
end

--- Rough cubes of half a metre on ground with that friction, which slopes down along x. Returns a function that checks how
--- far they have all slid.
local function on_slope(world, counts, degrees, friction, vel)
  local tilt, places = lob.rot(-degrees), {}
  world:ground { rot = tilt, friction = friction }
  for i = 0, counts.x * counts.y * counts.z - 1 do
    local place = vec(i % counts.x, math.floor(i / counts.x / counts.z) + 0.5, math.floor(i / counts.x) % counts.z) / 2
    places[world:box { pos = tilt * place, rot = tilt, size = { 0.5, 0.5, 0.5 }, friction = 0.8, vel = vel }] = place
  end
  return function(distance)
    for cube, place in pairs(places) do
      near(tilt:inverse() * cube.pos - place, vec(distance, 0), 1e-4)
    end
  end
end

for _, counts in ipairs { vec(40, 1, 1), vec(20, 8, 1), vec(5, 4, 5) } do
  tests[("a block of %s cubes slides down a slippery slope as one body"):format(counts)] = function()
    local world, slope = lob.world(), math.rad(10)
    local has_slid = on_slope(world, counts, 10, 0.05)
    world:run(2)
    has_slid(check.G * (math.sin(slope) - 0.05 * math.cos(slope)) * 2 ^ 2 / 2)
  end

  tests[("a block of %s cubes skids to a stop as one body"):format(counts)] = function()
    local world = lob.world()
    local has_slid = on_slope(world, counts, 0, 0.05, vec(1, 0))
    world:run(2.5)
    has_slid(1 / (2 * 0.05 * check.G))
  end
end

for _, counts in ipairs { vec(11, 11, 1), vec(20, 20, 1), vec(6, 12, 4) } do
  tests[("a block of %s cubes that has slept skids to a stop as one body"):format(counts)] = function()
    local world = lob.world()
    local has_slid = on_slope(world, counts, 0, 0.02)
    world:run(1)
    for _, body in ipairs(world:bodies()) do
      if body.kind == "dynamic" then body.vel = { 0.1, 0 } end
    end
    world:run(1)
    has_slid(0.1 ^ 2 / (2 * 0.02 * check.G))
  end
end

for _, n in ipairs { 13, 50, 200 } do
  tests[("a heavy sled slows on loose planks as on a floor, and leaves them lying (%d bodies)"):format(n)] = function()
    local world, planks, friction = lob.world(), {}, 0.05
    world:ground { friction = 0.9 }
    for i = 1, n do
      planks[i] = world:box { pos = { 0.3 * i, 0.05 }, size = { 0.3, 0.1, 2 }, mass = 5, friction = 0.9 }
    end
    local sled = world:box { pos = { 1, 0.2 }, size = { 1, 0.2, 1 }, mass = 600, friction = friction, vel = { 1.5, 0 } }
    world:run(3.5)
    near(sled.pos.x, 1 + 1.5 ^ 2 / (2 * friction * check.G), 1e-3)
    for i, plank in ipairs(planks) do
      near(plank.pos, vec(0.3 * i, 0.05), 1e-4)
    end
  end
end

for _, n in ipairs { 5, 13, 20, 50 } do
  tests[("a crate slides freely out of a row that only touches it, between two walls (%d bodies)"):format(n)] = function()
    local world, crates = lob.world(), {}
    world:ground()
    for i = 0, n + 1 do
      local kind = (i == 0 or i > n) and "static" or "dynamic"
      crates[i] = world:box { pos = { i / 2, 0.25 }, size = { 0.5, 0.5, 0.5 }, mass = 10, friction = 0.5, kind = kind }
    end
    world:run(0.5)
    crates[2].force = { 0, 0, 60 }
    world:run(0.8)
    near(crates[2].pos.z, (60 / 10 - 0.5 * check.G) * 0.8 ^ 2 / 2, 0.002)
  end
end

tests["a tall wall whose courses are set down from a little way up stands, and sleeps"] = function()
  check.for_seeds(6, function(seed)
    local world = lob.world { planar = seed % 2 == 0 }
    local survey = block(world, vec(pick(3, 8, 18), pick(10, 13, 18), 1), 0.2, check.uniform(2e-4, 1e-3))
    world:run(2)
    local farthest, asleep = survey()
    near(farthest, 0, 0.05)
    assert(asleep)
  end)
end

tests["ten tonnes set down or dropped on touching crates of a kilogram rest on them"] = function()
  for _, counts in ipairs { vec(2, 3, 1), vec(3, 3, 1), vec(4, 3, 1), vec(6, 5, 1), vec(3, 3, 3) } do
    for i, drop in ipairs { 0.001, 0.001, 0.05, 0.05, 0.5, 0.5 } do
      local world = lob.world { planar = i % 2 == 0 and counts.z == 1 }
      block(world, counts, 0.5, 0)
      local slab =
        world:box { pos = { 0, counts.y / 2 + 0.25 + drop }, size = vec(counts.x, 1, counts.z) / 2, mass = 1e4 }
      world:run(3)
      near(slab.pos.y - 0.25, counts.y / 2, 1e-4)
    end
  end
end

for _, n in ipairs { 3, 13, 50, 200 } do
  tests[("a row that a pusher meets goes on at the pusher's speed (%d bodies)"):format(n)] = function()
    local world, crates = lob.world { planar = n > 50 }, {}
    world:ground()
    for i = 1, n do
      crates[i] = world:box { pos = { i / 2, 0.15 }, size = { 0.5, 0.3, 0.5 } }
    end
    world:box { kind = "kinematic", pos = { -0.05, 0.5 }, size = { 0.5, 1, 2 }, vel = { 0.5, 0 }, friction = 0 }
    world:run(2.1)
    for i, crate in ipairs(crates) do
      near(crate.pos - vec(i / 2, 0.15), vec(1, 0), 0.005)
      near(crate.vel, vec(0.5, 0), 0.005)
    end
  end
end

for _, n in ipairs { 3, 13, 50, 200 } do
  local function row(world)
    local crates = {}
    world:ground { friction = 0.2 }
    for i = 1, n do
      crates[i] = world:box { pos = { i / 5, 0.1 }, size = { 0.2, 0.2, 0.2 } }
    end
    return crates
  end

  tests[("a ram that starts in touch with a row flings none of it (%d bodies)"):format(n)] = function()
    local world = lob.world { planar = true }
    local crates = row(world)
    world:box { kind = "kinematic", pos = { 0, 0.11 }, size = { 0.2, 0.2, 1 }, vel = { 0.5, 0 } }
    for _ = 1, 30 do
      world:step()
      near(crates[n].vel, vec(0.5, 0), 0.002)
    end
  end

  tests[("a rough row that is pushed from behind speeds up as one body (%d bodies)"):format(n)] = function()
    local world = lob.world()
    local crates = row(world)
    crates[1].force = { n * (0.2 * check.G + 1), 0 }
    world:run(1)
    for _, crate in ipairs(crates) do
      near(crate.vel, vec(1, 0), 0.002)
    end
  end
end

-- The outermost needs ω² r = 2 m/s², and friction can give 4.9.
tests["friction holds touching crates on a turning table"] = function()
  local world, spin, places = lob.world(), vec(0, 1, 0), {}
  local top = world:box { kind = "kinematic", pos = { 0, -0.1 }, size = { 6, 0.2, 6 }, spin = spin }
  for i = 0, 48 do
    local place = vec(0.4 + i % 7 * 0.2, 0.1, math.floor(i / 7) * 0.2 - 1)
    places[world:box { pos = place, size = { 0.2, 0.2, 0.2 }, vel = spin:cross(place), spin = spin }] = place
  end
  world:run(6)
  for crate, place in pairs(places) do
    near(top.rot:inverse() * crate.pos - place, { 0, 0 }, 0.003)
  end
end

tests["a crate that exactly covers a tile can be pushed off it, gently"] = function()
  for way = -1, 1, 2 do
    local world = lob.world()
    for x = -4, 4 do
      world:box { pos = { x * 0.3, -0.15 }, size = { 0.3, 0.3, 0.3 }, kind = "static", friction = 0 }
    end
    local crate = world:box { pos = { 0, 0.15 }, size = { 0.3, 0.3, 0.3 } }
    world:run(1)
    crate.force = { way * 0.2, 0 }
    world:run(3)
    near(crate.pos.x, way * 0.2 * 3 ^ 2 / 2, 0.005)
  end
end

return tests
