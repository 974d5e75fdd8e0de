-- Lines typed at a prompt: compiling, completing, and showing their values.
local Script = require "lob.cli.script"
local core = require "lob.core"
local system = require "lob.system"

local prompt = {}

---@param value table
---@return string[]
local function named_keys(value)
  local names = {}
  for key in pairs(value) do
    if type(key) == "string" then names[#names + 1] = key end
  end
  table.sort(names)
  return names
end

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  if type(value) == "string" then return depth > 0 and ("%q"):format(value) or value end
  local meta = getmetatable(value)
  if type(value) ~= "table" or (type(meta) == "table" and meta.__tostring) then return tostring(value) end
  if depth > 1 then return "{...}" end
  local parts = {}
  for i = 1, math.min(#value, 30) do
    parts[i] = show(value[i], depth + 1)
  end
  if #value > 30 then parts[#parts + 1] = ("... %d in all"):format(#value) end
  for _, name in ipairs(named_keys(value)) do
    parts[#parts + 1] = name .. " = " .. show(value[name], depth + 1)
  end
  local line = table.concat(parts, ", ")
  return (depth > 0 or #line < 100) and "{" .. line .. "}" or "{\n  " .. table.concat(parts, ",\n  ") .. ",\n}"
end

--- The `number`th way to finish a word such as "world:sp".
---@param word string
---@param number integer
---@param scope? table
---@return string?
function prompt.complete(word, number, scope)
  local stem, start = word:match "^(.-)([%w_]*)$"
  ---@type any
  local owner = scope or _G
  for name in stem:gmatch "[%w_]+" do
    owner = owner[name]
  end
  local names = type(owner) == "table" and named_keys(owner) or core.members(owner)
  for _, name in ipairs(names) do
    if name:sub(1, #start) == start then number = number - 1 end
    if number == 0 then return stem .. name end
  end
end

--- An expression is tried first, so that its value is shown. `local` is dropped, or it would last for one line.
---@param text string
---@param scope table
---@return function?, string?
function prompt.compile(text, scope)
  local chunk = load("return " .. text, "=input", "t", scope)
  if chunk then return chunk end
  return load(
    text:find "^local [^\n]*=" and text:sub(7) or text:gsub("^local function", "function"),
    "=input",
    "t",
    scope
  )
end

--- Runs a compiled line. The text is its values, if it has any, or its error.
---@param chunk function
---@param attend? fun(): string?
---@return boolean ok, string? text
function prompt.evaluate(chunk, attend)
  local ok, text = system.watch(attend, function()
    local results = table.pack(chunk())
    for i = 1, results.n do
      results[i] = tostring(select(2, pcall(show, results[i], 0)))
    end
    return results.n > 0 and table.concat(results, "\t", 1, results.n) or nil
  end)
  return ok, ok and text or not ok and Script.describe(text) or nil
end

return prompt
