-- Which bodies are measured: those that were clicked, those that the script named, or else the likeliest few.
local cast = require "lob.view.cast"
local core = require "lob.core"
local objects = require "lob.view.objects"
local themes = require "lob.ui.theme"

local USUAL, MOST = 3, 8 -- bodies
local REACH = 18 -- points: how near a click must be to a small body

local instruments =
  { "velocity", "acceleration", "forces", "slope", "momentum", "energy", "center_of_mass", "graph", "frame" }

local selection = {}

--- True if anything that measures bodies is on.
---@param view View
---@return boolean
function selection.matters(view)
  for _, tool in ipairs(instruments) do
    if view:shows(tool) then return true end
  end
  return false
end

--- The visible dynamic bodies, oldest first.
---@param view View
---@return lob.Body[]
local function candidates(view)
  local list = {}
  for _, body in ipairs(view.stage.world and core.moving(view.stage.world) or {}) do
    local looks = view.stage.flights:of(body).looks
    if looks.kind == "dynamic" and looks.visible then list[#list + 1] = body end
  end
  return list
end

---@param list lob.Body[]
---@param body lob.Body
---@return integer?
local function place_in(list, body)
  for i, each in ipairs(list) do
    if each == body then return i end
  end
end

--- What was thrown comes first. The rest count if they are few, or if nothing was thrown.
---@param view View
---@return lob.Body[]
local function likeliest(view)
  local bodies = {}
  for _, arc in ipairs(view.arcs) do
    if arc.body and #bodies < USUAL and not place_in(bodies, arc.body) then bodies[#bodies + 1] = arc.body end
  end
  local others = candidates(view)
  for _, body in ipairs(#others <= USUAL and others or {}) do
    if #bodies < USUAL and not place_in(bodies, body) then
      table.insert(bodies, bodies[1] and bodies[1].removed and 1 or #bodies + 1, body)
    end
  end
  for _, body in ipairs(not bodies[1] and others or {}) do
    if not bodies[1] or (bodies[1].asleep and not body.asleep) then bodies[1] = body end
  end
  return bodies
end

--- A choice is kept as the bodies' numbers, so that it outlasts a rerun.
---@param view View
---@return lob.Body[]?
local function chosen_bodies(view)
  local stage, chosen, list = view.stage, view:shows "measure", {}
  for _, each in ipairs(type(chosen) == "table" and chosen or {}) do
    local body = type(each) == "number" and stage.flights.numbered[each] or each
    if type(body) ~= "number" and body.world == stage.world and #list < MOST then list[#list + 1] = body end
  end
  return list[1] and list
end

--- Sets `view.subjects`, and `view.measured` if they were chosen.
---@param view View
function selection.arrange(view)
  local stage, subjects = view.stage, {}
  view.subjects, view.measured = subjects, false
  if not selection.matters(view) then return end
  if not stage.world then
    for i = 1, math.min(#view.arcs, USUAL) do
      local arc = view.arcs[i]
      subjects[i] = { arc = arc, name = arc.label or (view.arcs[2] and arc.name or "the throw"), color = arc.color }
    end
    return
  end
  local chosen, live = chosen_bodies(view), {}
  for i, body in ipairs(chosen or likeliest(view)) do
    local flight = stage.flights:of(body)
    local color = cast.color(view, flight)
    subjects[i] = {
      body = body,
      name = objects.name(flight),
      color = color == view.theme.crate and themes.darken(view.theme.crate) or color,
    }
    if not body.removed then live[#live + 1] = body end
  end
  view.measured = chosen ~= nil
  stage:keep_history(true)
  core.note(stage.world, table.unpack(live))
end

--- The dynamic body that is drawn at a point of the picture.
---@param view View
---@param x number
---@param y number
---@return lob.Body?
local function body_at(view, x, y)
  local _, direction, origin = view.camera:ray(x, y)
  local found = view.now == view.stage.world.time and view.stage.world:raycast(origin, direction)
  local best, least = found and found.body.kind == "dynamic" and found.body or nil, REACH
  if best then least = REACH / 3 end
  local bodies = candidates(view)
  for _, departure in ipairs(view.stage.past.departures) do
    if departure.flight.looks.kind == "dynamic" then bodies[#bodies + 1] = departure.flight.body end
  end
  for _, body in ipairs(bodies) do
    local pos = view:state(body)
    local at_x, at_y = view.canvas:project(pos or origin)
    local size = not found and not body.removed and body.radius * view.camera.scale or 0
    local away = math.sqrt((at_x - x) ^ 2 + (at_y - y) ^ 2) - size
    if pos and away < least then
      best, least = body, away
    end
  end
  return best
end

--- A click on a body adds it to those chosen, or takes it out. One on nothing chooses the whole system.
---@param view View
---@param x number
---@param y number
function selection.click(view, x, y)
  if not (view.stage and view.stage.world and selection.matters(view)) then return end
  local body, numbers, known = body_at(view, x, y), {}, false
  for _, each in ipairs(body and view.chosen.measure and chosen_bodies(view) or {}) do
    known = known or each == body
    if each ~= body then numbers[#numbers + 1] = core.number(each) end
  end
  if body and not known then table.insert(numbers, 1, core.number(body)) end
  view.chosen.measure = numbers[1] and numbers or "all"
end

--- Chooses the next body alone, and after the last the whole system.
---@param view View
function selection.step(view)
  local bodies, chosen = candidates(view), view.stage and chosen_bodies(view)
  local following = bodies[(chosen and place_in(bodies, chosen[1]) or 0) + 1]
  view.chosen.measure = following and { core.number(following) } or "all"
end

--- A halo round each body that was clicked.
---@param view View
function selection.paint(view)
  for _, subject in ipairs(view.measured and view.chosen.measure and view.subjects or {}) do
    local pos = view:state(subject.body)
    if pos then
      local x, y = view.canvas:project(pos)
      local looks = view.stage.flights:of(subject.body).looks
      local radius = math.max((looks.radius or 0) * view.camera.scale, 12) + 5
      view.canvas:circle(x, y, radius, themes.fade(view.theme.struck, 0.9), 3)
    end
  end
end

return selection
