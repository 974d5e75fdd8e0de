-- Many bodies that joints make into one rigid frame: how it gathers, lands and shatters.
local check = require "check"
local lob = require "lob"

local near, equal, G, sqrt = check.near, check.equal, check.G, math.sqrt
local tests = {}

--- Rows of half-metre blocks, each welded to its neighbours. Returns the lowest corner block.
local function welded_blocks(world, columns, rows, height, options, strength)
  local below, corner = {}, nil
  for row = 1, rows do
    for column = 1, columns do
      local pos = { (column - (columns + 1) / 2) / 2, height + row / 2 - 0.25 }
      local block = world:box(check.with({ pos = pos, size = { 0.5, 0.5, 0.5 } }, options))
      if column > 1 then world:weld { a = below[column - 1], b = block, strength = strength } end
      if row > 1 then world:weld { a = below[column], b = block, strength = strength } end
      below[column], corner = block, corner or block
    end
  end
  return corner
end

--- The speed with which the body first leaves the ground, from how high it then gets.
local function rebound(world, body, rest_height)
  repeat
    world:step()
  until body.vel.y > -0.1 and body.pos.y < rest_height + 0.1 or world.time > 2
  return sqrt(body.vel.y ^ 2 + 2 * G * math.max(body.pos.y - rest_height, 0))
end

tests["welded blocks bounce as one box does, however many they are, and then sleep"] = function()
  for _, side in ipairs { 2, 4, 7, 10 } do
    local world = lob.world { planar = true }
    world:ground()
    local corner = welded_blocks(world, side, side, 2, { bounce = 0.3 })
    near(rebound(world, corner, 0.25), 0.3 * sqrt(2 * G * 2), 1e-5)
    world:run(1.5)
    assert(corner.asleep, side)
  end
end

-- The load is a thousandth of the frame, so it takes no more than that of the rebound.
tests["a welded frame bounces the same with a heap on it"] = function()
  for _, load in ipairs { 3, 13, 50, 100 } do
    local world = lob.world { planar = true }
    world:ground()
    local corner = welded_blocks(world, 6, 4, 1, { bounce = 0.4 })
    for i = 0, load - 1 do
      local pos = { 0.11 * (i % 25 - 12), 3.05 + 0.1 * math.floor(i / 25) }
      world:box { pos = pos, size = { 0.1, 0.1, 0.1 }, mass = 0.024 / load, bounce = 0.4 }
    end
    near(rebound(world, corner, 0.25), 0.4 * sqrt(2 * G), 0.03)
  end
end

-- A brick that turns in a tight hole is a toggle, so some welds do feel many times the shot.
tests["a welded wall that shatters breaks by the shot's blow, and gains no energy"] = function()
  check.for_seeds(8, function()
    local world, worst, breaks = lob.world(), 0, 0
    world:ground()
    welded_blocks(world, 6, 6, 0, { mass = 5, trail = 0 }, check.uniform(500, 3000))
    local pos = { check.uniform(-0.7, 0.7), check.uniform(1, 2), -1 }
    local shot = world:sphere { pos = pos, vel = { 0, 0, 20 }, radius = 0.4, mass = 50 }
    local momentum, energy = shot.mass * shot.vel.z, world.energy.total
    world:on("break", function(event)
      worst, breaks = math.max(worst, event.force:length() * world.dt), breaks + 1
    end)
    world:run(0.15)
    assert(breaks > 8, "it did not shatter")
    assert(worst < 1e3 * momentum, ("a weld felt %.3g times the shot's momentum"):format(worst / momentum))
    assert(world.energy.total < energy)
  end)
end

tests["sticky balls that gather in empty space keep their momentum, and gain no energy"] = function()
  check.for_seeds(6, function()
    for _, count in ipairs { 20, 30, 50 } do
      local world = lob.world { gravity = 0 }
      for i = 0, count - 1 do
        local pos = 0.45 * lob.vec(i % 5 - 2, math.floor(i / 25), math.floor(i / 5) % 5 - 2)
        local scatter = 0.015 * lob.vec(math.random(), 0, math.random())
        world:sphere { pos = pos + scatter, radius = 0.15, sticky = true, rolling = 0.05 }
      end
      for _, ball in ipairs(world:bodies()) do
        local arm = ball.pos - world.center_of_mass
        ball.vel = lob.vec(3, 0, 0) - 2 * arm + lob.vec(0, 0.3, 0):cross(arm)
      end
      local momentum, energy = world.momentum, world.energy.total
      for _ = 1, 20 do
        world:run(0.1)
        near(world.momentum, momentum, 1e-5)
        assert(world.energy.total <= energy * (1 + 1e-6))
      end
    end
  end)
end

tests["blocks of one frame bear on each other again once its weld is gone"] = function()
  local world = lob.world { planar = true }
  world:ground()
  local foot, top = world:box { pos = { 0, 0.5 } }, world:box { pos = { 0, 1.5 } }
  local strap = world:box { pos = { 1, 1 }, size = { 0.5, 1 }, mass = 0.1 }
  world:weld { a = foot, b = strap }
  local weld = world:weld { a = strap, b = top }
  world:run(1)
  near(weld.force, { 0, G }, 1e-4)
  weld:remove()
  world:run(1)
  near(top.pos, { 0, 1.5 }, 1e-4)
  near(top:contacts()[1].force, { 0, G }, 1e-4)
end

tests["of each chain on an overloaded rail, only the top link gives"] = function()
  local world, chains = lob.world { planar = true }, {}
  local rail = world:box { pos = { 0, 5 }, size = { 41, 0.2 }, mass = 100 }
  world:weld { b = rail }
  for chain = 1, 40 do
    local above, pos = rail, lob.vec(chain - 20.5, 5)
    chains[chain] = {}
    for link = 1, 4 do
      local bead = world:sphere { pos = pos - lob.vec(0, link - 0.5), radius = 0.1, mass = 1 + chain / 10 }
      local joint = { a = above, b = bead, pos = pos - lob.vec(0, link - 1), strength = 5 }
      chains[chain][link], above = world:hinge(joint), bead
    end
  end
  world:run(0.2)
  for _, links in ipairs(chains) do
    for link, joint in ipairs(links) do
      equal(joint.removed, link == 1)
    end
  end
end

return tests
