-- The everyday scenes' frames, in yardsticks: Jolt's mean frame on the pile.
local everyday_scenes = require "everyday_scenes"
local jolt = require "jolt"
local lob = require "lob"
local options = require "options"
local timing = require "timing"

---@param scene EverydayScene
---@return FrameTimes
local function in_lob(scene)
  math.randomseed(options.seed)
  local world = lob.world { threads = 1, planar = scene.planar }
  world:ground()
  scene.fill(world)
  for _, body in ipairs(world:bodies()) do
    body.trail = 0
  end
  return timing.frames(world, options.tiny and 3 or math.floor(60 * scene.seconds))
end

---@param name string
---@return Result[]
return function(name)
  local ours, yardstick = timing.in_turns(3, function() return in_lob(everyday_scenes[name]) end, jolt.yardstick)
  return {
    jolt.in_yardsticks(name, ours.mean, yardstick, 0.5),
    jolt.in_yardsticks(name .. ", worst frame", ours.worst, yardstick, 4),
  }
end
