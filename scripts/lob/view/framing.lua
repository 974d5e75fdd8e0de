-- Decides what the camera should show: where things have been and are about to go, and what stands near that.
local core = require "lob.core"
local handles = require "lob.view.handles"

local vec = core.vec
local LOOK_AHEAD, RETHINK, AFTER_INPUT = 30, 0.5, 3 -- s of playing
local GHOST_ROOM = 1.6 -- times the size of the action: the last run is kept in sight if it needs no more

--- A box that only grows, so that the camera does not hunt.
---@class Framing
---@field low? lob.Vec
---@field high? lob.Vec
---@field seen number The world's time when last looked at.
---@field over? boolean The script had ended then.
---@field due number When to look ahead again.

local framing = {}

---@param box { low: lob.Vec?, high: lob.Vec? }
---@param low? lob.Vec
---@param high? lob.Vec
local function grow(box, low, high)
  if not low then return end
  local a, b = box.low or low, box.high or high or low
  high = high or low
  box.low = vec(math.min(a.x, low.x), math.min(a.y, low.y), math.min(a.z, low.z))
  box.high = vec(math.max(b.x, high.x), math.max(b.y, high.y), math.max(b.z, high.z))
end

--- After the script's own runs, only what input throws moves the frame: a ball may roll on for ever.
---@param canvas Canvas
---@param stage Stage
---@param world lob.World
---@return Framing
local function follow(canvas, stage, world)
  local now, run = world.time, stage.run
  local box = stage.framing or { seen = -math.huge, due = -math.huge }
  stage.framing = box
  local running = run and run.time > box.seen and not box.over
  if running or not box.low then grow(box, core.forecast(world, now, false)) end
  if running and now - math.max(box.seen, 0) > 0.2 * stage.rate then
    local bodies = core.moving(world)
    for i = 1, math.min(#bodies, 300) do
      if bodies[i].kind == "dynamic" then grow(box, canvas:bounds(bodies[i].path)) end
      for k = 1, stage.rate > 1 and #bodies <= 16 and 64 or 0 do -- its path may be far shorter than the timeline
        grow(box, (canvas:state(bodies[i], now + (math.max(box.seen, stage:start_time()) - now) * k / 64)))
      end
    end
  end
  if run and running and now >= box.due and not stage.finished then
    local waiting = run.event and (run.body == world or not run.body.removed)
    grow(
      box,
      core.forecast(
        world,
        math.min(run.time, now + LOOK_AHEAD * stage.rate),
        false,
        waiting and run.body,
        waiting and run.event
      )
    )
    box.due = now + RETHINK * stage.rate
  elseif not (stage.title and (stage.waiting or stage.fired)) and (stage.alert or (not run and box.due < 0)) then
    local low, high = core.forecast(world, now + AFTER_INPUT * stage.rate, true)
    if low and box.low and run then low = low:with { y = math.max(low.y, box.low.y - 1) } end -- not after what falls off the edge
    grow(box, low, high)
    box.due = 0
  end
  box.seen, stage.alert, box.over = now, false, stage.finished
  return box
end

--- Fixed things count if they are near the action, or a lesson's.
---@param canvas Canvas
---@param stage Stage
---@param box { low: lob.Vec?, high: lob.Vec? }
local function add_scenery(canvas, stage, box)
  local middle, size = box.low and (box.low + box.high) / 2, box.low and math.max(box.low:distance(box.high), 1)
  ---@param into { low: lob.Vec?, high: lob.Vec? }
  ---@param low lob.Vec
  ---@param high lob.Vec
  local function add_if_near(into, low, high)
    if not middle or stage.title or math.max(low:distance(middle), high:distance(middle)) < 3 * size + 10 then
      grow(into, low, high)
    end
  end
  local scenery = stage.scenery
  local framed = scenery and scenery.framed
  local stale = not framed
    or not middle ~= not framed.middle
    or middle and middle:distance(framed.middle) + math.abs(size - framed.size) > 0.1 * size
  if scenery and stale then
    framed = { middle = middle, size = size }
    for _, flight in ipairs(scenery.still) do
      add_if_near(framed, flight.low, flight.high)
    end
    scenery.framed = framed
  end
  if framed then grow(box, framed.low, framed.high) end
  for _, flight in ipairs(stage.cast) do
    local body = flight.body
    if flight.looks.shape == "ground" then
      local normal = body.rot * vec(0, 1)
      local height = middle and (middle - body.pos):dot(normal)
      if not middle or height < 3 * size + 3 then grow(box, middle and middle - normal * height or body.pos) end
    elseif flight.looks.kind ~= "dynamic" then
      add_if_near(box, canvas:bounds(body))
    end
  end
end

--- Only the last run's ghosts count, and only while they would not make the action small.
---@param view View
---@param box { low: lob.Vec?, high: lob.Vec? }
local function add_ghosts(view, box)
  local both = { low = box.low, high = box.high }
  for _, ghost in ipairs(view.ghosts) do
    if ghost.age == 0 then grow(both, view.canvas:bounds(ghost.path)) end
  end
  local fits = not box.low
    or view.stage.waiting
    or select(2, view.camera:fit(box.low, box.high)) <= GHOST_ROOM * select(2, view.camera:fit(both.low, both.high))
  if fits then grow(box, both.low, both.high) end
end

--- Room over a launcher for the handle that aims it, whose height is in points.
---@param view View
---@param box { low: lob.Vec?, high: lob.Vec? }
local function add_aim(view, box)
  for _, handle in ipairs(view.screen and view.stage.handles or {}) do
    local share = handle.kind == "launcher"
      and math.min((handles.aim_height(handle) - 35) / math.max(view.camera.area.h - 110, 1), 0.5)
    if share and share > 0 then grow(box, handle.pos + vec(0, (handle.pos.y - box.low.y) * share / (1 - share))) end
  end
end

--- The last value is true if the paths come down to 0, which with no world is then drawn as the ground.
---@param view View
---@param stage Stage
---@return lob.Vec? low, lob.Vec? high, boolean grounded
function framing.extent(view, stage)
  local canvas, box, marks = view.canvas, {}, {}
  if stage.world then
    local action = follow(canvas, stage, stage.world)
    grow(box, action.low, action.high)
  end
  for _, list in ipairs { stage:lasting(), stage.remains, view.vacuum or {} } do
    for _, item in ipairs(list) do
      if item.path then grow(box, canvas:bounds(item.path)) end
      for _, point in ipairs(not (item.screen or item.on) and item.points or {}) do
        local half = item.kind == "image" and (item.size or vec(1, 1)):with { z = 0 } / 2
          or vec(1, 1) * (item.radius or 0)
        grow(marks, point - half, point + half)
      end
    end
  end
  for _, handle in ipairs(stage.handles) do
    if handle.kind == "target" then
      grow(box, vec(handle.x - handle.width / 2, 0), vec(handle.x + handle.width / 2, 0))
    end
    if handle.kind == "launcher" then grow(box, vec(0, 0), handle.pos) end
  end
  local lowest = box.low or marks.low
  grow(box, marks.low, marks.high)
  local grounded = lowest ~= nil and (math.abs(lowest.y) < 1e-6 or math.abs(box.low.y) < 1e-6)
  for _, point in ipairs(stage.camera_options.include or {}) do
    grow(box, point)
  end
  if stage.world then add_scenery(canvas, stage, box) end
  add_ghosts(view, box)
  add_aim(view, box)
  return box.low, box.high, grounded
end

--- The same from a moving body: where the others have been, measured from where it was then.
---@param view View
---@param frame lob.Body
---@param box Framing
function framing.extend_from(view, frame, box)
  local stage = view.stage
  local first, now = math.max(box.seen or 0, stage:start_time()), stage:now()
  for k = 0, first < now - 0.1 * stage.rate and 40 or 0 do
    local time = now + (first - now) * k / 40
    local origin = view:state(frame, time)
    for _, flight in ipairs(origin and #stage.cast < 200 and stage.cast or {}) do
      local pos = (flight.looks.kind == "dynamic" or flight.body == frame) and view:state(flight.body, time)
      local low, high = view.canvas:bounds(flight.body)
      if pos then grow(box, pos - origin - (high - low) / 2, pos - origin + (high - low) / 2) end
    end
  end
  grow(box, vec(0, 0))
  for _, point in ipairs(stage.camera_options.include or {}) do
    grow(box, vec(0, point.y))
  end
  box.seen = now
end

return framing
