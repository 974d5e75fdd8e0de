-- JSON, with its keys in a fixed order.
local csv = require "lob.lab.csv"

local json = {}

--- A vector is a list of three numbers. An object is a table whose `keys` lists its fields.
---@param value any
---@return string
function json.encode(value)
  if type(value) == "number" then return csv.number(value) end
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  end
  if value == nil then return "null" end
  local parts, keys = {}, type(value) == "table" and value.keys
  for i, item in ipairs(keys or value) do
    parts[i] = keys and ('"%s": %s'):format(item, json.encode(value[item])) or json.encode(item)
  end
  return (keys and "{%s}" or "[%s]"):format(table.concat(parts, ", "))
end

return json
