local check = require "check"
local lob = require "lob"

local vec, near, uniform, sqrt, G = lob.vec, check.near, check.uniform, math.sqrt, check.G

local function refusal(options)
  local shot, message = lob.solve(options)
  assert(shot == nil, "a shot was returned")
  return message
end

return {
  ["each way to pick the arc gives its closed form in a vacuum"] = function()
    check.for_seeds(200, function()
      local x, y, yaw = check.spread(0.1, 3000), uniform(-1, 1), uniform(-179, 179)
      y = y * x
      local function solve(options)
        return assert(lob.solve(check.with(options, { to = lob.direction(0, yaw) * x + { 0, y } })))
      end
      local least = sqrt(G * (y + sqrt(x * x + y * y)))
      near(solve({}).speed, least)
      near(solve({}).yaw, yaw)
      local v = least * uniform(1.01, 3)
      local root = sqrt(v ^ 4 - G * (G * x * x + 2 * y * v * v))
      near(solve({ speed = v }).angle, math.deg(math.atan(v * v - root, G * x)))
      near(solve({ speed = v, arc = "high" }).angle, math.deg(math.atan(v * v + root, G * x)))
      local slope = y / x + uniform(0.1, 2)
      near(solve({ angle = math.deg(math.atan(slope)) }).time, sqrt(2 * (x * slope - y) / G))
      local top = math.max(y, 0) + x * uniform(0.01, 2)
      near(solve({ apex = top }).time, sqrt(2 * top / G) + sqrt(2 * (top - y) / G))
      near(solve({ above = top - y }).vel.y, sqrt(2 * G * top))
      near(solve({ ground_speed = v }).time, x / v)
      near(solve({ time = 2 }).vel.y, y / 2 + G)
      local dive = -y / x + uniform(0.1, 2)
      near(solve({ entry = math.deg(math.atan(dive)) }).time, sqrt(2 * (x * dive + y) / G))
    end)
  end,
  ["overshoot, accel and moving targets shift the aim as they should"] = function()
    near(lob.solve({ to = { 3, 0, 4 }, overshoot = 5, time = 1 }).vel, { 6, G / 2, 8 })
    near(lob.solve({ to = { 9, 0 }, time = 1.5, accel = { 0.2, 0 } }).vel.x, 6 - 0.15)
    near(lob.solve({ to = { 8, 6 }, speed = 20, target_accel = { 0, -G } }).vel, { 16, 12 })
    near(lob.solve({ to = { 0, 0, 12 }, target_vel = { 5, 0 }, speed = 13, gravity = 0 }).time, 1)
  end,
  ["both arcs are found right up to the limit of reach, and meet there"] = function()
    check.for_seeds(25, function(seed)
      local options = {
        to = { uniform(5, 80), uniform(-5, 10), uniform(-9, 9) },
        preset = seed > 5 and "baseball" or nil,
        wind = check.way() * 6,
      }
      local least = assert(lob.solve(options))
      local function at(share, arc) return lob.solve(check.with(options, { speed = least.speed * share, arc = arc })) end
      assert(at(1 + 1e-8, "low").time < least.time and at(1 + 1e-8, "high").time > least.time)
      near(at(1, "low").time, least.time, 1e-4)
      assert(at(1 - 1e-7, "low") == nil)
    end)
    near(lob.solve({ to = { 400 / G, 0 }, speed = 20 }).angle, 45, 1e-6)
  end,
  ["targets straight above, straight below and at the start are reached"] = function()
    near(lob.solve({ to = { 0, 5 } }).vel, { 0, sqrt(10 * G) })
    near(lob.solve({ to = { 0, 5 }, angle = 90 }).vel, { 0, sqrt(10 * G) }, 1e-6)
    near(lob.solve({ to = { 0, -5 } }).time, sqrt(10 / G))
    near(lob.solve({ to = { 0, -5 }, preset = "ping_pong" }).speed, 0, 1e-6)
    near(lob.solve({ to = { 0, 0 }, speed = 7 }).time, 14 / G)
    check.equal(lob.solve({ to = { 0, 0 } }).time, 0)
    near(lob.solve({ to = { 6, 2 }, above = 0 }).time, sqrt(4 / G))
  end,
  ["a refusal says what would work"] = function()
    check.contains(refusal { to = { 110, 0 }, speed = 30 }, "out of reach", "needs 32.8 m/s", "has 30") -- √(g·110)
    check.contains(refusal { to = { 10, 10 }, angle = 40 }, "above 45°")
    check.contains(refusal { to = { 10, 5 }, apex = 4 }, "at least 5 m")
    check.contains(refusal { to = { 10, 0 }, gravity = 0 }, "give speed or time")
    check.contains(refusal { to = { 10, 0 }, gravity = 0, apex = 3 }, "nothing pulls it down")
    check.contains(refusal { to = { 300, 0 }, speed = 50, mass = 0.01, radius = 0.4, drag = 1 }, "out of reach")
  end,
  ["margins on level ground follow from range = v² sin 2θ / g"] = function()
    local margin = lob.solve({ to = { 20, 0 }, angle = 30 }):margin(0.5)
    local speed = sqrt(20 * G / math.sin(math.rad(60)))
    near(margin.faster, speed * (sqrt(20.5 / 20) - 1), 1e-7)
    near(margin.slower, speed * (1 - sqrt(19.5 / 20)), 1e-7)
    near(margin.higher, math.deg(math.asin(20.5 * G / speed ^ 2)) / 2 - 30, 1e-7)
    near(margin.lower, 30 - math.deg(math.asin(19.5 * G / speed ^ 2)) / 2, 1e-7)
    check.equal(margin.speed, math.min(margin.faster, margin.slower))
  end,
  ["on level ground the most forgiving shot is the one at 45°"] = function()
    near(lob.solve({ to = { 20, 0 }, forgiving = 0.2 }).angle, 45, 2e-3)
  end,
  ["the envelope is the parabola of safety, and in air is where speed runs out"] = function()
    local points = lob.envelope { from = { 0, 3 }, speed = 20, count = 12 }
    check.equal(#points, 13)
    for _, point in ipairs(points) do
      near(point.y, 3 + 400 / (2 * G) - G * point.x ^ 2 / 800, 1e-6)
    end
    near(points[13].y, 0, 1e-5)
    for _, point in ipairs(lob.envelope { speed = 40, preset = "baseball", count = 4 }) do
      near(lob.solve({ to = point, preset = "baseball" }).speed, 40, 1e-6)
    end
  end,
  ["a shot launches a body onto its target, with the body's and the world's keys"] = function()
    local world = lob.world { wind = { -20, 0, 9 }, gravity = { 1, -8 } }
    world:run(3)
    local ball = world:sphere {
      pos = { 1, 2 },
      preset = "tennis",
      spin = { 0, 40, 90 },
      force = function(t) return { 0, 0.01 * t } end,
    }
    local shot = assert(ball:aim { to = vec(6, 1, 2), time = 1.25 })
    ball:launch(shot)
    world:run(1.25)
    near(ball.pos, { 6, 1, 2 }, 1e-8)
  end,
}
