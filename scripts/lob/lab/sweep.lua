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
  return setmetatable(columns, {
    __index = methods,
    __len = function() return #columns.range end,
    __tostring = function() return ("sweep: %d rows of %s"):format(#columns.range, table.concat(names, ", ")) end,
  })
end

---@param options? table
---@return lob.Sweep
function sweep.sweep(options)
  options = core.check("sweep", "the options", options or {}, "table")
  local flight, names, spreads, random = tables.copy(options, nil, { "count", "seed", "threads" }), {}, {}, false
  for key, value in pairs(flight) do
    if getmetatable(value) == Spread and type(key) == "string" then names[#names + 1] = key end
  end
  table.sort(names)
  for i, key in ipairs(names) do
    spreads[i], flight[key] = { key, table.unpack(flight[key]) }, flight[key][2]
    random = random or spreads[i][2] ~= "span"
    if key == "wind" or key == "vel" or key == "from" or key == "accel" or key == "force" then
      core.fail("sweep", key .. " can't be varied: only a number can")
    end
  end
  if options.count and not random then
    core.fail("sweep", "count goes with lob.normal or lob.uniform: a span has its own")
  end
  local count = core.check("sweep", "count", options.count or (random and 1000 or 1), { "integer", min = 1, max = 5e7 })
  local seed = core.check("sweep", "seed", options.seed or session.current.seed % 2e9, "integer")
  local threads = options.threads and core.check("sweep", "threads", options.threads, { "integer", min = 1, max = 256 })
  local columns = core.sweep(flight, spreads, count, seed, threads or 0)
  for _, name in ipairs { "range", "duration", "height", "x", "z" } do
    if name ~= "duration" or getmetatable(options.duration) ~= Spread then names[#names + 1] = name end
  end
  return as_result(columns, names)
end

return sweep
