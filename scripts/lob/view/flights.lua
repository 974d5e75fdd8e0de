-- Watches a world for what is worth marking: each throw's apex and first landing, and the faces that are struck.
local core = require "lob.core"

local MOST_MARKED, MOST_STRUCK, MOST_TICKS = 24, 12, 400

---@class Flight
---@field body lob.Body
---@field time number Of the launch.
---@field from lob.Vec
---@field vel lob.Vec
---@field thrown boolean A dynamic body that was set moving, or any dynamic ball.
---@field order integer
---@field color? integer The colour that the body was last drawn in.
---@field landed? boolean
---@field apex? lob.Event
---@field landing? { time: number, pos: lob.Vec, point: lob.Vec }

---@class Strike
---@field body lob.Body
---@field face lob.Face
---@field point lob.Vec In the body's own axes.
---@field normal lob.Vec Out of the body, at the time.
---@field time number

---@class Flights
---@field world? lob.World
---@field known table<lob.Body, Flight>
---@field count integer
---@field marked Flight[]
---@field strikes Strike[]
---@field ticks number[] The times of thrown bodies' hits.
---@field handles lob.Handle[]
local Flights = {}
Flights.__index = Flights

---@param world? lob.World
---@return Flights
function Flights.new(world)
  local self = {
    world = world,
    known = setmetatable({}, { __mode = "k" }),
    count = 0,
    marked = {},
    strikes = {},
    ticks = {},
    handles = {},
  }
  setmetatable(self, Flights)
  if not world then return self end
  self.handles[1] = world:on("apex", function(event) self:apex(event) end)
  self.handles[2] = world:on("hit", function(hit)
    self:hit(hit, hit.body, hit.other, hit.other_face, hit.normal)
    self:hit(hit, hit.other, hit.body, hit.face, -hit.normal)
  end)
  return self
end

function Flights:close()
  for _, handle in ipairs(self.handles) do
    handle:cancel()
  end
end

--- The body's latest flight.
---@param body lob.Body
---@return Flight
function Flights:of(body)
  local known = self.known[body]
  if body.removed then return known or { body = body, thrown = false } end
  local time = core.launched(body)
  local provisional = known and known.vel == core.vec(0, 0) and body.world.time - time < 0.1 -- it may be launched yet
  if known and known.time == time and not (provisional and body.vel ~= known.vel and not known.landed) then
    return known
  end
  local path = body.path
  local from, vel = path:at(math.max(0, math.min(path.duration, time - (body.world.time - path.duration))))
  local flight = known and known.time == time and known
    or { body = body, time = time, order = self.count, color = known and known.color }
  flight.from, flight.vel = from, vel
  flight.color = flight.color or (body.color and core.check("color", "color", body.color, "color"))
  flight.thrown = body.kind == "dynamic"
    and not body.parent
    and body.trail > 0
    and (body.shape == "sphere" or vel:length() > 0)
  self.known[body], self.count = flight, self.count + 1
  return flight
end

--- Bodies that were thrown: the latest first, and one that was set moving before one that was let go.
---@param most number
---@return lob.Body[]
function Flights:thrown(most)
  local flights = {}
  for _, body in ipairs(self.world and self.world:bodies() or {}) do
    local flight = self:of(body)
    if flight.thrown and body.visible then flights[#flights + 1] = flight end
  end
  table.sort(flights, function(a, b)
    local a_moved, b_moved = a.vel:length() > 0, b.vel:length() > 0
    if a_moved ~= b_moved then return a_moved end
    return a.time > b.time or (a.time == b.time and a.order < b.order)
  end)
  local bodies = {}
  for i = 1, math.min(#flights, most) do
    bodies[i] = flights[i].body
  end
  return bodies
end

---@param flight Flight
function Flights:mark(flight)
  if flight.apex or flight.landing then return end
  table.insert(self.marked, flight)
  if #self.marked > MOST_MARKED then table.remove(self.marked, 1) end
end

---@param event lob.Event
function Flights:apex(event)
  local flight = self:of(event.body)
  if not flight.thrown or flight.landed or flight.apex or not event.body.visible then return end
  self:mark(flight)
  flight.apex = event
end

---@param hit lob.Hit
---@param body lob.Body
---@param other lob.Body
---@param face lob.Face Of `other`.
---@param normal lob.Vec Out of `other`.
function Flights:hit(hit, body, other, face, normal)
  local flight = self:of(body)
  if not flight.thrown or not body.visible then return end
  if hit.speed > 0.2 then table.insert(self.ticks, hit.time) end
  if #self.ticks > MOST_TICKS then table.remove(self.ticks, 1) end
  if hit.time - flight.time < 1e-6 then return end

  local pos = body == hit.body and hit.pos or hit.point
  if
    not flight.landed
    and hit.speed > 0.2
    and math.abs(pos.y - (flight.apex and flight.apex.pos or flight.from).y) > 0.01 * pos:distance(flight.from)
    and (body == hit.body or flight.vel:length() > 0)
  then
    self:mark(flight)
    flight.landing = { time = hit.time, pos = pos, point = hit.point }
  end
  flight.landed = true
  if other.removed or hit.speed < 0.5 or (other.shape ~= "box" and other.shape ~= "hull") then return end
  table.insert(self.strikes, {
    body = other,
    face = face,
    point = other.rot:inverse() * (hit.point - other.pos),
    normal = normal,
    time = hit.time,
  })
  if #self.strikes > MOST_STRUCK then table.remove(self.strikes, 1) end
end

return Flights
