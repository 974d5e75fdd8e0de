-- At one speed, can two different angles reach the same place?
local lob = require "lob"

lob.lesson "Range and angle"
local gun = lob.launcher { angle = 30, speed = 15 }
local target = lob.target { x = 22 }
local gravity = lob.planets[lob.param("planet", "earth", { choices = lob.planets })]
local world = lob.world { gravity = gravity, air = 0 }
world:ground { pos = { 0, -lob.presets.cannonball.radius } } -- so that a ball's centre is at 0 when it lands

---@param angle number
---@return lob.Vec landing
local function shoot(angle)
  local ball = world:sphere { preset = "cannonball", pos = gun.pos, sticky = true, tag = "ball", ignore = "ball" }
  ball.name = ("%g°"):format(math.floor(10 * angle + 0.5) / 10)
  ball:launch(lob.direction(angle) * gun.speed)
  return assert(world:run_until(ball, "hit", 600)).pos
end

local rise = gun.vel.y + math.sqrt(gun.vel.y ^ 2 + 2 * gravity * gun.height)
local range = gun.vel.x * rise / gravity
-- Two angles that tie are equally far either side of the line halfway between straight up and the landing place.
local sum = 90 - math.deg(math.atan(gun.height, range))
if range > 0.005 then
  local question = "A ball is fired at %g°. Which other angle, at the same speed, lands it in the same place?"
  lob.ask(
    question:format(gun.angle),
    { answer = math.floor(10 * (sum - gun.angle) + 0.5) / 10, unit = "°", tolerance = 1 }
  )
end
lob.fire()

if rise < 1e-6 then
  return lob.result("It never leaves the ground.", "Give it some speed and aim above level, or raise the launcher.")
end
local landing = shoot(gun.angle)
target:score(landing)
local first = ("%g° lands at %.2f m"):format(gun.angle, math.abs(landing.x))
if range <= 0.005 then
  lob.result(first .. ".", "It has next to no speed sideways, so it comes down by the launcher.")
elseif math.abs(sum - 2 * gun.angle) < 0.1 then
  lob.result(first .. ", and no other angle does.", "This angle goes farthest of all, so it has no partner.")
else
  shoot(sum - gun.angle)
  lob.result(
    ("%s, and so does %.1f°."):format(first, sum - gun.angle),
    ("From %s, angles that add up to %.1f° tie: the steeper one stays up longer, but moves sideways more slowly."):format(
      gun.height == 0 and "the ground" or "this height, for this range",
      sum
    )
  )
end
