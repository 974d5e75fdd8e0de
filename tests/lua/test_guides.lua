-- Jointed bodies that lie flush on other things, exact fits, and motors that have no limit.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local near, G = check.near, check.G
local tests = {}
local claim = counts.claims_for(tests)

--- A door of 20 kg, 1 m wide, whose bottom is at that height.
local function hang_door(world, bottom, hinge)
  local door = world:box { pos = { 0.5, bottom + 1 }, size = { 1, 2, 0.04 }, mass = 20 }
  return door, world:hinge(check.with({ b = door, pos = { 0, 1 }, axis = { 0, 1, 0 } }, hinge or {}))
end

local floors = {
  ground = function(world) world:ground() end,
  tiles = function(world)
    for x = -1.2, 1.3, 0.4 do
      for z = -1.2, 1.3, 0.4 do
        world:box { kind = "static", pos = { x, -0.1, z }, size = { 0.4, 0.2, 0.4 } }
      end
    end
  end,
  ["a loose slab"] = function(world)
    world:ground { pos = { 0, -0.2 } }
    world:box { pos = { 0, -0.1 }, size = { 3, 0.2, 3 }, mass = 5 }
  end,
}
for name, lay in pairs(floors) do
  tests["a door that is flush with the floor swings freely, on " .. name] = function()
    local world = lob.world()
    lay(world)
    local door, hinge = hang_door(world, 0)
    door.vel, door.spin = { 0, 0, -2 }, { 0, 4, 0 }
    world:run(2)
    near(math.rad(hinge.turned), 8, 0.01)
    near(hinge.force.y, 20 * G, 0.01)
  end
end

tests["a door that is sunk in the ground turns, sleeps, and is lifted out once its hinge is gone"] = function()
  local world = lob.world()
  world:ground()
  local door, hinge = hang_door(world, -0.05, { motor = 1, torque = 50 })
  world:run(1)
  near(door.spin.y, 1, 1e-3)
  hinge.motor = 0
  world:run(1)
  assert(door.asleep)
  near(door.pos.y, 0.95, 1e-5)
  hinge:remove()
  world:run(1)
  near(door.pos.y, 1, 1e-4)
end

tests["a door rests on the floor once it is off its hinge, though another still hangs there"] = function()
  local world = lob.world()
  local floor = world:box { kind = "static", pos = { 0, -0.5 }, size = { 20, 1, 20 } }
  local door, hinge = hang_door(world, 0)
  world:hinge { a = floor, b = world:box { pos = { 5, 2 } } }
  world:run(0.1)
  hinge:remove()
  world:run(1)
  near(door.pos.y, 1, 1e-4)
end

claim("a flush blade pushes crates with the force of their friction alone", function(count)
  local world, across = lob.world(), math.ceil(count / 3)
  world:ground { friction = 0.4 }
  local blade = world:box { pos = { -0.1, 0.25, 0.11 * across }, size = { 0.2, 0.5, 0.22 * across + 1 }, mass = count }
  for i = 0, count - 1 do
    local pos = { 0.1 + 0.2 * (i % 3), 0.025, 0.22 * math.floor(i / 3) }
    world:box { pos = pos, size = { 0.2, 0.05, 0.2 }, mass = 1, friction = 0.4 }
  end
  blade.friction = 0
  local slider = world:slider { b = blade, motor = 0.5, max_force = 3 * 0.4 * G * count }
  world:run(1)
  near(blade.vel.x, 0.5, 1e-3)
  near(slider.force.x / (0.4 * G * count), 1, 0.01)
end)

tests["two sliding panels pass each other face to face"] = function()
  local world, panels = lob.world(), {}
  for i = 1, 2 do
    panels[i] = world:box { pos = { 0, 0.1 * i }, size = { 2, 0.1, 1 }, vel = { 2 * i - 3, 0 } }
    world:slider { b = panels[i] }
  end
  world:run(0.5)
  near(panels[1].pos, { -0.5, 0.1 }, 1e-5)
  near(panels[2].pos, { 0.5, 0.2 }, 1e-5)
end

