-- The Lua side of making, changing and removing a body. The core takes an image only once it is loaded, so a file's
-- name is turned into one here.
local core = require "lob.core"
local events = require "lob.world.events"
local files = require "lob.files"
local images = require "lob.images"
local runner = require "lob.world.runner"
local session = require "lob.session"
local tables = require "lob.tables"

local bodies = {}

local MOST_MESH_MEGABYTES = 512

---@param file any
---@return string?
local function read_mesh(file)
  if type(file) ~= "string" then return nil end
  local bytes, problem = files.read(files.find("mesh", file), MOST_MESH_MEGABYTES)
  return bytes or core.fail("mesh", "can't read " .. problem)
end

--- world:sphere and its kin.
---@type table<string, function>
bodies.makers = {}

for _, shape in ipairs {
  "ground",
  "sphere",
  "box",
  "capsule",
  "hull",
  "ring",
  "terrain",
  "cylinder",
  "polygon",
  "chain",
  "mesh",
  "compound",
} do
  local make = core.world_methods[shape]
  ---@param world lob.World
  ---@param options? lob.BodyOptions
  ---@return lob.Body
  bodies.makers[shape] = function(world, options)
    if type(options) ~= "table" then return make(world, options) end
    local bytes = shape == "mesh" and read_mesh(rawget(options, "file")) or nil
    if rawget(options, "image") == nil then return make(world, options, bytes) end
    local image = images.load(shape, options.image)
    return make(world, tables.copy(options, { image = image }), shape == "terrain" and image:heights() or bytes)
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

--- It leaves every sensor first, while it can still be read. A handler of that may remove it.
---@param body lob.Body
function bodies.remove(body)
  if getmetatable(body) ~= "lob.body" or body.removed then return core.remove(body) end -- for its error
  runner.call(body.world, events.part, body.world, body)
  if body.removed then return end
  session.notify("remove", body)
  core.remove(body)
end

local attach = core.body_methods.attach

--- The core forgets an attached body's trail, so the stage is given the chance to keep it.
---@param body lob.Body
---@param parent lob.Body
function bodies.attach(body, parent)
  local is_free = getmetatable(body) == "lob.body" and not body.removed and not body.parent
  if is_free and getmetatable(parent) == "lob.body" then session.notify("remove", body) end
  attach(body, parent)
end

return bodies
