-- What one run of a script has given the viewer to show.
local Flights = require "lob.view.flights"
local Past = require "lob.view.past"
local core = require "lob.core"
local tables = require "lob.tables"

local MOST_LINES, MOST_PATHS, MOST_REMAINS, MOST_DRAWINGS = 8, 12, 24, 20000
local TIMELINE = 20 -- s of playing that the timeline goes back, unless a trail is longer
local READINGS = 120 -- of the instruments, in each second of playing

--- A path to measure and to graph.
---@class Arc
---@field path lob.Path
---@field start number The stage's time at the path's start.
---@field name string
---@field label? string
---@field color? integer
---@field body? lob.Body
---@field ticks? number[] Times at which it may have hit something.
---@field earned? boolean It is shown only as far as it has flown.
---@field options? table What lob.fly or lob.solve was given.

---@class Run
---@field time number When it ends at the latest.
---@field body? lob.Body|lob.World With `event`, what run_until is waiting for.
---@field event? string

---@class Stage
---@field world? lob.World The one made or run last.
---@field flights Flights
---@field run? Run
---@field clock number The time shown when there are only paths.
---@field lines string[] The last that were printed.
---@field drawings Drawing[]
---@field frame_drawings Drawing[] Those of this frame.
---@field in_frame? boolean
---@field paths Drawing[] From lob.fly and lob.solve; shown if the script has no world and draws nothing.
---@field origins table<lob.Path, table>
---@field remains Arc[] The trails of bodies that were removed or attached.
---@field past Past
---@field rate number Seconds of the world in a second, as the script would have it.
---@field measured? boolean An instrument is on, so even a large world keeps a history.
---@field game? table The options of lob.game, with its colours read.
---@field title? string It is a lesson.
---@field question? Question The last that was asked, with what was said and what it now waits on:
---@field said? string|number
---@field waiting? Question
---@field fired? string The label of the button that was last pressed.
---@field result? { headline: string, explanation: string? }
---@field bursts table[]
---@field shake? { time: number, size: number }
---@field charts Chart[]
---@field handles table[] Launchers and targets.
---@field shown table<string, any> From lob.show.
---@field camera_options table<string, any> From lob.camera.
---@field turned? table The yaw and pitch that the script has just asked for.
---@field alert? boolean Input may just have thrown something.
---@field finished? boolean The script has ended.
---@field cast Flight[] The visible bodies but for the still scenery, farthest first.
---@field scenery? Scenery
---@field balls? integer How many balls have been given a colour.
---@field largest? table<string, number> The largest value that each kind of arrow has had.
---@field peaks? table<string, { time: number, sizes: table<string, number> }> The same for the bars, up to that time.
---@field framing? Framing
---@field seen_from? table<lob.Body, Framing> The same, from each moving body.
local Stage = {}
Stage.__index = Stage

---@return Stage
function Stage.new()
  local self = {
    clock = 0,
    rate = 1,
    past = Past.new(),
    cast = {},
    lines = {},
    drawings = {},
    frame_drawings = {},
    paths = {},
    remains = {},
    handles = {},
    charts = {},
    bursts = {},
    shown = {},
    camera_options = {},
  }
  self.origins, self.flights = setmetatable({}, { __mode = "k" }), Flights.new()
  return setmetatable(self, Stage)
end

