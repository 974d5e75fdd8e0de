-- Rolling and gliding, where the point of contact wanders over both bodies.
local check = require "check"
local lob = require "lob"

local vec, near, G = lob.vec, check.near, check.G
local tests = {}

--- Of a body of 1 kg, as seen from a floor that moves at that velocity.
local function energy_over(floor, body) return body.energy - body.vel:dot(floor) + floor:dot(floor) / 2 + G * body.pos.y end

tests["a ball circles at a steady speed on a round turntable, however fast that turns"] = function()
  for _, rate in ipairs { 12, 35, 70 } do
    for _, kind in ipairs { "kinematic", "dynamic" } do
      local world, radius, out, speed = lob.world(), 0.002, 0.005, 0.03
      local turntable = world:cylinder {
        kind = kind,
        pos = { 0, -0.005 },
        rot = lob.rot(vec(1, 0, 0), 90),
        radius = 0.03,
        length = 0.01,
        spin = { 0, rate, 0 },
        mass = 1e3,
        friction = 1,
      }
      if kind == "dynamic" then world:hinge { b = turntable, pos = turntable.pos, axis = { 0, 1, 0 } } end
      local spin = { (rate * out - speed) / radius, 0, 0 }
      local ball =
        world:sphere { pos = { out, radius }, radius = radius, vel = { 0, 0, -speed }, spin = spin, mass = 1e-3 }
      world:run(5 * 7 * math.pi / rate) -- five circles, at two sevenths of the rate
      near(ball.vel / speed, { 0, 0, -1 }, 0.05)
      near(ball.vel:length() / speed, 1, 0.005)
    end
  end
end

tests["a leaning wheel keeps its energy, on a floor that is still or moving"] = function()
  for _, radius in ipairs { 0.012, 0.1 } do
    for _, floor in ipairs { vec(0, 0), vec(3, 0) } do
      local world, lean = lob.world(), lob.rot(vec(1, 0, 0), 15)
      world:ground { surface_vel = floor, friction = 1 }
      local centre, spin = lean * vec(0, radius, -radius / 12), lean * vec(0, 0, -2 * math.sqrt(G / radius))
      local wheel = world:cylinder {
        pos = { 0, centre.y },
        rot = lean,
        radius = radius,
        length = radius / 6,
        spin = spin,
        vel = spin:cross(centre) + floor,
      }
      local first = energy_over(floor, wheel)
      world:run(5)
      near(energy_over(floor, wheel) / first, 1, 0.005)
    end
  end
end

tests["a tossed wheel gains no energy as it wobbles down, on a floor that is still or moving"] = function()
  check.for_seeds(6, function()
    local world, floor = lob.world(), vec(check.pick(0, 3), 0)
    world:box { kind = "kinematic", pos = { 0, -0.5 }, size = { 200, 1, 200 }, vel = floor, friction = check.pick(0, 1) }
    local wheel = world:compound {
      parts = { { shape = "cylinder", radius = 0.2, length = 0.03 }, { shape = "box", size = { 0.05, 0.05, 0.06 } } },
      pos = { 0, 0.5 },
      rot = check.turn(),
      spin = check.way() * 10,
      vel = check.way() + floor,
    }
    local lowest = math.huge
    for _ = 1, 600 do
      world:step()
      lowest = math.min(energy_over(floor, wheel), lowest)
      near(energy_over(floor, wheel) / lowest, 1, 5e-4)
    end
  end)
end

