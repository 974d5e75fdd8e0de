-- Labels that keep out of each other's way. One with no room is left out, so the important ones are placed first.
local themes = require "lob.ui.theme"

local SIZE, LESSON_SIZE, LEADING = 13, 15, 17 / 13

---@class Label
---@field lines string[]
---@field x number What it points at.
---@field y number
---@field color? integer
---@field size? number Of its type.
---@field rank? integer Lower goes first; 5 by default.
---@field way? [number, number] Which way from its point it would like to be; up by default.
---@field of_arrow? boolean It keeps ahead of its point while it can, so as not to seem another arrow's.
---@field order? integer

---@class Labels
---@field view View
---@field bounds Box
---@field size number
---@field paper integer
---@field taken Box[]
---@field placed Box[]
---@field wanted Label[]
---@field ink number[] Points, as x1, y1, x2, ..., that labels cover only if they must.
local Labels = {}
Labels.__index = Labels

---@param view View
---@param covered Box[]
---@param bounds? Box The whole picture by default.
---@return Labels
function Labels.new(view, covered, bounds)
  return setmetatable({
    view = view,
    bounds = bounds or { x = 0, y = 0, w = view.width, h = view.height },
    size = view.stage.title and not view.large and LESSON_SIZE or SIZE,
    paper = view.theme.sky,
    taken = { table.unpack(covered) },
    wanted = {},
    placed = {},
    ink = {},
  }, Labels)
end

---@param box Box
function Labels:cover(box) table.insert(self.taken, box) end

---@param box Box
---@return boolean
function Labels:is_free(box)
  local bounds = self.bounds
  if
    math.min(
      box.x - bounds.x,
      box.y - bounds.y,
      bounds.x + bounds.w - box.x - box.w,
      bounds.y + bounds.h - box.y - box.h
    ) < 2
  then
    return false
  end
  for _, other in ipairs(self.taken) do
    if
      box.x < other.x + other.w
      and other.x < box.x + box.w
      and box.y < other.y + other.h
      and other.y < box.y + box.h
    then
      return false
    end
  end
  return true
end

--- Asks labels to keep off the first `seconds` of a path.
---@param path lob.Path
---@param seconds number
function Labels:spare(path, seconds)
  local roomy = #self.ink < 3000 and #self.view.stage.cast < 200
  for _, point in ipairs(roomy and seconds > 0 and path:points(150, seconds) or {}) do
    local count = #self.ink
    self.ink[count + 1], self.ink[count + 2] = self.view.canvas:project(point)
  end
end

--- The same for a straight line, between two points of the picture.
---@param from lob.Vec
---@param to lob.Vec
function Labels:spare_line(from, to)
  for share = 0, 1, 0.125 do
    local count, point = #self.ink, from:lerp(to, share)
    self.ink[count + 1], self.ink[count + 2] = point.x, point.y
  end
end

---@param box Box
---@return boolean
function Labels:is_blank(box)
  local ink = self.ink
  for i = 1, #ink, 2 do
    if
      math.abs(ink[i] - box.x - box.w / 2) < box.w / 2 + 2
      and math.abs(ink[i + 1] - box.y - box.h / 2) < box.h / 2 + 2
    then
      return false
    end
  end
  return true
end

---@param label Label
function Labels:add(label)
  local x, y = label.x - self.bounds.x, label.y - self.bounds.y
  if self.view.bare or #self.wanted >= 200 or not (x >= 0 and x <= self.bounds.w and y >= 0 and y <= self.bounds.h) then
    return
  end
  label.order = #self.wanted
  table.insert(self.wanted, label)
end

--- Tries the wished side first, then further round, then further out.
---@param label Label
---@param w number
---@param h number
---@return Box?, number?
function Labels:find_room(label, w, h)
  local wish = label.way and math.atan(label.way[2], label.way[1]) or -math.pi / 2
  for try, distance in ipairs { 10, 28, 10, 28, 54 } do
    for _, turn in ipairs(label.of_arrow and try < 5 and { 0, 1, -1 } or { 0, 1, -1, 2, -2, 3, -3, 4 }) do
      local dx, dy = math.cos(wish + turn * math.pi / 4), math.sin(wish + turn * math.pi / 4)
      local reach = math.max(math.abs(dx), math.abs(dy))
      local box = {
        x = label.x + dx * distance + (dx / reach - 1) * w / 2,
        y = label.y + dy * distance + (dy / reach - 1) * h / 2,
        w = w,
        h = h,
      }
      box.x = math.max(self.bounds.x + 2, math.min(box.x, self.bounds.x + self.bounds.w - w - 2))
      if self:is_free(box) and (try > 2 or self:is_blank(box)) then return box, distance end
    end
  end
end

function Labels:paint()
  local canvas, theme = self.view.canvas, self.view.theme
  table.sort(self.wanted, function(a, b) return (a.rank or 5) * 1000 + a.order < (b.rank or 5) * 1000 + b.order end)
  for _, label in ipairs(self.wanted) do
    local width, size = 0, label.size or self.size
    for _, line in ipairs(label.lines) do
      width = math.max(width, canvas:measure(line, size))
    end
    local box, distance = self:find_room(label, width + 10, #label.lines * size * LEADING + 4)
    if box then
      self:cover(box)
      table.insert(self.placed, box)
      local near_x, near_y =
        math.max(box.x, math.min(label.x, box.x + box.w)), math.max(box.y, math.min(label.y, box.y + box.h))
      if distance > 10 then
        canvas:line(
          { label.x, label.y, near_x, near_y },
          label.color and themes.fade(label.color, 0.6) or theme.axis,
          1,
          "dotted"
        )
      end
      canvas:panel(
        box.x,
        box.y,
        box.w,
        box.h,
        4,
        themes.fade(self.paper, 0.85),
        label.lines[2] and self.paper == theme.sky and theme.edge or nil
      )
      for i, line in ipairs(label.lines) do
        canvas:text(line, box.x + 5, box.y + (i * LEADING - 2 / SIZE) * size, size, label.color or theme.text)
      end
    end
  end
end

return Labels
