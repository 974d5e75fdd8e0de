-- Finds the header of a data file, and which of its columns hold the times and places of the track that is wanted.
local cells = require "lob.lab.cells"
local headings = require "lob.lab.headings"

local columns = { ROLES = { "t", "x", "y", "z" } }

--- The headings of a row by their roles, each list with its plain ones first.
---@param row Row
---@return table<string, Heading[]>
local function by_role(row)
  local found = { t = {}, x = {}, y = {}, z = {}, frame = {}, position = {}, track = {} }
  for _, loose in ipairs { false, true } do
    for index = 1, math.min(#row, 500) do
      local heading = not cells.digits(row[index]) and headings.read(row[index], index)
      if heading and heading.role and (heading.loose or false) == loose then
        table.insert(found[heading.role], heading)
      end
    end
  end
  return found
end

--- 2 for a row that plainly names a time and a height, 1 for one that names a time and any place, and else 0.
---@param row Row
---@return integer
function columns.rank(row)
  local found = by_role(row)
  if found.t[1] and found.y[1] and not (found.t[1].loose or found.y[1].loose) then return 2 end
  return (found.t[1] or found.frame[1]) and (found.y[1] or found.position[1] or found.x[1] or found.z[1]) and 1 or 0
end

--- The place in `names` of the one asked for: by its name, by some words of that, or by its number.
---@param reader Reader
---@param names string[]
---@param row Row
---@param trouble string What is wrong if none was asked for.
---@return integer
function columns.choose_track(reader, names, row, trouble)
  local wanted, partial, shown = reader.options.track, {}, {}
  for i, name in ipairs(names) do
    if name:lower() == tostring(wanted):lower() and wanted then return i end
    partial[#partial + 1] = type(wanted) == "string"
        and (" " .. name:lower() .. " "):find(" " .. wanted:lower() .. " ", 1, true)
        and i
      or nil
    shown[math.min(i, 13)] = i < 13 and ("%q"):format(name) or "..."
  end
  local number = math.tointeger(tonumber(wanted))
  if number and names[number] then return number end
  if partial[1] and not partial[2] then return partial[1] end
  return reader:refuse(
    row,
    "%s: choose one of %s with %s",
    wanted and ("%s track is called %q"):format(partial[2] and "more than one" or "no", wanted) or trouble,
    table.concat(shown, ", "),
    reader.flag "track"
  )
end

--- Tracker names each track once, over the first of its columns, and Capstone each run over all of its own.
---@param found table<string, Heading[]>
---@param above? Row
local function name_from_above(found, above)
  for _, list in pairs(above and not cells.is_data(above) and #above > 1 and found or {}) do
    for _, heading in ipairs(list) do
      local name = ""
      for index = 1, heading.index do
        name = above and above[index] ~= "" and above[index] or name
      end
      heading.track = (name .. " " .. heading.track):match "^%s*(.-)%s*$"
    end
  end
end

--- Of the headings for one role, that of the track whose height is `heights[place]`. Those that have its name, or the
--- most of it, come into question; where tracks share a name, they go in order.
---@param list Heading[]
---@param heights Heading[]
---@param place integer
---@return Heading?
local function of_track(list, heights, place)
  local own, best, turn = heights[place].track, {}, 0
  for _, heading in ipairs(list) do
    local fits = heading.track == "" or (" " .. own .. " "):find(" " .. heading.track .. " ", 1, true)
    if fits and (not best[1] or #heading.track > #best[1].track) then best = {} end
    best[#best + 1] = fits and #heading.track == #(best[1] or heading).track and heading or nil
  end
  for i = 1, place do
    turn = turn + ((heights[i].track == own or #best == #heights) and 1 or 0)
  end
  return best[2] and best[turn]
    or not best[2] and best[1]
    or #list == #heights and list[place]
    or not list[2] and list[1]
    or nil
end

--- The heights that the tracks are told apart by.
---@param reader Reader
---@param found table<string, Heading[]>
---@return Heading[]
local function heights(reader, found)
  local up = reader.options.up or "y"
  local list = found[up][1] and found[up] or up == "y" and found.position or {}
  if not list[1] then
    local advice = found.z[1] and up == "y" and ("if z is up, give %s; or "):format(reader.flag "up z") or ""
    reader:refuse(reader.header, "no column is called %s: %ssay which it is with %s", up, advice, reader.flag "columns")
  end
  return list
end

--- With no x, a throw would pass for one straight up.
---@param reader Reader
local function note_unread(reader)
  for index, text in ipairs(not reader.sources.x and reader.header or {}) do
    local unit, used = text:lower():match "[(%[]%s*(.-)%s*[)%]]", text == ""
    for _, source in pairs(reader.sources) do
      used = used or source.index == index
    end
    local is_length = headings.units.x[unit] or not (unit or text:lower():find "^[va]")
    if
      is_length
      and not used
      and not headings.read(text, index).role
      and cells.digits(reader.rows[reader.first][index])
    then
      return reader:note(
        "no column is called x, so only heights were read: if %q is x, give %s",
        text,
        reader.flag("columns x=" .. index)
      )
    end
  end
end

---@param reader Reader
---@param above? Row
local function from_header(reader, above)
  local header, options = assert(reader.header), reader.options
  local found = by_role(header)
  local list, place, names, uses = heights(reader, found), 1, {}, {}
  if list[2] then name_from_above(found, above) end
  for i, heading in ipairs(list) do
    names[i], uses[heading.track] = heading.track, (uses[heading.track] or 0) + 1
    if heading.track == "" or uses[heading.track] > 1 then
      names[i] = (heading.track .. " " .. uses[heading.track]):match "%S.*"
    end
  end
  local is_plain = not list[1].loose and not (list[2] and not list[2].loose)
  if list[2] and (options.track or not is_plain) then
    place = columns.choose_track(reader, names, header, "two columns are called " .. list[1].role)
    reader.track_chosen = true
  elseif list[2] then
    reader:note("%q was read, and not %q: choose with %s", list[1].text, list[2].text, reader.flag "track")
  end
  local times = found.frame[1] and (options.fps or not found.t[1]) and found.frame or found.t
  for role, own in pairs { t = times, x = found.x, y = found.y, z = found.z } do
    if not reader.track_chosen and own[2] and not own[2].loose and role ~= "z" then
      reader:refuse(header, "two columns are called %s: choose with %s", role, reader.flag "columns")
    end
    local wanted = own[1] and (reader.track_chosen and of_track(own, list, place) or own[1])
    -- Beside a plain height, a loosely named column is something else.
    local unrelated = wanted and wanted.loose and not list[place].loose and role ~= "t"
    reader.sources[role] = not unrelated and wanted or nil
  end
  reader.sources[options.up or "y"], reader.names = list[place], found.track[1]
  if not reader.sources.t then
    reader:refuse(header, "no column is called t: say which it is with %s", reader.flag "columns")
  end
  note_unread(reader)
  for index = 1, header.width do
    local first = reader.rows[reader.first]
    if (header[index] or "") == "" and cells.digits(first[index]) then
      reader:note("column %d has no heading, and was left out", index)
    end
  end
end

---@param reader Reader
---@param role string
---@param wanted string
---@return integer
local function column_named(reader, role, wanted)
  local header, index = reader.header or {}, math.tointeger(tonumber(wanted))
  for i, text in ipairs(index and {} or header) do
    if text:lower() == wanted:lower() or text:lower():gsub("%s*[(%[].*", "") == wanted:lower() then
      index = index or i
    end
  end
  local width = math.max(#header, reader.rows[reader.first].width)
  if index and index >= 1 and index <= width then return index end
  return reader:refuse(
    reader.header,
    "there is no column %s for %s: give a heading, or a number from 1 to %d",
    wanted,
    role,
    width
  )
end

--- From the `columns` option: numbers, headings as they are written, or "none". If it leaves out the time or the height,
--- every role that it leaves out is found by its heading.
---@param reader Reader
local function from_option(reader)
  local given = reader.options.columns --[[@as table<string, string>]]
  local header, up = reader.header or {}, reader.options.up or "y"
  local found = reader.header and by_role(reader.header) or {}
  for _, role in ipairs(reader.header and not (given.t and given[up]) and columns.ROLES or {}) do
    local list = role == "t" and (reader.options.fps or not found.t[1]) and found.frame[1] and found.frame
      or found[role]
    if list[2] and not given[role] then
      reader:refuse(reader.header, "two columns are called %s: say which with %s", role, reader.flag "columns")
    end
    reader.sources[role] = list[1] or role == "y" and found.position[1] or nil
  end
  for role, wanted in pairs(given) do
    local index = wanted ~= "none" and column_named(reader, role, wanted) or nil
    local text = header[index] or ""
    for other, source in pairs(reader.sources) do
      if source.index == index and not given[other] then reader.sources[other] = nil end
    end
    local heading = index and headings.read(text, index)
    if heading then heading.unit = heading.unit or text:lower():match "[(%[]%s*(.-)%s*[)%]]" end
    reader.sources[role] = heading
  end
  for _, role in ipairs { "t", up } do
    if not reader.sources[role] then
      reader:refuse(reader.header, "no column is called %s: say which it is with %s", role, reader.flag "columns")
    end
  end
  reader.names = reader.header and by_role(reader.header).track[1]
end

--- With no header, the columns are t and y, or t, x and y.
---@param reader Reader
local function by_place(reader)
  local row, above, advice = reader.rows[reader.first], reader.rows[reader.first - 1], reader.flag "columns"
  local found = above and by_role(above)
  if found and not above.comment and #above >= 2 and (#above == #row or found.t[1] or found.x[1] or found.y[1]) then
    local missing = not (found.t[1] or found.frame[1]) and "t" or "y"
    reader:refuse(above, "no column is called %s: call them t, x and y, or say which they are with %s", missing, advice)
  end
  local second = reader.rows[reader.first + 1] or row
  local whole = not (table.concat(row) .. table.concat(second)):find "%."
  if #row > 3 and whole and reader.separator == "," then
    reader:refuse(row, "commas seem to be both the separator and the decimal mark: save it with semicolons or tabs")
  end
  if #row > 3 or (#row == 3 and row[1]:find "^[01]$" and second[1]:find "^[12]$" and not reader.options.fps) then
    reader:refuse(
      row,
      "with no header there must be just the columns t, y or t, x, y: say which they are with %s",
      advice
    )
  end
  reader.sources =
    { t = { index = 1 }, x = #row == 3 and { index = 2 } or nil, [reader.options.up or "y"] = { index = #row } }
  reader:note(
    "there is no header, so the columns were read as %s%s",
    #row == 3 and "t, x and y" or "t and y",
    (reader.options.fps or reader.options.scale) and "" or ", in seconds and metres"
  )
end

--- Rows between the header and the data may hold short names, and units.
---@param reader Reader
---@param named integer
local function read_units(reader, named)
  for i = named + 1, math.min(reader.first - 1, named + 2) do
    local row = reader.rows[i]
    local under_time = (row[reader.sources.t.index] or ""):lower()
    local is_names = headings.read(under_time, 1).role == "t"
    for _, source in pairs(not is_names and (i == named + 1 or headings.units.t[under_time]) and reader.sources or {}) do
      source.unit = source.unit or (row[source.index] or ""):lower():match "^[(%[]?(%a+)[)%]]?$"
    end
  end
end

--- The header's place: the first row of the highest rank, or if `any_words` will do, the row over the data.
---@param rows Row[]
---@param any_words any
---@return integer?
local function find_header(rows, any_words)
  local named, best, first = nil, 0, nil
  for i, row in ipairs(rows) do
    local is_data = cells.is_data(row)
    first = first or is_data and i or nil
    local rank = not (is_data and i > 50) and columns.rank(row) or 0
    if rank > best and (rank == 2 or not first) then
      named, best = i, rank
    end
    if best == 2 then break end
  end
  return named or any_words and first and first > 1 and #rows[first - 1] > 1 and first - 1 or nil
end

--- The heading of each column, with "" for one that has none.
---@param rows Row[]
---@return string[]
function columns.headings(rows)
  local named, list, width = find_header(rows, true), {}, 0
  for i = (named or 0) + 1, #rows do
    width = width == 0 and cells.is_data(rows[i]) and #rows[i] or width
  end
  for index = 1, math.max(width, #(rows[named] or {})) do
    list[index] = (rows[named] or {})[index] or ""
  end
  return list
end

--- Sets the reader's `header`, `first`, `sources` and `names`.
---@param reader Reader
function columns.find(reader)
  local named = find_header(reader.rows, reader.options.columns)
  reader.header = reader.rows[named]
  local found = reader.header and by_role(reader.header)
  local time = found and (found.t[1] or found.frame[1])
  for i = (named or 0) + 1, #reader.rows do
    local row = reader.rows[i]
    if reader.first == 0 and (cells.is_data(row) or (time and cells.digits(row[time.index]))) then reader.first = i end
  end
  if reader.first == 0 then reader:refuse(nil, "there are no rows of numbers") end
  if reader.options.columns then
    from_option(reader)
  elseif named then
    from_header(reader, reader.rows[named - 1])
  else
    by_place(reader)
  end
  if named then read_units(reader, named) end
  local above = named and reader.rows[named - 1]
  reader.title = above and #above == 1 and above[1] or nil
end

return columns
