-- What `lob run --profile` prints.
local core = require "lob.core"

local profile = {}
local started = false

local MEANINGS = {
  flight = "planning free motion, and the queue",
  pairs = "broad phase and time of impact",
  impacts = "working out impulses",
  islands = "gathering, sleep and trails",
  contacts = "narrow phase",
  rows = "building the solver's rows",
  solve = "solving them",
  move = "integration",
  script = "Lua",
}

--- Times and counts what every world does from now on.
function profile.start()
  started = true
  core.profile()
end

--- A table of the time in each phase, then one of counts.
---@return string
local function report()
  local phases, tallies = core.profile()
  local total = 0
  for _, phase in ipairs(phases) do
    total = total + phase[2]
  end
  local lines = { ("%-18s %10s %7s"):format("phase", "ms", "share") }
  for _, phase in ipairs(phases) do
    local name, seconds = phase[1], phase[2]
    local share = total > 0 and seconds / total or 0
    lines[#lines + 1] = ("%-18s %10.2f %6.1f%%  %s"):format(name, 1e3 * seconds, 100 * share, MEANINGS[name] or "")
  end
  lines[#lines + 1] = ("%-18s %10.2f\n"):format("total", 1e3 * total)
  lines[#lines + 1] = ("%-18s %10s"):format("work", "count")
  for _, tally in ipairs(tallies) do
    lines[#lines + 1] = ("%-18s %10d"):format(tally[1], tally[2])
  end
  return table.concat(lines, "\n") .. "\n"
end

--- Writes the report to standard error, if profiling was started.
function profile.show()
  if not started then return end
  local text = report()
  pcall(io.stdout.flush, io.stdout)
  io.stderr:write(text)
end

return profile
