-- Reads the words of a command line.
local core = require "lob.core"

---@class Flag
---@field [1] string Its name, without the dashes.
---@field [2]? string What its value is called in the help; a flag with none is a switch.
---@field help? string
---@field short? string
---@field many? boolean It may be given more than once, and gives a list.

---@class Syntax
---@field name string
---@field operand? string What the one word that is not a flag stands for.
---@field wants? string How to ask for that.
---@field flags Flag[]

---@class Command: Syntax
---@field summary string
---@field watched? boolean The limits apply to the whole command.
---@field run fun(given: table<string, any>, operand: string): integer

local flags = {}

--- The flight keys that `lob solve` and `lob fit` both take.
---@type Flag[]
flags.flight_keys = {
  { "air", "KG/M³", help = "the air's density" },
  { "wind", "X,Y[,Z]", help = "the air's velocity" },
  { "preset", "NAME", help = "baseball, basketball, golf, ..." },
  { "mass", "KG", help = "the projectile's mass" },
  { "radius", "M", help = "its radius" },
  { "area", "M²", help = "its area, if not that of its radius" },
  { "drag", "N", help = "its drag coefficient" },
  { "lift", "N", help = "its Magnus coefficient" },
  { "spin", "RAD/S", help = "a number, about z, or a vector" },
  { "backspin", "RAD/S", help = "in the launch's own axes" },
  { "sidespin", "RAD/S", help = "the same; positive curves left" },
  { "spin-damping", "1/S", help = "how fast the spin dies away" },
  { "buoyancy", help = "the displaced air pushes up" },
  { "damping", "1/S", help = "linear drag, or the engine's own damping" },
  { "accel", "X,Y[,Z]", help = "a constant extra acceleration" },
  { "force", "X,Y[,Z]", help = "a constant force, in newtons" },
}

--- Ends the command with exit status 2.
---@param format string
---@param ... any
function flags.misuse(format, ...) error { misuse = format:format(...) } end

--- Ends the command with the usual words for an unknown name, which suggest the nearest known one.
---@param noun string
---@param word string
---@param known string[]
function flags.unknown(noun, word, known)
  local _, message = pcall(core.unknown, "lob", noun, word, known)
  flags.misuse("%s", (tostring(message):gsub("^lob: ", "")))
end

---@param command Syntax
---@param word string
---@return Flag
local function find(command, word)
  local names = {}
  for i, flag in ipairs(command.flags) do
    names[i] = "--" .. flag[1]
    if word:gsub("_", "-") == names[i] or word == flag.short then return flag end
  end
  return flags.unknown("flag", word, names) --[[@as Flag]]
end

---@param command Syntax
---@param words string[]
---@return table<string, any> given, string operand
function flags.parse(command, words)
  local given, operand, i, literal = {}, nil, 1, false
  while words[i] do
    local word = words[i]
    if word == "--" and not literal then
      literal = true
    elseif word:match "^%-." and not literal then
      local name, value = word:match "^([^=]+)=(.*)$"
      local flag = find(command, name or word)
      if flag[2] and not value then
        i, value = i + 1, words[i + 1]
      end
      if flag[2] and not value then flags.misuse("--%s needs a value: %s", flag[1], flag[2]) end
      if value and not flag[2] then flags.misuse("--%s takes no value", flag[1]) end
      if given[flag[1]] and not flag.many then flags.misuse("--%s is given twice", flag[1]) end
      given[flag[1]] = flag.many and (given[flag[1]] or {}) or value or true
      if flag.many then table.insert(given[flag[1]], value) end
    elseif command.operand and not operand then
      operand = word
    else
      flags.misuse("unexpected %q", word)
    end
    i = i + 1
  end
  if command.operand and not operand then
    flags.misuse("%s needs %s", command.name, command.wants or ("a " .. command.operand))
  end
  return given, operand or ""
end

--- The value of a flag that takes a number, or nil if it was not given.
---@param given table<string, any>
---@param name string
---@param min number
---@param max number
---@return number?
function flags.number(given, name, min, max)
  local value = tonumber(given[name] or "")
  if given[name] and not (value and value >= min and value <= max) then
    flags.misuse("--%s must be a number from %.15g to %.15g, got %s", name, min, max, given[name])
  end
  return value
end

--- The value of a flag that takes one of a few words, or nil if it was not given.
---@param given table<string, any>
---@param name string
---@param choices string[]
---@return string?
function flags.choice(given, name, choices)
  for _, choice in ipairs(choices) do
    if given[name] == choice then return choice end
  end
  if given[name] then flags.misuse("--%s must be one of %s, got %s", name, table.concat(choices, ", "), given[name]) end
end

--- Flags as the options of a function: a number, a list of them, or the text itself for the function to judge.
---@param given table<string, any>
---@param keys Flag[]
---@return table
function flags.as_options(given, keys)
  local options = {}
  for _, flag in ipairs(keys) do
    local list = { not flag[2] and given[flag[1]] or nil }
    for part in (flag[2] and given[flag[1]] and given[flag[1]] .. "," or ""):gmatch "([^,]*)," do
      list[#list + 1] = tonumber(part) or part
    end
    options[flag[1]:gsub("%-", "_")] = list[2] and list or list[1]
  end
  return options
end

--- The words that flags.parse would read as these flags and this operand. Flags that are not in `keys` are left out.
---@param given table<string, any>
---@param keys Flag[]
---@param operand string
---@return string[]
function flags.as_words(given, keys, operand)
  local words = {}
  for _, flag in ipairs(keys) do
    for _, value in ipairs(flag.many and given[flag[1]] or { given[flag[1]] }) do
      words[#words + 1] = "--" .. flag[1] .. (flag[2] and "=" .. value or "")
    end
  end
  return table.move({ "--", operand }, 1, 2, #words + 1, words)
end

---@param command Command
---@return string
function flags.help(command)
  local lines = {
    ("Usage: lob %s %s[flags]"):format(command.name, command.operand and command.operand .. " " or ""),
    "",
    command.summary,
    "",
  }
  for _, flag in ipairs(command.flags) do
    local usage = ("%s--%s %s"):format(flag.short and flag.short .. ", " or "", flag[1], flag[2] or "")
    lines[#lines + 1] = ("  %-24s %s"):format(usage, flag.help)
  end
  return table.concat(lines, "\n")
end

return flags
