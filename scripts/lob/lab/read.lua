-- lob.read: measurements as they come from Tracker, Logger Pro or a spreadsheet.
local cells = require "lob.lab.cells"
local core = require "lob.core"
local files = require "lob.files"

local ROLES = { "t", "x", "y" }

local roles = {}
for role, names in pairs {
  t = "t time zeit temps tiempo tempo tijd 时间",
  x = "x xpos posx xposition positionx horizontal horizontalposition horizontaldistance distance",
  y = "y ypos posy yposition positiony vertical verticalposition h height höhe hauteur altura 高度",
} do
  for name in names:gmatch "%S+" do
    roles[name] = role
  end
end

local seconds = {
  s = 1,
  sec = 1,
  secs = 1,
  second = 1,
  seconds = 1,
  ms = 1e-3,
  msec = 1e-3,
  milliseconds = 1e-3,
  ["µs"] = 1e-6,
  us = 1e-6,
  min = 60,
}
local metres = {
  m = 1,
  meters = 1,
  metres = 1,
  cm = 0.01,
  centimeters = 0.01,
  centimetres = 0.01,
  mm = 1e-3,
  km = 1e3,
  ft = 0.3048,
  feet = 0.3048,
  ["in"] = 0.0254,
  inches = 0.0254,
}
local units = { t = seconds, x = metres, y = metres }

--- Where a quantity is in each row.
---@class Source
---@field index integer
---@field unit? string

--- Which quantity a heading names, and in what unit.
---@param heading string
---@return string?, string?
local function read_heading(heading)
  local text = heading:lower():gsub("^.*:%s*(%S)", "%1"):gsub("（", "("):gsub("）", ")")
  for _, pattern in ipairs {
    "^(.-)()$",
    "^(.-)%s*[(%[]%s*(.-)%s*[)%]]$",
    "^(.-)%s+in%s+(%S+)$",
    "^(.+)%s*[/,_ .]%s*([%a\128-\255]+)$",
  } do
    local name, unit = text:match(pattern)
    local role = name and roles[name:gsub("[%s_%-./,]", "")]
    if role and not (pattern:find "/" and not units[role][unit] and not text:find "/") then
      return role, type(unit) == "string" and unit or nil
    end
  end
end

---@class Reader
---@field file string
---@field rows Row[]
---@field separator string
---@field first integer The first row of data.
---@field header? Row
---@field sources table<string, any> The Source of t, of y and perhaps of x.
---@field notes string[]
local Reader = {}
Reader.__index = Reader

---@param row? Row
---@param format string
---@param ... any
function Reader:refuse(row, format, ...)
  core.fail("read", ("%s%s: %s"):format(self.file, row and ", line " .. row.line or "", format:format(...)))
end

--- True if the row names the columns.
---@param row Row
---@return boolean
function Reader:try_header(row)
  local sources, twice = {}, nil
  for index, heading in ipairs(row) do
    local role, unit = read_heading(heading)
    if role and sources[role] then twice = role end
    if role then sources[role] = { index = index, unit = unit ~= "" and unit or nil } end
  end
  if not (sources.t and sources.y) then return false end
  if twice then self:refuse(row, "two columns are called %s: keep one track in the file", twice) end
  self.header, self.sources = row, sources
  return true
end

--- A row under the header may hold the units.
---@param row Row
function Reader:try_units(row)
  for _, role in ipairs(ROLES) do
    local source = self.sources[role]
    local unit = source and (row[source.index] or ""):lower():match "^[(%[]?(%a+)[)%]]?$"
    if source and unit then source.unit = source.unit or unit end
  end
end

