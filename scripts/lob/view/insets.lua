-- The cards at the top left: printed lines, the free-body diagram and the energy bars.
local arrows = require "lob.view.arrows"
local forces = require "lob.view.forces"
local format = require "lob.ui.format"

local MARGIN, LINE, CARD_W, CARD_H = 12, 20, 190, 176

---@class Insets
---@field lines string[]
---@field log? Box
---@field forces? Box
---@field energy? Box

local insets = {}

--- Kinetic energy, and potential energy above y = 0, at `t` along an arc. A bare path counts as 1 kg unless it has a mass.
---@param view View
---@param arc Arc
---@param t number
---@return number kinetic, number potential
function insets.energy(view, arc, t)
  local pos, vel = arc.path:at(t)
  local body, options = arc.body, arc.options or {}
  if not body or body.removed then
    local mass, gravity = options.mass or 1, type(options.gravity) == "number" and options.gravity or 9.81
    return mass * vel:dot(vel) / 2, mass * gravity * pos.y
  end
  return view.canvas:energy(body, arc.start + t), -body.mass * body.gravity_scale * body.world.gravity:dot(pos)
end

--- Lays out the cards, and takes their room from `area`.
---@param view View
---@param area Box
---@return Insets
function insets.plan(view, area)
  local ui, plan, width = view.ui, { lines = {} }, 0
  for _, printed in ipairs(view.stage.lines) do
    for _, line in ipairs(ui:wrap(printed, 14, math.min(area.w - 2 * MARGIN - 24, 820))) do
      table.insert(plan.lines, line)
    end
  end
  while #plan.lines > math.max(2, math.min(7, area.h / 85)) do
    table.remove(plan.lines, 1)
  end
  for _, line in ipairs(plan.lines) do
    width = math.max(width, view.canvas:measure(line, 14))
  end
  local y = MARGIN
  if plan.lines[1] then
    plan.log = { x = MARGIN, y = y, w = width + 24, h = #plan.lines * LINE + 16 }
    y = y + plan.log.h + 8
  end
  view.camera.headroom = y - MARGIN
  local x, subject = MARGIN, view.arcs[1]
  for _, name in ipairs { "forces", "energy" } do
    if view:shows(name) and subject and (name == "energy" or subject.body) then
      if y + CARD_H > area.y + area.h and plan.forces then
        x, y = x + CARD_W + 8, y - CARD_H - 8
      end
      plan[name], y = { x = x, y = y, w = CARD_W, h = CARD_H }, y + CARD_H + 8
    end
  end
  if plan.forces or plan.energy then
    area.x, area.w = x + CARD_W, area.w - x - CARD_W
  end
  for _, name in ipairs { "log", "forces", "energy" } do
    if plan[name] then view.labels:cover(plan[name]) end
  end
  return plan
end

---@param view View
---@param box Box
local function paint_free_body(view, box)
  local ui, canvas, camera, arc = view.ui, view.canvas, view.camera, view.arcs[1]
  ui:card(box, "Forces on " .. (arc.body and arc.body.name or "the body"))
  local list, largest = forces.on(view, arc), 1e-12
  local x, y = box.x + box.w / 2, box.y + box.h / 2 + 11
  for _, force in ipairs(list) do
    largest = math.max(largest, force.vector:length())
  end
  local taken = {}
  for _, force in ipairs(list) do
    local way = force.vector:unit()
    local across, down, length = way:dot(camera.right), -way:dot(camera.up), 52 * force.vector:length() / largest
    arrows.draw(canvas, x, y, across * length, down * length, view.theme.force, 2.75)
    local width = canvas:measure(force.name, 12)
    local reach = math.max(length, 16) + 5
    local left = math.max(box.x + 6, math.min(x + across * (reach + width / 2) - width / 2, box.x + box.w - width - 6))
    local baseline = y + down * (reach + 6) + 4
    for _, other in ipairs(taken) do
      if math.abs(other.y - baseline) < 14 and left < other.right + 4 and other.left < left + width + 4 then
        left = other.right + 6
      end
    end
    taken[#taken + 1] = { y = baseline, left = left, right = left + width }
    ui:text(force.name, left, baseline, 12, view.theme.text)
  end
  canvas:disc(x, y, 6, arc.color or view.theme.accent)
end

---@param view View
---@param box Box
local function paint_energy(view, box)
  local ui, theme, arc = view.ui, view.theme, view.arcs[1]
  ui:card(box, "Energy (J)")
  local launch = arc.body and math.max(0, math.min(view.stage.flights:of(arc.body).time - arc.start, arc.path.duration))
    or 0
  local kinetic, potential = insets.energy(view, arc, select(3, view:state_on(arc)))
  local first_kinetic, first_potential = insets.energy(view, arc, launch)
  local lost = first_kinetic + first_potential - kinetic - potential
  if math.abs(lost) < 1e-6 * (first_kinetic + math.abs(first_potential)) then lost = 0 end
  local full = math.max(first_kinetic + math.abs(first_potential), kinetic, math.abs(potential), 1e-12)
  for i, bar in ipairs {
    { "kinetic", kinetic, 3 },
    { "potential", potential, 1 },
    { lost < 0 and "gained" or "lost", math.abs(lost), 2 },
  } do
    local x, base, height = box.x + 35 + (i - 1) * 60, box.y + box.h - 28, 96 * math.min(1, math.max(bar[2], 0) / full)
    view.canvas:panel(x - 15, base - 96, 30, 96, 3, theme.hover)
    if height > 0.5 then view.canvas:panel(x - 15, base - height, 30, height, 3, theme.series[bar[3]]) end
    ui:text(format.plain(bar[2]), x, base - 102, 12, theme.text, false, 0.5)
    ui:text(bar[1], x, base + 17, 12, theme.faint, false, 0.5)
  end
end

---@param view View
---@param plan Insets
function insets.paint(view, plan)
  if plan.log then view.ui:card(plan.log) end
  for i, line in ipairs(plan.lines) do
    view.ui:text(line, MARGIN + 12, MARGIN + 3 + i * LINE, 14, view.theme.text)
  end
  if plan.forces then paint_free_body(view, plan.forces) end
  if plan.energy then paint_energy(view, plan.energy) end
end

return insets
