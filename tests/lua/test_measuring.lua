-- world.energy, world.momentum and body:forces(), against closed forms.
local check = require "check"
local lob = require "lob"

local G, near, uniform, vec = check.G, check.near, check.uniform, lob.vec

local function force(body, name, other)
  local sum = vec(0, 0)
  for _, each in ipairs(body:forces()) do
    if (each.name == name or not name) and (each.other == other or not other) then sum = sum + each.force end
  end
  return sum
end

local function names(body)
  local list = {}
  for i, each in ipairs(body:forces()) do
    list[i] = each.name
  end
  table.sort(list)
  return table.concat(list, " ")
end

return {
  ["the totals are over the dynamic bodies, attached ones too"] = function()
    local world = lob.world { gravity = { 1, -2 } }
    near(world.center_of_mass, { 0, 0 })
    local post = world:box { kind = "kinematic", pos = { 9, 9 }, vel = { 0, 1 } }
    world:sphere { pos = { 1, 3 }, vel = { 2, 0 }, mass = 2, spin = 10, radius = 0.5, gravity_scale = 2 }
    world:sphere({ pos = { 4, 0 }, mass = 1 }):attach(post)
    near(world.energy.kinetic, 4 + 0.4 * 2 * 0.25 * 100 / 2 + 0.5)
    near(world.energy.potential, -2 * 2 * (1 - 6) - 4)
    near(world.momentum, { 4, 1 })
    near(world.center_of_mass, { 2, 2 })
    check.refuses(function() world.energy = 0 end, "energy can't be assigned")
  end,
  ["a spring between two bodies, or in a wheel, is counted once"] = function()
    local world = lob.world { gravity = 0 }
    world:spring { a = world:sphere {}, b = world:sphere { pos = { 3, 0 } }, length = 1, stiffness = 5 }
    near(world.energy.elastic, 10)
    world = lob.world()
    world:wheel { b = world:sphere { mass = 2 }, pos = { 0, 0 }, stiffness = 100, damping = 20 }
    world:run(5)
    near(world.energy.elastic, (2 * G) ^ 2 / 200, 1e-3)
  end,
  ["energy is kept on a path through an attractor"] = function()
    local world = lob.world { gravity = 0 }
    world:attractor { pos = { 0, 0 }, strength = 3 }
    world:sphere { pos = { 2, 0 }, radius = 0.5 }
    for _ = 1, 40 do
      world:run(0.1)
      near(world.energy.total, -1.5, 1e-6)
    end
  end,
  ["a block on a ramp has its forces before it has moved, while it slides, and asleep"] = function()
    check.for_seeds(30, function()
      local slope, friction, mass = uniform(5, 40), uniform(0.05, 1), check.spread(0.1, 100)
      local world, pressed = lob.world(), mass * G * math.cos(math.rad(slope))
      local ramp = world:ground { rot = -slope, friction = friction }
      local block = world:box {
        pos = lob.direction(90 - slope) * 0.1,
        rot = -slope,
        size = { 1, 0.2 },
        mass = mass,
        friction = friction,
      }
      for _, seconds in ipairs { 0, 0.013, 2 } do
        world:run(seconds)
        check.equal(names(block), "friction normal weight")
        near(force(block, "normal", ramp) / mass, lob.direction(90 - slope) * pressed / mass, 2e-3)
        local held = math.min(friction * pressed, mass * G * math.sin(math.rad(slope)))
        near(force(block, "friction", ramp) / mass, lob.direction(180 - slope) * held / mass, 2e-3)
        near(force(ramp, nil, block), -force(block, nil, ramp))
      end
    end)
  end,
  ["a pendulum's tension is mg(3 cos θ - 2 cos θ₀) at any instant"] = function()
    local world = lob.world()
    local bob = world:sphere { pos = lob.direction(-30) * 1.5, mass = 2 }
    local rope = world:rope { a = { 0, 0 }, b = bob }
    for _ = 1, 200 do
      local want = bob.pos:unit() * -(3 * -bob.pos.y / 1.5 - 1)
      near(force(bob, "tension") / (2 * G), want, 2e-3)
      if world.time > 0 then near(rope.force / (2 * G), want, 2e-3) end
      world:run(0.0137)
    end
  end,
  ["a ball in a groove has a normal force from each side"] = function()
    local world = lob.world()
    world:chain { points = { { -1, 1 }, { 0, 0 }, { 1, 1 } }, friction = 0 }
    local ball = world:sphere { pos = { 0, 0.2 } }
    world:run(2)
    check.equal(names(ball), "normal normal weight")
    near(ball:forces()[2].force:length(), G / math.sqrt(2), 1e-4)
  end,
  ["a body's own forces have their own names, and sum to its mass times its acceleration"] = function()
    local world = lob.world { wind = { 3, 0 } }
    world:attractor { pos = { 0, -2 }, strength = 8 }
    local ball = world:sphere { vel = { 13, 0 }, mass = 2, drag = 0.5, lift = 1, spin = 20, rot = 90 }
    ball.thrust, ball.force = function() return { 5, 0 } end, function(_, _, vel) return vel * -0.1 end
    check.equal(names(ball), "applied attraction drag lift thrust weight")
    near(force(ball, "drag"), { -0.5 * 1.225 * math.pi * 0.01 * 0.5 * 100, 0 })
    near(force(ball, "thrust"), { 0, 5 }, 1e-6)
    near(force(ball, "attraction"), { 0, -4 })
    local net = force(ball)
    world:run(1e-6)
    near((ball.vel - { 13, 0 }) * 2e6, net, 1e-4)
  end,
  ["a spring, a hinge and a carrier bear what hangs from them"] = function()
    local world = lob.world()
    local sprung, hinged, carried =
      world:sphere { pos = { 0, -1 } }, world:box { pos = { 3, -1 } }, world:sphere { pos = { 3, -2 } }
    world:spring { a = { 0, 0 }, b = sprung, stiffness = 50, damping = 10 }
    world:hinge { a = hinged, pos = { 3, 0 } }
    carried:attach(hinged)
    world:run(6)
    near(force(sprung, "spring"), { 0, G }, 1e-3)
    near(force(hinged, "joint"), { 0, G }, 1e-6)
    near(force(carried, "joint", hinged), { 0, G }, 1e-6)
  end,
  ["what has stuck to the ground feels a normal force"] = function()
    local world = lob.world()
    world:ground { rot = 30 }
    local ball = world:sphere { pos = { 0, 1 }, sticky = true }
    world:run(2)
    near(force(ball, "normal"), lob.direction(120) * G * math.cos(math.rad(30)), 1e-6)
    near(force(ball, "friction"), lob.direction(30) * G / 2, 1e-6)
  end,
}
