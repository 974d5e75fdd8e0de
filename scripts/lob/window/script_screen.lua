-- One script in the window: its clock, its reruns, and the chrome round its scene.
local Console = require "lob.window.console"
local Player = require "lob.cli.player"
local export = require "lob.window.export"
local gestures = require "lob.window.gestures"
local ghosts = require "lob.view.ghosts"
local lesson = require "lob.lab.lesson"
local replay = require "lob.game.replay"
local system = require "lob.system"

local FRAME_BUDGET = 0.025 -- s of real time that the physics may take in a frame
local FAST_FORWARD_BUDGET = 0.25 -- s of real time allowed for running a script to its end at once

---@class ScriptScreen: Screen
---@field view View
---@field script Script
---@field player Player
---@field console Console
---@field recording? string The file that --record names.
---@field next_save? number When that is next written.
---@field replaying? boolean
---@field last_good? Stage What is shown under an error, if the script broke before it had a scene of its own.
---@field answers table<string|integer, string|number>
---@field tries integer How often Fire has been pressed.
---@field paused boolean
---@field held boolean Paused by the script, with lob.show; unlike the user's pause, a rerun ends it.
---@field rate number Times the script's own.
---@field back? Screen Where Escape leads.
---@field overlay? "help"|"tools"
---@field toast? { text: string, expires: number }
---@field pending? "preview"|"replay" A rerun that is due.
---@field adjusting? boolean A control is being dragged.
---@field reported? string The last error written to standard error.
---@field hidden? boolean The controls are out of the way.
---@field leaving? boolean
---@field drag? "pan"|"orbit"
---@field travel? number Points that the pointer has moved since it was pressed.
local ScriptScreen = { rates = { 0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100 } }
ScriptScreen.__index = ScriptScreen

---@param view View
---@param script Script
---@param back? Screen
---@param recording? string
---@return ScriptScreen
function ScriptScreen.new(view, script, back, recording)
  local self = setmetatable(
    { view = view, script = script, back = back, answers = {}, tries = 0, paused = false, rate = 1 },
    ScriptScreen
  )
  self.title = script.name .. " - lob"
  self.console, self.recording = Console.new(), recording
  view:reset()
  self:restart()
  return self
end

--- Runs the script again from the start, reading it afresh.
---@param at_once? boolean Runs it to its end now, without writing what it prints.
function ScriptScreen:restart(at_once)
  self.last_good = self.player and not self.player.problem and self.player.stage or self.last_good
  self.script:changed()
  if self.view.chrome.restarting then self.view.chrome.restarting() end
  local rerun = self.player ~= nil or self.script.edited
  self.player = Player.new(self.script, self.recording and {} or self.answers)
  self.player.session.rerun = rerun
  function self.player.attend() return self.view.attend(self.script) end
  self.player.session.audible, self.replaying = not at_once, self.script.replay ~= nil
  self.player.quiet, self.view.time, self.reported, self.held = at_once == true, nil, nil, false
  if at_once then return self.player:fast_forward(FAST_FORWARD_BUDGET / 4) end
  if self.recording then self.player:record() end
  self.player:resume(0, (self.recording or self.replaying) and math.huge or FRAME_BUDGET)
end

--- Starts over, for another person or another guess.
function ScriptScreen:ask_again()
  self.answers, self.paused = {}, false
  if self.player.stage.title and self.player.asked > 0 then self.view.ghosts = {} end
  self:restart()
end

--- Reruns the script if it has been saved. True if it was.
---@return boolean
function ScriptScreen:poll()
  if not self.script:changed() then return false end
  self:restart()
  return true
end

--- Changes parameters. While a control is dragged each rerun is shown whole; when it is let go, the last one plays.
---@param values table<string, any>
---@param dragging? boolean
function ScriptScreen:set(values, dragging)
  local changed = false
  for _, param in ipairs(self.player.session.params) do
    changed = changed or (values[param.name] ~= nil and values[param.name] ~= param.value)
  end
  if changed and not self.adjusting and not self.pending then
    self.player.quiet, self.player.session.audible = true, false
    if not self.player.stage.fired then self.player:fast_forward(FAST_FORWARD_BUDGET) end
    ghosts.keep(self.view.ghosts, self.player.stage, self.player.session.params)
  end
  for _, param in ipairs(changed and self.player.session.params or {}) do
    if param.follows and values[param.follows] ~= nil then self.script.settings[param.name] = nil end
  end
  for name, value in pairs(values) do
    self.script.settings[name] = value
  end
  if changed or (self.adjusting and not dragging) then self.pending = dragging and "preview" or "replay" end
  self.paused = self.paused and not changed
  self.adjusting = dragging and (self.adjusting or changed)
end

---@return boolean
function ScriptScreen:is_paused()
  local stage = self.player.stage
  local waits = stage.waiting ~= nil or (stage.title ~= nil and stage.finished and self.player:is_idle())
  return self.paused or self.held or (waits and not self.view.time and not self.replaying) or false
end

--- Seconds of the world in a second of playing, as the script would have it at the time shown.
---@return number
function ScriptScreen:script_rate()
  local stage = self.player.stage
  return self.view.time and stage.past:rate_at(self.view.time) or stage.rate
end

--- While the Fire button waits, that is what it presses. A lesson that is over plays again from its start.
function ScriptScreen:toggle_pause()
  local stage = self.player.stage
  if stage.waiting and stage.waiting.button then return self:fire() end
  if stage.title and stage.finished and (self.view.time or stage:now()) >= stage:now() then
    self.view.time, self.paused, self.held = stage:start_time(), false, false
    return
  end
  self.paused, self.held = not self:is_paused(), false
