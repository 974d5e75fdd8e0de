-- Bodies between walls: in pipes, in exact fits, and in gaps that are just too narrow.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local near, G = check.near, check.G
local tests = {}
local claim = counts.claims_for(tests)

tests["a trapdoor that just fits its frame falls open, however long it was held"] = function()
  local world = lob.world()
  for x = -3, 3, 6 do
    world:box { kind = "static", pos = { x, -0.05 }, size = { 4, 0.1, 2 } }
  end
  local door = world:box { pos = { 0, -0.05 }, size = { 2, 0.1, 2 }, mass = 10 }
  local hinge = world:hinge { a = world:bodies()[1], b = door, pos = { -1, 0 }, motor = 0 }
  world:run(1)
  hinge.motor = nil
  world:run(0.1)
  near(door.spin.z, -G * 0.1 / (4.01 / 12 + 1.0025), 0.005)
end

--- Stands `across` columns of `high` bodies a metre wide side by side, each `lift(i, j)` above its cell.
local function lay_grid(world, shape, across, high, lift)
  world:ground()
  return counts.list(across, function(i)
    return counts.list(high, function(j)
      local pos = { i - (across + 1) / 2, j - 0.5 + lift(i, j) }
      return shape == "box" and world:box { pos = pos } or world:sphere { pos = pos, radius = 0.5 }
    end)
  end)
end

tests["a column of tiles that just fill their well falls freely when the lowest is taken out"] = function()
  for _, shape in ipairs { "box", "sphere" } do
    for _, n in ipairs { 4, 7, 13 } do
      local world = lob.world()
      local grid = lay_grid(world, shape, n, n, function() return 0 end)
      for side = -1, 1, 2 do
        world:box { kind = "static", pos = { side * (n + 1) / 2, n }, size = { 1, 2 * n, 3 } }
        world:box { kind = "static", pos = { 0, n, side }, size = { n, 2 * n, 1 } }
      end
      world:run(1)
      grid[2][1]:remove()
      world:run(0.4)
      near(n - 0.5 - grid[2][n].pos.y, G * 0.4 ^ 2 / 2, 0.005)
    end
  end
end

-- Nothing acts sideways, so it must end as one that had no tube.
claim("a column of marbles that is dropped in a tube lands without sinking into itself, and sleeps", function(n)
  for _, case in ipairs { { 1.05, 0.05 }, { 1.001, 0.4 }, { 1.05, 0 } } do
    local world, radius, bore, bounce = lob.world { planar = true }, 0.02, table.unpack(case)
    world:ground()
    for side = -1, 1, 2 do
      world:box { kind = "static", pos = { side * (bore * radius + 0.25), 5 }, size = { 0.5, 10, 1 } }
    end
    local marbles = counts.list(
      n,
      function(i) return world:sphere { pos = { 0, (2 * i + 1) * radius }, radius = radius, bounce = bounce } end
    )
    for _ = 1, 120 do
      world:step()
      near(math.min(marbles[n].pos.y / ((2 * n - 1) * radius), 1), 1, 0.02)
    end
    assert(counts.all_asleep(marbles))
    near(marbles[n].pos.y / ((2 * n - 1) * radius), 1, 0.002)
  end
end)

--- Pours balls of radius 0.05 between two walls that are `across` diameters apart, onto a floor of two halves.
local function pour_in_pipe(n, across)
  local world, columns = lob.world { planar = true }, math.floor(across)
  local halves = counts.list(2, function(i)
    local side = 2 * i - 3
    world:box { kind = "static", pos = { side * (0.05 * across + 0.25), 10 }, size = { 0.5, 40, 1 } }
    return world:box { kind = "static", pos = { side * 2, -0.5 }, size = { 4, 1, 1 } }
  end)
  local balls = counts.list(n, function(i)
    local cell = 0.1 * across / columns
    local x = ((i - 1) % columns - (columns - 1) / 2) * cell + check.uniform(-0.5, 0.5) * (cell - 0.1)
    local pos = { x, 0.105 * math.ceil(i / columns) }
    return world:sphere { pos = pos, radius = 0.05, bounce = 0.2, rolling = 0.05 }
  end)
  world:run(6)
  return world, balls, halves
