-- Shares out the runs of `lob sweep`. A worker is another lob process, which is given a batch of runs and writes a line
-- for each. Where no process can be started, the runs are made in this one.
local Script = require "lob.cli.script"
local flags = require "lob.cli.flags"
local grid = require "lob.cli.sweep_grid"
local system = require "lob.system"
local tables = require "lob.tables"

local LARGEST_BATCH = 100 -- runs: enough to hide the cost of starting a process

--- Runs from `first` to `last`, by their numbers in the grid.
---@class Batch
---@field first integer
---@field last integer
---@field output? file* What its worker writes to.

local workers = {}

--- The first word of a worker's command line.
workers.WORD = "--sweep-worker"

local command = {
  name = "sweep",
  operand = "FILE",
  flags = { { "vary", "AXIS", many = true }, { "batch", "FIRST:LAST" }, { "parent", "ID" }, table.unpack(Script.flags) },
}

---@param given table<string, any>
---@param file string
---@param axes Grid
---@param run integer
---@return string line
local function perform(given, file, axes, run)
  local set = tables.copy(given.set or {})
  table.move(select(2, grid.settings(axes, run)), 1, #axes, #set + 1, set)
  return system.run_isolated("lob.cli.sweep_run", flags.as_words(tables.copy(given, { set = set }), Script.flags, file))
end

--- A worker's whole program.
---@param words string[] What followed workers.WORD.
---@return integer status
function workers.serve(words)
  local given, file = flags.parse(command, words)
  local first, last = (given.batch or ""):match "^(%d+):(%d+)$"
  local parent = math.tointeger(tonumber(given.parent or "") or 0) or 0
  if not first or parent == 0 then flags.misuse("%s is for lob sweep's own use", workers.WORD) end
  system.end_with(parent)
  local axes = grid.read(given.vary)
  for run = tonumber(first), tonumber(last) do
    io.stdout:write(perform(given, file, axes, run), "\n"):flush()
  end
  return 0
end

--- Gives the worker's id, or nil if it can't be started.
---@param given table<string, any>
---@param file string
---@param batch Batch
---@return integer?
local function start(given, file, batch)
  local own = { batch = ("%d:%d"):format(batch.first, batch.last), parent = tostring(system.process_id) }
  local words = flags.as_words(tables.copy(given, own), command.flags, file)
  table.insert(words, 1, workers.WORD)
  batch.output = io.tmpfile()
  local id = batch.output and system.spawn(words, batch.output)
  if batch.output and not id then batch.output:close() end
  return id
end

--- Takes the next batch off the front of the last range in `waiting`. Batches shrink as the work runs out, so that
--- workers end together.
---@param waiting Batch[]
---@param jobs integer
---@return Batch
local function take_batch(waiting, jobs)
  local range = waiting[#waiting]
  local size = math.min(LARGEST_BATCH, math.ceil((range.last - range.first + 1) / (2 * jobs)))
  local batch = { first = range.first, last = range.first + size - 1 }
  range.first = batch.last + 1
  if range.first > range.last then table.remove(waiting) end
  return batch
end

--- Makes the runs from `first` to `last`, `jobs` at a time, and reports each one's outcome, in any order.
---@param given table<string, any> The flags of `lob sweep`.
---@param file string
---@param first integer
---@param last integer
---@param jobs integer
---@param report fun(run: integer, outcome: table)
function workers.run(given, file, first, last, jobs, report)
  local axes, running, count = grid.read(given.vary), {}, 0
  local waiting = { first <= last and { first = first, last = last } or nil }

  --- A run that ended its worker, as by os.exit, has no line. The rest of its batch waits for another worker.
  ---@param batch Batch
  ---@param line_of fun(run: integer): string?
  local function collect(batch, line_of)
    for run = batch.first, batch.last do
      local chunk = load("return " .. (line_of(run) or "{"), "rows", "t", {})
      report(run, chunk and chunk() or { problem = "it ended before the script did" })
      if not chunk then
        waiting[#waiting + 1] = run < batch.last and { first = run + 1, last = batch.last } or nil
        return
      end
    end
  end

  while waiting[1] or count > 0 do
    local batch = count < jobs and waiting[1] and take_batch(waiting, jobs)
    local id = batch and start(given, file, batch)
    if id then
      running[id], count = batch, count + 1
    elseif batch and count == 0 then
      collect(batch, function(run) return perform(given, file, axes, run) end)
    else
      waiting[#waiting + 1] = batch or nil -- there may be room for it once a worker has ended
      id = assert(system.wait())
      local ended = running[id]
      if ended then
        running[id], count = nil, count - 1
        ended.output:seek "set"
        collect(ended, function() return ended.output:read "l" end)
        ended.output:close()
      end
    end
  end
end

return workers
