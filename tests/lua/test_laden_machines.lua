-- A load that stays put on a light deck must add its own inertia to the machine, and no other.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local vec, near, G = lob.vec, check.near, check.G
local tests = {}
local claim = counts.claims_for(tests)

local SIDE = 0.2 -- m, of a crate

--- Sets crates of that mass in all side by side round a point, which is under their centre of mass.
local function lay_crates(world, count, middle, mass)
  local across = math.ceil(math.sqrt(count))
  local places = counts.list(
    count,
    function(i) return vec((i - 1) % across, 0, math.floor((i - 1) / across)) * SIDE end
  )
  local shift = middle + vec(0, SIDE / 2) - counts.sum(places, function(place) return place end) / count
  return counts.list(
    count,
    function(i) return world:box { pos = places[i] + shift, size = counts.cube(SIDE), mass = mass / count } end
  )
end

--- About an axis through the origin.
local function moment_of(crates, axis)
  return counts.sum(crates, function(crate) return crate.mass * (crate.pos:cross(axis):length() ^ 2 + SIDE ^ 2 / 6) end)
end

claim("a turntable speeds up by its torque, from a motor or from a couple", function(count)
  for _, by_motor in ipairs { true, false } do
    local world = lob.world()
    local disc =
      world:cylinder { pos = { 0, -0.1 }, radius = 3, length = 0.2, rot = lob.rot({ 1, 0, 0 }, 90), mass = 10 }
    local torque = 0.3 * (45 + moment_of(lay_crates(world, count, vec(0, 0), 150), vec(0, 1)))
    world:hinge {
      b = disc,
      pos = { 0, 0 },
      axis = { 0, 1 },
      motor = by_motor and 9 or nil,
      torque = by_motor and torque or nil,
    }
    for _ = 1, 180 do
      for side = -1, by_motor and -2 or 1, 2 do
        disc:apply_force({ 0, 0, -side * torque / 2 }, { side, -0.1, 0 })
      end
      world:step()
    end
    near(disc.spin.y / 0.9, 1, 0.002)
  end
end)

claim("a balance tips by a difference of 0.2%", function(count)
  local world = lob.world()
  local beam = world:box { pos = { 0, -0.1 }, size = { 9, 0.2, 4 }, mass = 10 }
  world:hinge { b = beam, pos = { 0, 0 } }
  local moment = 10 * ((9 ^ 2 + 0.2 ^ 2) / 12 + 0.1 ^ 2)
  for side = -1, 1, 2 do
    moment = moment + moment_of(lay_crates(world, count, vec(2 * side, 0), 100 + 0.1 * side), vec(0, 0, 1))
  end
  world:run(1)
  local rate = math.sqrt(G * (200 - 10) * 0.1 / moment) -- it is a little top-heavy
  near(-beam.spin.z / (0.2 * G * 2 / moment * (math.exp(rate) - math.exp(-rate)) / (2 * rate)), 1, 0.005)
end)

claim("so does one whose pans hang from its beam, by 1%", function(count)
  local world, pan = lob.world(), nil
  local beam = world:box { pos = { 0, 5 }, size = { 6, 0.1, 0.1 } }
  world:hinge { b = beam, pos = beam.pos }
  for side = -1, 1, 2 do
    pan = world:box { pos = { 3 * side, -0.1 }, size = { 4, 0.2, 4 }, mass = 5, fixed_rotation = true }
    world:rod { a = beam, a_pos = { 3 * side, 5 }, b = pan }
    lay_crates(world, count, vec(3 * side, 0), 100 + 0.5 * side)
  end
  world:run(1)
  near(-pan.vel.y / (G / (210 + 1 / 3)), 1, 0.005)
end)

claim("a winch with 2% to spare lifts a pallet by that, whatever dt is", function(count)
  for _, dt in ipairs { 1 / 60, 1 / 480 } do
    local world = lob.world { dt = dt }
    local pallet = world:box { pos = { 0, -0.1 }, size = { 4, 0.2, 4 }, mass = 10, fixed_rotation = true }
    lay_crates(world, count, vec(0, 0), 100)
    world:rope { a = { 0, 20 }, b = pallet, reel = 5, max_force = 1.02 * 110 * G }
    world:run(0.5)
    near(pallet.vel.y / (0.02 * G * 0.5), 1, 0.005)
  end
end)

return tests
