-- Heavy bodies among light ones, in heaps that are too loose or too bulky to be solved exactly.
local check = require "check"
local counts = require "counts"
local lob = require "lob"
local overlap = dofile "bench/overlap.lua"
local scenes = require "scenes"

local vec, near, uniform, G = lob.vec, check.near, check.uniform, check.G
local tests = {}
local claim = counts.claims_for(tests)

--- Balls of 100 g and about 10 cm, in a loose grid `across` wide and `deep` deep, over a square bin that fits it.
local function pour(world, count, across, deep, options)
  local balls = {}
  world:ground()
  for side = -1, 1, 2 do
    local at = side * (0.065 * across + 0.54)
    world:box { kind = "static", pos = { at, 2 }, size = { 1, 4, 4 } }
    if deep > 1 then world:box { kind = "static", pos = { 0, 2, at }, size = { 4, 4, 1 } } end
  end
  for i = 0, count - 1 do
    local place = vec(i % across - (across - 1) / 2, 1 + math.floor(i / across / deep), 0)
    if deep > 1 then
      place = place + vec(0, 0, math.floor(i / across) % deep - (deep - 1) / 2 + uniform(-0.08, 0.08))
    end
    local pos = (place + vec(uniform(-0.08, 0.08), 0)) * 0.13
    balls[i + 1] = world:sphere(check.with({ pos = pos, radius = uniform(0.045, 0.055), mass = 0.1 }, options or {}))
  end
  return balls
end

local function top_of(balls)
  local top = 0
  for _, ball in ipairs(balls) do
    top = math.max(top, ball.pos.y + ball.radius)
  end
  return top
end

for _, case in ipairs { { 100, 15, 1, 1000 }, { 200, 15, 1, 100 }, { 200, 4, 4, 100 }, { 400, 6, 6, 1000 } } do
  local count, across, deep, mass = table.unpack(case)
  tests[("a lid of %d kg settles on %d loose balls, %d deep, and stays down"):format(mass, count, deep)] = function()
    check.for_seeds(3, function()
      local world = lob.world { planar = deep == 1 }
      local balls, width = pour(world, count, across, deep), 0.13 * across + 0.04
      world:run(3)
      local lid = world:box {
        pos = { 0, top_of(balls) + 0.15 },
        size = { width, 0.3, width },
        mass = mass,
        fixed_rotation = true,
      }
      local lowest = math.huge
      for _ = 1, 240 do
        world:step()
        lowest = math.min(lid.pos.y, lowest)
        assert(lid.pos.y < lowest + 0.015, "it sank and rose")
      end
      near(overlap.worst(world:bodies()), 0, 0.01)
    end)
  end
end

for _, ratio in ipairs { 25, 95, 2000 } do
  tests[("balls %d times as heavy as those they are poured with add no energy"):format(ratio)] = function()
    check.for_seeds(8, function()
      local world = lob.world()
      local balls = pour(world, 300, 5, 5, { bounce = 0.3, friction = 0.3, trail = 0 })
      for i = 30, #balls, 30 do
        balls[i].mass = 0.1 * ratio
      end
      local first = scenes.energy(world, balls, 0)
      local lowest = first
      for _ = 1, 75 do
        world:step()
        local now = scenes.energy(world, balls, 0)
        assert(now < lowest + 2e-3 * first, ("the energy rose by %.2g of its start"):format((now - lowest) / first))
        lowest = math.min(now, lowest)
      end
    end)
  end
end

