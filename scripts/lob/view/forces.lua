-- The forces on a thrown body at the time shown, for arrows and the free-body diagram.
local core = require "lob.core"

---@class Force
---@field name string
---@field vector lob.Vec

local MOMENT = 1e-6 -- s

local forces = {}

--- The arc's acceleration, or nil within a moment of an impact or of its start.
---@param arc Arc
---@param t number
---@return lob.Vec?
local function measured_accel(arc, t)
  local from = math.max(0, math.min(t, arc.path.duration - MOMENT))
  if from + MOMENT > arc.path.duration then return nil end
  local accel = (select(2, arc.path:at(from + MOMENT)) - select(2, arc.path:at(from))) / MOMENT
  return accel:length() < 1e4 and accel or nil
end

--- Whatever the named forces leave of mass times acceleration is put down to contacts and joints.
---@param view View
---@param arc Arc
---@return Force[] forces, lob.Vec accel
function forces.on(view, arc)
  local pos, vel, t = view:state_on(arc)
  local body, accel = arc.body, measured_accel(arc, t)
  if not body or body.removed then return {}, accel or core.vec(0, 0) end
  local mass, push, thrust = body.mass, body.force, body.thrust
  local _, _, rot, spin = view.canvas:state(body, view.now)
  if type(push) == "function" then push = push(view.now, pos, vel) end
  if type(thrust) == "function" then thrust = thrust(view.now) end
  local weight, drag, lift, applied = core.forces(body, vel, spin or body.spin, (rot or body.rot) * thrust + push)
  local list, net = {}, core.vec(0, 0)
  for _, force in ipairs {
    { name = "weight", vector = weight },
    { name = "drag", vector = drag },
    { name = "lift", vector = lift },
    { name = "push", vector = applied },
  } do
    if force.vector:length() > 1e-6 * mass then list[#list + 1] = force end
    net = net + force.vector
  end
  local rest = accel and accel * mass - net
  if rest and rest:length() > 0.02 * mass + 1e-3 * net:length() then
    list[#list + 1] = { name = "contact", vector = rest }
  end
  return list, accel or net / mass
end

return forces
