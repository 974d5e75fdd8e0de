-- What the timeline needs that a world does not keep: bodies that have gone, old drawings, and the script's graphs.
local gfx = require "lob.gfx"
local instruments = require "lob.lab.instruments"
local runner = require "lob.world.runner"

local MOST_BODIES, MOST_DRAWINGS, MOST_VALUES = 200, 2000, 4000
local MOST_FRAME_POINTS = 100000 -- in all the frames' drawings
local READINGS = 60 -- of a script's function, in each second of playing
local RUN_READINGS = 400 -- a long run takes this many each time that its length grows by a factor of e

--- A body as it was until it was removed or attached.
---@class Departure
---@field flight Flight
---@field keepsake userdata
---@field time number

---@class Past
---@field departures Departure[]
---@field departed table<lob.Body, Departure> The last of each body.
---@field drawings Drawing[] Those that were removed.
---@field frames { time: number, drawings: Drawing[], points: integer }[]
---@field frame_points integer
---@field rates { time: number, rate: number }[]
---@field due? number When the script's functions are next read.
---@field run? [number, number] When the present run began, and when it is to end.
local Past = {}
Past.__index = Past

---@param graphs? (string|Probe)[] Their readings are forgotten.
---@return Past
function Past.new(graphs)
  for _, probe in ipairs(graphs or {}) do
    if type(probe) == "table" then
      probe.times, probe.values = {}, {}
    end
  end
  return setmetatable(
    { departures = {}, departed = {}, drawings = {}, frames = {}, frame_points = 0, rates = {} },
    Past
  )
end

---@param flight Flight
function Past:keep_body(flight)
  local body = flight.body
  if body.parent then return end -- its trail was kept when it was attached
  local departure = { flight = flight, keepsake = gfx.keepsake(body), time = body.world.time }
  self.departed[body] = departure
  table.insert(self.departures, departure)
  local old = #self.departures > MOST_BODIES and table.remove(self.departures, 1)
  if old and self.departed[old.flight.body] == old then self.departed[old.flight.body] = nil end
end

--- What the canvas should be given to draw the body at that time; nil if it had gone by then.
---@param body lob.Body
---@param time number
---@return any
function Past:figure(body, time)
  local departure = self.departed[body]
  if departure and time < departure.time then return departure.keepsake end
  return not body.removed and body or nil
end

---@param item Drawing
function Past:keep_drawing(item)
  if item.always or item.died <= item.born then return end
  table.insert(self.drawings, item)
  if #self.drawings > MOST_DRAWINGS then table.remove(self.drawings, 1) end
end

--- Keeps what the frame handlers drew, if time has moved on.
---@param time number
---@param drawings Drawing[]
function Past:keep_frame(time, drawings)
  local last, points = self.frames[#self.frames], 20
  if last and last.time >= time then return end
  for _, item in ipairs(drawings) do
    points = points + 4 + (item.path and 50 or #item.points)
  end
  table.insert(self.frames, { time = time, drawings = drawings, points = points })
  self.frame_points = self.frame_points + points
  while self.frame_points > MOST_FRAME_POINTS do
    self.frame_points = self.frame_points - table.remove(self.frames, 1).points
  end
end

---@param list table[] Each with a `time`.
---@param time number
---@return table?
local function latest_by(list, time)
  for i = #list, 1, -1 do
    if list[i].time <= time then return list[i] end
  end
end

--- What the frame handlers drew then; nil if no frame is known.
---@param time number
---@return Drawing[]?
function Past:frame_at(time)
  local frame = self.frames[2] and (latest_by(self.frames, time) or { drawings = {} })
  return frame and frame.drawings
end

---@param time number
---@return number?
function Past:rate_at(time)
  local change = latest_by(self.rates, time)
  return change and change.rate or self.rates[1] and 1
end

---@param probe Probe
---@param time number
local function add_value(probe, time)
  local value, times, values = instruments.read(probe, time), probe.times, probe.values
  if #times == MOST_VALUES then
    for i = 1, MOST_VALUES do
      local from = i <= MOST_VALUES / 4 and 2 * i or math.tointeger(i + MOST_VALUES / 4)
      times[i], values[i] = times[from], values[from]
    end
  end
  local at = #times + (times[#times] == time and 0 or 1)
  times[at], values[at] = time, value
end

--- Reads the script's graphed functions if they are due. Gives how far the world may run before they next are.
---@param stage Stage
---@param time number Where it is running to.
---@param pausing? boolean A picture of this instant follows, so they are read out of turn.
---@return number
function Past:read_functions(stage, time, pausing)
  local world, probes = stage.world, {}
  for _, probe in ipairs(stage.shown.graph or {}) do
    probes[#probes + 1] = type(probe) == "table" and probe or nil
  end
  if not (world and probes[1]) or runner.schedule(world).calling then return time end
  local now, interval = world.time, stage.rate / READINGS
  for _, probe in ipairs(pausing and probes or {}) do
    if (probe.times[#probe.times] or now) < now then runner.call(world, add_value, probe, now) end
  end
  if pausing then return time end
  if not (self.run and self.run[2] == time) then self.run = { now, time } end
  self.due = self.due or now + interval / 100 -- a joint has no force until its first step
  if now >= self.due or (now == time and probes[1].times[1]) then
    self.due = now + math.max(interval, (now - self.run[1]) / RUN_READINGS, 1e-12 * now)
    for _, probe in ipairs(probes) do
      runner.call(world, add_value, probe, now)
    end
  end
  return math.min(time, self.due)
end

return Past
