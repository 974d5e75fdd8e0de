-- Rolling in three dimensions, where the point of contact wanders over both bodies.
local check = require "check"
local lob = require "lob"

local vec, near, G = lob.vec, check.near, check.G
local tests = {}

tests["a ball circles at a steady speed on a round turntable, however fast that turns"] = function()
  for _, rate in ipairs { 12, 35, 70 } do
    for _, kind in ipairs { "kinematic", "dynamic" } do
      local world, radius, out, speed = lob.world(), 0.002, 0.005, 0.03
      local turntable = world:cylinder {
        kind = kind,
        pos = { 0, -0.005 },
        rot = lob.rot(vec(1, 0, 0), 90),
        radius = 0.03,
        length = 0.01,
        spin = { 0, rate, 0 },
        mass = 1e3,
        friction = 1,
      }
      if kind == "dynamic" then world:hinge { b = turntable, pos = turntable.pos, axis = { 0, 1, 0 } } end
      local spin = { (rate * out - speed) / radius, 0, 0 }
      local ball =
        world:sphere { pos = { out, radius }, radius = radius, vel = { 0, 0, -speed }, spin = spin, mass = 1e-3 }
      world:run(5 * 7 * math.pi / rate) -- five circles, at two sevenths of the rate
      near(ball.vel / speed, { 0, 0, -1 }, 0.05)
      near(ball.vel:length() / speed, 1, 0.005)
    end
  end
end

tests["a leaning wheel keeps its energy, on a floor that is still or moving"] = function()
  for _, radius in ipairs { 0.012, 0.1 } do
    for _, floor in ipairs { vec(0, 0), vec(3, 0) } do
      local world, lean = lob.world(), lob.rot(vec(1, 0, 0), 15)
      world:ground { surface_vel = floor, friction = 1 }
      local centre, spin = lean * vec(0, radius, -radius / 12), lean * vec(0, 0, -2 * math.sqrt(G / radius))
      local wheel = world:cylinder {
        pos = { 0, centre.y },
        rot = lean,
        radius = radius,
        length = radius / 6,
        spin = spin,
        vel = spin:cross(centre) + floor,
      }
      local function energy() return wheel.energy - wheel.vel:dot(floor) + floor:dot(floor) / 2 + G * wheel.pos.y end
      local first = energy()
      world:run(5)
      near(energy() / first, 1, 0.005)
    end
  end
end

return tests
