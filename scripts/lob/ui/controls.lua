-- The panel with a slider, a switch, a choice or a field for each lob.param.
local format = require "lob.ui.format"
local params = require "lob.params"

local WIDTH, NARROW, PAD = 236, 200, 14
local TIGHTEST = 0.76 -- of their height, to which the rows may shrink so as to fit

local controls = {}

--- A slider's ends: the parameter's own, or twice its default either way.
---@param param Param
---@return number low, number high
function controls.range(param)
  local default = param.default --[[@as number]]
  local reach = default == 0 and 10 or 2 * math.abs(default)
  local low = param.min or (default > 0 and 0 or math.min(-reach, (param.max or 0) - reach))
  return low, param.max or math.max(reach, low + reach)
end

---@param param Param
---@return number
function controls.step(param)
  local low, high = controls.range(param)
  return param.step or format.round_step(math.max(high - low, 1e-9) / 200)
end

--- The nearest value that the slider can take; a whole number if the default is one and the value can be.
---@param param Param
---@param value number
---@return number
function controls.snap(param, value)
  local step, low, high = controls.step(param), controls.range(param)
  local base = param.step and param.min or 0
  value = tonumber(("%.12g"):format(base + math.floor((value - base) / step + 0.5) * step)) or value
  return math.max(low, math.min(high, value))
end

---@param param Param
---@return number
local function row_height(param) return type(param.default) == "number" and not param.choices and 48 or 34 end

--- Of all the rows.
---@param list Param[]
---@return number
local function full_height(list)
  local height = 0
  for _, param in ipairs(list) do
    height = height + row_height(param)
  end
  return height
end

---@param list Param[]
---@param width number
---@param room number The height that there is.
---@return Box?
function controls.plan(list, width, room)
  local own = width < 1000 and NARROW or WIDTH
  return list[1] and { x = width - own - 12, y = 12, w = own, h = math.min(full_height(list) + 2 * PAD - 8, room) }
end

--- The value at the right of a row, which a click turns into a field.
---@param screen ScriptScreen
---@param param Param
---@param box Box
local function paint_value(screen, param, box)
  local ui, theme = screen.view.ui, screen.view.theme
  local id, field = "param " .. param.name, { x = box.x + box.w - 96, y = box.y, w = 100, h = 22 }
  local typed = ui.focus == id and ui.typed
  local function begin()
    ui.focus, ui.typed = id, ""
  end
  if ui:zone("field " .. param.name, field, { click = begin, unfocused = true }) or typed then
    screen.view.canvas:panel(field.x, field.y, field.w, field.h, 5, theme.hover, typed and theme.accent or nil)
  end
  local text = typed and typed .. "|" or format.exact(param.value, param.unit)
  ui:text(ui:shorten(text, 13, 92, true), box.x + box.w, box.y + 16, 13, theme.text, true, 1)
end

--- Gives the function that takes what is typed as the parameter's value.
---@param screen ScriptScreen
---@param param Param
---@return fun(text: string)
function controls.typist(screen, param)
  return function(text)
    local value, problem = params.parse(param, type(param.default) == "number" and text:gsub(",", ".") or text)
    if problem then return screen:tell(problem) end
    screen:set { [param.name] = value }
  end
end

---@param screen ScriptScreen
---@param param Param
---@param box Box
local function paint_slider(screen, param, box)
  local canvas, theme = screen.view.canvas, screen.view.theme
  local low, high = controls.range(param)
  local hover = screen.view.ui:zone(
    "param " .. param.name,
    { x = box.x - 6, y = box.y + box.h * 2 / 3 - 7, w = box.w + 12, h = 17 },
    {
      drag = function(x, _, done)
        screen:set({ [param.name] = controls.snap(param, low + (x - box.x) / box.w * (high - low)) }, not done)
      end,
      nudge = function(right, down)
        screen:set { [param.name] = controls.snap(param, param.value + (right - down) * controls.step(param)) }
      end,
      enter = controls.typist(screen, param),
    }
  )
  local x, y =
    box.x + box.w * math.max(0, math.min(1, (param.value - low) / math.max(high - low, 1e-300))),
    box.y + math.max(box.h * 2 / 3, 27)
  canvas:panel(box.x, y - 2, box.w, 4, 2, theme.edge)
  canvas:panel(box.x, y - 2, x - box.x + 1, 4, 2, theme.accent)
  canvas:disc(x, y, (box.h < 44 and 5.5 or 7) + (hover and 1 or 0), theme.accent)
  paint_value(screen, param, box)
