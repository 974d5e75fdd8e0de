-- `lob repl`: a prompt, with `lob` ready to hand.
local Script = require "lob.app.script"
local core = require "lob.core"
local system = require "lob.system"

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
---@return string?
local function complete(word, number)
  local stem, start = word:match "^(.-)([%w_]*)$"
  ---@type any
  local owner = _G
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
---@return function?, string?
local function compile(text)
  local chunk = load("return " .. text, "=input", "t")
  if chunk then return chunk end
  return load(text:find "^local [^\n]*=" and text:sub(7) or text:gsub("^local function", "function"), "=input", "t")
end

---@type Command
return {
  name = "repl",
  summary = "Opens a prompt, with line editing, history and completion.",
  flags = Script.flags,
  run = function(given)
    Script.new("repl", given):begin()
    rawset(_G, "lob", require "lob")
    local terminal, home, status, text = system.is_terminal(0), os.getenv "HOME", 0, nil
    if terminal then
      print(("lob %s. Tab completes, and Ctrl+D leaves. Try: lob.solve{to = {20, 0}}"):format(system.version))
    end
    while true do
      local line
      if terminal then
        line = system.prompt(text and "...> " or "lob> ", complete, home and home .. "/.lob_history")
      else
        line = io.stdin:read()
      end
      if not (line or text) then return terminal and 0 or status end
      text = (text and text .. "\n" or "") .. (line or "")
      local chunk, problem = compile(text)
      if chunk or not line or not (problem or ""):find "<eof>$" then
        local results = chunk and table.pack(pcall(chunk)) or { false, problem }
        for i = 2, results[1] and results.n or 0 do
          results[i] = select(2, pcall(show, results[i], 0))
        end
        if results[1] and results.n > 1 then print(table.unpack(results, 2, results.n)) end
        if not results[1] then io.stderr:write(Script.describe(results[2]), "\n") end
        status, text = results[1] and status or 1, nil
      end
    end
  end,
}
