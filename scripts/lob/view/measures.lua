-- The probe, the tape and the protractor.
local format = require "lob.ui.format"
local numeric = require "lob.numeric"

local SNAP, REACH = 14, 60 -- points: to an apex or a hit; to an arc

--- A point of an arc.
---@class Spot
---@field arc Arc
---@field t number
---@field name? string

local measures = {}

---@param view View
---@return Arc[]
local function all_arcs(view)
  local arcs = { table.unpack(view.arcs) }
  table.move(view.vacuum or {}, 1, #(view.vacuum or {}), #arcs + 1, arcs)
  return table.move(view.ghosts, 1, #view.ghosts, #arcs + 1, arcs)
end

--- An arc's apex, ends and hits.
---@param arc Arc
---@return Spot[]
local function landmarks(arc)
  local path = arc.path
  local spots = { { arc = arc, t = path.apex_time, name = "apex" }, { arc = arc, t = 0, name = "start" } }
  if path.apex_time == 0 then table.remove(spots, 1) end
  for _, tick in ipairs(arc.ticks or {}) do
    local t = tick - arc.start - 1e-9 -- just before it, so that the velocity is the one of arrival
    if t > 0 and t < path.duration then
      local jolt = select(2, path:at(math.min(t + 2e-9, path.duration))):distance(select(2, path:at(t)))
      if jolt > 0.01 then spots[#spots + 1] = { arc = arc, t = t, name = "hit" } end
    end
  end
  spots[#spots + 1] = { arc = arc, t = path.duration }
  return spots
end

--- The point of any arc nearest to a point of the picture: a landmark if one is close.
---@param view View
---@param x number
---@param y number
---@param reach number
---@return Spot?
local function nearest(view, x, y, reach)
  ---@param arc Arc
  ---@param t number
  ---@return number
  local function away(arc, t)
    local px, py = view.canvas:project((arc.path:at(t)))
    return math.sqrt((px - x) ^ 2 + (py - y) ^ 2)
  end
  local best, least = nil, SNAP
  for _, arc in ipairs(all_arcs(view)) do
    for _, spot in ipairs(landmarks(arc)) do
      if away(arc, spot.t) < least - 1e-6 then
        best, least = spot, away(arc, spot.t)
      end
    end
  end
  if best then return best end
  for _, arc in ipairs(all_arcs(view)) do
    local t, distance = numeric.lowest(function(t) return away(arc, t) end, 0, arc.path.duration, 120, 14)
    if distance < reach then
      best, reach = { arc = arc, t = t }, distance
    end
  end
  return best
end

--- A handle that can be dragged, or moved with the arrow keys. It snaps to landmarks.
---@param view View
---@param id string
---@param pos lob.Vec
---@param move fun(pos: lob.Vec)
---@return number x, number y
local function handle(view, id, pos, move)
  local x, y = view.canvas:project(pos)
  local function drag(to_x, to_y)
    local spot = nearest(view, to_x, to_y, 0)
    move(spot and spot.arc.path:at(spot.t) or (view.camera:ray(to_x, to_y)))
  end
  view.ui:handle(
    id,
    x,
    y,
    view.theme.struck,
    { drag = drag, nudge = function(dx, dy) move((view.camera:ray(x + 4 * dx, y + 4 * dy))) end }
  )
  return x, y
end

--- A place at a share of the scene's width and height.
---@param view View
---@param across number
---@param down number
---@return lob.Vec
local function somewhere(view, across, down)
  local area = view.camera.area
  return (view.camera:ray(area.x + across * area.w, area.y + down * area.h))
end

--- Left and right step along the arc; up and down jump between its landmarks.
---@param view View
---@param spot Spot
---@param dx number
---@param dy number
local function step_probe(view, spot, dx, dy)
  local path = spot.arc.path
  local t = math.max(0, math.min(path.duration, spot.t + dx * format.round_step(math.max(path.duration, 1e-3) / 100)))
  local found
  for _, mark in ipairs(dy ~= 0 and landmarks(spot.arc) or {}) do
    if (mark.t - spot.t) * -dy > 1e-6 and (not found or (mark.t - found.t) * -dy < 0) then found = mark end
  end
  view.gear.probe = found or (dy == 0 and { arc = spot.arc, t = t }) or spot
end

---@param view View
local function paint_probe(view)
  local gear, first = view.gear, view.arcs[1]
  if first and first.earned and view.stage:now() < first.path.duration then return end
  if gear.probed ~= view.stage or (gear.probe and gear.probe.following) then
    gear.probe, gear.probed = first and landmarks(first)[1], view.stage
    if gear.probe then gear.probe.following = true end -- it rides the apex until someone moves it
  end
  local spot = gear.probe
  if not spot then
    gear.probed = nil
    return
  end
  local pos, vel = spot.pos, nil
  if spot.arc then
    pos, vel = spot.arc.path:at(spot.t)
  end
  local x, y = view.canvas:project(pos)
  view.ui:handle("probe", x, y, view.theme.struck, {
    drag = function(to_x, to_y) gear.probe = nearest(view, to_x, to_y, REACH) or { pos = view.camera:ray(to_x, to_y) } end,
    nudge = function(dx, dy)
      if spot.arc then return step_probe(view, spot, dx, dy) end
      gear.probe = nearest(view, x, y, math.huge) or spot
    end,
  })
  local lines = { ("x %s,  y %s"):format(format.length(pos.x), format.length(pos.y)) }
  if vel then
    table.insert(
      lines,
      1,
      ("%st %s s"):format(spot.name and spot.name .. ",  " or "", format.plain(spot.arc.start + spot.t))
    )
    table.insert(
      lines,
      ("v %s m/s at %.1f°"):format(format.plain(vel:length()), math.abs(vel:angle()) < 0.05 and 0 or vel:angle())
    )
  end
  view.labels:add { lines = lines, x = x, y = y, rank = 0, way = { 1, -1 } }
end

---@param view View
local function paint_tape(view)
  local ends = view.gear.tape or { somewhere(view, 0.35, 0.3), somewhere(view, 0.65, 0.3) }
  view.gear.tape = ends
  local ax, ay = view.canvas:project(ends[1])
  local bx, by = view.canvas:project(ends[2])
  view.canvas:line({ ax, ay, bx, by }, view.theme.struck, 3)
  for i = 1, 2 do
    handle(view, "tape " .. i, ends[i], function(pos) ends[i] = pos end)
  end
  view.labels:add {
    lines = { format.length(ends[1]:distance(ends[2])) },
    x = (ax + bx) / 2,
    y = (ay + by) / 2,
    rank = 0,
  }
end

---@param view View
local function paint_protractor(view)
  local canvas, color = view.canvas, view.theme.struck
  local tool = view.gear.protractor or { pos = somewhere(view, 0.3, 0.6), angle = 45 }
  view.gear.protractor = tool
  local x, y = canvas:project(tool.pos)
  ---@param degrees number
  ---@param radius number
  ---@return number, number
  local function rim(degrees, radius)
    return x + radius * math.cos(math.rad(degrees)), y - radius * math.sin(math.rad(degrees))
  end
  for degrees = 0, 355, 5 do
    local ax, ay = rim(degrees, degrees % 45 == 0 and 68 or degrees % 15 == 0 and 73 or 76)
    canvas:line({ ax, ay, rim(degrees, 80) }, view.theme.faint, 1)
  end
  local tip_x, tip_y = rim(tool.angle, 110)
  canvas:line({ x, y, rim(0, 110) }, color, 1.5, "dashed")
  canvas:line({ x, y, tip_x, tip_y }, color, 2.5)
  handle(view, "protractor", tool.pos, function(pos) tool.pos = pos end)
  view.ui:handle("protractor arm", tip_x, tip_y, color, {
    drag = function(to_x, to_y) tool.angle = math.floor(2 * math.deg(math.atan(y - to_y, to_x - x)) + 0.5) / 2 end,
    nudge = function(dx, dy) tool.angle = (tool.angle - dx - dy + 180) % 360 - 180 end,
  })
  view.labels:add {
    lines = { format.exact(tool.angle, "°") },
    x = tip_x,
    y = tip_y,
    rank = 0,
    way = { tip_x - x, tip_y - y },
  }
end

---@param view View
function measures.paint(view)
  if view:shows "tape" then paint_tape(view) end
  if view:shows "protractor" then paint_protractor(view) end
  if view:shows "probe" then paint_probe(view) end
end

return measures
