-- What the tests share: assertions, and seeded random numbers.
local lob = require "lob"

local only = lob.param("seed", 0)
local check = { G = 9.81, scale = lob.param("scale", 1, { min = 0.01 }) }

--- Numbers or vectors agree within `tolerance` (default 1e-9), relative above 1 and absolute below.
function check.near(got, want, tolerance)
  local gap, size
  if type(want) == "number" then
    gap, size = math.abs(got - want), math.abs(want)
  else
    want = lob.vec(want)
    gap, size = (got - want):length(), want:length()
  end
  local close = gap <= (tolerance or 1e-9) * math.max(1, size)
  if not close then error(("got %s, want %s: off by %.3g"):format(got, want, gap), 2) end
end

function check.equal(got, want)
  if got ~= want then error(("got %s, want %s"):format(got, want), 2) end
end

function check.contains(text, ...)
  for _, part in ipairs { ... } do
    if not tostring(text):find(part, 1, true) then error(("%q is missing from: %s"):format(part, text), 2) end
  end
end

--- `fn` raises an error that names one of its own lines, and has all of these words.
function check.refuses(fn, ...)
  local ok, message = pcall(fn)
  if ok then error("no error was raised", 2) end
  local source = debug.getinfo(fn, "S")
  local line = tonumber(message:match(source.short_src:gsub("%p", "%%%0") .. ":(%d+):")) or 0
  if line < source.linedefined or line > source.lastlinedefined then
    error("the line is not named in: " .. message, 2)
  end
  local fine, problem = pcall(check.contains, message, ...)
  if not fine then error(problem, 2) end
end

--- One table with the keys of both.
function check.with(base, extra)
  local options = {}
  for _, source in ipairs { base, extra } do
    for key, value in pairs(source) do
      options[key] = value
    end
  end
  return options
end

function check.hits_of(body)
  local hits = {}
  body:on("hit", function(hit) hits[#hits + 1] = hit end)
  return hits
end

function check.uniform(low, high) return low + (high - low) * math.random() end

function check.spread(low, high) return low * (high / low) ^ math.random() end

function check.pick(...) return (select(math.random(select("#", ...)), ...)) end

function check.way() return lob.direction(math.deg(math.asin(check.uniform(-1, 1))), check.uniform(-180, 180)) end

function check.turn() return lob.rot(check.way(), check.uniform(0, 360)) end

--- Calls `fn` once for each seed, `count` times the scale of them, and names the seed that fails.
function check.for_seeds(count, fn)
  for seed = only > 0 and only or 1, only > 0 and only or math.ceil(count * check.scale) do
    math.randomseed(seed)
    local ok, problem = pcall(fn, seed)
    if not ok then error(("seed %d: %s"):format(seed, problem), 0) end
  end
end

return check
