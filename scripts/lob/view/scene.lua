-- The world: its bodies, their trails, and the marks of apexes, landings and struck faces.
local core = require "lob.core"
local format = require "lob.ui.format"
local grid = require "lob.view.grid"
local themes = require "lob.ui.theme"

local FACES = require("lob").faces
local LABELLED = 3 -- flights with numbers; the older ones keep only their marks
local GLOW = 2.5 -- s that a face stays lit, unless it is the last one struck

local scene = {}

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

--- Lists the bodies to draw, farthest first, and settles each one's colour.
---@param view View
function scene.assign_colors(view)
  local stage, toward = view.stage, view.camera.right:cross(view.camera.up)
  local bodies, flights, keys = stage.world and stage.world:bodies() or {}, {}, {}
  local places = #bodies + 1 -- a key is a depth and a place in one number, which sorts far faster than a pair
  for place, body in ipairs(bodies) do
    local flight = stage.flights:of(body)
    if flight.looks.visible then
      flight.color, flights[place] = color_of(view, flight), flight
      keys[#keys + 1] = depth_of(view, flight, toward) * places + place
    end
  end
  table.sort(keys)
  stage.cast = {}
  for i, key in ipairs(keys) do
    stage.cast[i] = flights[key % places]
  end
end

---@param view View
---@param flight Flight
---@param step number Of the grid.
local function paint_body(view, flight, step)
  local body, looks, color = flight.body, flight.looks, flight.color or 0
  local line = looks.land and not looks.color and view.theme.outline or looks.sensor and color or themes.darken(color)
  if color == view.theme.solid then line = view.theme.faint end
  view.canvas:body(body, view.now, looks.sensor and themes.fade(color, 0.16) or color, line, step, looks.image)
  local name = not looks.land and looks.name
  local pos = (name or (flight.thrown and #view.stage.cast < 50)) and view.canvas:state(body, view.now)
  if not pos then return end
  local low, high = view.canvas:bounds(body)
  if flight.thrown then
    local x, y = view.canvas:project(pos)
    local radius = math.min((high.y - low.y) / 2 * view.camera.scale, 16)
    view.labels:cover { x = x - radius, y = y - radius, w = 2 * radius, h = 2 * radius }
  end
  if not name then return end
  local x, y = view.canvas:project(pos + core.vec(0, (high.y - low.y) / 2))
  view.labels:add { lines = { name }, x = x, y = y, color = view.theme.faint, rank = 7 }
end

---@param view View
function scene.paint_land(view)
  if not view.stage.world and view.camera:is_side_view() and view.grounded then
    local _, y = view.canvas:project(core.vec(0, 0))
    view.canvas:panel(-4, y, view.width + 8, math.max(view.height - y, 0) + 4, 0, view.theme.earth, view.theme.outline)
  end
  for _, flight in ipairs(view.stage.cast) do
    if not flight.looks.land then return end
    paint_body(view, flight, grid.step(view))
  end
end

---@param view View
---@param pos lob.Vec
---@param color integer
---@param labelled boolean
function scene.mark_apex(view, pos, color, labelled)
  local x, y = view.canvas:project(pos)
  view.canvas:disc(x, y, 4.5, color)
  view.canvas:disc(x, y, 2.75, view.theme.sky)
  if labelled then view.labels:add { lines = { "apex " .. format.length(pos.y) }, x = x, y = y, rank = 4 } end
end

---@param view View
---@param point lob.Vec
---@param color integer
---@param range? number With `seconds`, for the label.
---@param seconds? number
function scene.mark_landing(view, point, color, range, seconds)
  local x, y = view.canvas:project(point)
  view.canvas:polygon({ x, y - 5, x + 5, y, x, y + 5, x - 5, y }, color)
  if not (range and seconds) then return end
  local text = (range > 1e-9 and format.length(range) .. " in " or "") .. format.plain(seconds) .. " s"
  view.labels:add { lines = { text }, x = x, y = y, rank = 3, way = { 1, -1 } }
end

---@param view View
local function paint_marks(view)
  local marked = view.stage.flights.marked
  for i = #marked, 1, -1 do
    local flight, labelled = marked[i], #marked - i < LABELLED
    local apex, landing, color = flight.apex, flight.landing, flight.color or view.theme.accent
    local current = view.stage.flights:of(flight.body) == flight or flight.body.removed
    if current and view.now - flight.time < (flight.body.removed and math.huge or flight.body.trail) then
      if apex and apex.time <= view.now then scene.mark_apex(view, apex.pos, color, labelled) end
      if landing and landing.time <= view.now then
        local range = labelled and (landing.pos - flight.from):with({ y = 0 }):length() or nil
        scene.mark_landing(view, landing.point, color, range, landing.time - flight.time)
      end
    end
  end
end

--- For each body, the last strike so far, if it is recent or the very last.
---@param view View
---@return table<lob.Body, Strike>
local function lit_faces(view)
  local lit, last = {}, nil
  for _, strike in ipairs(view:shows "marks" ~= false and view.stage.flights.strikes or {}) do
    if strike.time <= view.now then
      lit[strike.body], last = view.now - strike.time < GLOW and strike or nil, strike
    end
  end
  if last then lit[last.body] = last end
  return lit
end

---@param view View
---@param strike Strike
local function paint_strike(view, strike)
  local pos, _, rot = view.canvas:state(strike.body, view.now)
  if not (pos and rot) then return end
  view.canvas:face(strike.body, view.now, FACES[strike.face], view.theme.struck)
  local x, y = view.canvas:project(pos + rot * strike.point)
  local way = { strike.normal:dot(view.camera.right) - 0.6, -strike.normal:dot(view.camera.up) }
  view.labels:add {
    lines = { ("%s face (%s)"):format(strike.face, format.exact(FACES[strike.face])) },
    x = x,
    y = y,
    rank = 2,
    way = way,
  }
end

---@param view View
function scene.paint(view)
  local canvas, stage = view.canvas, view.stage
  if not stage.world then return end
  local step, lit, detail = grid.step(view), lit_faces(view), math.max(40, 40000 / math.max(#stage.cast, 1))
  for _, flight in ipairs(stage.cast) do
    if not flight.thrown and #stage.cast <= 200 and flight.looks.kind == "dynamic" then
      canvas:trail(flight.body, view.now, detail, themes.fade(flight.color or 0, 0.4), 1)
    end
  end
  for _, flight in ipairs(stage.cast) do
    local body = flight.body
    if not (flight.looks.land or flight.thrown) then paint_body(view, flight, step) end
    if lit[body] and not flight.thrown then paint_strike(view, lit[body]) end
  end
  for _, flight in ipairs(stage.cast) do
    if flight.thrown then canvas:trail(flight.body, view.now, detail, flight.color, #stage.cast > 100 and 1 or 2) end
  end
  canvas:joints(stage.world, view.now, view.theme.faint)
  for _, flight in ipairs(stage.cast) do
    if flight.thrown then paint_body(view, flight, step) end
    if lit[flight.body] and flight.thrown then paint_strike(view, lit[flight.body]) end
  end
  if not view.time and not view.bare then canvas:contacts(stage.world, view.theme.force) end
  if view:shows "marks" ~= false then paint_marks(view) end
end

return scene
