-- The whole interface, for tests that go through all of it.
local lob = require "lob"

local interface = {}

--- One value of each class.
function interface.instances()
  local world = lob.world()
  world:ground()
  local ball = world:sphere { pos = { 0, 0.11 }, vel = { 1, -1 }, bounce = 0.5 }
  local shot, throws = lob.solve { to = { 3, 0 } }, lob.sweep { speed = lob.span(1, 2, 3), angle = 9 }
  return {
    lob = lob,
    ["lob.Vec"] = lob.vec(1, 2),
    ["lob.Rot"] = lob.rot(10),
    ["lob.World"] = world,
    ["lob.Body"] = ball,
    ["lob.Path"] = shot.path,
    ["lob.Shot"] = shot,
    ["lob.Joint"] = world:hinge { a = world:box { pos = { 4, 2 } } },
    ["lob.Attractor"] = lob.world():attractor { strength = 1 },
    ["lob.Sweep"] = throws,
    ["lob.Column"] = throws.range,
    ["lob.Sound"] = lob.sound { duration = 0.001 },
    ["lob.Snapshot"] = world:snapshot(),
    ["lob.Handle"] = world:after(0.01, os.time),
  }
end

--- The names that each class of the type definitions has.
function interface.declared()
  local classes, current = {}, {}
  for line in io.lines "scripts/types/lob.lua" do
    local class, field = line:match "^%-%-%-@class ([%w.]+)", line:match "^%-%-%-@field ([%w_]+)"
    if class then
      current = {}
      classes[class] = current
    end
    if field then table.insert(current, field) end
  end
  return classes
end

return interface
