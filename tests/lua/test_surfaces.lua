-- One-way bodies, bumpers, belts, sticking, aligning, fixed rotation and attractors.
local check = require "check"
local lob = require "lob"
local scenes = require "scenes"

local vec, near, equal, uniform, pick, G, sqrt =
  lob.vec, check.near, check.equal, check.uniform, check.pick, check.G, math.sqrt

--- One-way floors with their tops at y = 2.
local function platform(world, shape)
  local points = {}
  for i = 0, 40 do
    points[i + 1] = { -6 + 0.3 * i, 0 }
  end
  local keys = {
    box = { pos = { 0, 1.9 }, size = { 12, 0.2, 12 }, kind = "static" },
    chain = { pos = { 0, 2 }, points = points, depth = 12 },
    ground = { pos = { 0, 2 } },
  }
  return world[shape](world, check.with(keys[shape], { one_way = { 0, 1 } }))
end

return {
  ["any shape goes up through any one-way floor untouched, and lands on it"] = function()
    check.for_seeds(150, function()
      local world = lob.world()
      platform(world, pick("box", "chain", "ground"))
      local vel = vec(uniform(-1, 1), uniform(7.5, 9))
      local body = scenes.body(world, 0.6, { vel = vel, rot = check.turn(), spin = check.way() * 3 })
      local path = body:predict { duration = 3 }
      local hit = world:run_until(body, "hit")
      near(hit.vel, vel - { 0, G * hit.time })
      assert(hit.vel.y < 0 and math.abs(hit.point.y - 2) < 1e-6, "it landed at " .. hit.point)
      equal(path.hits[1].time, hit.time)
      world:run(2)
      assert(body.pos.y > 2, "it fell through")
    end)
  end,
  ["what gets only halfway through falls back, and what comes from the side goes on"] = function()
    for _, shape in ipairs { "box", "chain" } do
      local world = lob.world()
      platform(world, shape)
      local ball = world:sphere { vel = { 2, sqrt(2 * G * 2.15) }, radius = 0.3 }
      local crate = world:box { pos = { -8, 2.1, 3 }, vel = { 9, 0 }, gravity_scale = 0 }
      assert(not world:run_until(world, "hit", 2))
      assert(ball.pos.y < 0 and crate.vel == vec(9, 0))
    end
  end,
  ["a heap rests on a one-way floor, and is lifted through another"] = function()
    local world, bodies = lob.world(), {}
    scenes.enclose(world, vec(2, 20, 2))
    platform(world, "box")
    local lift = world:box { pos = { 0, -0.1 }, size = { 2, 0.2, 2 }, kind = "kinematic" }
    for i = 0, 95 do
      local pos = vec(i % 4 - 1.5, math.floor(i / 16) * 1.1 + 0.6, math.floor(i / 4) % 4 - 1.5) * 0.45
      bodies[i + 1] = scenes.body(world, 0.4, { pos = pos + { 0, i >= 48 and 2 or 0 }, rot = check.turn() })
    end
    world:run(3)
    for i, body in ipairs(bodies) do
      equal(body.pos.y > 2, i > 48)
    end
    lift.vel = { 0, 1 }
    world:run(2.6)
    lift.vel = { 0, -1 }
    world:run(2)
    for _, body in ipairs(bodies) do
      assert(body.pos.y > 2, "it was left below")
    end
  end,
  ["a kick adds to the parting speed of any shape, and keeps momentum"] = function()
    for _, shape in ipairs { "sphere", "box", "cylinder" } do
      local world = lob.world { gravity = 0 }
      local bumper, body =
        world:box { pos = { 3, 0 }, size = { 1, 3, 3 }, mass = 3, kick = 4 },
        world[shape](world, { vel = { 2, 0 }, bounce = 0.5 })
      world:run(2)
      near(bumper.vel.x - body.vel.x, 5)
      near(3 * bumper.vel + body.vel, { 2, 0 })
    end
  end,
  ["a bumper kicks a ball that rolls into it, and keeps a heap hopping"] = function()
    local world = lob.world()
    world:ground { friction = 0 }
    world:box { pos = { 2, 0.5 }, kind = "static", kick = 3, friction = 0 }
    local ball = world:sphere { pos = { 0, 0.1 }, vel = { 1, 0 } }
    world:run(2)
    near(ball.vel, { -3, 0 }, 1e-6)
    local energy, runs = 0, 12 -- a heap is chaotic, so this is a mean
    for run = 1, runs do
      world = lob.world()
      scenes.enclose(world, vec(1, 8, 1))
      world:ground { kick = 4 }
      for i = 0, 79 do
        local cell = vec(i % 4 - 1.5 + i / (1000 + run), math.floor(i / 16) + 1, math.floor(i / 4) % 4 - 1.5)
        world:sphere { pos = cell * 0.22, tag = "ball" }
      end
      world:run(3)
      for _, body in ipairs(world:bodies "ball") do
        energy = energy + body.energy / runs
      end
    end
    assert(energy > 20, "the heap settled")
  end,
  ["the later of two rules combines bounce and friction"] = function()
    local rules, wanted = { "min", "average", "multiply", "max" }, { 0.4, 0.6, 0.32, 0.8 }
    for i, own in ipairs(rules) do
      for k, its in ipairs(rules) do
        local world = lob.world()
        world:ground { bounce = 0.8, friction = 0.8, combine = its }
        local keys = { bounce = 0.4, friction = 0.4, combine = own }
        local ball = world:sphere(check.with(keys, { pos = { -5, 0.2 }, vel = { 0, -1 }, gravity_scale = 0 }))
        local crate = world:box(check.with(keys, { pos = { 0, 0.1 }, size = { 1, 0.2 }, vel = { 9, 0 } }))
        world:run(0.5)
        near(ball.vel.y, wanted[math.max(i, k)])
        near(crate.vel.x, 9 - wanted[math.max(i, k)] * G / 2, 5e-3)
      end
    end
  end,
  ["a belt acts as a moving floor does, on an impact, a roll and a heap"] = function()
    local world = lob.world()
    world:box {
      pos = { 0, -0.5 },
      size = { 40, 1, 40 },
      rot = lob.rot { yaw = 180 },
      kind = "static",
      surface_vel = { -2, 0 },
      friction = 1,
    }
    local dropped, rolled = world:sphere { pos = { 0, 1, 5 }, bounce = 0.5 }, world:sphere { pos = { 0, 0.1, 7 } }
    world:run_until(dropped, "hit")
    near(dropped.vel.x, 4 / 7)
    local crates = {}
    for i = 0, 99 do
      local pos = vec(i % 5, math.floor(i / 25) + 0.7, math.floor(i / 5) % 5) * 0.35
      crates[i + 1] = world:box { pos = pos, size = { 0.3, 0.2, 0.3 }, rot = uniform(-10, 10) }
    end
    world:run(7)
    near(rolled.vel.x, 4 / 7, 5e-3)
    for _, crate in ipairs(crates) do
      near(crate.vel, { 2, 0 }, 5e-3)
    end
  end,
  -- A rod of mass M, hinged at one end, has M·L²/3; the bullet's angular momentum about the hinge is kept.
  ["a sticky bullet keeps its angular momentum in a hinged rod, and the preview knows"] = function()
    local world = lob.world { gravity = 0 }
    local rod = world:box { pos = { 0, -1 }, size = { 0.002, 2, 0.002 }, mass = 3 }
    world:hinge { b = rod, pos = { 0, 0 } }
    local bullet = world:sphere { pos = { -1, -1.5 }, radius = 0.001, mass = 0.02, sticky = true, bounce = 1 }
    local path, hits = bullet:predict { vel = { 300, 0 }, duration = 0.5 }, check.hits_of(bullet)
    bullet:launch { 300, 0 }
    world:run(0.5)
    local spin = 0.02 * 300 * 1.5 / (4 + 0.02 * 1.5 ^ 2)
    near(rod.spin.z, spin, 5e-3)
    equal(#hits, 1)
    near(hits[1].impulse.x, 0.02 * (1.5 * spin - 300), 1e-5)
    equal(path:at(0.5), bullet.pos)
  end,
  ["a stuck body is freed by a launch, and sticks again; flypaper holds everything"] = function()
    local world = lob.world()
    world:ground()
    world:box { pos = { 3, 5 }, size = { 1, 10, 4 }, kind = "static" }
    world:box { pos = { -3, 5 }, size = { 1, 10, 4 }, kind = "static", sticky = true }
    local dart = world:sphere { pos = { 0, 5 }, vel = { 24, 0 }, sticky = true }
    local flies =
      { world:sphere { pos = { 0, 5, 1 }, vel = { -24, 0 } }, world:box { pos = { 0, 5, -1 }, vel = { -20, 0 } } }
    world:run(2)
    near(dart.pos, { 2.4, 5 - G / 200 })
    assert(dart.asleep and math.abs(flies[1].pos.y - dart.pos.y) + math.abs(flies[2].pos.y - dart.pos.y) < 1e-9)
    local path = dart:predict { vel = { -1, 0 }, duration = 3 }
    dart:launch { -1, 0 }
    world:run(3)
    near(dart.pos, { 2.4 - sqrt(2 * (4.9 - G / 200) / G), 0.1 })
    equal(path:at(3), dart.pos)
    flies[1]:detach()
    world:run(2)
    near(flies[1].pos.y, 0.1, 1e-3)
  end,
  ["what has stuck to a board is moved with it, and falls when flypaper is sticky no more"] = function()
    local world = lob.world { gravity = 0 }
    local board = world:box { kind = "static", sticky = true }
    local fly = world:sphere { pos = { 2, 0 }, vel = { -4, 0 } }
    local dart = world:sphere { pos = { 4, 0 }, vel = { -4, 0 }, sticky = true }
    world:run(2)
    board.pos, board.rot = { 10, 3 }, 90
    near(fly.pos, { 10, 3.6 }, 1e-6)
    near(dart.pos, { 10, 3.8 }, 1e-6)
    board.rot = -90
    board.sticky, world.gravity = false, G
    world:run(1)
    near(dart.pos, { 10, 2.2 - G / 2 }, 1e-6)
  end,
  ["a stuck body falls when what it holds is carved or shrunk away, and not before"] = function()
    local world = lob.world { planar = true }
    local land = world:polygon { kind = "static", points = { { -9, -3 }, { 9, -3 }, { 9, 0 }, { -9, 0 } } }
    local post = world:box { pos = { 20, -0.5 }, kind = "static" }
    local mine, other = world:sphere { pos = { 0, 1 }, sticky = true }, world:sphere { pos = { 20, 1 }, sticky = true }
    local under = world:sphere { pos = { 5, -4 }, vel = { 0, 9 }, sticky = true }
    world:run(1)
    land:carve { pos = mine.pos, radius = 1.5 }
    post.size = { 0.2, 0.2 }
    world:run(0.2)
    near(mine.pos.y, 0.1 - G * 0.02, 1e-6)
    near(other.pos.y, 0.1 - G * 0.02, 1e-6)
    near(under.pos.y, -3.1, 1e-6)
  end,
  ["a sticky shot stays with the body that it hits in a busy heap"] = function()
    check.for_seeds(10, function()
      local world, _, side = scenes.heap()
      world:run(sqrt(side / G))
      local shot = world:sphere {
        pos = { 0, 0.45 * side },
        radius = side / 50,
        vel = { 0, -20 * sqrt(side) },
        mass = 0.01,
        sticky = true,
      }
      local host = world:run_until(shot, "hit").other
      local seat = host.rot:inverse() * (shot.pos - host.pos)
      world:run(2 * sqrt(side / G))
      near(host.rot:inverse() * (shot.pos - host.pos) / side, seat / side, 1e-3)
    end)
  end,
  ["an arrow follows its velocity in wind, and its tip lands at the exact instant"] = function()
    check.for_seeds(40, function()
      local world = lob.world { wind = check.way() * 5 }
      world:ground()
      local keys =
        { drag = pick(0, 0.5), mass = 0.05, area = 1e-3, vel = lob.direction(uniform(10, 89), uniform(0, 360)) * 30 }
      local arrow = world:capsule(check.with(keys, { pos = { 0, 2 }, radius = 0.01, length = 0.8, align = true }))
      local path = lob.fly(check.with(keys, { from = { 0, 2 }, wind = world.wind }))
      world:run(path.duration * uniform(0.1, 0.9))
      near(arrow.rot * vec(1, 0), arrow.vel:unit())
      local pos, vel = path:at(world:run_until(arrow, "hit").time)
      near(pos.y + 0.4 * vel:unit().y, 0.01, 1e-8)
    end)
  end,
  ["an aligned body turns over at the top of an upright throw, and never into a wall"] = function()
    local world = lob.world()
    local arrow = world:capsule { radius = 0.01, length = 0.8, vel = { 0, 10 }, align = true }
    world:run(1.5)
    near(arrow.rot * vec(1, 0), { 0, -1 })
    check.for_seeds(60, function()
      local room = lob.world()
      scenes.walls(room, 3)
      local dart =
        room:capsule { radius = 0.02, length = 0.8, vel = check.way() * 20, align = true, bounce = math.random() }
      for _ = 1, 100 do
        room:run(0.03)
        for sign = -1, 1, 2 do
          local tip = dart.pos + dart.rot * vec(0.4 * sign, 0)
          assert(math.max(math.abs(tip.x), math.abs(tip.y), math.abs(tip.z)) < 1.49, "its tip is in the wall")
        end
      end
    end)
  end,
  ["nothing turns a body of fixed rotation"] = function()
    check.for_seeds(150, function()
      local world, bodies, seconds = scenes.room()
      local body, rot = bodies[1], bodies[1].rot
      body.fixed_rotation, body.rolling = true, pick(0, 0.1)
      if math.random(3) == 1 then
        world[pick("hinge", "weld", "slider", "ball_joint")](world, { a = body, b = bodies[2] })
      end
      body:apply_impulse(body.momentum / 9, body.pos + { 1, 1, 1 })
      world:run(seconds / 4)
      near(body.rot * vec(1, 2, 3), rot * vec(1, 2, 3), 1e-12)
      near(body.spin, { 0, 0 }, 1e-20)
      assert(body.energy < math.huge)
    end)
  end,
  -- Kepler's equation, M = E - e·sin E, gives the time for each eccentric anomaly.
  ["an eccentric orbit follows Kepler's equation"] = function()
    check.for_seeds(30, function()
      local a, e, strength, anomaly = check.spread(100, 1e11), uniform(0, 0.95), check.spread(1e3, 1e20), uniform(0, 20)
      strength = math.max(math.min(strength, a ^ 3), a ^ 3 / 1e14)
      local world = lob.world { gravity = 0 }
      world:attractor { pos = { a * e, 0 }, strength = strength }
      local moon = world:sphere { pos = { a, 0 }, vel = { 0, sqrt(strength / a * (1 + e) / (1 - e)) } }
      world:run((anomaly - e * math.sin(anomaly)) * sqrt(a ^ 3 / strength))
      near(moon.pos / a, { math.cos(anomaly), sqrt(1 - e ^ 2) * math.sin(anomaly) })
    end)
  end,
  ["a crate rests on a small planet, a shot is aimed round it, and both let go with it"] = function()
    local world = lob.world { gravity = 0 }
    world:sphere { radius = 5, kind = "static" }
    local pull = world:attractor { strength = 200 }
    local crate, ball = world:box { pos = { 5.5, 0 }, mass = 2 }, world:sphere { pos = { 0, 7 } }
    ball:launch(assert(ball:aim { to = { -7, 0 }, time = 2 }))
    world:run(2)
    near(ball.pos, { -7, 0 }, 1e-6)
    near(crate:contacts()[1].force, { 400 / 5.5 ^ 2, 0 }, 5e-3)
    assert(crate.asleep)
    local snapshot, vel = world:snapshot(), ball.vel
    pull:remove()
    world:run(0.1)
    assert(pull.removed and ball.vel == vel)
    world:restore(snapshot)
    pull.strength = -pull.strength
    world:run(1)
    assert(crate.pos.x > 8)
  end,
  ["a fall straight through an attractor comes out as fast as it went in"] = function()
    local world = lob.world { gravity = 0 }
    world:attractor { strength = 10 }
    local ball = world:sphere { pos = { 2, 0 } }
    for _ = 1, 10 do
      world:run(0.37)
      local r = ball.pos:length()
      if r > 0.1 then near(ball.energy - 10 / r, -5, 1e-6) end
    end
  end,
}
