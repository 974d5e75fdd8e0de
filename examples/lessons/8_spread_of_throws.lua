-- No two throws are alike. At which angle does a shaky arm matter least?
local lob = require "lob"

lob.lesson "The spread of throws"
local angle = lob.param("angle", 30, { min = 10, max = 80, step = 1, unit = "°" })
local angle_wobble = lob.param("angle_wobble", 3, { min = 0, max = 8, step = 0.5, unit = "°" })
local speed_wobble = lob.param("speed_wobble", 0, { min = 0, max = 10, step = 0.5, unit = "%" })
local count = math.floor(lob.param("throws", 40, { min = 5, max = 500, step = 5 }))
local RANGE = 20 -- m

lob.draw { line = { { RANGE - 1, 0 }, { RANGE + 1, 0 } }, color = "orange", width = 7 }
lob.draw { circle = { 0, 0 }, label = "you" }
lob.camera { include = { { 0, 6 } } }
lob.ask(
  ("You aim to land at %g m, but your angle wobbles by %g°. Which throws land in the tightest group?"):format(
    RANGE,
    angle_wobble
  ),
  {
    "Flat ones, at 20°",
    "Those at 45°",
    "High ones, at 70°",
    "All alike",
  },
  { answer = angle_wobble > 0 and 2 or 4 }
)
math.randomseed(math.random(2 ^ 30) + lob.fire "Throw")

--- A draw from the normal distribution, by the Box-Muller method.
---@return number
local function normal() return math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random()) end

local slips, dots, ranges = {}, {}, {}
for i = 1, count do
  slips[i] = { angle = angle_wobble * normal(), speed = 1 + speed_wobble / 100 * normal() }
end

--- The landings' mean and standard deviation. Every angle is thrown with the same slips, so that they compare fairly.
---@param aimed number Degrees.
---@return number, number
local function throw(aimed)
  local speed, sum, squares = math.sqrt(9.81 * RANGE / math.sin(math.rad(2 * aimed))), 0, 0
  for i, slip in ipairs(slips) do
    local path = assert(lob.fly { vel = lob.direction(aimed + slip.angle) * speed * slip.speed })
    local x = path:at(path.duration).x
    sum, squares = sum + x, squares + (x - RANGE) ^ 2
    if aimed == angle then
      ranges[i], dots[i] = x, { x, 0 }
    end
    if aimed == angle and i <= 60 then lob.draw(path, { color = "#0072b255", width = 1, marks = false }) end
  end
  return sum / count, math.sqrt(math.max(0, squares - count * (sum / count - RANGE) ^ 2) / (count - 1))
end

local mean, spread = throw(angle)
local others, least, steadiest = {}, spread, angle
for _, other in ipairs { 20, 45, 70 } do
  local its = other ~= angle and select(2, throw(other))
  others[#others + 1] = its and ("%.2f m at %g°"):format(its, other) or nil
  if its and its < least then
    least, steadiest = its, other
  end
end
local why = angle_wobble == 0 and "With a steady angle, no angle is better than another."
  or steadiest == 45 and "The range peaks at 45°, so there a slip in the angle changes it least."
  or ("%g° did best in this sample, by chance: in the long run 45° does, where the range peaks."):format(steadiest)
lob.result(
  ("%d throws at %g°: mean %.2f m, standard deviation %.2f m."):format(count, angle, mean, spread),
  ("The same slips spread them by %s. %s"):format(table.concat(others, ", "), why)
)
lob.draw { dots = dots, color = "#0072b299", width = 9 }
lob.draw { line = { { mean, 0 }, { mean, 3 } }, color = "red", label = ("mean %.2f m"):format(mean) }
local reach = 5
for _, x in ipairs(ranges) do
  reach = math.max(reach, 5 * math.ceil(math.abs(x - RANGE) / 5))
end
lob.plot {
  histogram = ranges,
  bins = 25,
  x_range = { RANGE - reach, RANGE + reach },
  x_label = "landing (m)",
  y_label = "throws",
}
