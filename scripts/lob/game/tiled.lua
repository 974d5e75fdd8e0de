-- lob.map: a map that Tiled has exported as Lua, with its pictures, collision shapes and objects.
local core = require "lob.core"
local drawing = require "lob.game.drawing"
local tables = require "lob.tables"
local tiled_shapes = require "lob.game.tiled_shapes"
local tilesets = require "lob.game.tilesets"

local vec = core.vec
local PATCH = 512 -- pixels a side: a layer's tiles are laid together on pictures of this size

--- A map as it is being loaded. Places in it are in pixels, with y down.
---@class MapLoad
---@field source table What the file returned.
---@field tiles Tilesets
---@field world? lob.World
---@field scale number Metres in a pixel.
---@field corner lob.Vec Where its top left is.
---@field map lob.Map
---@field part? string What is being read, for a message.

local schema =
  { { "world", "any" }, { "pos", "vector" }, { "scale", { "number", min = 1e-9 } }, { "smooth", "boolean" } }

---@param load MapLoad
---@param image lob.Image
---@param middle lob.Vec
---@param size lob.Vec
---@param layer table
---@param degrees? number
local function show(load, image, middle, size, layer, degrees)
  local pos = tiled_shapes.place(load, middle)
  local sprite =
    { image = image, pos = pos, size = size * load.scale, rot = degrees, behind = not layer.properties.front }
  return drawing.draw(sprite)
end

--- Calls `visit` with the column, the row and the number of each tile, row by row.
---@param layer table
---@param visit fun(column: integer, row: integer, number: integer)
local function each_tile(layer, visit)
  if layer.encoding ~= "lua" and layer.encoding ~= nil then
    error(("it is stored as %s: in Map Properties set Tile Layer Format to CSV"):format(layer.encoding), 0)
  end
  for _, chunk in
    ipairs(layer.chunks or { { x = 0, y = 0, width = layer.width, height = layer.height, data = layer.data } })
  do
    if #chunk.data ~= chunk.width * chunk.height then error("it is damaged: export it from Tiled again", 0) end
    for i, number in ipairs(chunk.data) do
      if number ~= 0 then
        visit(chunk.x + (i - 1) % chunk.width, chunk.y + math.floor((i - 1) / chunk.width), number)
      end
    end
  end
end

