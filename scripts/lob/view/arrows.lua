-- Velocity, acceleration and force arrows on thrown bodies.
local core = require "lob.core"
local forces = require "lob.view.forces"
local format = require "lob.ui.format"

local MOST, LONGEST = 3, 110 -- bodies; points

local arrows = {}

---@param canvas Canvas
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param color integer
---@param width number
function arrows.draw(canvas, x, y, dx, dy, color, width)
  local length = math.sqrt(dx * dx + dy * dy)
  if length < 1.5 then return end
  local head = math.min(4 * width + 1, 0.6 * length) / length
  local base_x, base_y, side_x, side_y = x + dx * (1 - head), y + dy * (1 - head), dy * head * 0.42, -dx * head * 0.42
  canvas:line({ x, y, base_x, base_y }, color, width)
  canvas:polygon({ x + dx, y + dy, base_x + side_x, base_y + side_y, base_x - side_x, base_y - side_y }, color)
end

--- Points for each unit of a quantity. It only shrinks, so that lengths can be compared through a run.
---@param view View
---@param name string
---@param size number
---@return number
local function scale_for(view, name, size)
  local largest = view.stage.largest or {}
  view.stage.largest, largest[name] = largest, math.max(largest[name] or 1e-9, size)
  return (name == "v" and LONGEST or 0.65 * LONGEST) / largest[name]
end

---@param view View
---@param pos lob.Vec
---@param vector lob.Vec
---@param look { name: string, unit: string, color: integer, scale: number, labelled: boolean, whole: boolean? }
local function paint_vector(view, pos, vector, look)
  local camera, parts = view.camera, { { look.name, vector, vector:length() } }
  if view:shows "components" and not look.whole then
    parts = {}
    for i, axis in ipairs { "x", "y", "z" } do
      parts[i] = { look.name .. axis, core.vec(0, 0):with { [axis] = vector[axis] }, vector[axis] }
    end
  end
  local x, y = view.canvas:project(pos)
  for _, part in ipairs(parts) do
    local dx, dy = part[2]:dot(camera.right) * look.scale, -part[2]:dot(camera.up) * look.scale
    arrows.draw(view.canvas, x, y, dx, dy, look.color, 2.75)
    if look.labelled and dx * dx + dy * dy > 4 then
      local text = ("%s %s %s"):format(part[1], format.plain(part[3]), look.unit)
      view.labels:add { lines = { text }, x = x + dx, y = y + dy, way = { dx, dy }, color = look.color, rank = 1 }
    end
  end
end

---@param view View
function arrows.paint(view)
  local theme, count = view.theme, math.min(#view.arcs, MOST)
  if not (view:shows "velocity" or view:shows "acceleration" or view:shows "forces") then return end
  for i = 1, count do
    local arc, labelled = view.arcs[i], i == 1 or count == 2
    local pos, vel = view:state_on(arc)
    local list, accel = forces.on(view, arc)
    if arc.body and arc.body.removed then return end
    if view:shows "velocity" then
      local launch = select(2, arc.path:at(0)):length()
      local dropped = math.sqrt(6 * view.camera.area.h / view.camera.scale) -- about what a fall down the picture reaches
      local scale = scale_for(view, "v", math.max(vel:length(), launch > 0 and launch or dropped))
      paint_vector(
        view,
        pos,
        vel,
        { name = "v", unit = "m/s", color = theme.velocity, scale = scale, labelled = labelled }
      )
    end
    if view:shows "acceleration" then
      local scale = scale_for(view, "a", math.min(accel:length(), 200))
      paint_vector(
        view,
        pos,
        accel,
        { name = "a", unit = "m/s²", color = theme.acceleration, scale = scale, labelled = labelled }
      )
    end
    for _, force in ipairs(view:shows "forces" and list or {}) do
      local scale = scale_for(view, "F", (force.name == "contact" and list[1] or force).vector:length())
      scale = math.min(scale, 2 * LONGEST / force.vector:length())
      local name = view:shows "components" and force.name ~= "weight" and force.name .. " " or force.name
      local look = {
        name = name,
        unit = "N",
        color = theme.force,
        scale = scale,
        labelled = labelled,
        whole = force.name == "weight",
      }
      paint_vector(view, pos, force.vector, look)
    end
  end
end

return arrows
