-- Aims a love.physics body so that it really arrives, by following Box2D's own steps. For LÖVE 11.
-- Made by `lob code love`. MIT licence.
--
--   local aim = require "aim"
--   local options = { speed = 400, gravity = select(2, world:getGravity()), damping = body:getLinearDamping() }
--   local vx, vy, time = aim.solve(body:getX(), body:getY(), x, y, options)
--   if vx then body:setLinearVelocity(vx, vy) else print(vy) end
--
-- Lengths are pixels, and y is down. Step the world by exactly `dt`.

--- Give one of the first five.
---@class AimOptions
---@field speed? number At launch.
---@field angle? number Degrees above the horizontal.
---@field time? number Seconds to the target.
---@field above? number Top out this far above the target, or level with the start if that is higher.
---@field ground_speed? number The horizontal speed at launch.
---@field arc? "low"|"high" With `speed`: the soonest arrival (the default), or the latest.
---@field gravity? number Downward. By default 9.81 metres' worth.
---@field damping? number The body's linear damping. By default 0.
---@field dt? number By default 1/60.
---@field meter? number Pixels in a metre. By default love.physics.getMeter().
---@field target_vx? number
---@field target_vy? number

local aim = {}

local LONGEST = 120 -- seconds of flight
local PICKS = { speed = true, angle = true, time = true, above = true, ground_speed = true }
local ANY, SOME = -1e300, 1e-6
local LEAST = { speed = SOME, angle = -90, time = SOME, above = 0, ground_speed = 0, gravity = ANY, damping = 0 }
LEAST.dt, LEAST.meter, LEAST.target_vx, LEAST.target_vy = 1e-4, SOME, ANY, ANY

---@param options AimOptions
---@return number dt, number keep, number gravity, number fastest
local function settings(options)
  local physics = package.loaded["love.physics"]
  local dt, meter = options.dt or (1 / 60), options.meter or physics and physics.getMeter() or 30
  return dt, 1 / (1 + (options.damping or 0) * dt), options.gravity or (9.81 * meter), 2 * meter / dt
end

--- After any time, a body has moved reach * its launch velocity + sag * gravity. Both are straight between steps.
--- This gives a loop over the steps: the time, reach and sag at each one's start, and the rates of the last two.
---@param options AimOptions
---@return fun(): number?, number, number, number, number
local function steps(options)
  local dt, keep = settings(options)
  local count, reach, sag, reach_rate, sag_rate = -1, 0, 0, 1, 0
  return function()
    count = count + 1
    if count > 0 then
      reach, sag = reach + reach_rate * dt, sag + sag_rate * dt
    end
    reach_rate, sag_rate = reach_rate * keep, (sag_rate + dt) * keep
    return count * dt < LONGEST and count * dt or nil, reach, sag, reach_rate, sag_rate
  end
end

--- The upward speed that tops out `height` above the start.
---@param height number
---@param options AimOptions
---@return number
local function climb_for(height, options)
  local dt, _, gravity = settings(options)
  local least = math.huge
  for _, reach, sag, reach_rate, sag_rate in steps(options) do
    local climb = (height + (sag + sag_rate * dt) * gravity) / (reach + reach_rate * dt)
    if climb > least then break end
    least = climb
  end
  return least
end

