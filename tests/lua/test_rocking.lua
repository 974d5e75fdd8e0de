-- Walls and towers that are disturbed, but not enough to fall. Each must rock as one rigid block would.
local check = require "check"
local lob = require "lob"

local vec = lob.vec
local tests = {}
local G = 9.81

-- Each builder calls put(pos, size) from the ground up, and returns the height and half the thickness along z.
local builders = {}

local function wall(courses, size)
  return function(put)
    local pitch = 1.01 * size.x
    for course = 0, courses - 1 do
      local y, odd = size.y * (course + 0.5), course % 2
      for i = 0, 4 - odd do
        put(vec((i + odd / 2 - 2) * pitch, y), size)
      end
      for _, x in ipairs(odd == 1 and { -2.25, 2.25 } or {}) do -- half bricks
        put(vec(x * pitch, y), vec(0.495 * size.x, size.y, size.z))
      end
    end
    return courses * size.y, size.z / 2
  end
end

for _, courses in ipairs { 5, 8, 14 } do
  builders[("a wall of %d courses of bricks"):format(courses)] = wall(courses, vec(0.215, 0.065, 0.1))
end
builders["a wall of 7 courses of metre cubes"] = wall(7, vec(1, 1, 1))

builders["a column of 10 cubes"] = function(put)
  for i = 0.5, 10 do
    put(vec(0, 0.1 * i), vec(0.1, 0.1, 0.1))
  end
  return 1, 0.05
end

builders["a Jenga tower"] = function(put)
  for level = 0, 17 do
    for i = -0.051, 0.06, 0.051 do
      local y = 0.03 * (level + 0.5)
      if level % 2 == 0 then
        put(vec(i, y, 0), vec(0.05, 0.03, 0.152))
      else
        put(vec(0, y, i), vec(0.152, 0.03, 0.05))
      end
    end
  end
  return 0.54, 0.076
end

