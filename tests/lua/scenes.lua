-- Random scenes: masses from 1 g to 1 t, sizes from 5 mm to 100 m, speeds up to 2 km/s.
local check = require "check"
local lob = require "lob"

local vec, uniform, spread, pick = lob.vec, check.uniform, check.spread, check.pick
local scenes = {}

local WALL = 0.01

--- An outline round the origin, which may be concave, that fits in a circle of this radius.
function scenes.outline(radius, count)
  local points = {}
  for i = 1, count do
    points[i] = lob.direction(360 * (i + uniform(-0.2, 0.2)) / count) * (radius * uniform(0.45, 1))
  end
  return points
end

--- Adds to `options` the keys of a shape that fits in a ball `size` across.
local function shape_keys(shape, size, options)
  local function side() return math.max(0.003, size * spread(0.08, 0.57)) end
  if shape == "sphere" then
    options.radius, options.hollow = size / 2, pick(true, false)
  elseif shape == "box" then
    options.size = vec(side(), side(), side())
  elseif shape == "capsule" then
    options.radius = size * uniform(0.1, 0.3)
    options.length = size - 2 * options.radius
  elseif shape == "cylinder" then
    options.radius, options.length, options.hollow = 0.7 * side(), side(), pick(true, false)
  elseif shape == "polygon" then
    options.points, options.depth = scenes.outline(0.36 * size, math.random(3, 8)), side()
  elseif shape == "compound" then
    options.parts = {}
    for i = 1, math.random(1, 3) do
      local part = pick("sphere", "box", "capsule", "cylinder", "hull", "polygon")
      options.parts[i] =
        shape_keys(part, 0.6 * size, { shape = part, pos = check.way() * (0.1 * size), rot = check.turn() })
    end
  else
    options.points = {}
    for i, corner in ipairs { vec(1, 1, 1), vec(1, -1, -1), vec(-1, 1, -1), vec(-1, -1, 1) } do
      options.points[i] = corner * (size * uniform(0.1, 0.28))
    end
    for i = 5, math.random(4, 10) do
      options.points[i] = check.way() * (size * uniform(0.2, 0.5))
    end
  end
  return options
end

--- Makes a body of any shape that fits in a ball `size` across.
function scenes.body(world, size, options)
  local shape = pick("sphere", "sphere", "box", "box", "capsule", "hull", "cylinder", "polygon", "compound")
  return world[shape](world, shape_keys(shape, size, options))
end

--- Bodies in the cells of a 2 by 2 by 2 grid, `side` across. Returns them, and how long a run is worth making.
local function fill(world, side, inward)
  local bodies, seconds, top_speed = {}, 2, spread(0.1, 2000)
  for cell = 0, 7 do
    if cell < 2 or math.random() < 0.35 then
      local size = math.max(0.0055, math.min(100, side * pick(spread(1e-3, 0.45), uniform(0.2, 0.45))))
      local pos = (vec(cell % 2, math.floor(cell / 2) % 2, math.floor(cell / 4)) - vec(0.5, 0.5, 0.5)) * (side / 2)
      local speed = top_speed * pick(1, 1, math.random(), 0)
      bodies[#bodies + 1] = scenes.body(world, size, {
        pos = pos,
        rot = pick(check.turn(), check.turn(), 0),
        vel = (inward and (check.way() * 0.2 - pos:unit()) or check.way()):unit() * speed,
        spin = check.way() * pick(0, math.min(speed / size, 100) * math.random()),
        mass = spread(1e-3, 1e3),
        bounce = pick(nil, 0, 1, math.random(), math.random()),
        friction = pick(nil, 0, math.random(), 1.5),
      })
      seconds = math.min(seconds, 12 * side / top_speed, 400 * size / top_speed + side / top_speed)
    end
  end
  return bodies, seconds
end

--- Six walls 1 cm thick about the origin, around a space with the lengths `inside`.
function scenes.enclose(world, inside)
  local wall = vec(WALL, WALL, WALL)
  for _, axis in ipairs { vec(1, 0), vec(0, 1), vec(0, 0, 1) } do
    local size = (vec(1, 1, 1) - axis) * (inside + wall * 2) + axis * WALL
    for sign = -1, 1, 2 do
      world:box { pos = axis * (inside + wall) * (sign / 2), size = size, kind = "static" }
    end
  end
end

