-- How many times as long the same work takes in Chromium as on the desktop, each on one thread.
local options = require "options"
local system = require "lob.system"

local DESKTOP, CHROMIUM = ("'%s'"):format(system.program), "npm --silent --prefix web run lob --"

---@param program string
---@param name string
---@return number
local function seconds_in(program, name)
  local flags = ("--set only=%s --set seed=%d --set tiny=%s"):format(name, options.seed, options.tiny)
  local run = assert(io.popen(("%s run --trust bench/workloads.lua %s"):format(program, flags)))
  local seconds = run:read "n"
  run:close()
  return assert(seconds, program .. " gave no time")
end

---@param name string
---@return Result[]
return function(name)
  local desktop, browser = math.huge, math.huge
  for _ = 1, options.tiny and 1 or 3 do -- in turns, so that a busy spell of the machine slows both alike
    desktop = math.min(desktop, seconds_in(DESKTOP, name))
    browser = math.min(browser, seconds_in(CHROMIUM, name))
  end
  local detail = ("s: desktop %.3g, Chromium %.3g"):format(desktop, browser)
  local most = name:find "sweep" and 3 or 2
  return { { name = name:gsub("_", " ") .. ", in a browser", ratio = browser / desktop, most = most, detail = detail } }
end
