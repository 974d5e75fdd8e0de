-- Cylinders, polygons, chains, meshes and compounds, against closed forms and against shapes that were there before.
local check = require "check"
local lob = require "lob"
local scenes = require "scenes"

local vec, near, equal, uniform, G, sqrt = lob.vec, check.near, check.equal, check.uniform, check.G, math.sqrt

--- Level floors at y = 0, from x = -2 to 10, each of many parts.
local floors = {
  mesh = function(world, keys)
    local points, faces = {}, {}
    for i = 0, 40 do
      for k = 0, 8 do
        points[#points + 1] = { -2 + 0.3 * i, 0, -1.2 + 0.3 * k }
        if i > 0 and k > 0 then faces[#faces + 1] = { #points, #points - 1, #points - 10, #points - 9 } end
      end
    end
    return world:mesh(check.with(keys, { points = points, faces = faces }))
  end,
  chain = function(world, keys)
    local points = {}
    for i = 0, 40 do
      points[i + 1] = { -2 + 0.3 * i, 0 }
    end
    return world:chain(check.with(keys, { points = points, depth = 2.4 }))
  end,
  polygon = function(world, keys)
    local points = { { -2, 0 }, { -2, -1 }, { 10, -1 }, { 10, 0 } }
    local floor = world:polygon(check.with(keys, { points = points, depth = 2.4, kind = "static" }))
    for x = -1, 9 do
      floor:carve { pos = { x, -0.6 }, radius = 0.45 }
    end
    return floor
  end,
  compound = function(world, keys)
    local parts = {}
    for i = 1, 40 do
      parts[i] = { shape = "box", pos = { -2.15 + 0.3 * i, -0.1 }, size = { 0.3, 0.2, 2.4 } }
    end
    return world:compound(check.with(keys, { parts = parts, kind = "static" }))
  end,
}

local function shoelace(points)
  local area, moment, polar = 0, vec(0, 0), 0
  for i, a in ipairs(points) do
    local b = points[i % #points + 1]
    local twice = a:cross(b).z
    area, moment = area + twice / 2, moment + (a + b) * (twice / 6)
    polar = polar + twice * (a:dot(a) + a:dot(b) + b:dot(b)) / 12
  end
  local centre = moment / area
  return centre, polar / area - centre:dot(centre)
end

local function is_inside(points, p)
  local inside = false
  for i, a in ipairs(points) do
    local b = points[i % #points + 1]
    if (a.y > p.y) ~= (b.y > p.y) and p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) then inside = not inside end
  end
  return inside
end

local function holds(world, p) return #world:overlap { pos = p, radius = 0 } > 0 end

return {
  -- The rim's lowest point is r·sin θ + (L/2)·cos θ below the centre, for an axis θ from upright.
  ["a tilted cylinder lands on its rim at the exact instant"] = function()
    check.for_seeds(60, function()
      local world, r, length, rot = lob.world(), uniform(0.05, 0.4), uniform(0.05, 1), check.turn()
      floors[check.pick("mesh", "chain", "polygon", "compound")](world, {})
      local can =
        world:cylinder { pos = { uniform(0, 8), 3, uniform(-0.4, 0.4) }, radius = r, length = length, rot = rot }
      local cosine = math.abs((rot * vec(0, 0, 1)).y)
      local hit = world:run_until(can, "hit")
      near(hit.time, sqrt(2 * (3 - r * sqrt(1 - cosine ^ 2) - length / 2 * cosine) / G))
      near(hit.normal, { 0, 1 }, 1e-7)
      equal(hit.other_face, "up")
    end)
  end,
  ["cylinders meet side to side, crossed, and end to end"] = function()
    for _, row in ipairs { { 0, { 4, 0 }, 0.5 }, { lob.rot { roll = 90 }, { 4, 0 }, 0.5 }, { 0, { 0.1, 0, 4 }, 1 } } do
      local world = lob.world { gravity = 0 }
      local target = world:cylinder { pos = row[2], rot = row[1], radius = 0.3 }
      local way = row[3] == 1 and vec(0, 0, 1) or vec(1, 0)
      world:cylinder { radius = 0.2, vel = way * 2, spin = 30 }
      near(world:run_until(target, "hit").time, (4 - row[3]) / 2)
    end
  end,
  ["cans stand in a stack, lie in a pyramid, and sleep"] = function()
    local world, cans = lob.world(), {}
    world:ground()
    for i = 0, 3 do
      cans[#cans + 1] = world:cylinder { pos = { 0.01 * i, 0.15 + 0.3 * i }, rot = lob.rot { roll = 90 }, length = 0.3 }
    end
    for _, x in ipairs { 2.75, 3.45 } do
      world:box { pos = { x, 0.1 }, size = { 0.3, 0.2, 2 }, kind = "static" }
    end
    for _, pos in ipairs { { 3, 0.1 }, { 3.2, 0.1 }, { 3.1, 0.1 + 0.1 * sqrt(3) } } do
      cans[#cans + 1] = world:cylinder { pos = pos }
    end
    local before = {}
    for i, can in ipairs(cans) do
      before[i] = can.pos
    end
    world:run(2)
    for i, can in ipairs(cans) do
      near(can.pos, before[i], 1e-4)
      assert(can.asleep)
    end
  end,
  ["a can with rolling resistance slows at 2/3 of it"] = function()
    local world = lob.world()
    world:ground()
    local can = world:cylinder { pos = { 0, 0.1 }, vel = { 3, 0 }, spin = -30, rolling = 0.05 }
    world:run(2)
    near(can.vel.x, 3 - 2 * 0.05 * G * 2 / 3, 5e-3)
  end,
  ["nothing snags on inner edges, or reports them as hits"] = function()
    local movers = {
      sphere = { radius = 0.2 },
      box = { size = { 0.4, 0.4, 0.4 } },
      cylinder = { radius = 0.2, length = 0.5 },
      capsule = { radius = 0.2, length = 0.5 },
      polygon = { points = { { -0.2, -0.2 }, { 0.2, -0.2 }, { 0.2, 0.2 }, { -0.2, 0.2 } }, depth = 0.4 },
    }
    for name, make in pairs(floors) do
      for shape, keys in pairs(movers) do
        for _, speed in ipairs { 1, 25 } do
          local world = lob.world()
          make(world, { friction = 0, bounce = 0.5 })
          local body =
            world[shape](world, check.with(keys, { pos = { -1.07, 0.2, -0.2 }, vel = { speed, 0, 0.03 * speed } }))
          local hits = check.hits_of(body)
          world:run(8 / speed)
          local fine, problem = pcall(function()
            near(body.vel, { speed, 0, 0.03 * speed }, 1e-3)
            near(body.pos.y, 0.2, 1e-3)
            equal(#hits, 0)
          end)
          assert(fine, ("%s on %s at %g m/s: %s"):format(shape, name, speed, problem))
        end
      end
    end
  end,
  ["a tumbling heap that slides off the end of a floor falls, all of it"] = function()
    for name, make in pairs(floors) do
      for shape, keys in pairs { sphere = {}, capsule = { length = 0.01 }, cylinder = { length = 0.1 } } do
        math.randomseed(1)
        local world, bodies = lob.world(), {}
        make(world, { friction = 0 })
        for i = 0, 59 do
          local pos = vec(7.9 - i % 5 * 0.11, 0.05 + math.floor(i / 15) * 0.12, math.floor(i / 5) % 3 * 0.16)
          local own = { pos = pos + vec(uniform(0, 0.01), 0, uniform(0, 0.01)), vel = { 6, 0 }, radius = 0.05 }
          bodies[i + 1] = world[shape](world, check.with(keys, check.with(own, { bounce = 0.2 })))
        end
        world:run(1.5)
        for _, body in ipairs(bodies) do
          assert(body.pos.x < 13 or body.pos.y < -0.2, ("a %s slid on past the %s"):format(shape, name))
        end
      end
    end
  end,
  ["a can spins up over inner edges as it does on a plane"] = function()
    for _, make in pairs(floors) do
      local world = lob.world()
      make(world, { friction = 0.1, bounce = 0.5 })
      local can = world:cylinder { pos = { -1.07, 0.2 }, radius = 0.2, length = 0.5, vel = { 4.5, 0 } }
      local hits = check.hits_of(can)
      world:run(2.5)
      near(can.vel, { 3, 0 }, 1e-3)
      equal(#hits, 0)
    end
  end,
  ["what rolls fast over inner edges keeps its speed, in any direction"] = function()
    for name, make in pairs(floors) do
      check.for_seeds(9, function()
        local world, shape = lob.world(), check.pick("cylinder", "capsule", "sphere")
        local turn, radius, speed = lob.rot({ 0, 1, 0 }, uniform(-4, 4)), uniform(0.15, 0.35), uniform(2, 6)
        make(world, {})
        local vel = turn * vec(speed, 0)
        local body = world[shape](world, {
          pos = { -1, radius, uniform(-0.1, 0.1) },
          rot = shape == "capsule" and turn * lob.rot({ 0, 1, 0 }, 90) or turn,
          radius = radius,
          vel = vel,
          spin = turn * vec(0, 0, -speed / radius),
        })
        local hits = check.hits_of(body)
        world:run(8 / speed)
        local lost = body.vel:distance(vel) / speed
        assert(lost < 5e-3 and #hits == 0, ("%s on %s: %d hits, %g lost"):format(shape, name, #hits, lost))
      end)
    end
  end,
  ["a capsule that rolls a hair off square is borne at both ends over each seam"] = function()
    for i = 1, 30 do
      local world, turn, speed = lob.world(), lob.rot({ 0, 1, 0 }, 0.005 * i), 2 + i / 8
      floors.chain(world, {})
      local vel, spin, rot = turn * vec(speed, 0), turn * vec(0, 0, -speed / 0.25), turn * lob.rot({ 0, 1, 0 }, 90)
      local capsule = world:capsule { pos = { -1, 0.25 }, rot = rot, radius = 0.25, vel = vel, spin = spin }
      local hits = check.hits_of(capsule)
      world:run(8 / speed)
      equal(#hits, 0)
      near(capsule.vel, vel, 1e-3)
    end
  end,
  ["a stack that lands flat on a floor of many parts hits it once"] = function()
    for _, make in pairs(floors) do
      local world = lob.world()
      local hits = check.hits_of(make(world, {}))
      for i = 1, 3 do
        world:box { pos = { 0.05, 0.85 + 0.3 * i, 0.07 }, size = { 0.5, 0.3, 0.5 } }
      end
      world:run(1)
      equal(#hits, 1)
      near(hits[1].speed, sqrt(2 * G))
    end
  end,
  ["a box that is dropped flat on a floor of many parts bounces flat"] = function()
    for _, make in pairs(floors) do
      check.for_seeds(10, function()
        local world, x, z = lob.world(), uniform(0, 1), uniform(-0.5, 0.5)
        make(world, {})
        local box = world:box { pos = { x, 1.15, z }, size = { 0.5, 0.3, 0.5 }, bounce = 0.5 }
        near(world:run_until(box, "apex").pos, { x, 0.4, z })
        near(box.spin, { 0, 0 }, 1e-8)
      end)
    end
  end,
  ["in a plane, hulls that meet ridge to ridge stack and slide as their outlines would"] = function()
    local gem = { { 0.2, 0 }, { -0.2, 0 }, { 0, 0.2 }, { 0, -0.2 }, { 0, 0, 0.03 }, { 0, 0, -0.03 } }
    for shape, keys in pairs {
      hull = { points = gem, rot = 45 },
      box = { size = { 0.4, 0.2, 0.2 }, rot = lob.rot({ 1, 0, 0 }, 45) },
    } do
      local function add(world, storey, more)
        return world[shape](world, check.with(keys, check.with(more, { pos = { 0, storey * 0.2 * sqrt(2) } })))
      end
      local world, top = lob.world { planar = true }, nil
      for storey = 0, 13 do
        top = add(world, storey, { kind = storey == 0 and "static" or nil })
      end
      world:run(1)
      near(top.pos, { 0, 13 * 0.2 * sqrt(2) }, 1e-6)
      assert(top.asleep, "it is awake")

      world = lob.world { planar = true, gravity = lob.direction(15 - 90) * G }
      add(world, 0, { kind = "static", friction = 0.2 })
      top = add(world, 1, {})
      world:run(0.15)
      near(top.vel.x / 0.15, G * (math.sin(math.rad(15)) - 0.2 * math.cos(math.rad(15))), 5e-3)
    end
  end,
  ["a toppled stack of coins comes to rest"] = function()
    check.for_seeds(4, function()
      local world = lob.world()
      world:ground()
      for i = 1, 20 do
        local pos, rot = { uniform(0, 0.001), 0.002 * i - 0.001 }, lob.rot { roll = 90 }
        world:cylinder {
          radius = 0.012,
          length = 0.002,
          mass = 0.007,
          pos = pos,
          rot = rot,
          rolling = 0.01,
          tag = "coin",
        }
      end
      world:sphere { pos = { -0.1, 0.03, 0.003 }, radius = 0.008, mass = 0.02, vel = { 2, 0 }, rolling = 0.05 }
      world:run(8)
      for _, coin in ipairs(world:bodies "coin") do
        assert(coin.asleep and coin.pos.y < 0.035)
      end
    end)
  end,
  ["small capsules that lie on each other in a bowl fall asleep"] = function()
    check.for_seeds(16, function()
      local world, heights, pills = lob.world(), {}, {}
      for z = 1, 13 do
        heights[z] = {}
        for x = 1, 13 do
          heights[z][x] = ((x - 7) ^ 2 + (z - 7) ^ 2) * 0.12 + uniform(0, 0.1)
        end
      end
      world:terrain { heights = heights, size = { 0.24, 0.01, 0.24 } }
      for i = 0, 39 do
        local pos = vec(i % 3 - 1, 2.2 + math.floor(i / 9), math.floor(i / 3) % 3 - 1) * 0.016
        pills[i + 1] = world:capsule { pos = pos, rot = check.turn(), radius = 0.003, length = 0.008, rolling = 0.02 }
      end
      repeat -- one may roll on for a while, down a slope that only just beats its resistance
        local places, farthest = {}, 0
        for i, pill in ipairs(pills) do
          places[i] = pill.pos
        end
        world:run(0.5)
        for i, pill in ipairs(pills) do
          farthest = math.max(farthest, pill.pos:distance(places[i]))
        end
        assert(world.time < 8)
      until farthest < 1e-5
      world:run(1)
      for _, pill in ipairs(pills) do
        assert(pill.asleep)
      end
    end)
  end,
  ["a ball rebounds from a floor of many parts as from a plane, on an edge or not"] = function()
    for _, make in pairs(floors) do
      for _, x in ipairs { 1, 1.0001, 1.13 } do
        local world = lob.world()
        make(world, {})
        local ball = world:sphere { pos = { x - 3 * sqrt(2 / G), 1.1 }, vel = { 3, 0 }, bounce = 0.5, friction = 1 }
        local hits = check.hits_of(ball)
        world:run(sqrt(2 / G) + 0.01)
        equal(#hits, 1)
        near(ball.vel, { 3 * 5 / 7, 0.5 * sqrt(2 * G) - 0.01 * G })
      end
    end
  end,
  ["a ball that drops into a groove comes straight back"] = function()
    local world = lob.world()
    world:chain { points = { { -1, 2 }, { 0, 0 }, { 1, 2 } }, friction = 0 }
    local ball = world:sphere { pos = { 0, 3 }, bounce = 1 }
    local hit = world:run_until(ball, "hit")
    near(hit.pos.y, 0.1 * sqrt(5))
    near(ball.vel, -hit.vel)
  end,
  ["a polygon has its outline's centroid and inertia, in either winding"] = function()
    check.for_seeds(200, function()
      local points, offset = scenes.outline(2, math.random(3, 40)), check.way():with { z = 0 } * 3
      for i, point in ipairs(points) do
        points[i] = (point + offset) * vec(offset.x < 0 and -1 or 1, 1)
      end
      local centre, moment = shoelace(points)
      local body = lob.world():polygon { points = points, pos = { 1, 2 }, mass = 3, spin = 2 }
      near(body.pos, centre + { 1, 2 })
      near(body.angular_momentum, { 0, 0, 6 * moment })
    end)
  end,
  ["a carved polygon is what its outline holds, less the discs"] = function()
    check.for_seeds(40, function()
      local world, points, holes = lob.world(), scenes.outline(5, math.random(3, 60)), {}
      local pos, rot = vec(uniform(-9, 9), 1), lob.rot(uniform(0, 360))
      local land = world:polygon { points = points, kind = "static", pos = pos, rot = rot }
      equal(land.pos, pos)
      for i = 1, math.random(0, 25) do
        holes[i] = { pos = pos + vec(uniform(-5, 5), uniform(-5, 5)), radius = check.spread(0.05, 2) }
        land:carve(holes[i])
      end
      for _ = 1, 300 do
        local own = vec(uniform(-5, 5), uniform(-5, 5))
        local place, solid, doubtful = pos + rot * own, is_inside(points, own), false
        for _, hole in ipairs(holes) do
          local share = place:distance(hole.pos) / hole.radius
          solid, doubtful = solid and share > 1, doubtful or math.abs(share - 1) < 0.0025
        end
        assert(doubtful or holds(world, place) == solid, "wrong at " .. place)
      end
    end)
  end,
  ["outlines with straight runs and repeated points are whole"] = function()
    local points = {}
    for x = 0, 9 do -- a comb
      table.move({ vec(x, 0), vec(x, 1), vec(x, 2), vec(x + 0.5, 2), vec(x + 0.5, 0) }, 1, 5, #points + 1, points)
    end
    table.move({ vec(10, 0), vec(10, -1), vec(5, -1), vec(5, -1), vec(0, -1), vec(0, 0) }, 1, 6, #points + 1, points)
    local world = lob.world()
    world:polygon { points = points, kind = "static" }
    for x = 0.25, 9.75, 0.5 do
      for y = -0.75, 1.75, 0.5 do
        equal(holds(world, vec(x, y)), y < 0 or x % 1 < 0.5)
      end
    end
  end,
  ["a sleeper falls when its ground is carved or lowered, and one elsewhere is not hit"] = function()
    local world = lob.world()
    local land = world:polygon { points = { { -5, -3 }, { 5, -3 }, { 5, 0 }, { -5, 0 } }, kind = "static" }
    local hills = world:terrain { pos = { 20, 0 }, heights = { 0, 0, 0 } }
    local ball, other, crate =
      world:sphere { pos = { 0, 0.1 } }, world:sphere { pos = { 20, 0.1 } }, world:box { pos = { 3, 0.5 } }
    world:run(1)
    local hits = check.hits_of(crate)
    land:carve { pos = { 0, 0 }, radius = 1 }
    hills.heights = { -2, -2 }
    near(world:run_until(ball, "hit").time, 1 + sqrt(2 / G), 2e-3)
    near(world:run_until(other, "hit").time, 1 + sqrt(4 / G))
    land:carve { pos = { 0, 0 }, radius = 99 }
    world:run(1)
    assert(#hits == 0 and crate.pos.y < -4 and not world:raycast({ 4, 1 }, { 0, -1 }, 2))
  end,
  ["a static polygon that is set free stays put, and turns about its centroid"] = function()
    local world = lob.world { gravity = 0 }
    local body = world:polygon { points = { { 0, 0 }, { 3, 0 }, { 0, 3 } }, kind = "static", rot = 90 }
    local rider, rope = world:sphere { pos = { 5, 5 } }, world:rope { a = body, a_pos = { 0, 3 }, b = { 0, 9 } }
    rider:attach(body)
    body.kind = "dynamic"
    near(body.pos, { -1, 1 })
    near(rider.pos, { 5, 5 })
    near(rope.a_pos, { 0, 3 })
    near(world:raycast({ -2, -1 }, { 0, 1 }).distance, 1)
  end,
  ["two halves of a box tumble and land as the box does"] = function()
    check.for_seeds(50, function()
      local keys, hits = { pos = { 0, 3 }, rot = check.turn(), spin = check.way() * 8, bounce = 0.5, mass = 2 }, {}
      local half = { shape = "box", size = { 0.6, 0.5, 0.4 }, rot = lob.rot { yaw = 90 } }
      local parts = { check.with(half, { pos = { -0.2, 0 } }), check.with(half, { pos = { 0.2, 0 } }) }
      for shape, own in pairs { box = { size = { 0.8, 0.5, 0.6 } }, compound = { parts = parts } } do
        local world = lob.world()
        world:ground()
        hits[shape] = world:run_until(world[shape](world, check.with(keys, own)), "hit")
      end
      near(hits.compound.time, hits.box.time)
      near(hits.compound.impulse, hits.box.impulse, 1e-7)
    end)
  end,
  ["each part has its own mass, material and name"] = function()
    local world = lob.world { gravity = 0 }
    local parts =
      { { shape = "box", mass = 3, bounce = 0.2, name = "soft" }, { shape = "box", pos = { 0, 2 }, mass = 1 } }
    local free = lob.world():compound { parts = parts }
    assert(free.mass == 4 and free.pos == vec(0, 0.5))
    world:compound { parts = parts, kind = "static", bounce = 0.8 }
    for y, row in pairs { [0] = { "soft", 0.2 }, [2] = { 2, 0.8 } } do
      local ball = world:sphere { pos = { -2, y }, vel = { 1, 0 } }
      local hit = world:run_until(ball, "hit")
      assert(hit.other_part == row[1] and hit.part == nil and hit.other_face == "left")
      near(ball.vel.x, -row[2])
    end
  end,
  ["a moving cup takes along what is in it"] = function()
    local world = lob.world()
    world:ground { friction = 0 }
    local u = { { -1, 0 }, { 1, 0 }, { 1, 2 }, { 0.8, 2 }, { 0.8, 0.2 }, { -0.8, 0.2 }, { -0.8, 2 }, { -1, 2 } }
    local cup, ball =
      world:polygon { points = u, mass = 9, vel = { 2, 0 }, depth = 3 }, world:sphere { pos = { 0, 0.3 }, friction = 0 }
    world:run(5)
    near(cup.vel.x, 1.8, 5e-3)
    near(ball.vel.x, 1.8, 5e-3)
  end,
  ["small dice, loose or tied in pairs, stay in a turning drum, whether its walls are a mesh or 1 cm thick"] = function()
    check.for_seeds(40, function(seed)
      local world, dice, parts = lob.world(), {}, {}
      for i, axis in ipairs { vec(1, 0), vec(0, 1), vec(0, 0, 1), vec(-1, 0), vec(0, -1), vec(0, 0, -1) } do
        parts[i] = { shape = "box", pos = axis * 1.005, size = vec(2.02, 2.02, 2.02) - axis * axis * 2.01 }
      end
      if seed % 2 == 0 then scenes.wrap(world, vec(2, 2, 2), math.random(3)) end
      local drum = world:bodies()[1] or world:compound { parts = parts }
      drum.kind = "kinematic"
      drum.spin = check.way() * uniform(1, 8)
      for i = 1, 12 do
        dice[i] = scenes.body(world, 0.3, { pos = { i % 4 * 0.4 - 0.6, math.floor(i / 4) * 0.4 - 0.6 } })
      end
      for i = 2, seed % 4 < 2 and 12 or 0, 2 do
        world:rope { a = dice[i - 1], b = dice[i] }
      end
      world:run(4)
      for _, die in ipairs(dice) do
        local own = drum.rot:inverse() * die.pos
        assert(math.max(math.abs(own.x), math.abs(own.y), math.abs(own.z)) < 1, "a die got out")
      end
    end)
  end,
  ["bad outlines, faces and parts are named"] = function()
    local world, square = lob.world(), { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }
    check.refuses(
      function() world:polygon { points = { { 0, 0 }, { 1, 1 }, { 1, 0 }, { 0, 1 } } } end,
      "points[1]",
      "points[3]"
    )
    check.refuses(function() world:polygon { points = { { 0, 0 }, { 1, 1 }, { 2, 2 } } } end, "area")
    check.refuses(function() world:polygon { points = { { 0, 0 }, { 1, 1 }, "x" } } end, "points[3]")
    check.refuses(function() world:chain { points = square, kind = "dynamic" } end, "static")
    check.refuses(function() world:mesh { points = square, faces = { { 0, 1, 2 } } } end, "faces[1][1]", "from 1 to 4")
    check.refuses(function() world:mesh { points = square, faces = { { 1, 2, 3 } }, kind = "dynamic" } end, "kinematic")
    check.refuses(function() world:compound { parts = {} } end, "parts must list")
    check.refuses(
      function() world:compound { parts = { { shape = "box" }, { shape = "cone" } } } end,
      "parts[2]",
      "cylinder"
    )
    check.refuses(function() world:compound { parts = { { shape = "box", size = { 1, -1 } } } } end, "parts[1]", "size")
    equal(#world:bodies(), 0)
    check.refuses(function() world:polygon({ points = square }):carve { pos = { 0, 0 }, radius = 1 } end, "static")
  end,
}
