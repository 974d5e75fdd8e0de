-- Heaps among joints, and in tubs that swing or turn. Each load is compared with one rigid body of its mass.
local check = require "check"
local counts = require "counts"
local lob = require "lob"
local scenes = require "scenes"

local vec, near, uniform, G = lob.vec, check.near, check.uniform, check.G
local tests = {}

local TUB = 20 -- kg

--- A tub 1 m square inside, whose floor is at `height`, with `count` bodies of 1 kg just above that.
local function loaded_tub(world, height, count, shape, wall)
  wall = wall or 1
  local parts = { { shape = "box", pos = { 0, -0.05 }, size = { 1.2, 0.1, 1.2 } } }
  for side = -0.55, 0.55, 1.1 do
    table.insert(parts, { shape = "box", pos = { side, wall / 2, 0 }, size = { 0.1, wall, 1.2 } })
    table.insert(parts, { shape = "box", pos = { 0, wall / 2, side }, size = { 1, wall, 0.1 } })
  end
  local tub = world:compound { pos = { 0, height }, parts = parts, mass = TUB }
  for i = 0, count - 1 do
    local place = vec(i % 5 - 2, 0.5 + math.floor(i / 25), math.floor(i / 5) % 5 - 2) * 0.19
    local options = shape == "box" and { size = { 0.17, 0.19, 0.17 } } or { radius = 0.09, rolling = 0.02 }
    options.pos = place + vec(uniform(-0.004, 0.004), height, uniform(-0.004, 0.004))
    world[shape](world, options)
  end
  return tub
end

local function mean_over(world, seconds, read)
  local sum, steps = 0, math.floor(seconds / world.dt)
  for _ = 1, steps do
    world:step()
    sum = sum + read()
  end
  return sum / steps
end

