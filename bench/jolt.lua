-- Jolt's frame times. Without its program there are none.
local heap_scenes = require "heap_scenes"
local options = require "options"
local peers = require "peers"

local jolt = {}

---@param scene Scene
---@return FrameTimes?
function jolt.frames(scene)
  if options.jolt == "" then return nil end
  local seconds, _, _, worst = peers.simulate("jolt", scene)
  return { mean = seconds / scene.frames, worst = assert(worst) }
end

--- Its mean frame on the pile is the yardstick for work that only lob is given.
---@return FrameTimes?
function jolt.yardstick() return jolt.frames(heap_scenes.make "pile") end

---@param name string
---@param seconds number
---@param yardstick? FrameTimes
---@param most number
---@return Result
function jolt.in_yardsticks(name, seconds, yardstick, most)
  local detail = ("ms: lob %.3g"):format(1e3 * seconds)
  if yardstick then detail = ("%s, a mean frame of Jolt's pile %.3g"):format(detail, 1e3 * yardstick.mean) end
  return { name = name, ratio = yardstick and seconds / yardstick.mean, most = most, detail = detail }
end

return jolt
