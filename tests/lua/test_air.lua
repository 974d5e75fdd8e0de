-- Drag and lift that vary, spin that dies away, buoyancy and weather.
local check = require "check"
local lob = require "lob"

local uniform, vec, RPM = check.uniform, lob.vec, math.pi / 30
local tests = {}

local function saturating(offset, slope)
  return function(_, s) return s / (offset + slope * s) end
end

--- The formulas of docs/presets.md.
local curves = {
  golf = { drag = function(_, s) return 0.25 + 0.19 * s end, lift = saturating(0.29, 2.3) },
  baseball = {
    drag = function(speed, s) return math.max(0.35, 0.325 + 0.0292e-3 * s * speed / 0.0366 / RPM) end,
    lift = function(_, s) return 1.12 * s / (0.583 + 2.333 * s) end,
  },
  soccer = {
    drag = function(speed, s)
      local crisis = 1 / (1 + math.exp((speed - 12.19) / 1.309))
      return 0.155 + 0.346 * crisis + 0.47 * s * (1 - crisis)
    end,
    lift = saturating(0.4, 2.4),
  },
  tennis = { lift = saturating(0.981, 2.022) },
  ping_pong = { lift = saturating(0.359, 3.431) },
}

local function random_throw()
  local preset = check.pick("golf", "baseball", "soccer", "soccer", "tennis", "ping_pong")
  local throw = {
    preset = preset,
    from = vec(0, 1),
    vel = lob.direction(uniform(5, 85), uniform(0, 360)) * uniform(3, 60),
    wind = check.way() * check.pick(0, 4),
    spin = check.way() * check.pick(0, uniform(0, 12)) / lob.presets[preset].radius,
    backspin = check.pick(0, uniform(-5, 5)) / lob.presets[preset].radius,
    sidespin = check.pick(0, uniform(-50, 50)),
    spin_damping = check.pick(0, 0.05, 1),
    buoyancy = check.pick(true, false),
  }
  return throw, curves[preset]
end

--- The classical Runge-Kutta method, on the law as the manual states it.
local function by_runge_kutta(throw, curve, seconds)
  local ball, forward = lob.presets[throw.preset], throw.vel:unit()
  local right = forward:cross({ 0, 1 }):unit()
  local spin = throw.spin + right * throw.backspin + right:cross(forward) * throw.sidespin
  local pull = vec(0, -9.81) * (1 - (throw.buoyancy and 1.225 * 4 / 3 * math.pi * ball.radius ^ 3 / ball.mass or 0))
  local function accel(t, vel)
    local u = vel - throw.wind
    local speed = u:length()
    local s = ball.radius * spin:length() * math.exp(-throw.spin_damping * t) / speed
    local push = spin:unit():cross(u) * curve.lift(speed, s) - u * (curve.drag and curve.drag(speed, s) or ball.drag)
    return pull + push * (speed * 1.225 * math.pi * ball.radius ^ 2 / (2 * ball.mass))
  end
  local pos, vel, h = throw.from, throw.vel, seconds / 3000
  for i = 0, 2999 do
    local a = accel(i * h, vel)
    local b = accel((i + 0.5) * h, vel + a * (h / 2))
    local c = accel((i + 0.5) * h, vel + b * (h / 2))
    local d = accel((i + 1) * h, vel + c * h)
    pos, vel = pos + (vel + (a + b + c) * (h / 6)) * h, vel + (a + (b + c) * 2 + d) * (h / 6)
  end
  return pos
end

tests["presets, and the same curves as functions, fly as Runge-Kutta says"] = function()
  check.for_seeds(30, function()
    local throw, curve = random_throw()
    local want, timed = by_runge_kutta(throw, curve, 1.5), check.with(throw, { duration = 1.5 })
    local kinked = throw.preset == "baseball" and throw.spin_damping > 0 -- where Runge-Kutta loses its order
    check.near(lob.fly(timed):at(1.5), want, kinked and 1e-7 or 1e-9)
    check.near(lob.fly(check.with(timed, curve)):at(1.5), lob.fly(timed):at(1.5), 1e-9)
  end)
end

tests["sweeps and worlds fly the curves as lob.fly does"] = function()
  check.for_seeds(300, function(seed)
    local throw, curve = random_throw()
    throw = check.with(throw, seed % 10 == 0 and curve or {})
    local path = lob.fly(check.with(throw, { duration = 30 }))
    local rows = lob.sweep(throw)
    local pos, vel = path:at(rows.duration[1])
    check.near(vec(rows.x[1], 0, rows.z[1]), pos, 1e-9)
    check.near(rows.landing_speed[1], vel:length(), 1e-8)
    check.near(rows.landing_angle[1], -vel:angle(), 1e-7)
    local world = lob.world { wind = throw.wind }
    throw.pos, throw.from, throw.wind = throw.from, nil, nil
    local ball = world:sphere(throw)
    world:run(0.7)
    world:run(rows.duration[1])
    check.near(ball.pos, path:at(world.time), 1e-9)
  end)
end

tests["a ball thrown straight up passes through zero airspeed, and settles at its terminal speed"] = function()
  for _, spin in ipairs { 0, 40 } do
    local throw = { preset = "soccer", vel = { 0, 20 }, spin = { 0, spin, 0 }, duration = 4 }
    check.near(lob.fly(throw):at(4), lob.fly(check.with(throw, curves.soccer)):at(4), 1e-9)
  end
  local speed = select(2, lob.fly({ preset = "soccer", duration = 1e6 }):at(1e6)):length()
  check.near(1.225 / 2 * math.pi * 0.11 ^ 2 * curves.soccer.drag(speed, 0) * speed ^ 2, 0.43 * 9.81)
