local check = require "check"
local lob = require "lob"

local vec, near, uniform, G = lob.vec, check.near, check.uniform, check.G

--- The classical Runge-Kutta method, with small steps.
local function integrate(accel, pos, vel, seconds)
  local steps = 2000
  local h = seconds / steps
  for i = 0, steps - 1 do
    local t = i * h
    local a1 = accel(t, pos, vel)
    local a2 = accel(t + h / 2, pos + vel * (h / 2), vel + a1 * (h / 2))
    local a3 = accel(t + h / 2, pos + (vel + a1 * (h / 2)) * (h / 2), vel + a2 * (h / 2))
    local a4 = accel(t + h, pos + (vel + a2 * (h / 2)) * h, vel + a3 * h)
    pos, vel = pos + vel * h + (a1 + a2 + a3) * (h * h / 6), vel + (a1 + a2 * 2 + a3 * 2 + a4) * (h / 6)
  end
  return pos, vel
end

return {
  ["a vacuum flight is the textbook parabola"] = function()
    check.for_seeds(200, function()
      local height, speed, angle = uniform(0, 50), check.spread(0.1, 900), uniform(1, 89)
      local up, ahead = speed * math.sin(math.rad(angle)), speed * math.cos(math.rad(angle))
      local time = (up + math.sqrt(up ^ 2 + 2 * G * height)) / G
      local path = lob.fly { from = { 0, height }, speed = speed, angle = angle, yaw = uniform(-180, 180) }
      near(path.duration, time)
      near(path.range, ahead * time)
      near(path.apex.y, height + up ^ 2 / (2 * G))
      near(path.apex_time, up / G)
      near(path:points(4)[3], (path:at(time / 2)))
    end)
  end,
  ["linear drag follows its exponential"] = function()
    check.for_seeds(100, function()
      local k, t, vel, wind = check.spread(0.01, 50), uniform(0.1, 10), check.way() * 30, check.way() * 5
      local terminal = wind + vec(0, -G / k)
      local path = lob.fly { vel = vel, damping = k, wind = wind, duration = t }
      near(path:at(t), terminal * t + (vel - terminal) * ((1 - math.exp(-k * t)) / k))
    end)
  end,
  ["a vertical throw through air passes zero airspeed exactly"] = function()
    check.for_seeds(2000, function()
      local terminal, speed = check.spread(0.5, 80), check.pick(0, check.spread(0.1, 300))
      local rise, fall = terminal / G * math.atan(speed / terminal), uniform(0.1, 5)
      local top = terminal ^ 2 / (2 * G) * math.log(1 + (speed / terminal) ^ 2)
      local path = lob.fly { vel = { 0, speed }, air = 2, area = 1, drag = G / terminal ^ 2, duration = rise + fall }
      local pos, vel = path:at(rise + fall)
      local x = G * fall / terminal
      near(path.apex.y, top)
      near(pos.y, top - terminal ^ 2 / G * (x + math.log((1 + math.exp(-2 * x)) / 2))) -- log cosh
      near(vel.y, -terminal * (1 - math.exp(-2 * x)) / (1 + math.exp(-2 * x)))
    end)
  end,
  ["Magnus lift alone turns a circle"] = function()
    local rate = 0.5 * 1.225 * 1.1 * math.pi * 0.05 ^ 3 * 200 / 0.02
    local path =
      lob.fly { vel = { 10, 0 }, gravity = 0, mass = 0.02, radius = 0.05, lift = 1.1, spin = 200, duration = 9 }
    near(path:at(9), vec(math.sin(9 * rate), 1 - math.cos(9 * rate)) * (10 / rate))
  end,
  ["every force together agrees with an independent integrator"] = function()
    check.for_seeds(12, function(seed)
      local o =
        { vel = check.way() * 40 + { 50, 0 }, wind = check.way() * 8, spin = check.way() * 150, accel = check.way() }
      o.mass, o.radius, o.drag, o.lift, o.damping, o.air, o.duration = 0.3, 0.04, uniform(0.2, 0.6), 1, 0.05, 1.1, 2
      local function push(t, pos, vel)
        return seed % 2 == 0 and vec(math.sin(3 * t), -0.01 * pos.x, 0.002 * vel.y ^ 2) or vec(0, 0, 0.2)
      end
      o.force = seed % 2 == 0 and push or push()
      local pos, vel = integrate(function(t, pos, vel)
        local u, half = vel - o.wind, 0.5 * o.air * math.pi * o.radius ^ 2
        local air = o.spin:cross(u) * (half * o.lift * o.radius) - u * (half * o.drag * u:length())
        return vec(0, -G) + o.accel - u * o.damping + (air + push(t, pos, vel)) / o.mass
      end, vec(0, 0), o.vel, 2)
      local got_pos, got_vel = lob.fly(o):at(2)
      near(got_pos, pos)
      near(got_vel, vel)
    end)
  end,
  ["a force that switches off is followed through the jump"] = function()
    local path = lob.fly { gravity = 0, duration = 3, force = function(t) return { t < 1.234 and 10 or 0, 0 } end }
    near(path:at(3), { 5 * 1.234 ^ 2 + 12.34 * (3 - 1.234), 0 })
  end,
  ["a force that chatters still ends"] = function()
    local function friction(_, _, vel) return { vel.x > 0 and -2 or 2, 0 } end
    near(lob.fly({ vel = { 2, 0 }, gravity = 0, force = friction, duration = 3 }):at(3), { 1, 0 }, 5e-3)
  end,
  ["a flight that never comes down says so"] = function()
    for _, options in ipairs {
      { gravity = 0 },
      { floor = 50 },
      { gravity = -1, drag = 0.5 },
      { gravity = 0, damping = 2 },
      { floor = 50, drag = 1 },
    } do
      local path, message = lob.fly(check.with(options, { vel = { 3, 4 } }))
      assert(path == nil)
      check.contains(message, "never comes down")
    end
  end,
  ["each engine's flight is its rule, stepped"] = function()
    local g, dt, d = vec(0, -G), 0.02, 0.3
    for engine, rule in pairs {
      unity = function(v) return (v + g * dt) * (1 - d * dt) end,
      godot = function(v) return v * (1 - d * dt) + g * dt end,
      box2d = function(v) return (v + g * dt) / (1 + d * dt) end,
      bullet = function(v) return v * (1 - d) ^ dt + g * dt end,
      chipmunk = function(v) return v * d ^ dt + g * dt end,
    } do
      local pos, vel = vec(0, 0), vec(7, 9, 1)
      for _ = 1, 75 do
        pos, vel = pos + (engine == "chipmunk" and vel or rule(vel)) * dt, rule(vel)
      end
      near(
        lob.fly({ vel = { 7, 9, 1 }, engine = engine, dt = dt, damping = d, gravity = G, duration = 1.5 }):at(1.5),
        pos
      )
    end
  end,
  ["a preset fills in only the keys that are not given"] = function()
    local spelt = lob.fly { speed = 40, angle = 30, mass = 0.2, radius = 0.0366, drag = 0.35 }
    check.equal(lob.fly({ speed = 40, angle = 30, preset = "baseball", mass = 0.2 }).range, spelt.range)
  end,
  ["air by altitude matches the standard atmosphere's table"] = function()
    for altitude, density in pairs { [0] = 1.225, [5000] = 0.7361, [11000] = 0.3639, [20000] = 0.0880, [32000] = 0.0132 } do
      near(lob.air(altitude), density, 1e-4)
    end
  end,
}