end

---@param screen ScriptScreen
---@param param Param
---@param box Box
local function paint_switch(screen, param, box)
  local canvas, theme, x = screen.view.canvas, screen.view.theme, box.x + box.w - 36
  local function flip() screen:set { [param.name] = not param.value } end
  screen.view.ui:zone(
    "param " .. param.name,
    { x = box.x - 6, y = box.y - 2, w = box.w + 12, h = 26 },
    { click = flip, nudge = flip }
  )
  canvas:panel(x, box.y + 1, 36, 20, 10, param.value and theme.accent or theme.axis)
  canvas:disc(x + (param.value and 26 or 10), box.y + 11, 7.5, 0xFFFFFFFF)
end

---@param screen ScriptScreen
---@param param Param
---@param box Box
local function paint_choice(screen, param, box)
  local ui, theme, choices, at = screen.view.ui, screen.view.theme, param.choices or {}, 1
  for i, choice in ipairs(choices) do
    if choice == param.value then at = i end
  end
  local function turn(by) screen:set { [param.name] = choices[(at - 1 + by) % #choices + 1] } end
  local field = { x = box.x + box.w * 0.36, y = box.y - 1, w = box.w * 0.64 + 4, h = 24 }
  screen.view.canvas:panel(field.x, field.y, field.w, field.h, 6, theme.hover)
  ui:zone("param " .. param.name, field, {
    click = function() turn(not ui.by_keys and ui.x < field.x + 34 and -1 or 1) end,
    nudge = function(right, down) turn(right + down > 0 and 1 or -1) end,
  })
  for side = -1, 1, 2 do
    local x, y = field.x + field.w / 2 + side * (field.w / 2 - 12), field.y + 12
    screen.view.canvas:line({ x - 2 * side, y - 4, x + 2 * side, y, x - 2 * side, y + 4 }, theme.faint, 1.5)
  end
  ui:text(
    ui:shorten(format.exact(param.value, param.unit), 13, field.w - 38, true),
    field.x + field.w / 2,
    box.y + 16,
    13,
    theme.text,
    true,
    0.5
  )
end

---@param screen ScriptScreen
---@param param Param
---@param box Box
local function paint_field(screen, param, box)
  screen.view.ui:zone(
    "param " .. param.name,
    { x = box.x - 6, y = box.y - 2, w = box.w + 12, h = 26 },
    { enter = controls.typist(screen, param) }
  )
  paint_value(screen, param, box)
end

--- If the rows do not all fit, the wheel scrolls them, and so does the focus.
---@param screen ScriptScreen
---@param panel Box
function controls.paint(screen, panel)
  local view, list = screen.view, screen.player.session.params
  local ui, first = view.ui, math.max(1, math.min(view.gear.first_control or 1, #list))
  ui:card(panel)
  local y, last, share = panel.y + PAD, first, math.max(TIGHTEST, (panel.h - 2 * PAD + 8) / full_height(list))
  ui:zone("controls", panel, {
    unfocused = true,
    wheel = function(amount) view.gear.first_control = first + (amount > 0 and -1 or last < #list and 1 or 0) end,
  })
  ui.first_stop = ui.first_stop or #ui.zones + 1
  for i = first, #list do
    local param, box = list[i], { x = panel.x + PAD, y = y, w = panel.w - 2 * PAD, h = share * row_height(list[i]) }
    if y + box.h > panel.y + panel.h then break end
    local kind = type(param.default)
    local paint = param.choices and paint_choice
      or kind == "number" and paint_slider
      or kind == "boolean" and paint_switch
      or paint_field
    paint(screen, param, box)
    local room = box.w - (param.choices and box.w * 0.64 or kind == "boolean" and 42 or 74)
    ui:text(ui:shorten((param.name:gsub("_", " ")), 13, room), box.x, y + 16, 13, view.theme.faint)
    y, last = y + box.h, i
  end
  if last < #list then
    ui:text("more ↓", panel.x + panel.w / 2, panel.y + panel.h - 5, 11, view.theme.faint, false, 0.5)
  end
  if ui.by_keys and ui.focus == "param " .. list[last].name and last < #list then
    view.gear.first_control = first + 1
  end
  if ui.by_keys and ui.focus == "param " .. list[first].name and first > 1 and last > first + 1 then
    view.gear.first_control = first - 1
  end
end

return controls
