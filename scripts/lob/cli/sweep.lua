-- `lob sweep`: a whole script, run once for each combination of values.
local Script = require "lob.cli.script"
local flags = require "lob.cli.flags"
local grid = require "lob.cli.sweep_grid"
local records = require "lob.lab.records"
local system = require "lob.system"
local workers = require "lob.cli.sweep_workers"

---@param done integer
---@param total integer
local function show_progress(done, total)
  local filled = math.floor(30 * done / total)
  io.stderr:write(
    ("\r%s%s %d/%d%s"):format(
      ("█"):rep(filled),
      ("░"):rep(30 - filled),
      done,
      total,
      done == total and "\r\27[K" or ""
    )
  )
end

---@param given table<string, any>
---@param total integer
---@return integer first, integer last
local function read_shard(given, total)
  local index, count = (given.shard or "1/1"):match "^(%d%d?%d?%d?%d?%d?)/(%d%d?%d?%d?%d?%d?)$"
  index, count = tonumber(index) or 0, tonumber(count) or 0
  if index < 1 or index > count then flags.misuse("--shard must be I/N, with I from 1 to N, got %s", given.shard) end
  return math.floor(total * (index - 1) / count), math.floor(total * index / count) - 1
end

---@type Command
return {
  name = "sweep",
  summary = "Runs a script for each value, and writes its records as CSV.",
  operand = "FILE",
  flags = {
    { "vary", "NAME=A:B:N", many = true, help = "N values of a lob.param from A to B, or a list such as A,B,C" },
    { "csv", "FILE", short = "-o", help = "where to write (default: standard output)" },
    { "jobs", "N", help = "runs at a time (default: one for each core)" },
    { "shard", "I/N", help = "does only the Ith of N parts, from 1" },
    table.unpack(Script.flags),
  },
  run = function(given, file)
    local script, axes, rows = Script.new(file, given), grid.read(given.vary), { names = {} }
    for i, axis in ipairs(axes) do
      rows.names[i] = axis.name
    end
    if script.missing then error("cannot open " .. script.missing, 0) end
    local first, last = read_shard(given, axes.total)
    local jobs = math.floor(flags.number(given, "jobs", 1, 256) or system.cores)
    local outcomes, done, failures = {}, 0, 0
    workers.run(given, file, first, last, jobs, function(run, outcome)
      outcomes[run], done = outcome, done + 1
      if system.is_terminal(2) then show_progress(done, last - first + 1) end
    end)
    for run = first, last do
      local outcome, settings, assignments = outcomes[run], grid.settings(axes, run)
      if outcome.stray then flags.misuse("%s", (outcome.stray:gsub("^%-%-set ", ""))) end
      if outcome.problem then io.stderr:write(table.concat(assignments, " "), ": ", outcome.problem, "\n") end
      failures = failures + (outcome.problem and 1 or 0)
      for _, row in ipairs(outcome) do
        for name, value in pairs(settings) do
          row[name] = tonumber(value) or value
        end
        records.add(rows, row)
      end
    end
    records.save(rows, given.csv or "-")
    if failures > 0 then io.stderr:write(("lob: %d of %d runs failed\n"):format(failures, last - first + 1)) end
    if #rows == 0 and failures == 0 and last >= first then
      io.stderr:write "lob: the script recorded nothing: call lob.record{...}\n"
    end
    return failures > 0 and 1 or 0
  end,
}