--- A tile stands on the bottom left of its cell, whatever its size.
---@param load MapLoad
---@param layer table
local function load_tiles(load, layer)
  local cell, patches, order = vec(load.source.tilewidth, load.source.tileheight), {}, {}
  local shapes = tiled_shapes.collector(load)
  each_tile(layer, function(column, row, number)
    local tile = load.tiles:get(number)
    local corner = vec(column * cell.x, (row + 1) * cell.y - tile.size.y) + tile.offset
    shapes.add(tile, corner + layer.offset, layer.properties)
    local last = corner + tile.size - { 1, 1 }
    for x = math.floor(corner.x / PATCH), tile.image and layer.visible and math.floor(last.x / PATCH) or -math.huge do
      for y = math.floor(corner.y / PATCH), math.floor(last.y / PATCH) do
        local key = x .. " " .. y
        local patch = patches[key] or { cell = vec(x, y) * PATCH, xs = {}, ys = {} }
        order[#order + 1], patches[key] = not patches[key] and patch or nil, patch
        table.move({ tile.image, corner.x, corner.y }, 1, 3, #patch + 1, patch)
        table.move({ corner.x, last.x + 1 }, 1, 2, #patch.xs + 1, patch.xs)
        table.move({ corner.y, last.y + 1 }, 1, 2, #patch.ys + 1, patch.ys)
      end
    end
  end)
  shapes.finish()
  for _, patch in ipairs(order) do
    local xs, ys, cell_end = core.column(patch.xs), core.column(patch.ys), patch.cell + { PATCH, PATCH }
    local low = vec(math.max(xs:min(), patch.cell.x), math.max(ys:min(), patch.cell.y))
    local size = vec(math.min(xs:max(), cell_end.x), math.min(ys:max(), cell_end.y)) - low
    for i = 1, #patch, 3 do
      patch[i + 1], patch[i + 2] = patch[i + 1] - low.x, patch[i + 2] - low.y
    end
    local image = package.loaded["lob.gfx"].mosaic(size.x, size.y, patch, layer.opacity)
    show(load, image, low + layer.offset + size / 2, size, layer)
  end
end

---@param load MapLoad
---@param layer table
local function load_objects(load, layer)
  for _, given in ipairs(layer.objects) do
    load.part = ("the object %s of the layer %q"):format(
      (given.name or "") ~= "" and given.name or given.id,
      layer.name
    )
    local tile = given.gid and load.tiles:get(given.gid)
    local object, middle = tiled_shapes.read_object(load, given, layer, tile)
    local body = object.body
    object.image = tile and layer.visible and given.visible ~= false and tile.image or nil
    if object.image and not body then
      object.drawing = show(load, object.image, middle, vec(given.width, given.height), layer, object.rot)
    elseif object.image and body then -- the picture rides on the body, whose shape may be smaller
      local pos, rot = body.rot:inverse() * (object.pos - body.pos), object.rot - body.rot.angle
      drawing.draw { image = object.image, on = body, pos = pos, size = object.size, rot = rot }
      body.visible = false
    end
    table.insert(load.map.objects, object)
    if object.name ~= "" and not load.map.named[object.name] then load.map.named[object.name] = object end
  end
end

--- A group passes its offset, its opacity, its properties and whether it is seen on to what is in it.
---@param load MapLoad
---@param layers table[]
---@param group table
local function load_layers(load, layers, group)
  for _, given in ipairs(layers) do
    local layer = tables.copy(given, {
      offset = group.offset + { given.offsetx or 0, given.offsety or 0 },
      opacity = group.opacity * (given.opacity or 1),
      visible = group.visible and given.visible ~= false,
      properties = tables.copy(group.properties, given.properties),
    })
    load.part = ("the layer %q"):format(layer.name)
    if layer.type == "group" then load_layers(load, layer.layers, layer) end
    if layer.type == "tilelayer" then load_tiles(load, layer) end
    if layer.type == "objectgroup" then load_objects(load, layer) end
    local image = layer.type == "imagelayer" and layer.visible and layer.image ~= "" and load.tiles:picture(layer.image)
    if image then
      show(load, image, layer.offset + vec(image.width, image.height) / 2, vec(image.width, image.height), layer)
    end
  end
end

---@param file string
---@param options table
---@param load table Becomes the MapLoad.
---@return lob.Map
local function load_map(file, options, load)
  local source = tilesets.read(file)
  if not (source.layers and source.tilewidth) then
    error("it is not a map: in Tiled, use File, Export As, and choose Lua", 0)
  end
  if source.orientation ~= "orthogonal" then
    error(("it is %s, and only an orthogonal map can be used"):format(source.orientation), 0)
  end
  local scale = options.scale or (1 / source.tilewidth)
  local size = vec(source.width * source.tilewidth, source.height * source.tileheight) * scale
  local map = { size = size, properties = source.properties or {}, bodies = {}, objects = {}, named = {} }
  local red, green, blue = table.unpack(source.backgroundcolor or {})
  map.background = blue and ("#%02x%02x%02x"):format(red, green, blue)
  load.source, load.world, load.scale, load.map = source, options.world, scale, map
  load.corner, load.tiles =
    (options.pos or vec()) + { 0, size.y }, tilesets.open(file, source.tilesets, not options.smooth)
  load_layers(load, source.layers, { offset = vec(), opacity = 1, visible = true, properties = {} })
  return map
end

---@param file string
---@param options? lob.MapOptions
---@return lob.Map
return function(file, options)
  core.check("map", "file", file, "string")
  local given = core.options("map", options, schema)
  if given.world ~= nil and getmetatable(given.world) ~= "lob.world" then
    core.fail("map", "world must be a world, got " .. core.describe(given.world))
  end
  local load = {}
  local loaded, result = pcall(load_map, file, given, load)
  if loaded then return result end
  local cause = tostring(result):find "attempt to" and "it is damaged: export it from Tiled again"
    or tostring(result):gsub("^[^\n]-:%d+: ", ""):gsub("^map: ", "")
  return core.fail("map", ("%s: %s%s"):format(file, load.part and load.part .. ": " or "", cause))
end
