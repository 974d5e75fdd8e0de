-- body:aim: lob.solve from a body, at points or bodies, round obstacles or off them.
local bank = require "lob.aim.bank"
local core = require "lob.core"
local shots = require "lob.aim.shots"
local tables = require "lob.tables"
local targets = require "lob.aim.targets"

--- A Problem in a world.
---@class AimRequest: Problem
---@field body lob.Body
---@field goal? lob.Body The body to strike.
---@field face? lob.Face
---@field bounces integer

local faces = { "right", "left", "up", "down", "front", "back" }

--- Meeting the surface that the target lies on, beside the target, is arriving rather than being blocked.
---@param hit lob.Hit
---@param target lob.Vec
---@return boolean
local function lands_at(hit, target)
  local radius, height = hit.pos:distance(hit.point), (target - hit.point):dot(hit.normal)
  return height > -1e-6 and height < radius and hit.point:distance(target) <= 4 * radius
end

--- True if predict shows the shot doing what was asked; else what is in the way, if anything is.
---@param request AimRequest
---@param shot lob.Shot
---@return boolean, lob.Hit?
local function confirmed(request, shot)
  local goal = request.goal
  local path = request.body:predict { vel = shot.vel, duration = shot.time * (goal and 1.01 or 1), hits = 1 }
  local hit, target = path.hits[1], shot.path:at(shot.time)
  if goal then return hit ~= nil and hit.other == goal and (request.face or hit.other_face) == hit.other_face, hit end
  if path:at(path.duration):distance(target) <= 1e-6 then return true end
  return hit ~= nil and lands_at(hit, target) and hit.pos:distance(shot.path:at(path.duration)) <= 1e-6, hit
end

--- With no arc picked, the slowest clear shot among flights from a sixth to six times as long as the slowest of all.
---@param request AimRequest
---@param usual number Seconds.
---@return lob.Shot?
local function slowest_clear(request, usual)
  for _, count in ipairs { 24, 240 } do -- coarsely, then finely enough for a narrow window
    local options = {}
    for i = -count, count do
      options[#options + 1] = request.solve(tables.copy(request.options, { time = usual * 6 ^ (i / count) }))
    end
    table.sort(options, function(a, b) return a.speed < b.speed or (a.speed == b.speed and a.time < b.time) end)
    for _, shot in ipairs(options) do
      if confirmed(request, shot) then return shot end
    end
  end
end

---@param request AimRequest
---@param first lob.Shot
---@return lob.Shot?, string?
local function clear_shot(request, first)
  local fine, obstacle = confirmed(request, first)
  if fine then return first end
  local options, pick = request.options, shots.pick(request.options)
  local other = pick == "speed" and not options.arc and request.solve(tables.copy(options, { arc = "high" }))
  if other and confirmed(request, other) then return other end

  local free = tables.copy(request, { options = tables.copy(options, nil, { "arc", table.unpack(shots.picks) }) })
  local way = slowest_clear(free, first.time)
  if way and not pick then return way end
  local problem = "it would not fly freely"
  if obstacle and obstacle.other == request.goal then
    problem = ("it would strike the %s face, not the %s"):format(obstacle.other_face, request.face)
  elseif obstacle then
    problem = ("blocked by %s"):format(obstacle.other)
  end
  if not way then return nil, problem .. ", and no other arc is clear: try bounces = 1" end
  return nil, ("%s: %.3g m/s at %.3g° is clear"):format(problem, way.speed, way.angle)
end

---@param body lob.Body
---@param given lob.AimOptions
---@return AimRequest
local function read_errand(body, given)
  if getmetatable(body) ~= "lob.body" or type(given) ~= "table" then core.aim(body, given) end -- for its error
  local options = tables.copy(given)
  ---@type AimRequest
  local request = {
    what = "aim",
    body = body,
    options = options,
    bounces = core.check("aim", "bounces", options.bounces or 0, { "integer", min = 0, max = 8 }),
    face = options.face and core.check("aim", "face", options.face, { "choice", choices = faces }),
    solve = function(varied) return core.aim(body, varied) end,
    fly = function(vel, duration) return core.fly_body(body, shots.as_flight(options, vel, duration)) end,
  }
  if request.bounces == 0 then options.bounces = nil end
  shots.check_forgiving("aim", options)
  if getmetatable(options.to) == "lob.body" then
    targets.follow(request, options.to)
  elseif request.face then
    core.fail("aim", "face needs to to be a body, got " .. core.describe(options.to))
  end
  for _, key in ipairs((options.avoid or options.bounces or request.face) and targets.overrides or {}) do
    if options[key] ~= nil then
      core.fail(
        "aim",
        key .. " can't go with avoid, bounces or face, which try the real throw: set it on the body or its world"
      )
    end
  end
  return request
end

---@param body lob.Body
---@param given lob.AimOptions
---@return lob.Shot?, string?
return function(body, given)
  local request = read_errand(body, given)
  local shot, message = request.solve(request.options)
  local checked = request.options.avoid or request.face
  if request.bounces > 0 then
    shot, message = bank(request)
  elseif shot and request.options.forgiving then
    local function usable(other) return not checked or confirmed(request, other) end
    shot, message = shots.most_forgiving(request, shot, usable), "no arc near the slowest one is clear"
  elseif shot and checked then
    shot, message = clear_shot(request, shot)
  end
  if not shot then return nil, message end
  return shots.adopt(shot, request), nil
end