for _, count in ipairs { 50, 100 } do
  local mass = TUB + count
  local function claim(name, test)
    tests[("%s (%d bodies)"):format(name, count)] = function()
      math.randomseed(count)
      test(lob.world())
    end
  end

  claim("a loaded tub bobs on a spring as one mass would", function(world)
    local tub, rate, reach = loaded_tub(world, 0, count, "box"), 5, 0.1
    local top, stiffness = tub.pos.y, mass * rate ^ 2
    world:slider { b = tub, axis = { 0, 1 } }
    world:spring { a = { 0, 5 }, b = tub, stiffness = stiffness, length = 5 - top - mass * G / stiffness + reach }
    for _ = 1, 240 do
      world:step()
      near(tub.pos.y, top - reach * (1 - math.cos(rate * world.time)), 0.005 * 2 * reach)
    end
  end)

  claim("a tub of balls that has slept keeps up a slight bobbing", function(world)
    local tub, rate, reach = loaded_tub(world, 0, count, "sphere"), 6, 0.02
    local slider, stiffness = world:slider { b = tub, axis = { 0, 1 }, motor = 0 }, mass * rate ^ 2
    world:run(6)
    world:spring { a = tub.pos + vec(0, 5), b = tub, stiffness = stiffness, length = 5 - mass * G / stiffness + reach }
    slider.motor = nil
    world:run(9 * math.pi / rate)
    near(slider.offset / (-2 * reach), 1, 0.005)
  end)

  claim("a crawling ram meets the whole friction of a tub of balls within a millimetre", function(world)
    world:ground()
    local tub = loaded_tub(world, 0.1, count, "sphere")
    world:run(6)
    local ram = world:box { pos = { tub.pos.x - 0.7, 0.4, tub.pos.z }, size = { 0.2, 0.4, 1 }, friction = 0 }
    local slider = world:slider { b = ram, motor = 0.001 }
    world:run(1)
    near(mean_over(world, 1, function() return slider.force.x end) / (0.5 * mass * G), 1, 0.005)
  end)

  claim("a rope that is shortened at once takes the whole load up with it", function(world)
    local tub = loaded_tub(world, 0, count, "box")
    local rope = world:rope { a = { 0, 12 }, b = tub, b_pos = { 0, 2 } }
    world:run(1)
    local height = world.center_of_mass.y
    rope.length = rope.length - 0.3
    world:run(1)
    near(world.center_of_mass.y - height, 0.3, 0.005)
  end)

  claim("a loaded tub swings back to where it was let go", function(world)
    local tub = loaded_tub(world, 0, count, "box")
    local hinge = world:hinge { b = tub, pos = { 0, 4 } }
    world.gravity = lob.rot(5) * world.gravity
    world:run(1)
    local most = 0
    for _ = 1, 120 do
      world:step()
      most = math.max(most, hinge.angle)
    end
    local lean = math.deg(math.atan(world.center_of_mass.x, 4 - world.center_of_mass.y)) - hinge.angle
    near(most / (2 * (5 - lean)), 1, 0.005)
  end)

  claim("a tub keeps up its swing with balls far below its own centre", function(world)
    local hinge = world:hinge { b = loaded_tub(world, 0, count, "sphere", 3), pos = { 0, 4 } }
    world.gravity = lob.rot(5) * world.gravity
    local function widest_swing()
      local least, most = math.huge, -math.huge
      for _ = 1, 300 do
        world:step()
        least, most = math.min(least, hinge.angle), math.max(most, hinge.angle)
      end
      return most - least
    end
    world:run(6)
    local first = widest_swing()
    world:run(10)
    near(widest_swing() / first, 1, 0.005)
  end)

  claim("a loaded tub that turns freely keeps its angular momentum", function()
    for _, shape in ipairs { "box", "sphere" } do
      local world = lob.world()
      local tub = loaded_tub(world, 0, count, shape)
      local hinge = world:hinge { b = tub, pos = { 0, 0 }, axis = { 0, 1, 0 }, motor = 2, torque = 40 }
      world:run(4)
      hinge.motor = nil
      local _, before = scenes.momenta(world:bodies())
      world:run(5)
      local _, after = scenes.momenta(world:bodies())
      near(after.y / before.y, 1, 0.005)
    end
  end)

  claim("a light cart on a slider keeps its momentum while a blow shakes its load", function()
    local world = lob.world { planar = true }
    local parts = { { shape = "box", pos = { 0, -0.05 }, size = { 2.2, 0.1, 1 } } }
    for x = -1.05, 1.05, 2.1 do
      table.insert(parts, { shape = "box", pos = { x, 3.5 }, size = { 0.1, 7, 1 } })
    end
    world:slider { b = world:compound { parts = parts, mass = 4 }, axis = { 1, 0 } }
    for i = 0, 2 * count - 1 do
      local pos = { i % 8 * 0.22 - 0.8 + uniform(0, 0.02), 0.12 + math.floor(i / 8) * 0.22 }
      world:box { pos = pos, size = { 0.18, 0.18, 0.18 } }
    end
    world:run(3)
    world:sphere { pos = { -2, 0.5 }, radius = 0.3, mass = count, vel = { 3, 0 }, gravity_scale = 0, friction = 0 }
    world:run(2)
    near(world.momentum.x / (3 * count), 1, 0.005)
  end)

  claim("a winch lifts a tub of balls with their weight", function(world)
    local tub = loaded_tub(world, 0, count, "sphere")
    local rope = world:rope { a = { 0, 12 }, b = tub, b_pos = { 0, 2 }, reel = 1 }
    world:run(2)
    local height = tub.pos.y
    near(mean_over(world, 3, function() return rope.force.y end) / (mass * G), 1, 0.005)
    near((tub.pos.y - height) / 3, 1, 0.005)
  end)

  claim("a rope breaks under a tub of balls only if it is too weak", function(world)
    local tub = loaded_tub(world, 0, count, "sphere")
    local rope = world:rope { a = { 0, 12 }, b = tub, b_pos = { 0, 2 } }
    local broke
    rope:on("break", function() broke = world.time end)
    world:run(2)
    rope.strength = 1.05 * mass * G
    world:run(1)
    assert(not broke)
    rope.strength = 0.95 * mass * G
    world:run(0.5)
    near(broke, 3, 0.02)
    near(world.momentum.y / mass / (G * (broke - world.time)), 1, 0.005)
  end)

  -- A solid wheel adds half its own mass again.
  claim("motors drive a sprung cart of balls by their torque", function(world)
    world:ground()
    local tub, torque, radius, wheel = loaded_tub(world, 0.7, count, "sphere"), 8, 0.3, 5
    for i = 0, 3 do
      local pos = { i % 2 - 0.5, radius, i < 2 and 0.8 or -0.8 }
      local b = world:cylinder { pos = pos, radius = radius, length = 0.1, mass = wheel }
      world:wheel { a = tub, b = b, stiffness = 8000, damping = 400, motor = -100, torque = torque }
    end
    world:run(4)
    near(tub.vel.x / (4 * torque / radius / (mass + 6 * wheel) * 4), 1, 0.005)
  end)

  claim("a tub of balls goes with the kinematic arm that it is welded to", function(world)
    local tub = loaded_tub(world, 0, count, "sphere")
    local arm = world:box { kind = "kinematic", pos = { 2, 0 }, vel = { 0.1, 0.2 }, spin = { 0, 0.5, 0 } }
    local place = tub.pos - arm.pos
    world:weld { a = arm, b = tub }
    for _ = 1, 180 do
      world:step()
      near(tub.pos - arm.pos - arm.rot * place, { 0, 0 }, 1e-4)
    end
  end)
