-- Closed forms for touching bodies, each at four counts, since no law may depend on how many there are.
local check = require "check"
local counts = require "counts"
local lob = require "lob"
local scenes = require "scenes"

local vec, near, equal, uniform, G = lob.vec, check.near, check.equal, check.uniform, check.G
local list, sum, all_asleep, cube = counts.list, counts.sum, counts.all_asleep, counts.cube
local tests = {}
local claim = counts.claims_for(tests)

--- The i-th place of a grid of unit cells, `side` by `side` about the y axis, filled from y = 0 up.
local function cell(i, side)
  local middle, row = (side - 1) / 2, math.floor((i - 1) / side)
  return vec((i - 1) % side - middle, math.floor(row / side), row % side - middle)
end

--- Cubes of 0.5 m and 2.5 kg, face to face along the ground from x = 0.25 on.
local function row_of_crates(world, n, tilt)
  tilt = tilt or lob.rot(0)
  return list(
    n,
    function(i) return world:box { pos = tilt * vec(i / 2, 0.25), rot = tilt, size = cube(0.5), mass = 2.5 } end
  )
end

local function elastic_ball(world, options) return world:sphere(check.with({ bounce = 1, friction = 0 }, options)) end

-- Pushing and sliding

claim("a gently pushed row on ice speeds up as one body", function(n)
  local world, accel = lob.world(), 0.008
  world:ground { friction = 0 }
  local crates = row_of_crates(world, n)
  crates[1].force = { accel * 2.5 * n, 0 }
  world:run(6)
  for i, crate in ipairs(crates) do
    near((crate.pos.x - i / 2) / (accel * 6 ^ 2 / 2), 1, 0.005) -- ½ a t²
  end
end)

--- How far each crate of a row slides in 5 s, on a slope that is `excess` degrees past the friction angle.
local function slides(n, excess)
  local world, friction = lob.world(), 0.35
  local slope = math.atan(friction) + math.rad(excess)
  local tilt = lob.rot(-math.deg(slope))
  world:ground { rot = tilt, friction = friction }
  local crates = row_of_crates(world, n, tilt)
  world:run(5)
  local distances = list(n, function(i) return (tilt:inverse() * crates[i].pos).x - i / 2 end)
  return distances, G * (math.sin(slope) - friction * math.cos(slope)) * 5 ^ 2 / 2
end

claim("a row slides just past the friction angle", function(n)
  local distances, want = slides(n, 0.07)
  for _, distance in ipairs(distances) do
    near(distance / want, 1, 0.01)
  end
end)

claim("a row holds just short of the friction angle", function(n)
  for _, distance in ipairs((slides(n, -0.07))) do
    near(distance, 0, 1e-4)
  end
end)

claim("books that are squeezed too lightly slide down as one", function(n)
  local world, grip = lob.world(), 0.9 -- of their weight, with a friction of a half on each side
  world:box { kind = "static", pos = { -0.5, 0 }, size = { 1, 20, 2 } }
  local size = vec(0.01, math.max(0.2, 0.01 * n), 0.15)
  local books = list(n, function(i) return world:box { pos = { 0.01 * (i - 0.5), 0 }, size = size, mass = 0.1 } end)
  local hand = world:box { pos = { 0.01 * n + 0.05, 0 }, size = { 0.1, 20, 1 }, mass = 1 }
  world:slider { a = hand }
  hand.force = vec(-grip * 0.1 * n * G, 0)
  world:run(1)
  for _, book in ipairs(books) do
    near(book.vel, { 0, -(1 - grip) * G }, 0.005)
  end
end)

