-- lob.optimize: the best of a coarse grid, refined by golden section for one parameter or by Nelder and Mead's
-- simplex for more. Points here are in the unit cube.
local core = require "lob.core"
local numeric = require "lob.numeric"

local GRID = 1500 -- points in all

---@param cost fun(point: number[]): number
---@param size integer
---@return number[] point, number spacing
local function best_of_grid(cost, size)
  local side, best, least = math.floor(GRID ^ (1 / size)), {}, math.huge
  for index = 0, side ^ size - 1 do
    local point = {}
    for k = 1, size do
      point[k] = (math.floor(index / side ^ (k - 1)) % side + 0.5) / side
    end
    local value = cost(point)
    if value < least or index == 0 then
      best, least = point, value
    end
  end
  return best, 1 / side
end

---@param cost fun(point: number[]): number
---@param start number[]
---@param spacing number
---@return number[]
local function refine(cost, start, spacing)
  local size, corners, made = #start, {}, 0
  ---@param from number[]
  ---@param to number[]
  ---@param share number
  ---@return table
  local function toward(from, to, share)
    local point = {}
    for k = 1, size do
      point[k] = from[k] + (to[k] - from[k]) * share
    end
    made = made + 1
    point.cost, point.order = cost(point), made
    return point
  end
  for i = 0, size do
    local point = table.move(start, 1, size, 1, {})
    if i > 0 then point[i] = point[i] + spacing / 2 end
    corners[i + 1] = toward(point, point, 0)
  end
  for _ = 1, 150 * size do
    table.sort(corners, function(a, b) return a.cost < b.cost or (a.cost == b.cost and a.order < b.order) end)
    local worst, centre = corners[size + 1], {}
    for k = 1, size do
      for i = 1, size do
        centre[k] = (centre[k] or 0) + corners[i][k] / size
      end
    end
    if worst.cost == corners[1].cost then break end
    local tried = toward(worst, centre, 2)
    local other = tried.cost < corners[1].cost and toward(worst, centre, 3)
      or tried.cost >= corners[size].cost and toward(worst, centre, 0.5)
    if other and other.cost < tried.cost then tried = other end
    if tried.cost < worst.cost then
      corners[size + 1] = tried
    else
      for i = 2, size + 1 do
        corners[i] = toward(corners[1], corners[i], 0.5)
      end
    end
  end
  return corners[1]
end

local schema = { { "maximize", "function" }, { "minimize", "function" }, { "over", "table" } }

---@param options lob.OptimizeOptions
---@return table<string, number>?, number|string
return function(options)
  local given, names = core.options("optimize", options, schema), {}
  if (given.maximize == nil) == (given.minimize == nil) then
    core.fail("optimize", "give a function as maximize or as minimize")
  end
  for name, range in pairs(given.over or {}) do
    if type(name) ~= "string" or type(range) ~= "table" then
      core.fail("optimize", "over must name ranges, as in over = {angle = {0, 90}}")
    end
    core.check(
      "optimize",
      name .. "'s high end",
      range[2],
      { "number", min = core.check("optimize", name .. "'s low end", range[1], "number") }
    )
    names[#names + 1] = name
  end
  if #names < 1 or #names > 6 then
    core.fail("optimize", "over must name from 1 to 6 ranges, as in over = {angle = {0, 90}}")
  end
  table.sort(names)

  local sign, best, least = given.maximize and -1 or 1, nil, math.huge
  ---@param point number[]
  ---@return number
  local function cost(point)
    local values, argument = {}, {}
    for k, name in ipairs(names) do
      local low, high = table.unpack(given.over[name])
      values[name] = low + (high - low) * math.max(0, math.min(1, point[k]))
      argument[name] = values[name]
    end
    local value = (given.maximize or given.minimize)(argument)
    if value and (type(value) ~= "number" or value ~= value) then
      core.fail("optimize", "the function must return a number or nil, got " .. core.describe(value))
    end
    value = value and sign * value or math.huge
    if value < least then
      best, least = values, value
    end
    return value
  end
  if #names == 1 then
    numeric.lowest(function(x) return cost { x } end, 0, 1, 100, 50)
  else
    local start, spacing = best_of_grid(cost, #names)
    refine(cost, refine(cost, start, spacing), spacing / 10) -- a simplex can collapse early, so it is started twice
  end
  if not best then return nil, "the function returned nil everywhere that it was tried" end
  return best, sign * least
end
