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
  local world, mass = body.world, body.mass
  local _, _, rot, spin = view.canvas:state(body, view.now)
  local airflow, pressure = vel - world.wind, world.air * body.area / 2
  local push, thrust = body.force, body.thrust
  if type(push) == "function" then push = push(view.now, pos, vel) end
  if type(thrust) == "function" then thrust = thrust(view.now) end
  local list, net = {}, core.vec(0, 0)
  for _, force in ipairs {
    { name = "weight", vector = world.gravity * (body.gravity_scale * mass) },
    { name = "drag", vector = airflow * -(pressure * body.drag * airflow:length() + mass * body.damping) },
    { name = "lift", vector = (spin or body.spin):cross(airflow) * (pressure * body.lift * body.radius) },
    { name = "push", vector = body.accel * mass + push + (rot or body.rot) * thrust },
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