claim("seams between level tiles are no hits, and slow nothing", function(n)
  local world, width = lob.world(), 9 / n
  for i = 1, n do
    world:box { kind = "static", pos = { (i - 0.5) * width, -0.1 }, size = { width, 0.2, 3 } }
  end
  local ball = world:sphere { pos = { 0.5, 0.15, -1 }, radius = 0.15, vel = { 3, 0 }, spin = -3 / 0.15 }
  local sledge = world:box { pos = { 0.5, 0.15, 1 }, size = cube(0.3), vel = { 3, 0 }, friction = 0 }
  local hits = check.hits_of(world)
  world:run(2.5)
  equal(#hits, 0)
  near(ball.vel, { 3, 0 }, 1e-4)
  near(sledge.vel, { 3, 0 }, 1e-4)
end)

claim("touching columns slide over tiles as far as over the ground", function(n)
  local world, speed, friction, height = lob.world { planar = true }, 3, 0.1, math.min(n, 5) -- they would tip at 0.2
  for i = -1, 0.2 * n + 9 do
    world:box { kind = "static", pos = { 0.65 * i, -0.25 }, size = { 0.65, 0.5 }, friction = friction }
  end
  local function place(i) return vec(math.floor((i - 1) / height) / 2, 0.25 + (i - 1) % height / 2) end
  local crates = list(n, function(i) return world:box { pos = place(i), size = cube(0.5), vel = { speed, 0 } } end)
  world:run(3.5)
  for i, crate in ipairs(crates) do
    near(crate.pos - place(i), { speed ^ 2 / (2 * friction * G), 0 }, 0.005)
  end
end)

tests["touching cans keep their places on a turntable"] = function()
  local world, spin = lob.world(), vec(0, 0.8, 0)
  local turntable = world:box { size = { 8, 0.2, 8 }, pos = { 0, -0.1 }, kind = "kinematic", spin = spin }
  local function place(i) return vec(1 + math.floor((i - 1) / 2) * 0.2, 0.1 + (i - 1) % 2 * 0.2) end
  local cans = list(6, function(i)
    local rot, vel = lob.rot({ 1, 0, 0 }, 90), spin:cross(place(i))
    return world:cylinder { radius = 0.1, length = 0.2, rot = rot, pos = place(i), vel = vel, spin = spin }
  end)
  world:run(20)
  for i, can in ipairs(cans) do
    near(turntable.rot:inverse() * can.pos, place(i), 0.003)
  end
end

-- It tilts by 6°, where the stack would tip at 14° and slide at 27°.
tests["a stack keeps its place on a deck whose roll and heave are set in each frame"] = function()
  local world = lob.world()
  local deck = world:box { kind = "kinematic", pos = { 0, -0.5 }, size = { 20, 1, 10 } }
  local crates = list(4, function(i) return world:box { pos = { -4.7, i - 0.5, -2.1 }, mass = 20 } end)
  for _ = 1, 1200 do
    deck.spin = { 0.05 * math.sin(world.time), 0, 0.03 * math.sin(world.time * 4 / 3) }
    deck.vel = { 0, 0.3 * math.sin(world.time) }
    world:step()
  end
  for i, crate in ipairs(crates) do
    near(deck.rot:inverse() * (crate.pos - deck.pos) - vec(-4.7, i, -2.1), { 0, 0 }, 0.001)
  end
end

tests["a small ball rolls round a fast turntable at two sevenths of its rate"] = function()
  local world, rate, radius = lob.world(), 5, 0.03
  world:box { size = { 4, 0.2, 4 }, pos = { 0, -0.1 }, kind = "kinematic", spin = { 0, rate, 0 } }
  local speed = 2 / 7 * rate * 0.5
  local spin = { (rate * 0.5 - speed) / radius, 0, 0 }
  local ball = world:sphere { pos = { 0.5, radius }, radius = radius, vel = { 0, 0, -speed }, spin = spin }
  world:run(10)
  near(ball.pos, lob.rot({ 0, 1, 0 }, math.deg(2 / 7 * rate * 10)) * vec(0.5, radius), 0.005)
end

-- Impacts

claim("a row that is struck without bounce shares the momentum", function(n)
  local world = lob.world()
  world:ground { friction = 0 }
  local bodies = row_of_crates(world, n)
  bodies[n + 1] = world:box { pos = { -0.4, 0.25 }, size = cube(0.5), vel = { 4, 0 }, mass = 30 }
  world:run(1)
  near(sum(bodies, function(body) return body.momentum.x end), 30 * 4)
  for _, body in ipairs(bodies) do
    near(body.vel.x / (30 * 4 / (30 + 2.5 * n)), 1, 0.005)
  end
end)

local function cradle(world, n)
  return list(n, function(i) return elastic_ball(world, { pos = { i / 4, 0 }, radius = 0.125 }) end)
end

claim("a blow passes along an elastic row to its last ball", function(n)
  local world = lob.world { gravity = 0 }
  local balls = cradle(world, n)
  local striker = elastic_ball(world, { pos = { -0.37, 0 }, radius = 0.125, vel = { 1.5, 0 } })
  world:run(1)
  near(striker.vel, { 0, 0 })
  for i, ball in ipairs(balls) do
    near(ball.vel, { i == n and 1.5 or 0, 0 })
  end
end)

claim("equal blows on both ends of an elastic row both come back", function(n)
  local world = lob.world { gravity = 0 }
  local balls = cradle(world, n)
  local left = elastic_ball(world, { pos = { -0.5, 0 }, radius = 0.125, vel = { 1.3, 0 } })
  local right = elastic_ball(world, { pos = { (n + 1) / 4 + 0.5, 0 }, radius = 0.125, vel = { -1.3, 0 } })
  world:run(1)
  near(left.vel, { -1.3, 0 })
  near(right.vel, { 1.3, 0 })
  near(sum(balls, function(ball) return ball.vel:length() end), 0)
end)

-- Each bead takes an impulse J along a normal at θ to the ball's path, and parts as fast as it closed:
-- J/m − (v − n J cos θ / M) cos θ = v cos θ.
claim("a ball that strikes a ring of beads at once scatters them evenly", function(n)
  local world, speed, mass, bead_mass = lob.world { gravity = 0 }, 3, 5, 0.04
  local cos, sin = math.cos(math.rad(40)), math.sin(math.rad(40))
  local normals = list(n, function(i) return lob.rot(vec(1, 0), 360 * i / n) * vec(cos, sin) end)
  local beads = list(
    n,
    function(i) return elastic_ball(world, { pos = normals[i] * 1.008, radius = 0.008, mass = bead_mass }) end
  )
  local ball = elastic_ball(world, { pos = { -0.7, 0 }, radius = 1, vel = { speed, 0 }, mass = mass })
  world:run(0.5)
  local impulse = 2 * speed * cos / (1 / bead_mass + n * cos ^ 2 / mass)
  near(ball.vel, { speed - n * impulse * cos / mass, 0 }, 1e-7)
  for i, bead in ipairs(beads) do
    near(bead.vel, normals[i] * (impulse / bead_mass), 1e-7)
  end
end)

claim("a blow with no bounce leaves a floating row at one speed", function(n)
  local world = lob.world { gravity = 0 }
  local row = list(n, function(i) return world:box { pos = { i / 4, 0 }, size = { 0.25, 0.25, 0.25 } } end)
  row[n + 1] = world:box { pos = { -0.5, 0 }, size = { 0.25, 0.25, 0.25 }, vel = { 4, 0 } }
  world:run(0.3)
  for _, box in ipairs(row) do
    near(box.vel * (n + 1) / 4, { 1, 0 }, 1e-4)
  end
end)

claim("a blade gathers crates that stand apart into a row that keeps its pace", function(n)
  for speed, gap in pairs { [3] = 0.1, [1] = 0.01 } do -- the second gathers more than a crate in each step
    local world = lob.world { planar = true }
    world:ground()
    world:box { pos = { 0, 0.3 }, size = { 0.5, 0.4 }, kind = "kinematic", vel = { speed, 0 } }
    local crates = list(n, function(i) return world:box { pos = { i * (0.5 + gap), 0.25 }, size = { 0.5, 0.5 } } end)
    world:run(n * gap / speed + 0.75)
    for i, crate in ipairs(crates) do
      near(crate.vel, { speed, 0 }, 0.005)
      near(crate.pos - vec(speed * world.time + i / 2, 0.25), { 0, 0 }, 0.005)
    end
  end
end)

claim("bodies that are made sliding over tiles hit no seam, though they start on one", function(n)
  for _, shape in ipairs { "box", "sphere" } do
    local world, hits = lob.world { planar = true }, 0
    for i = 0, n + 4 do
      world:box { pos = { i, -0.5 }, size = { 1, 1 }, kind = "static", friction = 0 }
    end
    local form = shape == "box" and { size = { 1, 1 } } or { radius = 0.5 }
    local row = list(
      n,
      function(i) return world[shape](world, check.with(form, { pos = { i, 0.5 }, vel = { 3, 0 } })) end
    )
    world:on("hit", function() hits = hits + 1 end)
    world:run(0.7)
    equal(hits, 0)
    near(row[n].vel, { 3, 0 }, 1e-4)
  end
end)

-- A crate takes 4 m/M of a ball's energy at each bounce: under 1e-4 in all.
tests["a rack of fifteen breaks as its own mirror image, whatever the bounce"] = function()
  for _, bounce in ipairs { 0, 0.2, 0.5, 0.8, 1 } do
    local world, radius, rack = lob.world { planar = true, gravity = 0 }, 0.03, {}
    local function ball(pos, vel) return elastic_ball(world, { pos = pos, vel = vel, radius = radius, bounce = bounce }) end
    for row = 0, 4 do
      rack[row] = list(row + 1, function(i) return ball(vec(7 + row * math.sqrt(3), 2 * i - 2 - row) * radius) end)
    end
    ball(vec(0, 0), vec(5, 0))
    world:run(0.2)
    for row = 0, 4 do
      for i = 1, row + 1 do
        near(rack[row][i].vel, rack[row][row + 2 - i].vel * vec(1, -1, 1), 1e-4)
      end
    end
  end
end

tests["a column of cubes that is dropped flat bounces straight, and comes to rest where it fell"] = function()
  for _, case in ipairs { { 3, 0.7 }, { 5, 0.5 }, { 8, 0.3 }, { 8, 0.7 }, { 13, 0.5 }, { 20, 0.3 } } do
    for variant = 0, 3 do
      local n, bounce, gap = case[1], case[2], variant < 2 and 0 or 0.05
      local world = lob.world { planar = variant % 2 == 0 }
      world:ground()
      local cubes = list(
        n,
        function(i) return world:box { pos = { 1.3, 0.5 + i * (0.5 + gap), 0.7 }, size = cube(0.5), bounce = bounce } end
      )
      world:run(6)
      for i, box in ipairs(cubes) do
        near(box.pos - vec(1.3, i / 2 - 0.25, 0.7), { 0, 0 }, 0.002)
      end
      assert(all_asleep(cubes), "it is awake")
    end
  end
end

claim("elastic balls keep their energy on a row of heavy crates", function(n)
  local world = lob.world()
  world:ground { bounce = 0 }
  for _, crate in ipairs(row_of_crates(world, n)) do
    crate.mass = 5000
  end
  local balls = list(12, function(i)
    local pos = vec(0.3 + (i - 0.5) * (n / 2 - 0.1) / 12, 0.515 + uniform(0.02, 0.06), uniform(-0.2, 0.2))
    return elastic_ball(world, { pos = pos, radius = 0.015, mass = 0.002 })
  end)
  local function energy(ball) return ball.energy + ball.mass * G * (ball.pos.y - 0.515) end
  local before = sum(balls, energy)
  world:run(5)
  near(sum(balls, energy) / before, 1, 0.005)
end)

-- Only the rare graze under 0.02 m/s, which does not bounce, loses any.
claim("a gas of elastic balls keeps its energy", function(n)
  local world, side = lob.world { gravity = 0 }, math.ceil(n ^ (1 / 3))
  scenes.enclose(world, cube(side))
  local balls = list(n, function(i)
    local pos = cell(i, side) - vec(0, (side - 1) / 2)
    return elastic_ball(world, { pos = pos, radius = 0.35, vel = check.way() * uniform(1, 4), mass = uniform(1, 3) })
  end)
  local function energy(ball) return ball.energy end
  local before = sum(balls, energy)
  world:run(4)
  near(sum(balls, energy) / before, 1, 1e-4)
end)

--- Boxes that are about to tumble into a heap, up to six deep.
local function loose_boxes(world, n, vel)
  local side = math.ceil(math.sqrt(n / 6))
  return list(n, function(i)
    local size = vec(uniform(0.3, 0.4), uniform(0.2, 0.35), uniform(0.3, 0.4))
    local rot = lob.rot(check.way(), uniform(0, 12))
    return world:box { pos = cell(i, side) * 0.5 + vec(0, 0.3), size = size, rot = rot, vel = vel }
  end)
end

claim("a throw first touches a moving heap on its parabola, and on the struck surface", function(n)
  check.for_seeds(5, function()
    local world, drift = lob.world(), vec(0.6, 0)
    world:ground { friction = 0 }
    local boxes = loose_boxes(world, n, drift)
    world:run(uniform(0.2, 0.4))
    local start, vel = world.time, vec(uniform(-1, 1), -12, uniform(-1, 1)) + drift
    local from = boxes[n].pos - (vel - drift) * 0.2
    local ball = world:sphere { pos = from, vel = vel, radius = 0.15, bounce = check.pick(0, 0.5) }
    local hit, clearance
    ball:on("hit", function(event)
      if hit then return end
      local box = event.other
      local centre, half = box.rot:inverse() * (event.pos - box.pos), box.size / 2
      local function beyond(axis) return math.max(0, math.abs(centre[axis]) - half[axis]) end
      hit, clearance = event, vec(beyond "x", beyond "y", beyond "z"):length() - 0.15
    end)
    world:run(0.4)
    local t = assert(hit, "it struck nothing").time - start
    near(hit.pos, from + vel * t - vec(0, G * t ^ 2 / 2))
    near(hit.vel, vel - vec(0, G * t))
    near(clearance, 0)
  end)
end)

-- Loads and balance

claim("eight tonnes rest on a column of light slabs", function(n)
  local world = lob.world()
  world:ground()
  for i = 1, n do
    world:box { pos = { 0, (i - 0.5) / 8 }, size = { 2, 1 / 8, 2 }, mass = 1.5 }
  end
  local load = world:box { pos = { 0, n / 8 + 0.5 }, mass = 8000 }
  world:run(5)
  near(load.pos - vec(0, n / 8 + 0.5), { 0, 0 }, 0.002)
end)

claim("eight tonnes rest on a layer of light crates", function(n)
  local world, side = lob.world(), math.ceil(math.sqrt(n))
  world:ground()
  local crates = list(
    n,
    function(i) return world:box { pos = cell(i, side) * 0.5 + vec(0, 0.2), size = cube(0.4), mass = 0.5 } end
  )
  local place = sum(crates, function(crate) return crate.pos end) / n + vec(0, 0.45)
  local load = world:box { pos = place, size = { side, 0.5, side }, mass = 8000 }
  world:run(5)
  near(load.pos - place, { 0, 0 }, 0.002)
end)

--- How far the top of a 5 m tower has moved after 7 s, with the tower's centre `overhang` metres past an edge.
local function ledge_drop(n, overhang)
  local world, thickness = lob.world(), 5 / n
  world:box { kind = "static", pos = { -2, -1 }, size = { 4, 2, 4 } }
  local slabs = list(
    n,
    function(i) return world:box { pos = { overhang, (i - 0.5) * thickness }, size = { 0.8, thickness, 0.8 } } end
  )
  local from = slabs[n].pos
  world:run(7)
  return slabs[n].pos:distance(from)
end

-- Its lean starts from overhang / 2.5 m and grows e-fold every √(2 H / 3 g) = 0.58 s, so it is down in 5 s.
claim("a tower 2 mm past a ledge falls", function(n) assert(ledge_drop(n, 0.002) > 2.5, "it stood") end)

claim("a tower 6 mm short of a ledge stands", function(n) near(ledge_drop(n, -0.006), 0, 0.002) end)

-- A physical pendulum let go from level: θ = θ₀ (1 − cos ω t), with tan θ₀ = x / d for a centre of mass x to the
-- side of the pivot and d below it, and ω² = M g √(x² + d²) / I.
claim("a loaded balance swings as a pendulum", function(n)
  local world = lob.world()
  local bodies = list(n, function(i)
    local right = i % 2 == 1
    local in_pan = right and math.ceil(n / 2) or math.floor(n / 2)
    local pos = vec(right and 0.8 or -0.8, -0.155, 0.06 * (math.ceil(i / 2) - (in_pan + 1) / 2))
    return world:box { pos = pos, size = cube(0.05), mass = (right and 4.03 or 4) / in_pan }
  end)
  bodies[n + 1] = world:box { pos = { 0, -0.2 }, size = { 2, 0.04, 6.2 }, mass = 6 }
  local hinge = world:hinge { b = bodies[n + 1], pos = { 0, 0 } }
  local moment = sum(bodies, function(body) return body.pos:with { z = 0 } * body.mass end)
  local inertia = sum(
    bodies,
    function(body) return body.mass * (body.pos.x ^ 2 + body.pos.y ^ 2 + (body.size.x ^ 2 + body.size.y ^ 2) / 12) end
  )
  local resting, rate = math.deg(math.atan(moment.x / moment.y)), math.sqrt(G * moment:length() / inertia)
  while rate * world.time < 4 * math.pi do
    world:run(0.25)
    near(hinge.angle / resting - (1 - math.cos(rate * world.time)), 0, 0.05)
  end
end)

claim("a spring scale bobs as one mass would, however its load is split", function(n)
  local world, side = lob.world(), math.ceil(math.sqrt(n))
  local pan = world:box { size = { 3, 0.1, 3 } }
  world:slider { b = pan, axis = { 0, 1 } }
  world:spring { a = { 0, -3 }, b = pan, stiffness = 100 }
  for i = 0, n - 1 do
    local pos = { 0.12 * (i % side - side / 2), 0.1, 0.12 * (math.floor(i / side) - side / 2) }
    world:box { pos = pos, size = cube(0.1), mass = 1 / n }
  end
  local rate = math.sqrt(100 / 2)
  for _ = 1, 120 do
    world:step()
    near(pan.pos.y * rate ^ 2 / G, math.cos(rate * world.time) - 1, 0.005)
  end
end)

claim("a swinging chain with a weight on its end keeps its length", function(n)
  local world, pitch, along = lob.world(), 4 / n, lob.direction(-70)
  local links = list(n, function(i)
    local pos, mass = along * ((i - 0.5) * pitch), i == n and 10 or 2 / n
    return world:capsule { pos = pos, rot = -70, radius = pitch / 5, length = pitch / 2, mass = mass }
  end)
  for i, link in ipairs(links) do
    world:hinge { a = links[i - 1], b = link, pos = along * ((i - 1) * pitch) }
  end
  local leftmost = math.huge
  for _ = 1, 30 do
    world:run(0.1)
    local gaps, pin = 0, vec(0, 0)
    for _, link in ipairs(links) do
      local half = link.rot * vec(pitch / 2, 0)
      gaps, pin = gaps + pin:distance(link.pos - half), link.pos + half
    end
    near(gaps / 4, 0, 0.005)
    leftmost = math.min(leftmost, pin.x)
  end
  near(leftmost / (4 * along.x), -1, 0.05) -- it swings as far as it started
end)

-- Moving supports

--- A table with its top at y = 0, and boxes that turn with it at `rate` rad/s, none more than 2.5 m out.
local function turntable(world, n, rate, kind)
  local spin, side = vec(0, rate, 0), math.ceil(math.sqrt(n))
  local top = world:box { kind = kind, pos = { 0, -0.1 }, size = { 4, 0.2, 4 }, mass = 300, spin = spin }
  local places = list(n, function(i) return cell(i, side) * (3.6 / side) + vec(0, 0.06) end)
  local boxes = list(
    n,
    function(i) return world:box { pos = places[i], size = cube(0.12), vel = spin:cross(places[i]), spin = spin } end
  )
  local function assert_riding()
    for i, box in ipairs(boxes) do
      near(top.rot:inverse() * box.pos - places[i], { 0, 0 }, 0.003)
    end
  end
  return top, assert_riding
end

-- The outermost needs ω² r = 2 m/s², and friction can give 4.9.
claim("friction holds boxes on a turning kinematic table", function(n)
  local world = lob.world()
  local _, assert_riding = turntable(world, n, 0.9, "kinematic")
  world:run(6)
  assert_riding()
end)

claim("friction holds boxes on a table that turns freely on a hinge", function(n)
  local world = lob.world()
  local top, assert_riding = turntable(world, n, 0.9, "dynamic")
  world:hinge { b = top, pos = top.pos, axis = { 0, 1, 0 } }
  world:run(6)
  assert_riding()
  near(top.spin.y / 0.9, 1, 0.005)
end)

claim("a slow motor keeps a loaded table turning", function(n)
  local world, rate = lob.world(), 1e-4
  local top, assert_riding = turntable(world, n, rate, "dynamic")
  local hinge = world:hinge { b = top, pos = top.pos, axis = { 0, 1, 0 }, motor = rate, torque = 50 }
  world:run(8)
  near(hinge.angle / math.deg(rate * 8), 1, 0.005)
  assert_riding()
end)

--- Cubes of 0.4 m, face to face, in columns of three.
local function wall_of_crates(world, n)
  return list(n, function(i)
    local pos = vec(math.floor((i - 1) / 3), (i - 1) % 3 + 0.5) * 0.4
    return world:box { pos = pos, size = cube(0.4), mass = 2 }
  end)
end

claim("crates under a slow press keep to bounded speeds", function(n)
  local world = lob.world()
  world:ground()
  local crates = wall_of_crates(world, n)
  world:box { kind = "kinematic", pos = { 0, 1.75 }, size = { n, 1, 4 }, vel = { 0, -0.3 } }
  for _ = 1, 60 do
    world:step()
    for _, crate in ipairs(crates) do
      assert(crate.vel:length() < 20 * 0.3, ("a crate moves at %.3g m/s"):format(crate.vel:length()))
    end
  end
end)

claim("crates that fall fast onto a slow lift stay above it", function(n)
  local world = lob.world()
  local lift = world:box { kind = "kinematic", pos = { 0, -0.05 }, size = { 400, 0.1, 400 }, vel = { 0, 0.1 } }
  local crates = list(n, function(i)
    local pos = vec(math.floor((i - 1) / 30) * 2, (i - 1) % 30 * 0.51 + 2)
    return world:box { pos = pos, size = cube(0.5), vel = { 0, -40 }, bounce = 0.5 }
  end)
  for _ = 1, 60 do
    world:step()
    for _, crate in ipairs(crates) do
      assert(crate.pos.y > lift.pos.y, "a crate went through")
    end
  end
end)

-- Heaps that calm down

claim("a tower of blocks laid crosswise stands still and sleeps", function(n)
  local world = lob.world()
  world:ground()
  local blocks = list(math.min(n, 60), function(i)
    local layer, aside = math.floor((i - 1) / 3), ((i - 1) % 3 - 1) * 0.075
    local pos = layer % 2 == 0 and vec(0, 0, aside) or vec(aside, 0, 0)
    local size = layer % 2 == 0 and { 0.225, 0.045, 0.075 } or { 0.075, 0.045, 0.225 }
    return world:box { pos = pos + vec(0, (layer + 0.5) * 0.045), size = size, mass = 0.3 }
  end)
  local from = blocks[#blocks].pos
  world:run(1)
  near(blocks[#blocks].pos - from, { 0, 0 }, 1e-4)
  assert(all_asleep(blocks), "it is awake")
end)

--- Balls of radius 5 cm, about to fall in a planar bin 1 m wide.
local function poured_balls(n, friction)
  local world = lob.world { planar = true }
  world:ground()
  for side = -1, 1, 2 do
    world:box { kind = "static", pos = { side * 0.55, 5 }, size = { 0.1, 10, 1 } }
  end
  return world,
    list(n, function(i)
      local pos = vec(i % 8 * 0.12 - 0.43 + 0.01 * math.sin(i), 0.06 + math.floor(i / 8) * 0.11)
      return world:sphere { pos = pos, radius = 0.05, mass = 0.1, bounce = 0.3, friction = friction }
    end)
end

claim("poured balls with no friction gain no spin", function(n)
  local world, balls = poured_balls(n, 0)
  world:run(2)
  for _, ball in ipairs(balls) do
    near(ball.spin * ball.radius, { 0, 0 }, 1e-4)
  end
end)

claim("poured balls are round again when they have settled", function(n)
  local world, balls = poured_balls(n, 0.5)
  world:run(4)
  for i, ball in ipairs(balls) do
    for j = 1, i - 1 do
      assert(ball.pos:distance(balls[j].pos) > 0.099, "two balls overlap by over 1%")
    end
  end
end)

local function least_distance(balls)
  local places, least = list(#balls, function(i) return balls[i].pos end), math.huge
  for i, pos in ipairs(places) do
    for j = 1, i - 1 do
      least = math.min(least, pos:distance(places[j]))
    end
  end
  return least
end

claim("a heavy shot into poured balls drives none halfway into another", function(n)
  local world, balls = poured_balls(n, 0.3)
  world:run(1.5)
  local settled = world:snapshot()
  for _, speed in ipairs { 12, 25, 60 } do
    for x = -0.3, 0.31, 0.2 do
      world:restore(settled)
      world:sphere { pos = { x, 4 }, radius = 0.1, mass = 2, vel = { 0, -speed } }
      for _ = 1, 20 do
        world:step()
        assert(least_distance(balls) > 0.075, ("over half a radius deep, at %g m/s and x = %g"):format(speed, x))
      end
    end
  end
end)

-- Sleep

claim("a pile that has stopped sleeps within a second", function(n)
  local world, last_moved = lob.world(), 0
  world:ground()
  local boxes = loose_boxes(world, n)
  local function moving(box) return box.vel:length() + 0.3 * box.spin:length() > 1e-3 and 1 or 0 end
  repeat
    world:step()
    if sum(boxes, moving) > 0 then last_moved = world.time end
    assert(world.time - last_moved <= 1, "it has stopped, and is awake")
    assert(world.time < 15, "it has not stopped")
  until all_asleep(boxes)
end)

claim("a stack held by a force function sleeps, and wakes when the force changes", function(n)
  local world = lob.world { gravity = 0 }
  world:ground()
  local crates = wall_of_crates(world, n)
  for _, crate in ipairs(crates) do
    crate.force = function(t) return { 0, t < 2 and -14 or 6 } end
  end
  world:run(1)
  assert(all_asleep(crates), "it is awake")
  world:run(2)
  for _, crate in ipairs(crates) do
    near(crate.vel, { 0, 3 }, 0.03) -- F t / m, and a force is sampled at least every 0.03 s
  end
end)

claim("a barge gathers way under a slight push, whatever it carries", function(n)
  local world, accel = lob.world(), 1e-5
  world:ground { friction = 0 }
  local barge = world:box { pos = { 0, 0.05 }, size = { 4, 0.1, 4 }, mass = 1000, force = { accel * (1000 + n), 0 } }
  for i = 0, n - 1 do
    local pos = { (i % 10 - 4.5) * 0.31, 0.2 + 0.2 * math.floor(i / 100), (math.floor(i / 10) % 10 - 4.5) * 0.31 }
    world:box { pos = pos, size = { 0.3, 0.2, 0.3 } }
  end
  world:run(2)
  near(barge.pos.x / (accel * 2 ^ 2 / 2), 1, 0.005)
end)

claim("a belt carries its load on, however slowly it runs", function(n)
  local world = lob.world()
  world:ground { surface_vel = { 2e-4, 0 } }
  local crates = list(n, function(i) return world:box { pos = { i, 0.5 } } end)
  world:run(2)
  near((crates[1].pos.x - 1) / 4e-4, 1, 0.005)
end)

local function pour_into_well(world, n, options)
  math.randomseed(n)
  local balls = {}
  for side = -1, 1, 2 do
    world:box { pos = { 2.5 * side, 20 }, size = { 1, 40, 6 }, kind = "static" }
  end
  for i = 0, n - 1 do
    local pos = { 0.45 * (i % 8 - 3.5) + uniform(0, 0.015), 0.3 + 0.45 * math.floor(i / 8) }
    balls[i + 1] = world:sphere(check.with(options, { pos = pos, radius = 0.15, trail = 0 }))
  end
  return balls
end

-- Every force scales alike, so what was in balance still is.
local function stays_put_when_reweighed(n)
  local world = lob.world { planar = true }
  world:ground()
  local balls = pour_into_well(world, n, { rolling = 0.05 })
  world:run(12)
  local centre = world.center_of_mass
  world.gravity = 2 * G
  world:run(1)
  for _, ball in ipairs(balls) do
    ball.mass = 0.1
  end
  world:run(1)
  near(world.center_of_mass - centre, { 0, 0 }, 2e-4)
end
claim("a sleeping heap stays put when gravity or all its masses are changed", stays_put_when_reweighed)

tests["a shallow heap, whose arches are frail, stays put then too"] = function()
  check.for_seeds(8, function() stays_put_when_reweighed(40) end)
end

-- Each kick gives more than a bounce of 0.3 loses, so they can never settle.
tests["a bumper goes on kicking under a crowd of balls"] = function()
  for seed, n in ipairs { 13, 50, 200, 200, 200, 200 } do
    math.randomseed(seed)
    local world = lob.world { planar = true }
    local hits = check.hits_of(world:ground { kick = 3 })
    pour_into_well(world, n, { bounce = 0.3, rolling = 0.05 })
    world:run(5)
    assert(hits[#hits - 5].time > 4.5, n)
  end
end

claim("the ground can't hold back a load that gravity turns to lift", function(n)
  for _, wait in ipairs { 0.4, 0.6 } do
    local world = lob.world { planar = true, gravity = 20 }
    world:ground { friction = wait == 0.4 and 0.5 or 0 }
    local floor = world:box { pos = { 0, 0.1 }, size = { 4.4, 0.2, 1 }, mass = 10 }
    local wall = world:box { pos = { -2.1, 1.7 }, size = { 0.2, 3, 1 }, mass = 5 }
    world:weld { a = floor, b = wall }
    local bodies = list(n, function(i)
      local pos = { 0.2 * ((i - 1) % 20) - 1.9, 0.3 + 0.22 * math.floor((i - 1) / 20) }
      return world:box { pos = pos, size = cube(0.2), mass = i == 1 and 50 or 0.5 }
    end)
    bodies[n + 1], bodies[n + 2] = floor, wall
    local mass = sum(bodies, function(body) return body.mass end)
    local function rise()
      return sum(bodies, function(body) return body.momentum.y end) / mass
    end
    world:run(wait)
    world.gravity = { 0, 5 }
    local before = rise()
    world:run(0.2)
    near(math.min(rise() - before, 1), 1, 1e-3)
  end
end)

return tests
