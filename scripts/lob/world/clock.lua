-- The methods of a world that have to do with time.
local core = require "lob.core"
local events = require "lob.world.events"
local listeners = require "lob.listeners"
local runner = require "lob.world.runner"
local session = require "lob.session"
local timers = require "lob.world.timers"

local clock = {}

---@type table<thread, lob.World> Coroutines made by world:spawn.
local tasks = setmetatable({}, { __mode = "k" })

---@param world lob.World
---@param what string
---@param seconds number
---@return number time, number residue
local function destination(world, what, seconds)
  local time, residue = core.clock(world, what, seconds)
  if tasks[coroutine.running()] == world then core.fail(what, "can't be used inside world:spawn: use world:wait") end
  if runner.schedule(world).calling then
    core.fail(what, "can't be used inside a handler or a timer of the same world: use world:after or world:spawn")
  end
  return time, residue
end

---@param world lob.World
---@param what string
---@param seconds number
local function run(world, what, seconds)
  local time, residue = destination(world, what, seconds)
  session.notify("run", world, time)
  runner.advance(world, time, residue)
end

---@param world lob.World
---@param seconds number
function clock.run(world, seconds) run(world, "run", seconds) end

---@param world lob.World
function clock.step(world)
  core.clock(world, "step", 0)
  run(world, "step", world.dt)
end

---@param world lob.World
---@param body lob.Body|lob.World
---@param name lob.EventName
---@param timeout? number
---@return lob.Hit?, string?
function clock.run_until(world, body, name, timeout)
  timeout = core.check("run_until", "timeout", timeout == nil and 60 or timeout, { "number", min = 0, max = 1e9 })
  local time, residue = destination(world, "run_until", timeout)
  if body ~= world and (getmetatable(body) ~= "lob.body" or body.world ~= world) then
    core.fail("run_until", "body must be a body of this world, got " .. core.describe(body))
  end
  listeners.check("run_until", name, events.names)
  local event
  local handle = events.on(body, name, function(happened) event = event or happened end)

  local function gone() return body ~= world and body.removed end
  session.notify("run", world, time, body, name)
  local ok, problem = pcall(runner.advance, world, time, residue, function() return event or gone() end)
  handle:cancel()
  if not ok then error(problem, 0) end
  if event then return event end
  if gone() then return nil, ("%s was removed before any %s"):format(body, name) end
  return nil, ("no %s for %s within %g s"):format(name, body, timeout)
end

---@param world lob.World
---@param what string
---@param seconds number
---@param fn function
---@return Timer
local function set_timer(world, what, seconds, fn)
  local time, residue = core.clock(world, what, seconds)
  local timer = { time = time, residue = residue, order = 0, fn = core.check(what, "fn", fn, "function") }
  timers.add(runner.schedule(world).timers, timer)
  return timer
end

---@param timer Timer
---@return lob.Handle
local function handle_for(timer)
  return { cancel = function() timer.fn = nil end }
end

---@param world lob.World
---@param seconds number
---@param fn fun()
---@return lob.Handle
function clock.after(world, seconds, fn) return handle_for(set_timer(world, "after", seconds, fn)) end

---@param world lob.World
---@param seconds number
---@param fn fun()
---@return lob.Handle
function clock.every(world, seconds, fn)
  core.clock(world, "every", 0)
  core.check("every", "seconds", seconds, { "number", min = 1e-9, max = 1e9 })
  local timer = set_timer(world, "every", seconds, fn)
  function timer.fn()
    timer.time, timer.residue = core.clock(world, "every", seconds, timer.time, timer.residue)
    timers.add(runner.schedule(world).timers, timer)
    fn()
  end
  return handle_for(timer)
end

---@param world lob.World
---@param fn function
---@param ... any Passed to `fn`.
---@return lob.Handle
function clock.spawn(world, fn, ...)
  core.clock(world, "spawn", 0)
  local task = coroutine.create(core.check("spawn", "fn", fn, "function"))
  local timer, cancelled
  tasks[task] = world
  local function resume(...)
    if coroutine.status(task) ~= "suspended" then return end -- a restore brought back the timer of a task that has ended
    local ok, seconds = coroutine.resume(task, ...)
    if not ok then error(seconds, 0) end
    if cancelled or coroutine.status(task) == "dead" then return end
    timer = set_timer(world, "wait", seconds or world.dt, resume) -- a bare yield waits one dt
  end
  resume(...)
  return {
    cancel = function()
      cancelled = true
      if timer then timer.fn = nil end
    end,
  }
end

--- Inside world:spawn this suspends the task; in the main script it runs the world.
---@param world lob.World
---@param seconds number
function clock.wait(world, seconds)
  core.clock(world, "wait", seconds)
  if tasks[coroutine.running()] ~= world then return run(world, "wait", seconds) end
  if not coroutine.isyieldable() then core.fail("wait", "can't be used inside a force or thrust function") end
  coroutine.yield(seconds)
end

return clock
