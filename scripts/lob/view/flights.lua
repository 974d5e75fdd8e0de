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
---@field moved? boolean It was set moving, not just let go.
---@field looks Looks
---@field color? integer The colour that the body was last drawn in.
---@field depth integer Millimetres toward the viewer.
---@field still? boolean It is scenery that is painted behind the rest; the next four are then known.
---@field low lob.Vec
---@field high lob.Vec
---@field extent number[]
---@field extent_key? string
---@field left? number See Flights.take_off.
---@field left_from? lob.Vec
---@field landed? boolean
---@field apex? lob.Event
---@field landing? { time: number, pos: lob.Vec, point: lob.Vec, from: lob.Vec, seconds: number } The last two are of its time in the air.

--- A body's fields as last read, since reading them all in every frame is slow.
---@class Looks
---@field edition integer
---@field shape string
---@field kind string
---@field land boolean
---@field sensor boolean
---@field visible boolean
---@field color? integer
---@field name? string
---@field image? lob.Image
---@field preset? string
---@field trail number
---@field radius? number Of a ball.
---@field way? lob.Vec Of a belt, or of passing through a one-way body.

---@class Strike
---@field body lob.Body
---@field face lob.Face
---@field point lob.Vec In the body's own axes.
---@field normal lob.Vec Out of the body, at the time.
---@field time number

---@class Flights
---@field world? lob.World
---@field known table<lob.Body, Flight>
---@field numbered table<integer, lob.Body> By the order in which they were made.
---@field count integer
---@field marked Flight[]
---@field strikes Strike[]
---@field ticks number[] The times of thrown bodies' hits.
---@field timeline number Seconds that it goes back.
---@field handles lob.Handle[]
local Flights = {}
Flights.__index = Flights

---@param world? lob.World
---@return Flights
function Flights.new(world)
  local self = {
    world = world,
    known = setmetatable({}, { __mode = "k" }),
    numbered = setmetatable({}, { __mode = "v" }),
    count = 0,
    timeline = 0,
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

---@param body lob.Body
---@param edition integer
---@return Looks
local function looks_of(body, edition)
  local shape, color = body.shape, body.color
  return {
    edition = edition,
    shape = shape,
    kind = body.kind,
    land = shape == "ground" or shape == "terrain",
    sensor = body.sensor,
    visible = body.visible,
    color = color and core.check(shape, "color", color, "color"),
    name = body.name,
    image = body.image,
    preset = body.preset,
    trail = body.trail,
    radius = shape == "sphere" and body.radius or nil,
    way = body.one_way or body.surface_vel:length() > 0 and body.surface_vel or nil,
  }
end

--- The body's latest flight.
---@param body lob.Body
---@return Flight
function Flights:of(body)
  local known, time, edition = self.known[body], core.launched(body)
  if not time then return known or { body = body, thrown = false } end
  if known and known.looks.edition ~= edition then known.looks = looks_of(body, edition) end
  if known and known.time == time then
    local launched_since = not (known.moved or known.landed) and body.world.time - time < 0.1 and body.vel ~= known.vel
    if not launched_since then return known end
  end
  local path = body.path
  local from, vel = path:at(math.max(0, math.min(path.duration, time - (body.world.time - path.duration))))
  local flight = known and known.time == time and known
    or { body = body, time = time, order = self.count, color = known and known.color }
  flight.from, flight.vel, flight.moved = from, vel, vel:length() > 0
  flight.looks, flight.still = known and known.looks or looks_of(body, edition), nil
  flight.color = flight.color or flight.looks.color
  flight.thrown = body.kind == "dynamic"
    and not body.parent
    and body.trail > 0
    and (body.shape == "sphere" or vel:length() > 0)
  if flight.thrown then self.timeline = math.max(self.timeline, body.trail) end
  self.numbered[core.number(body)] = body
  self.known[body], self.count = flight, self.count + 1
  return flight
end

---@param a Flight
---@param b Flight
---@return boolean
local function comes_before(a, b)
  if a.moved ~= b.moved then return a.moved == true end
  return a.time > b.time or (a.time == b.time and a.order < b.order)
end

--- Bodies that were thrown: the latest first, and one that was set moving before one that was let go.
---@param most number
---@return lob.Body[]
function Flights:thrown(most)
  local best = {}
  for _, body in ipairs(self.world and core.moving(self.world) or {}) do
    local flight = self:of(body)
    if flight.thrown and flight.looks.visible then
      local place = #best + 1
      while place > 1 and comes_before(flight, best[place - 1]) do
        place = place - 1
      end
      if place <= most then table.insert(best, place, flight) end
      if #best > most then best[#best] = nil end
    end
  end
  for i, flight in ipairs(best) do
    best[i] = flight.body
  end
  return best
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

--- When and where the body left what it was rolling or swinging on, or was launched. A removed one keeps the last answer.
---@param flight Flight
---@return number, lob.Vec
function Flights.take_off(flight)
  local body = flight.body
  if not body.removed then
    local path = body.path
    flight.left = math.max(core.took_off(body) or 0, flight.time)
    flight.left_from = path:at(math.max(0, path.duration - (body.world.time - flight.left)))
  end
  return flight.left or flight.time, flight.left_from or flight.from
end

---@param flight Flight
---@param hit lob.Hit
function Flights:land(flight, hit)
  local body = flight.body
  local pos, left, from = body == hit.body and hit.pos or hit.point, Flights.take_off(flight)
  if hit.time - left < 1e-6 then return end
  flight.landed = true
  local top = flight.apex and flight.apex.time >= left and flight.apex.pos or from
  local was_struck = body ~= hit.body and not flight.moved and left == flight.time
  if was_struck or math.abs(pos.y - top.y) <= 0.01 * pos:distance(from) then return end
  self:mark(flight)
  flight.landing = { time = hit.time, pos = pos, point = hit.point, from = from, seconds = hit.time - left }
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

  if not flight.landed and hit.speed > 0.2 then self:land(flight, hit) end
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
