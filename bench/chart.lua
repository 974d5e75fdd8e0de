-- Draws the ratios that ./dev bench printed.
local lob = require "lob"
local report = require "report"

local LEFT, RIGHT, ROW, LOW, HIGH = 215, 690, 18, 0.01, 100
local PANELS = {
  { bound = "least", title = "Times as fast: further right is better" },
  { bound = "most", title = "Cost: further left is better" },
}

---@param ratio number
---@return number
local function place(ratio)
  return LEFT + (RIGHT - LEFT) * math.log(math.min(math.max(ratio, LOW), HIGH) / LOW, HIGH / LOW)
end

---@param text string
---@param x number
---@param y number
---@param color? string
local function label(text, x, y, color)
  lob.draw { text = text, pos = { x, y }, screen = true, font_size = 12, color = color }
end

---@param from number
---@param to number
---@param y number
---@param color string
local function bar(from, to, y, color)
  local corners = { { from, y - 5 }, { to, y - 5 }, { to, y + 5 }, { from, y + 5 } }
  lob.draw { polygon = corners, screen = true, color = color }
end

--- A pale bar to the lowest run, a solid one over the range of the runs, and a tick at the target.
---@param row Row
---@param y number
local function draw_row(row, y)
  local low, high, tick = place(row.low), place(row.high), place(row.target)
  bar(LEFT, low, y, row.met and "#0072B250" or "#E69F0050")
  bar(low - 1.5, high + 1.5, y, row.met and "blue" or "orange")
  lob.draw { line = { { tick, y - 8 }, { tick, y + 8 } }, screen = true, color = "black" }
  label(row.name, 20, y + 4)
  label(row.text, math.max(high, tick) + 8, y + 4)
end

---@type table<string, Row[]>
local rows = { least = {}, most = {} }
for line in io.lines(lob.param("results", "build/benchmarks.txt")) do
  local row = report.parse(line)
  if row then table.insert(rows[row.bound], row) end
end

lob.show { grid = false }
label("Solid colour spans the runs, and is orange if any missed the target. A tick marks the target.", 20, 22, "grey")
local y = 50
for _, panel in ipairs(PANELS) do
  if rows[panel.bound][1] then
    label(panel.title, LEFT, y)
    for _, row in ipairs(rows[panel.bound]) do
      y = y + ROW
      draw_row(row, y)
    end
    for _, ratio in ipairs { 0.01, 0.1, 1, 10, 100 } do
      label(("%g"):format(ratio), place(ratio) - 3 * #("%g"):format(ratio), y + 24, "grey")
    end
    y = y + 54
  end
end
