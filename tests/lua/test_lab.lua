local check = require "check"
local lob = require "lob"

local near, equal, refuses, G = check.near, check.equal, check.refuses, check.G

local function noise() return math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random()) end

local function read(text)
  local file = os.tmpname()
  assert(io.open(file, "wb")):write(text):close()
  local ok, result = pcall(lob.read, file)
  os.remove(file)
  return ok and result or nil, result
end

local function utf16(text, order)
  return string.pack(order, 0xFEFF) .. text:gsub(".", function(c) return string.pack(order, c:byte()) end)
end

local function measure(path, rows, sd)
  local data = { t = {}, x = {}, y = {} }
  for i, point in ipairs(path:points(rows - 1)) do
    data.t[i], data.x[i], data.y[i] =
      path.duration * (i - 1) / (rows - 1), point.x + sd * noise(), point.y + sd * noise()
  end
  return data
end

return {
  ["spans form a grid, the key first in the alphabet slowest"] = function()
    local throws = lob.sweep { speed = lob.span(10, 30, 3), angle = lob.span(15, 45, 2) }
    equal(#throws.range, 6)
    for i, row in ipairs { { 15, 10 }, { 15, 20 }, { 15, 30 }, { 45, 10 }, { 45, 20 }, { 45, 30 } } do
      assert(throws.angle[i] == row[1] and throws.speed[i] == row[2])
      near(throws.range[i], row[2] ^ 2 * math.sin(math.rad(2 * row[1])) / G)
    end
    near(throws.speed:sd(), math.sqrt(400 / 5))
    near(throws.height:max(), 450 / (2 * G))
  end,
  ["each row is lob.fly's, on any number of threads"] = function()
    local fixed = { from = { 0, 1 }, speed = 30, preset = "baseball", wind = { -3, 0, 2 } }
    local varied =
      { angle = lob.normal(40, 9), gravity = lob.uniform(2, 12), spin = lob.span(-90, 90, 3), count = 400, seed = 5 }
    local one = lob.sweep(check.with(check.with(fixed, varied), { threads = 1 }))
    local many = lob.sweep(check.with(check.with(fixed, varied), { threads = 5 }))
    for i = 1, 1200 do
      local path = lob.fly(check.with(fixed, { angle = one.angle[i], gravity = one.gravity[i], spin = one.spin[i] }))
      assert(one.z[i] == many.z[i] and one.range[i] == many.range[i])
      assert(math.abs(one.range[i] - path.range) < 1e-9 and math.abs(one.height[i] - path.apex.y) < 1e-9)
    end
  end,
  ["any sweep agrees with lob.fly to 1e-9"] = function()
    check.for_seeds(400, function()
      local pick, spread = check.pick, check.spread
      local fixed = {
        from = pick({ 0, 0 }, check.way() * 5),
        speed = spread(0.5, 300),
        gravity = pick(9.81, 9.81, 1.6, check.way() + { 0, -5 }),
        mass = spread(0.002, 5),
        drag = pick(0, 0.47, 0.47),
        damping = pick(0, 0, spread(0.01, 3)),
        wind = pick(nil, { -5, 0, 3 }, check.way() * 1.5),
        lift = pick(0, 0, 0.3),
        spin = check.way() * 30,
        yaw = pick(0, 37),
        duration = pick(nil, nil, nil, spread(0.01, 20)),
      }
      if not fixed.duration and fixed.from[2] ~= 0 then fixed.floor = pick(-6, fixed.from.y - 0.01) end
      if not fixed.duration and fixed.wind and not fixed.wind[1] then fixed.wind = fixed.wind:with { y = -0.1 } end
      local rows = lob.sweep(check.with(fixed, { angle = lob.span(-90, 90, 13) }))
      for i = 1, 13 do
        local path = lob.fly(check.with(fixed, { angle = rows.angle[i] }))
        check.equal(rows.range[i] == nil, path == nil)
        if path then
          near(lob.vec(rows.x[i], 0, rows.z[i]), path:at(path.duration):with { y = 0 })
          near(rows.duration[i], path.duration)
          near(rows.height[i], path.apex.y)
        end
      end
    end)
  end,
  ["a sweep's height is right when one step spans the whole flight"] = function()
    local throws = lob.sweep { speed = 35, angle = 90, damping = lob.span(0.01, 0.1, 400) }
    for i = 1, 400 do
      local k = throws.damping[i]
      near(throws.height[i], 35 / k - G / k ^ 2 * math.log(1 + k * 35 / G), 1e-10)
    end
  end,
  ["random spreads have their moments, and a throw that never lands reads nil"] = function()
    local throws =
      lob.sweep { speed = lob.uniform(0, 20), angle = 90, yaw = lob.normal(3, 2), floor = 50 / G, count = 40000 }
    near(throws.yaw:mean(), 3, 0.015)
    near(throws.yaw:sd(), 2, 0.015)
    near(throws.speed:sd(), 20 / math.sqrt(12), 0.015)
    for i = 1, 100 do
      equal(throws.range[i] == nil, throws.speed[i] < 10)
    end
    refuses(function() lob.sweep { speed = lob.span(5, -5, 3) } end, "speed must be at least 0")
    refuses(function() lob.sweep { wind = lob.span(0, 5, 3) } end, "wind")
    refuses(function() lob.sweep { speed = lob.span(1, 2, 1e4), angle = lob.span(1, 2, 1e4) } end, "at most")
  end,
  ["optimize finds the best angle off a cliff, and the bottom of Rosenbrock's valley"] = function()
    local best, range = lob.optimize {
      over = { angle = { 0, 90 } },
      maximize = function(try) return lob.fly({ from = { 0, 20 }, speed = 15, angle = try.angle }).range end,
    }
    near(best.angle, math.deg(math.atan(15, math.sqrt(225 + 40 * G))), 1e-6)
    near(range, 15 / G * math.sqrt(225 + 40 * G))
    best = lob.optimize {
      over = { a = { -2, 2 }, b = { -1, 3 } },
      minimize = function(p) return (1 - p.a) ^ 2 + 100 * (p.b - p.a ^ 2) ^ 2 end,
    }
    near(lob.vec(best.a, best.b), { 1, 1 }, 1e-6)
  end,
  ["every way of saving the same numbers reads the same"] = function()
    local plain = "t,x,y\n0,0,1.5\n0.1,0.25,-1.25\n"
    for i, text in ipairs {
      plain,
      "\239\187\191" .. plain:gsub("\n", "\r\n"),
      utf16(plain:gsub(",", "\t"), "<I2"),
      utf16(plain, ">I2"),
      "ball\nt\tx\ty\tvx\n0,000E0\t0,000E0\t1,500E0\t\n1,000E-1\t2,500E-1\t-1,250E0\t3,0\n",
      '"VideoAnalysis: Time (s)","VideoAnalysis: X (m)","VideoAnalysis: Y (m)","VideoAnalysis: X Velocity (m/s)"\n0,0,1.5,9\n0.1,0.25,-1.25,9',
      "Lab 3, 2026\n\ny (cm);x [mm];t / ms\n150;0;0\n;;\n−125;250;100\n",
      'time,x,height\ns,m,m\n"0,0","0","1,5"\n0.05,,\n"0,1","0,25","-1,25"\n',
      "  0 0 1.5\n  0.1   0.25 -1.25\n",
      "# t (s)  x (m)  y (m)\r0 0 1,5\r0,1 0,25 -1,25\r",
      "t,x,y\n0.1,0.25,-1.25\n0,0,1.5\n",
    } do
      local data, problem = read(text)
      assert(data, ("form %d: %s"):format(i, problem))
      near(lob.vec(data.t[2], data.x[2], data.y[2]), { 0.1, 0.25, -1.25 })
      assert(#data.t == 2 and data.y[1] == 1.5)
    end
  end,
  ["what can't be read for certain is refused, by its line"] = function()
    for text, words in pairs {
      ["t,x,y\n0,0,0,1,1,5\n0,1,0,2,1,4\n"] = "line 2: there are 6 cells",
      ["t;y\n0;1\n1,000;2\n2,000;3\n"] = "line 3",
      ["t;y\n0.5;1.5\n0.6;1,25\n"] = "line 3",
      ["t,y\n0,1\n0.2,2\n0.1,3\n0.3,4\n"] = "line 4: t is 0.1 after 0.2",
      ["t,y (px)\n0,1\n1,2\n"] = '"px"',
      ["t,y\n0,1\n1,two\n"] = 'line 3: y is "two"',
      ["t,x,y,x,y\n0,1,1,2,2\n1,1,1,2,2\n"] = "two columns",
      ["a,b,c\n0,1,1\n0.5,1,2\n"] = "line 1",
      ["t x y\n0 1 1\n0.5 2\n"] = "line 3",
      ["PK\3\4"] = "CSV",
      [""] = "empty",
    } do
      local data, problem = read(text)
      assert(not data, text)
      check.contains(problem, words)
    end
  end,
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
}
