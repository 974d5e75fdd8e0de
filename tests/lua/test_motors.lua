-- Motors that have no limit, and what they drive.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local near, G = check.near, check.G
local tests = {}
local claim = counts.claims_for(tests)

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
  near(crank.angle, math.deg(math.acos(1 - reach ^ 2 / 2)) - 90, 0.01)
  near(links[3].pos:distance(pins[4]), 0.25, 1e-3)
  near(links[2].pos:distance(pins[4]), reach - math.sqrt(1.25) / 2, 0.01)
end

--- A cup of 1 kg that a hinge at the origin swings up through 45 degrees, with rows of 20 balls that just fit it.
local function catapult(count, dt, lid)
  local world = lob.world { planar = true, dt = dt }
  local parts = {
    { shape = "box", pos = { -4, -0.01 }, size = { 2.04, 0.02, 0.34 } },
    { shape = "box", pos = { -5.01, 0.2 }, size = { 0.02, 0.4, 0.34 } },
    { shape = "box", pos = { -2.99, 0.2 }, size = { 0.02, 0.4, 0.34 } },
    lid and { shape = "box", pos = { -4, 0.41 }, size = { 2.04, 0.02, 0.34 } } or nil,
  }
  local cup = world:compound { parts = parts }
  local hinge = world:hinge { b = cup, pos = { 0, 0 }, motor = 0, min = -45, max = 0 }
  local balls = {}
  for i = 0, count - 1 do
    balls[i + 1] = world:sphere { radius = 0.05, pos = { -4.95 + i % 20 * 0.1, 0.05 + math.floor(i / 20) * 0.1 } }
  end
  world:run(1)
  return world, cup, hinge, balls
end

tests["a catapult's row of balls stays on its floor until the arm stops"] = function()
  for _, count in ipairs { 3, 8, 13, 16 } do
    local world, cup, hinge, balls = catapult(count, 1 / 60)
    hinge.motor = -5
    world:run(0.05)
    for _, ball in ipairs(balls) do
      near((cup.rot:inverse() * ball.pos).y, 0.05, 0.005)
    end
  end
end

tests["no ball leaves a closed catapult"] = function()
  for _, count in ipairs { 13, 19, 50 } do
    for _, speed in ipairs { 8, 15 } do
      local world, cup, hinge, balls = catapult(count, 1 / 60, true)
      hinge.motor = -speed
      world:run(0.5)
      for _, ball in ipairs(balls) do
        local place = cup.rot:inverse() * ball.pos
        assert(math.abs(place.x + 4) < 1 and math.abs(place.y - 0.2) < 0.2)
      end
    end
  end
end

tests["a motor goes neither faster nor slower for being near its stop"] = function()
  for _, case in ipairs { { 3, 1 / 960, 3 }, { 50, 1 / 60, 10 }, { 52, 1 / 60, 10 }, { 61, 1 / 60, 10 } } do
    local world, cup, hinge = catapult(case[1], case[2], true)
    hinge.motor = -case[3]
    while hinge.angle > -44.99 and world.time < 1.5 do
      world:run(1e-4)
      assert(-cup.spin.z < 1.01 * case[3], cup.spin.z)
    end
    near(world.time - 1, math.rad(45) / case[3], 0.002)
  end
end

tests["a brake that has held a load at its stop lets it go without a kick"] = function()
  local world, _, hinge, balls = catapult(50, 1 / 480)
  hinge.motor = -3
  world:run(0.01)
  for _, ball in ipairs(balls) do
    near(ball.vel:length(), 3 * ball.pos:length(), 0.03)
  end
end

claim("a mangle whose motors have no limit jams on balls, and fires none out", function(count)
  local world = lob.world { planar = true }
  for side = -1, 1, 2 do
    local roller = world:cylinder { pos = { 0.55 * side, 0 }, radius = 0.5 }
    world:hinge { b = roller, pos = roller.pos, motor = 2 * side }
    world:box { pos = { 0.55 * side, 10.51 }, size = { 0.1, 20 }, kind = "static" }
  end
  local balls = counts.list(count, function(i)
    local pos = { (i - 1) % 3 * 0.25 - 0.25 + 0.02 * math.random(), 0.8 + math.floor((i - 1) / 3) * 0.22 }
    return world:sphere { radius = 0.1, pos = pos }
  end)
  for _ = 1, 90 do
    world:step()
    for _, ball in ipairs(balls) do
      assert(ball.pos.y > 0 and ball.vel.y < 20, ball.vel.y)
    end
  end
end)

