-- Targets made by flying random throws, so that an answer is known to exist.
local check = require "check"
local lob = require "lob"

local vec, near, uniform, spread, pick = lob.vec, check.near, check.uniform, check.spread, check.pick
local with = check.with

local function random_flight()
  local flight = { from = pick(vec(0, 0), check.way() * spread(0.1, 100)) }
  flight.gravity = pick(9.81, 9.81, 9.81, 9.81, spread(1, 25), 0, check.way() * 9.81)
  local kind = math.random(20)
  if kind <= 3 then return flight end
  if kind <= 5 then
    flight.engine = pick("unity", "godot", "box2d", "bullet", "chipmunk")
    flight.damping = pick(nil, uniform(0.2, 0.9))
    return flight
  end
  flight.radius = spread(0.01, 0.2)
  flight.mass = 4.19 * flight.radius ^ 3 * spread(30, 8000)
  flight.drag, flight.damping = pick(0, 0.47, uniform(0.1, 1), uniform(0.1, 1)), pick(0, 0, spread(0.01, 2))
  flight.wind = pick(nil, check.way() * spread(0.5, 40))
  flight.accel = pick(nil, nil, nil, check.way() * uniform(0, 3))
  if math.random(3) == 1 then
    flight.lift, flight.spin = uniform(0.2, 1.2), check.way() * (uniform(0, 6) / flight.radius)
  end
  if math.random(100) == 1 then
    local mass = flight.mass
    function flight.force(t, pos) return vec(math.sin(t), 0, -0.02 * pos.z) * mass end
  end
  return flight
end

--- A way to pick the arc that the known throw satisfies.
local function random_pick(flight, vel, path)
  local _, arriving = path:at(path.duration)
  local tops_out = path.apex_time > 0 and path.apex_time < path.duration and arriving.y < 0
  local pulled = flight.gravity ~= 0 and not flight.engine
  return pick(
    { speed = vel:length() },
    { speed = vel:length(), arc = "high" },
    { angle = vel:angle() },
    { time = path.duration },
    { ground_speed = vel:with({ y = 0 }):length() },
    { entry = -arriving:angle() },
    tops_out and { apex = path.apex.y } or { speed = vel:length() },
    pulled and {} or { time = path.duration }
  )
end

--- Nil if the shot is found and right, a message if it is refused; raises an error if it is wrong.
local function round_trip()
  local flight = random_flight()
  local vel = pick(
    check.way(),
    check.way(),
    lob.direction(uniform(5, 85), 0),
    check.way(),
    pick(vec(0, 1), vec(0, -1), lob.direction(45, 0))
  ) * spread(0.5, 80)
  local path = lob.fly(with(flight, { vel = vel, duration = spread(0.05, 8) }))
  local time, arrival = path.duration, path:at(path.duration)
  local moving = math.random(4) == 1
  local drift, pull = check.way() * (moving and uniform(0, 8) or 0), check.way() * (moving and pick(0, 2) or 0)
  local wish = random_pick(flight, vel, path)
  local to = arrival - (drift + pull * (time / 2)) * time
  local shot, message = lob.solve(with(with(flight, wish), { to = to, target_vel = drift, target_accel = pull }))
  if not shot then return ("%s: %s"):format(next(wish) or "least speed", message) end

  local flown = lob.fly(with(flight, { vel = shot.vel, duration = shot.time }))
  local pos, arriving = flown:at(shot.time)
  assert(pos:distance(to + (drift + pull * (shot.time / 2)) * shot.time) <= 1e-6, "the shot misses")
  local got = { speed = shot.speed, angle = shot.angle, time = shot.time, apex = flown.apex.y }
  got.ground_speed, got.entry = shot.vel:with({ y = 0 }):length(), not flight.engine and -arriving:angle() or nil
  for key, value in pairs(wish) do
    if got[key] then near(got[key], value, 1e-6) end
  end
  if not next(wish) then assert(shot.speed <= vel:length() * (1 + 1e-9), "a slower shot exists") end
  local sign = wish.arc and -1 or 1
  if wish.speed then assert(sign * shot.time <= sign * time + 1e-3 * time, "the known shot is sooner, or later") end
end

return {
  ["at least 9,999 in 10,000 known throws are found again, and no shot is wrong"] = function()
    local tried, refused = 0, {}
    check.for_seeds(1000, function(seed)
      local message = round_trip()
      tried = tried + 1
      refused[#refused + 1] = message and ("seed %d: %s"):format(seed, message)
    end)
    assert(#refused <= tried / 10000, table.concat(refused, "\n"))
  end,
}
