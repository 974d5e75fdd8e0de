-- A ball is thrown from a height. Which angle sends it farthest?
local lob = require "lob"

lob.lesson "Off a cliff"
local gun = lob.launcher { height = 12, angle = 60, speed = 12, max_height = 40, cliff = true }
local world = lob.world { air = 0 }
world:ground { pos = { 0, -lob.presets.cannonball.radius } } -- so that a ball's centre is at 0 when it lands
lob.camera { include = { { gun.height + 5, 0 } } }

--- Gives the range.
---@param angle number
---@param name string
---@return number
local function shoot(angle, name)
  if gun.height == 0 and (angle <= 0 or gun.speed == 0) then return 0 end
  local ball =
    world:sphere { name = name, preset = "cannonball", pos = gun.pos, sticky = true, tag = "ball", ignore = "ball" }
  ball:launch(lob.direction(angle) * gun.speed)
  local hit = world:run_until(ball, "hit")
  return hit and math.abs(hit.pos.x) or 0
end

if gun.speed > 0 then
  lob.ask(("A ball is thrown at %g m/s from %g m up. Which angle sends it farthest?"):format(gun.speed, gun.height), {
    "Less than 45°",
    "Exactly 45°",
    "More than 45°",
  }, { answer = gun.height > 0 and 1 or 2 })
end
lob.fire()

local range = shoot(gun.angle, ("%g°"):format(gun.angle))
if gun.speed == 0 then
  return lob.result("With no speed it goes nowhere.", "The angle makes no difference until it has some.")
end
local best = math.deg(math.atan(gun.speed, math.sqrt(gun.speed ^ 2 + 2 * 9.81 * gun.height)))
local named = gun.height > 0 and best >= 44.95 and "just under 45°" or ("%.1f°"):format(best)
local farthest = math.abs(best - gun.angle) < 1e-6 and range or shoot(best, "best")
lob.result(
  ("%g° lands at %.2f m. The best angle, %s, lands at %.2f m."):format(gun.angle, range, named, farthest),
  gun.height == 0 and "From the ground, 45° is best: it shares the speed equally between staying up and going forward."
    or "Less than 45°: the height already gives time in the air, so more of the speed can go forward."
)
