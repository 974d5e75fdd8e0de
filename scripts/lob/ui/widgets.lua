-- Widgets in immediate mode. Each frame declares its zones afresh, and input goes to those of the last frame.
local themes = require "lob.ui.theme"

--- What a part of the picture does.
---@class Zone
---@field id? string
---@field box? Box
---@field click? fun() On a click, or Enter.
---@field drag? fun(x: number, y: number, done: boolean)
---@field nudge? fun(right: number, down: number) On an arrow key; Shift makes it ten.
---@field enter? fun(text: string) Takes a typed number.
---@field wheel? fun(amount: number)
---@field unfocused? boolean Tab passes it by.
---@field in_scene? boolean The camera holds still while it is dragged.

---@class UI
---@field view View
---@field zones Zone[]
---@field x number Where the pointer is.
---@field y number
---@field active? Zone Being pressed.
---@field dragged? boolean The pointer has moved since.
---@field focus? string
---@field first_stop? integer The zone at which Tab begins.
---@field by_keys? boolean The focus was last moved by Tab, so it is shown.
---@field typed? string What is being typed into the focused zone.
---@field claimed? boolean The key just pressed was used, so its text is not.
---@field wrapped table<string, string[]> Text that has been wrapped.
local UI = {}
UI.__index = UI

local arrows = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@param view View
---@return UI
function UI.new(view)
  return setmetatable({ view = view, zones = {}, x = -1, y = -1, wrapped = setmetatable({}, { __mode = "v" }) }, UI)
end

function UI:begin()
  self.zones, self.first_stop = {}, nil
end

---@param box Box
---@param x number
---@param y number
---@param reach? number How far outside still counts.
---@return boolean
local function inside(box, x, y, reach)
  return math.max(box.x - x, x - box.x - box.w, box.y - y, y - box.y - box.h) <= (reach or 0)
end

--- Declares a zone, and rings it if it has the keyboard's focus. True if the pointer is over it.
---@param id string
---@param box Box
---@param zone Zone
---@return boolean
function UI:zone(id, box, zone)
  zone.id, zone.box = id, box
  table.insert(self.zones, zone)
  if self.active and self.active.id == id then self.active = zone end
  if self.focus == id and self.by_keys then
    self.view.canvas:panel(
      box.x - 2,
      box.y - 2,
      box.w + 4,
      box.h + 4,
      7,
      themes.fade(self.view.theme.accent, 0.14),
      self.view.theme.accent
    )
  end
  return self.active == zone or (not self.active and inside(box, self.x, self.y))
end

---@param test fun(zone: Zone): any
---@return Zone?, integer?
function UI:topmost(test)
  for i = #self.zones, 1, -1 do
    if test(self.zones[i]) then return self.zones[i], i end
  end
end

---@return Zone?, integer?
function UI:focused()
  return self:topmost(function(zone) return zone.id == self.focus end)
end

function UI:commit()
  local zone, text = self:focused(), self.typed
  self.typed = nil
  if zone and zone.enter and text and text ~= "" then zone.enter(text) end
end

--- True if the event was for a zone. A finger has a `reach`, within which it takes a handle that it missed.
---@param event table
---@return boolean
function UI:point(event)
  self.x, self.y = event.x, event.y
  if event.type == "press" and not self.active then
    self:commit()
    self.active = self:topmost(function(zone) return inside(zone.box, event.x, event.y) end)
      or self:topmost(function(zone) return zone.in_scene and inside(zone.box, event.x, event.y, event.reach) end)
    if self.active and self.active.in_scene and event.button ~= "left" then self.active = nil end
    self.focus, self.by_keys = self.active and not self.active.unfocused and self.active.id or nil, false
  end
  local zone = self.active
  if not zone then return false end
  if event.type == "release" then self.active = nil end
  self.dragged = event.type == "move" or (self.dragged and event.type == "release")
  if zone.drag and (self.dragged or not zone.in_scene) then zone.drag(event.x, event.y, event.type == "release") end
  if zone.click and event.type == "release" and inside(zone.box, event.x, event.y) then zone.click() end
  return true
end

---@param amount number
---@return boolean
function UI:scroll(amount)
  local zone = self:topmost(function(zone) return zone.wheel and inside(zone.box, self.x, self.y) end)
  if zone then zone.wheel(amount) end
  return zone ~= nil
end

---@param way integer
function UI:tab(way)
  local _, at = self:focused()
  local count = #self.zones
  at = at or (way > 0 and self.first_stop and self.first_stop - 1) or count + (way > 0 and 0 or 1)
  for i = 1, count do
    local zone = self.zones[(at - 1 + way * i) % count + 1]
    if not zone.unfocused then
      self.focus, self.by_keys = zone.id, true
      return
    end
  end
end

