-- Bank shots. Many launches are tried with predict, and the nearest misses are refined by Newton's method.
local core = require "lob.core"
local numeric = require "lob.numeric"
local shots = require "lob.aim.shots"

local vec = core.vec
local REFINED = 10 -- near misses at each speed

--- A launch, followed to the leg that comes after its bounces.
---@class Trial
---@field vel lob.Vec
---@field path lob.Path
---@field first number When that leg starts, in seconds from launch.
---@field time number When the target is to be met.
---@field miss number

---@class Banker
---@field request AimRequest
---@field target fun(t: number): lob.Vec
---@field pick? string
---@field value number What the pick asks for.
---@field speed number A typical speed.
---@field longest number Seconds.
---@field gravity lob.Vec
local Banker = {}
Banker.__index = Banker

---@param vel lob.Vec
---@return Trial?
function Banker:throw(vel)
  local body, bounces = self.request.body, self.request.bounces
  local path = body:predict { vel = vel, duration = self.longest, hits = bounces + 1 }
  local hits = path.hits
  for i = 1, bounces do
    if not hits[i] or hits[i].other == self.request.goal then return nil end
  end
  return { vel = vel, path = path, first = hits[bounces].time - body.world.time, time = 0, miss = math.huge }
end

--- The last leg, carried on past both its ends so that the miss changes smoothly.
---@param trial Trial
---@param time number
---@return lob.Vec pos, lob.Vec vel
function Banker:leg(trial, time)
  local margin = 1e-9 * (trial.path.duration - trial.first)
  local inside = math.max(trial.first + margin, math.min(time, trial.path.duration - margin))
  local pos, vel = trial.path:at(inside)
  local extra = time - inside
  return pos + (vel + self.gravity * (extra / 2)) * extra, vel + self.gravity * extra
end

--- The miss in x, y and z, then that of the picked quantity.
---@param trial Trial
---@param time number
---@return number[]
function Banker:errors(trial, time)
  local pos, arriving = self:leg(trial, time)
  local errors, pick, vel = { (pos - self.target(time)):unpack() }, self.pick, trial.vel
  local quantity = pick == "speed" and vel:length()
    or pick == "angle" and vel:angle()
    or pick == "time" and time
    or pick == "ground_speed" and vel:with({ y = 0 }):length()
    or pick == "entry" and -arriving:angle()
    or pick and trial.path.apex.y
  errors[4] = quantity and quantity - self.value or nil
  return errors
end

---@param errors number[]
---@return number
local function size(errors)
  return math.sqrt(errors[1] ^ 2 + errors[2] ^ 2 + errors[3] ^ 2 + (0.1 * (errors[4] or 0)) ^ 2)
end

--- One step of Newton's method in the launch velocity and the time, each relative to its size.
---@param trial Trial
---@return Trial?
function Banker:improve(trial)
  local errors, speed, rows, wanted = self:errors(trial, trial.time), trial.vel:length(), {}, {}
  local columns = { [4] = self:errors(trial, trial.time * (1 + 1e-7)) }
  for axis, unit in ipairs { vec(1, 0), vec(0, 1), vec(0, 0, 1) } do
    local nudged = self:throw(trial.vel + unit * (1e-7 * speed))
    if not nudged then return nil end
    columns[axis] = self:errors(nudged, trial.time)
  end
  for i, value in ipairs(errors) do
    rows[i], wanted[i] = {}, -value
    for k = 1, 4 do
      rows[i][k] = (columns[k][i] - value) / 1e-7
    end
  end
  local step = numeric.least_norm(rows, wanted)
  if not step then return nil end
  local share = math.min(1, 0.4 / math.sqrt(step[1] ^ 2 + step[2] ^ 2 + step[3] ^ 2 + step[4] ^ 2))
  for _ = 1, 6 do
    local better = self:throw(trial.vel + vec(step[1], step[2], step[3]) * (share * speed))
    if better then
      better.time = trial.time * (1 + share * step[4])
      better.miss = size(self:errors(better, better.time))
      if better.miss < size(errors) then return better end
    end
    share = share / 2
  end
end

