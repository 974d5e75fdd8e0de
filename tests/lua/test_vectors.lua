local check = require "check"
local lob = require "lob"

local vec, near, equal = lob.vec, check.near, check.equal

return {
  ["vectors do school arithmetic, and take tables"] = function()
    equal(vec(1, 2) + { 3, 4, 5 }, vec(4, 6, 5))
    equal({ x = 1, y = 1 } - vec(2, 3), vec(-1, -2))
    equal(2 * vec(1, 2, 3) / 4, vec(0.5, 1, 1.5))
    equal(vec(1, 0):cross { 0, 1 }, vec(0, 0, 1))
    equal(vec(1, 2, 3):dot { 4, 5, 6 }, 32)
    equal(vec(3, 4, 12):length(), 13)
    equal(vec(0, 0):unit(), vec(0, 0))
    equal(vec(1, 1):lerp({ 3, 5 }, 0.5):with { z = 7 }, vec(2, 3, 7))
    equal(tostring(-vec(1.5, 0)), "(-1.5, 0, 0)")
  end,
  ["a direction gives back its angle and yaw, and is exact at right angles"] = function()
    check.for_seeds(200, function()
      local angle, yaw = check.uniform(-89, 89), check.uniform(-179, 179)
      local a, y = math.rad(angle), math.rad(yaw)
      near(lob.direction(angle, yaw), { math.cos(a) * math.cos(y), math.sin(a), -math.cos(a) * math.sin(y) })
      near(lob.direction(angle, yaw):angle(), angle)
      near(lob.direction(angle, yaw):yaw(), yaw)
    end)
    equal(lob.direction(90, 0), vec(0, 1))
    equal(lob.direction(0, -90), vec(0, 0, 1))
  end,
  ["rotations compose, invert and turn x onto their direction"] = function()
    near(lob.rot({ 1, 1, 1 }, 120) * vec(1, 0), { 0, 1 })
    near(lob.rot(90) * vec(1, 0), { 0, 1 })
    near(lob.rot { roll = 90 } * vec(0, 1), { 0, 0, 1 })
    near(lob.rot(135).angle, 135)
    check.for_seeds(100, function()
      local a, b, v = check.turn(), check.turn(), check.way()
      near(a * b * v, a * (b * v))
      near(a:inverse() * (a * v), v)
      near(lob.rot { angle = a.angle, yaw = a.yaw, roll = a.roll } * v, a * v)
      near(a * vec(1, 0), lob.direction(a.angle, a.yaw))
    end)
  end,
}