end

tests["crates that were poured on a balance do not rise as it swings"] = function()
  check.for_seeds(3, function()
    local world, parts = lob.world { planar = true }, { { shape = "box", size = { 10, 0.1, 1 } } }
    for _, x in ipairs { -5, -2, 2, 5 } do
      table.insert(parts, { shape = "box", pos = { x, 2 }, size = { 0.1, 4, 1 } })
    end
    world:hinge { b = world:compound { parts = parts, mass = 20 }, pos = { 0, 5 } }
    for i = 0, 89 do
      local x = (i < 50 and -4.7 or 2.3) + i % 9 * 0.3 + uniform(0, 0.03)
      world:box { pos = { x, 0.3 + math.floor(i % 50 / 9) * 0.3 }, size = { 0.2, 0.2, 0.2 }, rot = uniform(0, 90) }
    end
    world:run(10)
    local lowest, swing = world.energy.total, 0
    for _ = 1, 60 do
      world:run(0.25)
      lowest, swing = math.min(world.energy.total, lowest), math.max(world.energy.kinetic, swing)
    end
    near((world.energy.total - lowest) / swing, 0, 0.005)
  end)
end

--- In the frame of `carrier`, the farthest that any of the bodies moves while `run` is called.
local function farthest_creep(carrier, bodies, run)
  local places, farthest = {}, 0
  for i, body in ipairs(bodies) do
    places[i] = carrier.rot:inverse() * (body.pos - carrier.pos)
  end
  run()
  for i, body in ipairs(bodies) do
    farthest = math.max(farthest, places[i]:distance(carrier.rot:inverse() * (body.pos - carrier.pos)))
  end
  return farthest
end

