-- Finds the files that a script uses: those that it opens in a trial run, and any that its text names.
local Script = require "lob.cli.script"
local files = require "lob.files"
local flags = require "lob.cli.flags"
local system = require "lob.system"

--- The files that the quoted strings in this Lua text could stand for, as files or as modules.
---@param text string
---@return string[]
local function named_in(text)
  local names = {}
  for _, pattern in ipairs { '"([^"\n]+)"', "'([^'\n]+)'" } do
    for name in text:gmatch(pattern) do
      names[#names + 1] = name:find "%.%w+$" and name or nil
    end
  end
  for module in text:gmatch "require[%s(,]*[\"']([%w_.%-/]+)" do
    local path = module:gsub("%.", "/")
    table.move({ path .. ".lua", path .. "/init.lua" }, 1, 2, #names + 1, names)
  end
  return names
end

---@param name string
---@return boolean
local function is_inside(name) return not (name:find "^/" or ("/" .. name):find "/%.%./") end

---@param path string
---@return boolean
local function may_take(path) return not path:find "^/dev/" and pcall(files.permit, "pack", path) and files.exists(path) end

--- The bytes of the script and of each file, by the name that finds it from the script's folder.
---@param script Script
---@param given table<string, any> The flags.
---@return table<string, string>
return function(script, given)
  local taken = {}
  local take

  ---@param name string
  ---@param bytes string
  local function keep(name, bytes)
    taken[name] = bytes
    for _, named in ipairs(name:find "%.lua$" and named_in(bytes) or {}) do
      for _, path in ipairs(is_inside(named) and { script.folder .. named, named } or {}) do
        if may_take(path) and files.read(path) then take(path) end
      end
    end
  end

  ---@param path string
  function take(path)
    local name = (path:sub(1, #script.folder) == script.folder and path:sub(#script.folder + 1) or path):gsub(
      "^%./",
      ""
    )
    if taken[name] then return end
    local bytes, problem = files.read(path)
    if not bytes then error("lob: can't pack " .. problem, 0) end
    if not is_inside(name) then
      error(("lob: can't pack %s: it must be in the script's folder, and be named from there"):format(path), 0)
    end
    keep(name, bytes)
  end

  local report = system.run_isolated("lob.cli.trial", flags.as_words(given, Script.flags, script.file))
  local problem = report:match "^[^\0]+"
  if problem then error(problem, 0) end
  keep(script.name .. ".lua", script.source or assert(files.read(script.file)))
  for path in report:gmatch "\0([^\0]+)" do
    if may_take(path) then take(path) end
  end
  for _, path in ipairs(given.with or {}) do
    take(path)
  end
  return taken
end
