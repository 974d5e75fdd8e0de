local check = require "check"
local lob = require "lob"

local vec, near, uniform, sqrt, G = lob.vec, check.near, check.uniform, math.sqrt, check.G
local CONTACT = 5e-3 -- the promised accuracy

return {
  ["blocks slide and balls roll down slopes at the textbook rates"] = function()
    check.for_seeds(40, function(seed)
      local world, degrees, size = lob.world(), uniform(5, 35), check.spread(0.01, 5)
      local sin, cos, friction = math.sin(math.rad(degrees)), math.cos(math.rad(degrees)), uniform(0, 0.8)
      world:ground { rot = degrees }
      local place = { pos = vec(-sin, cos) * size, rot = degrees, mass = check.spread(1e-3, 1e3) }
      local rolls = seed % 2 == 0
      local body = rolls and world:sphere(check.with(place, { radius = size, friction = 1 }))
        or world:box(check.with(place, { size = vec(4, 2, 4) * size, friction = friction }))
      world:run(2)
      near(body.vel:length(), 2 * G * (rolls and sin * 5 / 7 or math.max(0, sin - friction * cos)), CONTACT)
    end)
  end,
  ["a sliding block stops after v²/2μg, rests and sleeps"] = function()
    local world = lob.world()
    world:ground()
    local block = world:box { pos = { 0, 0.1 }, size = { 1, 0.2, 1 }, vel = { 3, 0, 4 }, friction = 0.4 }
    near(world:run_until(block, "rest").pos, vec(0.6, 0, 0.8) * (25 / (0.8 * G)) + { 0, 0.1 }, CONTACT)
    assert(block.asleep)
    block:apply_impulse { 1, 0 }
    world:step()
    assert(not block.asleep)
  end,
  ["rolling resistance slows a solid ball at 5/7 of its coefficient times g"] = function()
    local world = lob.world()
    world:ground()
    local ball = world:sphere { pos = { 0, 0.1 }, vel = { 2, 0 }, spin = -20, rolling = 0.07 }
    near(world:run_until(ball, "rest").pos.x, 4 / (2 * 0.05 * G), CONTACT)
  end,
  ["a ball sliding off a dome leaves it at two thirds of the height"] = function()
    local world = lob.world()
    world:sphere { radius = 0.9, kind = "static" }
    local ball = world:sphere { pos = lob.direction(88), friction = 0 }
    world:run(3)
    local cosine = 2 / 3 * math.sin(math.rad(88))
    near(ball.vel.x, sqrt(G * cosine) * cosine, CONTACT)
  end,
  ["stacks stand: a tower, a pyramid, and a tonne on a gram"] = function()
    for _, build in ipairs {
      function(world, i) return i <= 15 and world:box { pos = { 0, i - 0.5 } } end,
      function(world, i) return i <= 2 and world:box { pos = { 0, i - 0.5 }, mass = i == 1 and 1e-3 or 1e3 } end,
      function(world, i)
        local last
        for k = 0, 7 - i do
          last = world:box { pos = { k + i / 2, i - 0.5 } }
        end
        return last
      end,
    } do
      local world, top, row = lob.world(), nil, 1
      world:ground()
      for body in function() return build(world, row) or nil end do
        top, row = body, row + 1
      end
      local start = top.pos
      world:run(10)
      near(top.pos - start, { 0, 0 }, 1e-3)
      assert(top.asleep)
    end
  end,
  ["a stack falls when what holds it up is removed"] = function()
    local world = lob.world()
    world:ground()
    local low, high = world:box { pos = { 0, 0.5 } }, world:box { pos = { 0, 1.5 } }
    world:run(2)
    low:remove()
    near(world:run_until(high, "hit").time, 2 + sqrt(2 / G), 1e-6)
  end,
  ["seams between tiles and between terrain cells trip nothing"] = function()
    check.for_seeds(30, function(seed)
      local world, vel, flat = lob.world(), lob.direction(0, uniform(-25, 25)) * uniform(0.3, 6), {}
      for i = 1, 17 do
        flat[i] = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
        for k = -3, seed % 2 == 0 and 3 or -4 do
          world:box { pos = { i - 9, -0.5, 2 * k }, size = { 1, 1, 2 }, kind = "static" }
        end
      end
      if seed % 2 == 1 then world:terrain { heights = flat } end
      local bodies = {
        world:sphere { pos = { -6.3, 0.1, 0.7 }, vel = vel, spin = vec(0, 10):cross(vel), bounce = 0.8 },
        world:box {
          pos = { -6.3, 0.2, -0.4 },
          vel = vel,
          size = { 0.4, 0.4, 0.4 },
          rot = lob.rot { yaw = check.pick(0, 30) },
          friction = 0,
        },
        world:capsule { pos = { -6.3, 0.1, -1.6 }, vel = vel, length = 0.5, friction = 0 },
      }
      for _ = 1, 100 do
        world:step()
        for _, body in ipairs(bodies) do
          near(body.vel, vel, CONTACT)
        end
      end
    end)
  end,
  ["a ball wedged in a groove, or too big for a ring, comes to rest there"] = function()
    local world = lob.world()
    world:ground { rot = 70 }
    world:ground { rot = -70 }
    world:ring { pos = { 0, 9, 5 }, radius = 0.3, tube = 0.1 }
    local wedged = world:sphere { pos = { 0.05, 2 }, radius = 0.2, bounce = 0.7 }
    local seated = world:sphere { pos = { 0.01, 9.5, 5 }, radius = 0.4 }
    world:run(10)
    near(wedged.pos, { 0, 0.2 / math.cos(math.rad(70)) }, 1e-3)
    near(seated.pos, { 0, 9.4, 5 }, 1e-3) -- 0.3, 0.4, 0.5
    assert(wedged.asleep and seated.asleep)
  end,
  ["a moving platform carries a crate, and lifts it"] = function()
    local world = lob.world()
    local platform = world:box { size = { 9, 1, 9 }, kind = "kinematic" }
    local crate = world:box { pos = { 0, 1 } }
    world:run(1)
    platform.vel = { 1, 0.5 }
    world:run(2)
    near(crate.vel, { 1, 0.5 }, CONTACT)
    near(crate.pos.y, 2, CONTACT)
  end,
  ["bodies made overlapping part without speed, and bodies made touching have not hit"] = function()
    local world = lob.world()
    world:ground()
    local sunk, seated = world:box { pos = { 0, 0.1 } }, world:sphere { pos = { 3, 0.1 }, bounce = 1 }
    local hits = check.hits_of(world)
    for _ = 1, 60 do
      world:step()
      assert(sunk.vel:length() < 1e-3)
    end
    near(sunk.pos, { 0, 0.5 }, 1e-3)
    near(seated.pos, { 3, 0.1 })
    check.equal(#hits, 0)
  end,
  ["a pit of bouncy balls settles"] = function()
    local world = lob.world()
    world:ground()
    for i = 0, 3 do
      world:ground { pos = lob.direction(0, 90 * i) * 0.35, rot = lob.rot { angle = 90, yaw = 90 * i } }
    end
    math.randomseed(1)
    for i = 1, 40 do
      world:sphere {
        pos = { uniform(-0.2, 0.2), 0.21 * i, uniform(-0.2, 0.2) },
        bounce = 0.6,
        rolling = 0.05,
        tag = "ball",
      }
    end
    world:run(8)
    for _, ball in ipairs(world:bodies "ball") do
      assert(
        ball.vel:length() < 0.01 and ball.pos.y > 0.099 and math.max(math.abs(ball.pos.x), math.abs(ball.pos.z)) < 0.251
      )
    end
  end,
}
