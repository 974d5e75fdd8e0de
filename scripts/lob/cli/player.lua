-- Plays a script against a clock. The script is a coroutine, and world:run yields whenever the frame's time is spent.
local Script = require "lob.cli.script"
local Stage = require "lob.view.stage"
local input = require "lob.game.input"
local lesson = require "lob.lab.lesson"
local listeners = require "lob.listeners"
local replay = require "lob.game.replay"
local runner = require "lob.world.runner"
local system = require "lob.system"
local tables = require "lob.tables"

---@class Player
---@field script Script
---@field session Session
---@field stage Stage
---@field thread thread
---@field budget number Seconds of the world's time that may still pass in this frame.
---@field deadline number When, by system.now, the frame must end whatever is left.
---@field quiet boolean What the script prints is shown but not written.
---@field pace? number The script's rate when `budget` was set, if that stands for a time of playing.
---@field answers? table<string|integer, string|number> Kept across reruns. Without it, nothing is waited for.
---@field asked integer How many questions there have been.
---@field tries? integer The number that came with the word to fire, until the script takes it.
---@field log? ReplayEntry[] What has reached it, if it is being recorded.
---@field next_entry integer The next of the script's entries, if it is being replayed.
---@field played integer Frames of that entry.
---@field attend? fun(): string? Looks after the window while the script is busy, and may give a reason to stop it.
---@field problem? string The error that stopped it.
local Player = {}
Player.__index = Player

---@param script Script
---@param answers? table<string|integer, string|number>
---@return Player
function Player.new(script, answers)
  local self = setmetatable(
    { script = script, next_entry = 1, played = 0, budget = 0, deadline = 0, asked = 0, quiet = false },
    Player
  )
  local session = script:begin()
  self.session, self.stage, self.answers = session, Stage.new(), script.replay and {} or answers
  session.stage, session.throttle = self.stage, self:make_throttle()
  function session.ask(question) return self:ask(question) end
  function session.fire(label) return self:fire(label) end
  function session.play_out() self:play_out() end
  function session.announce(text)
    if not self.quiet then print(text) end
  end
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
    local stage = self.stage
    if world == stage.world then time = stage.past:read_functions(stage, time) end
    if not self:can_wait() then return time end
    if world == last_world then self.budget = self.budget - math.max(world.time - last_time, 0) end
    if self.pace and self.pace > 0 then
      self.budget, self.pace = self.budget * stage.rate / self.pace, stage.rate
    end
    while time > world.time and (self.budget <= 1e-9 * math.min(stage.rate, 1) or system.now() > self.deadline) do
      if world == stage.world then stage.past:read_functions(stage, world.time, true) end
      coroutine.yield()
    end
    last_world, last_time = world, world.time
    return math.min(time, world.time + math.max(self.budget, 0))
  end
end

---@param question Question
---@param is_over fun(): any
function Player:wait_on(question, is_over)
  while self.answers and not is_over() and self:can_wait() do
    self.stage.waiting = question
    coroutine.yield()
  end
  self.stage.waiting = nil
end

--- A lesson's questions quote its controls, so one is not asked again just because those have changed.
---@param question Question
---@return string|number|nil
function Player:ask(question)
  local stage, answers, text = self.stage, self.answers or {}, question.text
  self.asked, stage.question, stage.said = self.asked + 1, question, nil
  self:wait_on(question, function() return answers[text] or stage.title and answers[self.asked] end)
  stage.said, stage.result, answers[self.asked] = answers[text], nil, answers[text] or answers[self.asked]
  local say = stage.title and self.session.announce or _G.print
  say(stage.said and ("%s  You said: %s"):format(text, lesson.spell(question, stage.said)) or text)
  return stage.said
end

--- A replay from before there was a Fire button has no word of it, and does not wait.
---@param label string
---@return integer
function Player:fire(label)
  local first = self.script.replay and self.script.replay[1]
  self:wait_on({ text = label, button = label }, function() return self.tries or first and not first.fields.fires end)
  local tries = self.tries or 1
  self.tries = nil
  self.stage:fire(label)
  return tries