end

claim("balls that rested in a pipe fall freely when its floor goes", function(n)
  for _, across in ipairs { 1.05, 2.5 } do
    local world, balls, halves = pour_in_pipe(n, across)
    halves[1]:remove()
    halves[2]:remove()
    world:run(0.3)
    near(counts.sum(balls, function(ball) return ball.vel.y end) / n, -G * 0.3, 0.005)
  end
end)

-- A heap that was squashed as it landed gains height as it recovers.
tests["slippery balls that are poured fifty deep into a shaft hardly rise once they are down"] = function()
  check.for_seeds(4, function()
    local world = lob.world()
    world:ground()
    for _, way in ipairs { lob.vec(1, 0, 0), lob.vec(-1, 0, 0), lob.vec(0, 0, 1), lob.vec(0, 0, -1) } do
      world:box { kind = "static", pos = way * 0.705, size = { 1, 40, 1 } }
    end
    counts.list(200, function(i)
      local x, z = i % 2 - 0.5, math.floor(i / 2) % 2 - 0.5
      local pos = lob.vec(x, 0, z) * check.uniform(0.2, 0.21) + lob.vec(0, 0.26 * math.ceil(i / 4), 0)
      return world:sphere { pos = pos, radius = 0.1, bounce = 0.3, friction = 0 }
    end)
    local least = math.huge
    for _ = 1, 240 do
      world:step()
      least = math.min(world.energy.total, least)
      near(world.energy.total / least, 1, 0.015)
    end
  end)
end

-- Balls can lever each other up a little, but not by much of one step's fall.
tests["a heap does not jump when half of its floor goes"] = function()
  check.for_seeds(11, function()
    local world, balls, halves = pour_in_pipe(400, 20.99)
    halves[1]:remove()
    world:run(2 / 60)
    for _, ball in ipairs(balls) do
      near(math.max(ball.vel.y, 0), 0, G / 60 / 4)
    end
  end)
end

-- Nothing acts sideways.
tests["columns of cubes that touch, and land at different times, each come down on its own cell"] = function()
  for _, planar in ipairs { false, true } do
    for _, stagger in ipairs { 0.01, 0.02, 0.05, 0.13 } do
      local world = lob.world { planar = planar }
      local grid = lay_grid(world, "box", 6, 8, function(i, j) return 0.3 * j + stagger * i end)
      world:run(3)
      for i, column in ipairs(grid) do
        for _, cube in ipairs(column) do
          near(cube.pos.x - (i - 3.5), 0, 0.005)
        end
      end
    end
  end
end

-- An ideal chain 1 m long, with x hanging at first, goes at x·k·sinh(k·t) with k = √g. Beads round the corner in jerks.
tests["a string of beads that touch slides off a table as a chain does"] = function()
  for _, joint in ipairs { "rod", "rope" } do
    for _, n in ipairs { 30, 40, 50, 60 } do
      local world, width = lob.world { planar = true }, 1 / n
      world:box { kind = "static", pos = { -2, -0.5 }, size = { 4, 1, 2 } }
      local beads = counts.list(n, function(i)
        local past = (i - 0.8 * n) * width
        local pos = { width / 2 + math.min(past, 0), width / 2 - math.max(past, 0) }
        return world:sphere { pos = pos, radius = width / 2, mass = width, friction = 0 }
      end)
      for i = 2, n do
        world[joint](world, { a = beads[i - 1], b = beads[i] })
      end
      world:run(0.5)
      local k = math.sqrt(G)
      near(beads[1].vel.x, 0.1 * k * (math.exp(k / 2) - math.exp(-k / 2)), 0.1)
    end
  end
end

