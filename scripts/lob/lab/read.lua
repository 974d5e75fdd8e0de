-- lob.read: measurements as they come from Tracker, Logger Pro, Capstone or a spreadsheet.
local cells = require "lob.lab.cells"
local columns = require "lob.lab.columns"
local core = require "lob.core"
local files = require "lob.files"
local headings = require "lob.lab.headings"

local ROLES, units = columns.ROLES, headings.units

local read = {
  schema = {
    { "fps", { "number", min = 1e-9 } },
    { "scale", { "number", min = 1e-9 } },
    { "flip_y", "boolean" },
    { "up", { "choice", choices = { "y", "z" } } },
    { "columns", "any" },
    { "track", "any" },
  },
}

--- Set by the command, whose messages name its flags rather than a script's keys.
read.has_flags = false

--- An option as a message names it.
---@param usage string Such as "fps N".
---@return string
function read.flag(usage)
  if usage == "columns" then
    return (read.has_flags and "--" or "") .. "columns (as in t=1,x=3,y=4, by the file's own order)"
  end
  if read.has_flags then return "--" .. usage end
  local key, value = usage:match "^(%S+) ?(.*)$"
  if key == "track" then return key end
  return key:gsub("%-", "_") .. " = " .. (value == "" and "true" or value:find "^%l" and '"' .. value .. '"' or value)
end

---@class Reader
---@field file string
---@field options lob.ReadOptions|any
---@field rows Row[]
---@field separator string
---@field first integer The first row of data.
---@field header? Row
---@field title? string A line over the header.
---@field sources table<string, any> The Heading of t and of each axis.
---@field names? Heading A column that may name each row's track.
---@field track_chosen? boolean From columns side by side.
---@field mixed? boolean Some axes have a unit, and some have none.
---@field notes string[]
local Reader = { flag = read.flag }
Reader.__index = Reader

---@param row? Row
---@param format string
---@param ... any
---@return any
function Reader:refuse(row, format, ...)
  return core.fail("read", ("%s%s: %s"):format(self.file, row and ", line " .. row.line or "", format:format(...)))
end

---@param format string
---@param ... any
function Reader:note(format, ...) table.insert(self.notes, format:format(...)) end

--- A z that is no length, or has no numbers, is some other quantity.
function Reader:check_z()
  local z, numbers, rows = self.sources.z, 0, 0
  if not z or self.options.up == "z" or self.options.columns then return end
  for i = self.first, #self.rows do
    rows = rows + (cells.is_data(self.rows[i]) and 1 or 0)
    numbers = numbers + (cells.digits(self.rows[i][z.index]) and 1 or 0)
  end
  local is_length = not z.unit or units.z[z.unit] or z.unit == self.sources.y.unit
  if is_length and numbers > rows / 2 then return end
  self.sources.z = nil
  self:note "z is not a length in most rows, and was left out"
end

