-- What a game has in place of the window's own dressing: a background, markers for what has flown out of sight, and
-- the button that brings the rest back.
local themes = require "lob.ui.theme"

local BANDS = 48 -- of a gradient
local EDGE = 22 -- points from a marker to the picture's edge

local game = {}

---@param from integer
---@param to integer
---@param share number
---@return integer
local function blend(from, to, share)
  local color = 0
  for place = 3, 1, -1 do
    local first, last = math.floor(from / 256 ^ place) % 256, math.floor(to / 256 ^ place) % 256
    color = (color + math.floor(first + (last - first) * share + 0.5)) * 256
  end
  return color + 255
end

---@param view View
function game.paint_background(view)
  local background, width, height = view.stage.game and view.stage.game.background, view.width, view.height
  if not background then return end
  if getmetatable(background) == "lob.image" then
    local scale = math.max(width / background.width, height / background.height)
    local w, h = background.width * scale, background.height * scale
    return view.canvas:image(background, (width - w) / 2, (height - h) / 2, w, h)
  end
  local count = background[2] and BANDS or 1
  for band = 0, count - 1 do
    local place = 1 + (band + 0.5) / count * (#background - 1)
    local color = blend(background[math.floor(place)], background[math.ceil(place)], place % 1)
    view.canvas:panel(-2, math.floor(band * height / count) - 1, width + 4, height / count + 3, 0, color)
  end
end

--- An arrowhead at the edge for each ball with a trail that is outside the picture.
---@param view View
function game.paint_markers(view)
  local area = view.camera.area
  for _, flight in ipairs(view.stage.game and not view.camera.fov and view.stage.cast or {}) do
    local pos, vel = view:state(flight.body)
    local x, y = view.canvas:project(pos or view.camera.center)
    local outside = x < area.x or x > area.x + area.w or y < area.y
    if outside and flight.thrown and flight.looks.radius and flight.looks.trail > 0 and vel and vel:length() > 1 then
      local near_x = math.max(area.x + EDGE, math.min(x, area.x + area.w - EDGE))
      local near_y = math.max(area.y + EDGE, math.min(y, area.y + area.h - EDGE))
      local angle, head = math.atan(y - near_y, x - near_x), {}
      for i, corner in ipairs { { 17, 0 }, { 11, 0.7 }, { 11, -0.7 } } do
        head[2 * i - 1], head[2 * i] =
          near_x + corner[1] * math.cos(angle + corner[2]), near_y + corner[1] * math.sin(angle + corner[2])
      end
      view.canvas:polygon(head, flight.color)
      view.canvas:disc(near_x, near_y, 8, 0xFFFFFFFF)
      view.canvas:disc(near_x, near_y, 5.5, flight.color)
    end
  end
end

---@param view View
---@param area Box
function game.paint_switch(view, area)
  if not (view.stage.game and view.screen) then return end
  local box = { x = area.x + area.w - 46, y = area.y + 10, w = 36, h = 36 }
  local hover = view.ui:zone("the window's tools", box, { click = function() view.revealed = not view.revealed end })
  view.canvas:panel(
    box.x,
    box.y,
    box.w,
    box.h,
    18,
    themes.fade(view.theme.panel, (hover or view.revealed) and 1 or 0.55)
  )
  for row = -1, 1 do
    view.canvas:line({ box.x + 11, box.y + 18 + 5 * row, box.x + 25, box.y + 18 + 5 * row }, view.theme.text, 1.75)
  end
end

return game