--- The shot, if the trial's own path shows it arriving as asked.
---@param trial Trial
---@return lob.Shot?
function Banker:confirm(trial)
  local request, time = self.request, trial.time
  if trial.miss > 1e-7 or time <= trial.first then return nil end
  local last = trial.path.hits[request.bounces + 1]
  if request.goal then
    if not last or last.other ~= request.goal or (request.face or last.other_face) ~= last.other_face then
      return nil
    end
    time = trial.path.duration
  elseif trial.path:at(math.min(time, trial.path.duration)):distance(self.target(time)) > 1e-6 then
    return nil
  end
  local vel, body = trial.vel, request.body
  local path = request.goal and trial.path or body:predict { vel = vel, duration = time }
  return {
    from = body.pos,
    vel = vel,
    speed = vel:length(),
    angle = vel:angle(),
    yaw = vel:yaw(),
    time = time,
    path = path,
  }
end

--- Every 4° in the upright plane through the target, and about every 9° over the rest of the sphere.
---@param yaw number
---@param planar boolean
---@return lob.Vec[]
local function directions(yaw, planar)
  local list = {}
  for angle = -178, 178, 4 do
    list[#list + 1] = core.direction(angle, yaw)
  end
  for i = 1, planar and 0 or 500 do
    list[#list + 1] = core.direction(math.deg(math.asin((2 * i - 1) / 500 - 1)), 137.508 * i)
  end
  return list
end

--- The shots that the nearest misses at this speed lead to.
---@param speed number
---@param ways lob.Vec[]
---@return lob.Shot[]
function Banker:search(speed, ways)
  local trials, found = {}, {}
  for order, way in ipairs(ways) do
    local trial = self:throw(way * speed)
    if trial then
      local function miss(time) return size(self:errors(trial, time)) end
      trial.time, trial.miss = numeric.lowest(miss, trial.first, trial.path.duration, 6, 8)
      trial.miss = trial.miss + order * 1e-12 -- no ties, so that the sort has one answer
      trials[#trials + 1] = trial
    end
  end
  table.sort(trials, function(a, b) return a.miss < b.miss end)
  for i = 1, math.min(#trials, 4 * REFINED) do
    if i > REFINED and found[1] then break end
    local trial = trials[i]
    for _ = 1, 16 do
      local better = trial.miss > 1e-10 and trial.time > 0 and self:improve(trial)
      if not better then break end
      trial = better
    end
    found[#found + 1] = self:confirm(trial)
  end
  return found
end

---@param request AimRequest
---@return Banker
local function new_banker(request)
  local options, body = request.options, request.body
  local target = request.target
  if not target then
    local to = vec(options.to)
    local start = to + (to - body.pos):with({ y = 0 }):unit() * (options.overshoot or 0)
    local vel, accel = vec(options.target_vel or { 0, 0 }), vec(options.target_accel or { 0, 0 })
    function target(t) return start + (vel + accel * (t / 2)) * t end
  end
  local pick, gravity = shots.pick(options), body.world.gravity * body.gravity_scale + body.accel
  local distance = math.max(target(0):distance(body.pos), 1)
  return setmetatable({
    request = request,
    target = target,
    pick = pick,
    value = pick == "above" and math.max(target(0).y + options.above, body.pos.y) or options[pick],
    speed = options.ground_speed
      or (options.time and distance / options.time)
      or math.max(math.sqrt(distance * gravity:length()), distance / 2),
    longest = options.time and 1.5 * options.time or 10 + distance / (options.speed or 10) * 4,
    gravity = gravity,
  }, Banker)
end

---@param request AimRequest
---@return lob.Shot?, string?
return function(request)
  local banker, options, body = new_banker(request), request.options, request.body
  function request.fly(vel, duration) return body:predict { vel = vel, duration = duration } end
  local ways = directions(body.world.planar and 0 or (banker.target(0) - body.pos):yaw(), body.world.planar)
  for _, factor in ipairs(options.speed and { 1 } or { 1, 1.4, 2, 0.7, 3, 4.5, 7 }) do
    local best
    for _, shot in ipairs(banker:search(factor * (options.speed or banker.speed), ways)) do
      local key, sign = options.speed and "time" or "speed", options.arc == "high" and -1 or 1
      if not best or sign * shot[key] < sign * best[key] then best = shot end
    end
    if best then return best end
  end
  local advice = banker.pick and ("leave out %s, or change bounces"):format(banker.pick)
    or "change bounces, or raise the body's bounce"
  return nil, ("found no shot with %d bounce%s: %s"):format(request.bounces, request.bounces == 1 and "" or "s", advice)
end
