-- The bodies of a Tiled map: its tiles' collision shapes, and its solid objects.
local core = require "lob.core"
local tables = require "lob.tables"

local vec = core.vec
local ELLIPSE_SIDES = 24

--- Properties that are passed on to a body, under the same names.
local BODY_KEYS = { "kind", "bounce", "friction", "rolling", "kick", "mass", "sensor", "sticky", "tag", "one_way" }

local TRUTHS = { ["true"] = true, ["false"] = false }

local shapes = {}

--- Those that mean something here are taken in any case, and as text too, which is what Tiled offers first.
---@param properties table
---@return table
local function understood(properties)
  local read = {}
  for key, value in pairs(properties) do
    local name = tostring(key):lower()
    if type(value) == "string" and name ~= "tag" then
      local truth = TRUTHS[value:lower()]
      value = truth == nil and (tonumber(value) or value) or truth
    end
    if read[name] == nil or name ~= key then read[name] = value end
  end
  return read
end

---@param load MapLoad
---@param pixels lob.Vec
---@return lob.Vec
function shapes.place(load, pixels) return load.corner + vec(pixels.x, -pixels.y) * load.scale end

--- An object's outline in pixels. A point, or a piece of text, has none.
---@param object table
---@return lob.Vec[]
local function outline_of(object)
  local w, h, points = object.width or 0, object.height or 0, {}
  if object.polygon or object.polyline then
    for i, point in ipairs(object.polygon or object.polyline) do
      points[i] = vec(point.x, point.y)
    end
  elseif object.shape == "ellipse" then
    for i = 1, w * h > 0 and ELLIPSE_SIDES or 0 do
      local way = core.direction(360 * i / ELLIPSE_SIDES)
      points[i] = vec(w * (1 + way.x), h * (1 + way.y)) / 2
    end
  elseif w * h > 0 and object.shape ~= "text" then
    local top = object.gid and -h or 0 -- a tile stands on its place
    points = { vec(0, top), vec(w, top), vec(w, top + h), vec(0, top + h) }
  end
  for i, point in ipairs(points) do
    points[i] = core.rot(object.rotation or 0) * point + { object.x, object.y }
  end
  return points
end

---@param points lob.Vec[]
---@return lob.Vec low, lob.Vec high
local function bounds_of(points)
  local low, high = points[1], points[1]
  for _, point in ipairs(points) do
    low, high =
      vec(math.min(low.x, point.x), math.min(low.y, point.y)), vec(math.max(high.x, point.x), math.max(high.y, point.y))
  end
  return low, high
end

---@param properties table
---@return table
local function body_options(properties)
  local options = { kind = "static" }
  properties = understood(properties)
  for _, key in ipairs(BODY_KEYS) do
    if properties[key] ~= nil then options[key] = properties[key] end
  end
  options.one_way, options.visible = options.one_way and { 0, 1 } or nil, options.kind ~= "static"
  return options
end

--- The maker for an outline, and the keys that give it its shape.
---@param load MapLoad
---@param object table For its kind of shape.
---@param points lob.Vec[]
---@return string, table
local function shape_of(load, object, points)
  local low, high = bounds_of(points)
  local pos, size, own = shapes.place(load, (low + high) / 2), (high - low) * load.scale, {}
  for i, point in ipairs(points) do
    own[i] = shapes.place(load, point) - pos
  end
  if object.polyline then return "chain", { pos = pos, points = own } end
  if object.shape == "ellipse" then
    local across, down = own[12]:distance(own[24]), own[6]:distance(own[18])
    if math.abs(across - down) < 1e-9 then return "sphere", { pos = pos, radius = across / 2 } end
  end
  if object.polygon or object.shape == "ellipse" then return "polygon", { pos = pos, points = own } end
  local along = own[2] - own[1]
  if math.abs(along.y) < 1e-9 or math.abs(along.x) < 1e-9 then return "box", { pos = pos, size = size } end
  size = vec(along:length(), own[3]:distance(own[2]))
  return "box", { pos = pos, size = size, rot = math.deg(math.atan(along.y, along.x)) }
end

