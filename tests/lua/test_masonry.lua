-- Structures that stand only by thrust or by a fine balance, and how they fall when they can't.
local check = require "check"
local lob = require "lob"

local vec, near = lob.vec, check.near
local tests = {}

--- Runs for half a second, in which no body may move, and all must fall asleep.
local function assert_stands(world, bodies)
  local places = {}
  for i, body in ipairs(bodies) do
    places[i] = body.pos
  end
  world:run(0.5)
  for i, body in ipairs(bodies) do
    near(body.pos, places[i], 1e-5)
    assert(body.asleep)
  end
end

for _, rows in ipairs { 2, 5, 20 } do
  tests[("%d rows of balls stand between two chocks"):format(rows)] = function()
    local world, radius, balls = lob.world { planar = true }, 0.01, {}
    world:ground()
    for side = -1, 1, 2 do
      world:box { kind = "static", pos = vec(side * (rows + 1), 1) * radius, size = vec(2, 2, 2) * radius }
    end
    for row = 0, rows - 1 do
      for x = row + 1 - rows, rows - 1 - row, 2 do
        balls[#balls + 1] = world:sphere { pos = vec(x, 1 + row * math.sqrt(3)) * radius, radius = radius }
      end
    end
    assert_stands(world, balls)
  end
end

-- By Heyman, a hemisphere stands if it is thicker than 0.042 of its radius.
for _, rings in ipairs { 3, 10 } do
  tests[("a dome of %d blocks stands"):format(2 * rings ^ 2)] = function()
    local world, blocks = lob.world(), {}
    world:ground { friction = 0.8 }
    for ring = 0, rings - 1 do
      for place = 1, 2 * rings do
        local points = {}
        for i = 0, 7 do
          local way = lob.direction(80 * (ring + i % 2) / rings, 180 * (place + math.floor(i / 2) % 2) / rings)
          points[i + 1] = way * (i < 4 and 2.85 or 3.15)
        end
        blocks[#blocks + 1] = world:hull { points = points, friction = 0.8 }
      end
    end
    assert_stands(world, blocks)
  end
end

tests["three tonnes laid on a sleeping wall of bricks rest on it"] = function()
  local world, bodies = lob.world(), {}
  world:ground()
  for course = 0, 5 do
    for left = -0.2 * (course % 2), 3.1, 0.4 do
      local from, to = math.max(left, 0), math.min(left + 0.4, 3.2)
      local pos, size = vec((from + to) / 2, 0.2 * course + 0.1), vec(to - from, 0.2, 0.4)
      bodies[#bodies + 1] = world:box { pos = pos, size = size, mass = size.x / 0.4 }
    end
  end
  world:run(1)
  bodies[#bodies + 1] = world:box { pos = { 1.6, 1.3 }, size = { 3.2, 0.2, 0.4 }, mass = 3000 }
  assert_stands(world, bodies)
end

tests["a tonne dropped a little way onto close-packed light balls rests on them"] = function()
  local world, radius, bodies = lob.world { planar = true }, 0.05, {}
  world:chain { points = { { 0, 4 }, { 0, 0 }, { 1.5, 0 }, { 1.5, 4 } } }
  for row = 0, 8 do
    for x = 1 + row % 2, 29, 2 do
      bodies[#bodies + 1] = world:sphere { pos = vec(x, 1 + row * math.sqrt(3)) * radius, radius = radius, mass = 0.1 }
    end
  end
  world:run(1)
  local top = (2 + 8 * math.sqrt(3)) * radius
  local lid = world:box { pos = { 0.75, top + 0.152 }, size = { 1.48, 0.3 }, mass = 1000 }
  world:run(0.1)
  near(lid.pos.y, top + 0.15, 1e-4)
  assert_stands(world, bodies)
end

tests["a column of 38 cubes stands though its last land at 15 m/s"] = function()
  check.for_seeds(3, function()
    local world, top = lob.world(), nil
    world:ground { bounce = 0.1 }
    for i = 1, 38 do
      local pos = vec(check.uniform(-0.04, 0.04), 0.8 * i, check.uniform(-0.04, 0.04))
      top = world:box { pos = pos, size = { 0.5, 0.5, 0.5 }, bounce = 0.1, trail = 0 }
    end
    world:run(5)
    near(top.pos.y, 18.75, 1e-3)
  end)
end

-- Each cube lands flat and well within the one below, so nothing ever pushes a column sideways.
tests["columns of cubes that are poured from a height stand"] = function()
  math.randomseed(1)
  local world, tops = lob.world(), {}
  world:ground { bounce = 0.1 }
  for column = 1, 10 do
    for i = 1, 3 * column do
      local pos = vec(20 * column + check.uniform(-0.04, 0.04), 0.8 * i, check.uniform(-0.04, 0.04))
      tops[column] = world:box { pos = pos, size = { 0.5, 0.5, 0.5 }, bounce = 0.1, trail = 0 }
    end
  end
  world:run(6)
  for column, top in ipairs(tops) do
    near(top.pos.y, 1.5 * column - 0.25, 1e-3)
    assert(top.asleep)
  end
end

tests["poured columns stand and soon sleep, whatever gives them their weight"] = function()
  local weights = {
    { 0, { force = { 0, -check.G } } },
    { 0, { force = function() return { 0, -check.G } end } },
    { -check.G / 8, { gravity_scale = -8 } },
  }
  for seed, weight in ipairs(weights) do
    math.randomseed(seed)
    local world, cubes = lob.world { planar = true, gravity = weight[1] }, {}
    world:ground()
    for i = 0, 119 do
      local pos = { i % 5 * 0.33 + check.uniform(-0.04, 0.04), 0.3 + math.floor(i / 5) * 0.3 }
      cubes[i + 1] = world:box(check.with(weight[2], { pos = pos, size = { 0.2, 0.2, 0.2 } }))
    end
    world:run(1.8) -- the last has fallen 2.5 m by 0.72 s
    for i, cube in ipairs(cubes) do
      near(cube.pos.y, 0.1 + math.floor((i - 1) / 5) * 0.2, 1e-3)
      assert(cube.asleep)
    end
  end
end

-- Alone, the column is solved exactly.
tests["a column that is nudged stops rocking as soon beside a heap as alone"] = function()
  local function time_to_sleep(seed, crates)
    math.randomseed(seed)
    local world, height, top = lob.world(), 0.2, nil
    world:ground()
    world:box { size = { 6, height, 6 }, pos = { 0, height / 2 }, mass = 300, kind = crates == 0 and "static" or nil }
    for i = 0, crates - 1 do
      local layer = i % 3
      local place = vec(math.floor(i / 9) + layer % 2 / 4, layer + 1, math.floor(i / 3) % 3 + layer % 2 / 4)
      world:box { size = { 0.4, 0.4, 0.4 }, pos = vec(1, 0) + place * 0.4, mass = 30 }
    end
    for _ = 1, 10 do
      local size = vec(check.uniform(0.35, 0.65), check.uniform(0.3, 0.6), check.uniform(0.35, 0.65))
      local pos = vec(check.uniform(-1.53, -1.47), height + size.y / 2, check.uniform(-0.03, 0.03))
      top =
        world:box { size = size, pos = pos, mass = 500 * size.x * size.y * size.z, vel = vec(0.03, 0, 0.01) * height }
      height = height + size.y
    end
    repeat
      world:run(0.1)
    until top.asleep or world.time > 10
    assert(top.pos.y > height - 0.31, "it fell")
    return world.time
  end
  check.for_seeds(5, function(seed) near(time_to_sleep(seed, 36), time_to_sleep(seed, 0), 2) end)
end

-- All the cubes together weigh a fifth of one drum.
tests["a column of 25 drums stands while light cubes pour round its foot"] = function()
  math.randomseed(2)
  local world, top = lob.world(), nil
  world:ground()
  for i = 1, 25 do
    top = world:cylinder {
      pos = { 0, (i - 0.5) * 0.4 },
      radius = 0.3,
      length = 0.4,
      rot = lob.rot({ 1, 0, 0 }, 90),
      mass = 10,
    }
  end
  for side = 1, 4 do
    world:box {
      kind = "static",
      pos = lob.direction(0, 90 * side) * 1.7,
      size = { 1, 6, 5 },
      rot = lob.rot { yaw = 90 * side },
    }
  end
  for i = 0, 5 * 49 - 1 do
    local x, z = i % 7 - 3, math.floor(i / 7) % 7 - 3
    local pos = vec(0.33 * x + check.uniform(0, 0.03), 0.3 + 0.35 * math.floor(i / 49), 0.33 * z)
    if math.max(math.abs(x), math.abs(z)) > 1 then
      world:box { pos = pos, size = { 0.18, 0.18, 0.18 }, rot = check.turn(), mass = 0.01 }
    end
  end
  for _ = 1, 30 do
    world:run(0.1)
    near(top.pos, { 0, 9.8 }, 0.002)
  end
end

-- Until a plank slips the stack turns about the table's edge as one body, whose angular acceleration is known.
for _, n in ipairs { 3, 13, 50 } do
  tests[("planks that overhang too far tip as one body, and gain no energy (%d bodies)"):format(n)] = function()
    local world, x, planks = lob.world(), 0, {}
    world:box { kind = "static", pos = { -2, -0.5 }, size = { 4, 1, 2 }, friction = 1 }
    for i = 1, n do
      x = x + 0.25 / (n - i + 1)
      planks[i] = world:box { pos = { x - 0.5, (i - 0.5) * 0.1 }, size = { 1, 0.1, 0.5 }, friction = 1 }
    end
    local shift, inertia = 0.05, 0
    for _, plank in ipairs(planks) do
      shift = shift - plank.pos.x / n
    end
    for _, plank in ipairs(planks) do
      plank.pos = plank.pos + vec(shift, 0)
      inertia = inertia + (1 + 0.1 ^ 2) / 12 + plank.pos:length() ^ 2
    end
    local first = world.energy.total
    local lowest = first
    for frame = 1, 60 do
      world:step()
      assert(world.energy.total < lowest + 1e-3 * first, "energy rose")
      lowest = math.min(world.energy.total, lowest)
      for i = 1, frame == 2 and n or 0 do
        near(-planks[i].spin.z / world.time / (n * check.G * 0.05 / inertia), 1, 0.005)
      end
    end
  end
end

-- Each contact hands on (1 + bounce) / 2 of a blow, so a tenth of 4.4 m/s reaches the top: a hop of 1 cm.
tests["a bed of bouncy balls, ten deep, does not bounce as one, with a rod in it or without"] = function()
  check.for_seeds(4, function(seed)
    local world, balls = lob.world(), {}
    world:ground()
    for side = -0.55, 0.55, 1.1 do
      world:box { kind = "static", pos = { side, 2, 0 }, size = { 0.5, 4, 2 }, friction = 0 }
      world:box { kind = "static", pos = { 0, 2, side }, size = { 2, 4, 0.5 }, friction = 0 }
    end
    for i = 0, 249 do
      local pos = vec(0.11 * (i % 5 - 2), 1 + 0.102 * math.floor(i / 25), 0.11 * (math.floor(i / 5) % 5 - 2))
      pos = pos + vec(check.uniform(0, 8), check.uniform(0, 1), check.uniform(0, 8)) / 1000
      balls[i] = world:sphere { pos = pos, radius = 0.05, bounce = 0.6, friction = 0.2 }
    end
    if seed % 2 == 0 then world:rod { a = balls[0], b = balls[1] } end
    local lowest = math.huge
    for _ = 1, 90 do
      world:step()
      lowest = math.min(lowest, world.center_of_mass.y)
      near(world.center_of_mass.y, lowest, 0.01)
    end
  end)
end

for _, mass in ipairs { 0.5, 2, 20 } do
  tests[("a bed of perfect balls keeps the energy of %g kg that is dropped on it"):format(mass)] = function()
    local world = lob.world()
    world:ground()
    for side = -0.63, 0.63, 1.26 do
      world:box { kind = "static", pos = { side, 50, 0 }, size = { 1, 100, 2 } }
      world:box { kind = "static", pos = { 0, 50, side }, size = { 2, 100, 1 } }
    end
    for i = 0, 143 do
      local layer = math.floor(i / 36)
      local pos =
        vec(2 * (i % 6) + layer % 2 - 5.5, 1 + layer * math.sqrt(2), 2 * (math.floor(i / 6) % 6) + layer % 2 - 5.5)
      world:sphere { pos = 0.02 * pos, radius = 0.02, mass = 0.05, bounce = 1, friction = 0 }
    end
    world:run(0.5)
    world:sphere { pos = { 0.004, 0.6, 0.003 }, radius = 0.06, mass = mass, bounce = 1, friction = 0 }
    local before = world.energy.total
    world:run(2)
    near(world.energy.total, before, 0.03 * mass * check.G * 0.5)
  end
end

-- Rigid bodies that land in a bin only ever sink.
for _, shape in ipairs { "sphere", "box" } do
  tests[("a heap of %s shapes, twenty deep, hardly rises again after it lands"):format(shape)] = function()
    check.for_seeds(2, function()
      local world = lob.world { planar = true }
      world:ground()
      for side = -1, 1, 2 do
        world:box { kind = "static", pos = { 0.6 * side, 5 }, size = { 0.2, 10 } }
      end
      for i = 0, 199 do
        local pos = vec((i % 8 - 3.5) * 0.12 + check.uniform(0, 0.01), 1 + math.floor(i / 8) * 0.13)
        world[shape](
          world,
          shape == "box" and { pos = pos, size = { 0.1, 0.1 } } or { pos = pos, radius = 0.05, bounce = 0 }
        )
      end
      local lowest = math.huge
      for _ = 1, 90 do
        world:step()
        lowest = math.min(lowest, world.center_of_mass.y)
      end
      near(world.center_of_mass.y / lowest, 1, 0.015)
    end)
  end
end

return tests
