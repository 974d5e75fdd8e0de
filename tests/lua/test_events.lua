local check = require "check"
local lob = require "lob"

local vec, near, equal, sqrt, G = lob.vec, check.near, check.equal, math.sqrt, check.G

return {
  ["each crate on a plank comes to rest once, though something else on it does not"] = function()
    for _, mover in ipairs { "ball", "pendulum" } do
      local world, rests = lob.world { planar = true }, 0
      world:ground()
      local plank = world:box { pos = { 0, 0.1 }, size = { 60, 0.2, 2 }, mass = 1000 }
      for i = 1, 13 do
        world:box({ pos = { -i, 0.6 }, size = { 0.5, 0.5, 0.5 } }):on("rest", function() rests = rests + 1 end)
      end
      local ball = world:sphere { pos = { 6, mover == "ball" and 0.4 or 2 }, radius = 0.2, vel = { 0.3, 0 } }
      ball:on("rest", error)
      if mover == "pendulum" then world:rod { a = plank, a_pos = { 5, 3 }, b = ball } end
      world:run(20)
      check.equal(rests, 13)
    end
  end,
  ["balls that press on each other in a heap have hit each other"] = function()
    check.for_seeds(4, function()
      local world, balls, met = lob.world { planar = true }, {}, {}
      world:ground()
      for side = -1.6, 1.6, 3.2 do
        world:box { pos = { side, 15 }, size = { 0.2, 30, 1.4 }, kind = "static" }
      end
      for i = 0, 199 do
        local pos = { (i % 7 - 3) * 0.4 + check.uniform(0, 0.04), 1 + math.floor(i / 7) * 0.4 }
        balls[i + 1], met[i + 1] = world:sphere { pos = pos, radius = check.uniform(0.1, 0.16), bounce = 0 }, {}
        balls[i + 1]:on("hit", function(hit) met[i + 1][hit.other] = true end)
      end
      world:run(5)
      for i, ball in ipairs(balls) do
        for _, contact in ipairs(ball:contacts()) do
          assert(met[i][contact.other] or contact.force:length() < G)
        end
      end
    end)
  end,
  ["each body hears its own side of a hit, and the world hears it once"] = function()
    local world = lob.world { gravity = 0 }
    local wall = world:box { pos = { 3, 0 }, kind = "static" }
    local ball = world:sphere { vel = { 2, 0 }, mass = 3, bounce = 0.5 }
    local own, walls, all = check.hits_of(ball), check.hits_of(wall), check.hits_of(world)
    world:run(2)
    equal(#own + #walls + #all, 3)
    equal(all[1].body, ball)
    near(own[1].normal, { -1, 0 })
    near(own[1].impulse, { -9, 0 })
    near(own[1].vel, { 2, 0 })
    near(walls[1].impulse, { 9, 0 })
    equal(own[1].face .. own[1].other_face .. walls[1].face, "rightleftleft")
  end,
  ["timers fire on time and in order, and can be cancelled"] = function()
    local world, log = lob.world(), {}
    local function note(text)
      return function() log[#log + 1] = text .. world.time end
    end
    local ticker = world:every(0.25, note "t")
    world:after(0.5, note "a")
    world:after(0.3, note "never"):cancel()
    world:after(0.8, function() ticker:cancel() end)
    world:spawn(function()
      world:wait(0.125)
      note "w"()
      world:wait(1)
      note "w"()
    end)
    world:run(2)
    equal(table.concat(log, " "), "w0.125 t0.25 a0.5 t0.5 t0.75 w1.125")
  end,
  ["time is the exact sum of the runs"] = function()
    local world = lob.world()
    for _ = 1, 600 do
      world:step()
    end
    for _ = 1, 10 do
      world:run(0.1)
    end
    equal(world.time, 11)
  end,
  ["an apex is announced once, at v/g, and not for a drop"] = function()
    local world, times = lob.world(), {}
    world:sphere { vel = { 1, 12 } }
    world:sphere { pos = { 9, 9 } }
    world:on("apex", function(event) times[#times + 1] = event.time end)
    world:run(5)
    equal(#times, 1)
    near(times[1], 12 / G)
  end,
  ["a sensor times any shape in and out, and notices one moved away"] = function()
    for shape, half in pairs { sphere = 0.1, box = 0.5, capsule = 0.6 } do
      local world = lob.world { gravity = 0 }
      local gate = world:sphere { pos = { 5, 0 }, radius = 1, kind = "static", sensor = true }
      local body = world[shape](world, { vel = { 300, 0 } })
      near(world:run_until(body, "enter").time, (4 - half) / 300)
      near(world:run_until(gate, "leave").time, (6 + half) / 300)
      body.pos, body.vel = { 5, 0 }, { 0, 0 }
      equal(world:run_until(gate, "enter").other, body)
      body.pos = { 500, 0 }
      equal(world:run_until(gate, "leave", 1).other, body)
    end
  end,
  ["run_until gives up with a message"] = function()
    local world = lob.world()
    local event, message = world:run_until(world:sphere { name = "pebble" }, "hit", 2)
    assert(event == nil and world.time == 2)
    check.contains(message, "pebble", "2 s")
  end,
  ["an attached body turns with its parent, and leaves at its speed"] = function()
    local world = lob.world { gravity = 0 }
    local arm, stone = world:box { spin = math.pi / 2, kind = "kinematic" }, world:sphere { pos = { 2, 0 } }
    stone:attach(arm)
    world:run(1)
    near(stone.pos, { 0, 2 })
    arm:remove()
    world:run(1)
    near(stone.pos, { -math.pi, 2 })
  end,
  ["impulses and forces off centre give spin"] = function()
    local world = lob.world { gravity = 0 }
    local a, b = world:sphere { radius = 1, mass = 5 }, world:sphere { pos = { 0, 9 }, radius = 1, mass = 5 }
    a:apply_impulse({ 10, 0 }, { 0, 1 })
    b:apply_force({ 600, 0 }, { 0, 10 })
    world:run(1)
    for _, ball in ipairs { a, b } do
      near(ball.vel, { 2, 0 })
      near(ball.spin, { 0, 0, -5 })
    end
  end,
  ["thrust turns with a spinning body"] = function()
    local world = lob.world { gravity = 0 }
    local rocket = world:sphere { spin = 2, thrust = { 4, 0 } }
    world:run(3)
    near(rocket.pos, { 1 - math.cos(6), 6 - math.sin(6) })
  end,
  ["a blast fades with distance, and does not reach behind a wall"] = function()
    local world = lob.world { gravity = 0 }
    world:box { pos = { 0, 1 }, size = { 4, 0.1, 4 }, kind = "static" }
    local open, hidden = world:sphere { pos = { 3, 0 }, mass = 2 }, world:sphere { pos = { 0, 2 } }
    local pushed = world:explode { pos = { 0, 0 }, radius = 4, impulse = 8 }
    assert(#pushed == 1 and pushed[1] == open and hidden.vel == vec(0, 0))
    near(open.vel, { 1, 0 })
  end,
  ["a blast whose line of sight ends on a seam pushes both sides of a wall alike"] = function()
    for n = 3, 7 do
      local world = lob.world()
      for i = 0, n * n - 1 do
        world:box { pos = { i % n - (n - 1) / 2, math.floor(i / n) + 0.5 } }
      end
      assert(#world:explode { pos = { 0, 1, 1 } } > 0)
      near(world.momentum.x, 0)
    end
  end,
  ["a ray finds the nearest body, within its reach"] = function()
    local world = lob.world()
    local hill = world:terrain { heights = { 0, 2, 0 }, size = { 8, 1, 4 } }
    local found = world:raycast({ -9, 1 }, { 1, 0 })
    equal(found.body, hill)
    near(found.point, { -2, 1 })
    near(found.normal, vec(-1, 2) / sqrt(5))
    assert(world:raycast({ -9, 1 }, { 1, 0 }, 6.9) == nil)
  end,
  ["fields read back, and assigning them changes the flight"] = function()
    local world = lob.world()
    local ball = world:sphere { name = "n", tag = "t", data = { 1 }, color = "red", bounce = 0.3 }
    assert(ball.name == "n" and ball.data[1] == 1 and ball.visible and ball.friction == nil and ball.kind == "dynamic")
    near(ball.area, math.pi / 100)
    world:run(1)
    ball.gravity_scale, ball.bounce, ball.radius, ball.tag = 0, nil, 0.5, "u"
    world:run(1)
    near(ball.pos.y, -1.5 * G)
    near(ball.path:at(1), { 0, -G / 2 })
    assert(ball.bounce == nil and #world:bodies "t" == 0 and world:bodies("u")[1] == ball)
    near(world:box({ size = { 1, 2, 3 } }).area, 22 / 4)
  end,
  ["a trail keeps only its seconds"] = function()
    local world = lob.world()
    world:ground()
    local ball = world:sphere { pos = { 0, 1 }, bounce = 1, trail = 2 }
    world:run(100)
    near(ball.path.duration, 2)
    equal(ball.path:at(2), ball.pos)
  end,
  ["after an error in a handler or a force, the world carries on"] = function()
    local world, broken = lob.world(), true
    local ball = world:sphere { force = function() return broken and error "no" or { 0, G } end }
    world:after(1, error)
    assert(not pcall(world.run, world, 2))
    broken = false
    assert(not pcall(world.run, world, 2) and world.time == 1)
    world:run(1)
    near(ball.pos, { 0, 0 })
  end,
}
