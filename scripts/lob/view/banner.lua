-- The banner over a lesson's scene: its title, its question, the Fire button and the result.
local lesson = require "lob.lab.lesson"

local MARGIN, PAD, BUTTON = 12, 18, 128

--- What the banner says. A page shows the same in its own elements.
---@class Banner
---@field title? string
---@field text? string The question, or the result's headline.
---@field detail? string The result's explanation.
---@field choices? string[] To be chosen from now.
---@field numeric? boolean A number is to be given now.
---@field unit? string
---@field note? string What was predicted, and once there is a result its mark.
---@field mark? "right"|"wrong"
---@field button? string
---@field concluded? boolean

local banner = {}

---@param question Question
---@param value any
---@return string
local function quote(question, value)
  return (question.choices and "“%s”" or "%s"):format(lesson.spell(question, value))
end

local units = { m = true, cm = true, km = true, s = true, g = true, kg = true, J = true, N = true }

--- So that no line breaks between a number and its unit.
---@param text string
---@return string
local function keep_units(text)
  return (text:gsub("(%d) (%a+)", function(digit, word) return units[word] and digit .. "\194\160" .. word end))
end

--- Nil if there is nothing to say. The mark waits for the result, or for the script's end.
---@param stage Stage
---@return Banner?
function banner.describe(stage)
  local question, waiting, result = stage.question, stage.waiting, stage.result
  local self = { title = stage.title, text = question and question.text, button = waiting and waiting.button }
  if waiting and not waiting.button then
    self.choices, self.numeric, self.unit = waiting.choices, not waiting.choices, waiting.unit
    if result then self.note = result.headline .. " " .. (result.explanation or "") end -- of the question before
    self.text = keep_units(waiting.text)
    return self
  end
  if result and not waiting then
    self.text, self.detail, self.concluded = result.headline, result.explanation, true
  end
  if stage.fired and stage.finished then self.button = stage.fired .. " again" end
  local right = question and stage.said and lesson.mark(question, stage.said)
  if question and stage.said then
    self.note = "You said " .. quote(question, stage.said) .. "."
    if right ~= nil and (self.concluded or stage.finished) then
      local answer = quote(question, question.answer)
      local verdict = answer == quote(question, stage.said) and "Right!"
        or (right and "Close enough: it is %s." or "The answer is %s."):format(answer)
      self.note, self.mark = self.note .. " " .. verdict, right and "right" or "wrong"
    end
  end
  for _, key in ipairs { "text", "detail", "note" } do
    self[key] = self[key] and keep_units(self[key])
  end
  return (stage.title or waiting or result or stage.fired or right ~= nil) and self or nil
end

--- Text that has been wrapped and placed, and the boxes of the choices, all from the banner's top left.
---@class BannerPlan
---@field words Banner
---@field box Box
---@field zoom number
---@field button_width number
---@field lines { text: string, y: number, size: number, color: integer, bold: boolean? }[]
---@field answers Box[]

--- All in a row if they fit, or else as many to a row as do.
---@param view View
---@param plan BannerPlan
---@param y number
---@return number y Below them.
local function plan_answers(view, plan, y)
  local words, room, height, widest = plan.words, plan.box.w - 2 * PAD + 8, 42 * plan.zoom, 0
  for _, choice in ipairs(words.choices or {}) do
    widest = math.max(widest, view.canvas:measure(choice, 17 * plan.zoom) + 58)
  end
  local count = words.choices and #words.choices or 1
  local rows = math.ceil(count / math.max(1, math.floor(room / math.max(widest, 1))))
  local columns = math.ceil(count / rows)
  local width = math.min(room / columns, words.choices and math.max(widest + 30, 170) or 228)
  for i = 0, count - 1 do
    plan.answers[i + 1] =
      { x = PAD + i % columns * width, y = y + 10 + math.floor(i / columns) * (height + 6), w = width - 8, h = height }
  end
  return y + 4 + rows * (height + 6)
end

