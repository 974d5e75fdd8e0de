-- The ends and the ticks of a chart's axes.
local format = require "lob.ui.format"

local axes = {}

---@class Range
---@field low number
---@field high number
---@field log? boolean Its ends are then powers of ten.

--- The least gap between different values, which is a heat map's cell.
---@param values number[]
---@return number
local function cell_size(values)
  local sorted, least = table.move(values, 1, #values, 1, {}), math.huge
  table.sort(sorted)
  local span = (sorted[#sorted] or 0) - (sorted[1] or 0)
  for i = 2, #sorted do
    if sorted[i] - sorted[i - 1] > 1e-9 * span then least = math.min(least, sorted[i] - sorted[i - 1]) end
  end
  return least < math.huge and math.max(least, span / 600) or 1
end

---@param chart Chart
---@return table<string, Range>
function axes.measure(chart)
  local ranges = {}
  for _, axis in ipairs { "x", "y", "z" } do
    local low, high, snug = math.huge, -math.huge, axis == "z"
    local log = chart[axis .. "_log"]
    for _, series in ipairs(chart) do
      local half = axis == "x" and series.width and series.width / 2 or 0
      if series.kind == "heat" and axis ~= "z" then
        series[axis .. "_cell"] = cell_size(series[axis])
        half, snug = series[axis .. "_cell"] / 2, true
      end
      for i, value in ipairs(series[axis] or {}) do
        local reach = half + (axis == "y" and series.error and math.abs(series.error[i]) or 0)
        local least = log and (series.width and 0.5 or value > reach and value - reach or value / 2) or value - reach
        low, high =
          math.min(low, least, axis == "y" and series.width and not log and 0 or low), math.max(high, value + reach)
      end
      for _, value in ipairs(series.ellipse and series.ellipse[axis] or {}) do
        low, high = math.min(low, value), math.max(high, value)
      end
    end
    if log and low <= high then
      low, high = math.log(low, 10), math.log(high, 10) + (low == high and 1 or 0)
    end
    if low > high then
      low, high = 0, 1
    end
    local pad = high - low > 1e-9 * math.abs(high) and (snug and 0 or 0.05 * (high - low))
      or math.max(0.05 * math.abs(high), 1e-12)
    ranges[axis] = { low = low == 0 and axis == "y" and chart[1].width and 0 or low - pad, high = high + pad }
    local fixed = chart[axis .. "_range"]
    if fixed then
      ranges[axis] =
        { low = log and math.log(fixed[1], 10) or fixed[1], high = log and math.log(fixed[2], 10) or fixed[2] }
    end
    ranges[axis].log = log
  end
  return ranges
end

---@param range Range
---@param room number Points for each figure, as a share of the axis.
---@return number[]
local function even_ticks(range, room)
  local step, list = format.round_step((range.high - range.low) * math.min(room, 0.4)), {}
  for i = 0, math.floor(range.high / step) - math.ceil(range.low / step) do
    list[#list + 1] = (math.ceil(range.low / step) + i) * step
  end
  return list
end

--- Whole powers of ten, with 2 and 5 between them if there is room, and even steps over less than a power.
---@param range Range
---@param room number For each figure, as a share of the axis.
---@return number[]
function axes.ticks(range, room)
  if not range.log then return even_ticks(range, room) end
  local span, list = range.high - range.low, {}
  if span < 1 then return even_ticks({ low = 10 ^ range.low, high = 10 ^ range.high }, 1.5 * room) end
  local stride = math.ceil(span * math.min(room, 0.4))
  for power = math.floor(range.low / stride) * stride, range.high, stride do
    for _, factor in ipairs(span * room < 0.3 and { 1, 2, 5 } or { 1 }) do
      local place = power + math.log(factor, 10)
      list[#list + 1] = place >= range.low - 1e-9 and place <= range.high + 1e-9 and factor * 10 ^ power or nil
    end
  end
  return list
end

--- How far along its axis a value is, from 0 to 1.
---@param range Range
---@param value number
---@return number
function axes.share(range, value)
  if range.log then value = value > 0 and math.log(value, 10) or range.low end
  return (value - range.low) / (range.high - range.low)
end

--- The ranges, with one widened so that a unit is as long on both axes of a frame.
---@param ranges table<string, Range>
---@param frame Box
---@return table<string, Range>
function axes.equalize(ranges, frame)
  local unit, equal =
    math.max((ranges.x.high - ranges.x.low) / frame.w, (ranges.y.high - ranges.y.low) / frame.h), { z = ranges.z }
  for axis, length in pairs { x = frame.w, y = frame.h } do
    local middle = (ranges[axis].low + ranges[axis].high) / 2
    equal[axis] = { low = middle - unit * length / 2, high = middle + unit * length / 2 }
  end
  return equal
end

return axes