---@generic T
---@param list T[]
---@param item T
---@param most integer
local function keep_last(list, item, most)
  list[#list + 1] = item
  if #list > most then table.remove(list, 1) end
end

---@param text string
function Stage:say(text)
  for line in text:gmatch "[^\n]+" do
    keep_last(self.lines, line:sub(1, 600), MOST_LINES)
  end
end

--- Tells the world how closely to keep its history.
---@param measured? boolean
function Stage:keep_history(measured)
  local shown = self.shown
  self.measured = self.measured or measured or shown.energy or shown.momentum or shown.forces or shown.graph ~= nil
  self.flights.timeline = math.max(self.flights.timeline, TIMELINE * math.max(self.rate, 1))
  if self.world then
    core.keep_history(self.world, math.max(self.rate, 1e-6) / READINGS, self.flights.timeline, self.measured)
  end
end

---@param world lob.World
---@param afresh? boolean Its time has been turned back.
function Stage:show_world(world, afresh)
  if world == self.world and not afresh then return end
  self.flights:close()
  if self.world then core.keep_history(self.world, 0) end
  self.scenery, self.peaks, self.past = nil, nil, Past.new(self.shown.graph)
  self.world, self.run, self.framing, self.remains, self.flights = world, nil, nil, {}, Flights.new(world)
  self:keep_history()
  self:backdate(0)
end

--- What has been drawn so far is to be seen from that time on, at the latest.
---@param time number
function Stage:backdate(time)
  for _, item in ipairs(self.drawings) do
    item.born = math.min(item.born, time)
  end
end

---@param body lob.Body
function Stage:keep_trail(body)
  if getmetatable(body) ~= "lob.body" or body.removed or body.world ~= self.world or not body.visible then return end
  local flight = self.flights:of(body)
  if flight.thrown then keep_last(self.remains, self:arc_of(body), MOST_REMAINS) end
  if flight.thrown and not flight.landed then Flights.take_off(flight) end
  self.past:keep_body(flight)
end

---@param wanted table<string, any>
function Stage:show(wanted)
  for key, value in pairs(wanted) do
    self.shown[key] = value
  end
  if wanted.time then self:backdate(wanted.time) end
  if wanted.rate then
    self.rate = wanted.rate
    keep_last(self.past.rates, { time = self:now(), rate = wanted.rate }, MOST_DRAWINGS)
  end
  self:keep_history()
end

--- From now on a path appears only as it is flown.
---@param label string
function Stage:fire(label)
  if not self.fired then self.clock = 0 end
  self.fired, self.result = label, nil
  for _, item in ipairs(self.paths) do
    item.earned = true
  end
end

---@param what string
---@param subject any
---@param detail any
---@param body? lob.Body|lob.World
---@param event? string
function Stage:notify(what, subject, detail, body, event)
  if what == "world" or what == "run" then self:show_world(subject) end
  if what == "run" then
    self.run = { time = detail, body = body, event = event }
  elseif what == "path" then
    self.origins[subject] = detail
    if not self.in_frame then
      keep_last(
        self.paths,
        { kind = "path", path = subject, points = {}, born = 0, earned = self.fired ~= nil },
        MOST_PATHS
      )
    end
  elseif what == "remove" then
    self:keep_trail(subject)
  elseif what == "burst" then
    subject.time = self:now()
    keep_last(self.bursts, subject, MOST_REMAINS)
  elseif what == "restore" and subject == self.world then
    self.bursts, self.shake = {}, nil
    self:show_world(subject, true)
  elseif what == "chart" then
    keep_last(self.charts, subject, 4)
  elseif what == "handle" then
    keep_last(self.handles, subject, MOST_PATHS)
  elseif what == "show" then
    self:show(subject)
  elseif what == "game" then
    self:show { rate = subject.rate, grid = self.shown.grid or false, marks = self.shown.marks or false }
    self.game = tables.copy(self.game or { keyboard = true }, subject)
  elseif what == "lesson" then
    self.title = subject
  elseif what == "result" then
    self.result = subject
  elseif what == "score" then
    subject.scored = self:now()
  end
end

---@param item Drawing
function Stage:add(item)
  item.born, item.earned = self:now(), self.fired ~= nil and not self.world
  if self.in_frame then return table.insert(self.frame_drawings, item) end
  keep_last(self.drawings, item, MOST_DRAWINGS)
end

---@param wanted table<string, any>
function Stage:set_camera(wanted)
  for key, value in pairs(wanted) do
    self.camera_options[key] = value
  end
  if wanted.shake then self.shake = { time = self:now(), size = wanted.shake } end
  if wanted.yaw or wanted.pitch then self.turned = wanted end
end

--- The drawings that last, without those that were removed.
---@return Drawing[]
function Stage:lasting()
  local kept, draws_paths = {}, false
  for _, item in ipairs(self.drawings) do
    if item.died then
      self.past:keep_drawing(item)
    else
      kept[#kept + 1] = item
    end
    draws_paths = draws_paths or item.path ~= nil
  end
  self.drawings = kept
  if self.world or draws_paths or (self.charts[1] and not self.handles[1]) then return kept end
  if self.title and self.waiting then return kept end
  return table.move(kept, 1, #kept, #self.paths + 1, { table.unpack(self.paths) })
end

---@return number
function Stage:now() return self.world and self.world.time or self.clock end

--- How far back the timeline goes.
---@return number
function Stage:start_time() return self.world and math.max(0, self.world.time - self.flights.timeline) or 0 end

---@return number
function Stage:end_time()
  if self.world then
    return math.max(
      self.world.time,
      self.run and not self.run.event and math.min(self.run.time, self.world.time + 60 * self.rate) or 0
    )
  end
  local longest = 0
  for _, item in ipairs(self:lasting()) do
    longest = math.max(longest, item.path and item.path.duration or 0)
  end
  return longest
end

---@param body lob.Body
---@return Arc
function Stage:arc_of(body)
  local path = body.path
  return {
    path = path,
    start = body.world.time - path.duration,
    name = tostring(body),
    body = body,
    color = self.flights:of(body).color,
    ticks = self.flights.ticks,
  }
end

--- The arcs of thrown bodies, the latest first, and then those that were drawn.
---@param most number
---@return Arc[]
function Stage:arcs(most)
  local arcs = {}
  for _, body in ipairs(self.flights:thrown(most)) do
    arcs[#arcs + 1] = self:arc_of(body)
  end
  for i = #self.remains, 1, -1 do
    if #arcs < most then arcs[#arcs + 1] = self.remains[i] end
  end
  local drawings = self:lasting()
  for i = #drawings, 1, -1 do
    local item = drawings[i]
    if item.path and #arcs < most then
      arcs[#arcs + 1] = {
        path = item.path,
        start = 0,
        name = "path " .. i,
        label = item.label,
        color = item.shade,
        earned = item.earned,
        options = self.origins[item.path],
      }
    end
  end
  return arcs
end

return Stage
