-- What the script drew.
local arrows = require "lob.view.arrows"
local core = require "lob.core"
local scene = require "lob.view.scene"
local themes = require "lob.ui.theme"

local LABELLED = 3 -- with more paths than this, only the last has figures

local drawings = {}

---@param view View
---@param item Drawing
---@param color integer
---@param figured boolean
local function paint_path(view, item, color, figured)
  local path, canvas, stage = item.path, view.canvas, view.stage
  if not path then return end
  local style = item.style or (stage.world and "dotted" or "solid")
  local flown = item.earned and math.min(view.now, path.duration) or path.duration
  canvas:path(path, flown, color, item.width or (style == "dotted" and 3 or 2), style)
  if item.label and flown >= path.apex_time and flown > 0 then
    local x, y = canvas:project(path.apex)
    view.labels:add { lines = { item.label }, x = x, y = y, color = color, rank = 3 }
  end
  if not stage.world and view.now < path.duration then
    local x, y = canvas:project((path:at(view.now)))
    canvas:disc(x, y, 5, color)
  end
  local marks = item.marks
  if marks == nil then marks = not stage.world and style == "solid" and view:shows "marks" ~= false end
  if not marks then return end
  if path.apex_time > 0 and path.apex_time < flown then
    scene.mark_apex(view, path.apex, color, figured and not item.label)
  end
  if flown < path.duration then return end
  scene.mark_landing(view, (path:at(path.duration)), color, figured and path.range or nil, path.duration)
end

---@param view View
---@param item Drawing
---@param x number
---@param y number
---@param scale number
---@param turned number Degrees that the body it is on has turned.
local function paint_sprite(view, item, x, y, scale, turned)
  local image, flip = assert(item.image), item.flip or ""
  local size = (item.size or core.vec(1, image.height / image.width) * (item.screen and image.width or 1)) * scale
  local w, h = size.x * (flip:find "x" and -1 or 1), size.y * (flip:find "y" and -1 or 1)
  view.canvas:image(image, x - w / 2, y - h / 2, w, h, (item.rot or 0) + turned)
end

---@param view View
---@param item Drawing
---@param color integer
local function paint_shape(view, item, color)
  local canvas, flat, places, area, anchor = view.canvas, {}, {}, view.camera.area, item.anchor
  local pos, _, rot
  if item.on then
    pos, _, rot = view:state(item.on)
    if not pos then return end
  end
  for i, point in ipairs(item.points) do
    places[i] = pos and pos + rot * point or point
    if item.screen then
      flat[2 * i - 1] = point.x + (anchor and area.x + anchor.x * area.w or 0)
      flat[2 * i] = point.y + (anchor and area.y + anchor.y * area.h or 0)
    else
      flat[2 * i - 1], flat[2 * i] = canvas:project(places[i])
    end
  end
  local x, y, kind = flat[1], flat[2], item.kind
  if not x then return end
  local scale = item.screen and 1 or view.camera:scale_at(places[1])
  if kind == "line" then
    local width = item.width or (item.style == "dotted" and 3 or 2);
    (item.screen and canvas.line or canvas.wire)(canvas, item.screen and flat or places, color, width, item.style)
  elseif kind == "dots" then
    for i, place in ipairs(places) do
      local radius = item.radius and item.radius * (item.screen and 1 or view.camera:scale_at(place))
      canvas:disc(flat[2 * i - 1], flat[2 * i], radius or (item.width or 7) / 2, color)
    end
  elseif kind == "polygon" then
    (item.screen and canvas.polygon or canvas.flat)(canvas, item.screen and flat or places, color)
  elseif kind == "circle" then
    local radius = item.radius and item.radius * scale or 5
    if not item.style then canvas:disc(x, y, radius, item.radius and themes.fade(color, 0.25) or color) end
    canvas:circle(x, y, radius, color, item.width or 1.5, item.style)
  elseif kind == "arrow" then
    arrows.draw(canvas, x, y, flat[3] - x, flat[4] - y, color, item.width or 2.5)
  elseif kind == "image" then
    local ahead = rot and rot * core.vec(1, 0)
    paint_sprite(
      view,
      item,
      x,
      y,
      scale,
      ahead and math.deg(math.atan(ahead:dot(view.camera.up), ahead:dot(view.camera.right))) or 0
    )
  elseif item.screen and not view.bare then
    local words, size = item.text or "", item.font_size or 15
    size = anchor and size * math.min(1, (area.w - 24) / math.max(canvas:measure(words, size, item.bold), 1)) or size
    x = x - (anchor and anchor.x * canvas:measure(words, size, item.bold) or 0)
    canvas:text(words, x, y, size, item.color or view.theme.text, item.bold)
  end
  local text = item.label or (not item.screen and item.text)
  if text then
    local last = kind == "arrow" and 3 or 2 * (math.floor(#item.points / 2)) + 1
    view.labels:add {
      lines = { text },
      x = flat[last],
      y = flat[last + 1],
      color = item.color,
      size = item.font_size,
      rank = 3,
    }
  end
end

---@param view View
---@param item Drawing
---@return boolean
local function is_there(view, item)
  if item.always or not view.time then return not item.died end
  return item.born <= view.now and view.now < (item.died or math.huge)
end

--- In the past, they are those that were there then.
---@param view View
---@param behind boolean Paints the backdrops, or all the rest.
function drawings.paint(view, behind)
  local stage, theme, paths, seen = view.stage, view.theme, 0, 0
  local lasting, framed = stage:lasting(), view.time and stage.past:frame_at(view.now)
  for _, item in ipairs(lasting) do
    paths = paths + (item.path and 1 or 0)
  end
  for _, list in ipairs { view.time and stage.past.drawings or {}, lasting, framed or {}, stage.frame_drawings } do
    for _, item in ipairs(list) do
      if item.path and list == lasting then seen = seen + 1 end
      item.shade = item.color
        or (item.path and not stage.world and theme.series[(seen - 1) % #theme.series + 1])
        or theme.faint
      local shown = is_there(view, item)
      if list == framed then shown = not (item.always or item.died) end
      if list == stage.frame_drawings then shown = not item.died and (item.always or not framed) end
      if shown and (item.behind or false) == behind then
        (item.path and paint_path or paint_shape)(view, item, item.shade, paths <= LABELLED or seen == paths)
      end
    end
  end
end

return drawings
