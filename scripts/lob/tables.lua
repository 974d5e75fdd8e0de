-- What Lua's own `table` library lacks.
local tables = {}

--- A shallow copy of `source` with `changes` made and the keys in `without` left out.
---@param source table
---@param changes? table
---@param without? any[]
---@return table
function tables.copy(source, changes, without)
  local copy = {}
  for key, value in pairs(source) do
    copy[key] = value
  end
  for _, key in ipairs(without or {}) do
    copy[key] = nil
  end
  for key, value in pairs(changes or {}) do
    copy[key] = value
  end
  return copy
end

---@param source table<string, any>
---@return string[]
function tables.sorted_keys(source)
  local keys = {}
  for key in pairs(source) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

return tables