--- Takes the banner's room from the top of `area`. Its type is large already, so large type adds little to it.
---@param view View
---@param area Box
---@return BannerPlan?
function banner.plan(view, area)
  local words, theme = banner.describe(view.stage), view.theme
  if not words then return nil end
  local zoom = math.min(1, math.max(0.7, math.min(area.w / 900, area.h / 600)))
  local box = { x = area.x + MARGIN, y = area.y + MARGIN, w = area.w - 2 * MARGIN, h = 0 }
  local plan, y = { words = words, box = box, zoom = zoom, button_width = 0, lines = {}, answers = {} }, 9 * zoom
  local wanted = math.max(BUTTON * zoom, view.canvas:measure(words.button or "", 19 * zoom, true) + 28)
  plan.button_width = math.min(wanted, box.w / 3)
  local room = box.w - 2 * PAD - (words.button and view.screen and plan.button_width + 12 * zoom or 0)
  local alone = not (words.text or words.note)
  for _, part in ipairs {
    {
      words.title or not words.concluded and words.text and "Predict",
      alone and 24 or 15,
      alone and theme.text or theme.accent,
      true,
    },
    { words.text, 22, theme.text, words.concluded },
    { words.detail, 18, theme.text },
    {
      words.note and ({ right = "✓ ", wrong = "✗ ", [""] = "" })[words.mark or ""] .. words.note,
      17,
      words.mark == "right" and theme.right or words.mark and theme.alarm or theme.faint,
      words.mark ~= nil,
    },
  } do
    local text, size, color, bold = part[1], part[2] * zoom, part[3], part[4]
    for paragraph in (text or ""):sub(1, 1200):gmatch "[^\n]+" do
      for _, line in ipairs(y < area.h / 2 and view.ui:wrap(paragraph, size, room, bold) or {}) do
        y = y + 1.32 * size
        table.insert(plan.lines, { text = line, y = y - 0.2 * size, size = size, color = color, bold = bold })
      end
    end
    y = y + (text and 3 or 0)
  end
  if words.choices or words.numeric then y = plan_answers(view, plan, y) end
  box.h = math.max(y + 12 * zoom, words.button and 68 * zoom or 0)
  area.y, area.h = area.y + box.h + MARGIN, math.max(area.h - box.h - MARGIN, 40)
  return plan
end

---@param view View
---@param id string
---@param box Box
---@param label string
---@param size number
---@param click fun()
local function paint_button(view, id, box, label, size, click)
  local hover = view.ui:zone(id, box, { click = click })
  view.canvas:panel(box.x, box.y, box.w, box.h, 8, view.theme.accent - (hover and 0x28 or 0))
  view.ui:text(
    view.ui:shorten(label, size, box.w - 12, true),
    box.x + box.w / 2,
    box.y + box.h / 2 + 0.35 * size,
    size,
    view.theme.sky,
    true,
    0.5
  )
end

--- In a picture it is a blank to write in.
---@param view View
---@param plan BannerPlan
---@param box Box
local function paint_field(view, plan, box)
  local ui, theme, screen, size = view.ui, view.theme, view.screen, 18 * plan.zoom
  local typed, unit = ui.focus == "answer" and ui.typed, plan.words.unit or ""
  view.canvas:panel(box.x, box.y, box.w, box.h, 6, theme.sky, typed and theme.accent or theme.axis)
  ui:text(unit, box.x + box.w + 10, box.y + box.h / 2 + 6, size, theme.text)
  if not screen then return end
  local function begin()
    ui.focus, ui.typed = "answer", ui.typed or ""
  end
  ui:zone("answer", box, { click = begin, enter = function(text) screen:answer(text) end })
  local shown = ui:shorten(typed and typed .. "|" or "Type a number", size, box.w - 24)
  ui:text(shown, box.x + 12, box.y + box.h / 2 + 6, size, typed and theme.text or theme.faint)
  local x = box.x + box.w + 22 + view.canvas:measure(unit, size)
  paint_button(view, "give the answer", { x = x, y = box.y, w = 76, h = box.h }, "OK", size, begin) -- pressing it sends what was typed
end

---@param view View
---@param plan BannerPlan
function banner.paint(view, plan)
  local ui, theme, screen, box, words = view.ui, view.theme, view.screen, plan.box, plan.words
  ui:card(box)
  for _, line in ipairs(plan.lines) do
    ui:text(line.text, box.x + PAD, box.y + line.y, line.size, line.color, line.bold)
  end
  if plan.answers[1] or words.button then ui.first_stop = #ui.zones + 1 end
  for i, place in ipairs(plan.answers) do
    local row, size = { x = box.x + place.x, y = box.y + place.y, w = place.w, h = place.h }, 17 * plan.zoom
    if words.numeric then return paint_field(view, plan, row) end
    view.canvas:panel(row.x, row.y, row.w, row.h, 6, theme.sky, theme.axis)
    if screen then ui:button("answer " .. i, row, "", function() screen:choose(i) end) end
    ui:text(tostring(i), row.x + 13, row.y + row.h / 2 + 0.35 * size, size, theme.accent, true)
    ui:text(
      ui:shorten(words.choices[i], size, row.w - 44),
      row.x + 35,
      row.y + row.h / 2 + 0.35 * size,
      size,
      theme.text
    )
  end
  if not (words.button and screen) then return end
  local w, h = plan.button_width, 48 * plan.zoom
  paint_button(
    view,
    "fire",
    { x = box.x + box.w - w - 12, y = box.y + 10 * plan.zoom, w = w, h = h },
    words.button,
    19 * plan.zoom,
    function() screen:fire() end
  )
end

return banner
