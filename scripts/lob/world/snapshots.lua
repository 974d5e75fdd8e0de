-- world:snapshot and world:restore.
local core = require "lob.core"
local events = require "lob.world.events"
local runner = require "lob.world.runner"
local session = require "lob.session"

local snapshots = {}

---@type table<lob.Snapshot, table> Each timer that was waiting, with a copy of what it then was.
local waiting = setmetatable({}, { __mode = "k" })

---@param world lob.World
---@return lob.Snapshot
function snapshots.snapshot(world)
  local snapshot, kept = core.snapshot(world), {}
  for i, timer in ipairs(runner.schedule(world).timers) do
    kept[i] = { timer, timer.time, timer.residue, timer.order, timer.fn }
  end
  waiting[snapshot] = kept
  return snapshot
end

---@param world lob.World
---@param snapshot lob.Snapshot
function snapshots.restore(world, snapshot)
  core.clock(world, "restore", 0)
  local schedule = runner.schedule(world)
  if schedule.calling then core.fail("restore", "can't be used inside a handler or a timer of the same world") end
  core.restore(world, snapshot)
  schedule.timers = { count = schedule.timers.count }
  for i, kept in ipairs(waiting[snapshot]) do
    local timer = kept[1]
    schedule.timers[i], timer.time, timer.residue, timer.order, timer.fn = table.unpack(kept, 1, 5)
  end
  for _, body in ipairs(world:bodies()) do
    events.rewatch(body)
  end
  session.notify("restore", world)
end

return snapshots
