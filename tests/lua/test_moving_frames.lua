-- A steady velocity that everything shares changes nothing, though it keeps bodies awake and hides a gain of energy.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local vec, near, G, list, cube = lob.vec, check.near, check.G, counts.list, counts.cube
local tests = {}

-- Beyond about ln(4 / (1 - bounce)) / (1 - bounce) bodies the blow goes to and fro until it is lost: inelastic collapse.
tests["a long row that strikes a wall end on stops dead, however the wall moves"] = function()
  for _, n in ipairs { 13, 40, 50, 200 } do
    for _, speed in ipairs { 0, 10 } do
      local world = lob.world { gravity = 0 }
      world:box { pos = { -0.06, 0 }, size = cube(0.2), kind = "kinematic", vel = { speed, 0 } }
      for i = 1, n do
        world:sphere { pos = { 0.1 * i, 0 }, vel = { speed - 2, 0 }, radius = 0.05, bounce = 0.6 }
      end
      world:run(0.5)
      near(world.momentum.x / n - speed, 0, 0.02)
    end
  end
end

for _, n in ipairs { 13, 49, 50, 100 } do
  tests[("a shot with no bounce goes on with a moving row that rods join (%d bodies)"):format(n)] = function()
    local world = lob.world { gravity = 0, planar = true }
    local row = list(
      n,
      function(i) return world:box { pos = { 0.2 * i, 0 }, vel = { 0, 1 }, size = cube(0.2), mass = 0.2 } end
    )
    for i = 2, n do
      world:rod { a = row[i - 1], b = row[i] }
    end
    local shot = world:sphere { pos = { -0.5, 0 }, vel = { 5, 1 }, mass = 5 }
    world:run(0.5)
    near(shot.vel.x, 25 / (5 + 0.2 * n), 0.005)
  end

  tests[("roped beads with no bounce stop against a wall that slides past (%d bodies)"):format(n)] = function()
    local world = lob.world { gravity = 0, planar = true }
    world:box { pos = { 0, -0.5 }, vel = { 1, 0 }, size = { 200, 1, 40 }, kind = "kinematic", friction = 0 }
    local beads = list(n, function(i) return world:sphere { pos = { 0, 0.21 * i }, vel = { 1, -3 } } end)
    for i = 2, n do
      world:rope { a = beads[i - 1], b = beads[i] }
    end
    world:run(0.6)
    near(world.momentum.y / n, 0, 0.05)
  end
end

tests["a bridge gains no energy from a ball, as seen from the moving anchor that it hangs from"] = function()
  for _, n in ipairs { 16, 20, 24 } do
    for _, bounce in ipairs { 0.5, 0.9 } do
      local world, vel = lob.world { planar = true }, vec(7, 0)
      local anchor = world:sphere { pos = { 0, 50 }, vel = vel, kind = "kinematic" }
      local function place(i) return vec(4 * i / n - 2, (4 * i / n - 2) ^ 2 / 10) end
      local last = anchor
      for i = 1, n do
        local from, to = place(i - 1), place(i)
        local rot, size = math.deg(math.atan(to.y - from.y, to.x - from.x)), { 0.9 * from:distance(to), 0.04, 1 }
        local plank =
          world:box { pos = from:lerp(to, 0.5), rot = rot, vel = vel, size = size, mass = 10 / n, bounce = bounce }
        world:hinge { a = last, b = plank, pos = from }
        last = plank
      end
      world:hinge { a = anchor, b = last, pos = place(n) }
      world:sphere { pos = { 0.1, 1.3 }, vel = vel, radius = 0.3, mass = 20, bounce = bounce }
      local function energy() return world.energy.total - world.momentum:dot(vel) end
      local first = energy()
      for _ = 1, 42 do
        world:step()
        assert(energy() - first < 1e-3 * 20 * G, "the energy rose")
      end
    end
  end
end

counts.claims_for(tests)("stacks that touch stay put on a tray that tilts slowly to near their friction", function(n)
  local world = lob.world { planar = true }
  local tray = world:box { pos = { 0, -0.1 }, size = { 60, 0.2, 1 }, kind = "kinematic", friction = 0.4 }
  local columns = math.ceil(n / 3)
  local function place(i) return vec((i % columns - columns / 2) * 0.05, 0.105 + math.floor(i / columns) * 0.01) end
  local tiles = list(
    n,
    function(i) return world:box { pos = tray.pos + place(i - 1), size = { 0.05, 0.01, 0.05 }, friction = 0.8 } end
  )
  tray.spin = 0.05
  world:run(math.rad(20) / 0.05)
  for i, tile in ipairs(tiles) do
    near(tray.rot:inverse() * (tile.pos - tray.pos) - place(i - 1), { 0, 0 }, 5e-4)
  end
end)

--- A world with a wide kinematic floor, whose top starts at y = 0.
local function on_wagon(vel)
  local world = lob.world()
  world:box { kind = "kinematic", pos = { 0, -1 }, size = { 400, 2, 4 }, vel = vel, friction = 0.9 }
  return world
end

tests["a chocked pile of 210 logs stands in a lift"] = function()
  local vel = vec(0, 1)
  local world, logs = on_wagon(vel), {}
  for x = -0.4, 8, 8.4 do
    world:box { kind = "kinematic", pos = { x, 0.2 }, size = { 0.4, 0.4, 1 }, vel = vel }
  end
  for layer = 0, 19 do
    for i = 0, 19 - layer do
      local pos = vec(0.4 * i + 0.2 * layer, 0.2 + 0.2 * math.sqrt(3) * layer)
      logs[world:cylinder { pos = pos, radius = 0.2, vel = vel, friction = 0.6 }] = pos
    end
  end
  world:run(1)
  for log, pos in pairs(logs) do
    near(log.pos - vel, pos, 5e-3)
  end
end

tests["a stack of 50 stays put at 300 m/s"] = function()
  local vel = vec(300, 0)
  local world = on_wagon(vel)
  local function place(i) return vec(i % 2 * 0.05, 0.2 * i - 0.1) end
  local slabs = list(50, function(i) return world:box { pos = place(i), size = { 1, 0.2, 1 }, vel = vel } end)
  world:run(5)
  near(slabs[50].pos - vel * 5, place(50), 1e-4)
end

tests["a ram gathers 120 crates into one row in a lift"] = function()
  local vel = vec(0, 1)
  local world = on_wagon(vel)
  world:box { kind = "kinematic", pos = { -0.1, 0.21 }, size = cube(0.4), vel = vel + vec(1, 0), friction = 0 }
  local crates = list(
    120,
    function(i) return world:box { pos = { 0.41 * i, 0.2 }, size = cube(0.4), vel = vel, friction = 0.3 } end
  )
  world:run(2)
  for i, crate in ipairs(crates) do
    near(crate.pos - vel * 2, { 1.9 + 0.4 * i, 0.2 }, 0.01)
  end
end

return tests
