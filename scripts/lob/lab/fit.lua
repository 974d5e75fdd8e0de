-- lob.fit: the flight that best matches measurements.
local bounces = require "lob.lab.bounces"
local core = require "lob.core"
local plot = require "lob.lab.plot"
local read = require "lob.lab.read"
local tables = require "lob.tables"

local vec = core.vec

local schema = {
  { "data", "any" },
  { "model", { "choice", choices = { "vacuum", "drag" } } },
  { "flight", { "integer", min = 1 } },
  { "start", "number" },
  { "duration", { "number", min = 1e-9 } },
  { "gravity", "gravity" },
  { "from", "vector" },
  { "vel", "vector" },
  { "speed", { "number", min = 0 } },
  { "angle", { "number", min = -90, max = 90 } },
}
local passed_on =
  { "air", "wind", "mass", "radius", "area", "drag", "lift", "spin", "damping", "accel", "force", "preset" }
for _, key in ipairs(passed_on) do
  table.insert(schema, { key, "any" })
end

--- Plain lists of t, x and y.
---@param data any
---@return table<string, number[]> lists, string[] notes
local function read_lists(data)
  if type(data) == "string" then data = read(data) end
  if type(data) ~= "table" or not data.t or not data.y then
    core.fail("fit", "data must be a file's name, or columns t and y as lob.read gives, got " .. core.describe(data))
  end
  local lists = {}
  for _, role in ipairs { "t", "y", data.x and "x" } do
    local column = data[role]
    if getmetatable(column) ~= "lob.column" then core.check("fit", "data." .. role, column, "table") end
    if #column ~= #data.t then
      core.fail("fit", ("data.%s must have as many rows as data.t, %d, got %d"):format(role, #data.t, #column))
    end
    lists[role] = {}
    for i = 1, #column do
      lists[role][i] = core.check("fit", ("data.%s[%d]"):format(role, i), column[i], "number")
      if role == "t" and i > 1 and column[i] <= column[i - 1] then
        core.fail("fit", ("data.t must keep rising, but row %d does not"):format(i))
      end
    end
  end
  if #lists.t < 3 then core.fail("fit", ("data must have at least 3 rows, got %d"):format(#lists.t)) end
  return lists, type(data.notes) == "table" and table.move(data.notes, 1, #data.notes, 1, {}) or {}
end

--- The rows to fit: a stretch of time if `start` is given, and else one flight.
---@param lists table<string, number[]>
---@param flights Stretch[]
---@param given table
---@return table<string, number[]>
local function choose_rows(lists, flights, given)
  if given.flight and given.start then core.fail("fit", "give flight or start, but not both") end
  local flight = given.start and { first = 1, last = #lists.t } or flights[given.flight or 1]
  if not flight then
    core.fail("fit", ("flight must be from 1 to %d for this data, got %d"):format(#flights, given.flight))
  end
  local chosen, start = { t = {}, y = {}, x = lists.x and {} }, given.start or lists.t[flight.first]
  for i = flight.first, flight.last do
    local slack = 1e-9 * (1 + math.abs(start))
    for role, list in
      pairs(lists.t[i] >= start - slack and lists.t[i] < start + (given.duration or math.huge) - slack and chosen or {})
    do
      list[#list + 1] = lists[role][i]
    end
  end
  return chosen
end

--- What is free, with first guesses from the parabola through the first, middle and last rows.
---@param rows table<string, number[]>
---@param given table
---@return string[] names, table<string, number> values
local function unknowns(rows, given)
  local t, y, n = rows.t, rows.y, #rows.t
  local middle, span = math.ceil(n / 2), t[n] - t[1]
  local early, whole = (y[middle] - y[1]) / (t[middle] - t[1]), (y[n] - y[1]) / span
  local gravity = 2 * (early - whole) / (t[n] - t[middle])
  local vel = vec(rows.x and (rows.x[n] - rows.x[1]) / span or 0, whole + gravity * span / 2)
  local values = {
    x = rows.x and rows.x[1] or 0,
    y = y[1],
    vx = vel.x,
    vy = vel.y,
    speed = vel:length(),
    angle = vel:angle(),
    gravity = gravity,
    drag = 0,
  }
  values.yaw = vel.x < 0 and 180 or 0
  local free = {
    x = rows.x and not given.from,
    y = not given.from,
    gravity = not given.gravity,
    drag = given.model == "drag" and not given.drag,
  }
  if not given.vel then
    free.vx, free.vy = rows.x and not given.speed and not given.angle, not given.speed and not given.angle
    free.speed, free.angle = given.angle and not given.speed, rows.x and not given.angle and (given.speed or 0) > 0
  end
  local names = {}
  for _, name in ipairs { "x", "y", "vx", "vy", "speed", "angle", "gravity", "drag" } do
    if free[name] then names[#names + 1] = name end
  end
  return names, values
end

--- The options of lob.fly for these values.
---@param given table
---@param values table<string, number>
---@param duration number
---@return table
local function as_flight(given, values, duration)
  local flight =
    { duration = duration, from = given.from or vec(values.x, values.y), gravity = given.gravity or values.gravity }
  for _, key in ipairs(passed_on) do
    flight[key] = given[key]
  end
  local polar = (given.speed or given.angle)
    and core.direction(given.angle or values.angle, values.yaw) * (given.speed or values.speed)
  flight.vel, flight.drag = given.vel or polar or vec(values.vx, values.vy), given.drag or math.abs(values.drag)
  return flight
end

--- Measured less modelled: every y, and then every x.
---@param rows table<string, number[]>
---@param flight table
---@return number[], lob.Path
local function residuals_of(rows, flight)
  local path, list = assert(core.fly(flight)), {}
  for i, t in ipairs(rows.t) do
    local pos = path:at(t - rows.t[1])
    list[i] = rows.y[i] - pos.y
    if rows.x then list[#rows.t + i] = rows.x[i] - pos.x end
  end
  return list, path
end

--- The standard error of any function of the free values.
---@param names string[]
---@param covariance number[][]
---@param gradient table<string, number>
---@return number
local function error_of(names, covariance, gradient)
  local sum = 0
  for i, a in ipairs(names) do
    for j, b in ipairs(names) do
      if gradient[a] and gradient[b] then sum = sum + gradient[a] * gradient[b] * covariance[i][j] end
    end
  end
  return math.min(sum == sum and math.sqrt(math.max(sum, 0)) or 1e12, 1e12)
end

---@param fit table
---@param given table
---@param rows table<string, number[]>
---@param correlation number Of gravity with drag, or 0 unless both are free.
local function add_warnings(fit, given, rows, correlation)
  ---@param condition any
  ---@param text string
  local function warn(condition, text) fit.warnings[#fit.warnings + 1] = condition and text or nil end
  local drag_free = given.model == "drag" and not given.drag
  local vague = drag_free and fit.error.drag > math.abs(fit.drag) / 3
  local tangled = drag_free and not given.gravity and (vague or math.abs(correlation) > 0.95)
  warn(
    tangled,
    "the data can't tell drag from gravity: hold gravity at its known value, or measure a longer, faster flight"
  )
  warn(vague and not tangled, "the data hardly show any drag: measure a longer, faster flight")
  warn(
    drag_free and not (given.preset or (given.mass and (given.radius or given.area))),
    "drag is for the default body, 1 kg and 0.1 m in radius: give mass and radius"
  )
  warn(fit.gravity < 0, "gravity points up: y may have been measured downward")
  local height = core.column(rows.y)
  warn(
    fit.rms > 8 * bounces.noise(rows.t, rows.y) and fit.rms > 0.01 * (height:max() - height:min()),
    "the model misses the points by much more than their noise"
  )
end

--- The points with the fitted arc, and the residuals.
---@param fit lob.Fit
---@param rows table<string, number[]>
---@param residuals number[]
---@param file? string
local function plot_fit(fit, rows, residuals, file)
  local curve, count = { x = {}, y = {}, label = "fit" }, #rows.t
  local across = rows.x and math.abs(rows.x[count] - rows.x[1]) > 10 * fit.rms and rows.x
  for i, point in ipairs(fit.path:points(200)) do
    curve.x[i], curve.y[i] = across and point.x or rows.t[1] + fit.path.duration * (i - 1) / 200, point.y
  end
  local title = ("gravity %.4g ± %.2g m/s²"):format(fit.gravity, fit.error.gravity)
    .. (fit.drag ~= 0 and (", drag %.3g ± %.2g"):format(fit.drag, fit.error.drag) or "")
  local measured = { x = across or rows.t, y = rows.y, style = "points", label = "measured" }
  local left = { title = "Residuals", x_label = "t (s)", y_label = "measured − fit (m)" }
  for i, label in ipairs { "y", rows.x and "x" } do
    left[i] =
      { x = rows.t, y = table.move(residuals, (i - 1) * count + 1, i * count, 1, {}), style = "points", label = label }
  end
  plot.show({
    plot.read { title = title, x_label = across and "x (m)" or "t (s)", y_label = "y (m)", measured, curve },
    plot.read(left),
  }, file)
end

---@param options lob.FitOptions
---@return lob.Fit?, string?
return function(options)
  if type(options) == "table" and options[1] ~= nil then
    options = tables.copy(options, { data = options[1] }, { 1 })
  end
  local given = core.options("fit", options, schema)
  if given.vel and (given.speed or given.angle) then core.fail("fit", "give vel, or speed and angle, but not both") end
  local lists, notes = read_lists(given.data)
  local flights, found = bounces.find(lists.t, lists.y)
  local rows = choose_rows(lists, flights, given)
  if #rows.t < 3 then return nil, ("a fit needs at least 3 rows in the flight, and there are %d"):format(#rows.t) end
  local names, values = unknowns(rows, given)
  local count, duration, guess, scales = #rows.t * (rows.x and 2 or 1), rows.t[#rows.t] - rows.t[1], {}, {}
  if count <= #names then
    return nil, ("%d rows are too few for %d unknowns: hold some fixed"):format(#rows.t, #names)
  end
  local checked, problem = pcall(core.fly, as_flight(given, values, 0))
  if not checked then error((tostring(problem):gsub("fly: ", "fit: ", 1)), 0) end
  for i, name in ipairs(names) do
    guess[i], scales[i] = values[name], 1
  end

  --- Noise can ask for a negative drag. That is the mirror image of a positive one, so the errors stay honest.
  ---@param trial number[]
  ---@return number[]
  local function residuals(trial)
    for i, name in ipairs(names) do
      values[name] = trial[i]
    end
    local flight = as_flight(given, values, duration)
    local list = residuals_of(rows, flight)
    for i, plain in ipairs(values.drag < 0 and residuals_of(rows, tables.copy(flight, { drag = 0 })) or {}) do
      list[i] = 2 * plain - list[i]
    end
    return list
  end
  local best, covariance, squares = core.least_squares(residuals, guess, scales, count)
  local left = residuals(best)
  local flight = as_flight(given, values, duration)
  local vel, speed = flight.vel, math.max(flight.vel:length(), 1e-300)
  ---@param gradient table<string, number>
  ---@return number
  local function sigma(gradient) return error_of(names, covariance, gradient) end
  local fit = {
    from = flight.from,
    vel = vel,
    speed = vel:length(),
    angle = vel:angle(),
    drag = given.drag or values.drag,
    rms = math.sqrt(squares / #rows.t),
  }
  fit.gravity, fit.start, fit.rows = given.gravity and -given.gravity.y or values.gravity, rows.t[1], #rows.t
  fit.path, fit.bounces, fit.warnings = core.fly(tables.copy(flight, { drag = math.max(fit.drag, 0) })), found, notes
  fit.error = {
    gravity = sigma { gravity = 1 },
    drag = sigma { drag = 1 },
    from = vec(sigma { x = 1 }, sigma { y = 1 }),
    speed = sigma { speed = 1, vx = vel.x / speed, vy = vel.y / speed },
    angle = sigma {
      angle = 1,
      vx = math.deg(-vel.y / speed / speed) * (vel.x < 0 and -1 or 1),
      vy = math.deg(math.abs(vel.x) / speed / speed),
    },
  }
  local both = fit.error.gravity * fit.error.drag
  add_warnings(fit, given, rows, both > 0 and covariance[#names][#names - 1] / both or 0)
  fit.plot = core.public(
    function(_, file) plot_fit(fit, rows, left, file ~= nil and core.check("plot", "file", file, "string") or nil) end
  )
  return fit
end
