-- What is on the instruments' cards: the free-body diagram, and the bars of energy and of momentum.
local Labels = require "lob.view.labels"
local core = require "lob.core"
local format = require "lob.ui.format"
local gauge = require "lob.view.gauge"
local themes = require "lob.ui.theme"
local vectors = require "lob.view.vectors"

local TITLE, ROW = 30, 24 -- points
local UNSEEN = 2e-4 -- of the most that there has been: less is the ripple of steps, and is shown as 0

---@class Bar
---@field name string
---@field value number
---@field color integer
---@field bold? boolean

--- One card: how tall it would like to be and how short it may be, and how to paint it.
---@class InstrumentCard
---@field height number
---@field least number
---@field paint fun(box: Box)

local cards = {}

--- The greatest size that each of some figures has had, over all that has happened, whether or not it was watched.
---@param view View
---@param key string
---@param figures fun(time: number): table<string, number>?
---@return table<string, number>
local function peaks(view, key, figures)
  local stage = view.stage
  stage.peaks = stage.peaks or {}
  local known = stage.peaks[key] or { time = stage:start_time(), sizes = {} }
  local times = stage.world and core.reading_times(stage.world, nil, known.time) or { 0 }
  stage.peaks[key], known.time, times[#times + 1] = known, stage:now(), view.now
  for _, time in ipairs(times) do
    for name, value in pairs(figures(time) or {}) do
      known.sizes[name] = math.max(known.sizes[name] or 0, value)
    end
  end
  return known.sizes
end

--- Bars to one scale, from `low` below zero to `high`.
---@param view View
---@param title string
---@param bars Bar[]
---@param high number
---@param low number
---@return InstrumentCard
local function bar_card(view, title, bars, high, low)
  high = math.max(high, 1e-12)
  ---@param box Box
  local function paint(box)
    local ui, canvas, theme = view.ui, view.canvas, view.theme
    local row, left, width = (box.h - TITLE - 6) / math.max(#bars, 1), box.x + 12, box.w - 24
    local zero = left + width * low / (high + low)
    ui:card(box, title)
    for i, bar in ipairs(bars) do
      local value, top = bar.value, box.y + TITLE + (i - 1) * row
      local length, text = width * value / (high + low), format.plain(value)
      canvas:panel(left, top + 1, width, row - 3, 3, theme.hover)
      if math.abs(length) > 0.5 then
        canvas:panel(math.min(zero, zero + length), top + 1, math.abs(length), row - 3, 3, themes.fade(bar.color, 0.55))
      end
      if low > UNSEEN * high then canvas:line({ zero, top, zero, top + row - 1 }, theme.axis, 1) end
      local room = width - 16 - canvas:measure(text, 13, true)
      ui:text(ui:shorten(bar.name, 13, room, bar.bold), left + 5, top + row / 2 + 4, 13, theme.text, bar.bold)
      ui:text(text, left + width - 5, top + row / 2 + 4, 13, theme.text, true, 1)
    end
  end
  return { height = TITLE + 6 + ROW * #bars, least = TITLE + 6 + 18 * #bars, paint = paint }
end

--- The colours of kinetic, potential, elastic and lost energy.
---@param theme Theme
---@return table<string, integer>
function cards.energy_colors(theme)
  return { kinetic = theme.series[3], potential = theme.series[1], elastic = theme.series[4], lost = theme.series[2] }
end

--- The total counts what was lost, so it changes only by what comes from outside.
---@param view View
---@return InstrumentCard?
function cards.energy(view)
  local reading, bars = gauge.total(view, view.now), {}
  if not reading then return nil end
  local colors, title = cards.energy_colors(view.theme), "Energy of " .. gauge.title(view) .. " (J)"
  local most = peaks(view, title, function(time)
    local own = gauge.total(view, time)
    local total = own and gauge.energy(own)
    return own
      and {
        high = math.max(own.kinetic, own.potential, own.elastic, own.lost, total, math.abs(own.received)),
        low = -math.min(own.potential, total),
        active = math.max(own.kinetic, own.elastic, own.lost),
        received = math.abs(own.received),
      }
  end)
  for i, name in ipairs { "kinetic", "potential", "elastic", "lost" } do
    bars[i] = { name = name, value = reading[name], color = colors[name] }
  end
  bars[5] = { name = "total", value = gauge.energy(reading), color = view.theme.axis, bold = true }
  if most.received > 10 * UNSEEN * most.active + 1e-12 * most.high then
    local name = reading.received < 0 and "passed on" or "received"
    bars[6] = { name = name, value = math.abs(reading.received), color = view.theme.series[5] }
  end
  for _, bar in ipairs(bars) do
    if math.abs(bar.value) < UNSEEN * most.active * (bar.bold and 5 or 0.05) then bar.value = 0 end
  end
  return bar_card(view, title, bars, most.high, most.low)
end

--- The total, and then each subject's own if there are several.
---@param view View
---@param time number
---@return lob.Vec[]
local function momenta(view, time)
  local total = gauge.total(view, time)
  local list = { total and total.vel * total.mass }
  for i, subject in ipairs(total and view.subjects[2] and view.stage.world and view.subjects or {}) do
    local reading = gauge.read(view, subject, time)
    list[i + 1] = reading and reading.vel * reading.mass or core.vec(0, 0)
  end
  return list
end

--- Along x, body by body, unless there has only been motion up and down; then the total along each axis that has any.
---@param view View
---@return InstrumentCard?
function cards.momentum(view)
  local list, bars, theme = momenta(view, view.now), {}, view.theme
  if not list[1] then return nil end
  local most = peaks(view, "momentum " .. #list .. gauge.title(view), function(time)
    local sizes = { x = 0, y = 0, z = 0, high = 0, low = 0 }
    for _, momentum in ipairs(momenta(view, time)) do
      for _, axis in ipairs { "x", "y", "z" } do
        sizes[axis] = math.max(sizes[axis], math.abs(momentum[axis]))
        sizes.high, sizes.low = math.max(sizes.high, momentum[axis]), math.max(sizes.low, -momentum[axis])
      end
    end
    return sizes
  end)
  local main = most.x < 1e-6 * most.y and "y" or "x"
  local askew = most.x + most.y + most.z > (1 + 10 * UNSEEN) * most[main]
  for i = 2, #list do
    local subject = view.subjects[i - 1]
    bars[i - 1] = {
      name = subject.name .. (askew and " along " .. main or ""),
      value = list[i][main],
      color = subject.color or theme.momentum,
    }
  end
  for _, axis in ipairs { "x", "y", "z" } do
    if axis == main or most[axis] > 10 * UNSEEN * most[main] then
      bars[#bars + 1] = {
        name = (list[2] and "total " or "") .. "along " .. axis,
        value = list[1][axis],
        color = theme.momentum,
        bold = true,
      }
    end
  end
  for _, bar in ipairs(bars) do
    if math.abs(bar.value) < UNSEEN * most[main] then bar.value = 0 end
  end
  return bar_card(view, "Momentum (kg·m/s)", bars, most.high, most.low)
end

---@param view View
---@return InstrumentCard?
function cards.forces(view)
  local subject, reading
  for _, each in ipairs(view.subjects) do
    if not reading then
      subject, reading = each, gauge.read(view, each, view.now)
    end
  end
  if not subject then return nil end
  ---@param box Box
  local function paint(box)
    view.ui:card(box, "Forces on " .. subject.name)
    local inner = { x = box.x + 2, y = box.y + TITLE - 4, w = box.w - 4, h = box.h - TITLE + 2 }
    local labels, largest = Labels.new(view, {}, inner), 1e-300
    local x, y, parts = inner.x + inner.w / 2, inner.y + inner.h / 2, reading and vectors.forces(view, reading) or {}
    labels.size, labels.paper = 12, view.theme.panel
    for _, part in ipairs(parts) do
      largest = math.max(largest, part.vector:length())
    end
    local scale = math.max(math.min(inner.w, inner.h) / 2 - 44, 14) / largest
    vectors.draw(view, x, y, parts, { scale = scale, color = view.theme.force, unit = "N", labels = labels })
    view.canvas:disc(x, y, 6, subject.color or view.theme.accent)
    labels:cover { x = x - 6, y = y - 6, w = 12, h = 12 }
    if reading and not parts[1] then labels:add { lines = { "no forces" }, x = x, y = y, color = view.theme.faint } end
    labels:paint()
  end
  return { height = 260, least = 170, paint = paint }
end

return cards