function Reader:check_units()
  local time, options = self.sources.t, self.options
  local counted = time.role == "frame" or (time.unit or ""):find "^frames?$"
  if counted and not options.fps then
    self:refuse(self.header, "the times are counted in frames: give the frames in a second with %s", self.flag "fps N")
  elseif options.fps and not counted and time.unit then
    self:refuse(self.header, "t is in %s and no column counts frames: leave out %s", time.unit, self.flag "fps")
  elseif not options.fps and time.unit and not units.t[time.unit] then
    self:refuse(self.header, "t is in %q: it must be in s or ms, or in frames with %s", time.unit, self.flag "fps N")
  end
  for _, role in ipairs { "y", "x", "z" } do
    local unit = self.sources[role] and self.sources[role].unit
    if unit and not units[role][unit] and not options.scale then
      local message =
        "%s is in %q: it must be in m, cm, mm, km, ft or in, or give the metres in one with %s, and %s if y runs down"
      self:refuse(self.header, message, role, unit, self.flag "scale M", self.flag "flip-y")
    end
    for _, other in ipairs(self.sources[role] and not unit and { "y", "x", "z" } or {}) do
      local its = self.sources[other] and self.sources[other].unit
      if its and not self.mixed then
        self.mixed = true
        self:note(
          "%s has no unit, though %s is in %s: it was read %s",
          role,
          other,
          its,
          options.scale and "to the same scale" or "as metres"
        )
      end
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
  if row.comment or (self.track_chosen and numbers <= 1 and not stray) then return false end -- another track's row
  local top = self.header or self.rows[self.first]
  local width = self.header and self.separator ~= " " and math.max(#top, math.min(top.width, #self.rows[self.first]))
    or #top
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
  local number_in = cells.number_reader(samples)
  for _, role in ipairs(ROLES) do
    local source = self.sources[role]
    lists[role] = source and {}
    for i, row in ipairs(source and rows or {}) do
      local digits, unit = cells.digits(row[source.index])
      local value, problem = number_in(digits or "")
      local counted = self.options[role == "t" and "fps" or "scale"] -- in the file's own units, whatever they are
      local scale = counted and 1
        or units[role][unit ~= "" and unit:lower() or source.unit or (role == "t" and "s" or "m")]
      if not (value and scale) then
        self:refuse(row, "%s is %q, which %s", role, row[source.index], problem or "has an unknown unit")
      end
      lists[role][i] = value * scale
    end
  end
  return lists
end

--- The rows that hold a measurement, each with the name of the table that it is in.
---@return Row[]
function Reader:measurements()
  local rows, block, count = {}, self.title, 1
  for i = self.first, #self.rows do
    local row = self.rows[i]
    local is_header = not cells.is_data(row) and columns.rank(row) > 0
    if is_header and table.concat(row, "\0") == table.concat(self.header or {}, "\0") then
      count, block = count + 1, #self.rows[i - 1] == 1 and self.rows[i - 1][1] or nil
    elseif
      is_header
      and columns.rank(row) == 2
      and table.concat(self.rows[i - 1], "\0") ~= table.concat(self.header or {}, "\0")
    then
      self:refuse(row, "a second table begins here, with other columns: keep one in the file")
    elseif self:is_measurement(row) then
      row.block, rows[#rows + 1] = block or tostring(count), row
    end
  end
  return rows
end

---@param times number[]
---@return integer? The first that does not go on as the others do.
function Reader:first_out_of_order(times)
  local way = times[2] and times[#times] < times[1] and self.header and -1 or 1
  for i = 2, #times do
    if (times[i] - times[i - 1]) * way <= 0 then return i end
  end
end

--- Tracks may be tables one under another, or told apart by a column of names. Where the times begin again under the
--- same name, that is one more.
---@param rows Row[]
---@param times number[]
---@return Row[]
function Reader:rows_of_track(rows, times)
  local by_arc = self.names and self.names.text == "arc" -- as the window saves them
  local asked = self.options.track and not self.track_chosen
  if not (asked or by_arc or self:first_out_of_order(times)) then return rows end
  local tracks, names, latest, uses = {}, {}, {}, {}
  for i, row in ipairs(rows) do
    local name = self.names and row[self.names.index] or row.block or ""
    local track = latest[name]
    local begins = by_arc or (track and track.block ~= row.block) or (i > 1 and row.line > rows[i - 1].line + 2)
    if not track or (begins and times[i] <= track.time) then
      uses[name], track = (uses[name] or 0) + 1, {}
      tracks[#tracks + 1], names[#names + 1], latest[name] =
        track, uses[name] > 1 and name .. " " .. uses[name] or name, track
    end
    track[#track + 1], track.time, track.block = row, times[i], row.block
  end
  if not asked and (not tracks[2] or #tracks > #rows / 2) then return rows end
  if not tracks[2] and names[1] == "1" then
    self:note "there is only one track"
    return rows
  end
  return tracks[columns.choose_track(self, names, self.header, ("there are %d tracks"):format(#tracks))]
end

--- Changes lists of numbers to seconds, to metres and to y up, as far as the options say.
---@param lists table<string, number[]>
---@param options table
function read.convert(lists, options)
  local sign = options.flip_y and -1 or 1
  for role, list in pairs(lists) do
    for i, value in ipairs(role ~= "lines" and list or {}) do
      value = role == "t" and value / (options.fps or 1) or value * (options.scale or 1) * (role == "y" and sign or 1)
      list[i] = role == "y" and options.up == "z" and 0.0 - value or value + 0.0
    end
  end
  if options.up == "z" then
    lists.y, lists.z = lists.z, lists.y
  end
end

---@return lob.Data
function Reader:read()
  columns.find(self)
  self:check_z()
  self:check_units()
  local rows = self:measurements()
  local lists = self:read_numbers(rows)
  local chosen = self:rows_of_track(rows, lists.t)
  if chosen ~= rows then
    rows, lists = chosen, self:read_numbers(chosen)
  end
  if #rows < 2 then self:refuse(nil, "there are fewer than two measurements") end
  local late = self:first_out_of_order(lists.t)
  if late then
    self:refuse(rows[late], "t is %g after %g, but times must keep rising", lists.t[late], lists.t[late - 1])
  end
  read.convert(lists, self.options)
  lists.lines = {}
  for i, row in ipairs(rows) do
    lists.lines[i] = row.line
  end
  local up = self.sources[self.options.up or "y"]
  local data =
    { notes = self.notes, unitless = not (self.options.scale or self.mixed or up.unit or rows[1][up.index]:find "%a$") }
  local falling = lists.t[#rows] < lists.t[1]
  for role, list in pairs(lists) do
    for i = 1, falling and math.floor(#list / 2) or 0 do
      list[i], list[#list + 1 - i] = list[#list + 1 - i], list[i]
    end
    data[role] = role == "lines" and list or core.column(list)
  end
  return data
end

--- As a table, from that or from "t=1,x=3,y=4".
---@param what string
---@param given any
---@return table<string, string>
local function check_columns(what, given)
  local chosen, sound = {}, type(given) == "string" or type(given) == "table"
  for part in (type(given) == "string" and given .. "," or ""):gmatch "([^,]*)," do
    local role, column = part:match "^%s*(%a)%s*=%s*(.-)%s*$"
    chosen[role or "?"] = column or ""
  end
  for role, column in pairs(type(given) == "table" and given or {}) do
    chosen[role] = (type(column) == "string" or type(column) == "number") and tostring(column) or ""
  end
  for role, column in pairs(chosen) do
    sound = sound and type(role) == "string" and role:find "^[txyz]$" ~= nil and column ~= ""
  end
  if not sound then
    core.fail(what, "columns must say which are t, x, y or z, as in t=1,x=3,y=4, got " .. core.describe(given))
  end
  return chosen
end

--- Checks the options that core.options can't.
---@param what string
---@param options table
function read.check(what, options)
  options.columns = options.columns and check_columns(what, options.columns)
  if options.track and type(options.track) ~= "number" then core.check(what, "track", options.track, "string") end
end

---@param file string
---@return Row[] rows, string separator
local function rows_in(file)
  local bytes, problem = files.read(files.find("read", file))
  if not bytes then return core.fail("read", "can't open " .. problem), "" end
  local text = core.text(bytes, utf8.len(bytes) ~= nil)
  problem = bytes == "" and "it is empty"
    or (bytes:find "^PK\3\4" or bytes:find "^\208\207\17\224") and "it is a spreadsheet's own format: save it as CSV"
    or text:find "\0" and "it is not text"
    or nil
  if problem then core.fail("read", ("%s: %s"):format(file, problem)) end
  return cells.rows(text)
end

---@param file string
---@param options? lob.ReadOptions
---@return lob.Data
function read.read(file, options)
  local reader = { file = core.check("read", "file", file, "string"), first = 0, notes = {}, sources = {} }
  reader.options = core.options("read", options, read.schema)
  read.check("read", reader.options)
  reader.rows, reader.separator = rows_in(file)
  return setmetatable(reader, Reader):read()
end

---@param file string
---@return string[]
function read.headings(file) return columns.headings((rows_in(core.check("headings", "file", file, "string")))) end

return read
