-- Advances a world, calling its handlers and timers at their own instants.
local core = require "lob.core"
local events = require "lob.world.events"
local session = require "lob.session"
local timers = require "lob.world.timers"

---@class Schedule
---@field timers Timers
---@field calling boolean A handler or a timer is running.

local runner = {}

---@type table<lob.World, Schedule>
local schedules = setmetatable({}, { __mode = "k" })

---@param world lob.World
---@return Schedule
function runner.schedule(world)
  schedules[world] = schedules[world] or { timers = { count = 0 }, calling = false }
  return schedules[world]
end

---@param schedule Schedule
---@param fn function
---@param ... any
local function call(schedule, fn, ...)
  schedule.calling = true
  local ok, problem = pcall(fn, ...)
  schedule.calling = false
  if not ok then error(problem, 0) end
end

--- Runs to the given time. Stops early, returning false, as soon as `done` returns true.
---@param world lob.World
---@param time number
---@param residue number
---@param done? fun(): boolean?
---@return boolean
function runner.advance(world, time, residue, done)
  local schedule = runner.schedule(world)
  while not (done and done()) do
    local timer = timers.next(schedule.timers)
    if timer and timer.time > time then timer = nil end
    local stop, rest = timer and timer.time or time, timer and timer.residue or residue
    local throttle = session.current.throttle
    local allowed = throttle and throttle(world, stop) or stop
    -- Input handlers ran while `throttle` waited, and may have set a sooner timer.
    local sooner = throttle and timers.next(schedule.timers)
    if not (sooner and sooner ~= timer and sooner.time <= stop) then
      local result, first, second = core.advance(world, allowed, allowed == stop and rest or 0)
      if type(result) == "string" then
        call(schedule, events.dispatch, world, result, first, second)
      elseif result and allowed == stop then
        if not timer then return true end
        if timer == timers.next(schedule.timers) then
          timers.pop(schedule.timers)
          call(schedule, timer.fn)
        end
      end
    end
  end
  return false
end

--- True if nothing will happen until a script acts.
---@param world lob.World
---@return boolean
function runner.is_idle(world) return core.is_still(world) and not timers.next(runner.schedule(world).timers) end

return runner
