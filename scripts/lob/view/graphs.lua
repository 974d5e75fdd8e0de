-- Graphs against time, along the bottom. Their cursor is the time that the scene shows.
local curves = require "lob.view.curves"
local format = require "lob.ui.format"
local instruments = require "lob.lab.instruments"

local MARGIN = 12
local SHORTEST = 110 -- points, for one graph
local SHAPE = 1.5 -- the width of one over its height, as near as may be
local LOW = 380 -- points, for the scene
local FLAT = 1e-4 -- of its size: a curve that varies by less is not blown up to fill the graph

local graphs = {}

--- The series that are on: the script's in its order, and then those that the user has added.
---@param view View
---@return (string|Probe)[]
function graphs.series(view)
  local list, listed = {}, {}
  for _, series in ipairs(view.stage.shown.graph or { "y", "vy" }) do
    if not listed[series] and (type(series) == "table" or view.chosen["graph " .. series] ~= false) then
      list[#list + 1] = series
    end
    listed[series] = true
  end
  for _, name in ipairs(instruments.series) do
    if not listed[name] and view.chosen["graph " .. name] then list[#list + 1] = name end
  end
  return list
end

--- Takes their room from `area`: the bottom, or the right if that would leave the scene too low. `panel` is the controls'.
---@param view View
---@param area Box
---@param panel? Box
---@return Box?
function graphs.plan(view, area, panel)
  if not view:shows "graph" then return nil end
  local bottom, width = area.y + area.h - MARGIN, math.max(240, math.min(0.3 * view.width, 400))
  local top, height = math.max(area.y, panel and panel.y + panel.h or 0) + MARGIN, math.min(210, view.height * 0.3)
  local count = math.max(#graphs.series(view), 1)
  if area.h - height < LOW and view.width - width > 1.3 * area.h and (bottom - top) / count >= SHORTEST then
    area.w = math.min(area.w, view.width - width - MARGIN - area.x)
    return { x = view.width - width - MARGIN, y = top, w = width, h = math.min(bottom - top, 260 * count) }
  end
  area.h = area.h - height - MARGIN
  local right = top > bottom - height and area.x + area.w or view.width
  return { x = area.x + MARGIN, y = bottom - height, w = right - area.x - 2 * MARGIN, h = height }
end

--- The ends of the value axis and its step. It takes in 0, and with nothing to show runs from 0 to 1.
---@param low number
---@param high number
---@param count number About how many steps there is room for.
---@return number low, number high, number step
function graphs.axis(low, high, count)
  if high - low < 1e-9 then high = low + 1 end
  local step = format.round_step((high - low) * (1 - FLAT) / math.max(2, math.floor(count)))
  local bottom = math.floor(low / step + 1e-3)
  return bottom * step, math.max(math.ceil(high / step - 1e-3), bottom + 1) * step, step
end

--- The graph's name, and each curve's with its present value, in as many lines as they need. Gives the last baseline.
---@param view View
---@param graph Graph
---@param box Box
---@param size number Of the values on its axis.
---@return number
local function paint_legend(view, graph, box, size)
  local ui, canvas, theme = view.ui, view.canvas, view.theme
  local title = ui:shorten(graph.unit and ("%s (%s)"):format(graph.label, graph.unit) or graph.label, 13, box.w, true)
  local x, y = box.x + canvas:measure(title, 13, true) + 10, box.y + 18
  ui:text(title, box.x, y, 13, theme.text, true)
  for _, curve in ipairs(graph) do
    local value = curve.at(view.now)
    local name = (graph[2] or curve.name ~= graph.label) and ui:shorten(curve.name, 12, 90) .. " " or ""
    local text, start =
      value and format.plain(math.abs(value) < FLAT * size and 0 or value) or "", canvas:measure(name, 12)
    local width = start + math.max(canvas:measure("−00.00", 12), canvas:measure(text, 12)) + 16
    if x + width > box.x + box.w then
      x, y = box.x, y + 15
    end
    if y > box.y + box.h / 2 then return y - 15 end
    if name .. text ~= "" then canvas:disc(x + 4, y - 4, 4, curve.color) end
    ui:text(name:sub(1, -2), x + 11, y, 12, theme.text)
    ui:text(text, x + 11 + start, y, 12, theme.text)
    x = x + width
  end
  return y
end

---@param view View
---@param graph Graph
---@param whole Box
local function paint_graph(view, graph, whole)
  local ui, canvas, theme, stage = view.ui, view.canvas, view.theme, view.stage
  local low, high, values = 0, 0, {}
  for i, curve in ipairs(graph) do
    values[i] = {}
    for k, time in ipairs(curve.times) do
      local value = curve.at(time) or false
      values[i][k], low, high = value, math.min(low, value or 0), math.max(high, value or 0)
    end
  end
  local top = paint_legend(view, graph, whole, high - low) + 12
  local box = { y = top, h = math.max(whole.y + whole.h - top - 22, 10) }
  local step
  low, high, step = graphs.axis(low, high, box.h / 24)
  ---@param value number
  ---@return string
  local function figure(value) return step >= 1e5 and format.plain(value) or format.exact(value) end
  local inset = math.max(
    canvas:measure(figure(low), 11),
    canvas:measure(figure(high), 11),
    canvas:measure(figure(step), 11),
    18
  ) + 6
  box.x, box.w = whole.x + inset, math.max(whole.w - inset - 8, 10)
  local first, last = stage:start_time(), stage:end_time()
  if last - first < 1e-9 * stage.rate or (stage.run and stage.run.event and not stage.finished) then
    last = first + format.round_step(math.max(last - first, stage.rate)) -- so that the axis does not creep
  end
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
    ui:text(figure(value), box.x - 6, y + 4, 11, theme.faint, false, 1)
  end
  local unit, length = format.time_unit(last)
  local tick = format.round_step((last - first) / length / math.max(2, math.floor(box.w / 60))) * length
  for i = math.ceil(first / tick), math.floor(last / tick + 1e-9) do
    ui:text(
      format.exact(i * tick / length, unit),
      (place(i * tick, 0)),
      box.y + box.h + 15,
      11,
      theme.faint,
      false,
      0.5
    )
  end
  for i = #graph, 1, -1 do
    local curve, line = graph[i], {}
    for k = 1, #curve.times + 1 do
      local value = values[i][k]
      if value then
        local count = #line
        line[count + 1], line[count + 2] = place(curve.times[k], value)
      elseif line[1] then
        canvas:line(line, curve.color, curve.dashed and 1.5 or 2, curve.dashed and "dashed" or nil)
        line = {}
      end
    end
    local value = curve.at(view.now)
    local x, y = place(math.min(view.now, curve.times[#curve.times] or 0), math.max(low, math.min(value or 0, high)))
    if value then canvas:disc(x, y, 3.5, curve.color) end
  end
  local cursor = place(view.now, 0)
  canvas:line({ cursor, box.y, cursor, box.y + box.h }, theme.faint, 1)
  local screen = view.screen
  if screen then
    local function drag(x) screen:seek(first + math.max(0, math.min(1, (x - box.x) / box.w)) * (last - first)) end
    ui:zone("graph of " .. graph.label, box, { drag = drag, unfocused = true })
  end
end

--- A switch for each series, over the top of the graphs.
---@param view View
---@param box Box
local function paint_chooser(view, box)
  local ui, on = view.ui, {}
  for _, series in ipairs(graphs.series(view)) do
    on[series] = true
  end
  local columns = math.max(2, math.min(6, math.floor((box.w - 16) / 100)))
  local rows = math.ceil(#instruments.series / columns)
  local card = {
    x = box.x + box.w - 100 * columns - 12,
    y = box.y < 36 * rows + 30 and box.y + 42 or box.y - 36 * rows - 18,
    w = 100 * columns + 12,
    h = 36 * rows + 12,
  }
  ui:card(card)
  for i, name in ipairs(instruments.series) do
    local chip =
      { x = card.x + 8 + (i - 1) % columns * 100, y = card.y + 8 + math.floor((i - 1) / columns) * 36, w = 96, h = 32 }
    ui:button("graph " .. name, chip, name, function() view.chosen["graph " .. name] = not on[name] end, on[name])
  end
end

---@param view View
---@param box Box
function graphs.paint(view, box)
  view.ui:card(box)
  local series, room = graphs.series(view), box.w - (view.screen and 40 or 8)
  local rows = math.max(1, math.min(#series, math.floor(math.sqrt(#series * box.h / room * SHAPE) + 0.5)))
  local columns = math.max(1, math.ceil(#series / rows))
  local width, height = room / columns, box.h / math.max(1, math.ceil(#series / columns))
  for i, each in ipairs(series) do
    local cell = {
      x = box.x + 12 + (i - 1) % columns * width,
      y = box.y + math.floor((i - 1) / columns) * height,
      w = width - 14,
      h = height,
    }
    paint_graph(view, curves.graph(view, each), cell)
  end
  if not view.screen then return end
  local function toggle() view.gear.choosing = not view.gear.choosing end
  view.ui:button(
    "choose graphs",
    { x = box.x + box.w - 38, y = box.y + 4, w = 34, h = 34 },
    "",
    toggle,
    view.gear.choosing
  )
  view.ui:text(
    "±",
    box.x + box.w - 21,
    box.y + 27,
    20,
    view.gear.choosing and view.theme.sky or view.theme.accent,
    true,
    0.5
  )
  if view.gear.choosing then paint_chooser(view, box) end
end

return graphs