tests["a fast ball that is put down just short of a seam crosses it with no hit"] = function()
  for _, short in ipairs { 0.001, 0.003, 0.005, 0.008 } do
    local world = lob.world()
    for x = -50, 50, 100 do
      world:box { pos = { x, -0.1 }, size = { 100, 0.2, 2 }, kind = "static" }
    end
    local ball = world:sphere { pos = { -short, 0.1 }, vel = { 20, 0 }, bounce = 0.6, friction = 0 }
    local hits = check.hits_of(ball)
    world:run(0.1)
    check.equal(#hits, 0)
    near(ball.vel, { 20, 0 }, 1e-4)
  end
end

tests["a capsule comes to rest along the gap between two crates, on both their edges"] = function()
  for _, kind in ipairs { "static", "dynamic" } do
    for _, gap in ipairs { 0.03, 0.07, 0.095 } do
      local world = lob.world()
      world:ground { pos = { 0, -0.2 } }
      for side = -1, 1, 2 do
        world:box { kind = kind, mass = 1000, pos = { 0, -0.1, side * (gap / 2 + 0.2) }, size = { 2, 0.2, 0.4 } }
      end
      local log = world:capsule { radius = 0.05, length = 0.3, pos = { 0, 0.1 }, rot = 7, bounce = 0.2 }
      world:run(1.5)
      assert(log.asleep)
      near(log.pos.y, math.sqrt(0.05 ^ 2 - gap ^ 2 / 4), 5e-5)
    end
  end
end

tests["a crate that lands on its edge across two pipes falls flat"] = function()
  for _, tilt in ipairs { -30, -5, 2, 20 } do
    local world = lob.world()
    for x = -0.3, 0.3, 0.6 do
      world:cylinder { kind = "static", pos = { x, 0 }, radius = 0.1, length = 3 }
    end
    local crate = world:box { size = { 1, 0.5, 0.5 }, pos = { 0, 0.7 }, rot = lob.rot({ 1, 0, 0 }, tilt) }
    world:run(3)
    near(crate.pos.y, 0.35, 1e-4)
  end
end

-- It pivots until m·g·cos θ = m·v²/r. With v² = v₀² + (4/3)·g·r·(1 - cos θ), that gives the spin that it leaves with.
-- So much friction makes the instant of leaving turn on a hair of load, so that spin is a mean over a step's timings.
tests["a thin wheel that grips the edge of a table leaves it squarely"] = function()
  local radius, speed, mean = 0.3, 0.3, 0
  local cosine = (4 + 3 * speed ^ 2 / (G * radius)) / 7
  for lead = 0, 9 do
    local world = lob.world()
    world:box { kind = "static", pos = { -1, 0.75 }, size = { 2, 0.5, 3 }, friction = 100 }
    local wheel = world:cylinder {
      radius = radius,
      length = 0.05,
      pos = { -0.05 - 5e-4 * lead, 1.3 },
      vel = { speed, 0 },
      spin = -1,
    }
    world:run(1.5)
    local spin = wheel.spin / math.sqrt(G * cosine / radius)
    near(spin:with { z = 0 }, { 0, 0, 0 }, 1e-3)
    mean = mean + spin.z / 10
  end
  near(mean, -1, 0.005)
end

tests["a can topples off a shelf straight, and alike whichever way that faces"] = function()
  local function topple(yaw, planar)
    local world, turn = lob.world { planar = planar }, lob.rot(vec(0, 1, 0), yaw)
    world:box { kind = "static", size = { 1, 0.1, 1 }, rot = turn, pos = turn * vec(-0.5, 0.95, 0) }
    local upright = lob.rot(vec(1, 0, 0), 90)
    local can = world:cylinder { radius = 0.033, length = 0.12, rot = upright, pos = turn * vec(0.001, 1.06, 0) }
    world:run(1.5)
    return turn:inverse() * can.spin
  end
  local flat = topple(0, true)
  for _, yaw in ipairs { 0, 31, 45, 90 } do
    near(topple(yaw, false) / flat:length(), { 0, 0, -1 }, 0.005)
  end
end

-- The centre of mass of all that is above each disc is 0.9 of its radius from its own.
tests["a harmonic stack of discs stands"] = function()
  for _, n in ipairs { 3, 8, 13 } do
    local world, out, top = lob.world(), 0, nil
    world:ground()
    for i = 1, n do
      out = out + (i > 1 and 0.9 * 0.12 / (n - i + 1) or 0)
      local pos = lob.direction(0, 31) * out + vec(0, 0.02 * i - 0.01, 0)
      top = world:cylinder { pos = pos, radius = 0.12, length = 0.02, rot = lob.rot(vec(1, 0, 0), 90) }
    end
    world:run(3)
    near(top.pos.y, 0.02 * n - 0.01, 1e-4)
  end
end

return tests