claim("ropes between hanging crates that touch bear only the weight below", function(count)
  local world = lob.world()
  local crates = counts.list(count, function(i) return world:box { pos = { 0, i } } end)
  local ropes = counts.list(count - 1, function(i) return world:rope { a = crates[i], b = crates[i + 1] } end)
  world:rope { a = { 0, count + 2 }, b = crates[count] }
  world:run(0.5)
  for i, rope in ipairs(ropes) do
    near(rope.force:length(), i * G, 0.01 * i)
  end
end)

--- Each crate takes 6 N, that way: its friction, and the rest to speed it up.
local function train(count, joint, way)
  local world = lob.world()
  world:ground()
  local crates = counts.list(count, function(i) return world:box { pos = { i, 0.5 } } end)
  local couplings = counts.list(
    count - 1,
    function(i) return world[joint](world, { a = crates[i], b = crates[i + 1], strength = 6 * count + 100 }) end
  )
  world:on("break", function() error "a coupling broke" end)
  world:run(0.1)
  crates[count].force = { 6 * count * way, 0 }
  return world, crates[1], couplings
end

claim("couplings between crates that touch bear only what pulls those behind", function(count)
  for _, joint in ipairs { "rod", "rope" } do
    local world, last, couplings = train(count, joint, 1)
    world:run(0.5)
    near(last.vel, { (6 - 0.5 * G) * 0.5, 0 }, 0.005)
    for i, coupling in ipairs(couplings) do
      near(coupling.force:length(), 6 * i, 0.005)
    end
  end
end)

claim("such a train that is pushed speeds up as one, and breaks none", function(count)
  for _, joint in ipairs { "rod", "rope" } do
    local world, first = train(count, joint, -1)
    world:run(0.1)
    local before = first.vel
    world:run(0.5)
    near(before - first.vel, { (6 - 0.5 * G) * 0.5, 0 }, 0.005)
  end
end)

claim("a row that ropes join is rigid, whether it is pulled, pushed or struck", function(count)
  for _, shape in ipairs { { "box", "size", counts.cube(1) }, { "sphere", "radius", 0.5 } } do
    local world = lob.world { planar = true }
    world:ground { friction = 0 }
    local function make(x, vel)
      return world[shape[1]](world, { pos = { x, 0.5 }, [shape[2]] = shape[3], vel = vel, friction = 0 })
    end
    local row = counts.list(count, function(i) return make(i) end)
    for i = 2, count do
      world:rope { a = row[i - 1], b = row[i] }
    end
    for _, pull in ipairs { 1, -1 } do
      row[count].force = { pull * count, 0 }
      world:run(0.5)
    end
    near(row[1].vel.x, 0, 0.0025)
    row[count].force = { 0, 0 }
    make(row[1].pos.x - 1.1, { 2, 0 })
    world:run(0.5)
    near(row[count].vel.x * (count + 1) / 2, 1, 0.02)
  end
end)

-- The blow reaches only the first few, so the rest make no difference.
tests["a flicked string of beads on the floor moves as a short one does at a fine dt"] = function()
  local function flick(count, dt)
    local world = lob.world { planar = true, dt = dt }
    world:ground()
    local beads = counts.list(count, function(i) return world:sphere { pos = { 0.2 * i, 0.1 }, radius = 0.1 } end)
    for i = 2, count do
      world:rope { a = beads[i - 1], b = beads[i] }
    end
    beads[1].vel = { -1, 10 }
    world:run(1 / 60)
    return world.energy.kinetic
  end
  for _, count in ipairs { 34, 50, 90 } do
    near(flick(count, 1 / 60) / flick(30, 1 / 960), 1, 0.005)
  end
end

-- Nothing in it takes any out, once the first blows have brought the piston to bear on its bore.
tests["a gas keeps its energy under a free piston that just fits"] = function()
  for _, n in ipairs { 3, 13, 50 } do
    math.randomseed(n)
    local world = lob.world { planar = true, gravity = 0 }
    world:ground()
    for side = -1, 1, 2 do
      world:box { kind = "static", pos = { 1.1 * side, 5 }, size = { 0.2, 10, 2 } }
    end
    local piston =
      world:box { pos = { 0, 2 }, size = { 2, 0.2 }, mass = n, bounce = 1, friction = 0, accel = { 0, -G } }
    for i = 0, n - 1 do
      local pos, vel = { i % 15 / 8 - 0.9, 0.1 + math.floor(i / 15) / 8 }, lob.direction(check.uniform(0, 360)) * 4
      world:sphere { pos = pos, vel = vel, radius = 0.03, bounce = 1, friction = 0 }
    end
    local function energy() return world.energy.kinetic + n * G * piston.pos.y end
    world:run(1)
    local before = energy()
    world:run(5)
    near(energy() / before, 1, 0.005)
  end
