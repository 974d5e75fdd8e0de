-- Random bridges and nets, whose joints form closed loops, under falling loads.
local check = require "check"
local lob = require "lob"
local scenes = require "scenes"

local vec, uniform, pick = lob.vec, check.uniform, check.pick

--- Joins two ends, each `{body, pos}` with no body for a fixed point. Returns a function for how far it is off, in metres.
local function join(world, kind, a, b)
  local length = a.pos:distance(b.pos)
  if kind == "hinge" then
    world:hinge { a = a.body or b.body, b = a.body and b.body, pos = a.pos }
  else
    local a_pos, b_pos = a.body and a.pos, b.body and b.pos
    world[kind](world, { a = a.body or a.pos, b = b.body or b.pos, a_pos = a_pos, b_pos = b_pos, length = length })
  end
  local function follow(side)
    if not side.body then
      return function() return side.pos end
    end
    local own = side.body.rot:inverse() * (side.pos - side.body.pos)
    return function() return side.body.pos + side.body.rot * own end
  end
  local first, second = follow(a), follow(b)
  return function()
    local stretch = first():distance(second()) - length
    return kind == "rope" and stretch or math.abs(stretch)
  end
end

--- Each of these returns its joints, and how far it reaches along x.
local function bridge(world, size, mass)
  local kind, count, sag = pick("hinge", "hinge", "rope", "rod"), math.random(4, 24), uniform(8, 40)
  local gap, sides = kind == "hinge" and 0 or 0.2, kind == "hinge" and { 0 } or { -0.4, 0.4 }
  local joints, pin, last = {}, vec(0, 5), nil
  for i = 0, count do
    local angle = sag * (2 * i / (count - 1) - 1)
    local run, plank = lob.direction(angle, 0) * size, nil
    if i < count then
      local pos = pin + run * (0.5 + gap / 2)
      plank = world:box { pos = pos, size = { size * (0.95 - gap), 0.05, 1 }, rot = angle, mass = mass }
    end
    for _, z in ipairs(sides) do
      local from = pin + vec(0, 0, z)
      table.insert(joints, join(world, kind, { body = last, pos = from }, { body = plank, pos = from + run * gap }))
    end
    pin, last = pin + run, plank
  end
  return joints, count * size
end

local function net(world, size, mass)
  local kind, edge, knots, joints = pick("rope", "rod"), math.random(4, 7), {}, {}
  for i = 0, edge do
    knots[i] = {}
    for k = 0, edge do
      local depth = math.min(i, edge - i, k, edge - k)
      local knot = { pos = vec(i, -0.3 * depth, k - edge / 2) * size + vec(0, 5) }
      knot.body = depth > 0 and world:sphere { pos = knot.pos, radius = 0.3 * size, mass = mass } or nil
      knots[i][k] = knot
      for _, other in ipairs { knots[i][k - 1] or false, i > 0 and knots[i - 1][k] } do
        if other and (knot.body or other.body) then table.insert(joints, join(world, kind, other, knot)) end
      end
    end
  end
  return joints, edge * size
end

--- Runs a random structure for 2 s, calling `inspect(energy, stretch)` at each step. Both are shares: of the first
--- energy, and of a plank or a mesh.
local function drop_on(world, make, inspect)
  local size, mass = uniform(0.2, 0.6), check.spread(0.5, 5)
  local joints, span = make(world, size, mass)
  local weight = mass * check.spread(1, 100)
  for i = 1, math.random(1, 4) do
    local pos = vec(span * uniform(0.25, 0.75), 5.3 + 0.8 * i, uniform(-0.1, 0.1))
    local options = { pos = pos, mass = weight, bounce = pick(0, 0, 0.4) }
    if math.random(2) == 1 then
      options.size, options.rot = vec(0.5, 0.5, 0.5), pick(0, uniform(0, 90))
    else
      options.radius = 0.3
    end
    world[options.size and "box" or "sphere"](world, options)
  end
  local bodies = world:bodies()
  local first = scenes.energy(world, bodies, 0)
  for _ = 1, 120 do
    world:step()
    local stretch = 0
    for _, error_of in ipairs(joints) do
      stretch = math.max(stretch, error_of() / size)
    end
    inspect(scenes.energy(world, bodies, 0) / first, stretch)
  end
end

