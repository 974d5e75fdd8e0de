-- Graphs against time, along the bottom. Their cursor is the time that the scene shows.
local classroom = require "lob.lab.classroom"
local format = require "lob.ui.format"
local insets = require "lob.view.insets"

local SAMPLES, MOST_ARCS = 160, 3

local units = { x = "m", y = "m", vx = "m/s", vy = "m/s", energy = "J" }

local graphs = {}

--- The names of the series that are on, in their fixed order.
---@param view View
---@return string[]
function graphs.series(view)
  local asked, list = {}, {}
  for _, name in ipairs(view.stage.shown.graph or { "y", "vy" }) do
    asked[name] = true
  end
  for _, name in ipairs(classroom.series) do
    local chosen = view.chosen["graph " .. name]
    if chosen or (chosen == nil and asked[name]) then list[#list + 1] = name end
  end
  return list
end

--- Takes the graphs' room from the bottom of `area`.
---@param view View
---@param area Box
---@return Box?
function graphs.plan(view, area)
  if not view:shows "graph" then return nil end
  local height = math.min(200, area.h * 0.36)
  area.h = area.h - height - 12
  local box = { x = 12, y = area.y + area.h, w = view.width - 24, h = height }
  view.labels:cover(box)
  return box
end

---@param view View
---@param arc Arc
---@param name string
---@param t number
---@return number
local function value_at(view, arc, name, t)
  if name == "energy" then
    local kinetic, potential = insets.energy(view, arc, t)
    return kinetic + potential
  end
  local pos, vel = arc.path:at(t)
  return #name == 1 and pos[name] or vel[name:sub(2)]
end

--- Each arc as {t1, value1, t2, value2, ...}, with a sample either side of each hit; and the range of the values.
---@param view View
---@param name string
---@return number[][] curves, number low, number high
local function sample(view, name)
  local curves, low, high = {}, 0, 0
  for i = 1, math.min(#view.arcs, MOST_ARCS) do
    local arc, times, curve = view.arcs[i], {}, {}
    local duration = arc.path.duration
    for k = 0, SAMPLES do
      times[#times + 1] = duration * k / SAMPLES
    end
    for _, tick in ipairs(view.stage.flights.ticks) do
      local t = tick - arc.start
      if t > 1e-6 and t < duration - 1e-6 then table.move({ t - 1e-6, t + 1e-6 }, 1, 2, #times + 1, times) end
    end
    table.sort(times)
    for k, t in ipairs(times) do
      local value = value_at(view, arc, name, math.min(t, duration))
      curve[2 * k - 1], curve[2 * k] = arc.start + t, value
      low, high = math.min(low, value), math.max(high, value)
    end
    curves[i] = curve
  end
  return curves, low, high
end

---@param view View
---@param name string
---@param box Box
local function paint_graph(view, name, box)
  local ui, canvas, theme, stage = view.ui, view.canvas, view.theme, view.stage
  local curves, low, high = sample(view, name)
  local step = format.round_step(math.max(high - low, 1e-6) / math.max(2, math.floor(box.h / 36)))
  low, high =
    math.floor(low / step + 1e-3) * step,
    math.max(math.ceil(high / step - 1e-3), math.floor(low / step + 1e-3) + 1) * step
  local first, last = stage:start_time(), math.max(stage:end_time(), stage:start_time() + 1e-3)
  ---@param t number
  ---@param value number
  ---@return number, number
  local function place(t, value)
    return box.x + (t - first) / (last - first) * box.w, box.y + (high - value) / (high - low) * box.h
  end

  for i = 0, math.floor((high - low) / step + 0.5) do
    local value = (math.floor(low / step + 0.5) + i) * step
    local _, y = place(first, value)
    canvas:line({ box.x, y, box.x + box.w, y }, value == 0 and theme.axis or theme.grid, 1)
    ui:text(format.exact(value), box.x - 6, y + 4, 11, theme.faint, false, 1)
  end
  local tick = format.round_step((last - first) / math.max(2, math.floor(box.w / 60)))
  for i = math.ceil(first / tick), math.floor(last / tick + 1e-9) do
    ui:text(format.exact(i * tick, "s"), (place(i * tick, 0)), box.y + box.h + 15, 11, theme.faint, false, 0.5)
  end
  local title = ("%s (%s)"):format(name, units[name])
  for i = #curves, 1, -1 do
    local curve, arc = curves[i], view.arcs[i]
    for k = 1, #curve, 2 do
      curve[k], curve[k + 1] = place(math.max(first, math.min(curve[k], last)), curve[k + 1])
    end
    canvas:line(curve, arc.color or theme.accent, 2)
    local t = select(3, view:state_on(arc))
    local value = value_at(view, arc, name, t)
    local x, y = place(arc.start + t, value)
    canvas:disc(x, y, 3.5, arc.color or theme.accent)
    if i == 1 then title = ("%s = %s %s"):format(name, format.plain(value), units[name]) end
  end
  local cursor = place(view.now, 0)
  canvas:line({ cursor, box.y, cursor, box.y + box.h }, theme.faint, 1)
  ui:text(title, box.x, box.y - 10, 13, theme.text, true)
  local screen = view.screen
  if screen then
    local function drag(x) screen:seek(first + math.max(0, math.min(1, (x - box.x) / box.w)) * (last - first)) end
    ui:zone("graph of " .. name, box, { drag = drag, unfocused = true })
  end
end

---@param view View
---@param box Box
function graphs.paint(view, box)
  view.ui:card(box)
  local series, left = graphs.series(view), box.x
  if view.screen then
    left = left + 76
    for i, name in ipairs(classroom.series) do
      local on = table.concat(series, " "):find("%f[%a]" .. name .. "%f[%A]") ~= nil
      local row = (box.h - 16) / #classroom.series
      local chip = { x = box.x + 8, y = box.y + 8 + (i - 1) * row, w = 64, h = row - 3 }
      view.ui:button("series " .. name, chip, name, function() view.chosen["graph " .. name] = not on end, on)
    end
  end
  local width = (box.x + box.w - left) / math.max(#series, 1)
  for i, name in ipairs(series) do
    paint_graph(
      view,
      name,
      { x = left + (i - 1) * width + 48, y = box.y + 32, w = math.max(width - 70, 10), h = math.max(box.h - 56, 10) }
    )
  end
end

return graphs
