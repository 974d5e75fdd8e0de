-- Plays a script against a clock. The script is a coroutine, and world:run yields whenever the frame's time is spent.
local Script = require "lob.cli.script"
local Stage = require "lob.view.stage"
local input = require "lob.game.input"
local listeners = require "lob.listeners"
local replay = require "lob.game.replay"
local runner = require "lob.world.runner"
local system = require "lob.system"
local tables = require "lob.tables"

---@class Question
---@field text string
---@field choices string[]

---@class Player
---@field script Script
---@field session Session
---@field stage Stage
---@field thread thread
---@field budget number Seconds of the world's time that may still pass in this frame.
---@field deadline number When, by system.now, the frame must end whatever is left.
---@field quiet boolean What the script prints is shown but not written.
---@field answers? table<string, string> Kept across restarts. Without it, no question is waited for.
---@field question? Question What the script is waiting on.
---@field log? ReplayEntry[] What has reached it, if it is being recorded.
---@field next_entry integer The next of the script's entries, if it is being replayed.
---@field played integer Frames of that entry.
---@field attend? fun(): string? Looks after the window while the script is busy, and may give a reason to stop it.
---@field problem? string The error that stopped it.
local Player = {}
Player.__index = Player

---@param script Script
---@param answers? table<string, string>
---@return Player
function Player.new(script, answers)
  local self = setmetatable(
    { script = script, answers = answers, next_entry = 1, played = 0, budget = 0, deadline = 0, quiet = false },
    Player
  )
  self.session, self.stage = script:begin(), Stage.new()
  self.answers = script.replay and {} or answers
  answers = self.answers
  self.session.stage, self.session.throttle = self.stage, self:make_throttle()
  self.session.ask = answers and function(text, choices) return self:ask(text, choices) end
  function _G.print(...)
    local words = table.pack(...)
    for i = 1, words.n do
      words[i] = tostring(words[i])
    end
    self.stage:say(table.concat(words, "   "))
    if not self.quiet then print(table.unpack(words, 1, words.n)) end
  end
  self.thread = coroutine.create(function() script:run() end)
  return self
end

--- True if the script itself is running, rather than a handler or a coroutine of its own.
---@return boolean
function Player:can_wait()
  local world = self.stage.world
  return coroutine.running() == self.thread
    and coroutine.isyieldable()
    and not (world and runner.schedule(world).calling)
end

---@return fun(world: lob.World, time: number): number
function Player:make_throttle()
  local last_world, last_time
  return function(world, time)
    if not self:can_wait() then return time end
    if world == last_world then self.budget = self.budget - math.max(world.time - last_time, 0) end
    while time > world.time and (self.budget < 1e-9 or system.now() > self.deadline) do
      coroutine.yield()
    end
    last_world, last_time = world, world.time
    return math.min(time, world.time + math.max(self.budget, 0))
  end
end

---@param text string
---@param choices string[]
---@return string?
function Player:ask(text, choices)
  while not self.answers[text] and self:can_wait() do
    self.question = { text = text, choices = choices }
    coroutine.yield()
  end
  self.question = nil
  _G.print(self.answers[text] and ("%s  You said: %s"):format(text, self.answers[text]) or text)
  return self.answers[text]
end

--- Calls `fn`, and stops the play if it raises an error.
---@param fn function
---@param ... any
---@return any
function Player:guard(fn, ...)
  if self.problem then return nil end
  local ok, result = system.watch(self.attend, fn, ...)
  if ok then return result end
  self.problem = Script.describe(result)
end

---@return boolean
function Player:finished() return coroutine.status(self.thread) == "dead" end

--- Gives an input event to the script's handlers. True if one claimed it.
---@param name string
---@param event any
---@return boolean?
function Player:dispatch(name, event) return self:guard(listeners.call, self.session.handlers[name], event) end

