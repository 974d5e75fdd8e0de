-- lob.param: values that --set and the window's controls can change.
local core = require "lob.core"
local session = require "lob.session"

---@class Param: lob.ParamOptions
---@field name string
---@field default number|boolean|string
---@field value number|boolean|string

local params = {}

local schema = {
  { "min", "number" },
  { "max", "number" },
  { "step", { "number", min = 1e-9 } },
  { "unit", "string" },
  { "choices", "table" },
  { "follows", "string" },
}

local booleans = { ["true"] = true, on = true, yes = true, ["1"] = true }
for _, word in ipairs { "false", "off", "no", "0" } do
  booleans[word] = false
end

--- What the parameter allows, in words.
---@param param Param
---@return string
local function allowed(param)
  if param.choices then
    local words = {}
    for i, choice in ipairs(param.choices) do
      words[i] = tostring(choice)
    end
    return "one of " .. table.concat(words, ", ")
  end
  if type(param.default) == "boolean" then return "true or false" end
  if param.min and param.max then return ("a number from %g to %g"):format(param.min, param.max) end
  if param.min then return ("a number of at least %g"):format(param.min) end
  return param.max and ("a number of at most %g"):format(param.max) or "a " .. type(param.default)
end

---@param param Param
---@param value any
---@return boolean
local function fits(param, value)
  if type(value) ~= type(param.default) then return false end
  for _, choice in ipairs(param.choices or {}) do
    if choice == value then return true end
  end
  if param.choices then return false end
  return type(value) ~= "number" or (value >= (param.min or -1e300) and value <= (param.max or 1e300))
end

--- The value that `given`, which may be text, stands for; or nil and what is allowed.
---@param param Param
---@param given any
---@return any, string?
function params.parse(param, given)
  local value = given
  if type(given) == "string" and type(param.default) == "number" then value = tonumber(given) end
  if type(given) == "string" and type(param.default) == "boolean" then value = booleans[given:lower()] end
  if fits(param, value) then return value end
  return nil, ("%s must be %s, got %s"):format(param.name, allowed(param), given)
end

---@generic T: number|boolean|string
---@param name string
---@param default T
---@param options? lob.ParamOptions
---@return T
function params.declare(name, default, options)
  core.check("param", "name", name, "string")
  if not (type(default) == "number" or type(default) == "boolean" or type(default) == "string") then
    core.fail("param", "default must be a number, a boolean or a string, got " .. core.describe(default))
  end
  ---@type Param
  local param = core.options("param", options, schema)
  param.name, param.default, param.value = name, default, default
  if not fits(param, default) then
    core.fail("param", ("the default of %s must be %s, got %s"):format(name, allowed(param), core.describe(default)))
  end
  local current = session.current
  for _, known in ipairs(current.params) do
    if known.name == name then return known.value end
  end
  if current.settings[name] ~= nil then
    local value, problem = params.parse(param, current.settings[name])
    if problem and not current.rerun then core.fail("param", problem) end
    if not problem then param.value = value end
  end
  table.insert(current.params, param)
  return param.value
end

return params
