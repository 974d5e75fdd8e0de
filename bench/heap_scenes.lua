-- Four scenes of touching bodies in motion.
local options = require "options"
local uniform = require("scenes").uniform

local COUNTS = { pit = 1000, pile = 500, wreck = 210, dominoes = 400, wall = 184 }
local LAYERS = 12 -- of bodies above a bin, whatever their number
local JITTER = 0.08 -- of a cell
local WALL = 0.5 -- m thick

--- Each takes about how many bodies to make.
---@type table<string, fun(count: integer): Scene>
local makers = {}

--- Adds a square bin, and above its floor a lattice of bodies, one in each cell.
---@param scene Scene
---@param count integer
---@param cell number Metres.
---@param height number Of the bin.
---@param new_body fun(): table All but its place.
---@return Scene
local function pour(scene, count, cell, height, new_body)
  local across = math.ceil(math.sqrt(count / LAYERS))
  local offset, length = (across * cell + WALL) / 2, across * cell + 2 * WALL
  for sign = -1, 1, 2 do
    table.insert(scene, { size = { WALL, height, length }, pos = { sign * offset, height / 2, 0 }, static = true })
    table.insert(scene, { size = { length, height, WALL }, pos = { 0, height / 2, sign * offset }, static = true })
  end
  for i = 0, count - 1 do
    local column, row, layer = i % across, math.floor(i / across) % across, math.floor(i / across ^ 2)
    local x = column - (across - 1) / 2 + uniform(-JITTER, JITTER)
    local z = row - (across - 1) / 2 + uniform(-JITTER, JITTER)
    local body = new_body()
    body.pos = { x * cell, (layer + 1) * cell, z * cell }
    table.insert(scene, body)
  end
  return scene
end

--- Balls poured into a bin.
function makers.pit(count)
  local scene = { frames = 240, bounce = 0.3, friction = 0.3, ground = true }
  return pour(scene, count, 0.25, 6, function() return { radius = 0.1 } end)
end

--- Wooden boxes of mixed sizes poured into a bin.
function makers.pile(count)
  local scene, density = { frames = 240, bounce = 0.1, friction = 0.5, ground = true }, 500
  return pour(scene, count, 0.8, 12, function()
    local x, y, z = uniform(0.25, 0.65), uniform(0.25, 0.65), uniform(0.25, 0.65)
    return { size = { x, y, z }, mass = density * x * y * z }
  end)
end

--- A triangular wall of cubes, knocked down by a heavy ball every five metres.
function makers.wreck(count)
  local scene, base = { frames = 300, bounce = 0, friction = 0.6, ground = true }, math.floor(math.sqrt(2 * count))
  for course = 0, base - 1 do
    for place = course / 2, base - 1 - course / 2 do
      table.insert(scene, { size = { 1, 1, 1 }, pos = { 1.05 * place, course + 0.5, 0 } })
    end
  end
  for aim = 2, base, 5 do
    table.insert(scene, { radius = 2, mass = 60, pos = { aim + uniform(-0.3, 0.3), 2.5, -6 }, vel = { 0, 0, 20 } })
  end
  return scene
end

--- A wall of bricks, one brick thick, that stays up when a ball is shot through it.
function makers.wall(count)
  local scene = { frames = 240, bounce = 0, friction = 0.6, ground = true }
  local courses = math.ceil(math.sqrt(count * 4 / 3))
  for course = 0, courses - 1 do
    for place = course % 2 / 2, math.floor(courses * 3 / 4) - 1 do
      local pos = { 0.217 * place, 0.065 * (course + 0.5), 0 }
      table.insert(scene, { size = { 0.215, 0.065, 0.1 }, mass = 2.5, pos = pos })
    end
  end
  local from = { 0.217 * uniform(1, 3), 0.065 * courses * 3 / 4, -3 }
  table.insert(scene, { radius = 0.06, mass = 5, pos = from, vel = { 0, 1, 15 } })
  return scene
end

--- Ten lines of dominoes, and a ball thrown at the first of each.
function makers.dominoes(count)
  local scene, lines = { frames = 300, bounce = 0, friction = 0.5, ground = true }, 10
  for z = 1, lines do
    for place = 1, math.floor(count / lines) do
      table.insert(scene, { size = { 0.06, 0.5, 0.25 }, pos = { 0.3 * place, 0.25, z } })
    end
    table.insert(scene, { radius = 0.08, pos = { 0, 0.45, z }, vel = { uniform(2.5, 3), 0, 0 } })
  end
  return scene
end

local heap_scenes = { wreck = makers.wreck }

--- A scene at its usual size or a multiple of it, scattered by the run's seed.
---@param name string
---@param times? number
---@return Scene
function heap_scenes.make(name, times)
  math.randomseed(options.seed)
  local scene = makers[name]((options.tiny and 10 or COUNTS[name]) * (times or 1))
  if options.tiny then scene.frames = 30 end
  return scene
end

return heap_scenes
