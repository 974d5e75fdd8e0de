-- A body as the target of body:aim.
local core = require "lob.core"
local shots = require "lob.aim.shots"
local tables = require "lob.tables"

local vec = core.vec

local targets = {
  --- Keys that make body:aim solve for something other than the body as it is.
  overrides = {
    "from",
    "spin",
    "gravity",
    "air",
    "wind",
    "mass",
    "radius",
    "area",
    "drag",
    "lift",
    "damping",
    "accel",
    "force",
    "preset",
    "backspin",
    "sidespin",
    "spin_damping",
    "buoyancy",
  },
}

local normals = {
  right = vec(1, 0),
  left = vec(-1, 0),
  up = vec(0, 1),
  down = vec(0, -1),
  front = vec(0, 0, 1),
  back = vec(0, 0, -1),
}

--- Where the thrown body's centre must be at each time, and how fast that place moves.
---@param request AimRequest
---@param goal lob.Body
---@return fun(t: number): lob.Vec, lob.Vec
local function track(request, goal)
  local start, vel, spin, rot = goal.pos, goal.vel, goal.spin, goal.rot
  local arm, path = vec(0, 0), nil
  if request.face then
    local axis = normals[request.face]
    local own = request.body.shape == "sphere" and request.body.radius or 0
    arm = rot * axis * (core.extent(goal, axis) + own * (1 - 1e-6))
  end
  if goal.parent or (request.face and goal.kind == "dynamic") then -- how it turns matters too
    return function(t)
      local pos, now, turn, turning = core.foresee(goal, math.max(0, math.min(t, 600)))
      local turned = turn * (rot:inverse() * arm)
      return pos + turned, now + turning:cross(turned)
    end
  end
  return function(t)
    local pos, now = start + vel * t, vel
    if goal.kind == "dynamic" then
      if not path or (t > path.duration and path.duration < 600) then
        path = goal:predict { duration = math.min(2 * t + 1, 600) }
      end
      pos, now = path:at(math.max(0, math.min(t, path.duration)))
    end
    local turned = spin:length() > 0 and core.rot(spin, math.deg(spin:length() * t)) * arm or arm
    return pos + turned, now + spin:cross(turned)
  end
end

--- Solves against the parabola that fits the target's path at the time of arrival, until that time settles.
---@param body lob.Body
---@param where fun(t: number): lob.Vec, lob.Vec
---@param options table
---@return lob.Shot?, string?
local function solve(body, where, options)
  local time, first_message = type(options.time) == "number" and options.time > 0 and options.time or 0, nil
  for try = 1, 30 do
    local pos, vel = where(time)
    local accel = (select(2, where(time + 1e-4)) - vel) / 1e-4
    if accel:length() > 1e3 then accel = vec(0, 0) end -- a bounce
    local start = pos - (vel - accel * (time / 2)) * time
    local changes = { to = start, target_vel = vel - accel * time, target_accel = accel }
    if
      type(options.above) == "number"
      and options.above >= 0
      and shots.pick(options) == "above"
      and not (options.ground_speed or options.entry)
    then
      changes.apex = math.max(math.max(pos.y, where(0).y) + options.above, body.pos.y)
    end
    local shot, message = core.aim(body, tables.copy(options, changes, { changes.apex and "above" }))
    if shot then
      local off = where(shot.time):distance(start + (changes.target_vel + accel * (shot.time / 2)) * shot.time)
      if off <= 1e-8 then return shot end
      time = try < 12 and shot.time or (time + shot.time) / 2
    elseif try > 5 or (vel == vec(0, 0) and accel == vec(0, 0)) then
      return nil, first_message or message
    else -- the target may yet bounce back into reach
      time, first_message = 2 * time + 0.25, first_message or message
    end
  end
  return nil, "the target's path changes too sharply to settle on a shot: give time"
end

--- Makes the request aim at `goal`, wherever predict says that it will be.
---@param request AimRequest
---@param goal lob.Body
function targets.follow(request, goal)
  if goal.world ~= request.body.world or goal == request.body then
    core.fail("aim", "to must be another body of the same world")
  end
  if request.options.target_vel or request.options.target_accel then
    core.fail("aim", "target_vel and target_accel go with a point: a body brings its own motion")
  end
  local where = track(request, goal)
  -- Nothing strikes a rider or a sensor, so a shot need only arrive there.
  request.goal, request.target = not (goal.parent or goal.sensor) and goal or nil, where
  function request.solve(options) return solve(request.body, where, options) end
end

return targets
