-- Tables written as CSV.
local core = require "lob.core"

local csv = {}

--- The shortest text that reads back as the same number, with a decimal point in any locale.
---@param value number
---@return string
function csv.number(value)
  if math.type(value) == "integer" then return tostring(value) end
  local text
  for _, format in ipairs { "%.15g", "%.16g", "%.17g" } do
    text = format:format(value)
    if tonumber(text) == value then break end
  end
  return (text:gsub("[^%w.+-]+", "."))
end

--- Text that a spreadsheet would take for a formula gets an apostrophe before it.
---@param value any
---@return string
local function cell(value)
  if type(value) == "number" then return csv.number(value) end
  local text = value == nil and "" or tostring(value)
  if text:find "^%s*[=+%-@]" or text:find "^[\t\r]" then text = "'" .. text end
  return text:find '[",;\t\r\n]' and '"' .. text:gsub('"', '""') .. '"' or text
end

--- Writes a header and `count` rows, whole or not at all. The file "-" is standard output.
---@param file string
---@param names string[]
---@param count integer
---@param value fun(row: integer, name: string): any
---@return boolean?, string?
function csv.write(file, names, count, value)
  local row = -1
  ---@return string?
  local function next_line()
    row = row + 1
    if row > count then return nil end
    local cells = {}
    for i, name in ipairs(names) do
      cells[i] = cell(row == 0 and name or value(row, name))
    end
    return table.concat(cells, ",") .. "\n"
  end
  if file ~= "-" then return core.write(file, next_line) end
  for line in next_line do
    io.stdout:write(line)
  end
  return true
end

return csv
