-- The type definitions against the bindings.
local check = require "check"
local lob = require "lob"

local interface = require "interface"

return {
  ["the type definitions name just what the bindings have"] = function()
    local classes, core = interface.declared(), require "lob.core"
    local methods = {
      lob = lob,
      ["lob.Vec"] = core.vector_methods,
      ["lob.World"] = core.world_methods,
      ["lob.Body"] = core.body_methods,
      ["lob.Rot"] = core.rotation_methods,
      ["lob.Path"] = core.path_methods,
      ["lob.Joint"] = core.joint_methods,
      ["lob.Attractor"] = core.attractor_methods,
      ["lob.Column"] = core.column_methods,
    }
    local own = { size = "box", length = "capsule", tube = "ring", depth = "chain", heights = "terrain" }
    local keys = { chain = { points = { { 0, 0 }, { 1, 0 } } }, terrain = { heights = { 0, 1 } } }
    for class, object in pairs(interface.instances()) do
      local listed = " " .. table.concat(classes[class], " ") .. " "
      for name in pairs(methods[class] or {}) do
        check.contains(listed, " " .. name .. " ")
      end
      for _, name in ipairs(class ~= "lob.Joint" and classes[class] or {}) do
        local holder = class == "lob.Body" and own[name] and object.world[own[name]](object.world, keys[own[name]])
          or object
        assert(holder[name] ~= nil or class == "lob.Body", class .. " has no " .. name) -- an unknown field of a body raises
      end
    end
  end,
}