tests["a train of gears keeps in mesh, however many there are"] = function()
  local outline, tooth = {}, { { -9, 0.4 }, { -6.6, 0.5 }, { -2.7, 0.58 }, { 2.7, 0.58 }, { 6.6, 0.5 }, { 9, 0.4 } }
  for angle = 0, 330, 30 do
    for _, corner in ipairs(tooth) do
      outline[#outline + 1] = lob.direction(angle + corner[1]) * corner[2]
    end
  end
  local backlash = 30 - 4 * 6.6 -- degrees, at the pitch circle
  for _, count in ipairs { 3, 8, 13 } do
    local world = lob.world { planar = true }
    local axles = counts.list(count, function(i)
      local gear = world:polygon { points = outline, pos = { i, 0 }, rot = i % 2 * 15, depth = 0.2, friction = 0.1 }
      return world:hinge { b = gear, pos = { i, 0 } }
    end)
    axles[1].motor = 20
    for _ = 1, 30 do
      world:step()
      for i = 2, count do
        assert(math.abs(axles[i].turned + axles[i - 1].turned) < backlash)
      end
    end
    near(axles[1].turned, math.deg(10), 0.005)
  end
end

-- The bound is that of any crush: six times the sum of the hand's speed and one step's fall.
tests["a crate that a kinematic hand tows into a jam throws nothing, and stays out of the wall"] = function()
  for _, joint in ipairs { "rope", "rod", "weld", "hinge" } do
    for _, n in ipairs { 1, 3, 5, 13 } do
      local world, crates = lob.world { planar = n > 3 }, {}
      world:ground()
      world:box { kind = "static", pos = { n + 2, 2 }, size = { 1, 4, 40 } }
      for i = 0, n do
        crates[i + 1] = world:box { pos = { i, 0.5 } }
      end
      local hand = world:sphere { pos = { 1, 0.5 }, kind = "kinematic", sensor = true, vel = { 1, 0 } }
      world[joint](world, { a = hand, b = crates[1], pos = joint == "hinge" and crates[1].pos or nil })
      world:after(2.5, function() hand.vel = { 0, 0 } end)
      for _ = 1, 210 do
        world:step()
        for _, crate in ipairs(crates) do
          assert(crate.vel:length() < 6 * (1 + 9.81 / 60) and crate.pos.x < n + 1.5, joint)
        end
      end
    end
  end
end

tests["a ball that was towed against a wall stays there when the tow stops"] = function()
  for _, joint in ipairs { "rod", "weld", "hinge" } do
    local world = lob.world { gravity = 0 }
    world:box { kind = "static", pos = { 2.1, 0 }, size = { 0.2, 4, 4 } }
    local ball = world:sphere { radius = 0.5 }
    local hand = world:sphere { pos = { 1, 0 }, kind = "kinematic", sensor = true, vel = { 1, 0 } }
    world[joint](world, { a = hand, b = ball, pos = joint == "hinge" and ball.pos or nil })
    world:run(3)
    hand.vel = { 0, 0 }
    world:run(2)
    near(ball.pos.x, 1.5, 0.005)
  end
end

--- Returns the deck and one of the crates on it.
local function loaded_deck(world, count, vel)
  local across = math.ceil(math.sqrt(count))
  local deck =
    world:box { pos = { 0, 0.05 }, size = { 0.6 * across + 0.5, 0.1, 0.6 * across }, mass = 20 * count, vel = vel }
  local crates = counts.list(count, function(i)
    local x, z = (i - 1) % across - (across - 1) / 2, math.floor((i - 1) / across) - (across - 1) / 2
    return world:box { pos = { 0.6 * x, 0.2, 0.6 * z }, size = { 0.5, 0.2, 0.5 }, vel = vel }
  end)
  return deck, crates[1]
end

claim("crates slide on from the instant that a rope or a limit stops their cart", function(count)
  for _, case in ipairs { { "rope", 1 }, { "rope", 1.016 }, { "slider", 1 }, { "slider", 1.008 } } do
    local world, run = lob.world(), case[2]
    world:ground { friction = 0 }
    local cart, crate = loaded_deck(world, count, { 1, 0 })
    local from = crate.pos.x
    cart.fixed_rotation = true
    if case[1] == "rope" then
      world:rope { a = { -10, 0.05 }, b = cart, length = 10 + run }
    else
      world:slider { b = cart, min = 0, max = run }
    end
    world:run(2)
    near(crate.pos.x - cart.pos.x - from, 1 / (2 * 0.5 * G), 5e-4)
  end
end)

claim("crates hop as their lift reaches its stop", function(count)
  for _, case in ipairs { { 1, 1 }, { 0.5, 1 }, { 2, 1.01 } } do
    local world, speed, top = lob.world(), case[1], case[2]
    local lift, crate = loaded_deck(world, count, { 0, speed })
    world:slider { b = lift, axis = { 0, 1 }, motor = speed, min = 0, max = top }
    world:run(top / speed - 0.01)
    for _ = 1, 200 do
      world:run(1e-4)
      assert(crate.vel.y < 1.005 * speed, crate.vel.y)
    end
    near(math.sqrt(crate.vel.y ^ 2 + 2 * G * (crate.pos.y - 0.2 - top)) / speed, 1, 0.005)
  end
end)

return tests