-- Friction could hold each box at well over that rate.
tests["boxes go round with the walls of a spinning tub, on a hinge, on ice or driven"] = function()
  for _, mode in ipairs { "hinge", "ice", "kinematic" } do
    local world, spin, boxes = lob.world(), vec(0, 4, 0), {}
    local tub = loaded_tub(world, 0.1, 0)
    if mode == "hinge" then world:hinge { b = tub, axis = spin, pos = tub.pos } end
    if mode == "ice" then world:ground { friction = 0 } end
    if mode == "kinematic" then tub.kind = mode end
    tub.spin = spin
    for i = 0, 19 do
      local pos = lob.rot({ 0, 1, 0 }, 90 * i) * vec(0.45, 0.15, 0.11 * (math.floor(i / 4) - 2))
      boxes[i + 1] = world:box { pos = pos, size = { 0.1, 0.1, 0.1 }, vel = spin:cross(pos), spin = spin }
    end
    near(farthest_creep(tub, boxes, function() world:run(5) end), 0, 0.005)
    near(tub.spin.y / spin.y, 1, 0.005)
  end
end

tests["a cradle on round runners goes on rocking with boxes dropped in it"] = function()
  for _, case in ipairs { { 13, 60 }, { 13, 500 }, { 40, 60 } } do
    local world, parts = lob.world { dt = 1 / case[2] }, { { shape = "box", pos = { 0, 0.1 }, size = { 1, 0.1, 1 } } }
    world:ground { friction = 1 }
    for z = -0.6, 0.6, 1.2 do
      table.insert(parts, { shape = "cylinder", pos = { 0, 1, z }, radius = 1, length = 0.1, mass = 0.1 })
    end
    local cradle = world:compound { parts = parts }
    for i = 0, case[1] - 1 do
      local pos = vec(i % 5 - 2, 2 + math.floor(i / 25), math.floor(i / 5) % 5 - 2) * 0.13
      world:box { pos = pos, rot = lob.rot { yaw = 30 * i, angle = 30 }, size = { 0.08, 0.08, 0.08 }, mass = 0.05 }
    end
    world:run(3)
    cradle:apply_impulse({ 0.2, 0 }, { 0, 1 })
    world:run(1)
    local energy, swing = world.energy.total, 0
    for _ = 1, 100 do
      world:run(0.1)
      swing = math.max(swing, world.energy.kinetic)
    end
    near((world.energy.total - energy) / swing, 0, 0.005)
  end
end

-- A slab rocks on a cylinder with ω² = g·(R - h/2) / (L²/12 + h²/3), which here is 60 rad/s. Nothing damps it.
tests["a heap sleeps though a slab on its rim shivers by 0.06 mm, but not if that is 1 mm"] = function()
  for _, spin in ipairs { 0.12, 2 } do
    math.randomseed(1)
    local world = lob.world()
    world:ground()
    local tub = loaded_tub(world, 0.1, 100, "sphere")
    local log = { shape = "cylinder", pos = { 0, 0.025 }, radius = 0.05, length = 0.1 }
    local stand = world:compound { pos = { 0.55, 1.15 }, parts = { { shape = "box", size = { 0.1, 0.1, 0.1 } }, log } }
    world:run(6)
    local top = assert(world:raycast(stand.pos + vec(0, 1), { 0, -1 })).point
    local slab = world:box { pos = top + vec(0, 0.001), size = { 0.04, 0.002, 0.04 }, spin = spin }
    for _ = 1, 60 do
      world:step()
      assert(slab.spin:length() < 1.05 * spin, "the slab rocks ever further")
    end
    check.equal(tub.asleep, spin < 1)
  end
end

tests["a collapsing cloud with rods and springs in it keeps its momenta"] = function()
  local world, balls = lob.world { gravity = 0 }, {}
  for i = 0, 215 do
    local pos = vec(i % 6 - 2.5, math.floor(i / 36) - 2.5, math.floor(i / 6) % 6 - 2.5) * 0.23 + check.way() * 0.01
    balls[i + 1] = world:sphere { pos = pos, vel = vec(0, 0.5, 0):cross(pos) - 2 * pos, bounce = 0 }
  end
  for i = 1, 210, 6 do
    world:rod { a = balls[i], b = balls[i + 1] }
    world:spring { a = balls[i + 2], b = balls[i + 3], stiffness = 100 }
  end
  local momentum, angular = scenes.momenta(balls)
  world:run(2)
  local momentum_after, angular_after = scenes.momenta(balls)
  near(momentum_after, momentum)
  near(angular_after, angular, 0.005)
