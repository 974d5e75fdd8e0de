-- Draws the ratios that ./dev bench printed.
local lob = require "lob"

local LEFT, RIGHT, TOP, ROW, LOW, HIGH = 150, 760, 62, 32, 0.1, 100

---@param ratio number
---@return number
local function place(ratio) return LEFT + (RIGHT - LEFT) * math.log(math.max(ratio, LOW) / LOW, HIGH / LOW) end

---@param text string
---@param x number
---@param y number
---@param color? string
local function label(text, x, y, color)
  lob.draw { text = text, pos = { x, y }, screen = true, font_size = 14, color = color }
end

lob.show { grid = false }
label("Times as fast as the peer. A tick marks the target.", LEFT, 30)
local y = TOP
for line in io.lines(lob.param("results", "build/benchmarks.txt")) do
  local name, ratio, target = line:match "^(.-)%s+([%d.]+)×%s+%a*%s?([%d.]*)"
  if name then
    local one, x = place(1), place(ratio + 0)
    local color = ratio + 0 >= (tonumber(target) or 1) and "blue" or "orange"
    lob.draw { polygon = { { one, y - 9 }, { x, y - 9 }, { x, y + 9 }, { one, y + 9 } }, screen = true, color = color }
    local tick = tonumber(target) and place(target + 0)
    if tick then lob.draw { line = { { tick, y - 13 }, { tick, y + 13 } }, screen = true, color = "black" } end
    label(name, 20, y + 5)
    label(("%.2g×"):format(ratio + 0), math.max(one, x, tick or 0) + 8, y + 5)
    y = y + ROW
  end
end
lob.draw { line = { { place(1), TOP - 18 }, { place(1), y - 12 } }, screen = true, width = 1 }
for _, ratio in ipairs { 0.1, 1, 10, 100 } do
  label(("%g×"):format(ratio), place(ratio) - 10, y + 10, "grey")
end