tests["a tray of loose balls under a heavy lid slides down an icy slope as one body would"] = function()
  math.randomseed(1)
  local world, walls = lob.world { planar = true }, { { shape = "box", pos = { 0, 0.05 }, size = { 2.2, 0.1, 1 } } }
  world:ground { friction = 0 }
  for side = -1, 1, 2 do
    walls[#walls + 1] = { shape = "box", pos = { 1.05 * side, 1.1 }, size = { 0.1, 2, 1 } }
  end
  local bodies = { world:compound { parts = walls, mass = 20 } }
  for i = 0, 149 do
    local pos = vec(i % 15 - 7 + uniform(-0.05, 0.05), 2 + math.floor(i / 15)) * 0.125
    bodies[#bodies + 1] = world:sphere { pos = pos, radius = uniform(0.045, 0.055), mass = 0.1 }
  end
  bodies[#bodies + 1] = world:box { pos = { 0, 1.7 }, size = { 1.96, 0.3 }, mass = 200, fixed_rotation = true }
  world.gravity = { 3, -G }
  world:run(2)
  near(scenes.momenta(bodies).x / 235, 3 * 2, 5e-3)
end

-- Each roller goes at half the slab's speed, so it adds a quarter of its mass and of its inertia over r².
for shape, inertia in pairs { sphere = 0.4, cylinder = 0.5 } do
  tests[("a pushed slab keeps every %s under it rolling"):format(shape)] = function()
    for _, case in ipairs { { 10, 5 }, { 10, 700 }, { 40, 50 }, { 40, 5000 } } do
      local count, mass = table.unpack(case)
      local world, rollers = lob.world(), {}
      world:ground { friction = 1 }
      for i = 1, count do
        rollers[i] = world[shape](world, { radius = 0.1, pos = { (i - (count + 1) / 2) / 4, 0.1 }, friction = 1 })
      end
      local slab = world:box {
        size = { count / 4 + 4, 0.4 },
        pos = { 0, 0.4 },
        mass = mass,
        friction = 1,
        force = { mass / 2, 0 },
      }
      world:run(1.5)
      local speed = 1.5 * mass / 2 / (mass + count * (1 + inertia) / 4)
      near(slab.vel.x / speed, 1, 5e-3)
      for _, roller in ipairs(rollers) do
        near(roller.vel.x / speed, 0.5, 5e-3)
      end
    end
  end
end

for _, mass in ipairs { 10, 100, 1e4 } do
  tests[("%d kg that land on a loose stack of light plates leave it standing"):format(mass)] = function()
    for _, case in ipairs { { 5, true }, { 5, false }, { 8, false }, { 13, true }, { 20, false }, { 30, true } } do
      local count, planar = table.unpack(case)
      local world = lob.world { planar = planar }
      world:ground()
      for i = 1, count do
        world:box { size = { 0.6, 0.1 }, pos = { 0, 0.11 * i - 0.05 } }
      end
      local weight = world:box { size = { 0.6, 0.6 }, pos = { 0, 0.11 * count + 0.35 }, vel = { 0, -5 }, mass = mass }
      for _ = 1, 90 do
        world:step()
        assert(weight.vel.y < 0.25, "it rebounded")
      end
      near(weight.pos.y - 0.3 - 0.1 * count, 0, 1e-3)
    end
  end
end

tests["a ram that sweeps light balls into a block, with no bounce, goes on with it"] = function()
  for _, count in ipairs { 3, 13, 50 } do
    local world = lob.world { gravity = 0 }
    for i = 1, count do
      world:sphere { radius = 0.1, pos = { 0.5 + 0.22 * i, 0 } }
    end
    local ram = world:box { size = { 1, 1 }, vel = { 20, 0 }, mass = 1000 }
    local block = world:box { size = { 1, 1 }, pos = { 1.2 + 0.22 * count, 0 }, mass = 1000 }
    world:run(1)
    near(ram.vel.x, 20 * 1000 / (2000 + count), 5e-3)
    near(block.vel.x, 20 * 1000 / (2000 + count), 5e-3)
  end
end

-- Each round of two impacts is a linear map, and is followed here until the heavy ball is the faster.
local function rebound_from_pinch(mass, bounce)
  local heavy, light = -3, 0
  while light - heavy > 1e-9 do
    local impulse = (1 + bounce) * (light - heavy) / (1 + 1 / mass)
    heavy, light = heavy + impulse / mass, bounce * math.abs(light - impulse)
  end
  return heavy
end

tests["a light blade that rams a row into a wall is not flung back"] = function()
  check.for_seeds(12, function()
    local world = lob.world { planar = true }
    world:ground()
    world:box { kind = "static", pos = { 2.5, 1.5 }, size = { 1, 3, 2 } }
    local blade = world:box { pos = { -2.05, 1.5 }, size = { 0.05, 3, 2 }, force = { 2000, 0 } }
    world:slider { b = blade }
    for i = 0, 12 do
      world:sphere { pos = { 0.115 * (i - 16) + uniform(-0.006, 0.006), 0.05 }, radius = 0.05, rolling = 0.02 }
    end
    for _ = 1, 20 do
      local before = blade.pos.x
      world:step()
      assert(blade.pos.x > before - 0.05)
    end
  end)
end

tests["a heavy ball that pinches a light one against a wall rebounds, or stops after few impacts"] = function()
  for _, case in ipairs { { 20, 0.8 }, { 100, 0.95 }, { 1e4, 0.99 }, { 1000, 0.1 }, { 1e4, 0.5 }, { 1e5, 0.8 } } do
    local mass, bounce = table.unpack(case)
    local world = lob.world { gravity = 0 }
    world:box { kind = "static", pos = { -0.5, 0 } }
    local hits = check.hits_of(world:sphere { pos = { 0.6, 0 }, radius = 0.1, bounce = bounce, friction = 0 })
    local heavy = world:sphere { pos = { 2, 0 }, radius = 0.3, mass = mass, vel = { -3, 0 }, bounce = bounce }
    world:run(1)
    near(heavy.vel.x, rebound_from_pinch(mass, bounce), 0.02) -- slower closings than that don't bounce
    assert(#hits < 60 / (1 - bounce), #hits .. " hits")
  end
end

tests["a turning cloud of boxes keeps its angular momentum as it falls together"] = function()
  math.randomseed(1)
  local world, boxes = lob.world { gravity = 0 }, {}
  world:attractor { pos = { 0, 0 }, strength = 20 }
  for i = 0, 215 do
    local pos = vec(i % 6 - 2.5, math.floor(i / 6) % 6 - 2.5, math.floor(i / 36) - 2.5) * 0.9 + check.way() * 0.1
    boxes[i + 1] = world:box { pos = pos, size = { 0.4, 0.4, 0.4 }, vel = vec(0, 0.3):cross(pos), trail = 0 }
  end
  local _, before = scenes.momenta(boxes)
  world:run(4)
  local _, after = scenes.momenta(boxes)
  near((after - before) / before:length(), { 0, 0 }, 0.01)
end

local function loaded_sled(world, count, load)
  return scenes.loaded_tub(world, { mass = 2, height = 0.1, count = count, load = load, rolling = 0.05 })
end

for _, count in ipairs { 13, 50, 200 } do
  tests[("a light sled under a heavy load comes to rest, and slides over tiles (%d balls)"):format(count)] = function()
    for _, load in ipairs { 20, 400, 4000 } do
      math.randomseed(load)
      local world = lob.world { planar = true }
      for i = -6, 12 do
        world:box { kind = "static", pos = { 0.3 * i, -0.1 }, size = { 0.3, 0.2, 2 }, friction = 0.2 }
      end
      local sled, mass = loaded_sled(world, count, load), 2 + load
      world:run(4)
      assert(sled.asleep)
      sled.force = { mass * (0.2 * G + 1.5), 0 }
      world:run(1)
      near(world.momentum.x / mass, 1.5, 0.03)
    end
  end
end

tests["heavy balls stay on the floor of a light tub that is welded to the world"] = function()
  check.for_seeds(3, function()
    local world = lob.world { planar = true }
    local tub = loaded_sled(world, 50, 1500)
    world:weld { b = tub }
    for _ = 1, 120 do
      world:step()
      for _, ball in ipairs(world:bodies()) do
        assert(ball == tub or ball.pos.y > 0.145)
      end
    end
  end)
end

--- Balls of 1 t in all, just above a floor of 1 kg that fits a smooth shaft.
local function loaded_shaft(count)
  local world, across = lob.world { planar = true }, math.ceil(math.sqrt(count))
  local width, balls = 0.11 * across + 0.05, {}
  for side = -1, 1, 2 do
    world:box { kind = "static", pos = { side * (width / 2 + 0.052), 2 }, size = { 0.1, 20, 1 }, friction = 0 }
  end
  local floor = world:box { pos = { 0, -0.05 }, size = { width, 0.1, 1 }, mass = 1 }
  for i = 0, count - 1 do
    local pos =
      { 0.11 * (i % across - (across - 1) / 2) + 0.008 * math.sin(i * i), 0.08 + 0.11 * math.floor(i / across) }
    balls[i + 1] = world:sphere { pos = pos, radius = 0.05, mass = 1000 / count, rolling = 0.05 }
  end
  return world, floor, balls
end

local supports = {
  ["a held slider"] = function(world, floor) world:slider { b = floor, axis = { 0, 1 }, motor = 0 } end,
  ["a held hinge"] = function(world, floor) world:hinge { b = floor, pos = { 0.05, -0.05 }, motor = 0 } end,
  ["the ground"] = function(world) world:ground { pos = { 0, -0.1 } } end,
  ["two more boards"] = function(world, floor)
    world:ground { pos = { 0, -0.3 } }
    for i = 1, 2 do
      world:box { pos = { 0, -0.05 - 0.1 * i }, size = floor.size, mass = 1 }
    end
  end,
}
for name, support in pairs(supports) do
  claim("a light floor in a shaft bears a tonne of balls, on " .. name, function(count)
    local world, floor, balls = loaded_shaft(count)
    support(world, floor)
    for _ = 1, 150 do
      world:step()
      for _, ball in ipairs(balls) do
        assert(ball.pos.y > 0.04)
      end
    end
    near(floor.pos.y, -0.05, 1e-3)
  end)
end

tests["balls that are poured on a large, light crate stay out of it"] = function()
  local world = lob.world()
  local balls = pour(world, 360, 6, 6)
  for _, ball in ipairs(balls) do
    ball.pos = ball.pos + vec(0, 0.6)
  end
  local crate = world:box { pos = { 0, 0.25 }, size = { 0.5, 0.5, 0.5 }, mass = 0.02 }
  for _ = 1, 90 do
    world:step()
    assert(crate.pos.y > 0.24)
    for _, ball in ipairs(balls) do
      local place = crate.rot:inverse() * (ball.pos - crate.pos)
      assert(math.max(math.abs(place.x), math.abs(place.y), math.abs(place.z)) > 0.25 + 0.5 * ball.radius)
    end
  end
end

for _, how in ipairs { "compound", "welded" } do
  tests[("a %s tub of balls does not sink into the light board that it stands on"):format(how)] = function()
    local world, parts = lob.world(), { { shape = "box", pos = { 0, 0.15 }, size = { 1.1, 0.1, 1.1 } } }
    for side = -1, 1, 2 do
      table.insert(parts, { shape = "box", pos = { 0.5 * side, 0.7 }, size = { 0.1, 1, 1.1 } })
      table.insert(parts, { shape = "box", pos = { 0, 0.7, 0.5 * side }, size = { 0.9, 1, 0.1 } })
    end
    world:ground()
    world:box { pos = { 0, 0.05 }, size = { 2, 0.1, 2 } }
    local tub = how == "compound" and world:compound { parts = parts }
      or world:box { pos = parts[1].pos, size = parts[1].size }
    for i = 2, how == "welded" and 5 or 0 do
      world:weld { a = tub, b = world:box { pos = parts[i].pos, size = parts[i].size } }
    end
    for i = 0, 199 do
      local place = vec(i % 8 - 3.5, 2.3 + math.floor(i / 64), math.floor(i / 8) % 8 - 3.5)
      world:sphere {
        pos = (place + vec(uniform(-0.04, 0.04), 0, uniform(-0.04, 0.04))) * 0.11,
        radius = 0.05,
        rolling = 0.05,
      }
    end
    local height = tub.pos.y
    for _ = 1, 120 do
      world:step()
      near(tub.pos.y, height, 2e-3)
    end
  end
end

tests["a loose tower of light posts and planks stands under a deep pour"] = function()
  check.for_seeds(2, function()
    local world, roof = lob.world { planar = true }, nil
    world:ground()
    for storey = 0, 2 do
      for x = -0.9, 0.9, 1.8 do
        world:box { pos = { x, 0.5 + 1.1 * storey }, size = { 0.2, 1, 0.2 } }
      end
      roof = world:box { pos = { 0, 1.05 + 1.1 * storey }, size = { 2, 0.1, 2 } }
    end
    for i = 0, 499 do
      local pos = { 0.23 * (i % 8 - 3.5) + uniform(-0.012, 0.012), 3.6 + 0.23 * math.floor(i / 8) }
      world:sphere { pos = pos, radius = 0.1, rolling = 0.1 }
    end
    world:run(2)
    near(roof.pos.y, 3.25, 0.01)
  end)
end

claim("a motor at its greatest force gives a loaded lift that much momentum", function(count)
  local world, floor = loaded_shaft(count)
  local motor = world:slider { b = floor, axis = { 0, 1 }, motor = 0 }
  world:run(3)
  motor.motor, motor.max_force = 100, 1001 * (G + 2)
  world:run(0.5)
  near(world.momentum.y / 1001, 1, 0.01)
  motor.max_force = 1001 * 2
  world:run(0.5)
  near(world.momentum.y / 1001, 1 + (2 - G) / 2, 0.02)
end)

local function loaded_pallet(count, friction)
  local world = lob.world { planar = true }
  world:ground { friction = 0.1 }
  local pallet = world:box { pos = { 0, 0.02 }, size = { 0.21 * count + 16, 0.04, 1 }, mass = 4, friction = 0.1 }
  for i = 0, count - 1 do
    local pos = { 0.21 * (math.floor(i / 2) - count / 4), 0.16 + 0.2 * (i % 2) }
    world:box { pos = pos, size = { 0.2, 0.2, 0.2 }, mass = 200 / count, friction = friction or 0.1 }
  end
  world:run(0.2)
  return world, pallet
end

claim("a light pallet is pulled from under its load as a tablecloth is", function(count)
  local world, pallet = loaded_pallet(count)
  pallet.force = { 0.1 * G * 404 + 4 * 30, 0 }
  world:run(0.3)
  near(pallet.vel.x / 0.3, 30, 0.005)
  near((world.momentum.x - pallet.momentum.x) / 200 / 0.3, 0.1 * G, 0.005)
end)

tests["a pallet goes on sliding from under its load at the same rate, whatever the load is cut into"] = function()
  for count = 40, 80, 4 do
    local world, pallet = loaded_pallet(count, 0.5)
    pallet.force = { 0.1 * G * 404 + 4 * 15, 0 }
    world:run(1)
    near(pallet.vel.x, 15, 0.005)
  end
end

claim("a light pallet that is pulled by barely more than its friction comes out at its own pace", function(count)
  local world, pallet = loaded_pallet(count)
  pallet.mass = 1
  pallet.force = { 0.1 * G * 401 + 3, 0 }
  world:run(0.3)
  near(pallet.vel.x / 0.3, 3, 0.05)
end)

for _, wait in ipairs { 0.3, 0.6, 4 } do
  tests[("tall stacks go along with a pallet of a two-thousandth of their mass, after %g s"):format(wait)] = function()
    check.for_seeds(10, function()
      local world = lob.world()
      world:ground { pos = { 0, -0.1 }, friction = 0.2 }
      local pallet = world:box { pos = { 0, -0.05 }, size = { 2, 0.1, 2 }, mass = 2 }
      for i = 0, 39 do
        local x, z = 0.45 * (i % 2 - 0.5) + uniform(0, 0.01), 0.45 * (math.floor(i / 2) % 2 - 0.5)
        world:box {
          pos = { x, 0.04 + 0.06 * math.floor(i / 4), z },
          size = { 0.4, 0.05, 0.4 },
          mass = 100,
          friction = 0.8,
        }
      end
      world:run(wait)
      pallet.force = { 4002 * (0.2 * G + 1.5), 0 }
      world:run(1)
      near(world.momentum.x / 4002, 1.5, 0.005)
    end)
  end
end

claim("friction stops each kick on a light pallet under a load", function(count)
  local world, pallet = loaded_pallet(count)
  for _ = 1, 30 do
    pallet:apply_impulse { 2, 0 }
    world:step()
    near(pallet.vel, { 0, 0 }, 0.05)
  end
end)

--- Lays `count` crates of `load` kg in all, side by side at that height, and returns how long their row is.
local function lay_row(world, count, load, height)
  for i = 1, count do
    local pos = { 0.102 * (i - (count + 1) / 2), height + 0.05 }
    world:box { pos = pos, size = { 0.1, 0.1, 0.1 }, mass = load / count, friction = 0.9 }
  end
  return 0.102 * count
end

claim("a light tray on a spring swings with its load as one mass", function(count)
  local world = lob.world { planar = true }
  local tray = world:box { size = { lay_row(world, count, 50, 0.02) + 0.2, 0.04, 0.3 }, mass = 1, friction = 1 }
  world:slider { b = tray }
  world:spring { a = { -20, 0 }, b = tray, length = 20.1, stiffness = 51 * 16 }
  world:run(math.pi)
  near(tray.pos.x, 0, 5e-4)
  near(tray.vel.x, 0, 4e-3)
end)

-- Each wheel is a disc, and counts for 1.5 times its mass.
claim("a cart with light wheels speeds up under its load by its torque", function(count)
  local world = lob.world { planar = true }
  world:ground { friction = 1 }
  local length = lay_row(world, count, 1000, 0.55) + 0.6
  local cart = world:box { pos = { 0, 0.5 }, size = { length, 0.1, 0.6 }, mass = 40, friction = 1 }
  for x = -length / 2, length / 2, length do
    local wheel = world:cylinder { pos = { x, 0.2 }, radius = 0.2, length = 0.1, mass = 0.25, friction = 1 }
    world:hinge { a = cart, b = wheel, pos = wheel.pos, motor = -100, torque = 1040.75 * 0.2 / 2 }
  end
  world:run(2)
  near(cart.pos, { 2, 0.5 }, 0.01)
end)

tests["a lever with 200 balls on it stays down when its counterweight is cut to 3% more than they need"] = function()
  math.randomseed(3)
  local world = lob.world()
  world:ground()
  for _, x in ipairs { -3, 0.8 } do
    world:box { pos = { x, 0.5 }, size = { 0.4, 1, 2.4 } }
  end
  local weight = world:box { pos = { -3, 1.35 }, size = { 0.5, 0.5, 0.5 }, mass = 400 }
  local parts = { { shape = "box", pos = { 0, 0.05 }, size = { 2.2, 0.1, 2.2 } } }
  for side = -1, 1, 2 do
    parts[#parts + 1] = { shape = "box", pos = { 1.05 * side, 0.85 }, size = { 0.1, 1.5, 2.2 } }
    parts[#parts + 1] = { shape = "box", pos = { 0, 0.85, 1.05 * side }, size = { 2, 1.5, 0.1 } }
  end
  local load = counts.list(200, function(i)
    local cell = lob.vec(i % 8 - 3.5, math.floor(i / 64), math.floor(i / 8) % 8 - 3.5)
    local pos = lob.vec(2.8, 1.4) + cell * 0.23 + check.way() * 0.01
    return world:sphere { radius = 0.1, pos = pos, rolling = 0.05 }
  end)
  load[201] = world:compound { pos = { 2.8, 1.1 }, parts = parts }
  load[202] = world:box { pos = { 0, 1.05 }, size = { 8, 0.1, 2.4 } }
  world:run(8)
  weight.mass = 1.03 * counts.sum(load, function(body) return body.pos.x - 1 end) / (1 - weight.pos.x)
  local height = weight.pos.y
  for _ = 1, 60 do
    world:step()
    near(weight.pos.y - height, 0, 4e-3)
  end
end

tests["a tonne on wheels of 1 kg settles on its suspension as a damped oscillator does"] = function()
  local world = lob.world { planar = true }
  world:ground()
  local car = world:box { pos = { 0, 1 }, size = { 3, 0.4, 1 }, mass = 1000 }
  for x = -1, 1, 2 do
    world:wheel { a = car, b = world:sphere { pos = { x, 0.4 }, radius = 0.4 }, stiffness = 5e4, damping = 5e3 }
  end
  local rate = math.sqrt(75) -- it rings at 10 rad/s, and is half damped
  for _ = 1, 30 do
    world:step()
    local phase = rate * world.time
    local left = math.exp(-5 * world.time) * (math.cos(phase) + 5 / rate * math.sin(phase))
    near(car.pos.y, 1 - G / 100 * (1 - left), 1e-4)
  end
end

tests["a heap that is poured on a belt that barely creeps gains no more energy than on still ground"] = function()
  local function rises(belt)
    local total = 0
    for seed = 1, 16 do -- one may rise ten times as much as another
      math.randomseed(seed)
      local world = lob.world { planar = true }
      world:ground { surface_vel = belt }
      for side = -1, 1, 2 do
        world:box { kind = "static", pos = { 0.6 * side, 5 }, size = { 0.2, 10, 1 } }
      end
      for i = 1, 40 do
        local pos, size = { 0.4 * math.random() - 0.2, 0.3 + 0.35 * i }, { 0.3, 0.05 + 0.1 * math.random(), 0.3 }
        world:box { pos = pos, size = size, rot = 90 * math.random(), mass = 100 ^ math.random() }
      end
      for _ = 1, 240 do
        local before = world.energy.total
        world:step()
        total = total + math.max(world.energy.total - before, 0)
      end
    end
    return total
  end
  local on_belt, still = rises { 1e-6, 0, 0 }, rises()
  assert(on_belt < 2 * still)
end

tests["a light bucket of 200 balls swings on an arm, and keeps its energy"] = function()
  local world = lob.world()
  local arm = world:box { pos = { -2, 10 }, size = { 8, 0.2, 0.2 }, tag = "frame", ignore = { "frame", "ball" } }
  local parts = { { shape = "box", pos = { 0, -0.05 }, size = { 1.2, 0.1, 1.2 } } }
  for side = -1, 1, 2 do
    parts[#parts + 1] = { shape = "box", pos = { side * 0.55, 1.5 }, size = { 0.1, 3, 1.2 } }
    parts[#parts + 1] = { shape = "box", pos = { 0, 1.5, side * 0.55 }, size = { 1, 3, 0.1 } }
  end
  world:hinge { b = arm, pos = { 0, 10 } }
  world:hinge { a = arm, b = world:compound { pos = { 2, 7 }, parts = parts, tag = "frame" }, pos = { 2, 10 } }
  world:weld { a = arm, b = world:sphere { pos = { -6, 10 }, mass = 20, tag = "frame" } }
  for i = 0, 199 do
    local pos = { 1.55 + i % 10 * 0.1, 7.05 + math.floor(i / 100) * 0.1, math.floor(i / 10) % 10 * 0.1 - 0.45 }
    world:sphere { radius = 0.05, tag = "ball", pos = pos }
  end
  local start, swing = world.energy.total, 0
  for _ = 1, 30 do
    world:run(0.1)
    swing = math.max(swing, world.energy.kinetic)
    assert(math.abs(world.energy.total - start) < 0.003 * swing + 0.01)
  end
end

--- Each roller adds 3/8 of its mass, as it goes at half the slab's speed.
tests["a long slab on two light rollers close together keeps its pace"] = function()
  for _, accel in ipairs { 0.06, 0.2 } do
    for mass = 10, 24 do
      local world, radius = lob.world(), 0.025
      world:ground { friction = 0.8 }
      for x = -0.075, 0.075, 0.15 do
        world:cylinder { pos = { x, radius }, radius = radius, mass = 0.25, friction = 0.8 }
      end
      local slab = world:box { pos = { 0, 2 * radius + 0.051 }, size = { 2, 0.1, 1.2 }, mass = mass, friction = 0.8 }
      slab.force = { (mass + 2 * 0.25 * 3 / 8) * accel, 0 }
      world:run(1)
      near(slab.vel.x / accel, 1, 0.005)
    end
  end
end

tests["a light wedge lifts a loaded block at the pace that its push has to spare"] = function()
  check.for_seeds(20, function()
    local world, friction, accel = lob.world(), 0.3, uniform(0.02, 0.3)
    local angle, load, crates = math.rad(uniform(4, 20)), uniform(20, 300), math.random(4)
    local slope, each = math.tan(angle), load / (crates + 1)
    local top = 3 * slope + 0.5
    world:ground { friction = friction }
    local wedge = world:polygon { points = { { -3, 0 }, { 3, 0 }, { -3, 6 * slope } }, mass = 1, friction = friction }
    local outline = { { -0.5, 3.5 * slope }, { 0.5, 2.5 * slope }, { 0.5, top }, { -0.5, top } }
    world:slider { b = world:polygon { points = outline, mass = each, friction = 1, depth = 0.8 }, axis = { 0, 1, 0 } }
    for i = 1, crates do
      world:box { pos = { 0, top + 0.2 * i - 0.1 }, size = { 0.6, 0.2, 0.6 }, mass = each, friction = 0.6 }
    end
    local lift = load * (G + accel * slope)
    wedge.force = { accel + friction * (lift + G) + lift * math.tan(angle + math.atan(friction)), 0 }
    world:run(1)
    near(wedge.vel.x / accel, 1, 0.005)
  end)
end

tests["a board of a thousandth of its load's mass takes it along when gently pulled"] = function()
  check.for_seeds(130, function()
    local world, friction, accel, mass = lob.world(), uniform(0.1, 0.4), uniform(0.02, 0.3), uniform(0.05, 0.2)
    world:ground { friction = friction }
    local board = world:box { pos = { 0, 0.025 }, size = { 1.5, 0.05, 1.5 }, mass = mass, friction = 1 }
    for i = 1, math.random(3, 8) do
      local pos = { uniform(-0.002, 0.002), 0.1 * i, uniform(-0.002, 0.002) }
      mass = mass + world:box({ pos = pos, size = { 1, 0.1, 0.8 }, mass = uniform(5, 50), friction = 0.9 }).mass
    end
    world:run(1)
    board.force = lob.direction(0, uniform(0, 90)) * mass * (accel + friction * G)
    world:run(1)
    near(board.vel:length() / accel, 1, 0.005)
  end)
end

return tests
