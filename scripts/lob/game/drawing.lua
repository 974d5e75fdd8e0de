-- lob.draw, lob.camera and lob.game. They check their arguments alike with and without a window.
local core = require "lob.core"
local images = require "lob.images"
local session = require "lob.session"

---@class Drawing
---@field kind "path"|"line"|"dots"|"polygon"|"circle"|"arrow"|"text"|"image"
---@field path? lob.Path
---@field points lob.Vec[]
---@field style? "solid"|"dashed"|"dotted"
---@field color? integer
---@field width? number
---@field label? string
---@field text? string
---@field radius? number
---@field size? lob.Vec
---@field image? lob.Image
---@field flip? string
---@field rot? number
---@field anchor? lob.Vec
---@field bold? boolean
---@field font_size? number
---@field behind? boolean
---@field screen? boolean
---@field marks? boolean
---@field shade? integer The colour that it was last drawn in.
---@field on? lob.Body Its places are in that body's axes.
---@field always? boolean
---@field earned? boolean A path that is drawn only as far as it has flown.
---@field born? number The stage's time when it was drawn,
---@field died? number and when it was removed.

local drawing = {}

local looks = {
  { "style", { "choice", choices = { "solid", "dashed", "dotted" } } },
  { "color", "color" },
  { "width", { "number", min = 0.1, max = 100 } },
  { "label", "string" },
  { "marks", "boolean" },
  { "always", "boolean" },
}

local kinds = { "line", "dots", "polygon", "circle", "arrow", "text", "image" }

local shape_schema = {
  { "line", "table" },
  { "dots", "table" },
  { "polygon", "table" },
  { "circle", "vector" },
  { "arrow", "vector" },
  { "text", "string" },
  { "image", "any" },
  { "pos", "vector" },
  { "radius", { "number", min = 0 } },
  { "size", "size" },
  { "crop", "table" },
  { "flip", { "choice", choices = { "x", "y", "xy" } } },
  { "rot", "number" },
  { "anchor", "vector" },
  { "bold", "boolean" },
  { "font_size", { "number", min = 4, max = 200 } },
  { "screen", "boolean" },
  { "behind", "boolean" },
  { "on", "any" },
  table.unpack(looks),
}

---@param list any[]
---@param key string
---@param what? string
---@return lob.Vec[]
local function read_points(list, key, what)
  local points = {}
  for i, point in ipairs(list) do
    points[i] = core.check(what or "draw", ("%s[%d]"):format(key, i), point, "vector")
  end
  return points
end

---@param options table
---@return Drawing
local function read_shape(options)
  local item = core.options("draw", options, shape_schema)
  for _, kind in ipairs(kinds) do
    if item[kind] and item.kind then core.fail("draw", ("give %s or %s, but not both"):format(item.kind, kind)) end
    if item[kind] then item.kind = kind end
  end
  if not item.kind then core.fail("draw", "give a path, a shot, points, or one of " .. table.concat(kinds, ", ")) end
  if item.on ~= nil and (getmetatable(item.on) ~= "lob.body" or item.screen) then
    core.fail(
      "draw",
      item.screen and "give on or screen, but not both" or "on must be a body, got " .. core.describe(item.on)
    )
  end
  local pos = item.circle or item.pos or core.vec(0, 0)
  local list = item.line or item.dots or item.polygon
  item.points = list and read_points(list, item.kind) or { pos, item.arrow and pos + item.arrow }
  item.image = item.image and images.load("draw", item.image)
  for _, key in ipairs(item.image and {} or { "crop", "flip", "rot" }) do
    if item[key] then core.fail("draw", key .. " goes with image") end
  end
  if item.anchor and item.on then core.fail("draw", "give on or anchor, but not both") end
  item.image, item.screen =
    item.crop and images.crop(item.image, item.crop) or item.image, item.screen or item.anchor ~= nil
  return item
end

---@param thing any
---@param options? lob.Looks
---@return Drawing
local function read(thing, options)
  local path = type(thing) == "table" and thing.path or thing
  if getmetatable(path) ~= "lob.path" and type(thing) ~= "table" then
    core.fail("draw", "needs a path, a shot, a list of points or a table of options, got " .. core.describe(thing))
  end
  if getmetatable(path) ~= "lob.path" and thing[1] == nil and next(thing) then
    if options ~= nil then core.fail("draw", "a shape's options all go in its one table") end
    return read_shape(thing)
  end
  local item = core.options("draw", options, looks)
  if getmetatable(path) == "lob.path" then
    item.kind, item.path, item.points = "path", path, {}
  else
    item.kind, item.points = "line", read_points(thing, "points")
  end
  return item
end

---@param thing lob.Path|lob.Shot|lob.Vector[]|lob.Shape
---@param options? lob.Looks
---@return lob.Drawing
function drawing.draw(thing, options)
  if thing == nil and type(options) == "string" then core.fail("draw", "there is nothing to draw: " .. options) end
  local item = read(thing, options --[[@as lob.Looks?]])
  local stage = session.current.stage
  if stage then stage:add(item) end
  return { remove = function() item.died = item.died or stage and stage:now() end }
end

local camera_schema = {
  { "center", "vector" },
  { "width", { "number", min = 1e-6, max = 1e9 } },
  { "height", { "number", min = 1e-6, max = 1e9 } },
  { "fov", { "number", min = 0, max = 150 } },
  { "yaw", "number" },
  { "pitch", { "number", min = -90, max = 90 } },
  { "follow", "any" },
  { "include", "table" },
  { "shake", { "number", min = 0 } },
}

---@param options? lob.CameraOptions
function drawing.camera(options)
  local wanted = core.options("camera", options, camera_schema)
  if wanted.follow and getmetatable(wanted.follow) ~= "lob.body" then
    core.fail("camera", "follow must be a body or false, got " .. core.describe(wanted.follow))
  end
  wanted.include = wanted.include and read_points(wanted.include, "include", "camera")
  local stage = session.current.stage
  if stage then stage:set_camera(wanted) end
end

local game_schema = {
  { "timeline", "boolean" },
  { "tools", "boolean" },
  { "contacts", "boolean" },
  { "keyboard", "boolean" },
  { "background", "any" },
  { "rate", { "number", min = 0, max = 1e9 } },
}

--- An image, or colours from the top down.
---@param given any
---@return lob.Image|integer[]
local function read_background(given)
  if getmetatable(given) == "lob.image" then return given end
  local colors = {}
  for i, color in ipairs(type(given) == "table" and given[1] and type(given[1]) ~= "number" and given or { given }) do
    colors[i] = core.check("game", "background", color, "color")
  end
  return colors
end

---@param options? lob.GameOptions
function drawing.game(options)
  local wanted = core.options("game", options, game_schema)
  wanted.background = wanted.background ~= nil and read_background(wanted.background) or nil
  session.notify("game", wanted)
end

return drawing
