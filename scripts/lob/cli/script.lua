-- A user's script: finding it, and giving each run of it a clean start.
local files = require "lob.files"
local flags = require "lob.cli.flags"
local hint = require "lob.cli.hints"
local records = require "lob.lab.records"
local replay = require "lob.game.replay"
local sandbox = require "lob.cli.sandbox"
local session = require "lob.session"
local system = require "lob.system"
local tables = require "lob.tables"

---@class Script
---@field file string
---@field folder string Ending in a slash.
---@field name string The file's name, without its folder or ending.
---@field source? string The text of a built-in example.
---@field missing? string Why the file can't be opened.
---@field settings table<string, any>
---@field edited? boolean It may have changed since its settings were made, even before its first run.
---@field seed integer
---@field csv? string
---@field replay? ReplayEntry[] From --replay.
---@field watched table<string, string> The text of its files, when last looked at.
---@field session Session Of its latest run.
local Script = {}
Script.__index = Script

local renamed = { ["lessons/5_terminal_speed.lua"] = "lessons/5_falling_through_air.lua" }

--- The flags of every command that runs a script.
---@type Flag[]
Script.flags = {
  { "set", "NAME=VALUE", many = true, help = "gives a lob.param another value" },
  { "seed", "N", help = "starts math.random from N rather than 0" },
  table.unpack(sandbox.flags),
}

--- The flags of commands that run a script once.
---@type Flag[]
Script.run_flags = {
  { "csv", "FILE", help = "writes the rows of lob.record; - is standard output" },
  { "replay", "FILE", help = "feeds it the input that lob play --record logged" },
  table.unpack(Script.flags),
}

--- A file that does not exist may name a built-in example, as "basketball" or "examples/basketball.lua".
---@param file string
---@param given? table<string, any> The flags, which set the guard and the limits too.
---@return Script
function Script.new(file, given)
  local found, missing = files.exists(file)
  local folder = found and file:match "^.*/" or "./"
  if given then sandbox.set_up(given, folder) end
  given = given or {}
  local settings = {}
  for _, setting in ipairs(given.set or {}) do
    local name, value = setting:match "^([^=]+)=(.*)$"
    if not name then flags.misuse("--set needs NAME=VALUE, got %s", setting) end
    settings[name] = value
  end
  local entries = given.replay and replay.load(given.replay)
  for _, entry in ipairs(entries or {}) do -- the flags win over what was recorded
    if entry.name == "seed" then given.seed = given.seed or tostring(entry.fields.value) end
    if entry.name == "set" and settings[entry.fields.name] == nil then
      settings[entry.fields.name] = entry.fields.value
    end
  end
  local seed = math.tointeger(flags.number(given, "seed", -2 ^ 53, 2 ^ 53) or 0)
  if not seed then flags.misuse("--seed must be a whole number, got %s", given.seed) end
  local example = file:gsub("^examples/", ""):gsub("%.lua$", "") .. ".lua"
  local name = file:match("[^/]*$"):gsub("%.lua$", "")
  local source = not found and system.examples[renamed[example] or example] or nil
  return setmetatable({
    file = file,
    folder = folder,
    name = name,
    source = source,
    missing = not source and missing or nil,
    settings = settings,
    seed = seed,
    replay = entries,
    watched = {},
    csv = not given.vary and given.csv or nil,
  }, Script)
end

--- Begins a session, with fresh globals.
---@return Session
function Script:begin()
  sandbox.reset(self.folder, function(file) self.watched[file] = files.read(file) end)
  math.randomseed(self.seed)
  self.session = session.begin(self.settings, self.folder)
  self.session.seed = self.seed
  return self.session
end

--- Reads the script afresh, runs it, and shows its records.
function Script:run()
  local chunk, problem
  if self.source then
    chunk, problem = load(self.source, "@" .. self.name .. ".lua", "t")
  else
    chunk, problem = loadfile(self.file, "t")
  end
  if not chunk then error(problem, 0) end
  local rows, say = self.session.records, _G.print
  chunk()
  if self.csv then records.save(rows, self.csv) end
  if self.csv ~= "-" then records.show(rows, say) end
end

--- True if the script, or a module that it has required, was saved since the last call.
---@return boolean
function Script:changed()
  local changed = false
  if not self.source then self.watched[self.file] = self.watched[self.file] or files.read(self.file) end
  for file, old in pairs(self.watched) do
    local text = files.read(file)
    if text and text ~= "" and text ~= old then -- an editor may empty a file for a moment as it saves
      self.watched[file], changed = text, true
    end
  end
  return changed
end

--- The line of source that an error points at, on a line of its own and with any advice; or nothing.
---@param problem string
---@return string
function Script:line_of(problem)
  local file, number = problem:match "([^%s:]+):(%d+):"
  for path, text in pairs(file and self.watched or {}) do
    local count, ending = 0, file:gsub("^%.%.%.", "")
    for line in (path:sub(-#ending) == ending and text or ""):gmatch "([^\n]*)\n?" do
      count = count + 1
      if count == tonumber(number) then
        local advice = hint(problem, line)
        return ("\n%d │ %s%s"):format(count, line:match "^%s*(.-)%s*$", advice and "\n" .. advice or "")
      end
    end
  end
  return ""
end

--- What is wrong if --set named something that the script never asked for.
---@return string?
function Script:stray_setting()
  local names, strays = {}, tables.copy(self.settings)
  for i, param in ipairs(self.session.params) do
    names[i], strays[param.name] = param.name, nil
  end
  local list = tables.sorted_keys(strays)
  if not list[1] then return nil end
  return ("--set %s: the script has no such lob.param; it has %s"):format(
    list[1],
    names[1] and table.concat(names, ", ") or "none"
  )
end

--- The message for whatever a script raised.
---@param problem any
---@return string
function Script.describe(problem)
  local _, text = system.watch(nil, tostring, problem)
  return type(text) == "string" and text or "the script raised an error that is not text"
end

return Script
