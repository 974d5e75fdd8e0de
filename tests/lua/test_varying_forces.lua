-- Force functions and attractors on bodies that touch or are jointed, and so are stepped.
local check = require "check"
local lob = require "lob"

local near = check.near
local tests = {}

local function rink()
  local world = lob.world()
  world:ground { friction = 0 }
  return world
end

--- A sled of 10 kg with `count` crates of 1 kg, laid evenly about the line that it is pulled along.
local function loaded_sled(world, count, force)
  for i = 0, count - 1 do
    local pair = math.floor(i / 2)
    local side = i == count - 1 and count % 2 == 1 and 0 or (i % 2 * 2 - 1) * (math.floor(pair / 10) % 5 + 1)
    local pos = { (pair % 10 - 4.5) * 0.31, 0.2 + 0.2 * math.floor(pair / 50), side * 0.31 }
    world:box { pos = pos, size = { 0.3, 0.2, 0.3 }, friction = 1 }
  end
  return world:box { pos = { 0, 0.05 }, size = { 4, 0.1, 4 }, mass = 10, force = force }
end

for _, count in ipairs { 0, 3, 13, 50, 200 } do
  tests[("a sled swings on a force function as one mass would (%d crates)"):format(count)] = function()
    for _, rate in ipairs { 7, 30, 200 } do
      local world, reach = rink(), 2 / rate ^ 2
      local sled = loaded_sled(
        world,
        count,
        function(_, pos) return { -(10 + count) * rate ^ 2 * (pos.x + reach), 0 } end
      )
      while world.time < 6 * math.pi / rate do
        world:step()
        near(sled.pos.x / reach + 1, math.cos(rate * world.time), 0.005)
      end
    end
  end
end

tests["a stiff damper stops a puck along its exponential"] = function()
  for _, rate in ipairs { 20, 100, 400 } do
    local world = rink()
    local puck = world:box { pos = { 0, 0.5 }, vel = { 1, 0 }, force = function(_, _, vel) return vel * -rate end }
    for _ = 1, 10 do
      world:step()
      near(puck.vel.x, math.exp(-rate * world.time), 0.005)
      near(puck.pos.x * rate, 1 - math.exp(-rate * world.time), 0.005)
    end
  end
end

tests["a force that waves faster than the steps come is followed"] = function()
  for _, rate in ipairs { 40, 150, 120 * math.pi } do
    local world = rink()
    local puck = world:box { pos = { 0, 0.5 }, force = function(t) return { rate * math.sin(rate * t), 0 } end }
    while world.time < 6 * math.pi / rate do
      world:run(0.5 / rate)
      near(puck.vel.x / 2, (1 - math.cos(rate * world.time)) / 2, 0.005)
    end
  end
end

tests["a buzz gives no steady push, on ice or in flight"] = function()
  for _, hertz in ipairs { 60, 170, 180, 300, 440 } do
    local rate = 2 * math.pi * hertz
    local puck = { pos = { 0, 0.1 }, force = function(t) return { rate * math.cos(rate * t), 0 } end }
    for world, tolerance in pairs { [rink()] = 0.01, [lob.world()] = 1e-9 } do
      local ball = world:sphere(puck)
      world:run(tolerance < 0.01 and 6 or 1)
      near(ball.vel.x, 0, tolerance)
    end
  end
end

tests["the trail of a buzzing body stays true once its steps have been merged"] = function()
  local world, rate = rink(), 2000
  local puck = world:sphere { pos = { 0, 0.1 }, force = function(t) return { 1 + 10 * math.cos(rate * t), 0 } end }
  world:run(4)
  for time = 0, 4, 0.0137 do
    local pos, vel = puck.path:at(time)
    near(pos, { time ^ 2 / 2, 0.1 }, 1e-4)
    near(vel, { time, 0 }, 10 / rate * 1.1)
  end
end

tests["a force across the velocity does no work"] = function()
  local world = rink()
  local charge =
    world:sphere { pos = { 0, 0.1 }, vel = { 2, 0 }, force = function(_, _, vel) return vel:cross { 0, 20, 0 } end }
  local spinner = world:sphere { pos = { 50, 0.1 }, vel = { 5, 0 }, spin = { 0, 30, 0 }, mass = 0.01, lift = 1 }
  world:run(30)
  near(charge.vel:length(), 2, 1e-3)
  near(spinner.vel:length(), 5, 1e-3)
end

tests["a pendulum keeps its energy over a magnet, and so does a puck over a row of them"] = function()
  local world = lob.world()
  local bob = world:sphere { pos = { 0.6, -0.8 }, radius = 0.02 }
  world:rod { a = { 0, 0 }, b = bob }
  world:attractor { pos = { 0, -1.1 }, strength = 0.15 }
  local energy = world.energy.total
  world:run(120)
  near((world.energy.total - energy) / (0.2 * check.G), 0, 0.002)

  local wave = 2 * math.pi / 0.04
  world = rink()
  local puck = world:sphere {
    pos = { 0, 0.1 },
    vel = { 3, 0 },
    force = function(_, pos) return { -wave / 2 * math.sin(wave * pos.x), 0 } end,
  }
  world:run(5)
  near(puck.energy + (1 - math.cos(wave * puck.pos.x)) / 2, 4.5, 0.005)
