local check = require "check"
local lob = require "lob"

local vec, near, equal, uniform, sqrt, G = lob.vec, check.near, check.equal, check.uniform, math.sqrt, check.G

--- Lays cubes evenly about x = 0, `width(course)` of them in each course from 0. Returns the mirror image of each.
local function lay_courses(world, courses, bounce, width)
  local twins = {}
  for course = 0, courses - 1 do
    local row, last = {}, width(course) - 1
    for i = 0, last do
      row[i] = world:box { pos = { (i - last / 2) / 2, course / 2 + 0.25 }, size = { 0.5, 0.5, 0.5 }, bounce = bounce }
    end
    for i = 0, last do
      twins[row[i]] = row[last - i]
    end
  end
  return twins
end

return {
  ["a ball thrown at 20 m/s and 45° lands at v²/g"] = function()
    local world = lob.world()
    world:ground()
    near(world:run_until(world:sphere { pos = { 0, 0.1 }, vel = lob.direction(45) * 20 }, "hit").point.x, 400 / G)
  end,
  ["a blow that makes a tower's faces slip leaves none of them closing"] = function()
    check.for_seeds(30, function()
      local world, cubes = lob.world(), {}
      world:ground()
      for i = 1, 10 do
        cubes[i] = world:box { pos = { 0, i / 2 - 0.25 }, size = { 0.5, 0.5, 0.5 }, mass = 1, bounce = 0 }
      end
      world:run(1)
      local pos = { uniform(-0.2, 0.2), uniform(1, 3), -0.6 }
      world:run_until(world:sphere { pos = pos, vel = { 0, 0, 10 }, radius = 0.25, mass = 3, bounce = 0 }, "hit")
      local function rise(cube, point) return (cube.vel + cube.spin:cross(point - cube.pos)).y end
      for i = 2, 10 do
        for _, corner in ipairs { vec(1, -1, 1), vec(1, -1, -1), vec(-1, -1, 1), vec(-1, -1, -1) } do
          local point = cubes[i].pos + corner / 4
          assert(rise(cubes[i - 1], point) - rise(cubes[i], point) < 0.005 * 10)
        end
      end
    end)
  end,
  ["an elastic drop from 2 m still reaches 2 m after 120 s"] = function()
    local world = lob.world()
    world:ground()
    local ball = world:sphere { pos = { 0, 2.1 }, bounce = 1 }
    world:run(120)
    near(world:run_until(ball, "apex").pos.y, 2.1)
  end,
  ["a thousand bullets all rebound from a 1 cm plate at half their speed"] = function()
    check.for_seeds(1000, function()
      local world = lob.world()
      world:box { size = { 0.01, 4, 4 }, kind = "static" }
      local bullet = world:sphere {
        pos = { -uniform(1, 30), uniform(-1, 1), uniform(-1, 1) },
        vel = { 900, 0 },
        radius = 0.005,
        bounce = 0.5,
      }
      world:run(0.1)
      near(bullet.vel.x, -450)
    end)
  end,
  ["a cradle of touching balls passes the whole speed to the last, floating or on a table"] = function()
    for _, gravity in ipairs { 0, G } do
      local world, balls = lob.world { gravity = gravity }, {}
      world:ground { pos = { 0, -0.15 }, friction = 0 }
      for i = 1, 5 do
        balls[i] =
          world:sphere { pos = { i == 1 and -0.37 or 0.3 * (i - 1), 0 }, radius = 0.15, bounce = 1, friction = 0 }
      end
      balls[1]:launch { 1, 0 }
      world:run(1)
      for i = 1, 5 do
        near(balls[i].vel, { i == 5 and 1 or 0, 0 })
      end
    end
  end,
  ["two balls meet when the quadratic says, and exchange the textbook impulse"] = function()
    check.for_seeds(200, function()
      local world, e = lob.world(), math.random()
      local ra, rb, ma, mb =
        check.spread(0.005, 5), check.spread(0.005, 5), check.spread(1e-3, 1e3), check.spread(1e-3, 1e3)
      local normal, time, closing = check.way(), uniform(0.01, 3), check.spread(0.1, 2000)
      local vel = (normal + normal:cross(check.way()) * 2) * closing
      local a = world:sphere {
        pos = -normal * (ra + rb) - vel * time,
        vel = vel,
        radius = ra,
        mass = ma,
        bounce = e,
        friction = 0,
      }
      world:sphere { radius = rb, mass = mb }
      local hit = world:run_until(a, "hit")
      near(hit.time, time)
      near(hit.speed, closing, 1e-8)
      near(hit.impulse, normal * (-(1 + e) * closing / (1 / ma + 1 / mb)), 1e-8)
    end)
  end,
  ["a light ball between a heavy one and a wall counts the digits of π"] = function()
    local world = lob.world { gravity = 0 }
    world:box { pos = { -0.5, 0 }, kind = "static" }
    local light = world:sphere { pos = { 1, 0 }, bounce = 1, friction = 0 }
    world:sphere { pos = { 3, 0 }, vel = { -10, 0 }, mass = 1e6 }
    local hits = check.hits_of(light)
    world:run(5)
    equal(#hits, 3141) -- Galperin's billiards
  end,
  ["every shape stops a ball where its surface is, and names the face"] = function()
    local turn, octahedron =
      lob.rot { angle = 20, yaw = 50, roll = 5 },
      { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 0, 0, 1 }, { 0, 0, -1 } }
    for shape, case in pairs {
      box = { { size = { 9, 1, 2 } }, 0.5 },
      capsule = { { radius = 0.3, length = 4 }, 0.3 },
      hull = { { points = octahedron }, 1 },
      terrain = { { heights = { { 1, 1, 1 }, { 1, 1, 1 } }, size = { 5, 0.7, 5 } }, 0.7 },
      ground = { {}, 0 },
    } do
      local world = lob.world { gravity = 0 }
      local body = world[shape](world, check.with(case[1], { rot = turn, kind = "static" }))
      local ray = world:raycast(turn * vec(0, 6), turn * vec(0, -1))
      world:sphere { pos = turn * vec(0, 6), vel = turn * vec(0, -3), radius = 0.2 }
      local hit = world:run_until(body, "hit")
      near(hit.time, (5.8 - case[2]) / 3)
      near(ray.distance, 6 - case[2])
      equal(hit.face, "up")
    end
  end,
  ["a ball meets a ring's tube, from outside or from within"] = function()
    for _, x in ipairs { 0.94, 1.06 } do
      local world = lob.world()
      world:ring { radius = 1, tube = 0.02 }
      local ball = world:sphere { pos = lob.direction(0, 37) * x + { 0, 2 }, radius = 0.08 }
      near(world:run_until(ball, "hit").time, sqrt(2 * (2 - 0.08) / G)) -- 0.06, 0.08, 0.1
    end
  end,
  ["crossed edges meet on time, and a turning bar strikes with its corner"] = function()
    local world = lob.world { gravity = 0 }
    world:box { size = { 4, 1, 1 }, rot = lob.rot { roll = 45 } }
    local upper = world:box { pos = { 0, 5 }, vel = { 0, -2 }, size = { 1, 1, 4 }, rot = 45 }
    near(world:run_until(upper, "hit").time, (5 - sqrt(2)) / 2)

    world = lob.world { gravity = 0 }
    world:ground()
    local bar = world:box { pos = { 0, 0.8 }, size = { 2, 0.2, 0.2 }, spin = 50 }
    near(world:run_until(bar, "hit").time, (math.asin(0.8 / sqrt(1.01)) - math.atan(0.1)) / 50)
  end,
  ["a box dropped flat bounces flat, across a seam or a ring too"] = function()
    for _, floor in ipairs { "ground", "tiles", "ring" } do
      local world = lob.world()
      if floor == "ground" then world:ground() end
      if floor == "ring" then world:ring { pos = { 0, -0.01 }, radius = 0.3 } end
      for side = -1, floor == "tiles" and 1 or -2, 2 do
        world:box { pos = { side + 0.1, -0.5 }, size = { 2, 1, 2 }, kind = "static" }
      end
      local box = world:box { pos = { 0, 2.25 }, size = { 1, 0.5, 1 }, bounce = 0.5 }
      near(world:run_until(box, "apex").pos, { 0, 0.75 })
      near(box.spin, { 0, 0 })
    end
  end,
  ["two balls that strike a resting stack from both sides rebound as from a wall"] = function()
    for height = 1, 4 do
      for _, bounce in ipairs { 0, 0.5, 0.9 } do
        local world, balls, top = lob.world { planar = height % 2 == 0 }, {}, nil
        world:ground()
        for i = 1, height do
          top = world:box { pos = { 0, i / 4 - 0.125 }, size = { 0.25, 0.25, 0.25 }, bounce = bounce }
        end
        for side = -1, 1, 2 do
          local pos = { 1.25 * side, top.pos.y + 0.045 }
          balls[side] = world:sphere { pos = pos, vel = { -8 * side, 0 }, radius = 0.1, bounce = bounce, friction = 0 }
        end
        world:run(1.025 / 8 + 1e-4)
        near(top.vel, { 0, 0 }, 1e-6)
        near(balls[1].vel.x, 8 * bounce, 1e-6)
        near(balls[-1].vel.x, -8 * bounce, 1e-6)
      end
    end
  end,
  ["three stacked balls that are struck from both sides scatter as their own mirror image"] = function()
    local world, pairs_of = lob.world { planar = true }, { {}, {} }
    world:ground()
    local top = world:sphere { pos = { 0, 0.125 * (1 + math.sqrt(3)) }, radius = 0.125, bounce = 0.9 }
    for side = -1, 1, 2 do
      pairs_of[1][side] = world:sphere { pos = { 0.125 * side, 0.125 }, radius = 0.125, bounce = 0.9 }
      pairs_of[2][side] =
        world:sphere { pos = { 1.25 * side, 0.4 }, vel = { -8 * side, 0 }, radius = 0.15, mass = 5, bounce = 0.9 }
    end
    world:run(0.2)
    near(top.vel.x, 0, 1e-6)
    for _, pair in ipairs(pairs_of) do
      near(pair[1].vel, pair[-1].vel * vec(-1, 1, 1), 1e-6)
    end
  end,
  ["a shot on three balls that have begun to slump parts the lower two evenly"] = function()
    local world = lob.world { planar = true }
    world:ground()
    local function ball(x, y, radius, mass)
      return world:sphere { pos = { x, y }, radius = radius, mass = mass, bounce = 0.9, friction = 0.2 }
    end
    local left, right = ball(-0.2, 0.2, 0.2, 1), ball(0.2, 0.2, 0.2, 1)
    ball(0, 0.2 + 0.2 * math.sqrt(3), 0.2, 1)
    ball(0, 2.3, 0.15, 2)
    world:run(0.6)
    assert(right.vel.x > 2, "they were not struck")
    near(left.vel, right.vel * vec(-1, 1, 1), 1e-3)
  end,
  ["a blow on the middle of a bouncing pyramid or wall leaves it its own mirror image"] = function()
    local function strike(planar, bounce, narrowing)
      local world = lob.world { planar = planar }
      world:ground()
      local twins = lay_courses(world, 3, bounce, function(course) return 3 - narrowing * course end)
      local size = { narrowing == 0 and 0.8 or 0.3, 0.4, 0.5 }
      local hammer = world:box { pos = { 0, 2.2 }, vel = { 0, -8 }, size = size, mass = 3, bounce = bounce }
      world:run_until(hammer, "hit")
      world:run(1e-4)
      assert(hammer.vel.y > -7, "it was not slowed")
      for body, twin in pairs(twins) do
        near(body.vel, twin.vel * vec(-1, 1, 1), 1e-3)
      end
    end
    for _, bounce in ipairs { 0.3, 0.6, 0.9 } do
      for narrowing = 0, 1 do
        strike(true, bounce, narrowing)
        strike(false, bounce, narrowing)
      end
    end
  end,
  ["a small wall that is struck in the middle of its face is still even once it has rattled"] = function()
    for _, wall in ipairs { { 2, 0.2 }, { 2, 0.95 }, { 3, 0.6 }, { 3, 0.95 } } do
      local world, courses, bounce = lob.world(), wall[1], wall[2]
      world:ground()
      local twins = lay_courses(world, courses, bounce, function(course) return courses - course % 2 end)
      world:run(0.5)
      local ball = { pos = { 0, courses / 4 + 0.1, -1 }, vel = { 0, 0, 8 }, radius = 0.3, mass = 3, bounce = bounce }
      world:run_until(world:sphere(check.with(ball, { gravity_scale = 0 })), "hit")
      world:run(0.015)
      for body, twin in pairs(twins) do
        assert(body.vel:length() > 0, "the blow did not reach it")
        near(body.vel, twin.vel * vec(-1, 1, 1), 1e-3)
      end
    end
  end,
  ["two tilted boxes that meet rim to rim part as each other's mirror image"] = function()
    check.for_seeds(20, function()
      local world, twins = lob.world { gravity = 0 }, {}
      local tilt, yaw, speed = check.uniform(0.1, 15), check.pick(0, check.uniform(-15, 15)), check.uniform(1, 9)
      for side = -1, 1, 2 do
        local rot = lob.rot(vec(0, 1, 0), side * yaw) * lob.rot(vec(0, 0, 1), side * tilt)
        twins[side] = world:box { pos = { side, 0 }, vel = { -side * speed, 0 }, rot = rot, bounce = 0.7 }
      end
      world:run_until(twins[1], "hit")
      assert(twins[1].vel.x > -0.9 * speed, "they were not struck")
      near(twins[1].vel, twins[-1].vel * vec(-1, 1, 1))
      near(twins[1].spin, twins[-1].spin * vec(1, -1, -1))
    end)
  end,
  ["stacks that touch at their corners stay even when they are struck from both sides"] = function()
    for _, bounce in ipairs { 0.2, 0.6, 0.95 } do
      local world, twins = lob.world { planar = true }, {}
      world:ground()
      for y = 0.25, 1.75, 0.5 do
        local box = { size = { 0.5, 0.5, 0.5 }, bounce = bounce }
        twins[world:box(check.with(box, { pos = { -0.25, y } }))] = world:box(check.with(box, { pos = { 0.25, y } }))
      end
      world:run(0.5)
      local ball = { radius = 0.3, mass = 3, bounce = bounce, gravity_scale = 0 }
      local left = world:sphere(check.with(ball, { pos = { -2, 0.7 }, vel = { 6, 0 } }))
      twins[left] = world:sphere(check.with(ball, { pos = { 2, 0.7 }, vel = { -6, 0 } }))
      world:run_until(left, "hit")
      world:run(1e-4)
      assert(left.vel.x < 3, "it was not slowed")
      for body, twin in pairs(twins) do
        near(body.vel, twin.vel * vec(-1, 1, 1), 1e-3)
      end
    end
  end,
  ["a ball bounces off a resting crate as it does off the floor"] = function()
    local world = lob.world()
    world:ground()
    world:box { pos = { 0, 0.5 } }
    local ball = world:sphere { pos = { 0, 3.1 }, bounce = 0.6 }
    near(world:run_until(ball, "apex").pos.y, 1.1 + 2 * 0.36, 1e-6)
  end,
  ["the smaller bounce and friction of those set apply"] = function()
    local function rebound(floor, ball)
      local world = lob.world { gravity = 0 }
      world:ground(floor)
      local body = world:sphere(check.with(ball, { pos = { 0, 1 }, vel = { 20, -2 } }))
      world:run(1)
      return body.vel
    end
    near(rebound({}, {}), { 19, 0 })
    near(rebound({}, { bounce = 0.9, friction = 1 }), { 20 - 3.8, 1.8 })
    near(rebound({ bounce = 0.25, friction = 0.1 }, { bounce = 0.9, friction = 1 }), { 20 - 0.25, 0.5 })
  end,
  ["inertia is that of the solid"] = function()
    local world, corners = lob.world(), {}
    for i = 0, 7 do
      corners[i + 1] = lob.rot(30) * vec(i % 2, math.floor(i / 2) % 2 * 2, math.floor(i / 4) * 3)
    end
    local hull = world:hull { points = corners, mass = 12, spin = lob.direction(30) }
    near(hull.angular_momentum, lob.direction(30) * 13)
    near(hull.pos, lob.rot(30) * vec(0.5, 1, 1.5))
    near(world:sphere({ radius = 2, hollow = true, mass = 3, spin = 1 }).energy, 4)
    -- A cylinder of volume 2π and a ball of 4π/3, each half of that 3/8 beyond an end.
    near(
      world:capsule({ radius = 1, length = 2, spin = 1 }).angular_momentum.z,
      0.6 * (1 / 4 + 4 / 12) + 0.4 * (83 / 320 + (11 / 8) ^ 2)
    )
  end,
  ["a free symmetric top precesses at L over its transverse inertia"] = function()
    local world = lob.world { gravity = 0 }
    local top = world:box { size = { 3, 1, 1 }, mass = 12, spin = { 7, 2, 0 } }
    world:run(20)
    local momentum = vec(2 * 7, 10 * 2)
    near(top.rot * vec(1, 0), lob.rot(momentum, math.deg(momentum:length() / 10 * 20)) * vec(1, 0))
    near(top.angular_momentum, momentum)
  end,
  ["a box that lands flat, a hair off level, leaves as the closed form says"] = function()
    check.for_seeds(100, function()
      local world, speed, slip, bounce = lob.world { gravity = 0 }, check.uniform(1, 9), check.uniform(0, 0.1), 0.3
      world:ground()
      local size = vec(check.uniform(0.4, 1), 0.3, check.uniform(0.4, 1))
      local tilt = lob.rot(check.way(), 1e-9)
      local box = world:box { pos = { 0, 1 }, size = size, rot = tilt, vel = { slip, -speed }, bounce = bounce }
      world:run(1 / speed)
      near(box.vel, { 0, bounce * speed }) -- all four corners stick and rebound alike, so it does not turn
      near(box.spin, { 0, 0 })
    end)
  end,
  -- Nothing in it takes any energy out. The wall is struck part of the way through a step, and off the bottom of the swing.
  ["a pendulum with a perfect bounce keeps its energy against a wall"] = function()
    check.for_seeds(12, function()
      local world, angle = lob.world(), uniform(20, 60)
      world:box { kind = "static", pos = { uniform(0, 0.4), -1 }, size = { 0.2, 1 } }
      local bob = world:sphere { pos = lob.direction(-90 - angle), radius = 0.05, bounce = 1, friction = 0 }
      world:rod { a = { 0, 0 }, b = bob }
      world:run(20)
      near((bob.vel:dot(bob.vel) / 2 + G * (bob.pos.y + 1)) / (G * (1 - math.cos(math.rad(angle)))), 1, 0.005)
    end)
  end,
  -- Equal balls swap their speeds.
  ["a blow bounces across a contact that has just opened, by however little"] = function()
    for gap = 0, 2e-4, 1e-5 do
      local world = lob.world { gravity = 0 }
      local function ball(x) return world:sphere { pos = { x, 0 }, radius = 0.1, bounce = 1, friction = 0 } end
      local near_ball, far_ball, wait = ball(0), ball(0.2), 0.002
      near_ball.force = { 1e-3, 0 }
      world:run(0.05)
      local accel = 2 * gap / wait ^ 2
      near_ball.force, far_ball.force = { 0, 0 }, { accel, 0 }
      ball(near_ball.pos.x - 0.2 - wait).vel = { 1, 0 }
      world:run(2 * wait)
      near(near_ball.vel.x, accel * (wait + gap / (1 - accel * wait)), 1e-3)
    end
  end,
  ["a planar world keeps bodies in their plane"] = function()
    local world = lob.world { planar = true, wind = { 0, 0, 9 } }
    world:ground { rot = lob.rot { roll = 20 } }
    local box = world:box { pos = { 0, 3, 0.2 }, vel = { 1, 0, 5 }, spin = { 3, 3, 3 }, drag = 1, bounce = 0.5 }
    world:run(3)
    equal(box.pos.z, 0.2)
    near(box.rot * vec(0, 0, 1), { 0, 0, 1 })
  end,
  ["ignored tags pass through each other"] = function()
    local world = lob.world { gravity = 0 }
    world:box { pos = { 2, 0 }, kind = "static", tag = "glass" }
    local wall = world:box { pos = { 5, 0 }, kind = "static" }
    equal(world:run_until(world:sphere { vel = { 1, 0 }, ignore = { "smoke", "glass" } }, "hit").other, wall)
  end,
}
