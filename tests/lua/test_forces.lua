-- The force law is written once, in force_model_accel, and again as a series in taylor.c and in lanes.h. A flight with a
-- force function is the one that calls the law itself, so it gives the expected values here.
local check = require "check"
local lob = require "lob"

local uniform = check.uniform

--- Every term of the law; or, for the series that lanes.h keeps for one upright plane, those that leave it there.
local function random_throw(planar)
  return {
    vel = check.way() * uniform(5, 40),
    duration = uniform(0.5, 2),
    gravity = uniform(1, 20),
    air = uniform(0.5, 2),
    wind = (check.way() * uniform(0, 4)):with { y = planar and 0 or nil },
    mass = uniform(0.2, 2),
    radius = uniform(0.05, 0.15),
    drag = uniform(0.1, 1),
    damping = uniform(0, 0.5),
    lift = planar and 0 or uniform(-1, 1),
    spin = check.way() * uniform(0, 30),
    accel = planar and lob.vec(0, 0.5) or check.way() * 2,
  }
end

local function by_the_law(throw)
  return lob.fly(check.with(throw, { force = function() return { 0, 0 } end })):at(throw.duration)
end

return {
  ["the Taylor series follows the force law"] = function()
    check.for_seeds(60, function()
      local throw = random_throw(false)
      local pos, vel = lob.fly(throw):at(throw.duration)
      local want_pos, want_vel = by_the_law(throw)
      check.near(pos, want_pos, 1e-8)
      check.near(vel, want_vel, 1e-8)
    end)
  end,

  ["the series in vector lanes follow the force law, in a plane and in space"] = function()
    check.for_seeds(60, function(seed)
      local throw = random_throw(seed % 2 == 0)
      local rows, want = lob.sweep(throw), by_the_law(throw)
      check.near(lob.vec(rows.x[1], 0, rows.z[1]), want:with { y = 0 }, 1e-8)
    end)
  end,

  ["the forces that the view draws add up to the body's mass times its acceleration"] = function()
    check.for_seeds(30, function()
      local throw = random_throw(false)
      local world = lob.world { gravity = throw.gravity, air = throw.air, wind = throw.wind }
      throw.gravity, throw.air, throw.wind, throw.duration = nil, nil, nil, nil
      local ball =
        world:sphere(check.with(throw, { gravity_scale = uniform(0, 2), force = check.way(), buoyancy = true }))
      local before = ball.vel
      world:run(1e-5)
      local sum = lob.vec()
      for _, each in ipairs(ball:forces()) do
        sum = sum + each.force
      end
      world:run(1e-5)
      check.near(sum, (ball.vel - before) * (ball.mass / 2e-5), 1e-6)
    end)
  end,

  ["each force has its textbook size"] = function()
    local world = lob.world { gravity = 10, air = 1 }
    local ball = world:sphere { mass = 2, radius = 0.5, area = 3, drag = 0.5, lift = 0.2, accel = { 0, 0, 1 } }
    ball.vel, ball.spin, ball.force, ball.buoyancy = { 4, 0 }, 10, { 7, 0 }, true
    local named = {}
    for _, each in ipairs(ball:forces()) do
      named[each.name] = each.force
    end
    check.near(named.weight, { 0, -20 }) -- m g
    check.near(named.drag, { -12, 0 }) -- ½ ρ A C v²
    check.near(named.lift, { 0, 6 }) -- ½ ρ A C r ω × v
    check.near(named.applied, { 7, 0, 2 }) -- F + m a
    check.near(named.buoyancy, { 0, 10 * math.pi / 6 }) -- ρ V g
  end,
}