end

tests["a slight push keeps a body awake, and a slight swing does not"] = function()
  local world = rink()
  local hilltop = world:box { pos = { 5e-5, 0.5, 5 }, force = function(_, pos) return { pos.x, 0 } end }
  local bob = world:sphere { pos = { 0, 1, -5 }, vel = { 1e-5, 0 } }
  world:rod { a = { 0, 2, -5 }, b = bob }
  world:run(10)
  near(hilltop.pos.x / (5e-5 * math.exp(10) / 2), 1, 0.005)
  assert(bob.asleep)
end

tests["a function need give a force only where its body goes, but must give one there"] = function()
  local world = rink()
  local function brake(_, _, vel) return { -math.sqrt(vel.x), 0 } end -- not a number, once it goes backward
  local puck = world:sphere { pos = { 0, 0.1 }, vel = { 1, 0 }, force = brake }
  world:run(1.8)
  near(math.sqrt(puck.vel.x), 1 - 1.8 / 2, 0.005)
  puck.vel = { -1, 0 }
  check.contains(select(2, pcall(world.run, world, 1)), "force", "finite")
end

tests["a change in a drag function wakes a body"] = function()
  local world, sail = rink(), 0
  world.wind = { 10, 0 }
  local boat = world:box { pos = { 0, 0.5 }, drag = function() return sail end }
  world:run(1)
  assert(boat.asleep)
  sail = 1
  world:run(1)
  assert(boat.vel.x > 5)
end

tests["a short push gives its own impulse, wherever it falls among the steps"] = function()
  for _, from in ipairs { 0.1, 0.105, 0.113 } do
    local world = rink()
    local puck = world:box {
      pos = { 0, 0.5 },
      force = function(t) return { t >= from and t < from + 0.19 and 10 or 0, 0 } end,
    }
    world:run(0.5)
    near(puck.vel.x, 1.9, 0.005)
  end
end

local function wall(_, pos) return { pos.x > 1 and -1e4 * (pos.x - 1) or 0, 0 } end

-- Free flights are exact, and are worked out by other methods.
for name, puck in pairs {
  ["a drag function"] = { drag = function(speed) return 1 + 1 / speed end, mass = 0.002, vel = { 30, 0 } },
  ["a lift function"] = { lift = function() return 0.9 end, mass = 0.05, spin = { 0, 30, 0 }, vel = { 10, 0 } },
  ["lift that dies fast"] = { lift = 1, spin_damping = 50, mass = 0.02, spin = { 0, 30, 0 }, vel = { 10, 0 } },
  ["a magnetic field"] = { force = function(_, _, vel) return vel:cross { 0, 10, 0 } end, vel = { 3, 0 } },
  ["a thrust that waves and turns"] = { thrust = function(t) return { math.sin(80 * t), 0 } end, spin = { 0, 3, 0 } },
  ["a soft wall that it meets as a step begins"] = { force = wall, vel = { 3, 0 } },
  ["a soft wall that it meets within a step"] = { force = wall, vel = { 2.9, 0 } },
} do
  tests[("a puck on ice goes as it would fly, with %s"):format(name)] = function()
    local space, ice = lob.world { gravity = 0 }, rink()
    local flying, sliding = space:sphere(puck), ice:sphere(puck)
    local fastest, worst = flying.vel:length(), 0
    for _ = 1, 60 do
      space:step()
      ice:step()
      fastest, worst = math.max(flying.vel:length(), fastest), math.max(flying.vel:distance(sliding.vel), worst)
    end
    near(worst / fastest, 0, 0.005)
  end
end

tests["a dumbbell keeps its energy through close passes of an attractor"] = function()
  local world = lob.world { gravity = 0 }
  world:attractor { pos = { 0, 0 }, strength = 100 }
  local function ball(y) return world:sphere { pos = { 1, y }, vel = { 0, 6 }, radius = 0.01 } end
  world:rod { a = ball(0.03), b = ball(-0.03) }
  local energy = world.energy.total
  for _ = 1, 180 do
    world:step()
    near(world.energy.total, energy, 0.005)
  end
end

tests["bodies that fall together on a bare attractor gain no energy"] = function()
  check.for_seeds(2, function()
    local world, shape = lob.world { gravity = 0 }, check.pick("box", "sphere")
    world:attractor { pos = { 0, 0 }, strength = check.uniform(5, 50) }
    for i = 0, 12 do
      local options = shape == "box" and { size = { 0.3, 0.3, 0.3 }, rot = check.turn() } or { radius = 0.15 }
      options.pos = { (i % 5 - 2) * 0.6, 1.3, (math.floor(i / 5) - 2) * 0.6 + check.uniform(0, 0.02) }
      world[shape](world, options)
    end
    local lowest = world.energy.total
    for _ = 1, 120 do
      world:step()
      lowest = math.min(world.energy.total, lowest)
      near(world.energy.total, lowest, 1e-3)
    end
  end)
end

return tests
