-- The launcher and the target. Dragging them sets the parameters that they stand for.
local arrows = require "lob.view.arrows"
local controls = require "lob.ui.controls"
local core = require "lob.core"
local format = require "lob.ui.format"
local grid = require "lob.view.grid"
local session = require "lob.session"
local themes = require "lob.ui.theme"

local BARREL, REACH = 34, 130 -- points: the barrel, and what the top speed adds to the arrow

local handles = {}

---@param name string
---@return Param
local function param_named(name)
  for _, param in ipairs(session.current.params) do
    if param.name == name then return param end
  end
  return { name = name, default = 0, value = 0 }
end

---@param view View
---@param values table<string, number>
---@param dragging? boolean
local function set(view, values, dragging)
  for name, value in pairs(values) do
    values[name] = controls.snap(param_named(name), value)
  end
  view.screen:set(values, dragging)
end

---@param name string
---@param steps number
---@return number
local function stepped(name, steps) return param_named(name).value + steps * controls.step(param_named(name)) end

--- The length of its arrow in points, and the speed that would make that longest.
---@param launcher lob.Launcher
---@return number, number
local function arrow_of(launcher)
  local top_speed = param_named("speed").max or math.max(launcher.speed, 1)
  return BARREL + 8 + REACH * launcher.speed / top_speed, top_speed
end

--- Points from a launcher up to the handle that aims it.
---@param launcher lob.Launcher
---@return number
function handles.aim_height(launcher) return (arrow_of(launcher) + 8) * core.direction(launcher.angle).y end

---@param view View
---@param launcher lob.Launcher
local function paint_launcher(view, launcher)
  local canvas, theme, camera = view.canvas, view.theme, view.camera
  local x, y = canvas:project(launcher.pos)
  local foot_x, foot_y = canvas:project(core.vec(0, grid.floor(view)))
  local way = core.direction(launcher.angle)
  local dx, dy = way:dot(camera.right), -way:dot(camera.up)
  local length, top_speed = arrow_of(launcher)
  if launcher.cliff then
    canvas:polygon({ -4, y, x + 8, y, foot_x + 8, foot_y + 2, -4, foot_y + 2 }, theme.earth)
    canvas:line({ -4, y, x + 8, y, foot_x + 8, foot_y }, theme.outline, 1)
  else
    canvas:polygon({ x - 6, y, x + 6, y, foot_x + 12, foot_y, foot_x - 12, foot_y }, theme.solid)
  end
  canvas:line({ x - 10 * dx, y - 10 * dy, x + BARREL * dx, y + BARREL * dy }, theme.faint, 15)
  canvas:disc(x, y, 11, theme.faint)
  if not view.screen or view.frame then return end

  arrows.draw(
    canvas,
    x + BARREL * dx,
    y + BARREL * dy,
    (length - BARREL) * dx,
    (length - BARREL) * dy,
    themes.fade(theme.faint, 0.7),
    2
  )
  if not launcher.fixed then
    view.ui:handle("launcher", x, y, theme.accent, {
      drag = function(to_x, to_y, done) set(view, { height = camera:ray(to_x, to_y).y }, not done) end,
      nudge = function(_, down) set(view, { height = stepped("height", -down) }) end,
    })
  end
  view.ui:handle("aim", x + (length + 8) * dx, y + (length + 8) * dy, theme.accent, {
    drag = function(to_x, to_y, done)
      local speed = (math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2) - BARREL - 16) / REACH * top_speed
      set(view, { angle = math.deg(math.atan(y - to_y, math.max(to_x - x, 0))), speed = speed }, not done)
    end,
    nudge = function(right, down) set(view, { angle = stepped("angle", -down), speed = stepped("speed", right) }) end,
  })
end

---@param view View
---@param target lob.Target
local function paint_target(view, target)
  local canvas, theme = view.canvas, view.theme
  local x, y = canvas:project(core.vec(target.x, grid.floor(view)))
  for ring = 3, 1, -1 do
    local half = math.max(target.width * view.camera.scale / 2, 9) * ring / 3
    canvas:panel(
      x - half,
      y - 3,
      2 * half,
      6,
      0,
      ring == 2 and 0xFFFFFFFF or theme.series[2],
      ring == 3 and theme.series[2] or nil
    )
  end
  local score = view.now >= (target["scored"] or 0) and target.stars
  local stars = score == 0 and ": missed" or score and "  " .. ("★"):rep(score) or ""
  view.labels:add {
    lines = { "target " .. format.length(target.x) .. stars },
    x = x,
    y = y + 34,
    way = { 0, 1 },
    rank = 2,
  }
  if not view.screen or view.frame then return end
  view.ui:handle("target", x, math.min(y + 31, math.max(y, view.height - 10)), theme.series[2], {
    drag = function(to_x, to_y, done) set(view, { target = view.camera:ray(to_x, to_y).x }, not done) end,
    nudge = function(right) set(view, { target = stepped("target", right) }) end,
  })
end

---@param view View
function handles.paint(view)
  for _, handle in ipairs(view.stage.handles) do
    (handle.kind == "launcher" and paint_launcher or paint_target)(view, handle)
  end
end

return handles