end

-- tan 8° is well under their friction, and the stack does not tip.
tests["crates that rods or ropes tie together stand on a slope as loose ones do"] = function()
  for _, joint in ipairs { "rod", "rope" } do
    local world, tilt = lob.world(), lob.rot(8)
    world:ground { rot = tilt }
    local crates = counts.list(5, function(i) return world:box { pos = tilt * lob.vec(0, i - 0.5), rot = tilt } end)
    for i = 2, 5 do
      world[joint](world, { a = crates[i - 1], b = crates[i] })
    end
    world:run(3)
    near(crates[5].pos - tilt * lob.vec(0, 4.5), { 0, 0 }, 0.002)
  end
end

local function raise_lift(count, across)
  local world = lob.world { planar = true }
  for side = -1, 1, 2 do
    world:box { kind = "static", pos = { (0.1 * across + 0.05) * side, 5 }, size = { 0.1, 12, 1 } }
  end
  local lift = world:box { pos = { 0, 0.05 }, size = { 0.2 * across, 0.1, 1 }, mass = 10 }
  local slider = world:slider { b = lift, axis = { 0, 1 }, motor = 9, max_force = 1.2 * G * (10 + count) }
  for i = 0, count - 1 do
    local pos = { 0.2 * (i % across - (across - 1) / 2), 0.2 + 0.2 * math.floor(i / across) }
    world:box { pos = pos, size = counts.cube(0.2), mass = 1 }
  end
  world:run(1)
  near(slider.offset, 0.1 * G, 0.01)
end

claim("a lift raises crates that just fill its shaft", function(n) raise_lift(n, n < 50 and n or 10) end)
claim("a lift raises such crates when their top row is short", function(n) raise_lift(n, math.min(n - 1, 9)) end)

tests["crates slide under a ceiling that they just fit, with the friction of the floor alone"] = function()
  for _, count in ipairs { 1, 2, 13 } do
    local world = lob.world { planar = true }
    world:ground()
    world:box { kind = "static", pos = { 0, 0.25 }, size = { 60, 0.1, 1 } }
    local crates = counts.list(
      count,
      function(i) return world:box { pos = { 0.2 * i, 0.1 }, size = counts.cube(0.2) } end
    )
    crates[1].force = { count * (0.5 * G + 1), 0 }
    world:run(1)
    near(crates[count].vel.x, 1, 0.005)
  end
end

tests["a drawer that just fits its cabinet slows by its own weight's friction"] = function()
  local world = lob.world { planar = true }
  world:ground()
  world:box { kind = "static", pos = { 0, 0.55 }, size = { 18, 0.1, 1.2 } }
  local parts = { { shape = "box", pos = { 0, 0.025 }, size = { 2, 0.05, 1 } } }
  for side = -1, 1, 2 do
    table.insert(parts, { shape = "box", pos = { 0.975 * side, 0.275 }, size = { 0.05, 0.45, 1 } })
  end
  local drawer = world:compound { parts = parts, vel = { 3, 0 } }
  world:run(0.5)
  near(drawer.vel.x, 3 - 0.25 * G, 1e-6)
end

