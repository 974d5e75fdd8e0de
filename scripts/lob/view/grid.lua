-- The metre grid and the axes.
local core = require "lob.core"
local format = require "lob.ui.format"

local vec = core.vec
local grid = {}

--- Metres between lines.
---@param view View
---@return number
function grid.step(view) return format.round_step(56 / view.camera.scale) end

--- The height of the level ground, which a lesson may lower by a ball's radius.
---@param view View
---@return number
function grid.floor(view)
  local ground = view.stage.cast[1]
  return ground
      and ground.looks.shape == "ground"
      and vec(0, 1):dot(ground.body.rot * vec(0, 1)) == 1
      and ground.body.pos.y
    or 0
end

--- Calls `visit` for each line of the side view, with its place on the screen. They count from the body that is ridden.
---@param view View
---@param visit fun(upright: boolean, at: number, metres: number)
local function each_line(view, visit)
  local step, low, high = grid.step(view), view.camera:ray(0, view.height), view.camera:ray(view.width, 0)
  local origin = view.frame and view:state(view.frame) or vec()
  low, high = low - origin, high - origin
  for _, axis in ipairs { "x", "y" } do
    local first = math.ceil(low[axis] / step)
    for i = 0, math.min(200, math.floor(high[axis] / step) - first) do
      local metres = (first + i) * step
      local x, y = view.canvas:project(vec(metres, metres) + origin)
      visit(axis == "x", axis == "x" and x or y, metres)
    end
  end
end

---@param view View
function grid.paint_lines(view)
  if not view.camera:is_side_view() then return end
  each_line(view, function(upright, at, metres)
    local line = upright and { at, 0, at, view.height } or { 0, at, view.width, at }
    view.canvas:line(line, metres == 0 and view.theme.axis or view.theme.grid, 1)
  end)
end

--- In the corner of a turned view: which way the axes run, and how long a grid step is.
---@param view View
---@param floor number
local function paint_compass(view, floor)
  local camera, canvas, theme = view.camera, view.canvas, view.theme
  local x, y = camera.area.x + 56, floor - 62
  for _, name in ipairs { "x", "y", "z" } do
    local axis = vec(0, 0):with { [name] = 1 }
    local dx, dy = axis:dot(camera.right), -axis:dot(camera.up)
    canvas:line({ x, y, x + 28 * dx, y + 28 * dy }, theme.faint, 1.5)
    if dx * dx + dy * dy > 0.1 then canvas:text(name, x + 38 * dx - 3, y + 38 * dy + 4, 12, theme.faint) end
  end
  local length = grid.step(view) * camera.scale
  canvas:line(
    { x + 56, floor - 26, x + 56, floor - 20, x + 56 + length, floor - 20, x + 56 + length, floor - 26 },
    theme.faint,
    1.25
  )
  canvas:text(format.exact(grid.step(view), "m"), x + 64, floor - 26, 12, theme.faint)
  view.labels:cover { x = x - 46, y = floor - 108, w = 110 + length, h = 100 }
end

--- The numbers along the bottom and the left. `floor` is where the picture's free part ends.
---@param view View
---@param floor number
function grid.paint_labels(view, floor)
  if view.bare then return end
  if not view.camera:is_side_view() then return paint_compass(view, floor) end
  local canvas, step = view.canvas, grid.step(view)
  local unit, metres_in_unit = "m", 1
  if step >= 1000 or step < 0.1 then
    unit, metres_in_unit = step >= 1000 and "km" or "cm", step >= 1000 and 1000 or 0.01
  end
  local _, ground = canvas:project(vec(0, grid.floor(view)))
  local baseline = ground > 0 and math.min(ground + 18, floor - 8) or floor - 8
  each_line(view, function(upright, at, metres)
    local text = format.exact(metres / metres_in_unit, unit)
    local width = canvas:measure(text, 12)
    local x, y = upright and at - width / 2 or view.camera.area.x + 8, upright and baseline or at - 4
    local box = { x = x - 3, y = y - 12, w = width + 6, h = 15 }
    if y > floor or not view.labels:is_free(box) then return end
    view.labels:cover(box)
    canvas:text(text, x, y, 12, view.theme.faint)
  end)
end

return grid
