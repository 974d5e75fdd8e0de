-- Arcs other than the live ones: ghosts, the trails of removed bodies, the vacuum arc, and strobe dots.
local core = require "lob.core"
local format = require "lob.ui.format"
local ghosts = require "lob.view.ghosts"
local scenery = require "lob.view.scenery"
local themes = require "lob.ui.theme"

local traces = {}

--- What each arc that feels the air would have been without it, down to the height at which the real one ends.
---@param view View
---@return Arc[]
function traces.vacuum_arcs(view)
  local arcs = {}
  for _, arc in ipairs(view.stage.waiting and {} or view.arcs) do
    local body, options, flight = arc.body, arc.options or {}, nil
    if body and not body.removed and (body.drag ~= 0 or body.damping > 0 or body.lift ~= 0 or body.buoyancy) then
      local launch = view.stage.flights:of(body)
      local floor = launch.landing and launch.landing.pos.y
        or math.min(body.shape == "sphere" and body.radius or 0, launch.from.y)
      flight =
        { from = launch.from, vel = launch.vel, gravity = body.world.gravity * body.gravity_scale, floor = floor }
    elseif
      options.preset
      or (options.drag or 0) ~= 0
      or options.buoyancy
      or (options.damping or 0) > 0
      or options.lift
    then
      local from, vel = arc.path:at(0)
      flight = { from = from, vel = vel, gravity = options.gravity, floor = arc.path:at(arc.path.duration).y }
    end
    local path, start = flight and core.fly(flight), body and view.stage.flights:of(body).time or arc.start
    arcs[#arcs + 1] = path and { path = path, start = start, name = "no air", color = arc.color } or nil
  end
  return arcs
end

---@param view View
---@param arc Arc
---@param text? string
local function label_apex(view, arc, text)
  local path = arc.path
  local x, y = view.canvas:project(path.apex_time > 0 and path.apex or path:at(math.min(path.duration / 3, 1)))
  if text then view.labels:add { lines = { text }, x = x, y = y, color = view.theme.faint, rank = 6 } end
end

--- Where a point of an arc is drawn: from a moving body, where it was as seen from there.
---@param view View
---@param arc Arc
---@param t number
---@return lob.Vec?
local function seen_at(view, arc, t)
  local pos = arc.path:at(t)
  if not view.frame then return pos end
  local before, now = view:state(view.frame, arc.start + t), view:state(view.frame)
  return before and pos - before + now
end

--- The arcs as they look from a moving body.
---@param view View
local function paint_seen_arcs(view)
  for _, arc in ipairs(view.arcs) do
    local last, times, line = select(3, view:state_on(arc)), {}, {}
    for k = 0, 200 do
      times[k + 1] = math.min(last * k / 200, last)
    end
    for _, tick in ipairs(arc.ticks or {}) do
      times[#times + 1] = tick > arc.start and tick < arc.start + last and math.min(tick - arc.start, last) or nil
    end
    table.sort(times)
    for _, t in ipairs(arc.body ~= view.frame and times or {}) do
      local pos, count = seen_at(view, arc, t), #line
      if pos then
        line[count + 1], line[count + 2] = view.canvas:project(pos)
      end
    end
    view.canvas:line(line, arc.color or view.theme.accent, 2)
  end
end

--- Dots at equal times.
---@param view View
local function paint_strobe(view)
  local first = view.arcs[1]
  if not first or view.now <= first.start then return end
  -- A fall through the height of the picture sets the pace, so the dots stay put while the throw goes on.
  local gravity = view.stage.world and view.stage.world.gravity:length() or 0
  local box = view.stage.framing
  local span = gravity > 0 and box and box.low and math.sqrt(4 * math.max(box.high.y - box.low.y, 0.01) / gravity)
    or view.stage:end_time()
  local interval = format.round_step(math.max(span, 0.02) / 25)
  for _, arc in ipairs(view.arcs) do
    local last = select(3, view:state_on(arc))
    local launch = arc.body and view.stage.flights:of(arc.body).time or arc.start
    for t = (launch - arc.start) % interval, math.min(last + 1e-9, 400 * interval), interval do
      local pos = seen_at(view, arc, math.min(t, last))
      local x, y = view.canvas:project(pos or view.camera.center)
      if pos then view.canvas:disc(x, y, 3.5, arc.color or view.theme.accent) end
    end
  end
  local x, y = view.canvas:project(seen_at(view, first, 0) or first.path:at(0))
  view.labels:add {
    lines = { "a dot every " .. format.exact(interval, "s") },
    x = x,
    y = y,
    color = view.theme.faint,
    rank = 8,
    way = { 1, -1 },
  }
end

--- From above, an arc's shadow on level ground shows how far away it is.
---@param view View
function traces.paint_shadows(view)
  local camera, canvas, ground = view.camera, view.canvas, view.stage.cast[1] and view.stage.cast[1].body
  if
    view.frame
    or camera.pitch < 1
    or not ground
    or ground.shape ~= "ground"
    or (ground.rot * core.vec(0, 1)).y ~= 1
  then
    return
  end
  camera:aim(canvas, nil, ground.pos.y)
  for _, arc in ipairs(view.arcs) do
    canvas:path(arc.path, view.now - arc.start, themes.fade(view.theme.outline, 0.45), 1.5)
  end
  camera:aim(canvas)
end

---@param view View
function traces.paint(view)
  local canvas, theme, cover = view.canvas, view.theme, scenery.cover(view)
  if view:shows "strobe" then paint_strobe(view) end
  if view.frame then return paint_seen_arcs(view) end
  for _, arc in ipairs(view.arcs) do
    view.labels:spare(arc.path, arc.body and view.now - arc.start or arc.path.duration)
  end
  for i = view.stage.game and 0 or #view.ghosts, 1, -1 do
    local ghost = view.ghosts[i]
    local strength, labelled = ghosts.strength(ghost)
    canvas:path(ghost.path, ghost.path.duration, themes.fade(ghost.color or theme.faint, strength), 1.5, nil, cover)
    if labelled then label_apex(view, ghost, ghost.label) end
  end
  for _, arc in ipairs(view.stage.game and {} or view.stage.remains) do
    if view.now - arc.start < view.stage.flights.timeline + arc.path.duration then
      canvas:path(arc.path, view.now - arc.start, arc.color or theme.accent, 2, nil, cover)
    end
  end
  for i, arc in ipairs(view.vacuum or {}) do
    local flown = view.stage.fired and not view.stage.finished and view.now - arc.start or arc.path.duration
    canvas:path(arc.path, flown, themes.fade(arc.color or theme.faint, 0.7), 1.5, "dashed")
    label_apex(view, arc, i == 1 and flown >= arc.path.apex_time and arc.name or nil)
  end
end

return traces
