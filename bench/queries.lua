-- Rays, previews and first frames, whose cost should follow the work asked for and not the size of the world.
local heap_scenes = require "heap_scenes"
local jolt = require "jolt"
local lob = require "lob"
local options = require "options"
local scenes = require "scenes"
local timing = require "timing"

local vec, uniform = lob.vec, scenes.uniform

local queries = {}

---@return lob.World
local function new_world()
  local world = lob.world { threads = 1 }
  world:ground()
  return world
end

--- The cell of a square grid about the origin, filled row by row.
---@param i integer From 1 to `count`.
---@param count integer
---@return number x, number z
local function cell(i, count)
  local side = math.ceil(math.sqrt(count))
  return (i - 1) % side - math.floor(side / 2), math.floor((i - 1) / side) - math.floor(side / 2)
end

--- Static cubes 3 m apart. Near the origin it is the same whatever their number.
---@param count integer
---@return lob.World
local function field(count)
  local world = new_world()
  for i = 1, count do
    local x, z = cell(i, count)
    world:box { kind = "static", pos = { 3 * x + 1.5, 0.5, 3 * z + 1.5 } }
  end
  world:step()
  return world
end

--- Seconds for one call.
---@param calls integer
---@param work fun(call: integer)
---@return number
local function each_of(calls, work)
  calls = options.tiny and 1 or calls
  return timing.best(function()
    return timing.once(function()
      for call = 1, calls do
        work(call)
      end
    end)
  end) / calls
end

--- How many times as long the same work takes among `many` bodies as among `few`.
---@param name string
---@param few integer
---@param many integer
---@param most number
---@param cost fun(count: integer): number
---@return Result[]
local function growth(name, few, many, most, cost)
  if options.tiny then
    few, many = math.ceil(few / 50), math.ceil(many / 50)
  end
  local small, large = cost(few), cost(many)
  local detail = ("ms: %.3g among %d bodies, %.3g among %d"):format(1e3 * small, few, 1e3 * large, many)
  return { { name = name, ratio = large / small, most = most, detail = detail } }
end

---@param name string
---@param ball lob.Body
---@param vel lob.Vector
---@return Result[]
local function preview_in_yardsticks(name, ball, vel)
  local throw = { vel = vel, duration = options.tiny and 0.1 or 3 }
  local own, yardstick = timing.in_turns(3, function()
    local seconds = each_of(1, function() ball:predict(throw) end)
    return { mean = seconds, worst = seconds }
  end, jolt.yardstick)
  return { jolt.in_yardsticks(name, own.mean, yardstick, 4) }
end

--- Rays of 10 m, of which some strike a cube and some nothing.
---@return Result[]
function queries.ray()
  local starts, directions = {}, {}
  for i = 1, 500 do
    starts[i], directions[i] =
      vec(uniform(-15, 15), uniform(0.2, 2), uniform(-15, 15)), lob.direction(0, uniform(0, 360))
  end
  return growth("ray, 100 times the bodies", 500, 50000, 3, function(count)
    local world = field(count)
    return each_of(#starts, function(i) world:raycast(starts[i], directions[i], 10) end)
  end)
end

---@return Result[]
function queries.preview_static()
  return growth("preview, 10 times the bodies", 5000, 50000, 3, function(count)
    local ball = field(count):sphere { pos = { 0, 2 }, bounce = 0.6, trail = 0 }
    return each_of(20, function() ball:predict { vel = { 6, 6, 1 }, duration = 3 } end)
  end)
end

--- The ball never comes near a wall of 55 cubes that is being knocked down.
---@return Result[]
function queries.preview_away()
  local world = scenes.build(heap_scenes.wreck(options.tiny and 6 or 55), 0)
  world:run(options.tiny and 0.1 or 0.5)
  return preview_in_yardsticks("preview, away from a heap", world:sphere { pos = { -10, 1 }, trail = 0 }, { -8, 10 })
end

--- The ball knocks down a sleeping wall, four crates wide and five high.
---@return Result[]
function queries.preview_into()
  local world = new_world()
  for y = 0.25, 2.25, 0.5 do
    for x = 6, 7.5, 0.5 do
      world:box { pos = { x, y }, size = { 0.5, 0.5, 0.5 }, trail = 0 }
    end
  end
  world:run(1)
  local ball = world:sphere { pos = { 0, 1, 0.05 }, radius = 0.2, mass = 8, trail = 0 }
  return preview_in_yardsticks("preview, into 20 crates", ball, { 12, 3 })
end

--- The first frame of crates that stand apart on one dynamic slab.
---@return Result[]
function queries.deck()
  return growth("deck, 10 times the bodies", 80, 800, 13, function(count)
    return (
      timing.best(function()
        local world, width = new_world(), math.sqrt(count) + 3
        world:box { pos = { 0, 0.25 }, size = { width, 0.5, width }, mass = 10 * count, trail = 0 }
        for i = 1, count do
          local x, z = cell(i, count)
          world:box { pos = { x, 0.75, z }, size = { 0.5, 0.5, 0.5 }, trail = 0 }
        end
        return timing.frames(world, 1).mean
      end)
    )
  end)
end

return queries