end

--- Shows the past, or runs ahead to a time that has not come yet.
---@param time number
function ScriptScreen:seek(time)
  local stage = self.player.stage
  self.paused = true
  if time > stage:now() and stage.rate > 0 then
    self.player:tick((time - stage:now()) / stage.rate, 0, FAST_FORWARD_BUDGET)
  end
  self.view.time = time < stage:now() and math.max(time, stage:start_time()) or nil
end

---@param frames integer
function ScriptScreen:step(frames)
  self:seek((self.view.time or self.player.stage:now()) + frames / 60 * self:script_rate())
end

---@param by integer
function ScriptScreen:change_rate(by)
  for i, rate in ipairs(self.rates) do
    if rate == self.rate then
      self.rate = self.rates[i + by] or rate
      return
    end
  end
end

--- Gives the waiting question one of its choices, or a number as it was typed.
---@param text string
function ScriptScreen:answer(text)
  local question = self.player.stage.waiting
  if not question or question.button or self.replaying then return end
  if not question.choices and not lesson.number_in(text, question.unit) then
    return self:tell(
      ("The answer must be a number%s, such as 2.5 or 4.2e7"):format(question.unit and " of " .. question.unit or "")
    )
  end
  self.player:feed("answer", { value = text })
  self.player:tick(0, 0, FRAME_BUDGET) -- on to the Fire button, for a key that comes before the next frame
  self.paused, self.view.ui.focus = false, nil
end

--- True if that was one of the waiting question's choices.
---@param number? number
---@return boolean
function ScriptScreen:choose(number)
  local question = self.player.stage.waiting
  local choice = question and question.choices and question.choices[number]
  if choice then self:answer(choice) end
  return choice ~= nil
end

--- True if there was a Fire button to press. Once the script is over, it runs again as far as the button and presses it.
---@return boolean
function ScriptScreen:fire()
  if self.replaying then return false end
  if self.pending or (self.player.stage.fired and self.player.stage.finished) then
    if not self.pending then ghosts.keep(self.view.ghosts, self.player.stage, self.player.session.params) end
    self:restart()
    self.pending = nil
  end
  local question = self.player.stage.waiting
  if not (question and question.button) then return false end
  self.tries, self.paused, self.held, self.view.time = self.tries + 1, false, false, nil
  self.player:feed("answer", { value = self.tries })
  return true
end

---@param text string
function ScriptScreen:tell(text) self.toast = { text = text, expires = system.now() + 4 } end

---@param what "png"|"svg"|"arcs"|"records"
function ScriptScreen:export(what)
  local file, problem = export[what](self.view, self.player)
  if file then return self.view.chrome.saved(self, file) end
  self:tell(problem)
end

---@param seconds number
function ScriptScreen:pass_time(seconds)
  local view, player = self.view, self.player
  local stopped = self.paused or self.held or self.adjusting
  if view.time and not stopped then
    local later = view.time + seconds * self:script_rate()
    view.time = later < player.stage:now() and later or nil
  end
  if not self.replaying then
    player:tick((stopped or view.time) and 0 or seconds, stopped and 0 or seconds, FRAME_BUDGET)
  elseif not (stopped or view.time) then
    self.replaying = player:replay_frame() ~= nil
  end
  if player.stage.shown.time then
    view.time, self.held = math.min(player.stage.shown.time, player.stage:now()), true
    player.stage.shown.time = nil
  end
end

--- Ctrl-C ends the process at once, so a recording is also written as it grows. A failure is told of at the close.
function ScriptScreen:keep_recording()
  local start = system.now()
  self.next_save = self.next_save or start + 1
  if not (self.recording and self.player.log) or start < self.next_save then return end
  pcall(replay.save, self.player.log, self.recording)
  self.next_save = start + math.max(1, 100 * (system.now() - start))
end

---@param seconds number
---@param width number
---@param height number
---@return boolean
function ScriptScreen:update(seconds, width, height)
  if self.pending then self:restart(self.pending == "preview") end
  self.pending = nil
  gestures.refresh_pointer(self)
  self:pass_time((self.recording and 1 / 60 or seconds) * self.rate) -- equal frames make a short log
  self:keep_recording()

  local view, player = self.view, self.player
  local stage = player.problem and player.stage:now() == 0 and self.last_good or player.stage
  local function paint() view:paint(stage, width, height, seconds, view.chrome.plan(self, width, height)) end
  local painted, problem = system.watch(player.attend, paint) -- looking ahead calls the script's forces
  player.problem = player.problem
    or (not painted and tostring(problem))
    or (player:finished() and not player.session.rerun and self.script:stray_setting())
    or nil
  if player.problem and player.problem ~= self.reported then io.stderr:write(player.problem, "\n") end
  self.reported = player.problem
  if self.toast and self.toast.expires < system.now() then self.toast = nil end
  view.chrome.paint(self, width, height)
  local running = not self:is_paused()
    and not self.adjusting
    and (view.time ~= nil or self.replaying or not player:is_idle())
  return running or view.camera.moving or self.toast ~= nil
end

ScriptScreen.handle = gestures.handle

---@return integer
function ScriptScreen:close()
  if self.recording and self.player.log then replay.save(self.player.log, self.recording) end
  return self.player.problem and 1 or 0
end

return ScriptScreen
