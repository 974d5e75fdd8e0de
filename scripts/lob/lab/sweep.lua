-- lob.sweep, and the spreads that its keys can be.
local core = require "lob.core"
local csv = require "lob.lab.csv"
local files = require "lob.files"
local session = require "lob.session"
local tables = require "lob.tables"

local sweep = {}

local Spread = { __tostring = function(spread) return ("lob.%s(%g, %g)"):format(table.unpack(spread)) end }

---@param first number
---@param last number
---@param count integer
---@return lob.Spread
function sweep.span(first, last, count)
  core.check("span", "first", first, "number")
  core.check("span", "last", last, "number")
  return setmetatable(
    { "span", first, last, core.check("span", "count", count, { "integer", min = 1, max = 5e7 }) },
    Spread
  )
end

---@param mean number
---@param sd number
---@return lob.Spread
function sweep.normal(mean, sd)
  return setmetatable(
    { "normal", core.check("normal", "mean", mean, "number"), core.check("normal", "sd", sd, { "number", min = 0 }) },
    Spread
  )
end

---@param low number
---@param high number
---@return lob.Spread
function sweep.uniform(low, high)
  core.check("uniform", "low", low, "number")
  return setmetatable({ "uniform", low, core.check("uniform", "high", high, { "number", min = low }) }, Spread)
end

---@param columns table<string, lob.Column>
---@param names string[]
---@return lob.Sweep
local function as_result(columns, names)
  local methods = {}
  methods.csv = core.public(function(self, file)
    if self ~= columns then core.fail("csv", "call it with a colon, as in result:csv(file)") end
    files.permit("csv", core.check("csv", "file", file, "string"))
    local saved, problem = csv.write(file, names, #columns.range, function(row, name) return columns[name][row] end)
    if not saved then core.fail("csv", "can't write " .. problem) end
  end)
  for _, name in ipairs(names) do -- so that rows.wind.x is rows["wind.x"]
    local key, axis = name:match "^(.*)%.(.)$"
    if key then
      methods[key] = methods[key] or {}
      methods[key][axis] = columns[name]
    end
  end
  return setmetatable(columns, {
    __index = methods,
    __len = function() return #columns.range end,
    __tostring = function() return ("sweep: %d rows of %s"):format(#columns.range, table.concat(names, ", ")) end,
  })
end

local axes = { "x", "y", "z", x = 1, y = 2, z = 3 }
local vector_keys = { wind = true, vel = true, from = true, accel = true, force = true, spin = true, gravity = true }

--- Replaces each spread in `flight` with a number, and lists them as core.sweep takes them, in the order of their names.
---@param flight table
---@return table[]
local function take_spreads(flight)
  local spreads = {}
  for key, value in pairs(flight) do
    if getmetatable(value) == Spread and type(key) == "string" then
      if vector_keys[key] and key ~= "spin" and key ~= "gravity" then
        core.fail("sweep", ("%s is a vector, so a spread goes inside it, as in {%s, 0}"):format(key, value))
      end
      spreads[#spreads + 1], flight[key] = { key, value[1], value[2], value[3], value[4], key, 0 }, value[2]
    elseif vector_keys[key] and type(value) == "table" then
      flight[key] = tables.copy(value)
      for place, part in pairs(value) do
        local axis = getmetatable(part) == Spread and axes[place] and (math.tointeger(place) or axes[place])
        if axis then
          spreads[#spreads + 1] = { key .. "." .. axes[axis], part[1], part[2], part[3], part[4], key, axis }
          flight[key][place] = part[2]
        end
      end
    end
  end
  table.sort(spreads, function(a, b) return a[1] < b[1] end)
  return spreads
end

---@param options? table
---@return lob.Sweep
function sweep.sweep(options)
  options = core.check("sweep", "the options", options or {}, "table")
  local flight, names, random = tables.copy(options, nil, { "count", "seed", "threads" }), {}, false
  local spreads = take_spreads(flight)
  for i, spread in ipairs(spreads) do
    names[i], random = spread[1], random or spread[2] ~= "span"
  end
  if options.count and not random then
    core.fail("sweep", "count goes with lob.normal or lob.uniform: a span has its own")
  end
  local count = core.check("sweep", "count", options.count or (random and 1000 or 1), { "integer", min = 1, max = 5e7 })
  local seed = core.check("sweep", "seed", options.seed or session.current.seed % 2e9, "integer")
  local threads = options.threads and core.check("sweep", "threads", options.threads, { "integer", min = 1, max = 256 })
  local columns = core.sweep(flight, spreads, count, seed, threads or 0)
  for _, name in ipairs { "range", "duration", "height", "x", "z", "landing_speed", "landing_angle" } do
    if name ~= "duration" or getmetatable(options.duration) ~= Spread then names[#names + 1] = name end
  end
  return as_result(columns, names)
end

return sweep
