-- Random scenes: masses from 1 g to 1 t, sizes from 5 mm to 100 m, speeds up to 2 km/s.
local check = require "check"
local lob = require "lob"

local vec, uniform, spread, pick = lob.vec, check.uniform, check.spread, check.pick
local scenes = {}

local WALL = 0.01

--- Makes a body of any shape that fits in a ball `size` across.
function scenes.body(world, size, options)
  local shape = pick("sphere", "sphere", "box", "box", "capsule", "hull")
  local function side() return math.max(0.003, size * spread(0.08, 0.57)) end
  if shape == "sphere" then
    options.radius, options.hollow = size / 2, pick(true, false)
  elseif shape == "box" then
    options.size = vec(side(), side(), side())
  elseif shape == "capsule" then
    options.radius = size * uniform(0.1, 0.3)
    options.length = size - 2 * options.radius
  else
    options.points = {}
    for i, corner in ipairs { vec(1, 1, 1), vec(1, -1, -1), vec(-1, 1, -1), vec(-1, -1, 1) } do
      options.points[i] = corner * (size * uniform(0.1, 0.28))
    end
    for i = 5, math.random(4, 10) do
      options.points[i] = check.way() * (size * uniform(0.2, 0.5))
    end
  end
  return world[shape](world, options)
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

--- Dozens of bodies about to fall into a heap, in a closed room.
function scenes.heap()
  local world, side, bodies = lob.world { sleep = pick(true, false) }, spread(0.3, 20), {}
  local heaviest, bounce = pick(1, 5, 1e3, 1e6), pick(nil, nil, 0.5)
  scenes.enclose(world, vec(side, side, side))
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

--- A closed room with walls 1 cm thick.
function scenes.room()
  local world = lob.world { gravity = pick(9.81, 9.81, 0), dt = pick(1 / 60, 1 / 60, 1 / 240, 1 / 20) }
  local side = spread(0.05, 250)
  world.sleep = side % 0.002 < 0.001
  scenes.enclose(world, vec(side, side, side))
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

return scenes
