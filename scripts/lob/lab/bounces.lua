-- Finds the bounces in measured heights, and so the flights between them.
local core = require "lob.core"

--- The rows of one flight.
---@class Stretch
---@field first integer
---@field last integer

local CONTACT = 0.006 -- s either side of the lowest row, in which a ball may be squashed rather than flying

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

--- The parabola through some rows, as a function that gives the height and the vertical speed.
---@param t number[]
---@param y number[]
---@param first integer
---@param last integer
---@param gravity? number Held, if there are too few rows to fit it.
---@return any curve, number? gravity
local function parabola(t, y, first, last, gravity)
  local held = last - first < 4 and gravity
  if last - first < (held and 1 or 2) then return nil end
  ---@param c number[]
  ---@param time number
  ---@return number, number
  local function at(c, time)
    local since, g = time - t[first], held or c[3]
    return c[1] + (c[2] - g * since / 2) * since, c[2] - g * since
  end
  local c = core.least_squares(function(values)
    local residuals = {}
    for i = first, last do
      residuals[i - first + 1] = at(values, t[i]) - y[i]
    end
    return residuals
  end, { y[first], 0, not held and 9.8 or nil }, { 1, 1, 1 }, last - first + 2)
  return function(time) return at(c, time) end, held or c[3]
end

--- Each bounce is where the parabolas on its two sides cross. Only their nearer halves are used, to keep drag out.
---@param t number[]
---@param y number[]
---@return Stretch[] flights, lob.Bounce[] bounces
function bounces.find(t, y)
  local range = core.column(y)
  local rows = lowest_rows(
    t,
    y,
    math.max(math.min(8 * bounces.noise(t, y), 0.2 * (range:max() - range:min())), 0.005 * (range:max() - range:min()))
  )
  local flights, found = { { first = 1, last = #y } }, {}
  for i, row in ipairs(rows) do
    local before, after = flights[i], { first = row + 1, last = (rows[i + 1] or #y + 1) - 1 }
    before.last, flights[i + 1] = row - 1, after
    while before.last > before.first and t[row] - t[before.last] < CONTACT do
      before.last = before.last - 1
    end
    while after.first < after.last and t[after.first] - t[row] < CONTACT do
      after.first = after.first + 1
    end
    local falling, gravity = parabola(
      t,
      y,
      math.max(before.first, math.min(before.last - 7, math.floor((before.first + row) / 2))),
      before.last
    )
    local rising = parabola(
      t,
      y,
      after.first,
      math.min(after.last, math.max(after.first + 7, math.ceil((row + after.last) / 2))),
      gravity
    )
    local time, restitution = t[row], nil
    for _ = 1, falling and rising and 8 or 0 do
      local high, down = falling(time)
      local low, up = rising(time)
      time = up > down and math.max(t[before.last], math.min(t[after.first], time + (high - low) / (up - down))) or time
      restitution = down < 0 and math.max(0, -up / down) or nil
    end
    found[i] = { time = time, restitution = restitution }
  end
  return flights, found
end

return bounces
