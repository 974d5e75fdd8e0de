-- The playground, in Chromium.
local options = require "options"
local system = require "lob.system"

local NPM = "npm --silent --prefix web run "
local DESKTOP, CHROMIUM = ("'%s'"):format(system.program), NPM .. "lob --"

local browser = {}

--- The first three numbers that a command prints.
---@param command string
---@return number, number, number
local function numbers_from(command)
  local run = assert(io.popen(command))
  local first, second, third = run:read("n", "n", "n")
  run:close()
  return assert(first, command .. " printed no number"), second, third
end

---@param program string
---@param name string
---@return number
local function seconds_in(program, name)
  local flags = ("--set only=%s --set seed=%d --set tiny=%s"):format(name, options.seed, options.tiny)
  return (numbers_from(("%s run --trust bench/workloads.lua %s"):format(program, flags)))
end

--- How many times as long the same work takes there as on the desktop, each on one thread.
---@param name string
---@return Result[]
function browser.speed(name)
  local desktop, chromium = math.huge, math.huge
  for _ = 1, options.tiny and 1 or 3 do -- in turns, so that a busy spell of the machine slows both alike
    desktop = math.min(desktop, seconds_in(DESKTOP, name))
    chromium = math.min(chromium, seconds_in(CHROMIUM, name))
  end
  local detail = ("s: desktop %.3g, Chromium %.3g"):format(desktop, chromium)
  local most = name:find "sweep" and 3 or 2
  return { { name = name:gsub("_", " ") .. ", in a browser", ratio = chromium / desktop, most = most, detail = detail } }
end

function browser.first_scene()
  local line = "%-30s %.2f s (at most 2), from %.2f MB gzipped (at most 1.5); the whole site is %.2f MB"
  print(line:format("first scene", numbers_from(NPM .. "first-scene")))
end

return browser
