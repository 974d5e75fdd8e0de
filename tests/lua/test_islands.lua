-- The ways in which islands save time must not show in their results.
local check = require "check"
local lob = require "lob"
local scenes = require "scenes"

local near, equal, G = check.near, check.equal, check.G

local function pyramids(options, count, base)
  local world = lob.world(options)
  world:ground()
  for z = 1, count do
    for row = 0, base - 1 do
      for column = 0, base - 1 - row do
        world:box { pos = { column + row / 2, row + 0.5, 2.5 * z }, friction = 0.6 }
      end
    end
  end
  local bodies = world:bodies()
  return world, bodies[#bodies]
end

return {
  ["any number of threads gives the same bits, watched or not"] = function()
    local function topple(threads)
      local world, apexes = pyramids({ threads = threads, sleep = false }, 4, 5), 0
      if threads > 2 then world:on("apex", function() apexes = apexes + 1 end) end
      world:run(0.5)
      for z = 1, 3 do
        world:sphere { pos = { -2, z, 2.5 * z }, vel = { 9, 0.5, 3 }, radius = 0.4, mass = 6 }
      end
      world:run(0.5)
      world.threads = threads + 1
      world:run(0.7)
      assert(threads <= 2 or apexes >= 3, "each ball rises, so the watcher must have been called")
      return scenes.state(world:bodies())
    end
    local alone = topple(1)
    equal(topple(2), alone)
    equal(topple(7), alone)
  end,
  ["a heap stays in its room and gains no energy, and a shot through it equals its preview"] = function()
    check.for_seeds(12, function()
      local world, bodies, side = scenes.heap()
      local first = scenes.energy(world, bodies, -side)
      local lowest = first
      for _ = 1, 20 do
        world:run(0.06 * math.sqrt(side))
        local energy = scenes.energy(world, bodies, -side)
        assert(energy <= first * (1 + 1e-4) and energy <= lowest + 1e-3 * first, "the energy rose")
        lowest = math.min(lowest, energy)
      end
      bodies[1].vel = check.way() * check.spread(1, 300)
      local path = bodies[1]:predict { duration = 0.1 }
      world:run(0.1)
      equal(path:at(0.1), bodies[1].pos)
      for _, body in ipairs(bodies) do
        assert(math.max(math.abs(body.pos.x), math.abs(body.pos.y), math.abs(body.pos.z)) < side / 2, "a body left")
      end
    end)
  end,
  ["a pyramid that is kept awake stands for a minute"] = function()
    local world, top = pyramids({ sleep = false }, 1, 8)
    world:run(60)
    assert(not top.asleep and top.pos:distance { 3.5, 7.5, 2.5 } < 1e-3)
  end,
  ["two hundred stacks stand when the rail that touched them all slides away"] = function()
    local world, tops = lob.world(), {}
    world:ground()
    local rail = world:box { pos = { 100, 0.25, -0.5 }, size = { 202, 0.5, 0.5 }, mass = 20 }
    for x = 1, 200 do
      for y = 0, 8 do
        tops[x] = world:box { pos = { x, 0.25 + y / 2 }, size = { 0.5, 0.5, 0.5 } }
      end
    end
    world:run(0.05)
    rail:launch { 0, 0, -2 }
    world:run(0.5)
    for x, top in ipairs(tops) do
      near(top.pos, { x, 4.25 }, 1e-4)
    end
  end,
  ["a tower of thirty that is kept awake stands for a minute"] = function()
    local world, top = lob.world { sleep = false }, nil
    world:ground()
    for y = 0.5, 30 do
      top = world:box { pos = { 0, y } }
    end
    world:run(60)
    assert(top.pos:distance { 0, 29.5 } < 1e-3)
  end,
  ["a preview into a stack that is awake and still equals the throw"] = function()
    check.for_seeds(6, function()
      local world = pyramids({ sleep = false }, 2, math.random(2, 6))
      world:run(check.uniform(0.1, 1))
      local ball = world:sphere { pos = { -3, 1.7, 2.5 }, vel = { check.spread(6, 300), 1 }, bounce = 0.3, mass = 3 }
      local path = ball:predict { duration = 1 }
      world:run(1)
      assert(path.hits[1] and path:at(1) == ball.pos)
    end)
  end,
  ["a stack that is awake and still falls when its support goes"] = function()
    local world = lob.world { sleep = false }
    local shelf, top = world:box { kind = "static" }, nil
    for y = 1, 3 do
      top = world:box { pos = { 0, y } }
    end
    world:run(2)
    shelf:remove()
    world:run(1)
    near(top.pos.y, 3 - G / 2, 1e-4)
  end,
  ["a slide too slow to notice at first is not held still"] = function()
    local slope, friction = math.rad(20), math.tan(math.rad(20)) - 5e-5
    local world = lob.world { sleep = false, gravity = lob.vec(math.sin(slope), -math.cos(slope)) * G }
    world:ground()
    local box = world:box { pos = { 0, 0.5 }, friction = friction }
    world:run(60)
    near(box.pos.x, G * (math.sin(slope) - friction * math.cos(slope)) * 60 ^ 2 / 2, 0.005)
  end,
  ["a crowd that slides slowly is not held still"] = function()
    local world, top = pyramids({ sleep = false }, 1, 6)
    world:run(2)
    world.gravity = { 0.03, -G }
    world:bodies()[1].friction = 0
    world:run(10)
    near(top.pos.x - 2.5, 0.03 * 10 ^ 2 / 2, 0.005)
  end,
  ["a ball that has rolled a long way strikes on time"] = function()
    local world = lob.world()
    world:ground()
    world:box { pos = { 41, 0 }, size = { 1, 4 }, kind = "static" }
    local ball = world:sphere { pos = { 0, 0.5 }, radius = 0.5, vel = { 3, 0 }, spin = -6 }
    near(world:run_until(ball, "hit").time, 40 / 3, 1e-6)
  end,
  ["a ball falls on when the ground that it was about to strike goes"] = function()
    local world = lob.world { gravity = 10 }
    local ground, ball = world:ground(), world:sphere { pos = { 0, 0.3 } }
    world:box { pos = { 0, -20.3 }, kind = "static" }
    world:run(0.1)
    ground:remove()
    near(world:run_until(ball, "hit").time, 2) -- 20 m down
  end,
  ["an apex is heard by a handler added in mid-flight, and only once"] = function()
    for _, on_world in ipairs { true, false } do
      local world, times = lob.world { gravity = 10 }, {}
      local ball = world:sphere { vel = { 1, 4 } }
      local owner = on_world and world or ball
      world:run(0.39)
      owner:on("apex", print):cancel()
      owner:on("apex", function(event) times[#times + 1] = event.time end)
      world:run(1)
      equal(#times, 1)
      near(times[1], 0.4)
    end
  end,
}
