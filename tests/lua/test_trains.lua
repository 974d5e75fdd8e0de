-- Bodies that run into each other along one straight line.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local near, uniform, G = check.near, check.uniform, check.G
local SIZE, GAP, LEAST_BOUNCE = 0.05, 0.0025, 0.02

local tests = {}
local claim = counts.claims_for(tests)

--- Equal masses on a line, followed from impact to impact for that long. `gaps[i]` is behind number i; the first is to
--- a wall. Those that close too slowly to bounce share their speed.
local function follow_impacts(speeds, gaps, bounce, seconds)
  while true do
    local soonest, at = seconds, nil
    for i, gap in ipairs(gaps) do
      local closing = (speeds[i - 1] or 0) - speeds[i]
      if closing > 1e-6 and gap < closing * soonest then
        soonest, at = math.max(gap, 0) / closing, i
      end
    end
    for i = 1, #gaps do
      gaps[i] = gaps[i] + (speeds[i] - (speeds[i - 1] or 0)) * soonest
    end
    if not at then return speeds end
    seconds = seconds - soonest
    local closing = (speeds[at - 1] or 0) - speeds[at]
    local change = closing * (closing < LEAST_BOUNCE and 1 or 1 + bounce)
    if at == 1 then
      speeds[1] = speeds[1] + change
    else
      speeds[at - 1], speeds[at] = speeds[at - 1] - change / 2, speeds[at] + change / 2
    end
  end
end

--- Gliders with those gaps and speeds, in front of a wall.
local function air_track(speeds, gaps, bounce, on_sliders)
  local world, x = lob.world(), -SIZE / 2
  world:ground { rot = -90, friction = 0, bounce = bounce }
  if not on_sliders then world:ground { friction = 0, bounce = 0 } end
  local gliders = counts.list(#gaps, function(i)
    x = x + SIZE + gaps[i]
    local size = { SIZE, SIZE / 2, SIZE }
    local glider = world:box { pos = { x, SIZE / 4 }, size = size, vel = { speeds[i], 0 }, bounce = bounce }
    if on_sliders then world:slider { b = glider } end
    return glider
  end)
  return world, gliders
end

tests["gliders that run into a wall leave as their impacts, taken one by one, say"] = function()
  check.for_seeds(12, function(seed)
    local n = math.random(4, 14)
    local speeds, gaps =
      counts.list(n, function() return -1 end), counts.list(n, function() return GAP * uniform(1, 2) end)
    local bounce = 1 - 1.4 / n
    local world, gliders = air_track(speeds, gaps, bounce, seed % 2 == 0)
    world:run(0.5)
    for i, speed in ipairs(follow_impacts(speeds, gaps, bounce, 0.5)) do
      near(gliders[i].vel.x, speed, 5e-3)
    end
  end)
end

-- Each impact of equal masses leaves both speeds between the two before it.
claim("no glider leaves a pile-up faster than any came in, and none adds energy", function(n)
  local speeds = counts.list(n, function(i) return i <= n / 2 and 1 or 0 end)
  local world, gliders = air_track(speeds, counts.list(n, function() return GAP end), 0.8)
  local energy = world.energy.total
  for _ = 1, 40 do
    world:step()
    for _, glider in ipairs(gliders) do
      near(glider.vel.x, 0.5, 0.505)
    end
    assert(world.energy.total <= energy * (1 + 1e-4))
    energy = world.energy.total
  end
end)

claim("nor does a bead that a rod keeps on a circle", function(n)
  local world, radius = lob.world { gravity = 0 }, n * (SIZE + GAP) / math.pi * 1.05
  local beads = counts.list(n, function(i)
    local angle = 180 * i / n / 1.05
    local vel = lob.direction(angle + 90) * (i <= n / 2 and 1 or 0)
    local bead =
      world:sphere { pos = lob.direction(angle) * radius, radius = SIZE / 2, vel = vel, bounce = 0.8, friction = 0 }
    world:rod { a = { 0, 0 }, b = bead }
    return bead
  end)
  for _ = 1, 30 do
    world:step()
    for _, bead in ipairs(beads) do
      assert(bead.vel:length() < 1.01, bead.vel:length())
    end
  end
end)

tests["a block that gathers a row of others slides as far as momentum and friction say"] = function()
  for _, n in ipairs { 3, 8, 13, 20 } do
    local world, friction, slide = lob.world(), 0.3, 0.03
    world:ground()
    local speed, mass = math.sqrt(2 * friction * G * slide), 2 * n - 1
    for _ = 2, n do -- back in time, through each impact and the gap before it
      speed, mass = math.sqrt((speed * mass / (mass - 1)) ^ 2 + 2 * friction * G * GAP), mass - 1
    end
    local blocks = counts.list(n, function(i)
      local pos = { i * (SIZE + GAP), SIZE / 2 }
      return world:box { pos = pos, size = counts.cube(SIZE), friction = friction, bounce = 0, mass = i == 1 and n or 1 }
    end)
    blocks[1].vel = { speed, 0 }
    world:run(1)
    near((blocks[n].pos.x - n * (SIZE + GAP)) / slide, 1, 5e-3)
  end
end

-- Each kick goes into one ball, whose blow the rest take up between them.
tests["a bumper does not kick a long row back as one"] = function()
  for _, n in ipairs { 25, 30, 50 } do
    local world = lob.world()
    world:ground { friction = 0 }
    world:box { kind = "static", pos = { 0.5, 1 }, size = { 1, 2 }, kick = 2 }
    for i = 1, n do
      world:sphere { pos = { -0.21 * i, 0.1 }, bounce = 0.5, vel = { 1, 0 } }
    end
    world:run(2)
    near(world.momentum.x / n, 0, 0.1)
  end
end

tests["a puck rebounds from crates that a wall backs, on a deck that others keep busy"] = function()
  for _, n in ipairs { 1, 3, 13 } do
    math.randomseed(n)
    local world = lob.world { planar = true }
    world:ground()
    world:box { pos = { 0, 0.1 }, size = { 60, 0.2 }, mass = 1e3, bounce = 0 }
    for i = 0, 39 do
      world:box { pos = { -20 + i % 4 * 0.7, 0.7 + 0.2 * i }, size = counts.cube(0.4), rot = uniform(0, 90) }
    end
    local crate = { size = counts.cube(0.2), friction = 0, bounce = 0.9 }
    world:box { kind = "static", pos = { 0.2 * n + 0.6, 0.8 }, bounce = 0, friction = 0 }
    for i = 1, n do
      world:box(check.with(crate, { pos = { 0.2 * i, 0.3 }, bounce = i == 1 and 0.9 or 0 }))
    end
    local puck = world:box(check.with(crate, { pos = { -2, 0.3 }, vel = { 2, 0 } }))
    world:run(1.3)
    near(puck.vel.x, -1.8, 0.01)
  end
end

tests["a hero whose speed is set in every frame is stopped by a row of 300 against a wall"] = function()
  local world = lob.world { planar = true }
  world:ground { friction = 0.3 }
  local crates = counts.list(300, function(i) return world:box { pos = { i, 0.5 } } end)
  world:box { kind = "static", pos = { 301, 0.5 } }
  local hero = world:box { pos = { -0.1, 0.5 }, mass = 5, friction = 0, fixed_rotation = true }
  for _ = 1, 20 do
    hero.vel = { 3, hero.vel.y }
    world:step()
  end
  for i, crate in ipairs(crates) do
    near(crate.pos - { i, 0.5 }, { 0, 0 }, 1e-3)
  end
end

return tests
