-- Shots: lob.solve, how far a shot may be off, and the most forgiving one.
local core = require "lob.core"
local numeric = require "lob.numeric"
local session = require "lob.session"
local tables = require "lob.tables"

--- What a shot was solved for.
---@class Problem
---@field what string
---@field options table As the script gave them.
---@field solve fun(options: table): lob.Shot?, string?
---@field fly fun(vel: lob.Vec, duration: number): lob.Path
---@field target? fun(t: number): lob.Vec Where the target is; by default, from the options.

local shots = { picks = { "speed", "angle", "time", "apex", "above", "ground_speed", "entry" } }

local aim_keys = { "to", "arc", "overshoot", "target_vel", "target_accel", "forgiving", "avoid", "bounces", "face" }
table.move(shots.picks, 1, #shots.picks, #aim_keys + 1, aim_keys)

---@type table<lob.Shot, Problem>
local problems = setmetatable({}, { __mode = "k" })

local Shot = {}
Shot.__index = Shot

---@param shot lob.Shot
---@return string
function Shot.__tostring(shot)
  return ("shot: %.6g m/s at %.6g°, yaw %.6g°, arriving in %.6g s"):format(
    shot.speed,
    shot.angle,
    shot.yaw,
    shot.time
  )
end

--- The flight keys among a solver's options, with a launch.
---@param options table
---@param vel lob.Vec
---@param duration number
---@return table
function shots.as_flight(options, vel, duration)
  return tables.copy(options, { vel = vel, duration = duration }, aim_keys)
end

--- The key that picks the arc, if any.
---@param options table
---@return string?
function shots.pick(options)
  for _, key in ipairs(shots.picks) do
    if options[key] then return key end
  end
end

--- Gives a solved table its methods.
---@param shot lob.Shot
---@param problem Problem
---@return lob.Shot
function shots.adopt(shot, problem)
  problems[shot] = problem
  return setmetatable(shot, Shot)
end

---@param options table Of lob.solve.
---@return Problem
local function plain_problem(options)
  return {
    what = "solve",
    options = options,
    solve = core.solve,
    fly = function(vel, duration) return assert(core.fly(shots.as_flight(options, vel, duration))) end,
  }
end

--- Where the shot's target is, `t` seconds after launch.
---@param shot lob.Shot
---@return fun(t: number): lob.Vec
local function target_of(shot)
  local problem, arrival = problems[shot], shot.path:at(shot.time)
  local vel, accel =
    core.vec(problem.options.target_vel or { 0, 0 }), core.vec(problem.options.target_accel or { 0, 0 })
  return problem.target or function(t) return arrival + (vel + accel * ((t + shot.time) / 2)) * (t - shot.time) end
end

--- How far from the target another launch ends up.
---@param shot lob.Shot
---@param by "landing"|"passing"
---@return fun(vel: lob.Vec): number
local function miss_of(shot, by)
  local target, fly, longest = target_of(shot), problems[shot].fly, 3 * shot.time
  return function(vel)
    local path = fly(vel, longest)
    local function distance(t) return path:at(t):distance(target(t)) end
    if by == "passing" then return select(2, numeric.lowest(distance, 0, longest, 24)) end
    local function above(t) return path:at(t).y - target(t).y end
    local top = path.apex_time
    if above(top) < 0 or above(longest) > 0 then return math.huge end
    return distance(numeric.boundary(function(t) return above(t) > 0 end, top, longest))
  end
end

--- The largest change, up to `most`, that is fine along with all smaller ones.
---@param fine fun(change: number): boolean
---@param most number
---@return number
local function largest_change(fine, most)
  local good, change = 0, most / 4096
  while fine(change) do
    if change >= most then return most end
    good, change = change, change * 2
  end
  return numeric.boundary(fine, good, change, 32)
end

---@param shot lob.Shot
---@param distance number
---@param by? "landing"|"passing"
---@return lob.Margin
local function margin(shot, distance, by)
  local options = getmetatable(shot) == Shot and not problems[shot] and core.solved_for(shot.path)
  if options then problems[shot] = plain_problem(options) end
  if not problems[shot] then core.fail("margin", "needs a shot; call it with a colon, as in shot:margin(0.1)") end
  core.check("margin", "distance", distance, { "number", min = 1e-9 })
  local _, arriving = shot.path:at(shot.time)
  local falling = arriving.y < -0.05 * arriving:length() and target_of(shot)(0).y == target_of(shot)(shot.time).y
  by = by or (falling and not problems[shot].options.bounces and "landing" or "passing")
  local miss = miss_of(shot, core.check("margin", "by", by, { "choice", choices = { "landing", "passing" } }))
  ---@param speed number
  ---@param angle number
  ---@param most number
  ---@return number
  local function along(speed, angle, most)
    return largest_change(
      function(change)
        return miss(core.direction(shot.angle + angle * change, shot.yaw) * (shot.speed + speed * change)) <= distance
      end,
      most
    )
  end
  local result = {
    faster = along(1, 0, shot.speed),
    slower = along(-1, 0, shot.speed),
    higher = along(0, 1, 90),
    lower = along(0, -1, 90),
  }
  result.speed, result.angle = math.min(result.faster, result.slower), math.min(result.higher, result.lower)
  return result
end

Shot.margin = core.public(margin)

--- The shot with the most room in speed, as a share of its speed, times room in angle.
---@param problem Problem
---@param slowest lob.Shot
---@param usable? fun(shot: lob.Shot): boolean
---@return lob.Shot?
function shots.most_forgiving(problem, slowest, usable)
  local _, arriving = slowest.path:at(slowest.time)
  local best, widest = nil, -1
  if slowest.time == 0 then return slowest end
  numeric.lowest(function(stretch)
    local shot = problem.solve(tables.copy(problem.options, { time = slowest.time * math.exp(stretch) }))
    if not shot or (usable and not usable(shot)) then return math.huge end
    local room =
      margin(shots.adopt(shot, problem), problem.options.forgiving, arriving.y < 0 and "landing" or "passing")
    local area = room.speed / shot.speed * room.angle
    if area > widest then
      best, widest = shot, area
    end
    return -area
  end, -1, 1, 12, 16)
  return best
end

--- Raises an error if `forgiving` is given along with another way to pick the arc.
---@param what string
---@param options table
function shots.check_forgiving(what, options)
  local other = options.forgiving and (shots.pick(options) or (options.bounces and "bounces"))
  if other then core.fail(what, ("forgiving and %s both pick the arc: give just one"):format(other)) end
end

---@param options lob.SolveOptions
---@return lob.Shot?, string?
function shots.solve(options)
  local shot, message = core.solve(options)
  if options.forgiving then shots.check_forgiving("solve", options) end
  if not shot then return nil, message end
  local kept = core.solved_for(shot.path)
  shot = options.forgiving and shots.most_forgiving(plain_problem(kept), shot) or setmetatable(shot, Shot)
  session.notify("path", shot.path, kept)
  return shot
end

return shots