--- Several outlines make a compound.
---@param load MapLoad
---@param outlines { [1]: table, [2]: lob.Vec[] }[] Each is an object and its points.
---@param options table
---@return lob.Body?
local function make_body(load, outlines, options)
  local parts, maker, keys = {}, nil, nil
  for _, outline in ipairs(load.world and outlines or {}) do
    if outline[2][2] then
      maker, keys = shape_of(load, outline[1], outline[2])
      parts[#parts + 1] = tables.copy(keys, { shape = maker })
    end
  end
  if not maker then return nil end
  if parts[2] then
    maker, keys = "compound", { pos = parts[1].pos, parts = parts }
    for _, part in ipairs(parts) do
      part.pos = part.pos - keys.pos
    end
  end
  local body = load.world[maker](load.world, tables.copy(options, keys))
  table.insert(load.map.bodies, body)
  return body
end

--- True or false if the properties say so, and else nil.
---@param properties table
---@return boolean?
local function is_solid(properties)
  local read = understood(properties)
  if read.solid == false then return false end
  return (read.solid or read.collidable or read.sensor or read.kind) and true or nil
end

--- Gathers a layer's shapes. Upright rectangles that carry each other on along a row become one box.
---@param load MapLoad
---@return { add: fun(tile: Tile, corner: lob.Vec, inherited: table), finish: fun() }
function shapes.collector(load)
  local runs, open = {}, {}
  ---@param points lob.Vec[]
  ---@param options table
  local function join(points, options)
    local low, high = bounds_of(points)
    local kind = { tostring(low.y), tostring(high.y) }
    for i, key in ipairs(BODY_KEYS) do
      kind[i + 2] = tostring(key == "one_way" and options[key] ~= nil or options[key])
    end
    local key = table.concat(kind, " ") .. " "
    local run = open[key .. low.x] or { low = low, options = options }
    runs[#runs + 1] = not run.high and run or nil
    run.high, open[key .. low.x], open[key .. high.x] = high, nil, run
  end
  ---@param tile Tile
  ---@param corner lob.Vec
  ---@param inherited table
  local function add(tile, corner, inherited)
    local properties = tables.copy(inherited, tile.properties)
    if is_solid(properties) == false then return end
    if not tile.shapes[1] and is_solid(properties) then
      join({ corner, corner + tile.size }, body_options(properties))
    end
    for _, object in ipairs(tile.shapes) do
      local points, options = outline_of(object), body_options(tables.copy(properties, object.properties))
      for i, point in ipairs(points) do
        points[i] = corner + tile.flip(point)
      end
      if points[1] and object.shape == "rectangle" and (object.rotation or 0) == 0 and options.kind == "static" then
        join(points, options)
      else
        make_body(load, { { object, points } }, options)
      end
    end
  end
  local function finish()
    for _, run in ipairs(runs) do
      local corners = { run.low, vec(run.high.x, run.low.y), run.high, vec(run.low.x, run.high.y) }
      make_body(load, { { {}, corners } }, run.options)
    end
  end
  return { add = add, finish = finish }
end

--- A tile's collision shapes, as an object has stretched and turned that tile.
---@param tile Tile
---@param object table
---@return table[]
local function tile_outlines(tile, object)
  local outlines, stretch = {}, vec(object.width / tile.size.x, object.height / tile.size.y)
  for i, shape in ipairs(tile.shapes) do
    local points = outline_of(shape)
    for k, point in ipairs(points) do
      local own = tile.flip(point) * stretch - { 0, object.height }
      points[k] = core.rot(object.rotation or 0) * own + { object.x, object.y }
    end
    outlines[i] = { shape, points }
  end
  return outlines
end

--- An object as a script has it, with its body if it is solid; and its middle, in pixels.
---@param load MapLoad
---@param given table
---@param layer table
---@param tile? Tile
---@return lob.MapObject, lob.Vec
function shapes.read_object(load, given, layer, tile)
  local shifted = tables.copy(given, { x = given.x + layer.offset.x, y = given.y + layer.offset.y })
  local points, class = outline_of(shifted), given.class or given.type or ""
  local low, high = bounds_of(points[1] and points or { vec(shifted.x, shifted.y) })
  local object = {
    name = given.name or "",
    class = class == "" and tile and tile.class or class,
    layer = layer.name,
    shape = tile and "tile" or given.shape,
    pos = shapes.place(load, (low + high) / 2),
    size = ((given.polygon or given.polyline) and high - low or vec(given.width or 0, given.height or 0)) * load.scale,
    rot = 0.0 - (given.rotation or 0),
    points = {},
    properties = tables.copy(tables.copy(layer.properties, tile and tile.properties), given.properties),
  }
  for i, point in ipairs(points) do
    object.points[i] = shapes.place(load, point)
  end
  if is_solid(object.properties) then
    local options =
      tables.copy(body_options(object.properties), { name = object.name ~= "" and object.name or nil, data = object })
    local outlines = tile and tile.shapes[1] and tile_outlines(tile, shifted) or { { shifted, points } }
    object.body = make_body(load, outlines, options)
  end
  return object, (low + high) / 2
end

return shapes
