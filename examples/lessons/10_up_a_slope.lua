-- A ball is fired up a hillside. Which angle sends it farthest?
local lob = require "lob"

lob.lesson "Up a slope"
local slope = lob.param("slope", 30, { min = -45, max = 60, step = 1, unit = "°" })
local gun = lob.launcher { angle = 45, speed = 15, fixed = true }
local world, up = lob.world { air = 0 }, lob.direction(slope)
world:ground { pos = lob.direction(slope - 90) * lob.presets.cannonball.radius, rot = slope }
lob.camera { include = { up * 14, { 0, 8 } } }
lob.show { marks = false }

--- Gives the distance along the slope.
---@param angle number
---@param name string
---@return number
local function shoot(angle, name)
  if angle <= slope then return 0 end
  local ball = world:sphere { name = name, preset = "cannonball", sticky = true, tag = "ball", ignore = "ball" }
  ball:launch(lob.direction(angle) * gun.speed)
  local hit = world:run_until(ball, "hit")
  return hit and hit.pos:length() or 0
end

local best = 45 + slope / 2
local ground = slope == 0 and "is level" or ("%s at %g°"):format(slope > 0 and "rises" or "falls", math.abs(slope))
lob.ask(
  ("The ground %s. Which angle above the horizontal sends a ball farthest along it?"):format(ground),
  { answer = best, unit = "°", tolerance = 1 }
)
lob.fire()

if gun.speed == 0 then
  return lob.result("With no speed it goes nowhere.", "The angle makes no difference until it has some.")
end
local own = shoot(gun.angle, ("%g°"):format(gun.angle))
local first = gun.angle <= slope and ("%g° points into the ground."):format(gun.angle)
  or ("%g° goes %.2f m."):format(gun.angle, own)
lob.result(
  ("%s The best angle, %g°, goes %.2f m."):format(first, best, gun.angle == best and own or shoot(best, "best")),
  ("The best aim is halfway between the ground and straight up: (%g° + 90°) / 2 = %g°."):format(slope, best)
)