tests["a drawer is pulled from a loose cabinet that it just fits"] = function()
  local world, parts = lob.world(), {}
  world:ground()
  for side = -1, 1, 2 do
    table.insert(parts, { shape = "box", pos = { 0, 0.35 + 0.3 * side }, size = { 1.2, 0.1, 1 } })
    table.insert(parts, { shape = "box", pos = { 0.55 * side, 0.35 }, size = { 0.1, 0.5, 1 } })
  end
  world:compound { parts = parts }
  local drawer = world:box { pos = { 0, 0.35 }, size = { 1, 0.5, 1 } }
  world:run(1)
  drawer.force = { 0, 0, 7 }
  world:run(0.5)
  near(drawer.vel.z, (7 - 0.5 * G) * 0.5, 1e-3)
end

tests["crates that just fill the width of a belt ride it between its rails"] = function()
  for _, high in ipairs { 1, 3, 4 } do
    local world = lob.world()
    world:ground { surface_vel = { 0.2, 0, 0 } }
    for side = -1, 1, 2 do
      world:box { pos = { 0, 1, 0.3 * side }, size = { 20, 2, 0.1 }, kind = "static" }
    end
    for i = 0, 5 * high - 1 do
      world:box { pos = { 0, 0.05 + 0.1 * math.floor(i / 5), 0.1 * (i % 5 - 2) }, size = counts.cube(0.1) }
    end
    world:run(2)
    near(world.center_of_mass.x, 0.4, 0.01)
  end
end

local function assert_all_above(balls, height)
  for _, ball in ipairs(balls) do
    assert(ball.pos.y > height)
  end
end

