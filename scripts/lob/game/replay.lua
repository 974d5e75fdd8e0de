-- Input logged by frame, as text. docs/games.md describes the format.
local core = require "lob.core"
local csv = require "lob.lab.csv"
local files = require "lob.files"

--- One thing that reached a script: "frames", or an event for Player:feed.
---@class ReplayEntry
---@field name string
---@field fields table<string, any>

local VERSION = 1

local replay = {}

local pointer = "x y dx dy width height pos direction origin"
--- The fields that each kind of line must have.
local kinds = {
  seed = "value",
  set = "name value",
  frames = "count advance dt",
  answer = "value",
  wheel = "amount",
  axis = "name value",
  key = "key",
  keyup = "key",
}
kinds.move, kinds.press, kinds.release = pointer, pointer .. " button", pointer .. " button"

--- A run of equal frames is one entry.
---@param entries ReplayEntry[]
---@param name string
---@param fields table<string, any>
function replay.log(entries, name, fields)
  local last, copy = entries[#entries], {}
  if
    name == "frames"
    and last
    and last.name == name
    and last.fields.advance == fields.advance
    and last.fields.dt == fields.dt
  then
    last.fields.count = last.fields.count + 1
    return
  end
  for key, value in pairs(fields) do
    copy[key] = value
  end
  entries[#entries + 1] = { name = name, fields = copy }
end

---@param value any
---@return string
local function encode(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c%s"%%]', function(c) return ("%%%02X"):format(c:byte()) end) .. '"'
  end
  if type(value) == "number" then
    return math.type(value) == "float" and csv.number(value):gsub("^%-?%d+$", "%0.0") or tostring(value)
  end
  return type(value) == "boolean" and tostring(value)
    or ("%s,%s,%s"):format(encode(value.x), encode(value.y), encode(value.z))
end

---@param text string
---@return any
local function decode(text)
  local quoted, x, y, z = text:match '^"(.*)"$', text:match "^([^,]+),([^,]+),([^,]+)$"
  if quoted then return (quoted:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)) end
  if text == "true" or text == "false" then return text == "true" end
  if not x then return math.abs(tonumber(text) or math.huge) < 1e16 and tonumber(text) or nil end
  local ok, vector = pcall(core.vec, tonumber(x), tonumber(y), tonumber(z) or false)
  return ok and vector or nil
end

---@param entries ReplayEntry[]
---@param file string
function replay.save(entries, file)
  local row = -1
  local saved, problem = core.write(file, function()
    row = row + 1
    local entry, words = entries[row], {}
    if not entry then
      return row == 0 and ("lob replay %d\n"):format(VERSION) or row == #entries + 1 and "end\n" or nil
    end
    for key, value in pairs(entry.fields) do
      words[#words + 1] = key .. "=" .. encode(value)
    end
    table.sort(words)
    return entry.name .. " " .. table.concat(words, " ") .. "\n"
  end)
  if not saved then error("lob: can't write " .. problem, 0) end
end

local types =
  { pos = "userdata", direction = "userdata", origin = "userdata", key = "string", button = "string", name = "string" }

---@param line string
---@return ReplayEntry?, string?
local function read_entry(line)
  local name, rest = line:match "^(%S+)(.*)$"
  local fields = {}
  if not kinds[name] then return nil, ("%q is not something that a replay holds"):format(name:sub(1, 20)) end
  for word in rest:gmatch "%S+" do
    local key, text = word:match "^([%a_]+)=(.+)$"
    if not key or decode(text) == nil then return nil, ("can't read %q"):format(word:sub(1, 40)) end
    fields[key] = decode(text)
  end
  for key in kinds[name]:gmatch "%S+" do
    local value, free = fields[key], key == "value" and (name == "set" or name == "answer")
    if value == nil or not (free or type(value) == (types[key] or "number")) then
      return nil, ("%s needs a proper %s"):format(name, key)
    end
  end
  local fine = name ~= "frames"
    or (math.min(fields.advance, fields.dt, fields.count - 1) >= 0 and fields.count <= 1e7 and fields.advance <= 1e4)
  if not fine or (name == "seed" and not math.tointeger(fields.value)) then
    return nil, name .. " has a value out of range"
  end
  return { name = name, fields = fields }
end

--- Raises an error that names the file and the line if it is not a whole replay.
---@param file string
---@return ReplayEntry[]
function replay.load(file)
  local bytes, problem = files.read(file)
  if not bytes then error("lob: can't open the replay " .. problem, 0) end
  local text, entries, number = bytes:gsub("^\239\187\191", ""):gsub("\r\n?", "\n"), {}, 0
  ---@param cause string
  local function refuse(cause) error(("lob: %s, line %d: %s"):format(file, math.max(number, 1), cause), 0) end

  local version = text:match "^%s*lob replay (%d+)%s"
  if not version then refuse 'it is not a replay, which begins "lob replay 1"' end
  if tonumber(version) ~= VERSION then
    refuse(("it is a version %s replay, and this lob reads version %d"):format(version, VERSION))
  end
  for line in text:gmatch "[ \t]*([^\n]*)\n?" do
    number = number + 1
    if line:find "^end%s*$" then return entries end
    if line:find "^[^#%s]" and not line:find "^lob replay " then
      local entry, cause = read_entry(line)
      entries[#entries + 1] = entry or refuse(cause or "")
    end
  end
  return refuse 'it stops short of its last line, "end"' or entries
end

return replay
