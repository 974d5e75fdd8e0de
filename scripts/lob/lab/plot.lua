-- lob.plot: checks and copies the data of a chart. The view draws it.
local core = require "lob.core"
local files = require "lob.files"
local session = require "lob.session"

---@class Series
---@field kind "line"|"points"|"bars"|"heat"
---@field x number[]
---@field y number[]
---@field z? number[]
---@field error? number[]
---@field ellipse? { x: number[], y: number[] }
---@field width? number Of each bar.
---@field label? string
---@field color? integer

---@class Chart
---@field [integer] Series
---@field title? string
---@field x_label? string
---@field y_label? string
---@field z_label? string
---@field x_range? [number, number]
---@field y_range? [number, number]
---@field x_log? boolean
---@field y_log? boolean
---@field equal? boolean

local MOST_POINTS = 250000

local plot = {}

local series_schema = {
  { "x", "any" },
  { "y", "any" },
  { "z", "any" },
  { "error", "any" },
  { "histogram", "any" },
  { "bins", { "integer", min = 1, max = 1000 } },
  { "style", { "choice", choices = { "line", "points" } } },
  { "ellipse", "any" },
  { "label", "string" },
  { "color", "color" },
}
local chart_schema = {
  { "title", "string" },
  { "x_label", "string" },
  { "y_label", "string" },
  { "z_label", "string" },
  { "x_range", "table" },
  { "y_range", "table" },
  { "x_log", "boolean" },
  { "y_log", "boolean" },
  { "equal", "boolean" },
  { "file", "string" },
  table.unpack(series_schema),
}

---@param given table
---@param key string
---@return number[]|lob.Column
local function numbers(given, key)
  local list = given[key]
  if getmetatable(list) == "lob.column" then return list end
  if type(list) ~= "table" then
    core.fail("plot", ("%s must be a list of numbers or a column, got %s"):format(key, core.describe(list)))
  end
  for i = 1, #list do
    if list[i] ~= nil then core.check("plot", ("%s[%d]"):format(key, i), list[i], "number") end
  end
  return core.column(list)
end

