-- Long chains of light links under heavy loads.
local check = require "check"
local lob = require "lob"

local vec, near = lob.vec, check.near
local tests = {}

for _, n in ipairs { 3, 13, 51 } do
  tests[("a weight that drops on a chain of rods keeps its energy (%d beads)"):format(n)] = function()
    local world = lob.world { planar = true }
    local last = { -1, 0 }
    for i = 1, n do
      local x, mass = 2 * i / (n + 1) - 1, 2 * i == n + 1 and 7 or 2 / (n - 1)
      local pos = { x, -0.3 * math.sin(x * math.pi) }
      local bead = world:sphere { pos = pos, radius = 0.005, mass = mass, tag = "bead", ignore = "bead" }
      world:rod { a = last, b = bead }
      last = bead
    end
    world:rod { a = last, b = { 1, 0 } }
    local first, most_kinetic, furthest = world.energy.total, 0, 0
    for _ = 1, 120 do
      world:step()
      most_kinetic = math.max(most_kinetic, world.energy.kinetic)
      furthest = math.max(furthest, math.abs(world.energy.total - first))
    end
    near(furthest / most_kinetic, 0, 0.02)
  end
end

--- A chain of `n` capsules, 4 mm thick, that lies over a drum of radius 0.5 m. Returns its joints and the two weights.
local function chain_over_drum(world, n, friction, masses)
  world:cylinder { pos = { 0, 0 }, radius = 0.5, kind = "static", friction = friction }
  local turn, hanging, points = math.pi / (0.28 * n), 0.36 * n, {}
  local length = 2 * 0.502 * math.tan(turn / 2)
  for i = hanging, 1, -1 do
    table.insert(points, vec(-0.502, length * (0.5 - i)))
  end
  for angle = turn / 2, math.pi, turn do
    table.insert(points, vec(-math.cos(angle), math.sin(angle)) * 0.502 / math.cos(turn / 2))
  end
  for i = 1, hanging do
    table.insert(points, vec(0.502, length * (0.5 - i)))
  end
  local function weight(point, mass)
    return world:sphere { pos = point - { 0, 0.1 }, radius = 0.05, mass = mass, tag = "chain", ignore = "chain" }
  end
  local light, heavy = weight(points[1], masses[1]), weight(points[#points], masses[2])
  local last, joints = light, {}
  for i = 1, #points - 1 do
    local along = points[i + 1] - points[i]
    local link = world:capsule {
      pos = points[i] + along / 2,
      rot = math.deg(math.atan(along.y, along.x)),
      radius = 0.002,
      length = length,
      mass = 0.5 / n,
      friction = friction,
      tag = "chain",
      ignore = "chain",
    }
    joints[i], last = world:hinge { a = last, b = link, pos = points[i] }, link
  end
  world:hinge { a = last, b = heavy, pos = points[#points] }
  return joints, light, heavy
end

-- Each side bears 0.18 kg of chain too. The corners of fewer links would show.
for _, n in ipairs { 100, 200 } do
  tests[("a chain slides over a drum as the capstan equation says (%d links)"):format(n)] = function()
    local world = lob.world { planar = true }
    local joints, light, heavy = chain_over_drum(world, n, 0.3, { 5, 20 })
    local held = 5.18 * math.exp(0.3 * math.pi)
    local accel = check.G * (20.18 - held) / (20.18 + held)
    local low, high = light.pos.y, heavy.pos.y
    world:run(0.2)
    near((high - heavy.pos.y) / (accel * 0.02), 1, 0.03)
    near((light.pos.y - low) / (accel * 0.02), 1, 0.03)
    for _, joint in ipairs(joints) do
      near(joint.a_pos:distance(joint.b_pos), 0, 5e-5)
    end
  end
end

-- Each cart that is taken up shares the momentum, and those beyond it have felt nothing.
tests["a long train with slack couplings is shunted one cart at a time"] = function()
  local world, carts = lob.world { planar = true }, {}
  world:ground { friction = 0 }
  for i = 1, 200 do
    carts[i] = world:box { pos = { 1.1 * i, 0.25 }, size = { 1, 0.5, 0.5 }, mass = 1 + i % 3 }
    if i > 1 then world:slider { a = carts[i - 1], b = carts[i], min = -0.05, max = 0.05 } end
  end
  local engine = world:box { pos = { -1, 0.25 }, size = { 1, 0.5, 0.5 }, mass = 200, vel = { 4, 0 } }
  local mass, time = 200, 1.1 / 4
  for _, cart in ipairs(carts) do
    if time > 4 then break end
    mass = mass + cart.mass
    time = time + 0.05 * mass / 800
  end
  world:run(4)
  check.near(engine.vel.x, 800 / mass, 0.01)
  check.near(carts[200].vel.x, 0, 0.01)
end

tests["a closed loop of hinges that falls on the ground gains no energy"] = function()
  check.for_seeds(6, function()
    local world, count, centre, links = lob.world(), math.random(4, 10), lob.vec(0, 2), {}
    world:ground()
    local function corner(i) return centre + lob.direction(360 * i / count) end
    for i = 1, count do
      links[i] = world:capsule {
        pos = (corner(i) + corner(i + 1)) / 2,
        rot = 360 * (i + 0.5) / count + 90,
        length = 0.7 * corner(i):distance(corner(i + 1)),
        radius = 0.04,
        vel = { check.uniform(-1, 1), 0, check.uniform(-1, 1) },
      }
    end
    for i = 1, count do
      world:hinge { a = links[(i - 2) % count + 1], b = links[i], pos = corner(i) }
    end
    local first, least = world.energy.total, math.huge
    for _ = 1, 300 do
      world:step()
      least = math.min(world.energy.total, least)
      assert(world.energy.total - least < 1e-3 * first, world.energy.total - least)
    end
  end)
end

return tests
