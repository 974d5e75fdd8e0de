-- The flight that a fit adjusts: what is free in it, and the values and errors that least squares gives.
local core = require "lob.core"
local tables = require "lob.tables"

local vec = core.vec

local model = {
  --- Keys of lob.fly that a fit holds as they are given.
  passed_on = {
    "air",
    "wind",
    "mass",
    "radius",
    "area",
    "drag",
    "lift",
    "spin",
    "backspin",
    "sidespin",
    "spin_damping",
    "buoyancy",
    "damping",
    "accel",
    "force",
    "preset",
  },
}

local ORDER =
  { "x", "y", "z", "vx", "vy", "vz", "speed", "angle", "yaw", "lift", "backspin", "sidespin", "gravity", "drag" }
local SCALES = { backspin = 100, sidespin = 100 }

--- A least-squares flight.
---@class Solution
---@field names string[] What was free.
---@field values table<string, number>
---@field covariance number[][]
---@field squares number
---@field count integer Of the measurements.
---@field flight table The options of lob.fly.
---@field residuals table<string, number[]> Measured less modelled, of every row.

--- From the parabola through the first, middle and last rows.
---@param rows Track
---@param kept integer[]
---@return table<string, number>
local function first_guess(rows, kept)
  local t, y, first, middle, last = rows.t, rows.y, kept[1], kept[math.ceil(#kept / 2)], kept[#kept]
  local span, values = t[last] - t[first], { drag = 0, lift = 0, backspin = 0, sidespin = 0 }
  for _, axis in ipairs { "x", "y", "z" } do
    local list = rows[axis]
    values[axis], values["v" .. axis] = list and list[first] or 0, list and (list[last] - list[first]) / span or 0
  end
  values.gravity = 2 * ((y[middle] - y[first]) / (t[middle] - t[first]) - values.vy) / (t[last] - t[middle])
  values.vy = values.vy + values.gravity * span / 2
  local vel = vec(values.vx, values.vy, values.vz)
  values.speed, values.angle, values.yaw = vel:length(), vel:angle(), rows.z and vel:yaw() or vel.x < 0 and 180 or 0
  return values
end

--- The names of what is fitted. With `curved`, drag and lift follow the preset.
---@param rows Track
---@param given table
---@param curved? boolean
---@return string[]
function model.unknowns(rows, given, curved)
  local spun, polar = given.spin or given.backspin or given.sidespin, given.speed or given.angle
  local free = {
    gravity = not given.gravity,
    drag = (given.model == "drag" or given.model == "spin") and not given.drag and not curved,
    lift = given.model == "spin" and spun and not given.lift and not curved,
    backspin = given.model == "spin" and not spun,
    sidespin = given.model == "spin" and not spun and rows.z,
    speed = given.angle and not given.speed,
    angle = (rows.x or rows.z) and not given.angle and (given.speed or 0) > 0,
    yaw = rows.z and polar and given.speed ~= 0 and math.abs(given.angle or 0) < 90,
  }
  for _, axis in ipairs(rows.axes) do
    free[axis], free["v" .. axis] = not given.from, not (given.vel or polar)
  end
  local names = {}
  for _, name in ipairs(ORDER) do
    names[#names + 1] = free[name] and name or nil
  end
  return names
end

--- The options of lob.fly for these values.
---@param given table
---@param names string[]
---@param values table<string, number>
---@param curved? boolean
---@return table
local function as_flight(given, names, values, curved)
  local flight = { from = given.from or vec(values.x, values.y, values.z), gravity = given.gravity or values.gravity }
  for _, key in ipairs(model.passed_on) do
    flight[key] = given[key]
  end
  local polar = (given.speed or given.angle)
    and core.direction(given.angle or values.angle, values.yaw) * (given.speed or values.speed)
  flight.vel = given.vel or polar or vec(values.vx, values.vy, values.vz)
  flight.drag = given.drag or not curved and math.abs(values.drag) or nil
  for _, name in ipairs(names) do
    if name == "lift" or SCALES[name] then flight[name] = values[name] end
    if name == "backspin" and not model.knows_lift(given) then flight.lift = 1 end
  end
  return flight
end

---@param given table
---@return any
function model.knows_lift(given) return given.lift or (core.presets[given.preset] or {}).lift end

---@param rows Track
---@param flight table
---@return table<string, number[]>
local function residuals_of(rows, flight)
  local path, lists = assert(core.fly(flight)), { x = {}, y = {}, z = {} }
  for i, t in ipairs(rows.t) do
    local pos = path:at(t - rows.t[1])
    for _, axis in ipairs(rows.axes) do
      lists[axis][i] = rows[axis][i] - pos[axis]
    end
  end
  return lists
end

--- Noise can ask for a negative drag. That is the mirror image of a positive one, so the errors stay honest.
---@param rows Track
---@param flight table
---@param drag number
---@return table<string, number[]>
local function mirrored(rows, flight, drag)
  local lists = residuals_of(rows, flight)
  for axis, list in pairs(drag < 0 and residuals_of(rows, tables.copy(flight, { drag = 0 })) or {}) do
    for i, plain in ipairs(list) do
      lists[axis][i] = 2 * plain - lists[axis][i]
    end
  end
  return lists
end

--- Fits the rows that are not left out. The flight starts at the time of the first row, even if that is.
---@param rows Track
---@param left_out table<integer, boolean>
---@param given table
---@param curved? boolean
---@return Solution
function model.solve(rows, left_out, given, curved)
  local kept, guess, scales = {}, {}, {}
  for i = 1, #rows.t do
    kept[#kept + 1] = not left_out[i] and i or nil
  end
  local names, values = model.unknowns(rows, given, curved), first_guess(rows, kept)
  local solution = { names = names, values = values, count = #kept * #rows.axes }
  for i, name in ipairs(names) do
    guess[i], scales[i] = values[name], SCALES[name] or 1
  end
  local checked, problem = pcall(core.fly, tables.copy(as_flight(given, names, values, curved), { duration = 0 }))
  if not checked then error((tostring(problem):gsub("fly: ", "fit: ", 1)), 0) end
  ---@param trial number[]
  ---@return number[]
  local function residuals(trial)
    for i, name in ipairs(names) do
      values[name] = math.max(-1e9, math.min(trial[i], 1e9))
    end
    solution.flight = as_flight(given, names, values, curved)
    solution.flight.duration = rows.t[#rows.t] - rows.t[1]
    solution.residuals = mirrored(rows, solution.flight, values.drag)
    local list = {}
    for _, axis in ipairs(rows.axes) do
      for _, i in ipairs(kept) do
        list[#list + 1] = solution.residuals[axis][i]
      end
    end
    return list
  end
  guess, solution.covariance, solution.squares = core.least_squares(residuals, guess, scales, solution.count)
  residuals(guess)
  return solution
end

--- The covariance of two functions of the free values, from their gradients.
---@param solution Solution
---@param first table<string, number>
---@param second table<string, number>
---@return number
function model.covariance(solution, first, second)
  local sum = 0
  for i, a in ipairs(solution.names) do
    for j, b in ipairs(solution.names) do
      if first[a] and second[b] then sum = sum + first[a] * second[b] * solution.covariance[i][j] end
    end
  end
  return sum
end

--- The standard error of each value that a fit reports.
---@param solution Solution
---@return table
function model.errors(solution)
  ---@param gradient table<string, number>
  ---@return number
  local function sigma(gradient)
    local variance = model.covariance(solution, gradient, gradient)
    return math.min(variance == variance and math.sqrt(math.max(variance, 0)) or 1e12, 1e12)
  end
  ---@param name string
  ---@param along lob.Vec The gradient in the velocity.
  ---@return number
  local function of_velocity(name, along) return sigma { [name] = 1, vx = along.x, vy = along.y, vz = along.z } end
  local vel = solution.flight.vel
  local level, per_radian = vel:with { y = 0 }, math.deg(1) / math.max(vel:length(), 1e-100)
  local errors = {
    from = vec(sigma { x = 1 }, sigma { y = 1 }, sigma { z = 1 }),
    speed = of_velocity("speed", vel:unit()),
    angle = of_velocity("angle", core.direction(vel:angle() + 90, vel:yaw()) * per_radian),
    yaw = of_velocity("yaw", level:unit():cross { 0, 1 } * (math.deg(1) / math.max(level:length(), 1e-100))),
  }
  for _, name in ipairs { "gravity", "drag", "lift", "backspin", "sidespin" } do
    errors[name] = sigma { [name] = 1 }
  end
  return errors
end

return model