local function build(builder, world)
  local blocks = {}
  world:ground { friction = 0.8 }
  local height, half = builder(
    function(pos, size)
      blocks[#blocks + 1] = world:box { pos = pos, size = size, mass = 1500 * size.x * size.y * size.z, friction = 0.8 }
    end
  )
  return blocks, height, half
end

--- A hailstone is too light to matter, but fast.
local function drop_hailstone(world, over, half, mass)
  local pos = over + vec(check.uniform(-half, half), half / 2, check.uniform(-half, half) / 2)
  world:sphere { pos = pos, vel = { 0, -2 }, radius = half / 5, mass = mass / 90, bounce = 0 }
end

-- A block that is set turning about its edge with a share of the energy that would tip it rises by that share.
for name, builder in pairs(builders) do
  for _, hail in ipairs { false, true } do
    tests[("%s rocks as far as its energy takes it%s"):format(name, hail and ", in hail" or "")] = function()
      math.randomseed(1)
      local world = lob.world()
      local blocks, height, half = build(builder, world)
      world:run(0.1)
      local diagonal = math.sqrt(half ^ 2 + height ^ 2 / 4)
      local rise = 0.1 * (diagonal - height / 2)
      local tilt = math.asin((height / 2 + rise) / diagonal) - math.asin(height / 2 / diagonal)
      local spin = vec(math.sqrt(2 * G * rise / (4 / 3 * diagonal ^ 2)), 0, 0)
      for _, block in ipairs(blocks) do
        block.vel, block.spin = spin:cross(block.pos - vec(0, 0, half)), spin
      end
      local top = blocks[#blocks]
      local start, farthest = top.pos, 0
      for frame = 1, 60 do
        if hail and frame % 3 == 0 then drop_hailstone(world, vec(0, height), half, top.mass) end
        world:step()
        farthest = math.max(farthest, math.abs(top.pos.z - start.z))
      end
      check.near(farthest / (tilt * start.y), 1, 0.5)
    end
  end

  tests[("%s stands a tap on a slope that is less than half of what would tip it"):format(name)] = function()
    local world = lob.world()
    local blocks, height, half = build(builder, world)
    local slope, top = 0.4 * math.atan(2 * half / height), blocks[#blocks]
    local start = top.pos
    world.gravity = vec(0, -math.cos(slope), math.sin(slope)) * G
    world:box { pos = vec(0, height + half / 2), size = vec(1, 1, 1) * half / 2, mass = top.mass / 10, bounce = 0.5 }
    world:run(2)
    check.near(top.pos, start, 0.01 * half)
    assert(top.asleep)
  end
end

-- By Housner, a block whose slope is too steep by an angle a tilts by a·(cosh(p·t) - 1), where p² = 3g / (4·diagonal).
for _, name in ipairs { "a wall of 14 courses of bricks", "a column of 10 cubes" } do
  tests[("%s topples on time, in hail, on a slope that is 5%% too steep"):format(name)] = function()
    math.randomseed(1)
    local world = lob.world()
    local blocks, height, half = build(builders[name], world)
    local tipping, top = math.atan(2 * half / height), blocks[#blocks]
    local start, frame = top.pos, 0
    local pace = math.sqrt(0.75 * G / math.sqrt(half ^ 2 + height ^ 2 / 4))
    local cosh = 1 + half / start.y / (0.05 * tipping)
    world.gravity = vec(0, -math.cos(1.05 * tipping), math.sin(1.05 * tipping)) * G
    repeat
      frame = frame + 1
      if frame % 3 == 0 then drop_hailstone(world, vec(0, height), half, top.mass) end
      world:step()
    until top.pos.z > start.z + half or world.time > 3
    check.near(world.time * pace / math.log(cosh + math.sqrt(cosh ^ 2 - 1)), 1, 0.1)
  end
end

-- By Heyman, a round arch stands if it is thicker than 0.107 of its radius.
tests["an arch of twice the least thickness stands in hail"] = function()
  math.randomseed(1)
  local world, stones = lob.world(), {}
  world:ground { friction = 0.9 }
  for i = 1, 31 do
    local from, to = lob.direction(180 * (i - 1) / 31), lob.direction(180 * i / 31)
    local points = { from * 1.1, to * 1.1, to * 0.9, from * 0.9 }
    stones[i] = world:polygon { points = points, depth = 0.3, friction = 0.7, mass = 5 }
  end
  local keystone = stones[16].pos
  world:run(0.5)
  for _ = 1, 100 do
    local pos = vec(check.uniform(-1.1, 1.1), 1.3, check.uniform(-0.06, 0.06))
    world:sphere { pos = pos, radius = 0.015, mass = 0.06, bounce = 0.2, rolling = 0.1 }
    world:run(0.03)
    check.near(stones[16].pos, keystone, 0.01)
  end
end

tests["a wall on a tethered deck is not swayed by a pebble"] = function()
  local world, top = lob.world(), nil
  world:ground()
  world:rope { a = world:box { pos = { 0, 0.05 }, size = { 2, 0.1, 1 }, mass = 60 }, b = { 3, 1 }, length = 4 }
  local height, half = builders["a wall of 14 courses of bricks"](
    function(pos, size) top = world:box { pos = pos + vec(0, 0.1), size = size, mass = 2.5 } end
  )
  local start = top.pos
  world:run(0.5)
  -- It has under a tenth of the angular momentum that would tip the wall.
  world:sphere { pos = { 0.013, height + 0.03, -0.1 }, vel = { 0, 0, 4 }, radius = 0.02, mass = 0.25 }
  for _ = 1, 90 do
    world:step()
    check.near(top.pos, start, 0.02 * half)
  end
end

--- A world with a wall whose ends overhang, and the brick in the middle of its top course.
local function ragged_wall(courses, length, pitch)
  local world, bricks = lob.world(), {}
  world:ground()
  for course = 0, courses - 1 do
    for i = 0, length - 1 - course % 2 do
      local pos = vec((i + course % 2 / 2) * pitch, 0.065 * (course + 0.5))
      bricks[#bricks + 1] = world:box { pos = pos, size = { 0.215, 0.065, 0.1 }, mass = 2.5, friction = 0.6 }
    end
  end
  return world, bricks[#bricks - math.floor(length / 2)]
end

tests["a tall wall with open joints stands while its end bricks tip off"] = function()
  local world, middle = ragged_wall(31, 5, 0.216)
  local start = middle.pos
  world:run(3)
  check.near(middle.pos, start, 1e-3)
  assert(middle.asleep)
end

tests["a wide wall that a ball is shot through stands, and falls asleep"] = function()
  local world, middle = ragged_wall(22, 16, 0.217)
  local start = middle.pos
  world:sphere { pos = { 0.5, 1.07, -3 }, vel = { 0, 1, 15 }, radius = 0.06, mass = 5 }
  repeat
    world:run(0.5)
  until middle.asleep or world.time > 10
  check.near(middle.pos, start, 0.01)
  assert(middle.asleep)
end

tests["a tall column that has stood rocks exactly as far as a slight nudge takes it"] = function()
  local world, slabs, height, half = lob.world(), {}, 9.6, 0.2
  world:ground()
  for i = 1, 48 do
    slabs[i] = world:box { pos = { 0, 0.2 * i - 0.1 }, size = { 0.4, 0.2, 0.4 }, bounce = 0 }
  end
  world:run(1)
  local diagonal = math.sqrt(half ^ 2 + height ^ 2 / 4)
  local rise, farthest = 0.04 * (diagonal - height / 2), 0
  local tilt = math.asin((height / 2 + rise) / diagonal) - math.asin(height / 2 / diagonal)
  local spin = vec(0, 0, -math.sqrt(2 * G * rise / (4 / 3 * diagonal ^ 2)))
  for _, slab in ipairs(slabs) do
    slab.vel, slab.spin = spin:cross(slab.pos - vec(half, 0)), spin
  end
  for _ = 1, 30 do
    world:step()
    farthest = math.max(farthest, slabs[48].pos.x)
  end
  check.near(farthest / (tilt * (height - 0.1)), 1, 0.005)
end

--- Its swing has ω² = g·(R - h/2) / (L²/12 + h²/3), which is a radian in each `dt`.
tests["a small slab that rocks fast on a log keeps its swing and its time"] = function()
  local world, radius, length, height = lob.world(), 0.05, 0.04, 0.002
  world:cylinder { pos = { 0, 0 }, radius = radius, length = 0.1, kind = "static" }
  local slab = world:box { pos = { 0, radius + height / 2 }, size = { length, height, 0.04 }, spin = 2 }
  local rate = math.sqrt(G * (radius - height / 2) / (length ^ 2 / 12 + height ^ 2 / 3))
  for _ = 1, 12 do
    world:step()
    check.near(slab.spin.z / 2, math.cos(rate * world.time), 0.05)
  end
end

--- They land a little out of line, so each touches the next at a point that the least tilt moves far along it.
tests["logs that are dropped into a rack come to rest, and don't work their way down"] = function()
  for shape, rot in pairs { cylinder = lob.rot(0), capsule = lob.rot(vec(0, 1, 0), 90) } do
    check.for_seeds(3, function()
      local world, logs = lob.world(), {}
      world:ground()
      for side = -1, 1, 2 do
        world:box { kind = "static", pos = { 1.05 * side, 3 }, size = { 0.1, 6, 4 } }
      end
      for i = 0, 49 do
        local pos = { 0.3 * (i % 6 - 2.5) + check.uniform(-0.01, 0.01), 0.2 + 0.3 * math.floor(i / 6) }
        local radius = check.uniform(0.08, 0.14)
        logs[i + 1] = world[shape](world, { pos = pos, rot = rot, radius = radius, length = 2, rolling = 0.02 })
      end
      world:run(6)
      for _, log in ipairs(logs) do
        assert(log.asleep, shape)
      end
    end)
  end
end

return tests
