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

--- A function of the launch and its flight time that crosses zero at the shot asked for; or nil and what is wrong.
---@param rise number From the start up to the target.
---@param options AimOptions
---@return (fun(vx: number, vy: number, time: number): number)?, string?
local function excess_for(rise, options)
  local count = 0
  for _, key in ipairs { "speed", "angle", "time", "above", "ground_speed" } do
    count = count + (options[key] and 1 or 0)
  end
  if count ~= 1 then return nil, "give one of speed, angle, time, above and ground_speed" end
  if options.speed then
    return function(vx, vy) return math.sqrt(vx * vx + vy * vy) - options.speed end
  end
  if options.ground_speed then
    return function(vx) return math.abs(vx) - options.ground_speed end
  end
  if options.time then
    return function(_, _, time) return time - options.time end
  end
  if options.angle then
    local cos, sin = math.cos(math.rad(options.angle)), math.sin(math.rad(options.angle))
    return function(vx, vy) return -vy * cos - math.abs(vx) * sin end
  end
  if select(3, settings(options)) <= 0 then return nil, "with no gravity there is no top to the arc" end
  local climb = climb_for(math.max(rise + options.above, 0), options) + 1e-9
  return function(_, vy) return -vy - climb end
end

--- The launch velocity and the seconds to the target; or nil and the reason.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options AimOptions
---@return number?, number|string, number?
function aim.solve(x0, y0, x1, y1, options)
  local dt, _, gravity, fastest = settings(options)
  if not (dt > 0 and (options.damping or 0) >= 0) then return nil, "dt must be above 0, and damping at least 0" end
  local excess, problem = excess_for(y0 - y1, options)
  if not excess then return nil, problem or "" end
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
