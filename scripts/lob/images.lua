-- lob.image, and the images that bodies and drawings name by their files.
local core = require "lob.core"
local files = require "lob.files"

local images = {}

---@param what string
---@param source any A file's name, or an image.
---@return lob.Image
function images.load(what, source)
  if getmetatable(source) == "lob.image" then return source end
  if type(source) ~= "string" then
    core.fail(what, "image must be a file's name or a lob.image, got " .. core.describe(source))
  end
  local gfx = package.loaded["lob.gfx"]
  if not gfx then core.fail(what, "images need the lob program; the module for stock Lua has no pictures") end
  local image, problem = gfx.load_image(files.find(what, source))
  return image or core.fail(what, ("can't read the image %s: %s"):format(source, problem))
end

---@param file string
---@return lob.Image
function images.image(file) return images.load("image", file) end

return images
