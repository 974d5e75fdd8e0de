-- Welds, ball joints, sliders, wheels, winches, and joints that break.
local check = require "check"
local lob = require "lob"

local vec, near, equal, G, sqrt = lob.vec, check.near, check.equal, check.G, math.sqrt

return {
  ["welded bodies tumble as the compound of them does"] = function()
    for _, planar in ipairs { false, true } do
      local world, other = lob.world { gravity = 0, planar = planar }, lob.world { gravity = 0, planar = planar }
      local keys = {
        { pos = { -1, 0 }, size = { 1, 0.4, 0.6 }, mass = 2 },
        { pos = { 1, 0.5 }, size = { 0.3, 1, 0.2 }, rot = 30, mass = 1 },
      }
      local a, b = world:box(keys[1]), world:box(keys[2])
      world:weld { a = a, b = b }
      local whole =
        other:compound { parts = { check.with(keys[1], { shape = "box" }), check.with(keys[2], { shape = "box" }) } }
      for _, body in ipairs { b, whole } do
        body:apply_impulse({ 0, 2, planar and 0 or 1 }, { 1, 0.7 })
        body.world:run(3)
      end
      near(a.rot * vec(1, 2, 3), whole.rot * vec(1, 2, 3), 5e-3)
      near((a.pos * 2 + b.pos) / 3, whole.pos, 1e-6)
    end
  end,
  ["a cone stops a swing in any direction"] = function()
    check.for_seeds(10, function()
      local world = lob.world { gravity = 0 }
      local bob = world:sphere { pos = { 0, -1 }, vel = lob.direction(0, check.uniform(0, 360)) }
      world:ball_joint { b = bob, pos = { 0, 0 }, cone = 40 }
      world:run(2)
      near(bob.pos.y, -math.cos(math.rad(40)), 5e-3)
    end)
  end,
  ["a slider's motor is held to its force, and stops at its limit"] = function()
    local world = lob.world()
    local load = world:box { mass = 10, spin = { 1, 2, 3 } }
    local lift = world:slider { b = load, axis = { 0, 1 }, motor = 5, max_force = 10 * G + 20, min = -1, max = 3 }
    world:run(1)
    near(lift.offset, 1, 5e-3)
    near(lift.force, { 0, 10 * G + 20 }, 5e-3)
    world:run(2)
    near(load.pos, { 0, 3 }, 1e-4)
    near(load.rot * vec(1, 2, 3), { 1, 2, 3 }, 1e-4)
    lift.max_force = 0
    world:run(2)
    near(lift.offset, -1, 1e-4)
  end,
  -- On a rod that turns at ω, a free bead moves out as r·cosh(ω·t).
  ["a bead is flung out along a turning rod"] = function()
    local world = lob.world { gravity = 0 }
    local bead = world:sphere { pos = { 1, 0 }, vel = { 0, 2 }, spin = 2 }
    world:slider { a = world:box { kind = "kinematic", spin = 2 }, b = bead }
    world:run(1)
    near(bead.pos, lob.direction(math.deg(2)) * ((math.exp(2) + math.exp(-2)) / 2), 5e-3)
  end,
  ["a car sags by its weight over its springs, and gains speed by its torque"] = function()
    for _, planar in ipairs { true, false } do
      local world, wheels = lob.world { planar = planar }, {}
      world:ground { friction = 1 }
      local car = world:box { pos = { 0, 0.6 }, size = { 3, 0.2, 1 }, mass = 400 }
      for i, x in ipairs { -1, 1 } do
        local tyre = world:cylinder { pos = { x, 0.3 }, radius = 0.3, mass = 20, friction = 1 }
        wheels[i] = world:wheel { a = car, b = tyre, stiffness = 20000, damping = 3000 }
      end
      world:run(4)
      near(wheels[1].offset / (200 * G / 20000), 1, 5e-3)
      near(wheels[2].force, { 0, -200 * G }, 5e-3)
      for _, wheel in ipairs(wheels) do
        wheel.motor, wheel.torque = -1000, 100
      end
      world:run(3)
      near(car.vel.x, 3 * (200 / 0.3) / (400 + 2 * 20 * 1.5), 5e-3)
      near(math.rad(wheels[1].turned) * 0.3 / -car.pos.x, 1, 0.01)
    end
  end,
  ["a winch lifts at its pace with the load's weight, wakes it, and stops short"] = function()
    for _, kind in ipairs { "rope", "rod" } do
      local world = lob.world()
      local load = world:sphere { mass = 5 }
      local line = world[kind](world, { a = { 0, 4 }, b = load })
      world:run(1)
      line.reel = 0.5
      world:run(2)
      near(load.pos, { 0, 1 }, 1e-4)
      near(load.vel, { 0, 0.5 }, 1e-4)
      near(line.force, { 0, 5 * G }, 5e-3)
      line.reel = -1e-4
      world:run(10)
      near(load.pos.y, 0.999, 1e-5)
      line.reel = 1
      world:run(9)
      near(line.length, 0.01)
    end
  end,
  ["a winch stalls when its load is home, and one with a limit starts gently or slips"] = function()
    for _, maker in ipairs { "rope", "rod" } do
      local world = lob.world()
      local crane, load = world:box { pos = { 0, 10 }, kind = "static" }, world:box { pos = { 0, 7 }, mass = 200 }
      local winch = world[maker](world, { a = crane, b = load, reel = 1 })
      world:run(4)
      near(load.pos, { 0, 9 }, 1e-4)
      near(winch.length, 1, 1e-4)
      assert(load.asleep)
      for _, share in ipairs { 0.5, 1.1 } do
        world = lob.world()
        load = world:box { mass = 100 }
        local most = share * 100 * G
        winch = world[maker](world, { a = { 0, 10 }, b = load, reel = 2, max_force = most, strength = 1.01 * most })
        world:run(1)
        near(load.vel.y, (share - 1) * G, 1e-6)
        near(winch.length, 10 - (share - 1) * G / 2, 1e-4)
      end
      world:run(2)
      near(load.vel.y, 2, 1e-6)
      near(winch.force.y, 100 * G, 1e-6)
    end
  end,
  ["nil stops a motor and a belt"] = function()
    local world = lob.world { gravity = 0 }
    local wheel = world:cylinder { surface_vel = { 1, 0 } }
    local hinge = world:hinge { b = wheel, motor = 3 }
    world:run(1)
    hinge.motor, wheel.surface_vel, wheel.spin = nil, nil, -1
    world:run(1)
    near(wheel.spin, { 0, 0, -1 }, 1e-6)
    equal(wheel.surface_vel, vec(0, 0))
  end,
  ["a hinge counts its turns, and a limit may lie several turns away"] = function()
    local world = lob.world { gravity = 0 }
    local free = world:hinge { b = world:sphere { spin = -300 } }
    local held = world:hinge { b = world:box { pos = { 5, 0 }, spin = -20 }, min = -1000, max = 200 }
    local narrow = world:hinge { b = world:box { pos = { 9, 0 }, spin = 2 }, min = -10 }
    world:run(2)
    near(free.turned, math.deg(-600), 5e-3)
    near(held.turned, -1000, 1e-4)
    near(held.angle, 80, 1e-3)
    near(narrow.turned, 180, 1e-4)
  end,
  ["every kind of joint bears a weight, and breaks under more than its strength"] = function()
    for _, kind in ipairs { "rod", "rope", "spring", "hinge", "weld", "ball_joint", "slider", "wheel" } do
      local world, events = lob.world(), {}
      local load = world:box { mass = 10, damping = 5 }
      local joint =
        world[kind](world, { a = (kind == "rod" or kind == "rope" or kind == "spring") and { 0, 2 } or nil, b = load })
      world:on("break", function(event) events[#events + 1] = event end)
      world:run(9)
      near(joint.force, { 0, 10 * G }, 5e-3)
      joint.strength = 10 * G + 1
      world:run(1)
      load.mass = 11
      local height = load.pos.y
      world:run(1)
      assert(joint.removed and #events == 1 and events[1].joint == joint and load.pos.y < height - 0.5, kind)
      assert(events[1].force:length() > 10 * G + 1)
    end
  end,
  ["a shot goes on through a weld that it breaks, in the preview too"] = function()
    local world = lob.world { gravity = 0 }
    local plank, ball = world:box { pos = { 2, 0 } }, world:sphere { mass = 3 }
    local broken
    world:weld({ b = plank, strength = 100 }):on("break", function(event) broken = event.time end)
    collectgarbage()
    local path = ball:predict { vel = { 10, 0 }, duration = 1 }
    assert(#path.hits == 1 and not broken)
    ball:launch { 10, 0 }
    world:run(1)
    near(broken, 0.14)
    near(plank.vel, { 7.5, 0 }, 1e-6)
    equal(path:at(1), ball.pos)
  end,
  ["a weak rope does not stop a fall, and only the weakest link of a chain gives"] = function()
    local world = lob.world()
    local ball = world:sphere {}
    local rope = world:rope { a = { 0, 0.5 }, b = ball, length = 2, strength = 20 }
    local links, above = {}, vec(5, 0)
    for i = 1, 4 do
      local bead = world:sphere { pos = { 5, -i } }
      links[i], above = world:rod { a = above, b = bead, strength = i == 2 and 20 or 35 }, bead
    end
    world:run(1)
    assert(rope.removed and links[2].removed and not (links[1].removed or links[3].removed or links[4].removed))
    near(ball.vel.y, -G, 1e-6)
  end,
  ["a broken joint comes back with a snapshot, and breaks again"] = function()
    local world, count = lob.world(), 0
    local weld = world:weld { b = world:box {}, strength = 1 }
    weld:on("break", function() count = count + 1 end)
    local snapshot = world:snapshot()
    world:run(0.1)
    world:hinge { b = world:box { pos = { 5, 0 } } }
    world:restore(snapshot)
    assert(not weld.removed)
    equal(world:run_until(world, "break").joint, weld)
    equal(count, 2)
  end,
  -- A ball that ends at rest has had as much impulse from the rope as from its weight.
  ["a rope that snaps taut reads the jerk once, wherever in a step it comes, and holds"] = function()
    for y = -0.9, -0.7, 0.025 do
      local world, sum = lob.world(), 0
      local strongest = G + sqrt(2 * G * (2 + y)) / world.dt
      local ball = world:sphere { pos = { 0, y }, radius = 0.01 }
      local rope = world:rope { a = { 0, 0 }, b = ball, length = 2, strength = 1.05 * strongest }
      for _ = 1, 60 do
        world:step()
        assert(rope.force.y >= 0)
        sum = sum + rope.force.y * world.dt
      end
      near(sum, G, 1e-4)
    end
  end,
  ["a crate sleeps on a platform that is told to stand still in every frame"] = function()
    local world = lob.world()
    local platform = world:box { kind = "kinematic", size = { 4, 1, 4 } }
    local crate = world:box { pos = { 0, 1 } }
    world:every(world.dt, function() platform.vel = { 0, 0 } end)
    world:run(1)
    assert(crate.asleep)
  end,
  -- By the momentum theorem, the weld's impulse is what the balls have gained, plus that of the weights.
  ["a welded pan reads the blows of the balls that rain on it"] = function()
    for _, bounce in ipairs { 0, 0.5 } do
      local world, got, want, mass = lob.world(), 0, 0, 0.1
      local weld = world:weld { b = world:box { size = { 4, 0.1, 1 }, mass = mass } }
      for frame = 1, 90 do
        if frame % 3 == 0 then
          local pos = { frame / 25 - 1.8, 0.5 }
          world:sphere { pos = pos, vel = { 0, -3 }, radius = 0.03, mass = 0.05, bounce = bounce }
          mass, want = mass + 0.05, want + 0.05 * 3
        end
        world:step()
        got, want = got + weld.force.y * world.dt, want + mass * G * world.dt
      end
      near(got / (want + world.momentum.y), 1, 2e-3)
    end
  end,
  ["a welded pan reads the blows of a column of balls that bounce on each other"] = function()
    check.for_seeds(12, function()
      local world, impulse = lob.world { planar = true }, 0
      local weld = world:weld { b = world:box { pos = { 0, -0.1 }, size = { 60, 0.2, 6 }, mass = 5 } }
      for i = 1, 3 do
        world:sphere { pos = { math.random() / 30, 0.1 + i * 2 / 3 }, radius = 0.2, bounce = 0.4, friction = 0 }
      end
      for _ = 1, 90 do
        world:step()
        impulse = impulse + (weld.force.y - 5 * G) * world.dt
      end
      near((impulse - world.momentum.y) / (3 * G * 1.5), 1, 0.02)
    end)
  end,
  ["a pendulum's rod pulls with 3·m·g at the bottom"] = function()
    local world = lob.world()
    local bob = world:sphere { pos = { 2, 0 }, radius = 0.01 }
    local rod, most = world:rod { a = { 0, 0 }, b = bob }, 0
    world:every(0.005, function() most = math.max(most, rod.force:length()) end)
    world:run(3 * sqrt(2 / G))
    near(most, 3 * G, 5e-3)
  end,
}
