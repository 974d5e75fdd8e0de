-- How cost grows with a scene, and with time.
local Player = require "lob.cli.player"
local Script = require "lob.cli.script"
local View = require "lob.view.view"
local gfx = require "lob.gfx"
local lob = require "lob"
local now = require("lob.system").now
local scenes = require "scenes"
local speed = require "speed"
local timing = require "timing"

local tiny = require("options").tiny

local limits = {}

--- Bytes of this process that are in memory.
---@return number
local function resident()
  collectgarbage()
  local status = assert(io.open "/proc/self/status")
  local kilobytes = status:read("a"):match "VmRSS:%s*(%d+)"
  status:close()
  return 1024 * kilobytes
end

--- It goes first, since memory that was freed would be used again unseen.
---@return string
function limits.memory()
  local scene = scenes.rain(tiny and 30 or 200)
  local before, world = resident(), scenes.build(scene, 0)
  world:run(5)
  return ("%.0f bytes a body, with trails off (target 2048)"):format((resident() - before) / #world:bodies())
end

---@return string
function limits.hour()
  local world, sizes, count = lob.world(), {}, 0
  world:ground()
  world:every(0.25, function()
    count = count + 1
    local body = world[count % 2 == 0 and "sphere" or "box"](world, {
      pos = { 3 * (count % 7), 2 },
      vel = { math.random(), 6, 3 },
      spin = { 1, 2, 3 },
      bounce = 0.4,
    })
    body:on("hit", function() end)
    world:after(5, function() body:remove() end)
  end)
  for i = 1, 6 do
    world:run(tiny and 5 or 600)
    sizes[i] = resident()
  end
  return ("%+.0f KB from the tenth minute to the sixtieth, throwing four bodies a second"):format(
    (sizes[6] - sizes[1]) / 1024
  )
end

---@return Result[]
function limits.rain_growth()
  local times = {}
  for i, side in ipairs(tiny and { 2, 6, 20 } or { 32, 100, 316 }) do
    times[i] = speed.in_lob(scenes.rain(side)) / side ^ 2
  end
  return {
    { name = "rain, 10 times the bodies", ratio = 10 * times[2] / times[1], most = 12, detail = "from 1,000 balls" },
    { name = "rain, 10 times again", ratio = 10 * times[3] / times[2], most = 12, detail = "from 10,000 balls" },
  }
end

---@return Result[]
function limits.sleep()
  local scene = scenes.pyramids(tiny and 1 or 18, 10)
  ---@param world lob.World
  ---@return number
  local function cost(world)
    world:run(1)
    return (
      timing.best(function()
        local start = now()
        for _ = 1, tiny and 100 or 100000 do
          world:step()
        end
        return now() - start
      end)
    )
  end
  local ratio = cost((scenes.build(scene))) / cost(lob.world())
  return {
    { name = "a sleeping world", ratio = ratio, most = 1.25, detail = "against an empty one: the same, but for noise" },
  }
end

---@type any
local window

--- With a display, the window's painting is timed too.
---@return Result[]
function limits.drawing()
  local script = Script.new "rain"
  script.source = "watch_rain()"
  window = window or gfx.window("lob", 1280, 720)
  local player, view = Player.new(script), View.new(gfx.canvas())
  rawset(_G, "watch_rain", function() scenes.build(scenes.rain(tiny and 5 or 32)):run(5) end)
  local frames, listing, painting = 0, 0, 0
  repeat
    local start = now()
    player:advance(1 / 60, math.huge)
    view:paint(player.stage, 1280, 720, 1 / 60)
    local listed = now()
    if window then window:show(view.canvas) end
    frames, listing, painting = frames + 1, listing + listed - start, painting + now() - listed
  until player:finished() or assert(not player.problem, player.problem) and frames == (tiny and 5 or 300)
  script:begin()
  local detail = ("of a 60 Hz frame: %.1f ms to step and list 1,024 balls with trails%s"):format(
    1000 * listing / frames,
    window and (", and %.1f ms to paint them"):format(1000 * painting / frames) or ""
  )
  return { { name = "drawing", ratio = 60 * (listing + painting) / frames, most = 1, detail = detail } }
end

return limits
