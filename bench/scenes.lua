-- The scenes, as plain data that lob and its peers both build.
local lob = require "lob"

---@class SceneBody
---@field radius? number A sphere; otherwise a box.
---@field size? number[]
---@field pos number[]
---@field vel? number[]
---@field static? boolean

---@class Scene
---@field [integer] SceneBody
---@field frames integer At 60 Hz.
---@field bounce number
---@field friction number
---@field gravity? number
---@field ground? boolean
---@field awake? boolean Nothing may sleep.
---@field continuous? boolean The peers' continuous collision is on.
---@field traced? boolean The peers report the last body at every frame.
---@field repeats? integer The peers run it this often, putting the last body back each time.

local scenes = {}

---@param low number
---@param high number
---@return number
local function uniform(low, high) return low + (high - low) * math.random() end

--- Static cubes, 10 m apart, under a field of balls with this many on a side.
---@param side integer
---@return Scene
function scenes.cubes(side)
  local scene = { frames = 300, bounce = 0.6, friction = 0.25, ground = true }
  for x = 5, 2 * side, 10 do
    for z = 5, side, 10 do
      scene[#scene + 1] = { size = { 2, 2, 2 }, pos = { x, 1, z }, static = true }
    end
  end
  return scene
end

---@param side integer
---@return Scene
function scenes.rain(side)
  local scene = scenes.cubes(side)
  for i = 0, side * side - 1 do
    scene[#scene + 1] = {
      radius = 0.05,
      pos = { 2 * (i % side), uniform(3, 5), math.floor(i / side) },
      vel = { uniform(-10, 10), uniform(5, 20), uniform(-10, 10) },
    }
  end
  return scene
end

--- The last body is the top cube of the last pyramid.
---@param count integer
---@param base integer
---@param frames integer
---@return Scene
function scenes.pyramids(count, base, frames)
  local scene = { frames = frames, bounce = 0, friction = 0.6, ground = true, awake = true }
  for pyramid = 1, count do
    for row = 0, base - 1 do
      for column = 0, base - 1 - row do
        scene[#scene + 1] = { size = { 1, 1, 1 }, pos = { column + row / 2, row + 0.5, 12 * pyramid } }
      end
    end
  end
  return scene
end

--- Pyramids that fall down, because two cubes of each one's base are shot out.
---@param count integer
---@param base integer
---@param frames integer
---@return Scene
function scenes.collapse(count, base, frames)
  local scene = scenes.pyramids(count, base, frames)
  for _, cube in ipairs(scene) do
    if cube.pos[2] < 1 and cube.pos[1] % base < base / 2 and cube.pos[1] % 2 == 1 then cube.vel = { 0, 0, 20 } end
  end
  return scene
end

---@param scene Scene
---@param trail? number
---@return lob.World, lob.Body[]
function scenes.build(scene, trail)
  local world, bodies = lob.world { gravity = scene.gravity, sleep = not scene.awake }, {}
  if scene.ground then world:ground() end
  for i, def in ipairs(scene) do
    bodies[i] = world[def.radius and "sphere" or "box"](world, {
      radius = def.radius,
      size = def.size,
      pos = def.pos,
      vel = def.vel,
      kind = def.static and "static" or nil,
      bounce = scene.bounce,
      friction = scene.friction,
      trail = trail,
    })
  end
  return world, bodies
end

return scenes
