-- Surfaces of many parts. An edge that the next part covers stops nothing, and one that stands out still does.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local vec, near, uniform, pick, G = lob.vec, check.near, check.uniform, check.pick, check.G
local list, sum = counts.list, counts.sum
local tests = {}
local claim = counts.claims_for(tests)

--- Makers of a frictionless track through points in x and y, which is `width` wide.
local tracks = {}

function tracks.chain(world, points, width) world:chain { points = points, depth = width, friction = 0 } end

function tracks.polygon(world, points, width)
  local outline = { { points[1].x, -1 }, table.unpack(points) }
  outline[#outline + 1] = { points[#points].x, -1 }
  world:polygon { kind = "static", points = outline, depth = width, friction = 0 }
end

function tracks.boxes(world, points, width)
  for i = 2, #points do
    local along = points[i] - points[i - 1]
    local turn = lob.rot(math.deg(math.atan(along.y, along.x)))
    local pos = (points[i] + points[i - 1]) / 2 + turn * vec(0, -0.1)
    world:box { kind = "static", pos = pos, rot = turn, size = { along:length(), 0.2, width }, friction = 0 }
  end
end

--- With `skirts`, each stretch is a block whose sides lie against its neighbours'.
local function mesh_track(skirts)
  return function(world, points, width)
    local corners, faces = {}, {}
    for i, point in ipairs(points) do
      for _, offset in ipairs {
        { 0, 0, -width / 2 },
        { 0, 0, width / 2 },
        { 0, -0.2, width / 2 },
        { 0, -0.2, -width / 2 },
      } do
        corners[#corners + 1] = point + vec(table.unpack(offset))
      end
      local first = 4 * i - 3
      if i > 1 then faces[#faces + 1] = { first - 4, first - 3, first + 1, first } end
      if skirts then faces[#faces + 1] = { first, first + 1, first + 2, first + 3 } end
    end
    world:mesh { points = corners, faces = faces, friction = 0 }
  end
end
tracks.mesh, tracks.blocks = mesh_track(false), mesh_track(true)

local KINDS = { "chain", "polygon", "boxes", "mesh", "blocks" }
local SLED = vec(0.2, 0.1, 0.2)

local function mean_velocity(bodies)
  return sum(bodies, function(body) return body.vel end) / #bodies
end

claim("balls and boxes that are poured on a level, slippery floor of many parts keep their momentum", function(n)
  for _, kind in ipairs(KINDS) do
    local world = lob.world()
    tracks[kind](world, list(60, function(i) return vec(0.4 * i - 6, 0) end), 30)
    local bodies = list(n, function(i)
      local place = 0.38 * vec(i % 4, math.floor(i / 20) + 0.7, math.floor(i / 4) % 5)
        + vec(uniform(0, 0.03), 0, uniform(0, 0.03))
      local options = {
        pos = place,
        vel = { 4, 0 },
        mass = 1,
        rot = lob.rot(vec(uniform(-1, 1), uniform(-1, 1), 1), uniform(0, 360)),
      }
      if i % 2 == 0 then return world:sphere(check.with(options, { radius = 0.1 })) end
      return world:box(check.with(options, { size = { 0.2, 0.15, 0.25 } }))
    end)
    world:run(1.5)
    near(mean_velocity(bodies).x / 4, 1, 0.005)
  end
end)

tests["crates that land on cells far smaller than they are keep their momentum"] = function()
  local world = lob.world()
  local heights = list(51, function()
    return list(151, function() return 0 end)
  end)
  world:terrain { heights = heights, size = { 6, 1, 2 }, pos = { 2, 0 }, friction = 0 }
  local crates = list(
    6,
    function(i)
      return world:box { pos = { i % 2 * 0.05, 0.65 * i - 0.25 }, rot = 3 * i, size = counts.cube(0.5), vel = { 3, 0 } }
    end
  )
  world:run(0.7)
  near(mean_velocity(crates).x / 3, 1, 0.005)
end

--- Puts `n` sleds on a ramp of 30 degrees, which a bend of 30 facets leads on to the level.
local function sleds_above_bend(world, kind, n, radius, pitch)
  local uphill = lob.direction(150)
  local points = list(31, function(i) return vec(0, radius) + radius * lob.direction(239 + i) end)
  local foot = points[1]
  table.insert(points, 1, foot + uphill * (pitch * n + 1))
  points[#points + 1] = vec(100, 0)
  tracks[kind](world, points, 1)
  return list(n, function(i)
    local pos = foot + uphill * (pitch * (i - 1) + 0.1) + 0.05 * lob.direction(60)
    return world:box { pos = pos, rot = -30, size = SLED, mass = 1, friction = 0 }
  end)
end

-- A point keeps the square of the cosine at each facet, and a sled more, since it turns as well.
for _, case in ipairs { { 1, 1 / 60 }, { 3, 1 / 60 }, { 3, 1 / 240 }, { 13, 1 / 60 }, { 50, 1 / 60 } } do
  local n, dt = table.unpack(case)
  local name = ("%d sleds lose little more on a bend than its facets take, at %.0f steps a second"):format(n, 1 / dt)
  tests[name] = function()
    for _, kind in ipairs(n < 50 and KINDS or { "chain" }) do
      local world = lob.world { planar = true, dt = dt }
      local sleds = sleds_above_bend(world, kind, n, 3, 0.2)
      local drop = sum(sleds, function(sled) return G * (sled.pos.y - 0.05) end)
      world:run(1.2 + 0.04 * n)
      assert(sleds[n].pos.x > 0.1)
      local kept = sum(sleds, function(sled) return sled.vel:length() ^ 2 / 2 end) / drop
      assert(kept < 1 and 1 - kept < 1.5 * (1 - math.cos(math.rad(1)) ^ 60), kind .. " kept " .. kept)
    end
  end
end

--- Each corner takes the square of its angle from the kinetic energy, which over a swing's length averages 2/3 of all.
for _, n in ipairs { 1, 3, 13, 50 } do
  tests[("%d balls that swing in a bowl lose about what its facets take, and gain nothing"):format(n)] = function()
    for _, kind in ipairs { "chain", "polygon", "boxes" } do
      local world, centre, facet, swing, radius = lob.world { planar = true }, vec(0, 1.2), 0.5, 10, 0.02
      local corner = (1 + radius) / math.cos(math.rad(facet / 2))
      tracks[kind](world, list(341, function(i) return centre + corner * lob.direction(184.5 + facet * i) end), 1)
      for i = 1, n do
        local angle = swing - 90 + math.deg(2 * math.asin(radius)) * (i - (n + 1) / 2)
        world:sphere { pos = centre + lob.direction(angle), radius = radius, mass = 1, friction = 0 }
      end
      local energy = n * G * (world.center_of_mass - centre):length() * (1 - math.cos(math.rad(swing)))
      local start = world.energy.total
      for _ = 1, 120 do -- a period
        world:step()
        assert(world.energy.total < start + 1e-4 * energy)
      end
      local lost = 2 / 3 * 4 * math.rad(swing) * math.rad(facet)
      near(math.sqrt(1 - (start - world.energy.total) / energy), math.sqrt(1 - lost), 0.0075)
    end
  end
end

tests["sleds that catch each other up on a bend gain no energy"] = function()
  check.for_seeds(40, function()
    local world = lob.world()
    sleds_above_bend(world, "mesh", 3, uniform(1, 2), uniform(0.22, 0.28))
    for _ = 1, 50 do
      local before = world.energy.total
      world:step()
      assert(world.energy.total < 1.001 * before)
    end
  end)
end

claim("a step of two millimetres stops a row of sleds", function(n)
  for _, kind in ipairs { "chain", "polygon", "mesh", "slab" } do
    local world = lob.world { planar = true }
    local points = list(n + 5, function(i) return vec(0.3 * (i - n - 5), 0) end)
    if kind == "slab" then
      world:ground { friction = 0 }
      world:box { kind = "static", pos = { 2, -0.098 }, size = { 4, 0.2, 1 }, friction = 0 }
    else
      points[#points + 1], points[#points + 2] = vec(0, 0.002), vec(4, 0.002)
      tracks[kind](world, points, 1)
    end
    local sleds = list(
      n,
      function(i) return world:box { pos = { -0.22 * i, 0.05 }, size = SLED, vel = { 0.2, 0 }, friction = 0 } end
    )
    world:run(2)
    near(sleds[1].pos, { -0.1, 0.05 }, 0.001)
  end
end)

tests["a crate that slides into a low kerb pivots on its front edge"] = function()
  for _, kind in ipairs { "chain", "polygon", "mesh" } do
    for _, dt in ipairs { 1 / 60, 1 / 600 } do
      local world, kerb = lob.world { dt = dt }, 0.002
      tracks[kind](world, { vec(-6, 0), vec(0, 0), vec(0, kerb), vec(6, kerb) }, 4)
      local crate = world:box { pos = { -0.35, 0.2 }, size = { 0.6, 0.4, 0.4 }, vel = { 3, 0 }, friction = 0 }
      local highest = 0
      for _ = 1, 60 do
        world:run(1 / 120)
        highest = math.max(highest, crate.pos.y)
      end
      local inertia = (0.6 ^ 2 + 0.4 ^ 2) / 3 -- about that edge, which keeps the angular momentum
      near(highest, 0.2 + (3 * 0.2) ^ 2 / (2 * inertia * G), 0.003)
    end
  end
end

tests["a puck is not tripped by the tips of pieces that are buried in a level floor"] = function()
  local world = lob.world()
  for x = -1, 5, 0.5 do
    world:polygon { kind = "static", points = { { x, 0 }, { x + 0.5, 0 }, { x + 0.25, -0.3 } } }
    world:polygon { kind = "static", points = { { x + 0.5, 0 }, { x + 0.25, -0.3 }, { x + 0.75, -0.3 } } }
  end
  local upright = lob.rot({ 1, 0, 0 }, 90)
  local puck = world:cylinder {
    pos = { 0.04, 0.0125 },
    rot = upright,
    radius = 0.038,
    length = 0.025,
    vel = { 2, 0 },
    friction = 0,
  }
  local hits = check.hits_of(world)
  world:run(2)
  check.equal(#hits, 0)
  near(puck.vel, { 2, 0 }, 1e-4)
end

tests["caves under a floor do not stop what slides over them fast"] = function()
  for start = 1, 5 do
    local world = lob.world()
    local land =
      world:polygon { kind = "static", depth = 6, points = { { -12, 0 }, { 12, 0 }, { 12, -2 }, { -12, -2 } } }
    for x = -11, 11 do
      land:carve { pos = { x, -0.45 }, radius = 0.4 }
    end
    local motion = { vel = { 30, 0 }, spin = { 0, 5, 0 }, friction = 0 }
    local can = world:cylinder(
      check.with(
        motion,
        { pos = { 0.07 * start - 10, 0.2, -1 }, rot = lob.rot({ 1, 0, 0 }, 90), radius = 0.3, length = 0.4 }
      )
    )
    local crate = world:box(check.with(motion, { pos = { 0.07 * start - 10, 0.2, 1 }, size = { 0.6, 0.4, 0.4 } }))
    world:run(0.6)
    near(can.vel.x / 30, 1, 0.001)
    near(crate.vel.x / 30, 1, 0.001)
  end
end

tests["a table with thin legs slides over tiles with no hit"] = function()
  for speed = 1, 5 do
    local world = lob.world { planar = true }
    for x = -1, 8, 0.5 do
      world:box { kind = "static", pos = { x, -0.25 }, size = { 0.5, 0.5 } }
    end
    local parts = { { shape = "box", size = { 0.7, 0.1, 0.4 } } }
    for side = -1, 1, 2 do
      parts[#parts + 1] = { shape = "box", size = { 0.05, 0.2, 0.4 }, pos = { 0.3 * side, -0.1 } }
    end
    local bench = world:compound { pos = { 0.1, 0.2 }, vel = { speed, 0 }, friction = 0.2, bounce = 0.6, parts = parts }
    local hits = check.hits_of(world)
    world:run(3)
    check.equal(#hits, 0)
    near(bench.pos.x, 0.1 + speed ^ 2 / (2 * 0.2 * G), 1e-4)
  end
end

tests["a cube that slaps down across a seam stays flat"] = function()
  for _, kind in ipairs(KINDS) do
    for x = -0.15, 0.1, 0.05 do
      local world = lob.world { planar = true }
      tracks[kind](world, { vec(-2, 0), vec(0, 0), vec(2, 0) }, 1)
      local block = world:box { pos = { x, 0.3 }, size = counts.cube(0.4), rot = 20 }
      for _ = 1, 60 do
        world:run(1 / 60)
        assert(block.rot.angle > -0.1) -- a blow on its leading edge alone would drive the other into the floor
      end
      near(block.pos, { x, 0.2 }, 1e-4)
    end
  end
end

tests["a cube that is dropped on cells far smaller than itself ends flat"] = function()
  for _, rot in ipairs { { angle = 25, yaw = 89 }, { angle = -20 } } do
    local world = lob.world()
    world:terrain {
      heights = list(41, function()
        return list(41, function() return 0 end)
      end),
      size = {
        8,
        1,
        8,
      },
    }
    local block = world:box { pos = { 0.1, 1.8, 0.17 }, size = counts.cube(2), rot = lob.rot(rot) }
    world:run(3)
    near(block.pos.y, 1, 1e-4)
  end
end

claim("a crate slides as far on a loose deck of slats as on a plank", function(n)
  local world, width = lob.world { planar = true }, 3 / n
  world:ground { pos = { 0, -0.1 } }
  local slats = list(
    n,
    function(i) return { shape = "box", pos = { width * (i - 0.5), -0.05 }, size = { width, 0.1 } } end
  )
  world:compound { parts = slats, mass = 100 }
  local crate = world:box { pos = { 0.79, 0.1 }, size = { 0.5, 0.2, 0.4 }, vel = { 2, 0 }, friction = 0.2 }
  world:run(1.5)
  near(crate.pos.x - 0.79, 2 ^ 2 / (2 * 0.2 * G), 0.005)
end)

local sliders = {
  function(world, keys) return world:box(check.with(keys, { size = counts.cube(0.5) })) end,
  function(world, keys) return world:box(check.with(keys, { size = counts.cube(0.5), fixed_rotation = true })) end,
  function(world, keys)
    return world:cylinder(check.with(keys, { radius = 0.25, length = 0.5, rot = lob.rot { roll = 90 } }))
  end,
  function(world, keys)
    return world:cylinder(check.with(keys, { radius = 0.25, length = 0.5, rot = lob.rot { yaw = 90 } }))
  end,
}

tests["crates and cans that start with their front edges on seams slide over them"] = function()
  for _, tile in ipairs { { kind = "static" }, { kind = "kinematic" }, { kind = "static", one_way = { 0, 1 } } } do
    for _, make in ipairs(sliders) do
      for case, n in ipairs { 1, 1, 5, 25 } do
        local world = lob.world { planar = case % 2 == 0 }
        for i = 0, n + 3 do
          world:box(check.with(tile, { pos = { i + 0.5, -0.1 }, size = { 1, 0.2, 2 } }))
        end
        local keys = { friction = 0.2, force = { 3, 0 } }
        local row = list(n, function(i) return make(world, check.with(keys, { pos = { i / 2 + 0.25, 0.25 } })) end)
        world:run(1.5)
        for _, body in ipairs(row) do
          near(body.vel, { 1.5 * (3 - 0.2 * G), 0 }, 0.01)
        end
      end
    end
  end
end

tests["a hero whom a lift has raised through a one-way ledge, just to its level, walks off along it"] = function()
  for i, make in ipairs(sliders) do
    local world = lob.world { planar = i % 2 == 0 }
    world:box { kind = "static", one_way = { 0, 1 }, pos = { 5, 0.9 }, size = { 10, 0.2, 2 } }
    local lift = world:box { kind = "kinematic", pos = { -0.1, -0.1 }, size = { 0.8, 0.2, 2 } }
    local hero = make(world, { pos = { 0, 0.25 }, friction = 0.2 })
    for frame = 0, 120 do -- a metre in all, and so gently that nothing is thrown
      lift.vel = { 0, math.sin(math.pi * frame / 120) ^ 2 }
      world:step()
    end
    hero.force = { 3, 0 }
    world:run(2)
    near(hero.pos, { 2 * (3 - 0.2 * G), 1.25 }, 0.02)
  end
end

-- Its force function is asked in each step.
tests["a crate slides over a loose slab in as few steps, whichever was made first"] = function()
  local calls = { 0, 0 }
  for order = 1, 2 do
    local world = lob.world()
    local function slab() world:box { pos = { 0, -0.5 }, size = { 80, 1, 10 }, mass = 1000 } end
    world:ground { pos = { 0, -1 }, friction = 1 }
    if order == 1 then slab() end
    local crate = world:box { pos = { 0, 0.1 }, size = counts.cube(0.2), vel = { 10, 0 }, friction = 0.05 }
    crate.force = function()
      calls[order] = calls[order] + 1
      return vec(0, 0)
    end
    if order == 2 then slab() end
    world:run(3)
    near(crate.pos.x, 30 - 0.05 * G * 9 / 2, 1e-6)
  end
  near(calls[2] / calls[1], 1, 0.1)
end

claim("a heap stays in a valley of facets", function(n)
  for _, kind in ipairs { "chain", "polygon", "boxes", "mesh" } do
    local world, slope = lob.world { planar = true }, uniform(0.1, 2)
    tracks[kind](world, list(81, function(i) return vec(0.25 * (i - 41), 0.25 * slope * math.abs(i - 41)) end), 1)
    local balls = list(
      n,
      function(i) return world:sphere { pos = { 0.25 * (i % 5 - 2) + uniform(0, 0.01), 1.5 + 0.05 * i }, radius = 0.1 } end
    )
    for _ = 1, 30 do
      world:run(0.1)
      for _, ball in ipairs(balls) do
        assert(
          (ball.pos.y - slope * math.abs(ball.pos.x)) / math.sqrt(1 + slope ^ 2) > 0.08 or math.abs(ball.pos.x) > 9.9
        )
      end
    end
  end
end)

for _, shape in ipairs { "box", "cylinder", "sphere" } do
  tests[("a %s keeps its speed across loose paving, light or heavy"):format(shape)] = function()
    check.for_seeds(12, function()
      local world, side, top, speed = lob.world(), uniform(0.3, 0.8), uniform(0.04, 0.3), uniform(2, 8)
      local length, width, radius = pick(4, 8, 13), pick(1, 3), side * uniform(0.2, 0.45)
      local drop = pick(0, 0, 0.1)
      world:ground()
      for x = 1, length do
        for z = (1 - width) / 2, (width - 1) / 2 do
          world:box { pos = { x * side, top / 2 + drop, z * side }, size = { side, top, side }, mass = 20 }
        end
      end
      world:run(drop > 0 and 1 or pick(0, 1))
      local keys = ({
        box = { size = vec(2, 2, 2) * radius, friction = 0 },
        cylinder = { radius = radius, length = 2 * radius, rot = lob.rot({ 1, 0, 0 }, 90), friction = 0 },
        sphere = { radius = radius, spin = -speed / radius },
      })[shape]
      keys.pos, keys.vel, keys.mass, keys.bounce = { side, top + radius }, { speed, 0 }, pick(6, 20, 320), pick(0, 0.3)
      local rider = world[shape](world, keys)
      world:run((length - 1) * side / speed)
      near(rider.vel / speed, vec(1, 0), 0.005)
    end)
  end
end

tests["a body that is buried in ground of many parts is lifted out, and gains no speed"] = function()
  local grounds = {
    function(world)
      world:terrain { heights = counts.list(41, function() return 0 end), size = { 20, 1, 4 } }
    end,
    function(world)
      local land = world:polygon { kind = "static", points = { { -10, -5 }, { 10, -5 }, { 10, 0 }, { -10, 0 } } }
      for x = -6, 6, 12 do
        land:carve { pos = { x, -1 }, radius = 1.5 }
      end
    end,
    function(world)
      for x = -4, 4 do
        world:box { kind = "static", pos = { x, -2 }, size = { 1, 4, 1 } }
      end
    end,
  }
  check.for_seeds(12, function()
    for _, make in ipairs(grounds) do
      local world, pos = lob.world { planar = math.random() < 0.5 }, { check.uniform(-3, 3), check.uniform(-0.29, 0) }
      make(world)
      local body = math.random() < 0.5 and world:box { pos = pos, size = { 0.4, 0.4, 0.4 } }
        or world:sphere { pos = pos, radius = 0.2 }
      for _ = 1, 40 do
        world:run(0.1)
        near(body.vel:length(), 0, 0.5)
      end
      near(body.pos.y, 0.2, 1e-3)
    end
  end)
end

tests["a hero who is made half in a terrain rises, and a ball in a wall comes out at its side"] = function()
  for _, cells in ipairs { 2, 8, 32 } do
    for _, y in ipairs { 0, -0.6 } do
      local world, row = lob.world(), list(cells + 1, function() return 0 end)
      world:terrain { heights = list(cells + 1, function() return row end), size = { 8, 1, 8 } }
      world:box { kind = "static", pos = { 2.5, 2 }, size = { 1, 4, 4 } }
      local hero = world:capsule { pos = { 0.3, y, 0.4 }, rot = 90, radius = 0.3, length = 1, fixed_rotation = true }
      local ball = world:sphere { pos = { 2.3, 0.25 }, radius = 0.25 }
      world:run(4)
      near(hero.pos.y, 0.8, 1e-3)
      near(ball.pos, { 1.75, 0.25 }, 1e-3)
    end
  end
end

tests["a can slides upright over the thin roof of a tunnel"] = function()
  for speed = 6, 13, 0.5 do
    local world, outline = lob.world(), { { -3, -3 }, { 12, -3 }, { 12, 0 }, { -3, 0 } }
    local land = world:polygon { kind = "static", depth = 4, points = outline, friction = 0 }
    for x = 0, 7 do
      land:carve { pos = { x, -0.85 }, radius = 0.55 }
    end
    local upright = lob.rot({ 1, 0, 0 }, 90)
    local can = world:cylinder { pos = { -1, 0.8 }, rot = upright, vel = { speed, 0 }, radius = 0.3, length = 1.6 }
    world:run(10 / speed)
    near(can.vel, { speed, 0 }, 1e-3)
  end
end

return tests
