-- A load that stays put on a light deck must add its own inertia to the machine, and no other.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local vec, near, G = lob.vec, check.near, check.G
local tests = {}
local claim = counts.claims_for(tests)

local SIDE = 0.2 -- m, of a crate

--- Sets crates of that mass in all side by side round a point, which is under their centre of mass.
local function lay_crates(world, count, middle, mass)
  local across = math.ceil(math.sqrt(count))
  local places = counts.list(
    count,
    function(i) return vec((i - 1) % across, 0, math.floor((i - 1) / across)) * SIDE end
  )
  local shift = middle + vec(0, SIDE / 2) - counts.sum(places, function(place) return place end) / count
  return counts.list(
    count,
    function(i) return world:box { pos = places[i] + shift, size = counts.cube(SIDE), mass = mass / count } end
  )
end

--- About an axis through the origin.
local function moment_of(crates, axis)
  return counts.sum(crates, function(crate) return crate.mass * (crate.pos:cross(axis):length() ^ 2 + SIDE ^ 2 / 6) end)
end

claim("a turntable speeds up by its torque, from a motor or from a couple", function(count)
  for _, by_motor in ipairs { true, false } do
    local world = lob.world()
    local disc =
      world:cylinder { pos = { 0, -0.1 }, radius = 3, length = 0.2, rot = lob.rot({ 1, 0, 0 }, 90), mass = 10 }
    local torque = 0.3 * (45 + moment_of(lay_crates(world, count, vec(0, 0), 150), vec(0, 1)))
    world:hinge {
      b = disc,
      pos = { 0, 0 },
      axis = { 0, 1 },
      motor = by_motor and 9 or nil,
      torque = by_motor and torque or nil,
    }
    for _ = 1, 180 do
      for side = -1, by_motor and -2 or 1, 2 do
        disc:apply_force({ 0, 0, -side * torque / 2 }, { side, -0.1, 0 })
      end
      world:step()
    end
    near(disc.spin.y / 0.9, 1, 0.002)
  end
end)

claim("a balance tips by a difference of 0.2%", function(count)
  local world = lob.world()
  local beam = world:box { pos = { 0, -0.1 }, size = { 9, 0.2, 4 }, mass = 10 }
  world:hinge { b = beam, pos = { 0, 0 } }
  local moment = 10 * ((9 ^ 2 + 0.2 ^ 2) / 12 + 0.1 ^ 2)
  for side = -1, 1, 2 do
    moment = moment + moment_of(lay_crates(world, count, vec(2 * side, 0), 100 + 0.1 * side), vec(0, 0, 1))
  end
  world:run(1)
  local rate = math.sqrt(G * (200 - 10) * 0.1 / moment) -- it is a little top-heavy
  near(-beam.spin.z / (0.2 * G * 2 / moment * (math.exp(rate) - math.exp(-rate)) / (2 * rate)), 1, 0.005)
end)

claim("so does one whose pans hang from its beam, by 1%", function(count)
  local world, pan = lob.world(), nil
  local beam = world:box { pos = { 0, 5 }, size = { 6, 0.1, 0.1 } }
  world:hinge { b = beam, pos = beam.pos }
  for side = -1, 1, 2 do
    pan = world:box { pos = { 3 * side, -0.1 }, size = { 4, 0.2, 4 }, mass = 5, fixed_rotation = true }
    world:rod { a = beam, a_pos = { 3 * side, 5 }, b = pan }
    lay_crates(world, count, vec(3 * side, 0), 100 + 0.5 * side)
  end
  world:run(1)
  near(-pan.vel.y / (G / (210 + 1 / 3)), 1, 0.005)
end)

claim("a winch with 2% to spare lifts a pallet by that, whatever dt is", function(count)
  for _, dt in ipairs { 1 / 60, 1 / 480 } do
    local world = lob.world { dt = dt }
    local pallet = world:box { pos = { 0, -0.1 }, size = { 4, 0.2, 4 }, mass = 10, fixed_rotation = true }
    lay_crates(world, count, vec(0, 0), 100)
    world:rope { a = { 0, 20 }, b = pallet, reel = 5, max_force = 1.02 * 110 * G }
    world:run(0.5)
    near(pallet.vel.y / (0.02 * G * 0.5), 1, 0.005)
  end
end)

