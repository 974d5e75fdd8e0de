-- What is said and shown of a fit: its warnings, its text and its figure.
local bounces = require "lob.lab.bounces"
local core = require "lob.core"
local model = require "lob.lab.fit_model"
local parabola = require "lob.lab.parabola"
local plot = require "lob.lab.plot"
local read = require "lob.lab.read"

local EARTH = 9.81

local report = {}

--- What the plain bend of the track says about its axes and its units, whatever the model holds fixed.
---@param rows Track
---@param kept integer[]
---@param unitless? boolean
---@param upside_down? boolean Between its corners the track bends upward.
---@return string[]
local function check_axes(rows, kept, unitless, upside_down)
  local list, height = {}, parabola.through(rows.t, rows.y, kept)
  local pull, depth = math.abs(height.bend), rows.z and parabola.through(rows.t, rows.z, kept)
  local is_clear = pull * (rows.t[#rows.t] - rows.t[1]) ^ 2 > 24 * math.sqrt(height.squares / #kept)
  if depth and -depth.bend > 2 * pull then
    return { ("it falls along z, not y: if z is up, give %s"):format(read.flag "up z") }
  end
  if upside_down or (height.bend > 0 and is_clear) then
    list[1] = ("gravity points up: if y was measured downward, give %s"):format(read.flag "flip-y")
  end
  if is_clear and pull < 0.06 * EARTH and not rows.z then
    list[#list + 1] = ("a gravity of %.2g is very weak: if the times are frames, or the film is slowed, give %s"):format(
      pull,
      read.flag "fps N"
    )
  elseif is_clear and not unitless and pull > 4 * EARTH then
    list[#list + 1] = ("it falls at %.0f m/s²: check the units of its lengths and times"):format(pull)
  end
  if not (unitless and is_clear and pull > 2.6 * EARTH) then return list end
  local unit, scale = "another unit, such as pixels", "M"
  for _, each in ipairs { { "centimetres", 0.01 }, { "millimetres", 0.001 }, { "feet", 0.3048 }, { "inches", 0.0254 } } do
    if math.abs(math.log(pull * each[2] / EARTH)) < 0.25 then
      unit, scale = each[1], tostring(each[2])
    end
  end
  local message = "the file has no units, so metres were assumed, but a gravity of %.0f looks like %s: give %s"
  list[#list + 1] = message:format(pull, unit, read.flag("scale " .. scale))
  return list
end

--- Adds to the fit's warnings.
---@param fit lob.Fit
---@param given table
---@param rows Track
---@param kept integer[]
---@param solution Solution
---@param unitless? boolean
function report.warn(fit, given, rows, kept, solution, unitless)
  ---@param condition any
  ---@param text string
  local function warn(condition, text) fit.warnings[#fit.warnings + 1] = condition and text or nil end
  ---@param name string
  ---@return boolean
  local function like_gravity(name)
    local both = fit.error.gravity * fit.error[name]
    return both > 0 and math.abs(model.covariance(solution, { gravity = 1 }, { [name] = 1 })) > 0.95 * both
  end
  for _, text in ipairs(check_axes(rows, kept, unitless, fit["upside_down"])) do
    warn(true, text)
  end
  local free = {}
  for _, name in ipairs(solution.names) do
    free[name] = true
  end
  local vague = free.drag and fit.error.drag > math.abs(fit.drag) / 3
  local tangled = free.drag and free.gravity and (vague or like_gravity "drag")
  local advice = "hold gravity at its known value, or measure a longer, faster flight"
  warn(tangled, "the data can't tell drag from gravity: " .. advice)
  warn(vague and not tangled, "the data hardly show any drag: measure a longer, faster flight")
  warn(like_gravity "lift" or like_gravity "backspin", "the data can't tell lift from gravity: " .. advice)
  warn(
    (free.drag or free.lift or free.backspin) and not (given.preset or (given.mass and (given.radius or given.area))),
    "drag is for the default body, 1 kg and 0.1 m in radius: give mass and radius"
  )
  warn(free.backspin and not model.knows_lift(given), "the spin is for a lift of 1: give lift, or a ball's preset")
  warn(free.drag and not vague and fit.drag > 3, "no ball has such a drag: check that mass is in kg, and radius in m")
  warn(
    free.drag
      and free.gravity
      and given.model == "drag"
      and math.abs(fit.gravity - EARTH) > math.max(0.05 * EARTH, 5 * fit.error.gravity)
      and math.abs(fit.gravity - EARTH) < EARTH,
    "gravity is not the Earth's: if the ball was spinning, fit the spin model, with gravity held"
  )
  local height = core.column(rows.y)
  warn(
    fit.rms > 8 * bounces.noise(rows.t, rows.y) and fit.rms > 0.01 * (height:max() - height:min()),
    "the model misses the points by much more than their noise: the residuals show where. Leave out rows in the hand or after a wall with start and duration, or try a fuller model"
  )
end

---@param fit lob.Fit
---@param name string
---@param unit string
---@return string
local function with_error(fit, name, unit)
  local sigma = fit.error[name]
  if not fit[name] then return "follows its curve" end
  return ("%.5g%s%s"):format(fit[name], sigma > 0 and (" ± %.2g"):format(sigma) or "", unit)
end

---@param fit lob.Fit
---@return string
function report.text(fit)
  local lines, spatial = {}, fit.error.yaw > 0 or fit.from.z ~= 0
  for i, row in ipairs {
    { "gravity", " m/s²" },
    { "speed", " m/s" },
    { "angle", "°" },
    { "yaw", "°" },
    { "drag", "" },
    { "lift", "" },
    { "backspin", " rad/s" },
    { "sidespin", " rad/s" },
  } do
    local shown = i <= 3 or row[1] == "drag" or fit.error[row[1]] > 0
    lines[#lines + 1] = shown and ("%-8s %s"):format(row[1], with_error(fit, row[1], row[2])) or nil
  end
  local depth = spatial and (", %.5g"):format(fit.from.z) or ""
  lines[#lines + 1] = ("from     %.5g, %.5g%s m, at %g s"):format(fit.from.x, fit.from.y, depth, fit.start)
  lines[#lines + 1] = ("rms      %.3g m, over %d rows"):format(fit.rms, fit.rows)
  for _, bounce in ipairs(fit.bounces) do
    local restitution = bounce.restitution and ("%.3f"):format(bounce.restitution) or "unknown"
    lines[#lines + 1] = ("bounce   at %.3f s, restitution %s"):format(bounce.time, restitution)
  end
  return table.concat(lines, "\n")
end

--- What goes across the figure: the time, x, or in three dimensions the way along the launch's heading.
---@param fit lob.Fit
---@param rows Track
---@return string label, fun(pos: lob.Vec, time: number): number
local function across(fit, rows)
  local moved = (fit.path:at(fit.path.duration) - fit.from):with { y = 0 }
  if moved:length() <= 10 * fit.rms then
    return "t (s)", function(_, time) return time end
  end
  if not rows.z then
    return "x (m)", function(pos) return pos.x end
  end
  return "distance along the ground (m)", function(pos) return (pos - fit.from):dot(moved:unit()) end
end

---@param fit lob.Fit
---@param rows Track
---@param left_out table<integer, boolean>
---@return Chart
local function from_above(fit, rows, left_out)
  local curve, measured = { x = {}, y = {} }, { x = {}, y = {}, style = "points" }
  for i, point in ipairs(fit.path:points(200)) do
    curve.x[i], curve.y[i] = point.x, -point.z
  end
  for i = 1, #rows.t do
    measured.x[#measured.x + 1], measured.y[#measured.y + 1] =
      not left_out[i] and rows.x[i] or nil, not left_out[i] and -rows.z[i] or nil
  end
  return plot.read { title = "From above", x_label = "x (m)", y_label = "−z (m)", measured, curve }
end

--- The points with the fitted arc, and the residuals.
---@param fit lob.Fit
---@param rows Track
---@param left_out table<integer, boolean>
---@param residuals table<string, number[]>
---@param file? string
function report.plot(fit, rows, left_out, residuals, file)
  local label, place = across(fit, rows)
  local curve, measured = { x = {}, y = {}, label = "fit" }, { x = {}, y = {}, style = "points", label = "measured" }
  local strays = next(left_out) and { x = {}, y = {}, style = "points", label = "left out", color = "grey" } or nil
  local left = { title = "Residuals", x_label = "t (s)", y_label = "measured − fit (m)" }
  for i, point in ipairs(fit.path:points(200)) do
    curve.x[i], curve.y[i] = place(point, rows.t[1] + fit.path.duration * (i - 1) / 200), point.y
  end
  for k, axis in ipairs(rows.axes) do
    left[k] = { x = {}, y = {}, style = "points", label = axis }
  end
  for i, time in ipairs(rows.t) do
    local series = left_out[i] and strays or measured
    table.insert(series.x, place(core.vec(rows.x and rows.x[i] or 0, 0, rows.z and rows.z[i] or 0), time))
    table.insert(series.y, rows.y[i])
    for k, axis in ipairs(left_out[i] and {} or rows.axes) do
      table.insert(left[k].x, time)
      table.insert(left[k].y, residuals[axis][i])
    end
  end
  local words = {}
  for _, row in ipairs {
    { "backspin", " rad/s" },
    { "sidespin", " rad/s" },
    { "lift", "" },
    { "gravity", " m/s²" },
    { "drag", "" },
  } do
    local sigma = fit.error[row[1]]
    words[#words + 1] = sigma > 0 and #words < 2 and ("%s %.4g ± %.2g%s"):format(row[1], fit[row[1]], sigma, row[2])
      or nil
  end
  local title = words[1] and table.concat(words, ", ") or "speed " .. with_error(fit, "speed", " m/s")
  ---@type table<string|integer, any>
  local arc = { title = title, x_label = label, y_label = "y (m)", measured, curve, strays }
  for _, axis in ipairs(strays and { "x", "y" } or {}) do -- a stray from afar must not squash the arc
    local all = core.column(curve[axis] --[[@as number[] ]])
    local margin, far = all:max() - all:min(), core.column(assert(strays)[axis] --[[@as number[] ]])
    if margin > 0 and (far:min() < all:min() - margin / 2 or far:max() > all:max() + margin / 2) then
      arc[axis .. "_range"] = { all:min() - margin / 10, all:max() + margin / 10 }
    end
  end
  local charts = { plot.read(arc), plot.read(left) }
  charts[3] = rows.z and rows.x and from_above(fit, rows, left_out) or nil
  plot.show(charts, file)
end

return report