claim("a shaken sieve holds back balls that are 2% wider than its gaps", function(count)
  local world, parts, pitch = lob.world { planar = true }, {}, 0.216
  for i = 0, 20 do
    parts[i + 1] = { shape = "cylinder", radius = 0.01, pos = { i * pitch, 0 } }
  end
  for _, x in ipairs { -0.05, 20 * pitch + 0.05 } do
    parts[#parts + 1] = { shape = "box", pos = { x, 5 }, size = { 0.1, 10 } }
  end
  local sieve = world:compound { parts = parts, kind = "kinematic" }
  world:every(1 / 60, function() sieve.vel = lob.vec(1, 1) * math.cos(20 * world.time) end)
  local balls = counts.list(count, function(i)
    local pos = { 0.2 + i % 15 * 0.22 + 0.01 * math.random(), 0.3 + math.floor(i / 15) * 0.22 }
    return world:sphere { radius = 0.1, pos = pos }
  end)
  world:run(3)
  assert_all_above(balls, sieve.pos.y)
end)

claim("bars that are shaken together hold back balls that are 2% wider than their gaps", function(count)
  local world, bars = lob.world { planar = true }, {}
  for i = -6, 6 do
    bars[#bars + 1] = world:cylinder { pos = { 0.06 * i, 0 }, radius = 0.01, kind = "kinematic" }
  end
  for side = -1, 1, 2 do
    bars[#bars + 1] = world:box { pos = { 0.41 * side, 0.9 }, size = { 0.1, 2 }, kind = "kinematic" }
  end
  world:every(1 / 60, function()
    for _, bar in ipairs(bars) do
      bar.vel = lob.vec(math.sin(25 * world.time), 2 * math.sin(31 * world.time)) * 0.2
    end
  end)
  local balls = counts.list(count, function(i)
    local pos = { i % 14 * 0.048 - 0.32 + 0.003 * math.random(), 0.1 + math.floor(i / 14) * 0.048 }
    return world:sphere { radius = 0.0204, pos = pos }
  end)
  world:run(1.5)
  assert_all_above(balls, bars[1].pos.y)
end)

-- A ball that was held back as it rolled round one bar would be run into by those above it.
tests["balls on a shaken sieve of thick bars keep out of each other"] = function()
  check.for_seeds(4, function()
    local world, parts = lob.world { planar = true }, {}
    for i = 0, 8 do
      parts[i + 1] = { shape = "cylinder", radius = 0.05, pos = { i * 0.29, 0 } }
    end
    for _, x in ipairs { -0.05, 2.37 } do
      parts[#parts + 1] = { shape = "box", pos = { x, 2 }, size = { 0.1, 4 } }
    end
    local sieve = world:compound { parts = parts, kind = "kinematic" }
    local balls = counts.list(27, function(i)
      local pos = { 0.2 + i % 9 * 0.24 + 0.02 * math.random(), 0.25 + math.floor(i / 9) * 0.22 }
      return world:sphere { radius = 0.1, pos = pos, friction = 0.2 }
    end)
    for _ = 1, 180 do
      sieve.vel = lob.vec(0.3, 1.2) * math.cos(25 * world.time)
      world:step()
      for i, ball in ipairs(balls) do
        for j = 1, i - 1 do
          assert(ball.pos:distance(balls[j].pos) > 0.17)
        end
      end
    end
  end)
end

local function pour_on_rollers(count)
  local world = lob.world { planar = true }
  for i = -6, 6 do
    world:hinge { b = world:cylinder { pos = { 0.296 * i, 0 }, radius = 0.05 }, pos = { 0.296 * i, 0 } }
  end
  for side = -1, 1, 2 do
    world:box { pos = { 1.877 * side, 3 }, size = { 0.1, 6.2 }, kind = "static" }
  end
  local balls = counts.list(count, function(i)
    local pos = { i % 10 * 0.3 - 1.4 + 0.05 * math.random(), 0.2 + math.floor(i / 10) * 0.21 }
    return world:sphere { radius = 0.1, pos = pos }
  end)
  world:run(2)
  assert_all_above(balls, 0)
end

claim("a row of rollers on hinges holds back balls that are 2% wider than its gaps", function(count)
  for _ = 1, 6 do
    pour_on_rollers(count)
  end
end)

claim("a file of balls in a pipe falls freely once its trapdoor is gone", function(count)
  local world = lob.world { planar = true }
  for side = -1, 1, 2 do
    world:box { kind = "static", pos = { 0.602 * side, 0 }, size = { 1, 200 } }
  end
  local door = world:box { kind = "static", pos = { 0, -0.1 }, size = { 0.19, 0.2 } }
  local balls = counts.list(
    count,
    function(i) return world:sphere { pos = { i % 2 * 0.0036 - 0.0018, 0.2 * i - 0.1 }, radius = 0.1 } end
  )
  world:run(5)
  door:remove()
  world:run(0.5)
  near(balls[1].vel.y, -G / 2, 0.005)
  near(balls[count].vel.y, -G / 2, 0.005)
end)

tests["a train of balls loses little more in a bent pipe than its facets take"] = function()
  for _, count in ipairs { 1, 3, 13 } do
    local world = lob.world { planar = true }
    for _, radius in ipairs { 1.8995, 2.1005 } do
      local points = { { -radius, 5 } }
      for angle = 180, 360, 2 do
        points[#points + 1] = lob.direction(angle) * radius
      end
      points[#points + 1] = { radius, 5 }
      world:chain { points = points, friction = 0 }
    end
    for i = 1, count do
      world:sphere { pos = { -2, 0.2 * i }, radius = 0.1 }
    end
    local start = world.energy.total
    world:run(3)
    local most = 1 - math.cos(math.rad(2)) ^ (2 * 180) -- of the kinetic energy, there and back
    assert(start - world.energy.total < most * (start + 2 * G * count))
  end
end

claim("a file of balls that falls into a tapering pipe stops where that is a ball wide", function(count)
  for _, taper in ipairs { 0.01, 0.15 } do
    local world = lob.world { planar = true }
    for side = -1, 1, 2 do
      world:chain { points = { { 0.11 * side, 50 }, { 0.11 * side, 0 }, { 0.09 * side, -0.02 / taper } } }
    end
    local balls = counts.list(
      count,
      function(i)
        return world:sphere { pos = { 0.002 * (math.random() - 0.5), 0.8 + 0.2 * i }, radius = 0.1, friction = 0 }
      end
    )
    world:run(3)
    near(balls[1].pos.y, (0.1 * math.sqrt(1 + taper ^ 2) - 0.11) / taper, 0.01)
    for i = 2, count do
      near(balls[i].pos:distance(balls[i - 1].pos), 0.2, 2e-3)
    end
  end
end)

return tests
