-- The Lua side of making, changing and removing a body. The core takes an image only once it is loaded, so a file's
-- name is turned into one here.
local core = require "lob.core"
local images = require "lob.images"
local session = require "lob.session"
local tables = require "lob.tables"

local bodies = {}

--- world:sphere and its kin.
---@type table<string, function>
bodies.makers = {}

for _, shape in ipairs { "ground", "sphere", "box", "capsule", "hull", "ring", "terrain" } do
  local make = core.world_methods[shape]
  ---@param world lob.World
  ---@param options? lob.BodyOptions
  ---@return lob.Body
  bodies.makers[shape] = function(world, options)
    if type(options) ~= "table" or rawget(options, "image") == nil then return make(world, options) end
    local image = images.load(shape, options.image)
    return make(world, tables.copy(options, { image = image }), shape == "terrain" and image:heights() or nil)
  end
end

local assign = core.body_metatable.__newindex

--- body[key] = value
---@param body lob.Body
---@param key any
---@param value any
function bodies.assign(body, key, value)
  if key == "image" and value ~= nil then value = images.load(body.shape, value) end
  assign(body, key, value)
end

---@param body lob.Body
function bodies.remove(body)
  session.notify("remove", body)
  core.remove(body)
end

return bodies
