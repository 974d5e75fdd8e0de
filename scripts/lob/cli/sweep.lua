-- `lob sweep`: a whole script, run once for each value, each time in a process of its own.
local Script = require "lob.cli.script"
local csv = require "lob.lab.csv"
local flags = require "lob.cli.flags"
local records = require "lob.lab.records"
local system = require "lob.system"

local MOST_RUNS = 1e6

---@class Axis
---@field name string
---@field values string[]

---@param text string
---@return Axis
local function read_axis(text)
  local name, spec = text:match "^([^=]+)=(.+)$"
  if not name then flags.misuse("--vary needs NAME=FIRST:LAST:COUNT or NAME=A,B,C, got %s", text) end
  local values, first, last, count = {}, spec:match "^([^:]*):([^:]*):([^:]*)$"
  first, last, count = tonumber(first or ""), tonumber(last or ""), math.tointeger(tonumber(count or "") or 0)
  if spec:find ":" and not (first and last and count and count >= 1 and count <= MOST_RUNS) then
    flags.misuse("--vary %s needs FIRST:LAST:COUNT, with a count from 1 to %d, got %s", name, MOST_RUNS, spec)
  end
  for i = 1, count or 0 do
    values[i] = csv.number(tonumber(("%.15g"):format(first + (last - first) * (i - 1) / math.max(count - 1, 1))) or 0)
  end
  for value in (values[1] and "" or spec):gmatch "[^,]+" do
    values[#values + 1] = value
  end
  return { name = name, values = values }
end

--- The values of run number `run`, from 0. The first axis varies slowest.
---@param axes Axis[]
---@param run integer
---@return table<string, string> settings, string label
local function settings_of(axes, run)
  local settings, words = {}, {}
  for i = #axes, 1, -1 do
    local name, values = axes[i].name, axes[i].values
    settings[name], run = values[run % #values + 1], math.floor(run / #values)
    words[i] = name .. "=" .. settings[name]
  end
  return settings, table.concat(words, " ")
end

--- In the child: runs the script, and writes its rows or its error as Lua.
---@param script Script
---@param settings table<string, string>
---@param pipe file*
local function perform(script, settings, pipe)
  for name, value in pairs(settings) do
    script.settings[name] = value
  end
  local rows = script:begin().records
  local ok, problem = system.watch(nil, script.run, script)
  pipe:write(
    ("return {stray = %q, problem = %q,"):format(
      ok and script:stray_setting() or nil,
      not ok and Script.describe(problem) or nil
    )
  )
  for _, row in ipairs(ok and rows or {}) do
    pipe:write "{"
    for name, value in pairs(row) do
      pipe:write(("[%q] = %q,"):format(name, value))
    end
    pipe:write "},"
  end
  pipe:write "}"
end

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

--- What each run from `first` to `last` gave, by its number.
---@param script Script
---@param axes Axis[]
---@param first integer
---@param last integer
---@param jobs number
---@return table<integer, table>
local function run_all(script, axes, first, last, jobs)
  local outcomes, running, next_run = {}, {}, first
  for done = 0, last - first do
    while next_run <= last and next_run - first - done < jobs do
      local run, pipe = next_run, assert(io.tmpfile())
      running[assert(system.spawn(function() perform(script, (settings_of(axes, run)), pipe) end))] =
        { run = run, pipe = pipe }
      next_run = next_run + 1
    end
    local job = running[system.wait()]
    job.pipe:seek "set"
    local chunk = load(job.pipe:read "a", "rows", "t", {})
    job.pipe:close()
    outcomes[job.run] = chunk and chunk() or { problem = "it ended before the script did" }
    if system.is_terminal(2) then show_progress(done + 1, last - first + 1) end
  end
  return outcomes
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
    local script, axes, total, rows = Script.new(file, given), {}, 1, { names = {} }
    for i, text in ipairs(given.vary or flags.misuse "sweep needs --vary NAME=FIRST:LAST:COUNT") do
      axes[i] = read_axis(text)
      if settings_of({ table.unpack(axes, 1, i - 1) }, 0)[axes[i].name] then
        flags.misuse("--vary %s is given twice", axes[i].name)
      end
      rows.names[i], total = axes[i].name, total * #axes[i].values
      if total > MOST_RUNS or total == 0 then flags.misuse("a sweep must have from 1 to %d runs", MOST_RUNS) end
    end
    if script.missing then error("cannot open " .. script.missing, 0) end
    local first, last = read_shard(given, total)
    local outcomes, failures =
      run_all(script, axes, first, last, math.floor(flags.number(given, "jobs", 1, 256) or system.cores)), 0
    for run = first, last do
      local outcome, settings, label = outcomes[run], settings_of(axes, run)
      if outcome.stray then flags.misuse("%s", (outcome.stray:gsub("^%-%-set ", ""))) end
      if outcome.problem then io.stderr:write(label, ": ", outcome.problem, "\n") end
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
