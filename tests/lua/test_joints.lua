local check = require "check"
local lob = require "lob"
local scenes = require "scenes"

local vec, near, sqrt, pi, G = lob.vec, check.near, math.sqrt, math.pi, check.G
local CONTACT = 5e-3 -- the promised accuracy

--- A pendulum's period over its small-swing period, by the arithmetic-geometric mean.
local function stretch(degrees)
  local a, b = 1, math.cos(math.rad(degrees) / 2)
  for _ = 1, 8 do
    a, b = (a + b) / 2, sqrt(a * b)
  end
  return 1 / a
end

return {
  ["a pendulum keeps its period at any length and swing"] = function()
    check.for_seeds(20, function(seed)
      local world, length, swing = lob.world(), check.spread(0.05, 20), check.uniform(5, 85)
      local start = lob.direction(swing - 90) * length
      local bob = world:sphere { pos = start, radius = length / 50 }
      world[seed % 2 == 0 and "rod" or "rope"](world, { a = { 0, 0 }, b = bob })
      world:run(2.25 * 2 * pi * sqrt(length / G) * stretch(swing))
      near(bob.pos / length, { 0, -1 }, CONTACT)
    end)
  end,
  ["a pendulum does not run down in ten minutes"] = function()
    local world = lob.world()
    local bob = world:sphere { pos = lob.direction(-30), radius = 0.01 }
    world:rod { a = { 0, 0 }, b = bob }
    world:run(600)
    near(bob.energy / G + bob.pos.y, -0.5, 1e-3)
  end,
  ["a hinged bar swings as a compound pendulum"] = function()
    local world = lob.world()
    local bar = world:box { pos = { 1, 0 }, size = { 2, 0.1, 0.1 } }
    world:hinge { a = bar, pos = { 0, 0 } }
    world:run(pi * sqrt((4.01 / 12 + 1) / G) * stretch(90))
    near(bar.pos, { -1, 0 }, CONTACT)
  end,
  ["a rope falls slack and then snaps taut"] = function()
    local world = lob.world()
    local bob = world:sphere { pos = { 0, -0.5 } }
    world:rope { a = { 0, 0 }, b = bob, length = 2 }
    world:run(0.5)
    near(bob.pos.y, -0.5 - G / 8)
    world:run(1)
    near(bob.pos, { 0, -2 }, 1e-4)
  end,
  ["a damped spring rings down as the formula says"] = function()
    local world = lob.world { gravity = 0 }
    local a, b = world:sphere { pos = { -0.75, 0 }, mass = 4 }, world:sphere { pos = { 0.75, 0 }, mass = 4 }
    world:spring { a = a, b = b, length = 1, stiffness = 200, damping = 2 }
    local decay = 0.5 -- c / 2μ, with the reduced mass μ = 2
    local period = 2 * pi / sqrt(100 - decay ^ 2)
    world:run(3 * period)
    near(b.pos.x - a.pos.x, 1 + 0.5 * math.exp(-decay * 3 * period), CONTACT)
    near(a.momentum + b.momentum, { 0, 0 })
  end,
  ["a motor drives with no more than its torque, and a limit stops it"] = function()
    local world = lob.world { gravity = 0 }
    local wheel = world:sphere { radius = 1, mass = 5 } -- inertia 2
    local hinge = world:hinge { b = wheel, motor = 3, torque = 4 }
    world:run(1)
    near(wheel.spin, { 0, 0, 2 }, CONTACT)
    hinge.max = 170
    world:run(0.6)
    near(wheel.spin, { 0, 0, 3 }, CONTACT)
    world:run(2)
    near(hinge.angle, 170, 1e-4)
  end,
  ["a ball bounces off a hinged door, keeping angular momentum about the hinge"] = function()
    local world = lob.world { gravity = 0 }
    local door = world:box { pos = { 0, 1 }, size = { 0.1, 2, 1 }, mass = 6 }
    world:hinge { a = door, pos = { 0, 0 } }
    local ball = world:sphere { pos = { -1, 1.5 }, vel = { 4, 0 }, bounce = 1, friction = 0 }
    world:run_until(ball, "hit")
    local inertia = 6 * (4.01 / 12 + 1)
    near(ball.vel.x, 4 - 8 / (1 + 1.5 ^ 2 / inertia), 1e-6)
  end,
  ["a chain holds a load a hundred times a link's mass"] = function()
    local world, last = lob.world(), vec(0, 0)
    for i = 1, 15 do
      local link = world:sphere { pos = lob.direction(-60) * (0.2 * i), radius = 0.02, mass = i == 15 and 100 or 1 }
      world:rod { a = last, b = link }
      last = link
    end
    world:run(3)
    near(last.pos:length(), 3, CONTACT)
  end,
  ["an elastic cradle keeps its energy for a minute"] = function() -- nothing in it takes any out
    for _, case in ipairs {
      { count = 5, length = 0.5, swing = 40, joint = "rope" },
      { count = 3, length = 0.2, swing = 70, joint = "rope" },
      { count = 7, length = 1.5, swing = 15, joint = "rope" },
      { count = 2, length = 0.3, swing = 85, joint = "rod" },
      { count = 2, length = 0.15, swing = 30, joint = "hinge" }, -- these balls turn as they swing
    } do
      local world, balls = lob.world(), {}
      for i = 1, case.count do
        local hook, way = vec(0.1 * i, case.length), lob.direction(i == 1 and -90 - case.swing or -90)
        balls[i] = world:sphere { pos = hook + way * case.length, radius = 0.05, bounce = 1, friction = 0 }
        world[case.joint](world, { a = hook, b = balls[i] })
      end
      local function energy()
        local sum = 0
        for _, ball in ipairs(balls) do
          sum = sum + ball.energy + ball.mass * G * ball.pos.y
        end
        return sum
      end
      local before = energy()
      world:run(60)
      near(energy() / before, 1, CONTACT)
    end
  end,
  ["an elastic cradle of 200 balls keeps its energy, blow after blow"] = function()
    local world = lob.world()
    for i = 1, 200 do
      local hook, way = vec(0.04 * i, 0.3), lob.direction(i <= 2 and -120 or -90)
      world:rope { a = hook, b = world:sphere { pos = hook + way * 0.3, radius = 0.02, mass = 0.1, bounce = 1 } }
    end
    for _ = 1, 4 do
      world:run(1)
      near(world.energy.total / (2 * 0.1 * G * 0.3 * (1 - math.cos(pi / 6))), 1, CONTACT)
    end
  end,
  ["the ropes of a bridge do not stretch when a heavy crate lands on it"] = function()
    for _, place in ipairs { vec(4.013, 5.6, 0.003), vec(3.3, 5.7), vec(4.6, 5.5, 0.1) } do
      local world, planks = lob.world(), {}
      for i = 1, 17 do
        local x, last = (i - 1) / 2, planks[i - 1]
        planks[i] = i < 17 and world:box { pos = { x + 0.25, 5 }, size = { 0.4, 0.05, 1 }, mass = 2 } or nil
        for z = -0.45, 0.45, 0.9 do
          local left, right, plank = vec(x - 0.05, 5, z), vec(x + 0.05, 5, z), planks[i]
          world:rope {
            a = last or left,
            b = plank or right,
            a_pos = last and left,
            b_pos = plank and right,
            length = 0.12,
          }
        end
      end
      world:box { pos = place, size = { 0.8, 0.8, 0.8 }, mass = 100 }
      for _ = 1, 120 do
        world:step()
        for i = 2, #planks do
          local a, b = planks[i - 1], planks[i]
          local span = (a.pos + a.rot * vec(0.2, 0, 0.45)):distance(b.pos + b.rot * vec(-0.2, 0, 0.45))
          assert(span < 0.12 * (1 + CONTACT), ("a rope of 0.12 m spans %.4f m"):format(span))
        end
      end
    end
  end,
  ["crates that land on a bridge of hinged planks, or a tonne on a light chain, add no energy"] = function()
    local function assert_no_gain(world, seconds)
      local bodies = world:bodies()
      local first = scenes.energy(world, bodies, 0)
      while world.time < seconds do
        world:step()
        assert(scenes.energy(world, bodies, 0) < first * (1 + 1e-4), "the energy rose")
      end
    end
    for _, mass in ipairs { 5, 20, 100 } do
      local world, pin, last = lob.world(), vec(0, 5), nil
      for i = 0, 19 do
        local angle = -20 + 40 * i / 19
        local run = lob.direction(angle, 0) * 0.4
        local plank = world:box { pos = pin + run / 2, size = { 0.38, 0.05, 1 }, rot = angle, mass = 2 }
        world:hinge { a = last, b = plank, pos = pin }
        pin, last = pin + run, plank
      end
      world:hinge { a = last, pos = pin }
      for i = 0, 3 do
        world:box { pos = { 2.7 + 0.7 * i, 6 }, size = { 0.5, 0.5, 0.5 }, mass = mass }
      end
      assert_no_gain(world, 1.2)
    end
    local world, last = lob.world(), vec(0, 5)
    for i = 1, 20 do
      local bead = world:sphere { pos = { i / 5, 5 }, radius = 0.04, mass = i == 20 and 1000 or 0.1 }
      world:rod { a = last, b = bead }
      last = bead
    end
    assert_no_gain(world, 1.5)
  end,
  ["a removed joint lets go, and goes with its body"] = function()
    local world = lob.world()
    local bob, other = world:sphere { pos = { 0, -1 } }, world:sphere { pos = { 5, -1 } }
    local rod, rope = world:rod { a = { 0, 0 }, b = bob }, world:rope { a = { 5, 0 }, b = other }
    world:run(1)
    rod:remove()
    other:remove()
    world:run(1)
    near(bob.pos.y, -1 - G / 2, 1e-6)
    assert(rod.removed and rope.removed)
  end,
}
