-- Fits a flight to the measurements in data.csv, as the controls say.
local lob = require "lob"

local FILE = "data.csv"

--- lob's messages name a script's keys, which here are the controls.
---@param text any
---@return string
local function for_controls(text)
  return (
    tostring(text)
      :gsub("^.-data%.csv[,:] ", "")
      :gsub("columns %(as in.-%)", "the column controls")
      :gsub('give columns = "x=(%d+)"', "pick %1 as the x column")
      :gsub("give flip_y = true", "tick flip y")
      :gsub("flip_y = true", "flip y")
      :gsub('give (%a+) = "?([%w.]+)"?', "set %1 to %2")
      :gsub("set (%a+) to [NMS]%f[%W]", "set %1")
      :gsub("(%a+) = [NMS]%f[%W]", "%1")
      :gsub("with track$", "by setting track to its place in that list")
  )
end

---@param problem any
local function explain(problem) lob.result("These can't be fitted yet.", for_controls(problem)) end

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
reading.columns = next(picked) and picked or nil
for key, value in pairs(reading) do
  options[key] = value
end
options.start = optional("start", { min = 0, max = 20, step = 0.001, unit = "s" })
options.duration = optional("duration", { min = 0, max = 20, step = 0.001, unit = "s" })
options.flight = not options.start and lob.param("flight", 1, { min = 1, max = 10, step = 1 }) or nil

local ok, fit, why = pcall(lob.fit, options)
if not (ok and fit) then return explain(why or fit) end
local headline, rest = {}, {}
for line in tostring(fit):gsub(" +", " "):gmatch "[^\n]+" do
  local wanted = line:find "±" and not line:find "^speed" and not line:find "^angle" and not line:find "^yaw"
  table.insert(wanted and headline or rest, line)
end
local lines = { table.concat(rest, "  ·  ") }
for _, warning in ipairs(fit.warnings) do
  lines[#lines + 1] = "⚠ " .. for_controls(warning)
end
lob.result(headline[1] and table.concat(headline, ", ") or "The fit", table.concat(lines, "\n"))
fit:plot()
