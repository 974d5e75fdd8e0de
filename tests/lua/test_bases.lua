-- Light bodies on something that is dynamic, but far too heavy for them to move. They do as they would on the ground.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local vec, near, G = lob.vec, check.near, check.G
local tests = {}

--- Makers of a world with a floor at y = 0, from x = -10 to 90, of that friction and mass. Each returns a body of it.
local floors = {}

function floors.slab(friction, mass)
  local world = lob.world()
  world:ground { pos = { 0, -2 }, friction = 1 }
  return world, world:box { pos = { 40, -1 }, size = { 100, 2, 4 }, friction = friction, mass = mass }
end

floors["pair of slabs"] = function(friction, mass)
  local world, slab = floors.slab(friction, mass)
  world:box { pos = { -15, -1 }, size = { 10, 2, 4 }, mass = mass }
  return world, slab
end

floors["lift with no gravity"] = function(friction, mass)
  local world = lob.world { gravity = 0 }
  local keys = { pos = { 40, -1 }, size = { 100, 2, 4 }, friction = friction, mass = mass, fixed_rotation = true }
  return world, world:box(check.with(keys, { accel = { 0, G } }))
end

--- The fastest that any of the bodies goes past the floor, over that many frames.
local function top_speed(world, floor, bodies, frames)
  local fastest = 0
  for _ = 1, frames do
    world:step()
    for _, body in ipairs(bodies) do
      fastest = math.max(body.vel:distance(floor.vel), fastest)
    end
  end
  return fastest
end

--- A centre that falls 0.2 m gains no more than 2 m/s, and a domino shares that with those it leans on.
local function topple_dominoes(world, floor)
  local dominoes = counts.list(
    100,
    function(i) return world:box { pos = { i / 4, 0.2 }, size = { 0.06, 0.4, 0.2 }, friction = 0.3 } end
  )
  dominoes[1].spin, dominoes[1].vel = -3, { 0.6, 0.09 }
  assert(top_speed(world, floor, dominoes, 180) < 1.5)
  near(dominoes[60].rot.angle, 0, 0.01)
  assert(dominoes[20].rot.angle < -45)
end

for name, make in pairs(floors) do
  for _, mass in ipairs { 1e5, 1e9 } do
    local on = (" on a %s of %g kg"):format(name, mass)

    tests["dominoes gain no energy" .. on] = function() topple_dominoes(make(0.6, mass)) end

    tests["a pushed row of 200 speeds up as one body" .. on] = function()
      local world = make(0.3, mass)
      local row = counts.list(
        200,
        function(i) return world:box { pos = { 0.4 * i, 0.1 }, size = { 0.4, 0.2, 0.4 } } end
      )
      row[1].force = { 200 * (0.3 * G + 1), 0 }
      world:run(1)
      for _, crate in ipairs(row) do
        near(crate.vel.x, 1, 0.01) -- a lift of 1e5 kg rises 0.2% more slowly for its load
      end
    end

    tests["a cart keeps its load" .. on] = function()
      local world = make(1, mass)
      local bed = world:box { pos = { 0, 0.3 }, size = { 9, 0.1, 1 }, mass = 10, force = { 66, 0 } }
      for x = -4, 4, 8 do
        world:hinge { a = bed, b = world:cylinder { pos = { x, 0.15 }, radius = 0.15, mass = 2 }, pos = { x, 0.15 } }
      end
      local crates = counts.list(
        50,
        function(i)
          return world:box {
            pos = vec(i % 17 * 0.45 - 3.6, 0.55 + math.floor((i - 1) / 17) * 0.4),
            size = counts.cube(0.4),
          }
        end
      )
      assert(top_speed(world, bed, crates, 120) < 0.02)
      near(bed.vel.x, 2 * 66 / (50 + 10 + 1.5 * 4), 0.005)
    end
  end
end

tests["nor do dominoes gain any on a slab that also bears a safe, or that a crate leans on"] = function()
  for _, keys in ipairs { { pos = { -2, 0.5 }, mass = 1e5 }, { pos = { -10.5, -1.5 }, force = { 6, 0 } } } do
    local world, floor = floors.slab(0.6, 1e6)
    world:box(keys)
    topple_dominoes(world, floor)
  end
end

tests["a heavy lid on a slider does not sink into light balls in a heavy tub"] = function()
  math.randomseed(1)
  local world, walls = lob.world { planar = true }, { { shape = "box", pos = { 0, -0.05 }, size = { 1.7, 0.1, 1 } } }
  world:ground { pos = { 0, -0.1 } }
  for side = -0.8, 0.8, 1.6 do
    walls[#walls + 1] = { shape = "box", pos = { side, 1 }, size = { 0.1, 2, 1 } }
  end
  world:compound { parts = walls, mass = 500 }
  for i = 0, 149 do -- five layers are laid square, and five in the hollows
    local layer = math.floor(i / 15)
    local x = 0.1 * (i % 15) - 0.7
    if layer % 2 == 0 or i % 15 < 14 then
      local pos = { x + 0.05 * (layer % 2), 0.05 + 0.05 * math.sqrt(3) * layer }
      world:sphere { pos = pos, radius = 0.05, mass = 0.1 }
    end
  end
  local rest = 0.1 + 0.45 * math.sqrt(3) + 0.1
  local lid = world:box { pos = { 0, rest + 0.05 }, size = { 1.4, 0.2, 0.5 }, mass = 500 }
  world:slider { b = lid, axis = { 0, 1 } }
  for _ = 1, 90 do
    world:step()
    assert(lid.pos.y > rest - 0.005, lid.pos.y - rest)
  end
end

return tests
