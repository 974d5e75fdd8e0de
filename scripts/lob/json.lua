-- JSON, with its keys in a fixed order. It has no "<", so it can stand inside a page's script element.
local csv = require "lob.lab.csv"
local tables = require "lob.tables"

local json = {}

--- A vector is a list of three numbers. An object is a table with names for keys: those that its `keys` lists, or else
--- all of them in alphabetical order. An empty table is an empty list.
---@param value any
---@return string
function json.encode(value)
  if type(value) == "number" then return math.abs(value) < math.huge and csv.number(value) or "null" end
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\<]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  end
  if value == nil or type(value) == "boolean" then return value == nil and "null" or tostring(value) end
  local named = type(value) == "table" and type(next(value)) == "string"
  local parts, keys = {}, named and (type(value.keys) == "table" and value.keys or tables.sorted_keys(value))
  for i, item in ipairs(keys or value) do
    parts[i] = keys and ("%s: %s"):format(json.encode(item), json.encode(value[item])) or json.encode(item)
  end
  return (keys and "{%s}" or "[%s]"):format(table.concat(parts, ", "))
end

return json
