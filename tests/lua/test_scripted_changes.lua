-- Scripts that steer bodies many times a second, between the ends of steps.
local check = require "check"
local counts = require "counts"
local lob = require "lob"
local scenes = require "scenes"

local vec, near, cube, G = lob.vec, check.near, counts.cube, check.G
local tests = {}
local claim = counts.claims_for(tests)

--- Calls `change` about every `period` seconds, at no steady rate.
local function now_and_then(world, period, change)
  local function again()
    change()
    world:after(2 * period * math.random(), again)
  end
  again()
end

--- The largest `reading` through three seconds that begin at `time`.
local function amplitude(world, time, reading)
  world:run(time - world.time)
  local most = 0
  for _ = 1, 180 do
    world:step()
    most = math.max(most, math.abs(reading()))
  end
  return most
end

local SWING = 0.1 -- m

--- Hangs a tray of `n` crates a metre below a kinematic hook, by a joint of that kind, and draws it aside.
local function hang_tray(world, kind, n)
  local hook, y = world:sphere { radius = 0.01, kind = "kinematic" }, -math.sqrt(1 - SWING ^ 2)
  local tray = world:box { pos = { SWING, y }, size = { 1.2, 0.05, 1 }, fixed_rotation = true, mass = 1 + n / 50 }
  world[kind](world, { a = hook, b = tray })
  for i = 0, n - 1 do
    local pos = vec(SWING + (i % 13 - 6) * 0.09, y + 0.045, 0.45 - math.floor(i / 13) * 0.06)
    world:box { pos = pos, size = cube(0.04), mass = 0.1 }
  end
  return hook, function() return tray.pos.x - hook.pos.x end
end

tests["a weighted ball rocks on in a lift that is steered at uneven times"] = function()
  for _, period in ipairs { 0.03, 0.01, 0.002 } do
    math.randomseed(1)
    local world = lob.world()
    local floor = world:box { pos = { 0, -0.1 }, size = { 9, 0.2, 2 }, kind = "kinematic", friction = 1 }
    local parts = {
      { shape = "sphere", radius = 0.5, mass = 1 },
      { shape = "sphere", pos = { 0, -0.3 }, radius = 0.1, mass = 1 },
    }
    local ball = world:compound { pos = { 0, 0.5 }, rot = 20, friction = 1, parts = parts }
    now_and_then(world, period, function() floor.vel = { 0, 0.001 * world.time } end)
    near(amplitude(world, 8, function() return ball.rot.angle end), 20, 0.02)
  end
end

tests["a spring keeps its energy though its bob's velocity is set to itself at uneven times"] = function()
  math.randomseed(1)
  local world = lob.world { gravity = 0 }
  local bob = world:sphere { pos = { 1.2, 0 }, mass = 1 }
  world:spring { a = { 0, 0 }, b = bob, length = 1, stiffness = 16 }
  now_and_then(world, 0.002, function() bob.vel = bob.vel end)
  world:run(8)
  near(vec(bob.pos.x - 1, bob.vel.x / 4):length(), 0.2, 1e-4)
end

claim("a tray swings on below a hook that is steered a hundred times a second", function(n)
  local world = lob.world()
  local hook, aside = hang_tray(world, "rod", n)
  world:every(0.01, function() hook.vel = { 0, 0.001 * world.time } end)
  near(amplitude(world, 3, aside), SWING, 2e-4)
end)

-- The pull of a steady acceleration only adds to gravity, so the swing keeps the width with which it was let go.
claim("a tray swings on below a crane's hook that is speeded up in every frame", function(n)
  for kind, accel in pairs { rod = 1, rope = -1 } do
    local world = lob.world()
    local hook, aside = hang_tray(world, kind, n)
    world:every(world.dt, function() hook.vel = { 0, accel * world.time } end)
    near(amplitude(world, 2, aside), SWING, 0.02 * SWING)
  end
end)

local function loaded_tub(world, n)
  return scenes.loaded_tub(world, { mass = 5, height = 0, count = n, load = 10, rolling = 0.2 })
end

-- A force that ends just after a multiple of dt leaves a very short step, whose forces are no guide to the next one's.
claim("a loaded tub on a rail takes only the work of pushes that end just after each step", function(n)
  for _, lag in ipairs { 0, 1e-12, 1e-8 } do
    local world = lob.world { planar = true }
    local tub = loaded_tub(world, n)
    world:slider { b = tub }
    world:run(6 + lag)
    assert(tub.asleep)
    local energy = world.energy.total
    for i = 1, 60 do
      if i % 2 == 1 then tub:apply_force { 10, 0 } end
      world:step()
    end
    near(world.momentum.x, 5, 0.005)
    local gain = world.energy.total - energy -- the pushes can make the heap slump, which is kinetic energy too
    assert(gain < 5 ^ 2 / (2 * 15) + 0.02, gain)
  end
end)

