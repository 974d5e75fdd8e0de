-- A queue of timers, soonest first; those due together fire in the order in which they were set.

---@class Timer
---@field time number
---@field residue number What rounding left out of `time`.
---@field order integer
---@field fn? function Nil once cancelled.

---@class Timers
---@field [integer] Timer A binary heap.
---@field count integer How many have ever been added.

local timers = {
  --- Times that differ by this share or less differ by rounding, as 0.1 + 0.2 and 0.3 do.
  ROUNDING = 5e-16,
}

---@param a Timer
---@param b Timer
---@return boolean
local function before(a, b) return a.time < b.time or (a.time == b.time and a.order < b.order) end

--- A time that rounding has put just after a short decimal is moved back to that.
---@param queue Timers
---@param timer Timer
function timers.add(queue, timer)
  local short = tonumber(("%.13g"):format(timer.time))
  if short and short < timer.time and timer.time <= short * (1 + timers.ROUNDING) then
    timer.time, timer.residue = short + 0.0, timer.residue + (timer.time - short)
  end
  queue.count = queue.count + 1
  timer.order = queue.count
  local at = #queue + 1
  while at > 1 do
    local parent = math.floor(at / 2)
    if not before(timer, queue[parent]) then break end
    queue[at], at = queue[parent], parent
  end
  queue[at] = timer
end

---@param queue Timers
function timers.pop(queue)
  local last = table.remove(queue)
  local at, size = 1, #queue
  if size == 0 then return end
  while 2 * at <= size do
    local child = 2 * at
    if child < size and before(queue[child + 1], queue[child]) then child = child + 1 end
    if not before(queue[child], last) then break end
    queue[at], at = queue[child], child
  end
  queue[at] = last
end

--- The next timer that has not been cancelled.
---@param queue Timers
---@return Timer?
function timers.next(queue)
  while queue[1] and not queue[1].fn do
    timers.pop(queue)
  end
  return queue[1]
end

return timers