--- Its bins span the chart's `range`, if that is set.
---@param given table
---@param range? [number, number]
---@return Series
local function histogram(given, range)
  local values = numbers(given, "histogram")
  local bins, low, high =
    given.bins or math.min(60, math.ceil(math.sqrt(#values + 1))), values:min() or 0, values:max() or 0
  if range then
    low, high = range[1], range[2]
  end
  local series = { kind = "bars", x = {}, y = {}, width = high > low and (high - low) / bins or 1 }
  for i = 1, bins do
    series.x[i], series.y[i] = low + (i - 0.5) * series.width, 0
  end
  for i = 1, #values do
    local bin = values[i]
      and values[i] >= low
      and values[i] <= high
      and math.min(bins, 1 + math.floor((values[i] - low) / series.width))
    if bin then series.y[bin] = series.y[bin] + 1 end
  end
  return series
end

--- The outline that holds this share of a normal distribution with the rows' means and covariance.
---@param x lob.Column
---@param y lob.Column
---@param share number
---@return { x: number[], y: number[] }?
local function ellipse(x, y, share)
  local count, mean_x, mean_y, xx, xy, yy = 0, 0, 0, 0, 0, 0
  for i = 1, #x do
    if x[i] and y[i] then
      local off_x, off_y = x[i] - mean_x, y[i] - mean_y
      count = count + 1
      mean_x, mean_y = mean_x + off_x / count, mean_y + off_y / count
      xx, xy, yy = xx + off_x * (x[i] - mean_x), xy + off_x * (y[i] - mean_y), yy + off_y * (y[i] - mean_y)
    end
  end
  if count < 3 then return nil end
  local reach, outline = math.sqrt(-2 * math.log(1 - share) / (count - 1)), { x = {}, y = {} }
  local lean = xx > 0 and xy / math.sqrt(xx) or 0
  for i = 0, 96 do
    local along, across = reach * math.cos(i * math.pi / 48), reach * math.sin(i * math.pi / 48)
    outline.x[i + 1] = mean_x + math.sqrt(xx) * along
    outline.y[i + 1] = mean_y + lean * along + math.sqrt(math.max(yy - lean ^ 2, 0)) * across
  end
  return outline
end

--- Rows with a nil are left out, and of very many rows only some are kept.
---@param given table
---@return Series
local function rows(given)
  local series, columns = {}, {}
  for _, key in ipairs { "x", "y", "z", "error" } do
    if given[key] or key == "x" or key == "y" then
      columns[key], series[key] = numbers(given, key), {}
      if #columns[key] ~= #columns.x then
        core.fail("plot", ("%s must have as many rows as x, %d, got %d"):format(key, #columns.x, #columns[key]))
      end
    end
  end
  series.kind = given.z and "heat" or given.style or ((given.error or given.ellipse) and "points" or "line")
  local share = given.ellipse == true and 0.95 or given.ellipse
  series.ellipse = share
      and ellipse(columns.x, columns.y, core.check("plot", "ellipse", share, { "number", min = 0.01, max = 0.9999 }))
    or nil
  if given.z and #columns.x > MOST_POINTS then
    core.fail("plot", ("a heat map may have at most %d rows, got %d"):format(MOST_POINTS, #columns.x))
  end
  for i = 1, #columns.x, math.max(1, math.ceil(#columns.x / (given.z and MOST_POINTS or 5000))) do
    local whole = true
    for _, column in pairs(columns) do
      whole = whole and column[i] ~= nil
    end
    for key, column in pairs(whole and columns or {}) do
      table.insert(series[key], column[i])
    end
  end
  return series
end

---@param chart Chart
local function check_scales(chart)
  if chart.equal and (chart.x_log or chart.y_log) then core.fail("plot", "equal can't go with a logarithmic axis") end
  for _, axis in ipairs { "x", "y" } do
    local key, range = axis .. "_log", chart[axis .. "_range"]
    for _, series in ipairs(chart[key] and chart or {}) do
      if series.kind == "heat" or series.ellipse or (series.kind == "bars" and axis == "x") then
        core.fail("plot", key .. " can't go with an ellipse, a heat map or a histogram's bins")
      end
      local least = math.min(range and range[1] or 1, series.kind ~= "bars" and core.column(series[axis]):min() or 1)
      if least <= 0 then core.fail("plot", ("with %s, %s must be above 0, got %g"):format(key, axis, least)) end
    end
  end
end

---@param options lob.PlotOptions
---@return Chart
function plot.read(options)
  local named = {}
  for key, value in pairs(core.check("plot", "the options", options, "table")) do
    if math.type(key) ~= "integer" then named[key] = value end
  end
  local chart, list = core.options("plot", named, chart_schema), {}
  for _, key in ipairs { "x_range", "y_range" } do
    local low, high = table.unpack(chart[key] or { 0, 1 })
    if
      not (
        type(low) == "number"
        and type(high) == "number"
        and high - low > 1e-9 * math.abs(high)
        and high - low < 1e300
      )
    then
      core.fail(
        "plot",
        ("%s must be two numbers, the lower first, such as {0, 10}, got %s"):format(key, core.describe(chart[key]))
      )
    end
    chart[key] = chart[key] and { low, high }
  end
  if chart.x or chart.y or chart.histogram or not options[1] then list[1] = chart end
  for _, series in ipairs(options) do
    list[#list + 1] = core.options("plot", series, series_schema)
  end
  for i, given in ipairs(list) do
    chart[i] = given.histogram and histogram(given, chart.x_range) or rows(given)
    chart[i].label, chart[i].color = given.label, given.color
  end
  check_scales(chart)
  return chart
end

--- Puts charts on the stage, and in a file if one is named.
---@param charts Chart[]
---@param file? string
function plot.show(charts, file)
  for _, chart in ipairs(charts) do
    session.notify("chart", chart)
  end
  if not file then return end
  if not (file:lower():find "%.png$" or file:lower():find "%.svg$") then
    core.fail("plot", "file must end in .png or .svg, got " .. file)
  end
  if not package.loaded["lob.gfx"] then
    core.fail("plot", "a file needs the lob program; the module for stock Lua has no pictures")
  end
  files.permit("plot", file)
  local saved, problem = require("lob.view.charts").save(charts, file)
  if not saved then core.fail("plot", "can't write " .. problem) end
end

---@param options lob.PlotOptions
function plot.plot(options)
  local chart = plot.read(options)
  plot.show({ chart }, options.file)
end

return plot
