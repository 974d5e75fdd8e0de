-- lob.show: which instruments are on, and what they measure.
local core = require "lob.core"
local session = require "lob.session"

--- A function of the script's, to be graphed.
---@class Probe
---@field label string
---@field unit? string
---@field value fun(time: number): number?
---@field times number[] When it has been read, in a world.
---@field values (number|false)[]

local instruments = {
  --- The switches of lob.show, and of `lob render --show`.
  tools = {
    "velocity",
    "acceleration",
    "forces",
    "momentum",
    "components",
    "strobe",
    "energy",
    "center_of_mass",
    "vacuum",
    "probe",
    "tape",
    "protractor",
  },
  series = { "x", "y", "vx", "vy", "speed", "angle", "ax", "ay", "acceleration", "spin", "energy", "momentum" },
}

local MOST_GRAPHS = 12

local schema = {
  { "graph", "table" },
  { "measure", "any" },
  { "slope", "any" },
  { "frame", "any" },
  { "beside", "boolean" },
  { "marks", "boolean" },
  { "grid", "boolean" },
  { "time", { "number", min = 0 } },
  { "rate", { "number", min = 1e-6, max = 1e9 } },
}
for _, tool in ipairs(instruments.tools) do
  table.insert(schema, { tool, "boolean" })
end

local probe_schema = { { "label", "string" }, { "unit", "string" }, { "value", "function" } }

---@param list any[]
---@return (string|Probe)[]
local function read_graphs(list)
  if #list > MOST_GRAPHS then
    core.fail("show", ("graph may list at most %d things, got %d"):format(MOST_GRAPHS, #list))
  end
  if not list[1] and next(list) then
    core.fail("show", 'graph must be a list, such as {"y", {label = "gap", value = function() ... end}}')
  end
  local graphs = {}
  for i, item in ipairs(list) do
    if type(item) == "table" or type(item) == "function" then
      local probe = type(item) == "function" and { value = item } or core.options("show", item, probe_schema)
      if not probe.value then core.fail("show", ("graph[%d] needs a value, which is a function"):format(i)) end
      probe.label, probe.times, probe.values = probe.label or "value", {}, {}
      graphs[i] = probe
    else
      graphs[i] = core.check("show", ("graph[%d]"):format(i), item, { "choice", choices = instruments.series })
    end
  end
  return graphs
end

---@param value any
---@return boolean
local function is_body(value) return getmetatable(value) == "lob.body" end

---@param given any
---@return lob.Body[]|"all"|false
local function read_measured(given)
  if given == "all" or given == false then return given end
  local list = type(given) == "table" and table.move(given, 1, #given, 1, {}) or { given }
  for i = 1, math.max(#list, 1) do
    if not is_body(list[i]) then
      core.fail(
        "show",
        'measure must be a body, a list of bodies, "all" or false, got ' .. core.describe(list[i] or given)
      )
    end
  end
  return list
end

---@param options lob.ShowOptions
function instruments.show(options)
  local wanted = core.options("show", options, schema)
  wanted.graph = wanted.graph and read_graphs(wanted.graph)
  if wanted.measure ~= nil then wanted.measure = read_measured(wanted.measure) end
  if wanted.frame and not is_body(wanted.frame) then
    core.fail("show", "frame must be a body or false, got " .. core.describe(wanted.frame))
  end
  if
    wanted.slope
    and wanted.slope ~= true
    and not (type(wanted.slope) == "number" and math.abs(wanted.slope) <= 360)
  then
    core.fail("show", "slope must be true, false or an angle in degrees, got " .. core.describe(wanted.slope))
  end
  session.notify("show", wanted)
end

--- Raises an error unless it gives a number or nil.
---@param probe Probe
---@param time number
---@return number|false
function instruments.read(probe, time)
  local value = probe.value(time)
  if value ~= nil and type(value) ~= "number" then
    local where = debug.getinfo(probe.value, "S")
    local message = "%s:%d: show: the graph of %s must give a number or nil, got %s"
    error(message:format(where.short_src, where.linedefined, probe.label, core.describe(value)), 0)
  end
  return value ~= nil and math.abs(value) < 1e100 and value
end

return instruments
