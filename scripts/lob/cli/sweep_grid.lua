-- The combinations of values that the --vary flags of `lob sweep` stand for.
local csv = require "lob.lab.csv"
local flags = require "lob.cli.flags"

local MOST_RUNS = 1e6

---@class Axis
---@field name string
---@field count integer
---@field value fun(index: integer): string From 0.

---@class Grid
---@field [integer] Axis
---@field total integer Runs in all.

local grid = {}

---@param text string
---@return Axis
local function read_axis(text)
  local name, spec = text:match "^([^=]+)=(.+)$"
  if not name then flags.misuse("--vary needs NAME=FIRST:LAST:COUNT or NAME=A,B,C, got %s", text) end
  if not spec:find ":" then
    local values = {}
    for value in spec:gmatch "[^,]+" do
      values[#values + 1] = value
    end
    return { name = name, count = #values, value = function(index) return values[index + 1] end }
  end
  local first, last, count = spec:match "^([^:]*):([^:]*):([^:]*)$"
  first, last, count = tonumber(first or ""), tonumber(last or ""), math.tointeger(tonumber(count or "") or 0) or 0
  if not (first and last and count >= 1 and count <= MOST_RUNS) then
    flags.misuse("--vary %s needs FIRST:LAST:COUNT, with a count from 1 to %d, got %s", name, MOST_RUNS, spec)
  end
  return {
    name = name,
    count = count,
    value = function(index)
      return csv.number(tonumber(("%.15g"):format(first + (last - first) * index / math.max(count - 1, 1))) or 0)
    end,
  }
end

---@param texts? string[] The values of --vary.
---@return Grid
function grid.read(texts)
  local axes, seen = { total = 1 }, {}
  if not texts then flags.misuse "sweep needs --vary NAME=FIRST:LAST:COUNT" end
  for i, text in ipairs(texts or {}) do
    local axis = read_axis(text)
    if seen[axis.name] then flags.misuse("--vary %s is given twice", axis.name) end
    axes[i], seen[axis.name], axes.total = axis, true, axes.total * axis.count
    if axes.total > MOST_RUNS or axes.total == 0 then flags.misuse("a sweep must have from 1 to %d runs", MOST_RUNS) end
  end
  return axes
end

--- The values of run number `run`, from 0. The first axis varies slowest.
---@param axes Grid
---@param run integer
---@return table<string, string> settings, string[] assignments Each as NAME=VALUE.
function grid.settings(axes, run)
  local settings, assignments = {}, {}
  for i = #axes, 1, -1 do
    local axis = axes[i]
    settings[axis.name], run = axis.value(run % axis.count), math.floor(run / axis.count)
    assignments[i] = axis.name .. "=" .. settings[axis.name]
  end
  return settings, assignments
end

return grid
