-- Finds the bounces in measured heights, and so the flights between them.
local core = require "lob.core"
local parabola = require "lob.lab.parabola"
local tables = require "lob.tables"

--- The rows of one flight.
---@class Stretch
---@field first integer
---@field last integer

local CONTACT = 0.006 -- s either side of the lowest row, in which a ball may be squashed rather than flying
local LIVELIEST = 1.3 -- the most that noise can make of a restitution of 1

local bounces = {}

--- The noise in a series, from the median of its third differences, in which a parabola leaves nothing.
---@param t number[]
---@param y number[]
---@return number
function bounces.noise(t, y)
  local sizes = {}
  for i = 1, #y - 3 do
    local sum, weight = 0, 0
    for j = i, i + 3 do
      local factor = 1
      for k = i, i + 3 do
        if k ~= j then factor = factor / (t[j] - t[k]) end
      end
      sum, weight = sum + factor * y[j], weight + factor ^ 2
    end
    sizes[i] = math.abs(sum) / math.sqrt(weight)
  end
  table.sort(sizes)
  return 1.48 * (sizes[math.ceil(#sizes / 2)] or 0)
end

--- The rows at which the height turns from falling to rising, by more than `depth` each way, or falls and stays.
---@param t number[]
---@param y number[]
---@param depth number
---@return integer[]
local function lowest_rows(t, y, depth)
  local rows, high, low = {}, 1, nil
  for i = 2, #y do
    if low and y[i] > y[low] + depth then
      rows[#rows + 1], high, low = low, i, nil
    elseif low and y[i] < y[low] or not low and y[i] < y[high] - depth then
      low = i
    elseif not low and y[i] > y[high] then
      high = i
    end
  end
  local landed = high
  while low and y[landed] > y[low] + depth do
    landed = landed + 1
  end
  local fall = low and landed > high and (y[high] - y[landed]) / (t[landed] - t[high])
  if fall and #y - landed >= 1 and fall * (t[#y] - t[landed]) > 3 * depth then rows[#rows + 1] = landed end
  return rows
end

--- The parabola of one side of a bounce. With too few rows to show gravity, it takes that of the other side.
---@param t number[]
---@param y number[]
---@param first integer
---@param last integer
---@param other? Parabola
---@return Parabola?
local function side(t, y, first, last, other)
  if not (other and last - first < 4) then
    return last - first >= 2 and parabola.through(t, y, parabola.rows(first, last)) or nil
  end
  if last <= first then return nil end
  local middle, level, slope, spread = 0, 0, 0, 0
  for i = first, last do
    middle = middle + t[i] / (last - first + 1)
  end
  for i = first, last do
    local straight = y[i] - other.bend * (t[i] - middle) ^ 2 / 2
    level, slope = level + straight / (last - first + 1), slope + straight * (t[i] - middle)
    spread = spread + (t[i] - middle) ^ 2
  end
  local curve = tables.copy(other)
  function curve.at(time)
    local since = time - middle
    return level + (slope / spread + other.bend * since / 2) * since, slope / spread + other.bend * since
  end
  return curve
end

--- True if the rows speed upward, by more than noise and by much of their speed.
---@param curve? Parabola
---@param from number
---@param to number
---@param depth number
---@return boolean?
local function falls_up(curve, from, to, depth)
  local speed = curve and math.max(math.abs(select(2, curve.at(from))), math.abs(select(2, curve.at(to))))
  return curve and curve.bend * (to - from) > 0.3 * speed and curve.bend * (to - from) ^ 2 > depth
end

--- A bounce is where the parabolas on its two sides cross. Only their nearer halves are used, to keep drag out.
---@param t number[]
---@param y number[]
---@param before Stretch
---@param row integer
---@param after Stretch
---@param depth number
---@return lob.Bounce bounce, "smooth"|"driven"|nil flaw What makes it no bounce.
local function measure(t, y, before, row, after, depth)
  local first = math.max(before.first, math.min(before.last - 7, math.floor((before.first + row) / 2)))
  local last = math.min(after.last, math.max(after.first + 7, math.ceil((row + after.last) / 2)))
  local falling = side(t, y, first, before.last)
  local rising = side(t, y, after.first, last, falling)
  local bounce, up, down = { time = t[row] }, 0, 0
  for _ = 1, falling and rising and 8 or 0 do
    local high, low
    high, down = assert(falling).at(bounce.time)
    low, up = assert(rising).at(bounce.time)
    local crossing = up > down and bounce.time + (high - low) / (up - down) or bounce.time
    bounce.time = math.max(t[before.last], math.min(t[after.first], crossing))
    bounce.restitution = down < 0 and math.max(0, -up / down) or nil
  end
  local rise = core.column(table.move(y, row, math.max(after.last, row), 1, {})):max() - y[row]
  if rising and rise > depth / 2 and (up <= 0 or rising.bend > 0) then bounce.restitution = nil end -- too few rows to tell
  local upward = { falls_up(falling, t[first], t[row], depth), falls_up(rising, t[row], t[last] or t[row], depth) }
  if upward[1] ~= false and upward[2] ~= false and (upward[1] or upward[2]) then return bounce, "smooth" end
  if not (falling and rising) then return bounce end
  if down >= 0 or up - down < -0.4 * down then return bounce, "smooth" end
  local sure = before.last - first >= 3 and last - after.first >= 3
  return bounce, sure and up > -LIVELIEST * down and "driven" or nil
end

--- The rows before and after a bounce at each of these.
---@param t number[]
---@param rows integer[]
---@return Stretch[]
local function stretches(t, rows)
  local flights = { { first = 1, last = #t } }
  for i, row in ipairs(rows) do
    local before, after = flights[i], { first = row + 1, last = (rows[i + 1] or #t + 1) - 1 }
    before.last, flights[i + 1] = row - 1, after
    while before.last > before.first and t[row] - t[before.last] < CONTACT do
      before.last = before.last - 1
    end
    while after.first < after.last and t[after.first] - t[row] < CONTACT do
      after.first = after.first + 1
    end
  end
  return flights
end

--- True if the heights bend upward almost everywhere, as only their corners do when y is up.
---@param t number[]
---@param y number[]
---@return boolean
function bounces.are_upside_down(t, y)
  local stride, noise, up, down = math.ceil(#t / 100), bounces.noise(t, y), 0, 0
  for i = 1 + stride, #t - stride do
    local share = (t[i] - t[i - stride]) / (t[i + stride] - t[i - stride])
    local sag = y[i - stride] + (y[i + stride] - y[i - stride]) * share - y[i]
    up, down = up + (sag > noise and 1 or 0), down + (sag < -noise and 1 or 0)
  end
  return up > 0.55 * #t and up > 3 * down
end

--- A bounce needs a fall that turns sharply, and leaves no faster than it came. The third value is the first time at
--- which it did leave faster.
---@param t number[]
---@param y number[]
---@return Stretch[] flights, lob.Bounce[] bounces, number? driven
function bounces.find(t, y)
  local range = core.column(y)
  local height = range:max() - range:min()
  local depth = math.max(math.min(8 * bounces.noise(t, y), 0.2 * height), 0.005 * height)
  local rows, driven = lowest_rows(t, y, depth), nil
  while true do
    local flights, found, kept = stretches(t, rows), {}, {}
    for i, row in ipairs(rows) do
      local bounce, flaw = measure(t, y, flights[i], row, flights[i + 1], depth)
      found[i], kept[#kept + 1], driven =
        bounce, not flaw and row or nil, driven or flaw == "driven" and bounce.time or nil
    end
    if #kept == #rows then return flights, found, driven end
    rows = kept
  end
end

return bounces
