-- The world: its bodies, their trails, and the marks of apexes, landings and struck faces.
local core = require "lob.core"
local figures = require "lob.view.figures"
local grid = require "lob.view.grid"
local themes = require "lob.view.theme"

local FACES = require("lob").faces
local LABELLED = 3 -- flights with figures; the older ones keep only their marks
local GLOW = 2.5 -- s that a face stays lit, unless it is the last one struck

local scene = {}

---@type table<lob.Body, integer> Each ball's place in the series of colours.
local turns = setmetatable({}, { __mode = "k" })

---@param view View
---@param body lob.Body
---@return integer
local function color_of(view, body)
  local theme, own, shape = view.theme, body.color, body.shape
  if own then return core.check(shape, "color", own, "color") end
  if shape == "ground" or shape == "terrain" then return theme.earth end
  if shape == "ring" then return theme.series[2] end
  if body.sensor then return theme.series[3] end
  if body.kind ~= "dynamic" then return theme.solid end
  if shape ~= "sphere" then return theme.crate end
  if not turns[body] then
    view.stage.balls = (view.stage.balls or 0) + 1
    turns[body] = view.stage.balls
  end
  return theme.series[(turns[body] - 1) % #theme.series + 1]
end

--- Land is behind everything. A fixed body counts from its far corner, so that what rests on it is drawn over it.
---@param view View
---@param body lob.Body
---@param toward lob.Vec
---@return number
local function depth_of(view, body, toward)
  if body.shape == "ground" or body.shape == "terrain" then return body.shape == "ground" and -2e6 or -1e6 end
  local depth = math.max(-5e5, math.floor(body.pos:dot(toward) * 1e3 + 0.5) / 1e3)
  if body.kind ~= "static" or body.sensor then return depth end
  local low, high = view.canvas:bounds(body)
  local half = (high - low) / 2
  return math.max(-9e5, depth - half:dot { math.abs(toward.x), math.abs(toward.y), math.abs(toward.z) })
end

--- Lists the bodies to draw, farthest first, and settles each one's colour.
---@param view View
function scene.assign_colors(view)
  local stage, toward = view.stage, view.camera.right:cross(view.camera.up)
  local flights, depths = {}, {}
  for order, body in ipairs(stage.world and stage.world:bodies() or {}) do
    if body.visible then
      local flight = stage.flights:of(body)
      flight.color, flights[#flights + 1] = color_of(view, body), flight
      depths[flight] = depth_of(view, body, toward) + order * 1e-9
    end
  end
  table.sort(flights, function(a, b) return depths[a] < depths[b] end)
  stage.cast = flights
end

---@param view View
---@param flight Flight
local function paint_body(view, flight)
  local body, color = flight.body, flight.color or 0
  local land = body.shape == "ground" or body.shape == "terrain"
  local line = land and not body.color and view.theme.outline or body.sensor and color or themes.darken(color)
  if color == view.theme.solid then line = view.theme.faint end
  view.canvas:body(body, view.now, body.sensor and themes.fade(color, 0.16) or color, line, grid.step(view), body.image)
  local name = not land and body.name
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
    local shape = flight.body.shape
    if shape ~= "ground" and shape ~= "terrain" then return end
    paint_body(view, flight)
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
  if labelled then view.labels:add { lines = { "apex " .. figures.length(pos.y) }, x = x, y = y, rank = 4 } end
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
  local text = (range > 1e-9 and figures.length(range) .. " in " or "") .. figures.plain(seconds) .. " s"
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
    lines = { ("%s face (%s)"):format(strike.face, figures.exact(FACES[strike.face])) },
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
  local lit, detail = lit_faces(view), math.max(40, 40000 / math.max(#stage.cast, 1))
  for _, flight in ipairs(stage.cast) do
    if not flight.thrown and #stage.cast <= 200 and flight.body.kind == "dynamic" then
      canvas:trail(flight.body, view.now, detail, themes.fade(flight.color or 0, 0.4), 1)
    end
  end
  for _, flight in ipairs(stage.cast) do
    local body = flight.body
    if body.shape ~= "ground" and body.shape ~= "terrain" and not flight.thrown then paint_body(view, flight) end
    if lit[body] and not flight.thrown then paint_strike(view, lit[body]) end
  end
  for _, flight in ipairs(stage.cast) do
    if flight.thrown then canvas:trail(flight.body, view.now, detail, flight.color, #stage.cast > 100 and 1 or 2) end
  end
  canvas:joints(stage.world, view.now, view.theme.faint)
  for _, flight in ipairs(stage.cast) do
    if flight.thrown then paint_body(view, flight) end
    if lit[flight.body] and flight.thrown then paint_strike(view, lit[flight.body]) end
  end
  if not view.time and not view.bare then canvas:contacts(stage.world, view.theme.force) end
  if view:shows "marks" ~= false then paint_marks(view) end
end

return scene