-- Each puts a tub on something, and returns what gives the impulse that has pushed it along in a second.
local undercarriages = {}

-- The ground's friction on a wheel of 1 kg and 0.2 m has given it its spin.
function undercarriages.wheels(world, tub)
  world:ground { pos = { 0, -0.6 } }
  local wheels = counts.list(
    2,
    function(i) return world:cylinder { pos = { 2 * i - 3, -0.4 }, radius = 0.2, mass = 1 } end
  )
  for _, wheel in ipairs(wheels) do
    world:hinge { a = tub, b = wheel, pos = wheel.pos }
  end
  return function()
    return world.momentum.x - 0.1 * counts.sum(wheels, function(wheel) return wheel.spin.z end)
  end
end

-- The same, from each roller's angular momentum about its top.
function undercarriages.rollers(world)
  world:ground { pos = { 0, -0.3 } }
  local rollers = counts.list(
    3,
    function(i) return world:cylinder { pos = { 0.85 * i - 1.7, -0.2 }, radius = 0.1, mass = 1 } end
  )
  return function()
    return world.momentum.x - counts.sum(rollers, function(roller) return roller.vel.x / 2 + roller.spin.z / 40 end)
  end
end

function undercarriages.ice(world)
  world:ground { pos = { 0, -0.1 }, friction = 0.02 }
  return function() return world.momentum.x + 0.02 * 15 * 9.81 end
end

-- At these counts the load shifts, and balls strike the tub.
tests["a loaded tub gains no momentum from changes that come just after each step has begun"] = function()
  for _, undercarriage in pairs(undercarriages) do
    for _, n in ipairs { 3, 13, 26, 34, 45, 50, 200 } do
      math.randomseed(n)
      local world = lob.world { planar = true }
      local tub = loaded_tub(world, n)
      local impulse = undercarriage(world, tub)
      world:run(3 + 1e-8)
      for _ = 1, 60 do
        tub.force = { 9, 0 }
        world:step()
      end
      near(impulse() / 18, 0.5, 2.5e-3)
    end
  end
end

-- Its weight is vertical, and over each column's foot.
tests["a heavy hero slides over a block of light crates, and leaves them where they were"] = function()
  for _, planar in ipairs { true, false } do
    for _, mass in ipairs { 10, 30, 70 } do
      local world = lob.world { planar = planar }
      world:ground()
      local function cell(i) return vec((i - 1) % 10, math.floor((i - 1) / 10) + 0.5) end
      local crates = counts.list(30, function(i) return world:box { pos = cell(i) } end)
      local hero =
        world:box { pos = { 0, 3.5 }, size = { 0.6, 1, 0.6 }, fixed_rotation = true, friction = 0, mass = mass }
      for _ = 1, 100 do
        hero.vel = { 5, hero.vel.y }
        world:step()
      end
      for i, crate in ipairs(crates) do
        near(crate.pos - cell(i), { 0, 0 }, 0.005)
      end
    end
  end
end

-- The stack weighs on the block by no more than it did at rest, and for no longer than the block takes to slide clear.
tests["a block that is knocked from under a stack drags on it only until it is out"] = function()
  for _, planar in ipairs { true, false } do
    for _, n in ipairs { 3, 8, 13, 20 } do
      local world = lob.world { planar = planar }
      world:ground()
      local blocks = counts.list(
        n,
        function(i) return world:box { pos = { 0, 0.1 * i - 0.05 }, size = { 0.2, 0.1, 0.2 }, friction = 0.2 } end
      )
      world:run(0.5)
      blocks[1].vel = { 10, 0 }
      world:run(0.05)
      local most = 0.2 * (n - 1) * 9.81 * 0.2 / blocks[1].vel.x
      local dragged = world.momentum.x - blocks[1].vel.x
      assert(dragged > most / 2 and dragged < most, dragged / most)
    end
  end
end

-- The line of thrust lies inside every face, so nothing need move.
tests["a hero whose speed is set in every frame leaves a row of crates flat against a wall"] = function()
  for _, planar in ipairs { true, false } do
    for _, n in ipairs { 3, 5, 8, 13 } do
      local world = lob.world { planar = planar }
      world:ground()
      world:box { kind = "static", pos = { n + 1.5, 2 }, size = { 1, 4, 6 } }
      local crates = counts.list(n, function(i) return world:box { pos = { i, 0.5 } } end)
      local hero = world:capsule { pos = { 0, 0.9 }, rot = 90, radius = 0.3, length = 1.2, mass = 70, friction = 0 }
      hero.fixed_rotation = true
      for _ = 1, 150 do
        hero.vel = hero.vel:with { x = 3, z = 0 }
        world:step()
      end
      for i, crate in ipairs(crates) do
        near(crate.pos - vec(i + 0.5, 0.5), { 0, 0 }, 0.002)
      end
    end
  end
