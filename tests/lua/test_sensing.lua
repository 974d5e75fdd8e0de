-- Sensors that change or ride, timers on round times, and the queries that find what is near.
local check = require "check"
local lob = require "lob"
local scenes = require "scenes"

local vec, near, equal, uniform, pick, G = lob.vec, check.near, check.equal, check.uniform, check.pick, check.G

return {
  ["whatever a script does, enter and leave alternate, and tell the truth"] = function()
    check.for_seeds(300, function()
      local world, bodies, inside, depth = lob.world { gravity = 0 }, {}, {}, 0
      local function add()
        local keys =
          { pos = check.way() * uniform(0, 1.5), vel = check.way(), spin = check.way(), sensor = math.random(3) == 1 }
        bodies[#bodies + 1] = scenes.body(world, 2, check.with(keys, { tag = "any", ignore = "ghost" }))
      end
      local function meddle()
        local body, other = bodies[math.random(#bodies)], bodies[math.random(#bodies)]
        if body.removed or other.removed or depth > 1 then return end
        depth = depth + 1
        pick(
          function() body.tag = pick("any", "ghost", "other") end,
          function() body.kind = pick("static", "dynamic", "kinematic") end,
          function() body.sensor = not body.sensor end,
          function() body.pos = check.way() * uniform(0, 3) end,
          function() body.radius = uniform(0.1, 0.5) end,
          function() body.one_way = pick(nil, { 0, 1 }) end,
          function() pcall(body.attach, body, other) end,
          function() pcall(body.attach, body, other) end,
          function() body:detach() end,
          function() body:remove() end,
          function() body:predict { duration = 0.1, frozen = pick(true, false) } end,
          add
        )()
        depth = depth - 1
      end
      for _, name in ipairs { "enter", "leave" } do
        world:on(name, function(event)
          local pair = { tostring(event.body), tostring(event.other), event.body.pos and event.other.pos and nil }
          table.sort(pair)
          local key = table.concat(pair, ", ")
          assert((inside[key] ~= nil) == (name == "leave"), name .. " is out of turn for " .. key)
          inside[key] = name == "enter" and event or nil
          if math.random(4) == 1 then meddle() end
        end)
      end
      for _ = 1, 6 do
        add()
      end
      for _ = 1, 30 do
        world:run(pick(0, 0.1))
        meddle()
      end
      depth = 9
      world:run(0)
      for key, event in pairs(inside) do
        assert(
          event.body.sensor ~= event.other.sensor and event.body.pos:distance(event.other.pos) < 3.5,
          key .. " never parted"
        )
      end
      for _, body in ipairs(world:bodies()) do
        body:remove()
      end
      equal(next(inside), nil)
    end)
  end,
  ["every handler hears of an entry before any hears of the leave that a removal brings"] = function()
    local world, heard = lob.world(), {}
    local zone, ball = world:box { kind = "static", sensor = true }, world:sphere { pos = { 0, 2 } }
    ball:on("enter", function() ball:remove() end)
    for _, name in ipairs { "enter", "leave" } do
      zone:on(name, function(event) heard[#heard + 1] = name .. " " .. event.other.mass end)
    end
    zone:on("leave", function(event) event.other:remove() end)
    world:run(1)
    equal(table.concat(heard, ", "), "enter 1.0, leave 1.0")
  end,
  -- The blade's tip is 2 m out, so it meets a post at 90° when the chord between them is the sum of their radii.
  ["a sensor that rides on a turning body senses at the exact instant, but not its carrier"] = function()
    local world, times = lob.world { gravity = 0 }, {}
    local hub = world:box { spin = 1, size = { 3.9, 0.01, 0.01 }, tag = "hub" }
    local post = world:sphere { pos = { 0, 2 }, kind = "static", ignore = "hub" }
    local arm, tip = world:sphere { pos = { 1, 0 } }, world:sphere { pos = { 2, 0 }, sensor = true }
    tip:attach(arm)
    arm:attach(hub)
    for _, name in ipairs { "enter", "leave" } do
      tip:on(name, function(event)
        assert(event.body == tip and event.other == post)
        times[#times + 1] = event.time
      end)
    end
    world:run(3)
    equal(#world:bodies(), 4)
    equal(#times, 2)
    near(times[1], math.pi / 2 - 2 * math.asin(0.05))
    near(times[2], math.pi / 2 + 2 * math.asin(0.05))
  end,
  ["a foot sensor follows a body through flight, landing and sleep"] = function()
    local world, log = lob.world(), {}
    world:ground()
    local hero, foot =
      world:box { pos = { 0, 1.5 } }, world:box { pos = { 0, 1 }, size = { 0.5, 0.2, 0.5 }, sensor = true }
    foot:attach(hero)
    for _, name in ipairs { "enter", "leave" } do
      foot:on(name, function(event) log[#log + 1] = event.time end)
    end
    world:run(2)
    assert(hero.asleep)
    hero:launch { 0, 3 }
    world:run(0.3)
    equal(#log, 2)
    near(log[1], math.sqrt(1.8 / G))
    near(log[2], 2 + (3 - math.sqrt(9 - 0.2 * G)) / G, 1e-4)
  end,
  ["timers fire at every decimal time that a run reaches, however it is sliced"] = function()
    for hundredths = 1, 40 do
      for count = 1, 30 do
        local world, ticks, waits, once = lob.world(), 0, 0, false
        local period, whole = hundredths / 100, hundredths * count / 100
        world:every(period, function() ticks = ticks + 1 end)
        world:spawn(function()
          for _ = 1, 99 do
            world:wait(period)
            waits = waits + 1
          end
        end)
        world:after(whole, function() once = true end)
        for _ = 1, count % 2 == 0 and count or 1 do
          world:run(count % 2 == 0 and period or whole)
        end
        assert(ticks == count and waits == count and once, ("%g s in %g s"):format(period, whole))
        if count % 2 == 1 then equal(world.time, whole) end
      end
    end
  end,
  ["a shot meets a rider on a body that tumbles and bounces"] = function()
    check.for_seeds(20, function()
      local world = lob.world()
      world:ground { tag = "ground" }
      local carrier =
        world:box { pos = { 20, 3 }, size = { 1, 2, 0.5 }, spin = check.way() * 2, bounce = 0.6, tag = "carrier" }
      local rider = world:sphere { pos = { 21.5, 4 } }
      local ball = world:sphere { pos = { 0, 1 }, ignore = { "ground", "carrier" } }
      rider:attach(carrier)
      local shot =
        assert(ball:aim(pick({ to = rider, time = uniform(0.3, 2) }, { to = rider, speed = 30, avoid = true })))
      ball:launch(shot)
      world:run(shot.time)
      near(ball.pos, rider.pos, 1e-6)
    end)
  end,
  ["overlap finds just the balls that a ball or a turned box reaches"] = function()
    check.for_seeds(100, function()
      local world, balls = lob.world { gravity = 0 }, {}
      for i = 1, 30 do
        local kind = pick("static", "kinematic")
        balls[i] = world:sphere {
          pos = check.way() * uniform(0, 4),
          radius = uniform(0.1, 0.5),
          kind = kind,
          vel = kind ~= "static" and check.way() or nil,
          tag = pick("a", "b"),
        }
      end
      world:run(pick(0, 1))
      balls[1].pos = check.way()
      local pos, rot, half, radius = check.way(), check.turn(), vec(2, 1, 0.5), pick(nil, 2)
      local wanted = {}
      for _, ball in ipairs(balls) do
        local own = rot:inverse() * (ball.pos - pos)
        local out = vec(
          math.max(math.abs(own.x) - half.x, 0),
          math.max(math.abs(own.y) - half.y, 0),
          math.max(math.abs(own.z) - half.z, 0)
        )
        if
          (radius and own:length() - radius or out:length()) <= ball.radius
          and ball.tag == "a"
          and ball ~= balls[2]
        then
          wanted[#wanted + 1] = ball
        end
      end
      local found = world:overlap {
        pos = pos,
        rot = rot,
        radius = radius,
        size = not radius and half * 2 or nil,
        ignore = { "b", balls[2] },
      }
      equal(#found, #wanted)
      for i, ball in ipairs(wanted) do
        equal(found[i], ball)
      end
    end)
  end,
  ["contacts carry the weight of a crate on a slope, awake or asleep, in one entry"] = function()
    local world, tilt = lob.world(), lob.rot(20)
    local slope = world:chain { points = { { -3, 0 }, { -0.1, 0 }, { 0.2, 0 }, { 3, 0 } }, rot = tilt, depth = 3 }
    local crate = world:box { pos = tilt * { 0, 0.5 }, rot = tilt, mass = 4 }
    equal(#crate:contacts(), 1)
    for _, seconds in ipairs { 0.1, 2 } do
      world:run(seconds)
      local contacts = crate:contacts()
      assert(#contacts == 1 and contacts[1].other == slope)
      near(contacts[1].normal, tilt * { 0, 1 }, 1e-6)
      near(contacts[1].force, { 0, 4 * G }, 5e-3)
      near(slope:contacts()[1].force, { 0, -4 * G }, 5e-3)
    end
    crate:launch { 0, 5 }
    world:run(0.01)
    equal(#crate:contacts(), 0)
  end,
  ["a preview with no body equals the throw of a new ball, and leaves no trace"] = function()
    check.for_seeds(100, function(seed)
      local world, _, seconds, side = scenes.room()
      math.randomseed(seed)
      local twin = scenes.room()
      local keys, ends =
        { vel = check.way() * (side / seconds), radius = side / 100, bounce = 0.7, drag = pick(0, 0.3) }, {}
      world:run(seconds / 4)
      twin:run(seconds / 4)
      local path = world:predict(check.with(keys, { from = { 0, 0 }, duration = seconds / 2 }))
      for i, each in ipairs { world, twin } do
        local ball = each:sphere(keys)
        each:run(seconds / 2)
        equal(ball.pos, (path:at(seconds / 2)))
        ends[i] = scenes.state(each:bodies()) .. tostring(ball)
      end
      equal(ends[1], ends[2])
    end)
  end,
  ["a frozen preview equals the throw among the same bodies made static"] = function()
    check.for_seeds(200, function()
      local world, bodies, seconds, side = scenes.room()
      world:run(seconds * math.random() / 2)
      local vel, before = check.way() * (4 * side / seconds), scenes.state(bodies)
      local path = bodies[1]:predict { vel = vel, frozen = true, hits = 1, duration = seconds }
      equal(scenes.state(bodies), before)
      local touched = #bodies[1]:contacts() > 0
      for i = 2, #bodies do
        bodies[i].kind = "static"
      end
      bodies[1]:launch(vel)
      local hit = not touched and world:run_until(bodies[1], "hit", seconds)
      if not hit then return end
      equal(path.hits[1].other, hit.other)
      near(path.hits[1].time / seconds, hit.time / seconds, 1e-7)
    end)
  end,
  ["a blast by surface pushes the near end of a long plank"] = function()
    local world = lob.world { gravity = 0 }
    local plank = world:box { pos = { 5, 1.1 }, size = { 10, 0.2, 1 }, mass = 2 }
    equal(#world:explode { pos = { 1, 0 }, radius = 4, impulse = 8 }, 0)
    equal(world:explode({ pos = { 1, 0 }, radius = 4, impulse = 8, by = "surface" })[1], plank)
    near(plank.vel, { 0, 3 })
    near(plank.angular_momentum, { 0, 0, -24 })
  end,
}
