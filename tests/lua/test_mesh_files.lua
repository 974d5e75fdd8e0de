-- OBJ and STL files, as programs write them. Each holds a square at y = 1, 2 m on a side.
local check = require "check"
local lob = require "lob"

local function with_file(ending, bytes, fn)
  local stem = os.tmpname()
  local file = assert(io.open(stem .. ending, "wb"))
  file:write(bytes)
  file:close()
  local ok, problem = pcall(fn, stem .. ending)
  os.remove(stem)
  os.remove(stem .. ending)
  assert(ok, problem)
end

local function reads(ending, bytes)
  with_file(ending, bytes, function(file)
    local world = lob.world()
    world:mesh { file = file, scale = 2 }
    for _, x in ipairs { -1.9, 1.9 } do
      for _, z in ipairs { -1.8, 1.8 } do
        check.near(world:raycast({ x, 5, z }, { 0, -1 }).distance, 3)
      end
    end
    check.equal(world:raycast({ 2.1, 5 }, { 0, -1 }), nil)
  end)
end

local function refused(ending, bytes, ...)
  local words = { ... }
  with_file(ending, bytes, function(file)
    check.refuses(function() lob.world():mesh { file = file } end, table.unpack(words))
  end)
end

local corners = { { -1, 1, -1 }, { 1, 1, -1 }, { 1, 1, 1 }, { -1, 1, 1 } }
local VERTICES = "v -1 1 -1\nv 1 1 -1\nv 1.0 1e0 +1\nv -1 1 1\n"

local function stl(header)
  local text, binary = "", string.pack("<c80I4", header, 2)
  for _, triangle in ipairs { { 1, 2, 3 }, { 1, 3, 4 } } do
    text, binary = text .. "  facet normal 0 nan 0\n    outer loop\n", binary .. string.pack("<fff", 0, 0 / 0, 0)
    for _, corner in ipairs(triangle) do
      text = text .. ("\tvertex %e %e %e\n"):format(table.unpack(corners[corner]))
      binary = binary .. string.pack("<fff", table.unpack(corners[corner]))
    end
    text, binary = text .. "    endloop\n  endfacet\n", binary .. "\0\0"
  end
  return "solid my part\n" .. text .. "endsolid my part\n", binary
end

return {
  ["an OBJ file may have quads, slashes, negative numbers, colours and any line ends"] = function()
    local blender = "# Blender\nmtllib a b.mtl\no Plane\n"
      .. VERTICES
      .. "vn 0 1 0\nvt 0 0\ns 0\nusemtl é\nf 1/1/1 2/1/1 3/1/1 4/1/1\nl 1 2"
    reads(".obj", blender)
    reads(".OBJ", "\xEF\xBB\xBF" .. blender:gsub("\n", "\r\n"))
    reads(".obj", (blender:gsub("\n", "\r")))
    reads(".obj", VERTICES:gsub("\n", " 0.5 0.5 0.5\n") .. "f -4//1 -3//1 -2//1 # one\nf -4 \\\n -2 -1\nf 1 1 2\n")
    reads(".obj", "f 1 2 3 4\n" .. VERTICES)
  end,
  ["a concave face stays concave"] = function()
    with_file(".obj", "v 0 0 0\nv 2 0 1\nv 0 0 2\nv 1 0 1\nf 1 2 3 4\n", function(file)
      local world = lob.world()
      world:mesh { file = file }
      assert(world:raycast({ 1.5, 1, 1 }, { 0, -1 }) and not world:raycast({ 0.5, 1, 1 }, { 0, -1 }))
    end)
  end,
  ["an STL file may be text or binary, whatever its header says"] = function()
    local text, binary = stl "solid, though it is binary"
    reads(".stl", text)
    reads(".STL", text:upper():gsub("\n", "\r\n") .. text)
    reads(".stl", binary)
  end,
  ["a damaged file is refused, with the place and the cause"] = function()
    local text, binary = stl "binary"
    refused(".obj", VERTICES .. "f 1 2 5\n", ".obj:5:", "4 vertices", '"5"')
    refused(".obj", VERTICES .. "f 1 2", ".obj:5:", "three", "end of the file")
    refused(".obj", "v 1,5 0 0\n", ".obj:1:", "comma")
    refused(".obj", "v 1 nan 0\n", ".obj:1:", "number")
    refused(".obj", "<html>\n", ".obj:1:", "OBJ statement")
    refused(".obj", VERTICES, "no faces")
    refused(".obj", "\xFF\xFEv\0 \0", "UTF-16")
    refused(".stl", text:sub(1, -40), ".stl:14:")
    refused(".stl", binary:sub(1, -30), "2 triangles", "room for 1")
    refused(".stl", "", "no faces")
    refused(".fbx", binary, ".obj or .stl")
    check.refuses(function() lob.world():mesh { file = "nowhere.obj" } end, "nowhere.obj")
  end,
}
