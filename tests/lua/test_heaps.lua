-- Claims that must hold in any heap, tried on random ones of hundreds of bodies, some of them jointed.
local check = require "check"
local lob = require "lob"
local overlap = dofile "bench/overlap.lua"
local scenes = require "scenes"

local vec, near, equal, uniform, pick = lob.vec, check.near, check.equal, check.uniform, check.pick

local ACROSS = 5 -- cells of the grid that the bodies start in, along x and along z
local FEWEST, MOST = 100, 300

--- A stout body that fits in a ball `size` across.
local function stout_body(world, shape, size, options)
  if shape == "sphere" then
    options.radius, options.rolling = size * uniform(0.3, 0.5), 0.05
  elseif shape == "capsule" then
    options.radius, options.rolling = size * uniform(0.17, 0.3), 0.05
    options.length = size - 2 * options.radius
  elseif shape == "box" then
    options.size = vec(uniform(0.3, 0.57), uniform(0.3, 0.57), uniform(0.3, 0.57)) * size
  else
    options.points = {}
    for i, way in ipairs { vec(1, 0), vec(-1, 0), vec(0, 1), vec(0, -1), vec(0, 0, 1), vec(0, 0, -1) } do
      options.points[i], options.points[i + 6] = way * (size * uniform(0.35, 0.5)), check.way() * (size * 0.45)
    end
  end
  return world[shape](world, options)
end

--- Joins two bodies. A hinge's pin is noted in each one's own axes, so that their poses alone show whether it holds.
local function tie(world, a, b)
  local kind, middle = pick("rod", "rope", "hinge"), a.pos:lerp(b.pos, 0.5)
  if kind == "hinge" then
    world:hinge { a = a, b = b, pos = middle, axis = check.way() }
    local on_a, on_b = a.rot:inverse() * (middle - a.pos), b.rot:inverse() * (middle - b.pos)
    return { kind = kind, a = a, b = b, on_a = on_a, on_b = on_b, length = 0 }
  end
  local length = a.pos:distance(b.pos) * (kind == "rope" and uniform(1, 1.5) or 1)
  world[kind](world, { a = a, b = b, length = length })
  return { kind = kind, a = a, b = b, on_a = vec(0, 0), on_b = vec(0, 0), length = length }
end

--- Bodies in a grid about the origin, with one in six tied to the one before it. `room` just holds the grid.
local function new_heap(world, shapes)
  shapes = shapes or { "sphere", "box", "box", "capsule", "hull" }
  local count, cell, heaviest = math.random(FEWEST, MOST), check.spread(0.1, 1), pick(1, 5, 100)
  local cells, bounce = vec(ACROSS, math.ceil(count / ACROSS ^ 2), ACROSS), pick(0, 0, 0.3, 0.6)
  local heap = { world = world, bodies = {}, ties = {}, cell = cell, room = cells * cell }
  for i = 0, count - 1 do
    local place = vec(i % ACROSS, math.floor(i / ACROSS ^ 2), math.floor(i / ACROSS) % ACROSS)
    heap.bodies[i + 1] = stout_body(world, pick(table.unpack(shapes)), 0.85 * cell, {
      pos = (place + vec(0.5, 0.5, 0.5) - cells / 2) * cell,
      rot = check.turn(),
      vel = check.way() * (3 * cell * math.random()),
      spin = check.way() * uniform(0, 3),
      mass = check.spread(1, heaviest),
      bounce = bounce,
      friction = uniform(0.2, 0.9),
      trail = 0,
    })
    if place.x > 0 and math.random(6) == 1 then
      table.insert(heap.ties, tie(world, heap.bodies[i], heap.bodies[i + 1]))
    end
  end
  return heap
end

--- The seed's heap, about to fall in a closed room with walls 1 cm thick.
local function heap_in_room(seed, options, shapes)
  math.randomseed(seed)
  local heap = new_heap(lob.world(options), shapes)
  scenes.enclose(heap.world, heap.room)
  return heap
end

local function assert_inside(heap)
  for _, body in ipairs(heap.bodies) do
    local share = body.pos / heap.room
    assert(math.max(math.abs(share.x), math.abs(share.y), math.abs(share.z)) < 0.5, tostring(body) .. " left the room")
  end
end

