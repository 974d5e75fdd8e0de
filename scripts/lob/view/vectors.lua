-- Arrows for the velocity, acceleration, momentum and forces of the bodies that are measured, and their centre of mass.
local arrows = require "lob.view.arrows"
local core = require "lob.core"
local format = require "lob.ui.format"
local gauge = require "lob.view.gauge"

local vec = core.vec
local LONGEST = 110 -- points
local APART = 5 -- points between arrows that would lie on each other

--- One arrow: a vector or a component of it.
---@class Part
---@field name string
---@field vector lob.Vec
---@field value number Signed, for a component along x, y or z.
---@field dashed? boolean It is a component of a vector that is drawn too.
---@field whole? boolean

local vectors = {}

--- The way up the slope and the way out of it: at the angle that the script gave, or those of what bears the body.
---@param view View
---@param reading Reading
---@return lob.Vec? along, lob.Vec? across
local function slope_axes(view, reading)
  if not view:shows "slope" then return nil end
  local angle, across, largest = view.stage.shown.slope, nil, 0
  if type(angle) == "number" then return core.direction(angle), core.direction(angle + 90) end
  for _, each in ipairs(reading.forces) do
    if (each.name == "normal" or each.name == "tension") and each.force:length() > largest then
      across, largest = each.force:unit(), each.force:length()
    end
  end
  local along = across and vec(0, 1) - across * across.y
  return along and (along:length() > 1e-6 and along:unit() or vec(1, 0)), across
end

