-- Large meshes, carving, and drawing much scenery.
local View = require "lob.view.view"
local Stage = require "lob.view.stage"
local gfx = require "lob.gfx"
local lob = require "lob"
local options = require "options"
local scenes = require "scenes"
local timing = require "timing"

local levels = {}

--- The same hills, 100 m square, as about that many triangles.
---@param triangles integer
---@return { points: number[][], faces: integer[][] }
local function hills(triangles)
  local side, points, faces = math.ceil(math.sqrt(triangles / (options.tiny and 100 or 2))), {}, {}
  for i = 0, side do
    for k = 0, side do
      local x, z = 100 * i / side - 50, 100 * k / side - 50
      points[#points + 1] = { x, 2 * math.sin(x / 9) * math.cos(z / 7), z }
      if i > 0 and k > 0 then
        table.insert(faces, { #points, #points - 1, #points - side - 2 })
        table.insert(faces, { #points, #points - side - 2, #points - side - 1 })
      end
    end
  end
  return { points = points, faces = faces }
end

---@param mesh { points: number[][], faces: integer[][] }
---@param ending string
---@return string
local function as_text(mesh, ending)
  local lines = { ending == ".stl" and "solid" or "" }
  for _, point in ipairs(ending == ".obj" and mesh.points or {}) do
    lines[#lines + 1] = ("v %f %f %f"):format(table.unpack(point))
  end
  for _, face in ipairs(mesh.faces) do
    lines[#lines + 1] = ending == ".obj" and ("f %d %d %d"):format(table.unpack(face))
      or "facet normal 0 1 0\nouter loop"
    for _, corner in ipairs(ending == ".stl" and face or {}) do
      lines[#lines + 1] = ("vertex %e %e %e"):format(table.unpack(mesh.points[corner]))
    end
    if ending == ".stl" then lines[#lines + 1] = "endloop\nendfacet" end
  end
  return table.concat(lines, "\n") .. (ending == ".stl" and "\nendsolid" or "")
end

---@return Result[]
function levels.mesh_load()
  local mesh, results, stem = hills(100000), {}, os.tmpname()
  for i, ending in ipairs { ".obj", ".stl" } do
    assert(io.open(stem .. ending, "w")):write(as_text(mesh, ending)):close()
    local seconds = timing.best(function()
      return timing.once(function() lob.world():mesh { file = stem .. ending } end)
    end)
    os.remove(stem .. ending)
    results[i] =
      { name = "mesh, from " .. ending, ratio = seconds, most = 1, detail = ("s for %d triangles"):format(#mesh.faces) }
  end
  os.remove(stem)
  return results
end

--- Throws of about 40 m, each to its third bounce.
---@return Result[]
function levels.mesh_throw()
  local seconds = {}
  for i, triangles in ipairs { 1000, 100000 } do
    local world = lob.world()
    world:mesh(hills(triangles))
    local ball = world:sphere { pos = { -30, 4 }, bounce = 0.5 }
    seconds[i] = timing.best(function()
      return timing.once(function()
        for throw = 1, 200 do
          ball:predict { vel = lob.direction(10 + throw / 4, throw % 60 - 30) * 16, hits = 3 }
        end
      end)
    end) / 200
  end
  local detail = ("µs: %.3g over 1,000 triangles, %.3g over 100,000"):format(1e6 * seconds[1], 1e6 * seconds[2])
  return { { name = "throw, 100 times the triangles", ratio = seconds[2] / seconds[1], most = 3, detail = detail } }
end

--- The slowest of 300 carves in an outline of 500 points.
---@return Result[]
function levels.carve()
  local points, worst = { { 50, -20 }, { -50, -20 } }, 0
  for i = 0, 497 do
    points[#points + 1] = { 100 * i / 497 - 50, 3 * math.sin(i / 20) + math.sin(i / 3) }
  end
  local land = lob.world():polygon { points = points, kind = "static" }
  for _ = 1, options.tiny and 3 or 300 do
    local hole = { pos = { scenes.uniform(-50, 50), scenes.uniform(-15, 3) }, radius = scenes.uniform(0.3, 2) }
    worst = math.max(worst, (timing.once(function() land:carve(hole) end)))
  end
  return {
    {
      name = "carve",
      ratio = 60 * worst,
      most = 1,
      detail = ("of a 60 Hz frame: %.2f ms at worst"):format(1e3 * worst),
    },
  }
end

--- The processor's seconds for a frame of one ball among static boxes, painted too if there is a window.
---@param count integer
---@param window? Window
---@return number
local function frame_among(count, window)
  local world, stage, view = lob.world(), Stage.new(), View.new(gfx.canvas())
  for i = 0, count - 1 do
    world:box { pos = { i % 75, math.floor(i / 75) }, size = { 0.8, 0.8 }, kind = "static" }
  end
  stage:show_world(world)
  stage:set_camera { center = lob.vec(37, 20), width = 80 }
  world:sphere { pos = { -2, 0 }, vel = { 0, 20 } }
  local plan = { area = { x = 0, y = 0, w = 1280, h = 720 }, covered = {}, screen = {} }
  local function frame()
    world:step()
    view:paint(stage, 1280, 720, 1 / 60, plan)
    if window then window:show(view.canvas) end
  end
  frame()
  local start, frames = os.clock(), options.tiny and 1 or 100
  for _ = 1, frames do
    frame()
  end
  return (os.clock() - start) / frames
end

---@return Result[]
function levels.scenery()
  local window = gfx.window("lob", 1280, 720)
  local none, many = frame_among(0, window), frame_among(3000, window)
  if window then window:close() end
  local detail = ("of a 60 Hz frame: %.2f ms with none, %.2f with 3,000%s"):format(
    1e3 * none,
    1e3 * many,
    window and "" or "; no display, so not painted"
  )
  return { { name = "drawing, 3,000 static boxes", ratio = 60 * many, most = 1, detail = detail } }
end

return levels