end

tests["a chain holds a wrecking ball as it goes through a wall, and adds no energy"] = function()
  local world, top, way, chain = lob.world(), vec(-0.1, 4.2), vec(-0.6, -0.8), {}
  world:ground()
  for course = 0, 15 do
    for i = 0, 11 - course % 2 do
      local pos = { 0, 0.1 * (course + 0.5), (i + course % 2 / 2 - 5.7) * 0.302 }
      world:box { pos = pos, size = { 0.15, 0.1, 0.3 }, mass = 4, bounce = 0 }
    end
  end
  for i = 1, 12 do
    chain[i] =
      world:sphere { pos = top + way * (0.275 * i), radius = i < 12 and 0.04 or 0.2, mass = i < 12 and 1 or 800 }
    world:rod { a = chain[i - 1] or top, b = chain[i] }
  end
  local first = world.energy.total
  for _ = 1, 150 do
    world:step()
    assert(world.energy.total <= first * (1 + 1e-4))
    for i, link in ipairs(chain) do
      near(link.pos:distance(i > 1 and chain[i - 1].pos or top), 0.275, 1e-3)
    end
  end
end

--- A tub that may rise, with a sleeping heap of balls in it that don't bounce.
local function sleeping_tub(count)
  math.randomseed(count)
  local world = lob.world()
  local tub = loaded_tub(world, 0, count, "sphere", 2)
  for _, body in ipairs(world:bodies()) do
    body.bounce = body == tub and 0.8 or 0
  end
  world:slider { b = tub, axis = { 0, 1, 0 }, min = 0 }
  world:run(6)
  assert(tub.asleep)
  return world, tub
end

for _, count in ipairs { 3, 13, 50, 200 } do
  local mass = TUB + count

  tests[("a shot rebounds from a tub and all %d balls that sleep in it"):format(count)] = function()
    local world = sleeping_tub(count)
    local shot = world:sphere { pos = { 0, -0.5 }, radius = 0.2, mass = 10, vel = { 0, 20 }, gravity_scale = 0 }
    world:run_until(shot, "hit")
    near(shot.vel.y, 20 * (10 - 0.8 * mass) / (10 + mass), 5e-3)
  end

  tests[("a tub that is tossed takes its %d balls with it"):format(count)] = function()
    local world, tub = sleeping_tub(count)
    tub:apply_impulse { 0, 6 * mass }
    world:run(1e-6)
    for _, body in ipairs(world:bodies()) do
      if body.kind == "dynamic" then near(body.vel, { 0, 6 }, 1e-3) end
    end
    world:run(0.1)
    near(tub.vel.y, 6 - 0.1 * G, 5e-3)
  end
end

-- The layers are whole, or the sled would slew.
for _, count in ipairs { 25, 50, 200 } do
  local mass = TUB + count
  tests[("a damped sled reaches its terminal speed with %d boxes on it"):format(count)] = function()
    math.randomseed(count)
    local world = lob.world { gravity = { 3, -9 } }
    world:ground { friction = 0.2 }
    local sled = loaded_tub(world, 0.1, count, "box", 2)
    sled.damping = 5
    world:run(15 * mass / (5 * TUB) / 2)
    near(sled.vel.x, mass * (3 - 0.2 * 9) / (5 * TUB), 2e-3)
  end
end

