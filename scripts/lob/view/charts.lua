-- Draws the charts of lob.plot.
local axes = require "lob.view.chart_axes"
local format = require "lob.ui.format"
local gfx = require "lob.gfx"
local themes = require "lob.ui.theme"

local charts = {}

-- Five stops along viridis, whose lightness rises evenly for every kind of colour vision.
local ramp = { { 68, 1, 84 }, { 59, 82, 139 }, { 33, 145, 140 }, { 94, 201, 98 }, { 253, 231, 37 } }

---@param share number
---@return integer
local function heat_color(share)
  local stop = math.min(#ramp - 1, 1 + math.floor(share * (#ramp - 1)))
  local rest, color = share * (#ramp - 1) - stop + 1, 0
  for channel = 1, 3 do
    color = (color + math.floor(ramp[stop][channel] * (1 - rest) + ramp[stop + 1][channel] * rest)) * 256
  end
  return color + 255
end

---@param canvas Canvas
---@param series Series
---@param color integer
---@param place fun(x: number, y: number): number, number
---@param z Range
local function paint_series(canvas, series, color, place, z)
  local line, dense = {}, #series.x > 150
  for i, value in ipairs(series.x) do
    local x, y = place(value, series.y[i])
    if series.kind == "heat" or series.kind == "bars" then
      local half_x, half_y = (series.width or series["x_cell"]) / 2, (series["y_cell"] or 0) / 2
      local left, top = place(value - half_x, series.y[i] + half_y)
      local right, bottom = place(value + half_x, series.width and 0 or series.y[i] - half_y)
      local fill = series.z and heat_color((series.z[i] - z.low) / (z.high - z.low)) or themes.fade(color, 0.8)
      canvas:panel(
        left,
        top,
        right - left - (series.width and math.min(2, (right - left) / 4) or 0),
        bottom - top,
        0,
        fill
      )
    elseif series.kind == "points" then
      canvas:disc(x, y, dense and 1.75 or 3.5, dense and series.ellipse and themes.fade(color, 0.45) or color)
    else
      line[2 * i - 1], line[2 * i] = x, y
    end
    if series.error then
      local top, bottom =
        select(2, place(value, series.y[i] + series.error[i])), select(2, place(value, series.y[i] - series.error[i]))
      canvas:line({ x, top, x, bottom }, color, 1.25)
      canvas:line({ x - 3, top, x + 3, top }, color, 1.25)
      canvas:line({ x - 3, bottom, x + 3, bottom }, color, 1.25)
    end
  end
  canvas:line(line, color, 2)
end

---@param canvas Canvas
---@param theme Theme
---@param chart Chart
---@param box Box
local function paint_chart(canvas, theme, chart, box)
  chart["ranges"] = chart["ranges"] or axes.measure(chart)
  local ranges, heat = chart["ranges"], chart[1].z ~= nil
  ---@param text? string
  ---@param x number
  ---@param y number
  ---@param align number
  ---@param size? number
  local function write(text, x, y, align, size)
    if text then
      canvas:text(
        text,
        x - align * canvas:measure(text, size or 12, size == 16),
        y,
        size or 12,
        size and theme.text or theme.faint,
        size == 16
      )
    end
  end
  local top = chart.title and 68 or 42
  local frame = {
    x = box.x + 68,
    y = box.y + top,
    w = math.max(box.w - (heat and 160 or 92), 20),
    h = math.max(box.h - top - 54, 20),
  }
  if chart.equal then ranges = axes.equalize(ranges, frame) end
  ---@param x number
  ---@param y number
  ---@return number, number
  local function place(x, y)
    return frame.x + frame.w * axes.share(ranges.x, x), frame.y + frame.h * (1 - axes.share(ranges.y, y))
  end
  canvas:panel(box.x, box.y, box.w, box.h, 8, theme.panel, theme.edge)
  write(chart.title, box.x + 16, box.y + 28, 0, 16)
  write(chart.y_label, box.x + 16, frame.y - 14, 0, 13)
  write(chart.x_label, frame.x + frame.w / 2, frame.y + frame.h + 40, 0.5, 13)
  for _, value in ipairs(axes.ticks(ranges.x, 70 / frame.w)) do
    local x = place(value, 0)
    canvas:line({ x, frame.y, x, frame.y + frame.h + 4 }, value == 0 and theme.axis or theme.grid, 1)
    write(format.exact(value), x, frame.y + frame.h + 19, 0.5)
  end
  for _, value in
    ipairs(
      axes.ticks(
        ranges.y,
        math.max(34 / frame.h, chart[1].kind == "bars" and not chart.y_log and 1 / (ranges.y.high - ranges.y.low) or 0)
      )
    )
  do
    local _, y = place(0, value)
    canvas:line({ frame.x - 4, y, frame.x + frame.w, y }, value == 0 and theme.axis or theme.grid, 1)
    write(format.exact(value), frame.x - 8, y + 4, 1)
  end
  canvas:line({ frame.x, frame.y, frame.x, frame.y + frame.h, frame.x + frame.w, frame.y + frame.h }, theme.axis, 1)

  local legend = frame.x + frame.w
  local limited = chart.x_range or chart.y_range or chart.y_log
  if limited then canvas:clip(frame.x, frame.y, frame.w, frame.h) end
  for i, series in ipairs(chart) do
    paint_series(canvas, series, series.color or theme.series[(i - 1) % #theme.series + 1], place, ranges.z)
  end
  for i, series in ipairs(chart) do
    local outline = {}
    for k, x in ipairs(series.ellipse and series.ellipse.x or {}) do
      outline[2 * k - 1], outline[2 * k] = place(x, series.ellipse.y[k])
    end
    canvas:line(outline, themes.darken(series.color or theme.series[(i - 1) % #theme.series + 1]), 2)
  end
  if limited then canvas:clip(0, 0, math.huge, math.huge) end
  for i = #chart, 1, -1 do
    local label = chart[i].label
    if label and legend - canvas:measure(label, 13) > frame.x + canvas:measure(chart.y_label or "", 13) - 20 then
      write(label, legend, frame.y - 14, 1, 13)
      legend = legend - canvas:measure(label, 13) - 32
      canvas:disc(legend + 22, frame.y - 18.5, 4.5, chart[i].color or theme.series[(i - 1) % #theme.series + 1])
    end
  end
  if not heat then return end
  local x = frame.x + frame.w + 18
  for i = 0, 47 do
    canvas:panel(x, frame.y + frame.h * i / 48, 14, frame.h / 48, 0, heat_color(1 - (i + 0.5) / 48))
  end
  for _, value in ipairs(axes.ticks(ranges.z, 40 / frame.h)) do
    write(
      format.exact(value),
      x + 20,
      frame.y + 4 + frame.h * (ranges.z.high - value) / (ranges.z.high - ranges.z.low),
      0
    )
  end
  write(chart.z_label, box.x + box.w - 16, frame.y - 14, 1, 13)
end

--- Side by side if there is the width for it, and else one above another.
---@param canvas Canvas
---@param theme Theme
---@param list Chart[]
---@param area Box
function charts.paint(canvas, theme, list, area)
  local columns = math.min(#list, area.w > 1.3 * area.h and 2 or 1)
  local w, h = (area.w - 12) / columns, (area.h - 12) / math.ceil(#list / columns)
  for i, chart in ipairs(list) do
    paint_chart(canvas, theme, chart, {
      x = area.x + 12 + (i - 1) % columns * w,
      y = area.y + 12 + math.floor((i - 1) / columns) * h,
      w = w - 12,
      h = h - 12,
    })
  end
end

---@param list Chart[]
---@param file string
---@return boolean?, string?
function charts.save(list, file)
  local canvas, area = gfx.canvas(), { x = 0, y = 0, w = #list > 1 and 1200 or 800, h = #list > 2 and 900 or 520 }
  canvas:clear(area.w, area.h, themes.light.sky)
  charts.paint(canvas, themes.light, list, area)
  if file:lower():find "%.svg$" then return canvas:save_svg(1, file) end
  return canvas:save_png(1.5, file)
end

return charts
