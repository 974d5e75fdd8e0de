-- lob.envelope: the edge of all that can be reached at one speed.
local core = require "lob.core"
local numeric = require "lob.numeric"
local tables = require "lob.tables"

local NUDGE = 1e-3 -- degrees

--- An arc touches the envelope where a change of angle moves it only along itself.
---@param flight table The options of lob.fly, but for the angle and the duration.
---@param angle number
---@param longest number Seconds.
---@return lob.Vec?
local function touch(flight, angle, longest)
  local paths = {}
  for i = -1, 1 do
    paths[i] = assert(core.fly(tables.copy(flight, { angle = angle + i * NUDGE, duration = longest })))
  end
  local side = core.direction(0, (flight.yaw or 0) - 90)
  ---@param t number
  ---@return boolean
  local function before(t)
    local _, vel = paths[0]:at(t)
    return vel:cross(paths[1]:at(t) - paths[-1]:at(t)):dot(side) > 0
  end
  for i = 1, 16 do
    if not before(longest * i / 16) then
      return (paths[0]:at(numeric.boundary(before, longest * (i - 1) / 16, longest * i / 16)))
    end
  end
end

---@param options lob.EnvelopeOptions
---@return lob.Vec[]?, string?
return function(options)
  core.check("envelope", "the options", options, "table")
  core.check("envelope", "speed", options.speed, { "number", min = 1e-9 })
  for _, key in ipairs { "angle", "vel", "duration" } do
    if rawget(options, key) then core.fail("envelope", key .. " can't be given: the envelope covers every angle") end
  end
  local count = core.check("envelope", "count", options.count or 48, { "integer", min = 1, max = 10000 })
  local flight, floor = tables.copy(options, nil, { "count" }), options.floor or 0
  local highest, message = core.fly(tables.copy(flight, { angle = 90 }))
  if not highest then return nil, message end
  local longest = 1.5 * highest.duration

  local lowest = numeric.boundary(function(angle)
    local point = touch(flight, angle, longest)
    return point ~= nil and point.y >= floor
  end, 90, -90, 44)
  local points = {}
  for i = 0, count do
    points[#points + 1] = touch(flight, 90 + (lowest - 90) * i / count, longest)
  end
  if not points[1] then return nil, "these forces give the throws no envelope" end
  return points
end
