-- Delicate things that share an island with busy ones, and must do as they would alone.
local check = require "check"
local lob = require "lob"

local vec, near, uniform = lob.vec, check.near, check.uniform
local tests = {}
local UPRIGHT = lob.rot({ 1, 0, 0 }, 90)

--- A table of 40 kg whose top is at a height of 0.8 m, with a bin at one end.
local function table_world()
  local world = lob.world()
  world:ground { friction = 0.8 }
  local parts = { { shape = "box", pos = { 0, 0.4, 0 }, size = { 2, 0.8, 1 } } }
  for side = -0.11, 0.11, 0.22 do
    table.insert(parts, { shape = "box", pos = { side - 0.6, 0.95, 0 }, size = { 0.02, 0.3, 0.24 } })
    table.insert(parts, { shape = "box", pos = { -0.6, 0.95, side }, size = { 0.2, 0.3, 0.02 } })
  end
  world:compound { parts = parts, mass = 40, friction = 1 }
  return world
end

local standers = {
  ["a pencil on its end"] = function(world)
    return world:cylinder { pos = { 0.4, 0.89 }, rot = UPRIGHT, radius = 0.004, length = 0.18, mass = 0.006 }
  end,
  ["a stack of books with 97% of the greatest overhang"] = function(world)
    local books, x = {}, 0.4
    for i = 1, 6 do
      books[i] = world:box { pos = { x, 0.93 - 0.02 * i }, size = { 0.2, 0.02, 0.06 }, mass = 0.1 }
      x = x - 0.097 / i
    end
    return books[1]
  end,
}
for name, make in pairs(standers) do
  tests[name .. " stands while marbles are poured on the same table"] = function()
    check.for_seeds(2, function()
      local world = table_world()
      local body = make(world)
      local start = body.pos
      for _ = 1, 80 do
        local pos = vec(uniform(-0.67, -0.53), 1.15, uniform(-0.07, 0.07))
        world:sphere { pos = pos, vel = { 0, -1.3 }, radius = 0.012, mass = 0.018, bounce = 0.3, friction = 0.3 }
        world:run(0.025)
        near(body.pos, start, 1e-3)
      end
    end)
  end
end

-- A fast top only precesses.
tests["a top keeps its tilt on a table that bears twenty other things"] = function()
  local world, tilt = table_world(), lob.rot(10)
  for i = 1, 20 do
    world:box { pos = { 0.08 * i - 0.9, 0.825, -0.4 }, size = { 0.05, 0.05, 0.05 }, mass = 0.1 }
  end
  local parts = {
    { shape = "sphere", radius = 0.003, mass = 0.001 },
    { shape = "cylinder", pos = { 0, 0.025, 0 }, rot = UPRIGHT, radius = 0.03, length = 0.008, mass = 0.05 },
  }
  local top =
    world:compound { parts = parts, pos = { 0, 0.803 }, rot = tilt, spin = tilt * vec(0, 150), friction = 0.3 }
  for _ = 1, 240 do
    world:step()
    assert((top.rot * vec(0, 1)).y > math.cos(math.rad(12)))
  end
end

for _, friction in ipairs { 0.5, 0.9 } do
  tests[("a hook on a spike, with friction %g, swings no higher while balls pour on its stand"):format(friction)] = function()
    math.randomseed(1)
    local world, balls, outline = lob.world { planar = true }, {}, {}
    world:ground()
    local stand = {
      { -2, 0 },
      { 2, 0 },
      { 2, 0.6 },
      { 1.9, 0.6 },
      { 1.9, 0.2 },
      { 0.05, 0.2 },
      { 0, 1.5 },
      { -0.05, 0.2 },
      { -2, 0.2 },
    }
    world:polygon { points = stand, mass = 500, friction = friction, bounce = 0 }
    for i, point in ipairs { { 0, 0 }, { 0.5, -0.6 }, { 0.6, -0.6 }, { 0, 0.12 }, { -0.6, -0.6 }, { -0.5, -0.6 } } do
      outline[i] = lob.rot(8) * vec(table.unpack(point)) + vec(0, 1.5)
    end
    local hook = world:polygon { points = outline, mass = 2, friction = friction, bounce = 0 }
    local highest = hook.pos.y
    for _ = 1, 400 do
      table.insert(
        balls,
        world:sphere { pos = { check.uniform(1.2, 1.7), 0.8 }, radius = 0.03, mass = 0.2, bounce = 0.1 }
      )
      if #balls > 40 then table.remove(balls, 1):remove() end
      world:run(0.05)
      assert(hook.pos.y < highest + 1e-4)
    end
  end
end

