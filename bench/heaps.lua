-- Heaps in motion: their speed beside Jolt's, how it scales, and how deeply they overlap at rest.
local heap_scenes = require "heap_scenes"
local jolt = require "jolt"
local options = require "options"
local overlap = require "overlap"
local scenes = require "scenes"
local timing = require "timing"

local SETTLING = 20 -- s; the longest wait for a heap to sleep, as a ball on the open ground rolls for ever

local heaps = {}

---@param scene Scene
---@param threads? integer
---@param trails? boolean Keep the default trails, though the peers keep none.
---@return fun(): FrameTimes
local function in_lob(scene, threads, trails)
  return function()
    local world = scenes.build(scene, not trails and 0 or nil)
    world.threads = threads or 1
    return timing.frames(world, scene.frames)
  end
end

---@param scene Scene
---@return fun(): FrameTimes?
local function in_jolt(scene)
  return function() return jolt.frames(scene) end
end

---@param ours FrameTimes
---@param theirs? FrameTimes
---@param which "mean"|"worst"
---@return string
local function side_by_side(ours, theirs, which)
  return ("ms: lob %.3g"):format(1e3 * ours[which]) .. (theirs and (", Jolt %.3g"):format(1e3 * theirs[which]) or "")
end

---@param name string
---@return Result[]
function heaps.speed(name)
  local scene = heap_scenes.make(name)
  local ours, theirs = timing.in_turns(3, in_lob(scene), in_jolt(scene))
  return {
    { name = name, ratio = theirs and theirs.mean / ours.mean, least = 1, detail = side_by_side(ours, theirs, "mean") },
    {
      name = name .. ", worst frame",
      ratio = theirs and ours.worst / theirs.worst,
      most = 3,
      detail = side_by_side(ours, theirs, "worst"),
    },
  }
end

---@return Result[]
function heaps.trails()
  local scene = heap_scenes.make "pile"
  local ours, theirs = timing.in_turns(3, in_lob(scene, 1, true), in_jolt(scene))
  local detail = side_by_side(ours, theirs, "mean")
  return { { name = "pile, with trails", ratio = theirs and theirs.mean / ours.mean, least = 1, detail = detail } }
end

--- Ten pairs of the balls are tied by rods. Jolt is given none.
---@return Result[]
function heaps.jointed()
  local scene = heap_scenes.make "pit"
  local function with_rods()
    local world, bodies = scenes.build(scene, 0)
    for i = #bodies, math.max(#bodies - 18, 6), -2 do
      world:rod { a = bodies[i - 1], b = bodies[i] }
    end
    return timing.frames(world, scene.frames)
  end
  local ours, theirs = timing.in_turns(3, with_rods, in_jolt(scene))
  local detail = side_by_side(ours, theirs, "mean")
  return { { name = "pit, with rods", ratio = theirs and theirs.mean / ours.mean, least = 1, detail = detail } }
end

---@return Result[]
function heaps.threads()
  local results = {}
  for i, name in ipairs { "pit", "pile" } do
    local scene = heap_scenes.make(name, 4)
    local one, two = timing.in_turns(3, in_lob(scene, 1), in_lob(scene, 2))
    local detail = ("ms for %d bodies: %.3g on one thread, %.3g on two"):format(#scene, 1e3 * one.mean, 1e3 * two.mean)
    results[i] = { name = name .. ", 2 threads", ratio = one.mean / two.mean, least = 1.5, detail = detail }
  end
  return results
end

--- A larger scene can also be a busier one, so Jolt's growth is given beside lob's.
---@param name string
---@return Result[]
function heaps.growth(name)
  local small, large = heap_scenes.make(name), heap_scenes.make(name, 10)
  local few, many = timing.in_turns(2, in_lob(small), in_lob(large))
  local their_few, their_many = jolt.frames(small), jolt.frames(large)
  local detail = ("ms: %.3g for %d bodies, %.3g for %d"):format(1e3 * few.mean, #small, 1e3 * many.mean, #large)
  if their_few and their_many then
    detail = ("%s; Jolt grows %.3g times"):format(detail, their_many.mean / their_few.mean)
  end
  return { { name = name .. ", 10 times the bodies", ratio = many.mean / few.mean, most = 13, detail = detail } }
end

---@param bodies lob.Body[]
---@return integer
local function count_awake(bodies)
  local count = 0
  for _, body in ipairs(bodies) do
    if body.kind == "dynamic" and not body.asleep then count = count + 1 end
  end
  return count
end

---@param name string
---@return Result[]
function heaps.overlap(name)
  local world, bodies = scenes.build(heap_scenes.make(name), 0)
  repeat
    world:run(1)
  until count_awake(bodies) == 0 or world.time >= (options.tiny and 1 or SETTLING)
  local detail = ("of the smaller body's size after %g s, with %d awake"):format(world.time, count_awake(bodies))
  return {
    { name = name .. ", overlap", ratio = 100 * overlap.worst(world:bodies()), unit = "%", most = 1, detail = detail },
  }
end

return heaps