end

--- With no world, lets the clock run until the paths that were fired have landed.
function Player:play_out()
  local stage = self.stage
  while stage.fired and not stage.world and stage.clock < stage:end_time() and self:can_wait() do
    local seconds = math.min(self.budget, stage:end_time() - stage.clock)
    self.budget, stage.clock = self.budget - seconds, math.min(stage.clock + self.budget, stage:end_time())
    if stage.clock < stage:end_time() then coroutine.yield() end
  end
end

---@param value any
function Player:take_answer(value)
  local question = self.stage.waiting
  if not question then return end
  if question.button then
    self.tries = math.tointeger(value) or 1
  else
    self.answers[question.text] = question.choices and tostring(value) or lesson.number_in(value, question.unit)
  end
  self.stage.waiting = nil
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
  if name == "answer" then self:take_answer(fields.value) end
  if fields.pos then session.pointer = input.as_pointer(event) end
  if fields.button or fields.key then
    session.held[fields.key or ("mouse " .. fields.button)] = name == "press" or name == "key" or nil
  end
  if name == "axis" then session.axes[fields.name] = fields.value end
  if name == "wheel" then session.axes.wheel = (session.axes.wheel or 0) + fields.amount end
  return not fields.still and self:dispatch(name, event)
end

--- One frame: so many seconds of playing pass, and the frame handlers run. A logged frame must not depend on the machine's speed.
---@param seconds number
---@param dt number
---@param timeout number
function Player:tick(seconds, dt, timeout)
  if self.log then replay.log(self.log, "frames", { count = 1, advance = seconds, dt = dt }) end
  if seconds > 0 or not self:finished() then self:play(seconds, self.log and math.huge or timeout) end
  self:frame(dt * self.stage.rate)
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
  self.log = { { name = "seed", fields = { value = self.script.seed, fires = true } } }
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

--- As resume, but once the script has ended its world goes on by itself, unless it is a lesson.
---@param seconds number
---@param timeout number
function Player:advance(seconds, timeout)
  if not self:finished() then return self:resume(seconds, timeout) end
  local world, deadline = self.stage.world, system.now() + timeout
  if not world then
    self.stage.clock = math.min(self.stage.clock + seconds, self.stage:end_time())
  elseif not self:is_idle() and not self.stage.title then
    self:guard(runner.advance, world, world.time + seconds, 0, function() return system.now() > deadline end)
  end
end

--- As advance, at the rate that the script has asked for.
---@param seconds number
---@param timeout number
function Player:play(seconds, timeout)
  self.pace = self.stage.rate
  self:advance(seconds * self.stage.rate, timeout)
  self.pace = nil
end

--- Runs the rest of the script at full speed.
---@param timeout number
function Player:fast_forward(timeout)
  local deadline = system.now() + timeout
  repeat
    if not self:finished() then self:resume(math.huge, deadline - system.now()) end
  until self:finished() or self.problem or self.stage.waiting or system.now() > deadline
  if not self.stage.waiting then self.stage.clock = self.stage:end_time() end
end

--- Calls the frame handlers. What they draw lasts until the next frame.
---@param seconds number
function Player:frame(seconds)
  self.stage.frame_drawings, self.stage.in_frame = {}, true
  self:dispatch("frame", { dt = seconds, time = self.stage:now() })
  self.stage.in_frame = false
  if self.session.handlers.frame then self.stage.past:keep_frame(self.stage:now(), self.stage.frame_drawings) end
end

--- True if time passing would change nothing.
---@return boolean
function Player:is_idle()
  if self.problem or self.stage.waiting then return true end
  if not self:finished() or self.session.handlers.frame then return false end
  if self.stage.world then return self.stage.title ~= nil or runner.is_idle(self.stage.world) end
  return self.stage.clock >= self.stage:end_time()
end

return Player
