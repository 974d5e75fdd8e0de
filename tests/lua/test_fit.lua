-- lob.fit, on made-up measurements of known throws.
local check = require "check"
local lob = require "lob"

local near, equal, G = check.near, check.equal, check.G

local function noise() return math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random()) end

local function measure(path, rows, sd, spatial)
  local data = { t = {}, x = {}, y = {}, z = spatial and {} }
  for i, point in ipairs(path:points(rows - 1)) do
    data.t[i], data.x[i], data.y[i] =
      path.duration * (i - 1) / (rows - 1), point.x + sd * noise(), point.y + sd * noise()
    if spatial then data.z[i] = point.z + sd * noise() end
  end
  return data
end

return {
  ["a fit gives back a clean throw, and holds what is given"] = function()
    local data = measure(
      lob.fly { from = { 3, 1 }, speed = 25, angle = 35, yaw = 180, gravity = 9.7, preset = "tennis", duration = 2 },
      40,
      0
    )
    local fit = lob.fit { data = data, model = "drag", preset = "tennis" }
    near(lob.vec(fit.gravity, fit.speed, fit.angle), { 9.7, 25, 35 }, 1e-7)
    near(fit.drag, 0.55, 1e-7)
    equal(#fit.warnings, 0)
    fit = lob.fit { data = data, model = "drag", preset = "tennis", angle = 35, gravity = 9.7, from = { 3, 1 } }
    near(fit.speed, 25, 1e-7)
    assert(fit.error.gravity == 0 and fit.error.angle == 0)
  end,
  ["one-sigma errors cover the truth about 68% of the time"] = function()
    local truth, covered, trials = { gravity = G, speed = 20, angle = 50, drag = 0.55 }, {}, 0
    local path = lob.fly { speed = 20, angle = 50, preset = "tennis" }
    check.for_seeds(600, function()
      local fit = lob.fit { data = measure(path, 30, 0.02), model = "drag", preset = "tennis" }
      trials = trials + 1
      for name, value in pairs(truth) do
        covered[name] = (covered[name] or 0) + (math.abs(fit[name] - value) <= fit.error[name] and 1 or 0)
      end
    end)
    for name in pairs(truth) do
      near(covered[name] / trials, 0.68, 3 * math.sqrt(0.68 * 0.32 / trials))
    end
  end,
  ["a short drop can't tell drag from gravity, and says so"] = function()
    math.randomseed(1)
    local data = measure(lob.fly { from = { 0, 1 }, preset = "tennis" }, 14, 0.003)
    check.contains(
      lob.fit({ data = data, model = "drag", preset = "tennis" }).warnings[1],
      "can't tell drag from gravity"
    )
  end,
  ["bounces are found, with their restitution, and the first flight is fitted"] = function()
    check.for_seeds(20, function()
      local world, bounce = lob.world(), check.uniform(0.6, 0.9)
      world:ground()
      local fall = math.sqrt(4 / G)
      local path = world
        :sphere({ pos = { 0, 2.1 }, vel = { 1, 0 }, bounce = bounce, friction = 0 })
        :predict { duration = fall * (1 + 2 * bounce + 1.6 * bounce ^ 2) }
      local data = measure(path, check.pick(80, 400), 0.001)
      local fit = lob.fit { data = data }
      equal(#fit.bounces, 2)
      near(fit.bounces[1].time, fall, 5e-3)
      near(fit.bounces[1].restitution, bounce, 0.03)
      near(fit.bounces[2].restitution, bounce, 0.03)
      near(fit.gravity, G, 0.01)
      assert(lob.fit({ data = data, flight = 2 }).angle > 60)
    end)
  end,
  ["spin and lift are fitted in three dimensions, and their errors cover the truth"] = function()
    local throw =
      { preset = "tennis", speed = 25, angle = 20, yaw = 130, backspin = 150, sidespin = -80, duration = 1.5 }
    local lifted, covered, trials = check.with(throw, { lift = 0.7 }), {}, 0
    check.for_seeds(120, function()
      trials = trials + 1
      local fit =
        lob.fit { data = measure(lob.fly(throw), 25, 0.005, true), model = "spin", preset = "tennis", gravity = G }
      local other = lob.fit {
        data = measure(lob.fly(lifted), 25, 0.005, true),
        model = "spin",
        preset = "tennis",
        gravity = G,
        backspin = 150,
        sidespin = -80,
      }
      for name, from in pairs { backspin = fit, sidespin = fit, yaw = fit, angle = fit, speed = fit, lift = other } do
        covered[name] = (covered[name] or 0) + (math.abs(from[name] - lifted[name]) <= from.error[name] and 1 or 0)
      end
    end)
    for _, count in pairs(covered) do
      near(count / trials, 0.68, 3 * math.sqrt(0.68 * 0.32 / trials))
    end
  end,
  ["a golf ball's spin comes back through its own curves"] = function()
    local data = measure(lob.fly { preset = "golf", speed = 60, angle = 14, backspin = 400 }, 40, 0)
    near(lob.fit({ data = data, model = "spin", preset = "golf", gravity = G }).backspin, 400, 1e-6)
  end,
  ["a mistyped point anywhere is named, left out, and no bounce"] = function()
    check.for_seeds(300, function()
      local count = check.pick(10, 12, 20, 60)
      local data, wrong = measure(lob.fly { from = { 0, 1 }, vel = { 3, check.uniform(0, 5) } }, count, 0.002), {}
      for _ = 1, count > 12 and check.pick(1, 2) or 1 do
        local row, axis = math.random(count), check.pick("x", "y", "y")
        data[axis][row], wrong[data.t[row]] = data[axis][row] + check.pick(-1, 1) * check.spread(0.2, 20), true
      end
      local fit = lob.fit { data = data }
      equal(#fit.bounces, 0)
      for _, stray in ipairs(fit.strays) do
        wrong[stray.time] = nil
      end
      assert(not next(wrong) and fit.rows >= count - 3)
      assert(math.abs(fit.gravity - G) < 6 * fit.error.gravity and fit.error.gravity < 0.3)
    end)
  end,
  ["noise and a model that is too simple make no strays"] = function()
    local found = 0
    check.for_seeds(400, function()
      local path = lob.fly { speed = check.uniform(3, 25), angle = 50, preset = "tennis" }
      local fit = lob.fit { data = measure(path, check.pick(6, 9, 15, 40), check.pick(0, 0.002, 0.02)) }
      found = found + #fit.strays + #fit.bounces
    end)
    assert(found <= 2, found)
  end,
  ["y downward, z upward and centimetres are warned of, and can be put right"] = function()
    check.for_seeds(30, function()
      local data = measure(lob.fly { vel = { 3, 6, 1 }, preset = "tennis" }, check.pick(9, 30, 200), 0.002, true)
      local down, small = { t = data.t, x = data.x, y = {} }, { t = data.t, y = {}, unitless = true }
      for i, y in ipairs(data.y) do
        down.y[i], small.y[i] = -y, 100 * y
      end
      local fit = lob.fit { data = down }
      check.contains(fit.warnings[1], "flip_y")
      assert(#fit.bounces == 0 and fit.rows == #data.t)
      near(lob.fit({ data = down, flip_y = true }).gravity, -fit.gravity, 1e-6)
      check.contains(lob.fit({ data = small, gravity = G }).warnings[1], "centimetres", "scale = 0.01")
      check.contains(lob.fit({ data = { t = data.t, x = data.x, y = data.z, z = data.y } }).warnings[1], 'up = "z"')
    end)
  end,
  ["what leaves faster than it came is no bounce"] = function()
    local data = { t = {}, y = {} }
    for i = 1, 40 do
      local since = (i - 15.5) / 30
      data.t[i], data.y[i] = i / 30, (since < 0 and -5 or 9) * since - G * since ^ 2 / 2
    end
    local fit = lob.fit { data = data }
    equal(#fit.bounces, 0)
    check.contains(fit.warnings[1], "no bounce can")
  end,
}
