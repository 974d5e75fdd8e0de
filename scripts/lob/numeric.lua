-- Small searches over functions that are written in Lua.
local numeric = {}

--- The last x from `good` toward `bad` at which `holds` is still true, by bisection.
---@param holds fun(x: number): boolean
---@param good number
---@param bad number
---@param halvings? integer
---@return number
function numeric.boundary(holds, good, bad, halvings)
  for _ = 1, halvings or 50 do
    local middle = (good + bad) / 2
    if holds(middle) then
      good = middle
    else
      bad = middle
    end
  end
  return good
end

--- The lowest point from `low` to `high`: the best of `count` + 1 even samples, refined by golden section.
---@param f fun(x: number): number
---@param low number
---@param high number
---@param count integer
---@param rounds? integer
---@return number x, number value
function numeric.lowest(f, low, high, count, rounds)
  local spacing, best, least = (high - low) / count, low, math.huge
  for i = 0, count do
    local x = i == count and high or low + i * spacing
    local value = f(x)
    if value < least then
      best, least = x, value
    end
  end
  low, high = math.max(low, best - spacing), math.min(high, best + spacing)
  for _ = 1, rounds or 40 do
    local right = high - best > best - low
    local x = best + 0.381966 * ((right and high or low) - best)
    local value = f(x)
    if value < least then
      low, high = right and best or low, right and high or best
      best, least = x, value
    else
      low, high = right and low or x, right and x or high
    end
  end
  return best, least
end

--- The shortest x with rows · x = wanted, or nil if the rows are not independent. Gram-Schmidt on the rows.
---@param rows number[][]
---@param wanted number[]
---@return number[]?
function numeric.least_norm(rows, wanted)
  ---@param a number[]
  ---@param b number[]
  ---@return number
  local function dot(a, b)
    local sum = 0
    for k = 1, #a do
      sum = sum + a[k] * (b[k] or 0)
    end
    return sum
  end
  local x, basis = {}, {}
  for i, row in ipairs(rows) do
    local rest = table.move(row, 1, #row, 1, {})
    for _, earlier in ipairs(basis) do
      local share = dot(rest, earlier) / dot(earlier, earlier)
      for k = 1, #rest do
        rest[k] = rest[k] - share * earlier[k]
      end
    end
    local size, short = dot(rest, rest), wanted[i] - dot(row, x)
    if size > 1e-16 * dot(row, row) then
      basis[#basis + 1] = rest
      for k = 1, #rest do
        x[k] = (x[k] or 0) + rest[k] * short / size
      end
    elseif math.abs(short) > 1e-9 then
      return nil
    end
  end
  return x[1] and x or nil
end

return numeric
