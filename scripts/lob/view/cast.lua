-- The bodies to be drawn: their order, their colours and their names.
local arrows = require "lob.view.arrows"
local core = require "lob.core"
local objects = require "lob.view.objects"
local themes = require "lob.ui.theme"

local LESSON_BALL = 8 -- points: the least radius of a thrown ball in a lesson
local MOST_UNTANGLED = 500 -- bodies

local cast = {}

---@type table<lob.Body, integer> Each ball's place in the series of colours.
local turns = setmetatable({}, { __mode = "k" })

---@param view View
---@param flight Flight
---@return integer
local function color_of(view, flight)
  local theme, looks, body = view.theme, flight.looks, flight.body
  if looks.color then return looks.color end
  if looks.land then return theme.earth end
  if looks.shape == "ring" then return theme.series[2] end
  if looks.sensor then return theme.series[3] end
  if looks.kind ~= "dynamic" then return theme.solid end
  if looks.shape ~= "sphere" then return theme.crate end
  if not turns[body] then
    view.stage.balls = (view.stage.balls or 0) + 1
    turns[body] = view.stage.balls
  end
  return theme.series[(turns[body] - 1) % #theme.series + 1]
end

--- Land is behind everything. A fixed body counts from its far corner, so that what rests on it is drawn over it.
---@param view View
---@param flight Flight
---@param toward lob.Vec
---@return integer millimetres
local function depth_of(view, flight, toward)
  local looks = flight.looks
  if looks.land then return looks.shape == "ground" and -2000000000 or -1000000000 end
  local depth = view.canvas:depth(flight.body, toward)
  if looks.kind == "static" and not looks.sensor then
    local low, high = view.canvas:bounds(flight.body)
    depth = depth - (high - low):dot { math.abs(toward.x), math.abs(toward.y), math.abs(toward.z) } / 2
  end
  return math.floor((depth < -9e5 and -9e5 or depth > 9e5 and 9e5 or depth) * 1e3 + 0.5)
end

---@param a Flight
---@param b Flight
---@return boolean
local function is_farther(a, b) return a.depth < b.depth end

--- The visible ones of these bodies, farthest first, with their colours settled.
---@param view View
---@param bodies lob.Body[]
---@return Flight[]
function cast.arrange(view, bodies)
  local toward, flights, keys, list = view.camera.right:cross(view.camera.up), {}, {}, {}
  local places = #bodies + 1 -- a key is a depth and a place in one number, which sorts far faster than a pair
  for place, body in ipairs(bodies) do
    local flight = view.stage.flights:of(body)
    if flight.looks.visible then
      flight.color, flight.depth, flights[place] = color_of(view, flight), depth_of(view, flight, toward), flight
      keys[#keys + 1] = flight.depth * places + place
    end
  end
  table.sort(keys)
  for i, key in ipairs(keys) do
    list[i] = flights[key % places]
  end
  return list
end

--- Two such lists as one. At the same depth, those of the first come first.
---@param first Flight[]
---@param second Flight[]
---@return Flight[]
function cast.merge(first, second)
  local list, i, k = {}, 1, 1
  while first[i] or second[k] do
    if not first[i] or (second[k] and is_farther(second[k], first[i])) then
      list[#list + 1], k = second[k], k + 1
    else
      list[#list + 1], i = first[i], i + 1
    end
  end
  return list
end

--- Seen from an angle, depth alone would put a crate before the long wall that hides it.
---@param view View
---@param flights Flight[] Farthest first.
---@return Flight[]
function cast.untangle(view, flights)
  if view.camera:is_side_view() or #flights > MOST_UNTANGLED then return flights end
  local list, bodies = {}, {}
  for i, flight in ipairs(flights) do
    bodies[i] = flight.body
  end
  for i, place in ipairs(view.canvas:order(bodies, view.now)) do
    list[i] = flights[place]
  end
  return list
end

--- Its shape alone.
---@param view View
---@param canvas Canvas
---@param flight Flight
---@param step number Of the grid.
function cast.paint_shape(view, canvas, flight, step)
  local looks, color = flight.looks, flight.color or 0
  local line = looks.land and not looks.color and view.theme.outline or looks.sensor and color or themes.darken(color)
  if color == view.theme.solid then line = view.theme.faint end
  if looks.shape == "chain" and looks.color then line = color end
  if looks.preset and canvas == view.canvas and objects.paint(view, flight) then return end
  local figure = view.stage.past:figure(flight.body, view.now)
  local enlarged = view.stage.title
    and flight.thrown
    and looks.radius
    and looks.radius * view.camera.scale < LESSON_BALL
  local pos = enlarged and not looks.image and view:state(flight.body)
  if pos then
    local x, y = canvas:project(pos)
    canvas:disc(x, y, LESSON_BALL, line)
    return canvas:disc(x, y, LESSON_BALL - 1.25, color)
  end
  canvas:body(figure, view.now, looks.sensor and themes.fade(color, 0.16) or color, line, step, looks.image)
end

--- An arrow for the way that a belt runs, or that things can pass through a one-way body.
---@param view View
---@param flight Flight
local function paint_way(view, flight)
  local pos, _, rot = view.canvas:state(flight.body, view.now)
  if not (pos and rot) then return end
  local low, high = view.canvas:bounds(flight.body)
  local x, y = view.canvas:project(flight.looks.kind == "static" and (low + high) / 2 or pos)
  local way = (rot * flight.looks.way):unit() * math.min(18, low:distance(high) * view.camera.scale / 3)
  local dx, dy = way:dot(view.camera.right), -way:dot(view.camera.up)
  arrows.draw(view.canvas, x - dx / 2, y - dy / 2, dx, dy, view.theme.faint, 2)
end

---@param view View
---@param flight Flight
---@param step number Of the grid.
function cast.paint(view, flight, step)
  local body, looks = flight.body, flight.looks
  cast.paint_shape(view, view.canvas, flight, step)
  if looks.way and looks.shape ~= "chain" and not view.stage.game then paint_way(view, flight) end
  local name = not (looks.land or view.stage.game) and looks.name
  local pos = (name or (flight.thrown and #view.stage.cast < 50)) and view:state(body)
  if not pos then return end
  local low, high = view.canvas:bounds(body)
  if flight.thrown then
    local x, y = view.canvas:project(pos)
    local radius = math.max(math.min((high.y - low.y) / 2 * view.camera.scale, 16), view.stage.title and 11 or 0)
    view.labels:cover { x = x - radius, y = y - radius, w = 2 * radius, h = 2 * radius }
  end
  if view.stage.title and looks.kind == "dynamic" and not looks.radius then
    local x, y = view.canvas:project(pos)
    local size = (high - low) * view.camera.scale
    view.labels:cover { x = x - size.x / 2, y = y - size.y / 2, w = size.x, h = size.y }
  end
  if not name then return end
  local top = looks.kind == "static" and ((low + high) / 2):with { y = high.y }
    or pos + core.vec(0, (high.y - low.y) / 2)
  local x, y = view.canvas:project(top)
  view.labels:add { lines = { name }, x = x, y = y, color = view.theme.faint, rank = 7 }
end

--- The bodies that have since been removed.
---@param view View
function cast.paint_departed(view)
  for _, departure in ipairs(view.time and view.stage.past.departures or {}) do
    local flight = departure.flight
    if flight.body.removed and view.stage.past.departed[flight.body] == departure and view.now < departure.time then
      flight.color = color_of(view, flight)
      cast.paint_shape(view, view.canvas, flight, 1)
    end
  end
end

--- Its colour, even if it came and went between two pictures.
---@param view View
---@param flight Flight
---@return integer?
function cast.color(view, flight)
  flight.color = flight.color or flight.looks and color_of(view, flight)
  return flight.color
end

return cast
