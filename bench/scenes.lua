-- The scenes, as plain data that lob and its peers both build.
local lob = require "lob"

---@class SceneBody
---@field radius? number A sphere; otherwise a box.
---@field size? number[]
---@field pos number[]
---@field vel? number[]
---@field mass? number Default 1.
---@field static? boolean

---@class Scene
---@field [integer] SceneBody
---@field frames integer At 60 Hz.
---@field bounce number
---@field friction number
---@field gravity? number
---@field ground? boolean
---@field continuous? boolean The peers' continuous collision is on.
---@field traced? boolean The peers report the last body at every frame.
---@field repeats? integer The peers run it this often, putting the last body back each time.

local scenes = {}

---@param low number
---@param high number
---@return number
function scenes.uniform(low, high) return low + (high - low) * math.random() end
local uniform = scenes.uniform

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

--- Stacks of cubes that stand still.
---@param count integer
---@param base integer
---@return Scene
function scenes.pyramids(count, base)
  local scene = { frames = 60, bounce = 0, friction = 0.6, ground = true }
  for pyramid = 1, count do
    for row = 0, base - 1 do
      for column = 0, base - 1 - row do
        scene[#scene + 1] = { size = { 1, 1, 1 }, pos = { column + row / 2, row + 0.5, 12 * pyramid } }
      end
    end
  end
  return scene
end

--- The scene in lob, on one thread.
---@param scene Scene
---@param trail? number
---@return lob.World, lob.Body[]
function scenes.build(scene, trail)
  local world, bodies = lob.world { gravity = scene.gravity, threads = 1 }, {}
  if scene.ground then world:ground() end
  for i, def in ipairs(scene) do
    bodies[i] = world[def.radius and "sphere" or "box"](world, {
      radius = def.radius,
      size = def.size,
      pos = def.pos,
      vel = def.vel,
      mass = def.mass,
      kind = def.static and "static" or nil,
      bounce = scene.bounce,
      friction = scene.friction,
      trail = trail,
    })
  end
  return world, bodies
end

return scenes
