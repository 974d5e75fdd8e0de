-- Tiled's files, and the tiles that a map's numbers stand for.
local core = require "lob.core"
local files = require "lob.files"
local images = require "lob.images"
local tables = require "lob.tables"

local vec = core.vec
local FLIPS = 2 ^ 28 -- a tile's number has its flips above this: x, y and the diagonal, from the top bit down

---@class Tile
---@field image? lob.Image Flipped. Stock Lua has none.
---@field size lob.Vec Pixels, after flipping.
---@field offset lob.Vec
---@field shapes table[] Its collision objects, before flipping.
---@field flip fun(point: lob.Vec): lob.Vec
---@field class? string
---@field properties table

---@class Tilesets
---@field folder string
---@field sets table[]
---@field blocky boolean
---@field known table<integer, Tile>
---@field pictures table<string, lob.Image>
local Tilesets = {}
Tilesets.__index = Tilesets

local tilesets = {}

--- The table that a file returns. It is run with nothing to call.
---@param file string
---@return table
function tilesets.read(file)
  local text, problem = files.read(files.find("map", file))
  if not text then error("can't open " .. problem, 0) end
  local chunk = load(text:gsub("^\239\187\191", ""), "=" .. file, "t", {})
  local ran, result = pcall(chunk or error)
  if ran and type(result) == "table" then return result end
  error(
    (text:find "^%s*[<{]" and "it is in Tiled's own format" or "it is not a Lua file, or is damaged")
      .. ": use File, Export As, and choose Lua",
    0
  )
end

--- One that is kept in a file of its own is read from its Lua export.
---@param folder string
---@param set table
---@return table
local function embed(folder, set)
  if not set.filename or set.tilewidth then return tables.copy(set, { folder = "" }) end
  local exported = set.exportfilename or set.filename:gsub("%.%w+$", ".lua")
  if not files.exists(files.find("map", folder .. exported)) then
    error(
      ("the tileset %q is not in it: export that as %s too, or tick Embed tilesets in Tiled's preferences"):format(
        set.name,
        exported
      ),
      0
    )
  end
  return tables.copy(
    tilesets.read(folder .. exported),
    { firstgid = set.firstgid, folder = exported:match "^.*/" or "" }
  )
end

---@param file string The map's.
---@param sets table[]
---@param blocky boolean
---@return Tilesets
function tilesets.open(file, sets, blocky)
  local self = { folder = file:match "^.*/" or "", sets = {}, blocky = blocky, known = {}, pictures = {} }
  for i, set in ipairs(sets) do
    self.sets[i] = embed(self.folder, set)
  end
  return setmetatable(self, Tilesets)
end

---@param file string From the map's folder.
---@return lob.Image?
function Tilesets:picture(file)
  if not package.loaded["lob.gfx"] then return nil end
  self.pictures[file] = self.pictures[file]
    or images.load("map", (file:find "^/" and "" or self.folder) .. file, self.blocky)
  return self.pictures[file]
end

---@param set table
---@param id integer
---@param own table
---@return lob.Image?, lob.Vec
function Tilesets:cut(set, id, own)
  if own.image then return self:picture(set.folder .. own.image), vec(own.width, own.height) end
  local margin, spacing, atlas = set.margin or 0, set.spacing or 0, self:picture(set.folder .. set.image)
  local columns = set.columns or math.floor((set.imagewidth - margin + spacing) / (set.tilewidth + spacing))
  local x, y =
    margin + id % columns * (set.tilewidth + spacing), margin + math.floor(id / columns) * (set.tileheight + spacing)
  return atlas and atlas:crop(x, y, set.tilewidth, set.tileheight), vec(set.tilewidth, set.tileheight)
end

---@param number integer
---@return Tile
function Tilesets:get(number)
  if self.known[number] then return self.known[number] end
  local bits, id, set, own = math.floor(number / FLIPS), math.floor(number % FLIPS), nil, {}
  for _, each in ipairs(self.sets) do
    set = each.firstgid <= id and each or set
  end
  for _, each in ipairs(set and set.tiles or {}) do
    own = each.id == id - set.firstgid and each or own
  end
  if not (set and (own.image or set.image and id - set.firstgid < (set.tilecount or math.huge))) then
    error(("no tileset has a tile number %d"):format(id), 0)
  end
  local image, size = self:cut(set, id - set.firstgid, own)
  local across, down, diagonal = bits >= 8, bits % 8 >= 4, bits % 4 >= 2
  for _, axis in ipairs { diagonal and "diagonal", across and "x", down and "y" } do -- false is passed over
    image = image and axis and image:flip(axis) or image
  end
  size = diagonal and vec(size.y, size.x) or size
  ---@param point lob.Vec
  ---@return lob.Vec
  local function flip(point)
    point = diagonal and vec(point.y, point.x) or point
    return vec(across and size.x - point.x or point.x, down and size.y - point.y or point.y)
  end
  self.known[number] = {
    image = image,
    size = size,
    offset = set.tileoffset and vec(set.tileoffset.x, set.tileoffset.y) or vec(),
    shapes = own.objectGroup and own.objectGroup.objects or {},
    flip = flip,
    class = own.class or own.type,
    properties = own.properties or {},
  }
  return self.known[number]
end

return tilesets