for _, count in ipairs { 3, 13, 50, 200 } do
  tests[("a welded tub with a damped floor coasts as one with its %d boxes"):format(count)] = function()
    local world, vel = lob.world { planar = true }, { 10, 0 }
    world:ground { friction = 0 }
    local floor = world:box { pos = { 0, 0.1 }, size = { 5.4, 0.2, 1 }, mass = 10, damping = 3, vel = vel }
    for _, x in ipairs { -2.6, 2.6 } do
      world:weld { a = floor, b = world:box { pos = { x, 1.2 }, size = { 0.2, 2, 1 }, mass = 5, vel = vel } }
    end
    for i = 0, count - 1 do
      local pos = { 2.4 - 0.2 * (i % 25), 0.3 + 0.2 * math.floor(i / 25) } -- from the front, so that none slides
      world:box { pos = pos, size = { 0.2, 0.2, 0.2 }, mass = 0.5, vel = vel }
    end
    local mass = 20 + count / 2
    world:run(2)
    near(world.momentum.x / mass, 10 * math.exp(-2 * 30 / mass), 5e-3)
  end
end

tests["a pallet that is let go bounces as one with the crates that stood on it"] = function()
  for count = 1, 5 do
    local world = lob.world { planar = true }
    world:ground()
    local pallet = world:box { pos = { 0, 1.1 }, size = { 6, 0.2 }, mass = 100, bounce = 0.8, kind = "static" }
    for i = 1, count do
      world:box { pos = { 0, 1.1 + 0.2 * i }, size = { 0.2, 0.2 }, mass = 20 / count, bounce = 0 }
    end
    world:run(1)
    pallet.kind = "dynamic"
    world:run(0.5)
    local fall = math.sqrt(2 / G)
    near(world.momentum.y / 120, 0.8 * G * fall - G * (0.5 - fall), 1e-4)
  end
end

tests["touching stacks keep their places on a platform that a script speeds up, or spins up"] = function()
  for _, n in ipairs { 3, 13, 50, 200 } do
    for _, key in ipairs { "vel", "spin" } do
      local world, side = lob.world(), math.ceil(math.sqrt(n / 2))
      local platform = world:box { pos = { 0, -0.05 }, size = { 6, 0.1, 6 }, kind = "kinematic" }
      local function place(i) return vec(math.floor(i / 2) % side, i % 2 + 0.5, math.floor(i / 2 / side)) * 0.2 end
      local crates = counts.list(n, function(i) return world:box { pos = place(i - 1), size = counts.cube(0.2) } end)
      world:run(1)
      for frame = 1, 120 do
        platform[key] = vec(key == "vel" and 2 or 0, key == "spin" and 0.7 or 0) * (frame / 120)
        world:step()
      end
      for i, crate in ipairs(crates) do
        near(platform.rot:inverse() * (crate.pos - platform.pos), place(i - 1) + vec(0, 0.05), 1e-3)
      end
    end
  end
end

-- Along the bed, s'' = -g sin θ + μ (g cos θ + 2 ω s') + ω² s, once that is negative.
tests["touching stacks slide down a tipping bed as one crate does"] = function()
  local rate, friction, slid, speed = 0.05, 0.3, 0, 0
  for i = 1, 70000 do
    local angle = rate * i * 1e-4
    local accel = -G * math.sin(angle) + friction * (G * math.cos(angle) + 2 * rate * speed) + rate ^ 2 * slid
    speed = math.min(speed + 1e-4 * accel, 0)
    slid = slid + 1e-4 * speed
  end
  for _, size in ipairs { { 1, 3 }, { 4, 3 }, { 12, 4 }, { 50, 4 } } do
    local world = lob.world { planar = true }
    local bed =
      world:box { pos = { 0, -0.05 }, size = { 60, 0.1 }, kind = "kinematic", spin = rate, friction = friction }
    local crates = counts.list(size[1] * size[2], function(i)
      local pos = { (i - 1) % size[1] * 0.5, 0.05 + math.floor((i - 1) / size[1]) * 0.1 }
      return world:box { pos = pos, size = { 0.5, 0.1 }, friction = 0.6 }
    end)
    world:run(7)
    near((bed.rot:inverse() * (crates[1].pos - bed.pos)).x / slid, 1, 0.005)
  end
end

return tests
