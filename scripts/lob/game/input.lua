-- The pointer, keys and frames. With no window the handlers are kept and never called.
local core = require "lob.core"
local listeners = require "lob.listeners"
local session = require "lob.session"

local input = {}

local names = { "press", "release", "move", "wheel", "key", "keyup", "axis", "frame" }

local Pointer = {}
Pointer.__index = Pointer

--- Where the pointer's ray meets a plane: the level one through the origin, unless another is given.
---@param self lob.Pointer
---@param point? lob.Vector
---@param normal? lob.Vector
---@return lob.Vec?
Pointer.on_plane = core.public(function(self, point, normal)
  if getmetatable(self) ~= Pointer then core.fail("on_plane", "call it with a colon, as in pointer:on_plane()") end
  local through = core.check("on_plane", "point", point or { 0, 0 }, "vector")
  local across = core.check("on_plane", "normal", normal or { 0, 1 }, "vector"):unit()
  local slope = self.direction:dot(across)
  if math.abs(slope) < 1e-3 then return nil end
  local point_on = self.pos + self.direction * ((through - self.pos):dot(across) / slope)
  return not (self.perspective and (point_on - self.origin):dot(self.direction) < 0) and point_on or nil
end)

--- Makes a table with `x`, `y` and a ray into a pointer.
---@param fields table
---@return lob.Pointer
function input.as_pointer(fields) return setmetatable(fields, Pointer) end

---@param name lob.InputName
---@param fn function
---@return lob.Handle
function input.on(name, fn)
  listeners.check("on", name, names)
  return listeners.add(session.current.handlers, name, fn)
end

---@return lob.Pointer?
function input.pointer() return session.current.pointer end

---@param name string
---@return boolean
function input.down(name)
  session.current.polled[core.check("down", "the key", name, "string")] = true
  return session.current.held[name] == true
end

local axes = { "choice", choices = { "leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger", "wheel" } }

---@param name string
---@return number
function input.axis(name) return session.current.axes[core.check("axis", "the axis", name, axes)] or 0 end

--- What is under the pointer.
---@param world lob.World
---@param pointer? lob.Pointer
---@return lob.Body?, lob.RayHit?
function input.pick(world, pointer)
  core.clock(world, "pick", 0)
  pointer = pointer or session.current.pointer
  if pointer and getmetatable(pointer) ~= Pointer then
    core.fail("pick", "needs a pointer, got " .. core.describe(pointer))
  end
  local found = pointer and world:raycast(pointer.origin, pointer.direction)
  return found and found.body, found
end

return input
