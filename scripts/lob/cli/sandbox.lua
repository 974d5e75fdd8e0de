-- The globals that a script sees: guarded unless it is trusted, and fresh for each run.
local core = require "lob.core"
local files = require "lob.files"
local flags = require "lob.cli.flags"
local system = require "lob.system"
local tables = require "lob.tables"

local LIBRARIES = { "coroutine", "debug", "io", "math", "os", "table", "utf8" }

local sandbox = {}

---@type Flag[]
sandbox.flags = {
  { "trust", help = "lets the script start programs, load native code and use any file" },
  { "time-limit", "S", help = "stops the script after this long; in a window, after this long in one stretch" },
  { "memory-limit", "MB", help = "stops the script at this much memory (default 2048)" },
}

local set_metatable = debug.setmetatable
local trusted = true
---@type table<string, any>
local clean
local strings = getmetatable ""
local clean_strings = tables.copy(strings)

--- Sets the guard and the limits, for the rest of the process.
---@param given table<string, any> The flags.
---@param folder string
function sandbox.set_up(given, folder)
  system.limit(
    flags.number(given, "time-limit", 1e-3, 1e9) or math.huge,
    flags.number(given, "memory-limit", 8, 1e7) or 2048
  )
  trusted, files.permit = given.trust == true, system.permit
  if not trusted then system.guard(folder) end
end

---@param target table
---@param source table
local function refill(target, source)
  for key in next, target do
    rawset(target, key, nil)
  end
  for key, value in next, source do
    rawset(target, key, value)
  end
end

--- A `package` and `require` of the script's own, which know nothing of the library's inner modules.
---@param folder string
---@param opened fun(file: string)
local function give_modules(folder, opened)
  local own = {
    path = ("%s?.lua;%s?/init.lua;%s"):format(folder, folder, trusted and package.path or "./?.lua;./?/init.lua"),
    cpath = trusted and package.cpath or "",
    config = package.config,
    loadlib = package.loadlib,
    preload = {},
    loaded = { _G = _G, lob = package.loaded.lob, string = _G.string },
  }
  ---@type table<string, any>, function
  local loaded, loadfile = own.loaded, _G.loadfile
  for _, name in ipairs(LIBRARIES) do
    _G[name] = tables.copy(clean[name])
    loaded[name] = _G[name]
  end
  own.searchpath = core.public(function(...)
    local file, problem = package.searchpath(...)
    if file then system.permit("package.searchpath", file) end
    return file, problem
  end)
  own.searchers = {
    function(name) return own.preload[name], ":preload:" end,
    function(name)
      local file, problem = package.searchpath(name, own.path)
      if not file then return problem end
      system.permit("require", file)
      opened(file)
      local chunk, flaw = loadfile(file)
      return chunk or error(flaw, 0), file
    end,
    trusted and function(name)
      package.cpath = own.cpath
      return (package.preload[name] or package.loaded[name]) and function() return require(name) end
        or package.searchers[3](name)
    end or nil,
  }
  loaded.package, _G.package = own, own
  _G.require = core.public(function(name)
    if loaded[core.check("require", "the name", name, "string")] then return loaded[name] end
    local misses = { ("module '%s' not found:"):format(name) }
    for _, searcher in ipairs(own.searchers) do
      local loader, detail = searcher(name)
      if type(loader) == "function" then
        local module = loader(name, detail)
        if module ~= nil or loaded[name] == nil then loaded[name] = module == nil or module end
        return loaded[name], detail
      end
      misses[#misses + 1] = type(loader) == "string" and loader or nil
    end
    return core.fail("require", table.concat(misses, "\n\t"))
  end)
end

--- Forgets the globals and modules of any earlier run. `opened` hears of each module's file.
---@param folder string
---@param opened fun(file: string)
function sandbox.reset(folder, opened)
  clean = clean or tables.copy(_G)
  set_metatable(_G, nil)
  refill(_G, clean)
  refill(clean.string, string)
  refill(strings, clean_strings)
  give_modules(folder, opened)
end

return sandbox
