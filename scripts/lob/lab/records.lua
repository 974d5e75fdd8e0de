-- lob.record: the run's table.
local core = require "lob.core"
local csv = require "lob.lab.csv"
local session = require "lob.session"

---@class Records
---@field [integer] table<string, number|string|boolean>
---@field names string[] The columns, as they first appeared; those of one row in alphabetical order.

local records = {}

---@param list Records
---@param row table<string, any>
function records.add(list, row)
  local known, fresh = {}, {}
  for _, name in ipairs(list.names) do
    known[name] = true
  end
  for name in pairs(row) do
    if not known[name] then fresh[#fresh + 1] = name end
  end
  table.sort(fresh)
  table.move(fresh, 1, #fresh, #list.names + 1, list.names)
  list[#list + 1] = row
end

--- A vector fills three columns, and a body gives its name.
---@param values table<string, any>
function records.record(values)
  local row = {}
  for name, value in pairs(core.check("record", "the row", values, "table")) do
    if type(name) ~= "string" then
      core.fail(
        "record",
        "values go by name, as in lob.record{range = 12}, but " .. core.describe(value) .. " has none"
      )
    end
    local kind = getmetatable(value) == "lob.vector" and "vector"
      or getmetatable(value) == "lob.body" and "string"
      or type(value)
    if kind == "vector" then
      row[name .. ".x"], row[name .. ".y"], row[name .. ".z"] = value:unpack()
    elseif kind == "string" or kind == "boolean" or (kind == "number" and math.abs(value) < math.huge) then
      row[name] = kind == "string" and tostring(value) or value
    else
      core.fail(
        "record",
        ("%s must be a finite number, a string, a boolean or a vector, got %s"):format(name, core.describe(value))
      )
    end
  end
  records.add(session.current.records, row)
end

--- Raises an error if the file can't be written.
---@param list Records
---@param file string
function records.save(list, file)
  local saved, problem = csv.write(file, list.names, #list, function(row, name) return list[row][name] end)
  if not saved then error("lob: can't write " .. problem, 0) end
end

--- Prints the table in aligned columns.
---@param list Records
---@param say fun(line: string)
function records.show(list, say)
  local lines = {}
  for _, name in ipairs(list.names) do
    local cells, width = {}, 0
    for row = 0, #list do
      local value = row == 0 and name or list[row][name]
      cells[row] = math.type(value) == "float" and ("%.9g"):format(value) or value == nil and "" or tostring(value)
      width = math.max(width, utf8.len(cells[row]) or #cells[row])
    end
    for row = 0, #list do
      lines[row + 1] = (lines[row + 1] and lines[row + 1] .. "  " or "")
        .. (" "):rep(width - (utf8.len(cells[row]) or #cells[row]))
        .. cells[row]
    end
  end
  for _, line in ipairs(lines) do
    say(line)
  end
end

return records
