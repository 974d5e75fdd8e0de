-- Fire anything, with any gravity, air, wind, spin and bounce, and measure what happens.
local lob = require "lob"

lob.lesson "Free lab"
local gun = lob.launcher { angle = 60, speed = 15 }
local target = lob.target { x = 15, max_x = 100 }
local object = lob.param("object", "cannonball", { choices = lob.presets })
local usual = lob.presets[object]

--- A control that goes back to the object's own value when the object is changed.
---@param name string
---@param default number
---@param most number
---@param unit? string
---@return number
local function trait(name, default, most, unit)
  return lob.param(
    name,
    default,
    { min = tonumber(("%.1g"):format(default / 20)), max = most, unit = unit, follows = "object" }
  )
end

local mass = trait("mass", usual.mass, 5 * usual.mass, "kg")
local diameter = trait("diameter", 2 * usual.radius, 12 * usual.radius, "m")
local gravity = lob.param("gravity", 9.81, { min = 1, max = 25, step = 0.01, unit = "m/s²" })
local air = lob.param("air", false)
local altitude = lob.param("altitude", 0, { min = 0, max = 5000, step = 100, unit = "m" })
local drag = trait("drag", usual.drag, 1.5)
local wind = lob.param("wind", 0, { min = -20, max = 20, step = 0.5, unit = "m/s" })
local spin = lob.param("backspin", 0, { min = -200, max = 200, step = 5, unit = "rad/s" })
local bounce = lob.param("bounce", 0, { min = 0, max = 1, step = 0.05 })

local world = lob.world { gravity = gravity, air = air and lob.air(altitude) or 0, wind = { wind, 0 } }
world:ground { pos = { 0, -diameter / 2 } } -- so that its centre is at 0 when it lands
local ball =
  world:sphere { preset = object, pos = gun.pos, mass = mass, radius = diameter / 2, bounce = bounce, trail = 120 }
if drag ~= usual.drag then ball.drag = drag end
if air and wind ~= 0 then
  lob.draw { arrow = { wind / 5, 0 }, pos = { 7, gun.height + 6 }, color = "sky", label = "wind" }
end
lob.camera { include = { { 0, 8 } } }
lob.fire()

ball.spin = lob.vec(0, 0, spin)
ball:launch(gun.vel)
if gun.height == 0 and gun.vel.y < 1e-6 then
  return lob.result("It never leaves the ground.", "Give it some speed and aim above level, or raise the launcher.")
end
local hit = world:run_until(ball, "hit", 100)
if not hit then return lob.result "It is still in the air after 100 s." end
target:score(hit.pos)
local highest = ball.path.apex.y
for _ = 1, 5 do
  if ball.vel.y < 0.5 or not world:run_until(ball, "hit", 20) then break end
end
local idle = not air and (wind ~= 0 or altitude ~= 0 or drag ~= usual.drag or spin ~= 0)
lob.result(
  ("Range %.2f m%s, in %.2f s. Highest point %.2f m."):format(
    math.abs(hit.pos.x),
    hit.pos.x < -0.005 and " behind the launcher" or "",
    hit.time,
    highest
  ),
  ("It lands at %.1f m/s.%s"):format(
    hit.vel:length(),
    idle and " The air is off, so wind, altitude, drag and spin do not change the flight." or ""
  )
)