--- The same space inside a mesh, whose faces are cut into `count` by `count` quads.
function scenes.wrap(world, inside, count)
  local points, faces, axes = {}, {}, { vec(1, 0), vec(0, 1), vec(0, 0, 1) }
  for face = 0, 5 do
    local out, u, v = axes[face % 3 + 1] * (face < 3 and 1 or -1), axes[(face + 1) % 3 + 1], axes[(face + 2) % 3 + 1]
    for i = 0, count do
      for k = 0, count do
        points[#points + 1] = (out / 2 + u * (i / count - 0.5) + v * (k / count - 0.5)) * inside
        if i > 0 and k > 0 then
          faces[#faces + 1] = { #points, #points - 1, #points - count - 2, #points - count - 1 }
        end
      end
    end
  end
  world:mesh { points = points, faces = faces }
end

--- The same space with a closed chain or a concave polygon round it, between two walls.
local function fence(world, side, as_chain)
  local half, outer = side / 2, side / 2 + WALL
  local points = { { -half, -half }, { 0, -half }, { half, -half }, { half, half }, { -half, half } }
  if as_chain then
    world:chain { points = points, closed = true, depth = side + WALL }
  else
    local u = {
      { -half, half },
      { -half, -half },
      { half, -half },
      { half, half },
      { outer, half },
      { outer, -outer },
      { -outer, -outer },
      { -outer, half },
    }
    world:polygon { points = u, kind = "static", depth = side + WALL }
    world:box { pos = { 0, half + WALL / 2 }, size = { 2 * outer, WALL, 2 * outer }, kind = "static" }
  end
  for sign = -1, 1, 2 do
    world:box { pos = { 0, 0, sign * (half + WALL / 2) }, size = { 2 * outer, 2 * outer, WALL }, kind = "static" }
  end
end

--- Walls of any kind round a cube.
function scenes.walls(world, side)
  local kind = pick("boxes", "boxes", "mesh", "chain", "polygon")
  if kind == "boxes" then return scenes.enclose(world, vec(side, side, side)) end
  if kind == "mesh" then return scenes.wrap(world, vec(side, side, side), math.random(4)) end
  fence(world, side, kind == "chain")
end

--- Dozens of bodies about to fall into a heap, in a closed room.
function scenes.heap()
  local world, side, bodies = lob.world { sleep = pick(true, false) }, spread(0.3, 20), {}
  local heaviest, bounce = pick(1, 5, 1e3, 1e6), pick(nil, nil, 0.5)
  scenes.walls(world, side)
  for i = 0, math.random(20, 63) do
    bodies[i + 1] = scenes.body(world, side / 9, {
      pos = (vec(i % 4, math.floor(i / 16), math.floor(i / 4) % 4) - vec(1.5, 1.5, 1.5)) * (side / 4.1),
      rot = check.turn(),
      mass = spread(1, heaviest) / 1000,
      bounce = bounce,
    })
  end
  return world, bodies, side
end

--- A closed room with walls 1 cm thick, or with no thickness.
function scenes.room()
  local world = lob.world { gravity = pick(9.81, 9.81, 0), dt = pick(1 / 60, 1 / 60, 1 / 240, 1 / 20) }
  local side = spread(0.05, 250)
  world.sleep = side % 0.002 < 0.001
  scenes.walls(world, side)
  local bodies, seconds = fill(world, side)
  return world, bodies, seconds, side
end

--- Bodies thrown at each other in empty space.
function scenes.space()
  local world, side = lob.world { gravity = 0 }, spread(0.05, 250)
  local bodies, seconds = fill(world, side, true)
  return world, bodies, seconds, side
end

--- Kinetic energy, and potential energy above the height `floor`.
function scenes.energy(world, bodies, floor)
  local sum = 0
  for _, body in ipairs(bodies) do
    sum = sum + body.energy - body.mass * world.gravity.y * (body.pos.y - floor)
  end
  return sum
end

--- Momentum, angular momentum about the origin, and a size to compare changes of momentum with.
function scenes.momenta(bodies)
  local linear, angular, size = vec(0, 0), vec(0, 0), 1e-30
  for _, body in ipairs(bodies) do
    linear, angular = linear + body.momentum, angular + body.angular_momentum + body.pos:cross(body.momentum)
    size = size + body.momentum:length() + math.sqrt(2 * body.mass * body.energy)
  end
  return linear, angular, size
end

--- Every bit of the bodies' states.
function scenes.state(bodies)
  local parts = {}
  for _, body in ipairs(bodies) do
    for _, value in ipairs(body.removed and {} or { body.pos, body.vel, body.spin, body.rot * vec(1, 2, 3) }) do
      parts[#parts + 1] = ("%a %a %a"):format(value:unpack())
    end
  end
  return table.concat(parts, " ")
end

--- For a planar world: a tub of `mass`, whose floor's top is at `height`, with `count` balls of `load` kg in all about to
--- settle in it.
function scenes.loaded_tub(world, keys)
  local parts = { { shape = "box", size = { 2.2, 0.1, 1 }, pos = { 0, keys.height - 0.05 } } }
  for side = -1, 1, 2 do
    table.insert(parts, { shape = "box", size = { 0.1, 2, 1 }, pos = { 1.05 * side, keys.height + 1 } })
  end
  local tub = world:compound { mass = keys.mass, parts = parts }
  for i = 0, keys.count - 1 do
    local pos = { -0.9 + i % 15 * 0.125 + math.random() * 0.02, keys.height + 0.06 + math.floor(i / 15) * 0.12 }
    world:sphere { pos = pos, radius = 0.05, mass = keys.load / keys.count, rolling = keys.rolling }
  end
  return tub
end

return scenes