end

tests["the solver finds again what was thrown, through a drag crisis and with backspin"] = function()
  check.for_seeds(60, function(seed)
    local throw, curve = random_throw()
    throw = check.with(throw, seed % 20 == 0 and curve or {})
    throw.vel = lob.direction(uniform(5, 60), uniform(0, 360)) * uniform(8, 30)
    local path, vel = lob.fly(throw), throw.vel
    local time = path.duration * uniform(0.5, 1)
    throw.to, throw.vel = path:at(time), nil
    for _, pick in ipairs { { speed = vel:length() }, { angle = vel:angle() }, { time = time } } do
      local shot = assert(lob.solve(check.with(throw, pick)))
      local again = check.with(throw, { vel = shot.vel, duration = shot.time })
      again.to = nil
      check.near(lob.fly(again):at(shot.time), throw.to, 1e-6)
    end
  end)
end

tests["a body's backspin follows each launch, and its aim and preview know it"] = function()
  local world = lob.world()
  local ball = world:sphere { preset = "golf", backspin = 300, sidespin = 40, spin_damping = 0.1 }
  for _, to in ipairs { vec(-80, 0, 30), vec(10, 5, -60) } do
    local shot = assert(ball:aim { to = to, angle = 20 })
    check.near(ball:predict({ vel = shot.vel, duration = shot.time }):at(shot.time), to, 1e-6)
    ball:launch(shot.vel)
    check.near(ball.spin, shot.spin)
    world:run(shot.time)
    check.near(ball.pos, to, 1e-6)
    check.near(ball.spin, shot.spin * math.exp(-0.1 * shot.time))
  end
  local plain = world:sphere { preset = "golf", pos = { 0, 0, 500 } }
  local shot = assert(lob.solve { preset = "golf", from = plain.pos, to = { 90, 0, 500 }, angle = 15, backspin = 300 })
  plain:launch(shot)
  world:run(shot.time)
  check.near(plain.pos, { 90, 0, 500 }, 1e-6)
  assert(lob.fly({ preset = "golf", speed = 50, angle = 15, sidespin = 100, duration = 2 }):at(2).z < -1) -- left
end

tests["spin dies away in flight, in a tumble and on a floor"] = function()
  local world = lob.world { air = 0 }
  world:ground { friction = 0 }
  local wheel = world:box { pos = { 0, 100 }, spin = 3, spin_damping = 0.5 }
  local brick = world:box { pos = { 9, 100 }, size = { 1, 2, 3 }, spin = { 1, 5, 2 }, spin_damping = 0.5 }
  local top = world:sphere { pos = { 20, 0.1 }, spin = { 0, 30, 0 }, spin_damping = 0.5, friction = 0 }
  local momentum = brick.angular_momentum
  world:run(2)
  check.near(wheel.rot * vec(1, 0), lob.direction(math.deg(3 * (1 - math.exp(-1)) / 0.5)))
  check.near(brick.angular_momentum, momentum * math.exp(-1))
  check.near(top.spin.y, 30 * math.exp(-1), 1e-6)
end

tests["a balloon rises, and its energy is kept"] = function()
  local world = lob.world()
  local box = world:box { size = { 1, 2, 1 }, mass = 1, buoyancy = true }
  world:run(2)
  check.near(box.pos.y, (2 * 1.225 - 1) * 9.81 * 2)
  check.near(world.energy.total, 0)
end

tests["a number overrides a preset's curve, and a function can be assigned and taken away"] = function()
  local throw = { speed = 25, angle = 30, spin = 50, drag = 0.25, lift = 1 }
  local want = lob.fly(check.with(throw, { mass = 0.43, radius = 0.11 })).range
  check.equal(lob.fly(check.with(throw, { preset = "soccer" })).range, want)
  local ball = lob.world():sphere { preset = "soccer", vel = { 20, 0 } }
  local function drag() return -ball:forces()[2].force.x / (1.225 / 2 * math.pi * 0.11 ^ 2 * 400) end
  ball.drag = function(speed) return speed / 50 end
  check.near(drag(), 0.4)
  check.near(ball.drag(5), 0.1)
  ball.preset = "soccer"
  check.near(drag(), curves.soccer.drag(20, 0))
  ball.drag = 0.3
  check.near(drag(), 0.3)
end

tests["a function that gives no coefficient is an error that names it"] = function()
  check.refuses(function()
    lob.fly { vel = { 3, 4 }, drag = function() return -1 end }
  end, "drag: the function", "got -1")
  check.refuses(function()
    lob.sweep { vel = { 3, 4 }, spin = 1, lift = function() end }
  end, "lift:", "got nil")
  check.refuses(function()
    lob.world():sphere({ drag = function() end }).world:run(1)
  end, "drag: the function must return")
  check.refuses(function() lob.fly { drag = "much" } end, "drag must be a number, or a function")
end

tests["warm air and moist air are thinner, as the tables say"] = function()
  check.near(lob.air { temperature = 20 }, 1.2041, 6e-4)
  check.near(lob.air { temperature = 0 }, 1.2922, 6e-4)
  check.near(lob.air { temperature = 20, humidity = 0.5 }, 1.1993, 6e-4)
  check.near(lob.air { temperature = 30, humidity = 1 }, 1.1464, 6e-4)
  check.equal(lob.air { altitude = 1600 }, lob.air(1600))
end

tests["a shuttlecock's terminal speed is 6.7 m/s"] = function()
  check.near(select(2, lob.fly({ preset = "shuttlecock", duration = 9 }):at(9)).y, -6.7, 0.01)
end

return tests
