-- Lays out the printed lines at the top left, and the instruments' cards: down the left, or along the bottom of a narrow picture.
local cards = require "lob.view.cards"

local MARGIN, GAP, LINE, CARD_W = 12, 8, 20, 224

---@class Insets
---@field lines string[]
---@field log? Box
---@field cards InstrumentCard[]
---@field boxes Box[]

local insets = {}

---@param view View
---@param area Box
---@param plan Insets
local function plan_log(view, area, plan)
  local width = 0
  for _, printed in ipairs(view:hides "tools" and {} or view.stage.lines) do
    for _, line in ipairs(view.ui:wrap(printed, 14, math.min(area.w - 2 * MARGIN - 24, 820))) do
      table.insert(plan.lines, line)
    end
  end
  while #plan.lines > math.max(2, math.min(7, area.h / 85)) do
    table.remove(plan.lines, 1)
  end
  for _, line in ipairs(plan.lines) do
    width = math.max(width, view.canvas:measure(line, 14))
  end
  plan.log = plan.lines[1] and { x = area.x + MARGIN, y = area.y + MARGIN, w = width + 24, h = #plan.lines * LINE + 16 }
end

--- As many to a column as fit at their least heights.
---@param area Box
---@param plan Insets
---@param width number Of a card.
local function plan_columns(area, plan, width)
  local room, first = area.h - 2 * MARGIN + GAP, 1
  while plan.cards[first] do
    local last, least, wanted = first - 1, 0, 0
    repeat
      last = last + 1
      least, wanted = least + plan.cards[last].least + GAP, wanted + plan.cards[last].height + GAP
    until not plan.cards[last + 1] or least + plan.cards[last + 1].least + GAP > room
    local share, y = math.min(1, (room - least) / math.max(wanted - least, 1)), area.y + MARGIN
    for i = first, last do
      local card = plan.cards[i]
      plan.boxes[i] =
        { x = area.x + MARGIN, y = y, w = width, h = card.least + math.max(share, -0.3) * (card.height - card.least) }
      y = y + plan.boxes[i].h + GAP
    end
    area.x, area.w, first = area.x + MARGIN + width, area.w - MARGIN - width, last + 1
  end
end

---@param area Box
---@param plan Insets
local function plan_row(area, plan)
  local width, height = math.min((area.w - 2 * MARGIN + GAP) / #plan.cards - GAP, 1.4 * CARD_W), 0
  for _, card in ipairs(plan.cards) do
    height = math.max(height, card.least, math.min(card.height, area.h * 0.3))
  end
  area.h = area.h - height - MARGIN
  for i, card in ipairs(plan.cards) do
    plan.boxes[i] = {
      x = area.x + MARGIN + (i - 1) * (width + GAP),
      y = area.y + area.h,
      w = width,
      h = math.min(height, card.height),
    }
  end
end

--- Takes the cards' room from `area`, and sets the camera's headroom to clear the printed lines. Cards that need the
--- height push aside any graphs that are under them.
---@param view View
---@param area Box
---@param graphs? Box
---@return Insets
function insets.plan(view, area, graphs)
  local plan = { lines = {}, cards = {}, boxes = {} }
  for _, name in ipairs { "forces", "energy", "momentum" } do
    plan.cards[#plan.cards + 1] = view:shows(name) and cards[name](view) or nil
  end
  local needed = MARGIN
  for _, card in ipairs(plan.cards) do
    needed = needed + (card.least + card.height) / 2 + GAP
  end
  if plan.cards[1] and area.w < 1.1 * area.h and (area.w < 560 or area.h > 700) then
    area.h = area.h - (graphs and GAP or 0)
    plan_row(area, plan)
  else
    local extra = graphs and graphs.y >= area.y + area.h - 1 and needed > area.h and graphs.h + MARGIN or 0
    area.h = area.h + extra
    plan_columns(area, plan, math.min(CARD_W, math.max(0.24 * view.width, 170)))
    area.h = area.h - extra
    if graphs and extra > 0 then
      graphs.x, graphs.w = area.x + MARGIN, graphs.x + graphs.w - area.x - MARGIN
    end
  end
  plan_log(view, area, plan)
  view.camera.headroom = plan.log and plan.log.h + GAP or 0
  if plan.log then view.labels:cover(plan.log) end
  for _, each in ipairs(plan.boxes) do
    view.labels:cover(each)
  end
  return plan
end

---@param view View
---@param plan Insets
function insets.paint(view, plan)
  if plan.log then view.ui:card(plan.log) end
  for i, line in ipairs(plan.lines) do
    view.ui:text(line, plan.log.x + 12, plan.log.y + 3 + i * LINE, 14, view.theme.text)
  end
  for i, card in ipairs(plan.cards) do
    card.paint(plan.boxes[i])
  end
end

return insets
