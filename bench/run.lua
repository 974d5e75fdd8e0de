-- ./dev bench [--set only=pile] [--set seed=N] [--set runs=N] [--set tiny=true]
local accuracy = require "accuracy"
local browser = require "browser"
local everyday = require "everyday"
local heaps = require "heaps"
local levels = require "levels"
local limits = require "limits"
local options = require "options"
local queries = require "queries"
local report = require "report"
local speed = require "speed"

---@class Benchmark
---@field name string
---@field group string
---@field measure fun(): Result[]? One that prints for itself gives nothing.
---@field untimed? boolean Every run would give the same, so it is made once.

---@type Benchmark[]
local benchmarks = {}

---@param group string
---@param names string Separated by spaces.
---@param measure table<string, function>|fun(name: string): Result[]? A function for each name, or one for all.
---@param how? { suffix: string?, untimed: boolean? }
local function add(group, names, measure, how)
  how = how or {}
  for name in names:gmatch "%S+" do
    table.insert(benchmarks, {
      name = name .. (how.suffix or ""),
      group = group,
      measure = type(measure) == "table" and measure[name] or function() return measure(name) end,
      untimed = how.untimed,
    })
  end
end

---@param name string
local function print_limit(name) print(("%-30s %s"):format(name, limits[name]())) end

local HEAPS = "pit pile wreck dominoes"
add("limits", "memory", print_limit, { untimed = true })
add("accuracy", "accuracy", accuracy, { untimed = true })
add("heaps", HEAPS .. " wall", heaps.speed)
add("heaps", "trails jointed threads", heaps)
add("growth", HEAPS, heaps.growth, { suffix = "_growth" })
add("overlap", HEAPS, heaps.overlap, { suffix = "_overlap", untimed = true })
add("everyday", "chain bridge bowling ragdolls pachinko press huddle", everyday)
add("queries", "ray preview_static preview_away preview_into deck", queries)
add("levels", "mesh_load mesh_throw carve scenery", levels)
add("flight", "rain sweep aim preview", speed)
add("browser", HEAPS .. " rain sweep spin_sweep", browser.speed, { suffix = "_browser" })
add("browser", "first_scene", browser)
add("limits", "hour", print_limit, { untimed = true })
add("limits", "rain_growth sleep drawing", limits)

---@param benchmark Benchmark
local function run(benchmark)
  local measures = {}
  for _ = 1, benchmark.untimed and 1 or options.runs do
    math.randomseed(options.seed)
    for i, result in ipairs(benchmark.measure() or {}) do
      measures[i] = measures[i] or {}
      table.insert(measures[i], result)
    end
  end
  for _, runs in ipairs(measures) do
    print(report.line(runs))
  end
  io.stdout:flush()
end

local known, found = {}, false
for i, benchmark in ipairs(benchmarks) do
  local starts_group = i == 1 or benchmarks[i - 1].group ~= benchmark.group
  table.insert(known, (starts_group and ("\n  %s: "):format(benchmark.group) or " ") .. benchmark.name)
  if options.only == "" or options.only == benchmark.name or options.only == benchmark.group then
    found = true
    run(benchmark)
  end
end
if not found then
  error(("only must name a group or a benchmark, got %s%s"):format(options.only, table.concat(known)), 0)
end