local function assert_joints_hold(heap)
  for _, joint in ipairs(heap.ties) do
    local span = (joint.a.pos + joint.a.rot * joint.on_a):distance(joint.b.pos + joint.b.rot * joint.on_b)
    local stretch = (span - joint.length) / heap.cell
    if joint.kind == "rope" then stretch = math.max(stretch, 0) end
    assert(math.abs(stretch) < 0.003, ("a %s is off by %.2g of a cell"):format(joint.kind, stretch))
  end
end

local function energy(heap) return scenes.energy(heap.world, heap.bodies, -heap.room.y / 2) end

--- Runs for 3 s, calling `inspect` every third step.
local function watch(heap, inspect)
  for _ = 1, 60 do
    heap.world:run(0.05)
    inspect(heap)
  end
end

local function assert_sleeps(world, bodies, seconds)
  world:run(seconds)
  for _, body in ipairs(bodies) do
    assert(body.asleep, tostring(body) .. " is awake")
  end
end

local function assert_same(heap, state) assert(scenes.state(heap.bodies) == state, "the bits differ") end

return {
  ["nothing leaves the room, even when shot through the heap"] = function()
    check.for_seeds(8, function(seed)
      local heap = heap_in_room(seed)
      heap.world:every(0.7, function() pick(table.unpack(heap.bodies)):launch(check.way() * check.spread(5, 500)) end)
      watch(heap, assert_inside)
    end)
  end,
  ["a falling heap gains no energy"] = function()
    check.for_seeds(12, function(seed)
      local heap = heap_in_room(seed)
      local first = energy(heap)
      local lowest = first
      watch(heap, function()
        local now = energy(heap)
        assert(now <= first * (1 + 1e-4), ("the energy is %.2g above its start"):format(now / first - 1))
        assert(now <= lowest + 1e-3 * first, ("the energy rose by %.2g of its start"):format((now - lowest) / first))
        lowest = math.min(lowest, now)
      end)
    end)
  end,
  ["rods, ropes and hinges hold in a falling heap"] = function()
    check.for_seeds(8, function(seed) watch(heap_in_room(seed), assert_joints_hold) end)
  end,
  ["bodies at rest overlap by under 1% of the smaller one"] = function()
    check.for_seeds(5, function(seed)
      local heap, hinged = heap_in_room(seed, {}, { "sphere", "box", "box", "capsule" }), {}
      for _, joint in ipairs(heap.ties) do
        if joint.kind == "hinge" then hinged[joint.a] = joint.b end
      end
      local first, kinetic = energy(heap), 0
      heap.world:run(7)
      for _, body in ipairs(heap.bodies) do
        kinetic = kinetic + body.energy
      end
      assert(kinetic < 1e-3 * first, "it has not settled") -- a body may go on swinging from its joint
      near(overlap.worst(heap.world:bodies(), function(a, b) return hinged[a] == b or hinged[b] == a end), 0, 0.01)
    end)
  end,
  ["a heap that has slept stays put when it is woken"] = function()
    check.for_seeds(12, function()
      local world, cubes, places = lob.world(), {}, {}
      scenes.enclose(world, vec(2, 6, 2))
      for i = 0, 149 do
        local pos = vec(i % 4 - 1.5, math.floor(i / 16) - 5.5, math.floor(i / 4) % 4 - 1.5) * 0.48
        cubes[i + 1] = world:box { pos = pos, size = { 0.25, 0.25, 0.25 }, rot = check.turn(), trail = 0 }
      end
      assert_sleeps(world, cubes, 20)
      for i, cube in ipairs(cubes) do
        places[i] = cube.pos
      end
      cubes[150]:apply_impulse { 0, -1e-9 }
      world:run(2)
      for i, cube in ipairs(cubes) do
        near(cube.pos - places[i], { 0, 0 }, 0.005)
      end
    end)
  end,
  ["a bin of concave pieces that lodge in each other falls asleep"] = function()
    check.for_seeds(3, function()
      local world, side = lob.world { planar = true }, 0.175
      local outline = { { -side, -side }, { side, -side }, { side, 0 }, { 0, 0 }, { 0, side }, { -side, side } }
      world:chain { points = { { -3.9, 20 }, { -3.9, 0 }, { 0, -1.2 }, { 3.9, 0 }, { 3.9, 20 } } }
      local pieces = {}
      for i = 0, 199 do
        local pos = { i % 15 / 2 - 3.5, math.floor(i / 15) / 2 + 0.3 }
        pieces[i + 1] = world:polygon { points = outline, pos = pos, rot = uniform(0, 360), bounce = 0.2 }
      end
      assert_sleeps(world, pieces, 7)
    end)
  end,
  ["a bin of stars, whose tips lodge in each other's notches, falls asleep"] = function()
    check.for_seeds(4, function()
      local world, outline, stars = lob.world { planar = true }, {}, {}
      world:chain { points = { { -1.1, 9 }, { -1.1, 0 }, { 1.1, 0 }, { 1.1, 9 } } }
      for k = 1, 10 do
        outline[k] = lob.direction(36 * k) * (k % 2 == 0 and 0.17 or 0.07)
      end
      for i = 0, 39 do
        local pos = vec(i % 5 - 2, math.floor(i / 5) + 1) * 0.42
        stars[i + 1] = world:polygon { points = outline, pos = pos, rot = uniform(0, 72) }
      end
      assert_sleeps(world, stars, 8)
    end)
  end,
  ["a heap that implodes in empty space keeps its momentum and angular momentum"] = function()
    check.for_seeds(10, function()
      local heap = new_heap(lob.world { gravity = 0 })
      local drift, whirl = check.way() * heap.cell, check.way()
      for _, body in ipairs(heap.bodies) do
        body.vel = body.vel + drift + whirl:cross(body.pos) - body.pos * 2
      end
      local linear, angular, size = scenes.momenta(heap.bodies)
      heap.world:run(1.5)
      local linear_after, angular_after = scenes.momenta(heap.bodies)
      near((linear_after - linear) / size, { 0, 0 })
      near((angular_after - angular) / (size * heap.room.x), { 0, 0 }, 5e-3)
    end)
  end,
  ["a preview through a heap equals its throw, and changes nothing"] = function()
    check.for_seeds(6, function(seed)
      local heap = heap_in_room(seed)
      heap.world:run(uniform(0.2, 2))
      local body, before = heap.bodies[#heap.bodies], scenes.state(heap.bodies)
      local vel = (check.way() - vec(0, 1)) * check.spread(2, 50)
      local hits, path = check.hits_of(body), body:predict { vel = vel, duration = 0.5 }
      assert_same(heap, before)
      body:launch(vel)
      heap.world:run(0.5)
      local pos, end_vel = path:at(0.5)
      equal(pos, body.pos)
      equal(end_vel, body.vel)
      equal(#path.hits, #hits)
      for i, hit in ipairs(hits) do
        assert(hit.time == path.hits[i].time and hit.point == path.hits[i].point and hit.other == path.hits[i].other)
      end
    end)
  end,
  ["neither slicing a heap's run nor watching it changes a bit"] = function()
    check.for_seeds(4, function(seed)
      local whole, sliced, left = heap_in_room(seed), heap_in_room(seed), 384
      whole.world:run(left / 256)
      sliced.world:on("hit", function(hit) return hit.other.pos end)
      sliced.world:every(0.11, function() energy(sliced) end)
      while left > 0 do
        local slice = math.random(0, math.min(left, 12))
        sliced.world:run(slice / 256)
        left = left - slice
      end
      assert_same(sliced, scenes.state(whole.bodies))
    end)
  end,
  ["a restored heap runs on with the same bits as one that was never touched"] = function()
    check.for_seeds(4, function(seed)
      local untouched, heap = heap_in_room(seed), heap_in_room(seed)
      local pause = uniform(0.3, 1.2)
      heap.world:run(pause)
      local snapshot = heap.world:snapshot()
      heap.bodies[2]:remove()
      heap.world.gravity = { 5, -5 }
      heap.world:run(0.2)
      heap.world:restore(snapshot)
      heap.world:run(0.7)
      untouched.world:run(pause)
      untouched.world:run(0.7)
      assert_same(heap, scenes.state(untouched.bodies))
    end)
  end,
  ["a heap falls with the same bits on one, two and five threads"] = function()
    check.for_seeds(4, function(seed)
      local alone = heap_in_room(seed, { threads = 1 })
      alone.world:run(1.5)
      for _, threads in ipairs { 2, 5 } do
        local heap = heap_in_room(seed, { threads = threads })
        heap.world:run(1.5)
        assert_same(heap, scenes.state(alone.bodies))
      end
    end)
  end,
}
