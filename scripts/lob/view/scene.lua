-- The world: its bodies, their trails, and the marks of apexes, landings and struck faces.
local cast = require "lob.view.cast"
local core = require "lob.core"
local format = require "lob.ui.format"
local grid = require "lob.view.grid"
local scenery = require "lob.view.scenery"
local themes = require "lob.ui.theme"

local FACES = require("lob").faces
local LABELLED = 3 -- flights with numbers; the older ones keep only their marks
local GLOW = 2.5 -- s that a face stays lit, unless it is the last one struck

local scene = {}

---@param view View
function scene.paint_land(view)
  if not view.stage.world and view.camera:is_side_view() and view.grounded then
    local _, y = view.canvas:project(core.vec(0, 0))
    view.canvas:panel(-4, y, view.width + 8, math.max(view.height - y, 0) + 4, 0, view.theme.earth, view.theme.outline)
  end
  for _, flight in ipairs(view.stage.cast) do
    if not flight.looks.land then break end
    cast.paint(view, flight, grid.step(view))
  end
  scenery.paint(view)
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
        local range = labelled and (landing.pos - landing.from):with({ y = 0 }):length() or nil
        scene.mark_landing(view, landing.point, color, range, landing.seconds)
      end
    end
  end
end

--- For each body, the last strike so far, if it is recent or the very last.
---@param view View
---@return table<lob.Body, Strike>
local function lit_faces(view)
  local lit, last = {}, nil
  for _, strike in ipairs(view:shows "marks" ~= false and not view.stage.title and view.stage.flights.strikes or {}) do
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

--- What is thrown is painted last, so that it is never lost. But in a game seen from an angle, a wall may hide it.
---@param view View
---@param flight Flight
---@return boolean
local function is_on_top(view, flight)
  return flight.thrown and (not view.stage.game or view.camera:is_side_view()) or false
end

--- All but the land and what is on top.
---@param view View
---@param lit table<lob.Body, Strike>
local function paint_props(view, lit)
  local props = {}
  for _, flight in ipairs(view.stage.cast) do
    if not (flight.looks.land or is_on_top(view, flight)) then props[#props + 1] = flight end
  end
  local front = scenery.in_front(view, props)
  for _, strike in ipairs(view.stage.flights.strikes) do
    local flight = lit[strike.body] == strike and view.stage.flights:of(strike.body)
    if flight and flight.still and not strike.body.removed then paint_strike(view, strike) end
  end
  for _, flight in ipairs(cast.untangle(view, cast.merge(front, props))) do
    cast.paint(view, flight, 1)
    if lit[flight.body] then paint_strike(view, lit[flight.body]) end
  end
end

--- Arcs and what is thrown come after this, so that nothing that they strike hides them.
---@param view View
function scene.paint_setting(view)
  local stage = view.stage
  local detail = math.max(40, 40000 / math.max(#stage.cast, 1))
  for _, flight in ipairs(#stage.cast <= 200 and not (view.frame or stage.game) and stage.cast or {}) do
    if not flight.thrown and flight.looks.kind == "dynamic" then
      view.canvas:trail(flight.body, view.now, detail, themes.fade(flight.color or 0, 0.4), 1)
    end
  end
  paint_props(view, lit_faces(view))
end

---@param view View
function scene.paint_throws(view)
  local canvas, stage = view.canvas, view.stage
  if not stage.world then return end
  local lit, detail, cover = lit_faces(view), math.max(40, 40000 / math.max(#stage.cast, 1)), scenery.cover(view)
  for _, flight in ipairs(view.frame and {} or stage.cast) do
    if flight.thrown then
      canvas:trail(flight.body, view.now, detail, flight.color, #stage.cast > 100 and 1 or 2, nil, cover)
    end
  end
  for _, flight in ipairs(stage.cast) do
    if is_on_top(view, flight) and flight.looks.shape ~= "sphere" then cast.paint(view, flight, 1) end
  end
  canvas:joints(stage.world, view.now, view.theme.faint)
  for _, flight in ipairs(stage.cast) do
    if is_on_top(view, flight) and flight.looks.shape == "sphere" then cast.paint(view, flight, 1) end
    if lit[flight.body] and flight.thrown then paint_strike(view, lit[flight.body]) end
  end
  cast.paint_departed(view)
  if not (view.time or view.bare or stage.title or view:hides "contacts") then
    canvas:contacts(stage.world, view.theme.force)
  end
  if view:shows "marks" ~= false and not view.frame then paint_marks(view) end
end

return scene
