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

--- Calls `fn` as a handler, inside which the world can't be run.
---@param world lob.World
---@param fn function
---@param ... any
function runner.call(world, fn, ...)
  local schedule = runner.schedule(world)
  local was_calling = schedule.calling
  schedule.calling = true
  local ok, problem = pcall(fn, ...)
  schedule.calling = was_calling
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
    if timer and timer.time > time * (1 + timers.ROUNDING) then timer = nil end
    local stop, rest = time, residue
    if timer and timer.time <= time then
      stop, rest = timer.time, timer.residue
    end
    local throttle = session.current.throttle
    local allowed = throttle and throttle(world, stop) or stop
    -- Input handlers ran while `throttle` waited, and may have set a sooner timer.
    local sooner = throttle and timers.next(schedule.timers)
    if not (sooner and sooner ~= timer and sooner.time <= stop) then
      local result, first, second = core.advance(world, allowed, allowed == stop and rest or 0)
      if type(result) == "string" then
        runner.call(world, events.dispatch, world, result, first, second)
      elseif result and allowed == stop then
        if not timer then return true end
        if timer == timers.next(schedule.timers) then
          timers.pop(schedule.timers)
          runner.call(world, timer.fn)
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