for _, count in ipairs { 3, 13, 50 } do
  tests[("a tray that is pushed into %d loose cubes has the momentum of that push alone"):format(count)] = function()
    check.for_seeds(4, function(seed)
      local gravity = seed % 2 * 9.81
      local world = lob.world { gravity = { 0, -gravity } }
      local tray = world:box { pos = { 0, -0.01 }, size = { 0.54, 0.02, 0.54 }, mass = 5, force = { 0, 100 } }
      if seed > 2 then world:slider { b = tray, axis = { 0, 1, 0 } } end
      for i = 0, count - 1 do
        local pos = vec(i % 4 - 1.5, math.floor(i / 16) + 1, math.floor(i / 4) % 4 - 1.5) * 0.11
        local rot = lob.rot { angle = uniform(0, 90), yaw = uniform(0, 90) }
        world:box { pos = pos, rot = rot, size = { 0.06, 0.06, 0.06 }, mass = 0.2 }
      end
      world:run(0.4)
      near(world.momentum.y, 0.4 * (100 - gravity * (5 + 0.2 * count)), 1e-4)
    end)
  end
end

--- A bin 1 m across, with its floor at `height`, and 96 cubes of 0.2 kg about to fall in it.
local function bin_of_cubes(world, height, vel)
  local parts = { { shape = "box", size = { 1, 0.02, 1 } } }
  for side = -0.5, 0.5 do
    table.insert(parts, { shape = "box", pos = { side, 0.5, 0 }, size = { 0.02, 1, 1 } })
    table.insert(parts, { shape = "box", pos = { 0, 0.5, side }, size = { 1, 1, 0.02 } })
  end
  local bodies = { world:compound { parts = parts, mass = 10, pos = { 0, height } } }
  for i = 0, 95 do
    local pos =
      vec(0.15 * (i % 4 - 1.5), height + 0.2 + 0.11 * math.floor(i / 16), 0.15 * (math.floor(i / 4) % 4 - 1.5))
    local rot = lob.rot { angle = uniform(0, 90), yaw = uniform(0, 90) }
    bodies[i + 2] = world:box { pos = pos, rot = rot, vel = vel, size = { 0.06, 0.06, 0.06 }, mass = 0.2 }
  end
  return bodies[1], bodies
end

tests["a bin on a turntable keeps its angular momentum as cubes fall in"] = function()
  check.for_seeds(2, function()
    local world = lob.world()
    local bin, bodies = bin_of_cubes(world, 0)
    world:hinge { b = bin, pos = bin.pos, axis = { 0, 1, 0 } }
    bin.spin = { 0, 4, 0 }
    local before, after = bin.angular_momentum.y, 0
    world:run(1)
    for _, body in ipairs(bodies) do
      after = after + body.angular_momentum.y + body.mass * body.pos:cross(body.vel).y
    end
    near(after / before, 1, 3e-3)
  end)
end

-- A solid ball that rolls counts for 7/5 of its mass.
tests["a cart rolls off with the momentum of the cubes that are thrown in it"] = function()
  check.for_seeds(15, function()
    local world = lob.world()
    world:ground { friction = 1 }
    local cart = bin_of_cubes(world, 0.25, { 2, 0 })
    for i = 0, 3 do
      local pos = vec(0.9 * (i % 2 - 0.5), 0.1, 0.9 * (math.floor(i / 2) - 0.5))
      world:hinge { a = cart, b = world:sphere { pos = pos, radius = 0.1, mass = 0.5 }, pos = pos, axis = { 0, 0, 1 } }
    end
    world:run(2)
    near(world.momentum.x / (10 + 19.2 + 2), 2 * 19.2 / (10 + 19.2 + 1.4 * 2), 2e-3) -- some may still be tumbling
  end)
end

tests["a ball rolls on along a loose plank while crates land on one far down the row"] = function()
  check.for_seeds(12, function()
    local world = lob.world()
    world:ground { friction = 0.8 }
    for i = 1, 13 do
      world:box { pos = { 3 * i - 1.5, 0.05 }, size = { 3, 0.1, 1 }, mass = 5, friction = 0.8 }
    end
    world:run(0.5)
    local ball = world:sphere { pos = { 0.3, 0.2 }, radius = 0.1, vel = { 1, 0 }, spin = -10 }
    for i = 0, 3 do
      local pos = { check.uniform(38.2, 38.6), 0.6 + i / 2 }
      world:box { pos = pos, size = { 0.3, 0.3, 0.3 }, rot = check.uniform(0, 90), mass = 30, vel = { 0, -3 } }
    end
    world:run(1.2)
    check.near(ball.vel.x, 1, 0.005)
  end)
end

return tests
