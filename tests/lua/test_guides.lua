-- Jointed bodies that lie flush on other things.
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

local function pendulum(world, joint, shape, length, angle, reach)
  local top = lob.vec(0, length + (reach or 0.1), 0)
  local size = shape == "box" and counts.cube(0.2) or nil
  local bob = world[shape](
    world,
    { radius = not size and 0.1 or nil, size = size, pos = top + lob.direction(-90 - angle) * length }
  )
  local is_line = joint == "rod" or joint == "rope"
  world[joint](world, is_line and { a = top, b = bob } or { b = bob, pos = top })
  return bob
end

tests["a pendulum that just reaches the floor swings over it"] = function()
  local cases =
    { { "rod", "box" }, { "rope", "sphere" }, { "ball_joint", "sphere" }, { "hinge", "cylinder" }, { "rod", "sphere" } }
  for i = 1, 40 do
    local case, length, angle = cases[i % #cases + 1], 0.3 + 2 * math.random(), 10 + 80 * math.random()
    local world = lob.world { planar = i % 2 == 0 }
    local floor = i % 3 == 0 and world:ground {} or world:box { pos = { 0, -0.5 }, size = { 9, 1, 1 }, kind = "static" }
    local bob = pendulum(world, case[1], case[2], length, angle)
    floor.bounce, bob.bounce = i % 4 / 3, 1
    bob:on("hit", function() error "it hit the floor" end)
    local energy = world.energy.total
    world:run(3)
    near(world.energy.total, energy, 1e-3 * 9.81 * (bob.mass * length) * (1 - math.cos(math.rad(angle))))
  end
end

tests["so does a ball on a V of two rods, and a block on two parallel ones"] = function()
  for _, angle in ipairs { 10, 30, 60 } do
    local pos, size = lob.vec(0, 1.1) + lob.direction(-90 - angle), lob.vec(0.6, 0.2, 0.2)
    for _, is_ball in ipairs { true, false } do
      local world = lob.world()
      world:ground()
      local bob = is_ball and world:sphere { pos = pos, radius = 0.1 } or world:box { pos = pos, size = size }
      for side = -1, 1, 2 do
        local aside = is_ball and lob.vec(0, 0, 0.4 * side) or lob.vec(0.25 * side, 0)
        world:rod { a = lob.vec(0, 1.1) + aside, b = bob, b_pos = is_ball and pos or pos + aside }
      end
      local energy = world.energy.total
      world:run(3)
      near(world.energy.total, energy, 1e-3 * G * (1 - math.cos(math.rad(angle))))
    end
  end
end

tests["one that is a millimetre too long strikes it"] = function()
  for _, joint in ipairs { "rod", "hinge" } do
    local world = lob.world {}
    world:ground {}
    local bob = pendulum(world, joint, "sphere", 1, 60, 0.099)
    world:run(2)
    near(bob.pos.y, 0.1, 1e-4)
    assert(bob.pos.x < 0, bob.pos.x)
  end
end

claim("such a pendulum hands its speed down a row of balls on the floor", function(count)
  local world = lob.world {}
  world:ground { bounce = 0, friction = 0 }
  local bob = pendulum(world, "rod", "sphere", 1, 60)
  bob.bounce, bob.friction = 1, 0
  local balls = counts.list(
    count,
    function(i) return world:sphere { radius = 0.1, pos = { 0.2 * i, 0.1 }, bounce = 1, friction = 0 } end
  )
  world:run(1)
  near(balls[count].vel.x, math.sqrt(9.81), 0.01)
end)

return tests