return {
  ["a loaded bridge or net gains no energy, and its joints hold"] = function()
    check.for_seeds(40, function()
      drop_on(lob.world(), pick(bridge, bridge, net), function(energy, stretch)
        assert(energy < 1 + 1e-4, "the energy rose")
        assert(stretch < 0.01, ("a joint is off by %.2g of a link"):format(stretch))
      end)
    end)
  end,
  ["a bridge that is built with no sag takes a little, and is not drawn up again"] = function()
    for _, case in ipairs { { "hinge", 10, 200 }, { "hinge", 20, 0.5 }, { "rope", 10, 20 }, { "rope", 20, 200 } } do
      local kind, count, load = table.unpack(case)
      local world, joints, last, gap = lob.world(), {}, nil, kind == "rope" and 0.05 or 0
      for i = 0, count do
        local plank = i < count and world:box { pos = { i / 2 + 0.25, 5 }, size = { 0.4, 0.05, 1 }, mass = 2 } or nil
        for _, z in ipairs(kind == "rope" and { -0.45, 0.45 } or { 0 }) do
          local left, right = vec(i / 2 - gap, 5, z), vec(i / 2 + gap, 5, z)
          table.insert(joints, join(world, kind, { body = last, pos = left }, { body = plank, pos = right }))
        end
        last = plank
      end
      world:box { pos = { count / 4, 5.5 }, size = { 0.8, 0.8, 0.8 }, mass = load }
      local bodies, lowest = world:bodies(), math.huge
      for _ = 1, 120 do
        world:step()
        local energy = scenes.energy(world, bodies, 0)
        assert(energy < lowest * (1 + 1e-4), "the energy rose")
        lowest = math.min(energy, lowest)
      end
      for _, error_of in ipairs(joints) do
        assert(error_of() < 1e-3, "a joint is open")
      end
    end
  end,
  ["a weight on a chain hangs on while crates are poured round it"] = function()
    for _, mass in ipairs { 20, 500 } do
      math.randomseed(mass)
      local world, joints, last = lob.world { planar = true }, {}, { pos = vec(0, 9) }
      world:ground()
      for i = 1, 15 do
        local link = i < 15
            and world:capsule { pos = { 0, 9.25 - i / 2 }, rot = 90, radius = 0.05, length = 0.38, mass = 2 }
          or world:sphere { pos = { 0, 1.4 }, radius = 0.6, mass = mass }
        joints[i] = join(world, "hinge", last, { body = link, pos = last.pos })
        last = { body = link, pos = vec(0, 9 - i / 2) }
      end
      for i = 0, 59 do
        local pos = { i % 6 * 0.8 - 2 + uniform(-0.05, 0.05), 3 + math.floor(i / 6) * 0.6 }
        world:box { pos = pos, size = { 0.5, 0.5, 0.5 }, mass = 20 }
      end
      for _ = 1, 150 do
        world:step()
        for _, error_of in ipairs(joints) do
          check.near(error_of(), 0, 5e-4)
        end
      end
    end
  end,
  ["a cart on four wheels brakes as its torques say, loaded or not"] = function()
    for _, crates in ipairs { 0, 14, 28 } do
      local world, hinges, mass = lob.world(), {}, 50 + 50 * crates + 4 * 6 -- a wheel counts for half as much again
      world:ground()
      local cart = world:box { pos = { 0, 0.5 }, size = { 3, 0.2, 1.6 }, mass = 50 }
      for i = 0, crates - 1 do
        local pos = { (i % 7 - 3) * 0.41, 0.8 + math.floor(i / 14) * 0.4, (math.floor(i / 7) % 2 - 0.5) * 0.82 }
        world:box { pos = pos, size = { 0.4, 0.4, 0.4 }, mass = 50 }
      end
      for i = 1, 4 do
        local pos = { i % 2 * 2 - 1, 0.3, i > 2 and 0.9 or -0.9 }
        local wheel = world:cylinder { pos = pos, radius = 0.3, length = 0.15, mass = 4 }
        hinges[i] = world:hinge { a = cart, b = wheel, pos = pos, motor = -100, torque = mass * 0.3 / 4 }
      end
      world:run(4)
      for _, hinge in ipairs(hinges) do
        hinge.motor, hinge.torque = 0, 2 * mass * 0.3 / 4
      end
      world:run(3)
      check.near(cart.pos / 12, { 1, 0.5 / 12 }, 5e-3) -- 8 m at 1 m/s², and 4 m at -2
    end
  end,
  ["a hammock of light hinged links holds a heap without sinking and rising"] = function()
    local world, joints, last = lob.world { planar = true }, {}, { pos = vec(-2, 2) }
    for i = 1, 20 do
      local from, to = last.pos, vec(i / 5 - 2, (i / 5 - 2) ^ 2 / 2)
      local rot = math.deg(math.atan(to.y - from.y, to.x - from.x))
      local link =
        world:capsule { pos = from:lerp(to, 0.5), rot = rot, length = from:distance(to), radius = 0.03, mass = 0.2 }
      joints[i] = join(world, "hinge", last, { body = link, pos = from })
      last = { body = link, pos = to }
    end
    join(world, "hinge", last, { pos = last.pos })
    math.randomseed(1)
    for i = 0, 27 do
      world:box {
        pos = { i % 7 / 4 - 0.75 + uniform(0, 0.03), 1 + math.floor(i / 7) / 4 },
        size = { 0.2, 0.2, 0.2 },
        mass = 5,
      }
    end
    world:run(3)
    local lowest = world.energy.total
    for _ = 1, 120 do
      world:step()
      lowest = math.min(world.energy.total, lowest)
      assert(world.energy.total < 1.0005 * lowest, "the energy rose")
      for _, error_of in ipairs(joints) do
        check.near(error_of(), 0, 1e-3)
      end
    end
  end,
  ["a net in a planar world, whose cross ties lie square to the plane, gains no energy"] = function()
    check.for_seeds(8, function()
      drop_on(lob.world { planar = true }, net, function(energy) assert(energy < 1 + 1e-4, "the energy rose") end)
    end)
  end,
}