tests["a slider pushes a block out of a tower, and moves nothing faster"] = function()
  for _, levels in ipairs { 2, 4, 18 } do
    local world, blocks = lob.world(), {}
    world:ground { friction = 0.4 }
    for i = 0, 3 * levels - 1 do
      local level, aside = math.floor(i / 3), 0.0255 * (i % 3 - 1)
      blocks[i + 1] = world:box {
        pos = level % 2 == 0 and { 0, 0.015 * (level + 0.5), aside } or { aside, 0.015 * (level + 0.5), 0 },
        size = level % 2 == 0 and { 0.075, 0.015, 0.025 } or { 0.025, 0.015, 0.075 },
        mass = 0.018,
        friction = 0.4,
      }
    end
    world:run(1)
    local slider = world:slider { b = blocks[5], axis = { 0, 0, 1 }, motor = 0.1 }
    for _ = 1, 12 do
      world:step()
      assert(slider.force:length() < 2 * 0.018 * G * #blocks)
      for _, block in ipairs(blocks) do
        assert(block.vel:length() < 0.11)
      end
    end
    near(slider.offset, 0.02, 1e-3)
  end
end

tests["a beam on a slider holds down a crate that is pressed up on it, and feels its friction"] = function()
  local world = lob.world { planar = true }
  local beam = world:box { pos = { 0, 0.1 }, size = { 6, 0.2, 1 }, mass = 1, friction = 0.5 }
  local crate =
    world:box { pos = { 0, -0.1 }, size = { 0.4, 0.2, 0.4 }, mass = 1, friction = 0.5, force = { 0, 3 * G } }
  world:slider { b = beam, motor = 0 }
  world:run(0.2)
  crate.vel = { 2, 0 }
  world:run(0.1)
  near(crate.vel.x, 2 - 0.5 * 2 * G * 0.1, 0.01)
  near(crate.pos.y, -0.1, 1e-3)
end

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

claim("a lift raises crates that just fill its shaft", function(count)
  local world, across = lob.world { planar = true }, count < 50 and count or 10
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
end)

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

claim(
  "a lift whose motor has no limit stops at its own, and tosses its load no higher than its speed would",
  function(count)
    local world = lob.world { planar = true }
    local lift = world:box { size = { 0.11 * count + 1, 0.1, 1 }, mass = 10 }
    local slider = world:slider { b = lift, axis = { 0, 1 }, min = 0, max = 0.5, motor = 1 }
    local crates = counts.list(
      count,
      function(i) return world:box { pos = { 0.11 * (i - count / 2), 0.1 }, size = counts.cube(0.1) } end
    )
    for _ = 1, 120 do
      world:step()
      near(slider.offset, math.min(world.time, 0.5), 1e-3)
      assert(crates[1].pos.y < 0.6 + 1 / (2 * G) + 1e-3)
    end
    assert(lift.asleep)
  end
)

tests["a plunger throws at its full speed, though its stroke is over within a step"] = function()
  for _, force in ipairs { 200, 1e5 } do
    local world = lob.world()
    local slider = world:slider { b = world:box { size = { 1, 0.1, 1 } }, axis = { 0, 1 }, max = 0.1, motor = 0 }
    local ball = world:sphere { pos = { 0, 0.15 }, radius = 0.1 }
    world:run(1)
    slider.motor, slider.max_force = 10, force
    world:run(0.3)
    local speed = math.sqrt(ball.vel.y ^ 2 + 2 * G * (ball.pos.y - 0.25))
    near(speed / math.min(10, math.sqrt(0.2 * (force / 2 - G))), 1, 0.005)
  end
end

tests["a ball bounces off a light bat whose motor has no limit as off a kinematic one"] = function()
  for _, speed in ipairs { 0, 1.5 } do
    local world = lob.world { gravity = 0 }
    local bat = world:box { size = { 0.2, 1, 1 }, mass = 0.1, bounce = 0.8 }
    world:slider { b = bat, motor = speed }
    local ball = world:sphere { pos = { 1, 0 }, vel = { -3, 0 }, mass = 5, bounce = 0.8 }
    world:run(0.5)
    near(ball.vel.x, speed + 0.8 * (speed + 3), 1e-5)
    near(bat.vel.x, speed, 1e-5)
  end
end

tests["a ram whose motor has no limit stops at what it crushes, and fires nothing out"] = function()
  for _, count in ipairs { 1, 3, 30 } do
    local world, balls = lob.world { planar = true }, {}
    world:ground()
    world:box { kind = "static", pos = { 2, 1 }, size = { 1, 50, 4 } }
    local ram = world:box { pos = { 0, 0.75 }, size = { 0.2, 1.5, 2 }, mass = 5 }
    world:slider { b = ram, motor = 0.5 }
    for i = 0, count - 1 do
      balls[i + 1] = world:sphere { pos = { 0.3 + 0.22 * (i % 5), 0.1 + 0.21 * math.floor(i / 5) }, radius = 0.1 }
    end
    for _ = 1, 240 do
      world:step()
      for _, ball in ipairs(balls) do
        assert(ball.vel:length() < 20 and ball.pos.x < 1.5)
      end
    end
    assert(ram.pos.x < 1.3)
  end
end

tests["crates that a door with no limit buckles against a wall are slowed as in a crush"] = function()
  local world = lob.world { planar = true }
  world:ground()
  world:box { kind = "static", pos = { 2.1, 4 }, size = { 0.2, 8, 3 } }
  world:slider { b = world:box { pos = { -2, 4 }, size = { 0.2, 8, 1 } }, motor = 1, max = 3 }
  for i = 0, 11 do
    world:box {
      pos = { 0.25 * (i % 10) - 1.125, 0.125 + 0.25 * math.floor(i / 10) },
      size = counts.cube(0.25),
      tag = "crate",
    }
  end
  local highest = 1 + (6 * (1 + G * world.dt)) ^ 2 / (2 * G)
  for _ = 1, 300 do
    world:step()
    for _, body in ipairs(world:bodies()) do
      assert(body.tag ~= "crate" or body.pos.y < highest)
    end
  end
end

tests["a crank that can't go round stalls at the dead point, though its motor has no limit"] = function()
  local world, links = lob.world { planar = true, gravity = 0 }, {}
  local pins = { lob.vec(0, 0), lob.vec(0, 1), lob.vec(1, 0.5), lob.vec(1, 0) }
  for i = 1, 3 do
    local line = pins[i + 1] - pins[i]
    local rot = lob.rot { angle = math.deg(math.atan(line.y, line.x)) }
    links[i] = world:box {
      pos = pins[i] + line / 2,
      size = { line:length(), 0.05, 0.05 },
      rot = rot,
      ignore = "link",
      tag = "link",
    }
  end
  local crank = world:hinge { b = links[1], pos = pins[1], motor = 10 }
  for i = 2, 4 do
    world:hinge { a = links[i - 1], b = links[i], pos = pins[i] }
  end
  world:run(2)
  local reach = math.sqrt(1.25) + 0.5
  near(crank.angle, math.deg(math.acos(1 - reach ^ 2 / 2)) - 90, 0.5)
  near(links[3].pos:distance(pins[4]), 0.25, 1e-3)
  near(links[2].pos:distance(pins[4]), reach - math.sqrt(1.25) / 2, 0.01)
end

return tests