--- The option that picks the arc; or nil and what is wrong.
---@param options AimOptions
---@return string?, string?
local function pick_of(options)
  local picks = {}
  for key, value in pairs(options) do
    local least = LEAST[key]
    if key == "arc" then
      if value ~= "low" and value ~= "high" then return nil, 'arc must be "low" or "high"' end
    elseif not least then
      return nil, "there is no option called " .. tostring(key)
    elseif type(value) ~= "number" or not (value >= least and value < math.huge) then
      return nil, ("%s can't be %s"):format(key, tostring(value))
    end
    picks[#picks + 1] = PICKS[key] and key or nil
  end
  if #picks ~= 1 then return nil, "give one of speed, angle, time, above and ground_speed" end
  return picks[1]
end

--- A function of the launch and its flight time that crosses zero at the shot asked for; or nil and why there is none.
---@param run number From the start across to the target.
---@param rise number And up to it.
---@param options AimOptions
---@return (fun(vx: number, vy: number, time: number): number)?, string?
local function excess_for(run, rise, options)
  local pick, problem = pick_of(options)
  if not pick then return nil, problem end
  local value, gravity = options[pick], select(3, settings(options))
  local upright = run == 0 and (options.target_vx or 0) == 0 and (pick == "angle" or pick == "ground_speed")
  if
    upright and not (pick == "angle" and (value == 90 or value == -90 and rise < 0) or pick ~= "angle" and value == 0)
  then
    return nil, "out of reach: the target is straight above or below"
  end
  if (upright or pick == "above") and gravity <= 0 or pick == "angle" and gravity == 0 then
    return nil, "with no gravity, give a speed or a time"
  end
  if pick == "above" and rise == 0 and value == 0 then return nil, "out of reach without rising" end
  if upright or pick == "above" then -- of all the upright shots that arrive, the slowest
    local height = math.max(rise + (upright and 0 or value), 0)
    local climb = upright and height == 0 and 0 or climb_for(height, options) + 1e-9
    return function(_, vy) return -vy - climb end
  end
  local cos, sin = math.cos(math.rad(value)), math.sin(math.rad(value))
  return ({
    speed = function(vx, vy) return math.sqrt(vx * vx + vy * vy) - value end,
    angle = function(vx, vy) return -vy * cos - math.abs(vx) * sin end,
    time = function(_, _, time) return time - value end,
    ground_speed = function(vx) return math.abs(vx) - value end,
  })[pick]
end

--- The launch velocity and the seconds to the target; or nil and the reason.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options AimOptions
---@return number?, number|string, number?
function aim.solve(x0, y0, x1, y1, options)
  local excess, problem = excess_for(x1 - x0, y0 - y1, options or {})
  if not excess then return nil, problem or "" end
  local dt, _, gravity, fastest = settings(options)
  local found, before = nil, nil
  for start, reach, sag, reach_rate, sag_rate in steps(options) do
    ---@param into number Seconds into this step.
    ---@return number vx, number vy, number time
    local function launch(into)
      local time, share = start + into, 1 / (reach + reach_rate * into)
      local dx, dy = x1 - x0 + (options.target_vx or 0) * time, y1 - y0 + (options.target_vy or 0) * time
      return dx * share, (dy - (sag + sag_rate * into) * gravity) * share, time
    end
    local low, high, now = start == 0 and 1e-9 or 0, dt, excess(launch(dt)) >= 0
    if before == nil then before = excess(launch(low)) >= 0 end
    if now ~= before then
      for _ = 1, 50 do
        local middle = (low + high) / 2
        if (excess(launch(middle)) >= 0) == now then
          high = middle
        else
          low = middle
        end
      end
      local vx, vy, time = launch(high)
      local falling = vy * reach_rate + gravity * sag_rate
      if not options.above or falling > -gravity * dt then -- it must have topped out
        local top_speed = math.sqrt(math.max((vx * reach_rate) ^ 2 + falling ^ 2, vx * vx + vy * vy))
        found = { vx = vx, vy = vy, time = time, top_speed = top_speed }
        if options.arc ~= "high" or not options.speed then break end
      end
    end
    before = now
  end
  if not found then return nil, "out of reach" end
  if found.top_speed <= fastest then return found.vx, found.vy, found.time end
  return nil, ("out of reach: Box2D moves a body at most 2 m a step, which is %g pixels a second"):format(fastest)
end

--- The aim line for a launch, as x, y, x, y, ... for love.graphics.line: a point for each step, and one at `time`.
---@param x number
---@param y number
---@param vx number
---@param vy number
---@param time number
---@param options? AimOptions
---@return number[]
function aim.points(x, y, vx, vy, time, options)
  local dt, keep, gravity, fastest = settings(options or {})
  local points = { x, y }
  for step = 1, math.max(1, math.ceil(math.min(time, LONGEST) / dt - 1e-9)) do
    vx, vy = vx * keep, (vy + gravity * dt) * keep
    local slowed, seconds = math.min(1, fastest / math.sqrt(vx * vx + vy * vy)), math.min(dt, time - (step - 1) * dt)
    vx, vy = vx * slowed, vy * slowed
    x, y = x + vx * seconds, y + vy * seconds
    points[2 * step + 1], points[2 * step + 2] = x, y
  end
  return points
end

--- The face of a turned box that was struck, named as it is before turning. The normal points out of the box: it is
--- contact:getNormal() if the box is the first fixture, and the opposite if it is the second.
---@param nx number
---@param ny number
---@param angle number The box's body:getAngle().
---@return "left"|"right"|"up"|"down"
function aim.face(nx, ny, angle)
  local x, y = nx * math.cos(angle) + ny * math.sin(angle), ny * math.cos(angle) - nx * math.sin(angle)
  if math.abs(x) >= math.abs(y) then return x >= 0 and "right" or "left" end
  return y >= 0 and "down" or "up"
end

return aim
