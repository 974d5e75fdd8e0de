-- The least-squares parabola through some rows of measurements.
local parabola = {}

---@class Parabola
---@field at fun(time: number): number, number The value, and its slope.
---@field leverage fun(time: number): number The variance of that value, as a share of one measurement's.
---@field bend number The second derivative.
---@field squares number The sum of the squared residuals.

--- By polynomials that are orthogonal over these times, of which there must be three or more.
---@param t number[]
---@param y number[]
---@param rows integer[]
---@return Parabola
function parabola.through(t, y, rows)
  local count, middle, second, third = #rows, 0, 0, 0
  for _, i in ipairs(rows) do
    middle = middle + t[i] / count
  end
  for _, i in ipairs(rows) do
    second, third = second + (t[i] - middle) ^ 2, third + (t[i] - middle) ^ 3
  end
  ---@param time number
  ---@return number
  local function bow(time) return (time - middle) * (time - middle - third / second) - second / count end
  local mean, slope, bend, bows = 0, 0, 0, 0
  for _, i in ipairs(rows) do
    mean, slope = mean + y[i] / count, slope + (y[i] - y[rows[1]]) * (t[i] - middle) / second
    bend, bows = bend + (y[i] - y[rows[1]]) * bow(t[i]), bows + bow(t[i]) ^ 2
  end
  bend = bend / bows
  local curve = { bend = 2 * bend, squares = 0 }
  function curve.at(time)
    return mean + slope * (time - middle) + bend * bow(time), slope + bend * (2 * (time - middle) - third / second)
  end
  function curve.leverage(time) return 1 / count + (time - middle) ^ 2 / second + bow(time) ^ 2 / bows end
  for _, i in ipairs(rows) do
    curve.squares = curve.squares + (y[i] - curve.at(t[i])) ^ 2
  end
  return curve
end

--- The numbers from `first` to `last`, less one.
---@param first integer
---@param last integer
---@param without? integer
---@return integer[]
function parabola.rows(first, last, without)
  local rows = {}
  for i = first, last do
    rows[#rows + 1] = i ~= without and i or nil
  end
  return rows
end

return parabola
