-- lob.fit: the flight that best matches measurements.
local bounces = require "lob.lab.bounces"
local core = require "lob.core"
local model = require "lob.lab.fit_model"
local read = require "lob.lab.read"
local report = require "lob.lab.fit_report"
local strays = require "lob.lab.strays"
local tables = require "lob.tables"

--- Measurements as plain lists.
---@class Track
---@field [string] number[] `t`, `y`, and perhaps `x`, `z` and `lines`.
---@field axes string[] Those that it has, with y first.

local MOST_NAMED = 6 -- strays

local schema = {
  { "data", "any" },
  { "model", { "choice", choices = { "vacuum", "drag", "spin" } } },
  { "flight", { "integer", min = 1 } },
  { "start", "number" },
  { "duration", { "number", min = 1e-9 } },
  { "gravity", "gravity" },
  { "from", "vector" },
  { "vel", "vector" },
  { "speed", { "number", min = 0 } },
  { "angle", { "number", min = -90, max = 90 } },
  { "strays", "boolean" },
  table.unpack(read.schema),
}
for _, key in ipairs(model.passed_on) do
  table.insert(schema, { key, "any" })
end

---@param data table
---@param role string
---@return number[]
local function read_column(data, role)
  local column, list = data[role], {}
  if getmetatable(column) ~= "lob.column" then core.check("fit", "data." .. role, column, "table") end
  if #column ~= #data.t then
    core.fail("fit", ("data.%s must have as many rows as data.t, %d, got %d"):format(role, #data.t, #column))
  end
  for i = 1, #column do
    list[i] = core.check("fit", ("data.%s[%d]"):format(role, i), column[i], "number")
    if role == "t" and i > 1 and column[i] <= column[i - 1] then
      core.fail("fit", ("data.t must keep rising, but row %d does not"):format(i))
    end
  end
  return list
end

---@param given table
---@return Track lists, lob.Data data
local function read_track(given)
  local data, reading, lists = given.data, {}, {}
  for _, rule in ipairs(read.schema) do
    reading[rule[1]] = given[rule[1]]
  end
  if type(data) == "string" then
    data, reading = read.read(data, reading), {}
  end
  if type(data) ~= "table" or not data.t or not data[reading.up or "y"] then
    core.fail("fit", "data must be a file's name, or columns t and y as lob.read gives, got " .. core.describe(data))
  end
  if reading.columns or reading.track then
    core.fail("fit", "columns and track go with a file's name, or to lob.read")
  end
  for _, role in ipairs { "t", "x", "y", "z", "lines" } do
    lists[role] = data[role] and read_column(data, role)
  end
  if #lists.t < 3 then core.fail("fit", ("data must have at least 3 rows, got %d"):format(#lists.t)) end
  read.convert(lists, reading)
  local depth = lists.z and core.column(lists.z)
  if depth and depth:min() == depth:max() then lists.z = nil end -- it would pass for a measurement with no noise
  lists.axes = { "y" }
  for _, axis in ipairs { "x", "z" } do
    lists.axes[#lists.axes + 1] = lists[axis] and axis or nil
  end
  return lists, reading.scale and tables.copy(data, nil, { "unitless" }) or data
end

--- The rows for which `wanted` is true, and the place that each had.
---@param lists Track
---@param wanted fun(row: integer): any
---@return Track, integer[]
local function select_rows(lists, wanted)
  local chosen, places = { axes = lists.axes }, {}
  for i = 1, #lists.t do
    places[#places + 1] = wanted(i) and i or nil
  end
  for _, role in ipairs { "t", "x", "y", "z", "lines" } do
    chosen[role] = lists[role] and {}
    for k, i in ipairs(lists[role] and places or {}) do
      chosen[role][k] = lists[role][i]
    end
  end
  return chosen, places
end

--- The rows to fit, which are a stretch of time if `start` is given and else one flight, and the suspects among them.
---@param lists Track
---@param given table
---@param fit table Is given the bounces.
---@return Track, table<integer, boolean>
local function choose_rows(lists, given, fit)
  if given.flight and given.start then core.fail("fit", "give flight or start, but not both") end
  local suspects = strays.suspect(lists)
  local clean, places = select_rows(lists, function(i) return not suspects[i] end)
  if #places < 3 then
    clean, places = select_rows(lists, function() return true end)
  end
  local flights, found, driven = bounces.find(clean.t, clean.y)
  if bounces.are_upside_down(clean.t, clean.y) then
    flights, found, fit.upside_down = { { first = 1, last = #places } }, {}, true
  end
  local flight = given.start and { first = 1, last = #places } or flights[given.flight or 1]
  if not flight then
    core.fail("fit", ("flight must be from 1 to %d for this data, got %d"):format(#flights, given.flight))
  end
  local first = flight.first == 1 and 1 or places[flight.first] or #lists.t
  local last = flight.last == #places and #lists.t or places[flight.last] or 0
  local start = given.start or lists.t[first]
  local slack, left_out = 1e-9 * (1 + math.abs(start)), {}
  local rows, own = select_rows(
    lists,
    function(i)
      return i >= first
        and i <= last
        and lists.t[i] >= start - slack
        and lists.t[i] < start + (given.duration or math.huge) - slack
    end
  )
  for k, i in ipairs(given.strays == false and {} or own) do
    left_out[k] = suspects[i]
  end
  fit.bounces = found
  if driven and rows.t[1] and driven > rows.t[1] and driven < rows.t[#rows.t] then
    local message = "at %.3g s it leaves faster than it came, which no bounce can: to fit from there, give %s"
    table.insert(fit.warnings, message:format(driven, read.flag "start S"))
  end
  return rows, left_out
end

--- A ball with spin may follow its preset's curves clearly better than any numbers. Those that it does are left nil.
---@param rows Track
---@param left_out table<integer, boolean>
---@param given table
---@return Solution
local function best_solution(rows, left_out, given)
  local solution ---@type Solution
  ---@return table<string, number[]>
  local function fit()
    solution = model.solve(rows, left_out, given)
    return solution.residuals
  end
  if given.strays == false then
    fit()
  else
    strays.settle(rows, left_out, #model.unknowns(rows, given), fit)
  end
  local spins = given.model == "spin" or (given.model == "drag" and (given.backspin or given.sidespin))
  local curved = spins and given.preset and model.solve(rows, left_out, given, true)
  return curved and curved.squares < 0.8 * solution.squares and curved or solution
end

---@param fit table
---@param rows Track
---@param left_out table<integer, boolean>
---@return integer[] kept
local function name_strays(fit, rows, left_out)
  local kept = {}
  for i, time in ipairs(rows.t) do
    local line = rows.lines and math.floor(rows.lines[i])
    table.insert(left_out[i] and fit.strays or kept, left_out[i] and { time = time, line = line } or i)
    if left_out[i] and #fit.strays <= MOST_NAMED then
      local message = "%s, at %g s, is far off the arc of the others, and was left out"
      table.insert(fit.warnings, message:format(line and "line " .. line or "a row", time))
    end
  end
  if #fit.strays > MOST_NAMED then
    table.insert(fit.warnings, ("so were %d more rows"):format(#fit.strays - MOST_NAMED))
  end
  return kept
end

---@param fit table
---@param given table
---@param solution Solution
local function fill(fit, given, solution)
  local flight, values, preset = solution.flight, solution.values, core.presets[given.preset] or {}
  fit.from, fit.vel, fit.error = flight.from, flight.vel, model.errors(solution)
  fit.speed, fit.angle, fit.yaw = fit.vel:length(), fit.vel:angle(), fit.vel:yaw()
  fit.gravity = given.gravity and -given.gravity.y or values.gravity
  fit.drag = flight.drag and tonumber(given.drag or values.drag)
  fit.lift = tonumber(flight.lift or not preset.lift and 0)
  fit.backspin, fit.sidespin = flight.backspin or 0, flight.sidespin or 0
  fit.path = core.fly(tables.copy(flight, { drag = values.drag < 0 and 0 or nil }))
  if not flight.drag then
    table.insert(
      fit.warnings,
      ("the %s preset's own curves fit better than any numbers, and were kept"):format(given.preset)
    )
  end
end

---@param options lob.FitOptions
---@return lob.Fit? fit
---@return string? problem
return function(options)
  if type(options) == "table" and options[1] ~= nil then
    options = tables.copy(options, { data = options[1] }, { 1 })
  end
  local given = core.options("fit", options, schema)
  if given.vel and (given.speed or given.angle) then core.fail("fit", "give vel, or speed and angle, but not both") end
  local lists, data = read_track(given)
  local notes = type(data.notes) == "table" and data.notes or {}
  local fit = { warnings = table.move(notes, 1, #notes, 1, {}), strays = {} }
  local rows, left_out = choose_rows(lists, given, fit)
  if #rows.t < 3 then return nil, ("a fit needs at least 3 rows in the flight, and there are %d"):format(#rows.t) end
  if given.model == "spin" and #rows.axes == 1 then return nil, "heights alone can't show spin: it needs x too" end
  local unknowns = #model.unknowns(rows, given)
  if #rows.t * #rows.axes <= unknowns then
    return nil, ("%d rows are too few for %d unknowns: hold some fixed"):format(#rows.t, unknowns)
  end
  local solution = best_solution(rows, left_out, given)
  local kept = name_strays(fit, rows, left_out)
  fit.start, fit.rows, fit.rms = rows.t[1], #kept, math.sqrt(solution.squares / #kept)
  fill(fit, given, solution)
  report.warn(fit, given, rows, kept, solution, data.unitless)
  fit.upside_down = nil
  fit.plot = core.public(
    function(_, file)
      report.plot(
        fit,
        rows,
        left_out,
        solution.residuals,
        file ~= nil and core.check("plot", "file", file, "string") or nil
      )
    end
  )
  setmetatable(fit, { __tostring = report.text })
  return fit
end
