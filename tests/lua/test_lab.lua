local check = require "check"
local lob = require "lob"

local near, equal, refuses, G = check.near, check.equal, check.refuses, check.G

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
  ["spreads work inside vectors"] = function()
    local rows = lob.sweep {
      from = { lob.uniform(0, 5), lob.normal(2, 0.1) },
      vel = { 10, 0, lob.span(-1, 1, 2) },
      count = 50,
    }
    for i = 1, 100 do
      local fall = math.sqrt(2 * rows["from.y"][i] / G)
      near(lob.vec(rows.x[i], 0, rows.z[i]), { rows.from.x[i] + 10 * fall, 0, rows["vel.z"][i] * fall })
      near(rows.landing_speed[i], math.sqrt(101 + (G * fall) ^ 2))
      near(rows.landing_angle[i], math.deg(math.atan(G * fall, math.sqrt(101))))
    end
    local kick = { preset = "soccer", speed = 20, angle = 30 }
    rows = lob.sweep(check.with(kick, { wind = { lob.span(-4, 4, 3), 0 }, spin = { 0, lob.span(0, 60, 3), 9 } }))
    for i = 1, 9 do
      near(
        rows.range[i],
        lob.fly(check.with(kick, { wind = { rows.wind.x[i], 0 }, spin = { 0, rows.spin.y[i], 9 } })).range
      )
    end
  end,
  ["percentiles are those of the sorted values"] = function()
    check.for_seeds(50, function(seed)
      local column, sorted =
        lob.sweep({ speed = lob.uniform(0, 20), angle = 90, floor = 2, count = seed + 9 }).height, {}
      for i = 1, #column do
        sorted[#sorted + 1] = column[i]
      end
      table.sort(sorted)
      near(column:median(), (sorted[math.floor((#sorted + 1) / 2)] + sorted[math.floor(#sorted / 2) + 1]) / 2)
      for rank, value in ipairs(sorted) do
        near(column:percentile(100 * (rank - 1) / (#sorted - 1)), value)
      end
    end)
  end,
  ["a dispersion ellipse holds its share of normal points"] = function()
    local rows = lob.sweep { from = { lob.normal(0, 1), 1 }, speed = lob.normal(20, 3), yaw = 45, count = 20000 }
    local outline, inside = require("lob.lab.plot").read({ x = rows.x, y = rows.z, ellipse = 0.8 })[1].ellipse, 0
    for i = 1, #rows, 4 do
      local sides = 0
      for k = 1, #outline.x - 1 do
        local across = (outline.x[k + 1] - outline.x[k]) * (rows.z[i] - outline.y[k])
        sides = sides + (across > (outline.y[k + 1] - outline.y[k]) * (rows.x[i] - outline.x[k]) and 0 or 1)
      end
      inside = inside + (sides == 0 and 1 or 0)
    end
    near(inside / 5000, 0.8, 0.02)
    refuses(function() lob.plot { x = { 0, 1 }, y = { 1, 2 }, x_log = true } end, "x must be above 0")
  end,
}
