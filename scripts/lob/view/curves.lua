-- The curves of each graph: a quantity against time, over as much of the timeline as has happened.
local cards = require "lob.view.cards"
local core = require "lob.core"
local gauge = require "lob.view.gauge"
local instruments = require "lob.lab.instruments"

local SAMPLES, MOST_VALUES = 160, 500

---@class Curve
---@field name string
---@field color integer
---@field times number[]
---@field at fun(time: number): number|false|nil It has none where there is nothing to measure.
---@field dashed? boolean

---@class Graph
---@field label string
---@field unit? string
---@field [integer] Curve

local curves = {}

--- Each one's unit, and how to get it from a position and a velocity.
local motions = {
  x = { "m", function(pos) return pos.x end },
  y = { "m", function(pos) return pos.y end },
  vx = { "m/s", function(_, vel) return vel.x end },
  vy = { "m/s", function(_, vel) return vel.y end },
  speed = { "m/s", function(_, vel) return vel:length() end },
  angle = { "°", function(_, vel) return vel:length() > 1e-6 and vel:angle() end },
}

--- The same, from a reading.
local readings = {
  ax = { "m/s²", function(reading) return gauge.acceleration(reading).x end },
  ay = { "m/s²", function(reading) return gauge.acceleration(reading).y end },
  acceleration = { "m/s²", function(reading) return gauge.acceleration(reading):length() end },
  spin = { "rad/s", function(reading) return reading.spin end },
  momentum = { "kg·m/s", function(reading) return reading.mass * reading.vel.x end },
}

---@param first number
---@param last number
---@return number[]
local function even_times(first, last)
  local times = {}
  for k = 0, SAMPLES do
    times[k + 1] = k < SAMPLES and first + (last - first) * k / SAMPLES or last
  end
  return times
end

--- When to read a subject, or with none the whole world: often, and either side of each hit.
---@param view View
---@param subject? Subject
---@return number[]
local function times_for(view, subject)
  local stage, arc = view.stage, subject and subject.arc
  if not stage.world then
    return even_times(
      0,
      math.min(
        arc and arc.path.duration or stage:end_time(),
        (stage.fired or stage.waiting) and stage:now() or math.huge
      )
    )
  end
  local first = stage:start_time()
  local times = core.reading_times(stage.world, subject and subject.body, first)
  if
    times[2]
    and (times[1] <= first + stage.rate / 30 or not subject or not view:state(subject.body, (first + times[1]) / 2))
  then
    return times
  end
  times = even_times(first, stage:now())
  for _, tick in ipairs(stage.flights.ticks) do
    if tick > first + 1e-6 and tick < stage:now() then table.move({ tick - 1e-6, tick }, 1, 2, #times + 1, times) end
  end
  table.sort(times)
  return times
end

---@param view View
---@param name string
---@return Graph
local function graph_subjects(view, name)
  local unit, read = table.unpack(motions[name] or readings[name])
  local graph = { label = name == "momentum" and "momentum along x" or name, unit = unit }
  for i, subject in ipairs(view.subjects) do
    ---@param time number
    ---@return number|false|nil
    local function at(time)
      if motions[name] then
        local pos, vel = gauge.state(view, subject, time)
        return pos and read(pos, vel)
      end
      local reading = gauge.read(view, subject, time)
      return reading and read(reading)
    end
    graph[i] =
      { name = subject.name, color = subject.color or view.theme.accent, times = times_for(view, subject), at = at }
  end
  return graph
end

--- A curve of the chosen bodies together, or of the whole system.
---@param view View
---@param name string
---@param color integer
---@param read fun(reading: Reading): number
---@param known table<number, Reading|false> Shared between a graph's curves.
---@return Curve
local function total_curve(view, name, color, read, known)
  ---@param time number
  ---@return number|false
  local function at(time)
    if known[time] == nil then known[time] = gauge.total(view, time) or false end
    return known[time] and read(known[time] --[[@as Reading]])
  end
  local times = times_for(view, not view.stage.world and view.subjects[1] or nil)
  return { name = name, color = color, times = times, at = at, dashed = name == "total" }
end

---@param view View
---@return Graph
local function graph_energy(view)
  local graph, colors, known = { label = "energy", unit = "J" }, cards.energy_colors(view.theme), {}
  for _, name in ipairs { "kinetic", "potential", "elastic", "lost" } do
    local curve, seen =
      total_curve(view, name, colors[name], function(reading) return reading[name] end, known), name == "kinetic"
    for _, time in ipairs(curve.times) do
      seen = seen or math.abs(curve.at(time) or 0) > 1e-6 * (graph[1].at(time) or 0) + 1e-9
    end
    graph[#graph + 1] = seen and curve or nil
  end
  graph[#graph + 1] = total_curve(view, "total", view.theme.text, gauge.energy, known)
  return graph
end

--- With a world it is what was read as the world ran. With none, the function is asked for each time.
---@param view View
---@param probe Probe
---@return Graph
local function graph_probe(view, probe)
  local curve = { name = probe.label, color = view.theme.accent, times = {} }
  if not view.stage.world then
    curve.times, curve.at = times_for(view), function(time) return instruments.read(probe, time) end
    return { curve, label = probe.label, unit = probe.unit }
  end
  local times, values, first = probe.times, probe.values, view.stage:start_time()
  local spacing, kept = ((times[#times] or 0) - first) / MOST_VALUES, -math.huge
  for i, time in ipairs(times) do
    if time >= first and (time - kept >= spacing or i == #times) then
      curve.times[#curve.times + 1], kept = time, time
    end
  end
  function curve.at(time)
    local low, high = 1, #times
    if high == 0 or time <= times[1] or time >= times[high] then
      return high > 0 and values[time <= times[1] and 1 or high]
    end
    while high - low > 1 do
      local middle = math.floor((low + high) / 2)
      low, high = times[middle] <= time and middle or low, times[middle] <= time and high or middle
    end
    local a, b = values[low], values[high]
    return a and b and a + (b - a) * (time - times[low]) / (times[high] - times[low])
  end
  return { curve, label = probe.label, unit = probe.unit }
end

---@param view View
---@param series string|Probe
---@return Graph
function curves.graph(view, series)
  if type(series) == "table" then return graph_probe(view, series) end
  if series == "energy" then return graph_energy(view) end
  local graph = graph_subjects(view, series --[[@as string]])
  if series == "momentum" and view.stage.world and (graph[2] or not view.measured) then
    graph[#graph + 1] = total_curve(view, "total", view.theme.text, readings.momentum[2], {})
  end
  return graph
end

return curves