--- With no header, the columns are t and y, or t, x and y.
function Reader:assume_columns()
  local row, above = self.rows[self.first], self.rows[self.first - 1]
  if
    above
    and not above.comment
    and #above >= 2
    and (#above == #row or read_heading(above[1]) or read_heading(above[2]))
  then
    self:refuse(above, "can't tell which columns these are: call them t, x and y, with any unit in brackets")
  end
  local second = self.rows[self.first + 1] or row
  local whole = not (table.concat(row) .. table.concat(second)):find "%."
  if #row > 3 and whole and self.separator == "," then
    self:refuse(row, "commas seem to be both the separator and the decimal mark: save it with semicolons or tabs")
  end
  if #row > 3 or (#row == 3 and row[1]:find "^[01]$" and second[1]:find "^[12]$") then
    self:refuse(row, "with no header there must be just the columns t, y or t, x, y: add a header that names them")
  end
  self.sources = { t = { index = 1 }, x = #row == 3 and { index = 2 } or nil, y = { index = #row } }
  table.insert(
    self.notes,
    ("there is no header, so the columns were read as %s, in seconds and metres"):format(
      #row == 3 and "t, x and y" or "t and y"
    )
  )
end

function Reader:find_columns()
  local named
  for i, row in ipairs(self.rows) do
    if not named and self:try_header(row) then named = i end
  end
  for i = (named or 0) + 1, #self.rows do
    self.first = i
    local row = self.rows[i]
    if cells.is_data(row) or (named and cells.digits(row[self.sources.t.index])) then break end
    if named == i - 1 then self:try_units(row) end
    self.first = 0
  end
  if not self.rows[self.first] then self:refuse(nil, "there are no rows of numbers") end
  if not named then self:assume_columns() end
  for _, role in ipairs(ROLES) do
    local unit = self.sources[role] and self.sources[role].unit
    if unit and not units[role][unit] then
      self:refuse(
        self.header,
        "%s is in %q: it must be in %s",
        role,
        unit,
        role == "t" and "s or ms" or "m, cm, mm, km, ft or in"
      )
    end
  end
end

--- True if the row has a whole measurement. Notes and gaps are passed over; anything else is refused.
---@param row Row
---@return boolean
function Reader:is_measurement(row)
  local numbers, needed, last, stray = 0, 0, 0, nil
  for _, role in ipairs(ROLES) do
    local source = self.sources[role]
    local cell = source and row[source.index]
    needed, last = needed + (source and 1 or 0), math.max(last, source and source.index or 0)
    if cells.digits(cell) then
      numbers = numbers + 1
    elseif not cells.is_blank(cell) then
      stray = stray or ("%s is %q, which is not a number"):format(role, cell:sub(1, 40))
    end
  end
  if row.comment then return false end
  local width = #(self.header or self.rows[self.first])
  if stray and (numbers > 0 or table.concat(row, " "):find "%d[.,]%d.*%d[.,]%d") then self:refuse(row, "%s", stray) end
  if numbers == 0 then return false end
  if #row > width then
    self:refuse(row, "there are %d cells where %d were expected: check the separator and the decimal mark", #row, width)
  end
  if self.separator == " " and #row < width and (#row < last or last > needed) then
    self:refuse(row, "a cell is missing, and with spaces between cells there is no telling which")
  end
  if numbers < needed then
    table.insert(self.notes, ("line %d has an empty cell, and was left out"):format(row.line))
  end
  return numbers == needed
end

---@param rows Row[]
---@return table<string, number[]>
function Reader:read_numbers(rows)
  local samples, lists = {}, {}
  for _, row in ipairs(rows) do
    for _, source in pairs(self.sources) do
      samples[#samples + 1] = cells.digits(row[source.index])
    end
  end
  local read = cells.number_reader(samples)
  for _, role in ipairs(ROLES) do
    local source = self.sources[role]
    lists[role] = source and {}
    for i, row in ipairs(source and rows or {}) do
      local digits, unit = cells.digits(row[source.index])
      local value, problem = read(digits or "")
      local scale = units[role][unit ~= "" and unit:lower() or source.unit or (role == "t" and "s" or "m")]
      if not (value and scale) then
        self:refuse(row, "%s is %q, which %s", role, row[source.index], problem or "has an unknown unit")
      end
      lists[role][i] = value * scale
    end
  end
  return lists
end

---@return lob.Data
function Reader:read()
  self:find_columns()
  local rows = {}
  for i = self.first, #self.rows do
    local row = self.rows[i]
    local other = setmetatable({ file = self.file }, Reader)
    if
      not cells.is_data(row)
      and other:try_header(row)
      and table.concat(row, "\0") ~= table.concat(self.header or {}, "\0")
    then
      self:refuse(row, "a second table begins here: keep one in the file")
    end
    if self:is_measurement(row) then rows[#rows + 1] = row end
  end
  if #rows < 2 then self:refuse(nil, "there are fewer than two measurements") end
  local lists = self:read_numbers(rows)
  local way = lists.t[#rows] < lists.t[1] and self.header and -1 or 1
  for i = 2, #rows do
    if (lists.t[i] - lists.t[i - 1]) * way <= 0 then
      self:refuse(rows[i], "t is %g after %g, but times must keep rising", lists.t[i], lists.t[i - 1])
    end
  end
  local data = { notes = self.notes }
  for role, list in pairs(lists) do
    for i = 1, way < 0 and math.floor(#list / 2) or 0 do
      list[i], list[#list + 1 - i] = list[#list + 1 - i], list[i]
    end
    data[role] = core.column(list)
  end
  return data
end

---@param file string
---@return lob.Data
return function(file)
  local reader = setmetatable({ file = core.check("read", "file", file, "string"), first = 0, notes = {} }, Reader)
  local bytes, problem = files.read(files.find("read", file))
  if not bytes then return core.fail("read", "can't open " .. problem) end
  if bytes == "" then reader:refuse(nil, "it is empty") end
  local text, kind = cells.decode(bytes)
  if not text then reader:refuse(nil, "%s", kind) end
  reader.rows, reader.separator = cells.rows(text or "")
  return reader:read()
end