--- True if the key was for the focused zone.
---@param event table
---@return boolean
function UI:press(event)
  local key, zone, typing = event.key, self:focused(), self.typed
  local enter, stride = key == "return" or key == "keypad enter", event.shift and 10 or 1
  if key == "tab" or (typing and enter) then
    self:commit()
    if key == "tab" then self:tab(event.shift and -1 or 1) end
  elseif not zone then
    return false
  elseif key == "escape" and (typing or self.by_keys) then
    self.focus, self.typed = typing and self.focus, nil
  elseif typing then
    if key == "backspace" then self.typed = typing:sub(1, (utf8.offset(typing, -1) or 1) - 1) end
  elseif arrows[key] and zone.nudge then
    zone.nudge(arrows[key][1] * stride, arrows[key][2] * stride)
  elseif enter and (zone.enter or zone.click) then
    self.typed = zone.enter and "" or nil
    if not zone.enter then zone.click() end
  else
    return false
  end
  return true
end

--- True if the text went into a field. A digit starts one.
---@param text string
---@return boolean
function UI:type(text)
  local zone = self:focused()
  if not (self.typed or (zone and zone.enter and text:match "^%d$")) then return false end
  if #(self.typed or "") < 40 then self.typed = (self.typed or "") .. text end
  return true
end

--- `align` is 0 for left, 0.5 for centred and 1 for right. `y` is the baseline.
---@param text string
---@param x number
---@param y number
---@param size number
---@param color integer
---@param bold? boolean
---@param align? number
function UI:text(text, x, y, size, color, bold, align)
  local canvas = self.view.canvas
  canvas:text(text, align and x - align * canvas:measure(text, size, bold) or x, y, size, color, bold)
end

--- The longest start of `text` that fits, and the rest.
---@param text string
---@param size number
---@param width number
---@param bold? boolean
---@return string, string
function UI:split(text, size, width, bold)
  if self.view.canvas:measure(text, size, bold) <= width then return text, "" end
  local low, high = 1, #text
  while high - low > 1 do
    local middle = math.floor((low + high) / 2)
    if self.view.canvas:measure(text:sub(1, middle), size, bold) <= width then
      low = middle
    else
      high = middle
    end
  end
  while low > 1 and text:find("^[\128-\191]", low + 1) do -- not inside a character
    low = low - 1
  end
  return text:sub(1, low), text:sub(low + 1)
end

---@param text string
---@param size number
---@param width number
---@param bold? boolean
---@return string
function UI:shorten(text, size, width, bold)
  local _, rest = self:split(text, size, width, bold)
  return rest == "" and text or self:split(text, size, width - size, bold) .. "…"
end

--- Breaks at spaces where there are any, and anywhere in a language without them.
---@param text string
---@param size number
---@param width number
---@param bold? boolean
---@return string[]
function UI:wrap(text, size, width, bold)
  local key = ("%g %.0f %s %s"):format(size, width, bold, (text:gsub("\0", " ")))
  local lines = self.wrapped[key] or {}
  while not self.wrapped[key] and text ~= "" and #lines < 40 do
    local line, rest = self:split(text, size, width, bold)
    local words = rest ~= "" and not rest:find "^ " and line:match "^(.*%S) "
    if words and #words > #line / 2 then
      line, rest = words, text:sub(#words + 1)
    end
    lines[#lines + 1], text = line, rest:match "^ *(.*)"
  end
  self.wrapped[key] = lines
  return lines
end

--- A panel that the pointer does not reach through.
---@param box Box
---@param title? string
function UI:card(box, title)
  local theme = self.view.theme
  self.view.canvas:panel(box.x, box.y, box.w, box.h, 8, theme.panel, theme.edge)
  self:zone("", box, { unfocused = true })
  if title then self:text(self:shorten(title, 13, box.w - 24, true), box.x + 12, box.y + 21, 13, theme.text, true) end
end

---@param id string
---@param box Box
---@param label string
---@param click fun()
---@param on? boolean
function UI:button(id, box, label, click, on)
  local theme = self.view.theme
  local hover = self:zone(id, box, { click = click })
  if on or hover then self.view.canvas:panel(box.x, box.y, box.w, box.h, 6, on and theme.accent or theme.hover) end
  self:text(label, box.x + box.w / 2, box.y + box.h / 2 + 4.5, 13, on and theme.sky or theme.text, false, 0.5)
end

--- A knob in the scene.
---@param id string
---@param x number
---@param y number
---@param color integer
---@param zone Zone
function UI:handle(id, x, y, color, zone)
  local box = { x = x - 13, y = y - 13, w = 26, h = 26 }
  zone.in_scene = true
  local radius = self:zone(id, box, zone) and 9 or 7
  self.view.canvas:disc(x, y, radius, color)
  self.view.canvas:disc(x, y, radius - 2.5, self.view.theme.sky)
  self.view.labels:cover { x = x - 7, y = y - 7, w = 14, h = 14 }
end

return UI
