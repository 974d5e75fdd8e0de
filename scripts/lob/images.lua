-- lob.image, and the images that bodies and drawings name by their files.
local core = require "lob.core"
local files = require "lob.files"

local images = {}

---@param what string
---@param source any A file's name, or an image.
---@param blocky? boolean
---@return lob.Image
function images.load(what, source, blocky)
  if getmetatable(source) == "lob.image" then return source end
  if type(source) ~= "string" then
    core.fail(what, "image must be a file's name or a lob.image, got " .. core.describe(source))
  end
  local gfx = package.loaded["lob.gfx"]
  if not gfx then core.fail(what, "images need the lob program; the module for stock Lua has no pictures") end
  local image, problem = gfx.load_image(files.find(what, source), blocky)
  return image or core.fail(what, ("can't read the image %s: %s"):format(source, problem))
end

---@param file string
---@param options? { smooth: boolean? }
---@return lob.Image
function images.image(file, options)
  return images.load("image", file, core.options("image", options, { { "smooth", "boolean" } }).smooth == false)
end

---@type table<lob.Image, table>
local crops = setmetatable({}, { __mode = "k" })
local MOST_CROPS = 1024 -- of one atlas

--- As image:crop, but kept, since a sprite asks in every frame.
---@param image lob.Image
---@param region any[]
---@return lob.Image
function images.crop(image, region)
  for i, name in ipairs { "x", "y", "width", "height" } do
    core.check("draw", ("crop[%d], its %s,"):format(i, name), region[i], "integer")
  end
  local kept, key = crops[image] or {}, ("%d %d %d %d"):format(table.unpack(region, 1, 4))
  if not kept[key] then
    kept = #kept < MOST_CROPS and kept or {}
    kept[key], kept[#kept + 1], crops[image] = image:crop(table.unpack(region, 1, 4)), key, kept
  end
  return kept[key]
end

return images
