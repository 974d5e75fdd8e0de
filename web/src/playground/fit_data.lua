-- Fits a flight to the measurements in data.csv, as the controls say.
local lob = require "lob"

local FILE = "data.csv"

---@param problem any
local function explain(problem)
  lob.result("These can't be fitted yet.", (tostring(problem):gsub("^.-data%.csv[,:] ", "")))
end

--- A control for a number that 0 leaves out.
---@param name string
---@param options lob.ParamOptions
---@return number?
local function optional(name, options)
  local value = lob.param(name, 0, options)
  return value > 0 and value or nil
end

local readable, headings = pcall(lob.headings, FILE)
if not readable then return explain(headings) end

local options = { data = FILE, model = lob.param("model", "vacuum", { choices = { "vacuum", "drag", "spin" } }) }
if options.model ~= "vacuum" then
  local preset = lob.param("object", "tennis", { choices = lob.presets })
  local mass, radius = lob.presets[preset].mass, lob.presets[preset].radius
  options.preset = preset
  options.mass = lob.param("mass", mass, { min = mass / 100, max = 10 * mass, unit = "kg", follows = "object" })
  options.radius =
    lob.param("radius", radius, { min = radius / 100, max = 10 * radius, unit = "m", follows = "object" })
  options.gravity = lob.param("hold_gravity", true) and 9.81 or nil
end

-- Columns that are left automatic are found by their headings.
local choices, picked = { "automatic", "none" }, {}
for i, heading in ipairs(headings) do
  choices[i + 2] = ("%d: %s"):format(i, heading ~= "" and heading or "no heading")
end
for _, role in ipairs { "t", "x", "y", "z" } do
  local choice = lob.param(role .. "_column", "automatic", { choices = choices })
  picked[role] = choice ~= "automatic" and (choice:match "^%d+" or "none") or nil
end
local reading = {
  flip_y = lob.param("flip_y", false),
  up = lob.param("up", "y", { choices = { "y", "z" } }),
  scale = optional("scale", { min = 0, max = 1, step = 1e-6, unit = "m" }),
  fps = optional("fps", { min = 0, max = 1000, step = 0.01 }),
  track = optional("track", { min = 0, max = 20, step = 1 }),
}
if next(picked) then
  local found, data = pcall(lob.read, FILE, reading)
  reading.columns = found and data.columns or {}
  for role, column in pairs(picked) do
    reading.columns[role] = column ~= "none" and column or nil
  end
  if not (reading.columns.t and reading.columns[reading.up]) then
    return explain(("Pick the t column and the %s column."):format(reading.up))
  end
end
for key, value in pairs(reading) do
  options[key] = value
end
options.flight = lob.param("flight", 1, { min = 1, max = 10, step = 1 })

local ok, fit, why = pcall(lob.fit, options)
if not (ok and fit) then return explain(why or fit) end
local first, rest = tostring(fit):gsub(" +", " "):match "^(.-)\n(.*)$"
lob.result(first, table.concat({ rest:gsub("\n", "  ·  ") .. "", table.unpack(fit.warnings) }, "\n⚠ "))
fit:plot()
