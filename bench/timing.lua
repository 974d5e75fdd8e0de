-- Wall-clock times, each the best of a few tries.
local now = require("lob.system").now
local options = require "options"

--- Seconds a frame.
---@class FrameTimes
---@field mean number
---@field worst number

local timing = {}

---@param work function
---@return number seconds, any result
function timing.once(work)
  local start = now()
  local result = work()
  return now() - start, result
end

--- The least that `trial` returns in five tries, with the next of that try's results.
---@param trial fun(): number, ...
---@return number, any
function timing.best(trial)
  local least, outcome = math.huge, nil
  for _ = 1, options.tiny and 1 or 5 do
    collectgarbage()
    local seconds, result = trial()
    if seconds < least then
      least, outcome = seconds, result
    end
  end
  return least, outcome
end

--- Steps the world, timing each frame.
---@param world lob.World
---@param frames integer
---@return FrameTimes
function timing.frames(world, frames)
  collectgarbage()
  local total, worst = 0, 0
  for _ = 1, frames do
    local start = now()
    world:step()
    local seconds = now() - start
    total, worst = total + seconds, math.max(worst, seconds)
  end
  return { mean = total / frames, worst = worst }
end

--- The least mean and the least worst frame of each trial, or nil for a trial that gives none. The trials take turns, so
--- that a busy spell of the machine slows them alike.
---@param tries integer
---@param ... fun(): FrameTimes?
---@return FrameTimes ...
function timing.in_turns(tries, ...)
  local trials, best = { ... }, {}
  for _ = 1, options.tiny and 1 or tries do
    for i, trial in ipairs(trials) do
      local times = trial()
      if times then
        local known = best[i] or times
        best[i] = { mean = math.min(known.mean, times.mean), worst = math.min(known.worst, times.worst) }
      end
    end
  end
  return table.unpack(best, 1, #trials)
end

return timing