--- Lays 20 kg of planks across a deck whose top is at that height, in rows of up to 25. Each is as long as the deck is wide.
local function lay_planks(world, count, height, vel)
  local across = math.min(count, 25)
  local thickness = 0.1 / math.ceil(count / across)
  return counts.list(count, function(i)
    local pos = { ((i - 1) % across + 0.5) * 2 / across - 1, height + (math.floor((i - 1) / across) + 0.5) * thickness }
    return world:box { pos = pos, size = { 2 / across, thickness, 2 }, mass = 20 / count, vel = vel }
  end)
end

--- Returns the deck. Each wheel is of 1 kg.
local function cart(world, mass, speed)
  world:ground()
  local deck = world:box { pos = { 0, 0.45 }, size = { 2.4, 0.1, 2.4 }, mass = mass, vel = { speed, 0 } }
  for x = -1, 1, 2 do
    local wheel =
      world:cylinder { pos = { x, 0.15 }, radius = 0.15, length = 2, vel = { speed, 0 }, spin = -speed / 0.15 }
    world:hinge { a = deck, b = wheel, pos = wheel.pos }
  end
  return deck
end

claim("a cart coasts under planks of a hundred times its deck's mass", function(count)
  local world = lob.world { planar = true }
  local deck, planks = cart(world, 0.2, 0.05), lay_planks(world, count, 0.5, { 0.05, 0 })
  local from = planks[1].pos.x
  world:run(2)
  near(deck.pos.x, 0.1, 5e-4)
  near(planks[1].pos.x - from, 0.1, 5e-4)
end)

tests["a loaded cart rolls down a slope of one in a thousand, or ten thousand"] = function()
  for count = 1, 6 do
    for _, slope in ipairs { 1e-3, 1e-4 } do
      local world = lob.world { planar = true, gravity = { G * slope, -G } }
      local deck = cart(world, 20, 0)
      lay_planks(world, count, 0.5)
      world:run(1)
      near(deck.pos.x / (G * slope * 42 / 43 / 2), 1, 0.005)
    end
  end
end

claim("a tray that is driven gently at resonance builds up its swing, however slowly it moves", function(count)
  local world, accel = lob.world { planar = true }, 1e-3
  local function force(time) return { 22 * accel * math.cos(2 * time), 0 } end
  local tray = world:box { pos = { 0, -0.05 }, size = { 2.4, 0.1, 2.4 }, mass = 2, force = force }
  world:slider { b = tray }
  world:spring { a = { -5, -0.05 }, b = tray, stiffness = 4 * 22 }
  lay_planks(world, count, 0)
  world:run(2.4)
  near(tray.pos.x / (accel / 4 * 2.4 * math.sin(4.8)), 1, 0.005)
end)

tests["balls with no bounce stay down in a light bucket whose rope jerks taut"] = function()
  check.for_seeds(8, function()
    local world, parts =
      lob.world { planar = true }, { { shape = "box", pos = { 0, -0.05 }, size = { 3.8, 0.1, 3.8 } } }
    for side = -1, 1, 2 do
      table.insert(parts, { shape = "box", pos = { 1.85 * side, 1.5 }, size = { 0.1, 3, 3.8 } })
    end
    local bucket = world:compound { parts = parts, mass = 1 }
    for i = 0, 199 do
      local pos = { (i % 16 - 7.5) * 0.22 + check.uniform(-0.008, 0.008), 0.1 + math.floor(i / 16) * 0.2 }
      world:sphere { pos = pos, radius = 0.1, rolling = 0.02 }
    end
    world:rope { a = { 0.5, 5 }, b = bucket, b_pos = { 0, 3 }, length = 3.2 }
    for _ = 1, 42 do
      world:step()
      assert(world.momentum.y / 201 < 0.2, world.momentum.y / 201)
    end
  end)
end

return tests
