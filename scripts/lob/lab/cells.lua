-- The text of a data file, turned into rows of cells and cells into numbers.
local cells = {}

local MOST_CELL_LINES = 20

---@class Row
---@field [integer] string Trimmed, without quotes.
---@field line integer
---@field comment? any It began with #.
---@field width integer Its cells, with the empty ones at its end.
---@field block? string The name of the table that it is in.

local blanks = {
  [""] = true,
  ["-"] = true,
  ["--"] = true,
  na = true,
  ["n/a"] = true,
  ["#n/a"] = true,
  nan = true,
  null = true,
  none = true,
}

local plain = {
  ["\239\187\191"] = "",
  ["\226\128\139"] = "",
  ["\26"] = "",
  ["\194\160"] = " ",
  ["\226\128\175"] = " ",
  ["−"] = "-",
  ["–"] = "-",
}

---@param line string
---@param separator string
---@return any row
local function split(line, separator)
  local row, at = {}, 1
  local stop, padding = separator == " " and "%s" or separator, separator == "\t" and "^ *" or "^%s*"
  if separator == " " then line = line:gsub("%s+([(%[])", "\1%1"):gsub("%s*/%s*", "/"):gsub("%s+$", "") end -- a unit stays with its name
  while at <= #line + 1 do
    local quoted, after = line:match(padding .. '"([^"]*)"()', at)
    while quoted and line:sub(after, after) == '"' and line:find('"', after + 1, true) do
      local more, later = line:match('^"([^"]*)"()', after)
      quoted, after = quoted .. '"' .. more, later
    end
    local rest, ending = line:match((after and "^" or padding) .. "([^" .. stop .. "]*)()", after or at)
    row[#row + 1], at = ((quoted or "") .. rest):gsub("\1", " "):match "^%s*(.-)%s*$", ending + 1
  end
  row.width = #row
  while row[#row] == "" do
    row[#row] = nil
  end
  return row
end

--- The digits of a cell that holds a number, and any unit after them.
---@param cell? string
---@return string?, string
function cells.digits(cell)
  local text = (cell or ""):gsub("^'", ""):gsub('^="(.*)"$', "%1")
  local digits, rest = text:match "^([-+]?[%d.,]*%d[.,]?)(.*)$"
  if not digits then return nil, "" end
  local exponent, unit = rest:match "^([eE][-+]?%d+) ?(.*)$"
  unit = unit or rest:match "^ ?(.*)$"
  if unit:find "[^%a\128-\255]" then return nil, "" end
  return digits .. (exponent or ""), unit
end

---@param cell? string
---@return boolean
function cells.is_blank(cell) return blanks[(cell or ""):lower()] == true end

--- True if at least two cells are numbers, and most are.
---@param row string[]
---@return boolean
function cells.is_data(row)
  local numbers, words = 0, 0
  for _, cell in ipairs(row) do
    numbers, words =
      numbers + (cells.digits(cell) and 1 or 0), words + ((cells.digits(cell) or cells.is_blank(cell)) and 0 or 1)
  end
  return numbers >= 2 and numbers >= words
end

--- True if a cell begins with a quote that the line does not close.
---@param line string
---@return boolean
local function is_open(line)
  return select(2, line:gsub('"', "")) % 2 == 1 and (";" .. line:gsub('""', "")):find '[,;|\t] *"[^"]*$' ~= nil
end

--- The lines, with plain spaces and minus signs. Those that a quoted cell runs over are joined to its first, and left empty.
---@param text string
---@return string[]
local function lines_of(text)
  for from, to in pairs(plain) do
    text = text:gsub(from, to)
  end
  local lines = {}
  for line in text:gsub("\r\n?", "\n"):gmatch "([^\n]*)\n?" do
    lines[#lines + 1] = line:gsub("^%s*#+%s*", "#")
  end
  for first = 1, #lines do
    local joined, last = lines[first], first
    while lines[last + 1] and last < first + MOST_CELL_LINES and joined:find('"', 1, true) and is_open(joined) do
      last, joined = last + 1, joined .. " " .. lines[last + 1]
    end
    local closed = last > first
      and select(2, joined:gsub('"', "")) % 2 == 0
      and (lines[last] .. ","):find '^[^"]*"[",;|\t]'
    for i = first, closed and last or 0 do
      lines[i] = i == first and joined or ""
    end
  end
  return lines
end

--- The rows that are not empty or comments, split by whichever separator makes the most of them numbers.
---@param text string
---@return Row[] rows, string separator
function cells.rows(text)
  local lines = lines_of(text)
  local separator, most = ",", 0
  for _, candidate in ipairs { "\t", ";", "|", ",", " " } do
    local count = 0
    for i = 1, #lines, math.ceil(#lines / 300) do
      count = count + (cells.is_data(split(lines[i], candidate)) and 1 or 0)
    end
    if count > 1.5 * most then
      separator, most = candidate, count
    end
  end
  local rows = {}
  for number, line in ipairs(lines) do
    local comment = line:find "^#" and not line:find "^#%u"
    local row = split(comment and line:sub(2) or line, separator)
    row.line, row.comment = number, comment
    if row[1] and not (comment and cells.is_data(row)) then rows[#rows + 1] = row end
  end
  return rows, separator
end

--- Decides between decimal points and decimal commas from all the numbers, and returns a reader for them.
--- That returns a number, or nil and what is wrong with it.
---@param samples string[] The digits of every cell that will be read.
---@return fun(digits: string): number?, string?
function cells.number_reader(samples)
  ---@param digits string
  ---@param mark string
  ---@return boolean
  local function may_group(digits, mark)
    return digits:gsub("%" .. mark .. "%d%d%d", ""):find "^[-+]?[1-9]%d?%d?$" ~= nil
  end
  local votes = { ["."] = 0, [","] = 0 }
  for _, digits in ipairs(samples) do
    local last = digits:match "([.,])[^.,]*$"
    if last and not may_group(digits, last) then votes[last] = votes[last] + 1 end
  end
  local decimal, group = ".", ","
  if votes[","] > votes["."] then
    decimal, group = ",", "."
  end
  return function(digits)
    local whole, fraction = digits:match("^([^%" .. decimal .. "]*)(.*)$")
    if whole:find(group, 1, true) then
      if not may_group(whole, group) then
        return nil, "mixes decimal points and decimal commas with the rest of the file"
      end
      if fraction == "" then
        return nil, ("could have %q as a decimal mark or between thousands: write it without grouping"):format(group)
      end
    end
    local value = tonumber((whole:gsub("%" .. group, "") .. fraction:gsub("^,", ".")))
    if value and math.abs(value) < 1e12 then return value + 0.0 end
    return nil, "is not a number of a size that can be measured"
  end
end

return cells