--- A vector as the arrows that are wanted. One that lies along a single axis keeps its own name.
---@param view View
---@param reading Reading
---@param name string
---@param vector lob.Vec
---@return Part[]
function vectors.resolve(view, reading, name, vector)
  local whole, parts = { name = name, vector = vector, value = vector:length() }, {}
  local along, across = slope_axes(view, reading)
  local axes = along and across and { along, across, along:cross(across) }
    or view:shows "components" and { vec(1, 0), vec(0, 1), vec(0, 0, 1) }
  local words = along and { " along", " across", " sideways" }
    or #name == 1 and { "x", "y", "z" }
    or { " x", " y", " z" }
  for i, axis in ipairs(axes or {}) do
    local value = vector:dot(axis)
    if math.abs(value) > 1e-3 * whole.value then
      parts[#parts + 1] = {
        name = name .. words[i],
        vector = axis * value,
        value = along and math.abs(value) or value,
        dashed = along ~= nil,
      }
    end
  end
  if not parts[2] and (along or #name > 1 or not parts[1]) then return { whole } end
  if along then table.insert(parts, 1, whole) end
  return parts
end

--- Every force on a body, resolved.
---@param view View
---@param reading Reading
---@return Part[]
function vectors.forces(view, reading)
  local parts = {}
  for _, each in ipairs(reading.forces) do
    local own = vectors.resolve(view, reading, each.name, each.force)
    table.move(own, 1, #own, #parts + 1, parts)
  end
  return parts
end

---@class ArrowLook
---@field scale number Points for each unit.
---@field color integer
---@field unit? string With none, the labels have no values.
---@field labels? Labels

--- Draws arrows from one point. Those that point the same way are set side by side.
---@param view View
---@param x number
---@param y number
---@param parts Part[]
---@param look ArrowLook
function vectors.draw(view, x, y, parts, look)
  local camera, drawn = view.camera, {}
  for _, part in ipairs(parts) do
    local tip = vec(part.vector:dot(camera.right), -part.vector:dot(camera.up)) * look.scale
    local way, from = tip:unit(), vec(x, y)
    for _, other in ipairs(drawn) do
      if other:dot(way) > 0.995 then from = from + vec(-way.y, way.x) * APART end
    end
    drawn[#drawn + 1] = way
    arrows.draw(
      view.canvas,
      from.x,
      from.y,
      tip.x,
      tip.y,
      look.color,
      part.dashed and 1.75 or 2.75,
      part.dashed and "dashed" or nil
    )
    if look.labels and (tip:length() > 2 or look.labels ~= view.labels) then
      local value = look.unit and format.plain(part.value) .. " " .. look.unit
      local lines = look.labels ~= view.labels and { part.name, value }
        or { value and part.name .. " " .. value or part.name }
      look.labels:spare_line(from, from + tip)
      look.labels:add {
        lines = lines,
        x = from.x + tip.x,
        y = from.y + tip.y,
        way = { way.x, way.y },
        color = look.color,
        rank = 1,
        of_arrow = true,
      }
    end
  end
end

--- The largest that a quantity has been. Arrows are scaled to it, so that their lengths can be compared through a run.
---@param view View
---@param name string
---@param size number
---@return number
local function largest_yet(view, name, size)
  local largest = view.stage.largest or {}
  view.stage.largest, largest[name] = largest, math.max(largest[name] or 1e-12, size)
  return largest[name]
end

local is_contact = { normal = true, friction = true }

--- Points for each unit of every quantity. A blow's force lasts a moment, and does not shrink the arrows for good.
---@param view View
---@param readings Reading[]
---@return table<string, number>
local function scales_for(view, readings)
  local gravity = view.stage.world and view.stage.world.gravity:length() or 9.81
  local dropped = math.sqrt(0.6 * gravity * view.camera.area.h / view.camera.scale) -- about what a fall down the picture reaches
  local speed, accel, momentum, force, strongest = 0, 0, 0, 0, 1e-12
  for i, reading in ipairs(readings) do
    local subject = view.subjects[reading["place"] or i]
    local launch = subject.arc and select(2, subject.arc.path:at(0)) or view.stage.flights:of(subject.body).vel or vec()
    local own = math.max(reading.vel:length(), launch:length() > 0 and launch:length() or dropped)
    speed, momentum =
      math.max(speed, own), math.max(momentum, reading.mass * math.max(reading.vel:length(), launch:length()))
    accel = math.max(accel, math.min(gauge.acceleration(reading):length(), 200))
    for _, each in ipairs(reading.forces) do
      strongest = math.max(strongest, each.force:length())
      force = is_contact[each.name] and force or math.max(force, each.force:length())
    end
  end
  local longest = math.min(LONGEST, view.camera.area.h / 3.5)
  local chosen = gauge.title(view)
  return {
    v = longest / largest_yet(view, "v" .. chosen, speed),
    a = 0.65 * longest / largest_yet(view, "a" .. chosen, accel),
    p = longest / largest_yet(view, "p" .. chosen, momentum),
    F = math.min(0.75 * longest / largest_yet(view, "F" .. chosen, force), 1.5 * longest / strongest),
  }
end

---@param view View
local function paint_center(view)
  local total = view:shows "center_of_mass" and gauge.total(view, view.now)
  if not total or total.mass == 0 then return end
  local canvas, x, y = view.canvas, view.canvas:project(total.pos)
  canvas:disc(x, y, 8.5, view.theme.text)
  canvas:disc(x, y, 7, view.theme.sky)
  for side = -7.5, 7.5, 15 do
    canvas:polygon({
      x,
      y,
      x + side,
      y,
      x + 0.92 * side,
      y - 0.38 * side,
      x + 0.71 * side,
      y - 0.71 * side,
      x + 0.38 * side,
      y - 0.92 * side,
      x,
      y - side,
    }, view.theme.text)
  end
  view.labels:cover { x = x - 8, y = y - 8, w = 16, h = 16 }
  view.labels:add { lines = { "centre of mass" }, x = x, y = y, way = { 0, 1 }, color = view.theme.faint, rank = 5 }
end

--- From a moving body, velocities and accelerations are those that it sees. Forces are the real ones.
---@param view View
function vectors.paint(view)
  local theme, readings = view.theme, {}
  paint_center(view)
  if not (view:shows "velocity" or view:shows "acceleration" or view:shows "forces" or view:shows "momentum") then
    return
  end
  for place, subject in ipairs(view.subjects) do
    local reading = gauge.read(view, subject, view.now)
    if reading then
      readings[#readings + 1], reading["place"] = reading, place
    end
  end
  local scales, labelled = scales_for(view, readings), #readings <= 2 and 2 or 1
  local rider = view.frame and gauge.read(view, { body = view.frame, name = "" }, view.now)
  local frame_vel = view.frame and select(2, view:state(view.frame)) or vec()
  for i, reading in ipairs(readings) do
    local x, y = view.canvas:project(reading.pos)
    local labels, vel = i <= labelled and view.labels or nil, reading.vel - frame_vel
    local accel = gauge.acceleration(reading) - (rider and gauge.acceleration(rider) or vec())
    for row, each in ipairs {
      { tool = "velocity", name = "v", vector = vel, unit = "m/s" },
      { tool = "acceleration", name = "a", vector = accel, unit = "m/s²" },
      { tool = "momentum", name = "p", vector = vel * reading.mass, unit = "kg·m/s" },
    } do
      local tool, name, vector, unit = each.tool, each.name, each.vector, each.unit
      local look = {
        scale = math.min(scales[name], 3 * LONGEST / vector:length()),
        color = theme[tool],
        unit = unit,
        labels = labels,
      }
      local lowered = row == 3 and view:shows "velocity" and 2 * APART or 0
      if view:shows(tool) and vector:length() > 0 then
        vectors.draw(view, x, y + lowered, vectors.resolve(view, reading, name, vector), look)
      end
    end
    if view:shows "forces" then -- the card has the first one's values
      local look = { scale = scales.F, color = theme.force, unit = i > 1 and "N" or nil, labels = labels }
      vectors.draw(view, x, y, vectors.forces(view, reading), look)
    end
  end
end

return vectors