end

claim("a loaded tub that is put where it is, at times a hair off the ends of steps, keeps its load still", function(n)
  local world = lob.world { planar = true }
  world:ground { pos = { 0, -0.1 } }
  local tub = loaded_tub(world, n)
  world:run(6)
  local bodies = world:bodies()
  local places = counts.list(#bodies, function(i) return bodies[i].pos end)
  for frame = 361, 420 do
    tub.pos = tub.pos
    tub:apply_force { 0, -1e-6 }
    world:run(frame / 60 - world.time + (-1) ^ frame * 10 ^ check.uniform(-13, -4))
  end
  for i, body in ipairs(bodies) do
    near(body.pos, places[i], 1e-4)
  end
end)

tests["a crate that is nudged comes to rest again"] = function()
  local world, rests = lob.world(), 0
  world:ground()
  local crate = world:box { pos = { 0, 0.5 } }
  crate:on("rest", function() rests = rests + 1 end)
  world:run(1)
  crate.pos = { 0.001, 0.5 }
  world:run(1)
  check.equal(rests, 2)
end

-- The lowest ball drops off the gate's edge at about 1.5 s.
tests["a stack falls when its gate has slid from under it"] = function()
  for _, n in ipairs { 2, 3, 13 } do
    for _, late in ipairs { 0, 1e-7, 0.005 } do
      local world = lob.world()
      world:box { kind = "kinematic", pos = { -2 * late, -0.125 }, size = { 6, 0.25, 1 }, vel = { 2, 0 } }
      local balls = counts.list(
        n,
        function(i) return world:sphere { pos = { 0, (i - 0.5) / 2 }, radius = 0.25, friction = 0 } end
      )
      world:run(4)
      near(balls[n].vel.y, -G * 2.5, 0.01)
    end
  end
end

tests["a stack that an applied force holds up falls when that stops"] = function()
  local world = lob.world()
  local crates = counts.list(3, function(i) return world:box { pos = { 0, i } } end)
  for _ = 1, 60 do
    crates[1]:apply_force { 0, 3 * G }
    world:step()
  end
  world:run(1)
  near(crates[3].vel.y, -G, 1e-6)
end

tests["a sleeping heap stays put when its floor is widened, dug elsewhere or made kinematic"] = function()
  local outline = { { -4, -1 }, { 4, -1 }, { 4, 0 }, { -4, 0 } }
  local changes = {
    function(floor) floor.kind = "kinematic" end,
    function(floor) floor.size = { 9, 1, 1 } end,
    function(floor) floor:carve { pos = { 3.5, 0 }, radius = 0.3 } end,
  }
  check.for_seeds(8, function()
    for i, change in ipairs(changes) do
      local world = lob.world { planar = true }
      local floor = i == 3 and world:polygon { kind = "static", points = outline }
        or world:box { kind = "static", pos = { 0, -0.5 }, size = { 8, 1, 1 } }
      for x = -3, 3, 6 do
        world:box { kind = "static", pos = { x, 2 }, size = { 0.2, 4, 1 } }
      end
      local balls = counts.list(120, function(k)
        local pos = { k % 19 * 0.3 - 2.7 + check.uniform(-0.03, 0.03), 0.3 * math.ceil(k / 19) }
        return world:sphere { pos = pos, radius = 0.1, bounce = 0.3, rolling = 0.05 }
      end)
      world:run(6)
      local places = counts.list(#balls, function(k) return balls[k].pos end)
      change(floor)
      world:run(1)
      for k, ball in ipairs(balls) do
        near(ball.pos - places[k], { 0, 0 }, 0.001)
      end
    end
  end)
end

tests["a body that is shoved out of an overlap and into another hits it, with no speed"] = function()
  for _, shape in ipairs { "sphere", "box" } do
    local world, hits = lob.world { planar = true }, {}
    world:ground()
    local function make(x)
      return world[shape](
        world,
        shape == "box" and { pos = { x, 0.1 }, size = { 0.2, 0.2 } } or { pos = { x, 0.1 }, radius = 0.1 }
      )
    end
    local near_one, far_one = make(0), make(0.22)
    world:run(1)
    far_one:on("hit", function(hit) hits[#hits + 1] = hit end)
    make(-0.1)
    world:run(2)
    assert(#hits == 1 and hits[1].other == near_one, #hits)
    near(hits[1].speed, 0, 1e-3)
  end
end

return tests
