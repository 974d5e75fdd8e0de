-- What the heading of a column says: which quantity, in what unit, and of which track.
local headings = {}

---@class Heading
---@field index integer Of its column.
---@field text? string
---@field role? string "t", "x", "y", "z", "frame", "position", or "track" for a column of names.
---@field unit? string
---@field track string What else it says.
---@field loose? boolean Its role is one word of a longer name, so a plainer heading is preferred.

---@param lists table<any, string>
---@return table<string, any>
local function by_word(lists)
  local map = {}
  for value, words in pairs(lists) do
    for word in words:gmatch "%S+" do
      map[word] = value
    end
  end
  return map
end

local roles = by_word {
  t = "t time zeit temps tiempo tempo tijd 时间",
  x = "x xpos posx xposition positionx horizontal horizontalposition horizontaldistance distance",
  y = "y ypos posy yposition positiony vertical verticalposition h height höhe hauteur altura 高度",
  z = "z zpos posz zposition positionz",
  frame = "frame frames framenumber frameno frame# bild",
  position = "position pos",
  track = "arc track trial run name id object particle body ball",
}

--- Words that make it another quantity, such as "X Velocity".
local derived = by_word {
  [true] = "velocity vel speed acceleration accel acc momentum force energy error err uncertainty sd std sigma residual "
    .. "fit model predicted theory delta change squared angle angular step interval likelihood",
}

local seconds =
  by_word { [1] = "s sec secs second seconds", [1e-3] = "ms msec milliseconds", [1e-6] = "µs μs us", [60] = "min" }
local metres = by_word {
  [1] = "m meters metres",
  [0.01] = "cm centimeters centimetres",
  [1e-3] = "mm millimeters millimetres",
  [1e3] = "km",
  [0.3048] = "ft feet",
  [0.0254] = "in inches",
}

--- For each role, how many seconds or metres are in each unit.
---@type table<string, table<string, number>>
headings.units = { t = seconds, x = metres, y = metres, z = metres, position = metres, frame = {}, track = {} }

--- For a heading that is one name and perhaps a unit.
---@param text string
---@return string? role, string? unit
local function read_plainly(text)
  for _, pattern in ipairs {
    "^(.-)()$",
    "^(.-)%s*[(%[]%s*(.-)%s*[)%]]$",
    "^(.-)%s+in%s+(%S+)$",
    "^(.+)%s*[/,_ .]%s*([%a\128-\255]+)$",
  } do
    local name, unit = text:match(pattern)
    local role = name and roles[name:gsub("[%s_%-./,]", "")]
    if role and not (pattern:find "/" and not headings.units[role][unit] and unit ~= "px" and not text:find "/") then
      return role, type(unit) == "string" and unit ~= "" and unit or nil
    end
  end
end

--- For one such as "x-Position, Object #1 (m) Run #1".
---@param heading Heading
---@param text string
local function read_loosely(heading, text)
  local unit, rest, role, placed = text:match "[(%[]%s*(.-)%s*[)%]]", {}, nil, false
  for word in text:gsub("%b()", " "):gsub("%b[]", " "):gmatch "[%w#\128-\255]+" do
    local own = roles[word:lower()]
    if derived[word:lower()] then return end
    if own == "position" then
      placed = true
    elseif own and own ~= "track" and own ~= "frame" and not role then
      role = own
    elseif not unit and role and headings.units[role][word] then
      unit = word
    else
      rest[#rest + 1] = word
    end
  end
  role, heading.unit = role or placed and "position" or nil, unit and unit:lower()
  if not role or (unit and unit:find "[/^²]") then return end
  heading.role, heading.loose = role, true
  heading.track = (heading.track .. " " .. table.concat(rest, " ")):match "^%s*(.-)%s*$"
end

---@param text string
---@param index integer
---@return Heading
function headings.read(text, index)
  local prefix, name = text:gsub("（", "("):gsub("）", ")"):sub(1, 200):match "^(.*):%s*(%S.*)$"
  name = name or text:gsub("（", "("):gsub("）", ")"):sub(1, 200)
  local heading = { index = index, text = text, track = prefix or "" }
  heading.role, heading.unit = read_plainly(name:lower())
  local pixels = name:lower():match "^pixel[ _]?([xy])$" -- Tracker's
  if pixels then
    heading.role, heading.unit, heading.loose = pixels, "px", true
  end
  if not heading.role then read_loosely(heading, name) end
  return heading
end

return headings