--- All input comes this way, so that it can be logged.
---@param name string
---@param fields table
---@return boolean? claimed
function Player:feed(name, fields)
  if self.log then replay.log(self.log, name, fields) end
  local session, event = self.session, tables.copy(fields)
  if name == "answer" and self.question then
    self.answers[self.question.text], self.question = fields.value, nil
  end
  if fields.pos then session.pointer = input.as_pointer(event) end
  if fields.button or fields.key then
    session.held[fields.key or ("mouse " .. fields.button)] = name == "press" or name == "key" or nil
  end
  if name == "axis" then session.axes[fields.name] = fields.value end
  if name == "wheel" then session.axes.wheel = (session.axes.wheel or 0) + fields.amount end
  return self:dispatch(name, event)
end

--- One frame: time passes, and the frame handlers run. A logged frame must not depend on the machine's speed.
---@param seconds number
---@param dt number
---@param timeout number
function Player:tick(seconds, dt, timeout)
  if self.log then replay.log(self.log, "frames", { count = 1, advance = seconds, dt = dt }) end
  if seconds > 0 or not self:finished() then self:advance(seconds, self.log and math.huge or timeout) end
  self:frame(dt)
end

--- Plays the replay's next frame, and the input before it. Returns its length, or nil once the replay is over.
---@return number?
function Player:replay_frame()
  local entry = self.script.replay and not self.problem and self.script.replay[self.next_entry]
  if not entry then return nil end
  if entry.name ~= "frames" then
    self.next_entry = self.next_entry + 1
    if entry.name ~= "seed" and entry.name ~= "set" then self:feed(entry.name, entry.fields) end
    return self:replay_frame()
  end
  self:tick(entry.fields.advance, entry.fields.dt, math.huge)
  self.played = self.played + 1
  if self.played >= entry.fields.count then
    self.next_entry, self.played = self.next_entry + 1, 0
  end
  return entry.fields.advance
end

--- Plays the whole replay, or as far as `time`, and raises any error.
---@param time? number
function Player:replay_all(time)
  self:resume(0, math.huge)
  repeat
    local seconds = self:replay_frame()
    time = time and time - (seconds or 0)
  until not seconds or (time and time <= 1e-9)
  if self.problem then error(self.problem, 0) end
end

--- Starts a log of everything that reaches the script.
function Player:record()
  self.log = { { name = "seed", fields = { value = self.script.seed } } }
  for _, name in ipairs(tables.sorted_keys(self.script.settings)) do
    replay.log(self.log, "set", { name = name, value = self.script.settings[name] })
  end
end

--- Lets the script go on for so many seconds of its world, or until `timeout` seconds of real time are up.
---@param seconds number
---@param timeout number
function Player:resume(seconds, timeout)
  self.budget, self.deadline = seconds, system.now() + timeout
  self:guard(function()
    local ok, problem = coroutine.resume(self.thread)
    if not ok then error(problem, 0) end
  end)
  self.stage.finished = self:finished()
end

--- As resume, but once the script has ended its world goes on by itself.
---@param seconds number
---@param timeout number
function Player:advance(seconds, timeout)
  if not self:finished() then return self:resume(seconds, timeout) end
  local world, deadline = self.stage.world, system.now() + timeout
  if not world then
    self.stage.clock = math.min(self.stage.clock + seconds, self.stage:end_time())
  elseif not runner.is_idle(world) or self.session.handlers.frame then
    self:guard(runner.advance, world, world.time + seconds, 0, function() return system.now() > deadline end)
  end
end

--- Runs the rest of the script at full speed.
---@param timeout number
function Player:fast_forward(timeout)
  local deadline = system.now() + timeout
  repeat
    if not self:finished() then self:resume(math.huge, deadline - system.now()) end
  until self:finished() or self.problem or self.question or system.now() > deadline
  self.stage.clock = self.stage:end_time()
end

--- Calls the frame handlers. What they draw lasts until the next frame.
---@param seconds number
function Player:frame(seconds)
  self.stage.frame_drawings, self.stage.in_frame = {}, true
  self:dispatch("frame", { dt = seconds, time = self.stage:now() })
  self.stage.in_frame = false
end

--- True if time passing would change nothing.
---@return boolean
function Player:is_idle()
  if self.problem or self.question then return true end
  if not self:finished() or self.session.handlers.frame then return false end
  if self.stage.world then return runner.is_idle(self.stage.world) end
  return self.stage.clock >= self.stage:end_time()
end

return Player
