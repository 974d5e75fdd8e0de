-- Click anywhere on the court for a shot that tops out 0.6 m above the hoop.
local lob = require "lob"

local distance = lob.param("distance", 4.2, { min = 1, max = 14, step = 0.1, unit = "m" })
local aside = lob.param("aside", 0, { min = -7, max = 7, step = 0.1, unit = "m" })
local steep = lob.param("at_least_45", false)

local hoop = lob.vec(0, 3.05)
local world = lob.world()
world:ground()
world:ring { pos = hoop, radius = 0.2386, tube = 0.01, bounce = 0.3 }
world:box { pos = { 0.41, 3.425 }, size = { 0.04, 1.05, 1.8 }, kind = "static", bounce = 0.6 }
world:box { pos = { 0.9, 3.3 }, size = { 0.94, 0.1, 0.1 }, kind = "static" }
world:box { pos = { 1.43, 1.675 }, size = { 0.12, 3.35, 0.12 }, kind = "static" }
local net =
  world:box { pos = hoop - { 0, 0.3 }, size = { 0.2, 0.02, 0.2 }, kind = "static", sensor = true, visible = false }
for side = -1, 1, 2 do
  lob.draw { line = { hoop + { 0.23 * side, 0 }, hoop + { 0.13 * side, -0.4 } }, width = 1.5, style = "dashed" }
end

---@param from lob.Vec
local function shoot(from)
  local ball = world:sphere {
    pos = from,
    preset = "basketball",
    drag = 0,
    lift = 0,
    bounce = 0.75,
    color = "orange",
    tag = "ball",
  }
  local shot = assert(ball:aim { to = hoop, above = 0.6, overshoot = 0.11 })
  if steep and shot.angle < 45 then shot = assert(ball:aim { to = hoop, angle = 45, overshoot = 0.11 }) end
  ball:apply_impulse(shot.vel * ball.mass)
  ball.spin = shot.vel:cross({ 0, 1 }):unit() * 12 -- backspin

  local scored = false
  ball:on("enter", function(event) scored = scored or (event.other == net and event.vel.y < 0) end)
  world:after(shot.time + 1.2, function()
    local range = (hoop - from):with({ y = 0 }):length()
    print(("From %.1f m, %.2f m/s at %.1f°: %s"):format(range, shot.speed, shot.angle, scored and "in!" or "missed"))
    world:after(1.5, function() ball:remove() end)
  end)
  return shot.time + 1.2
end

lob.on("press", function(pointer)
  local spot = pointer:on_plane() or pointer.pos:with { z = aside } -- the floor is edge on in the side view
  if pointer.button == "left" then shoot(spot:with { x = math.min(spot.x, -0.8), y = 2 }) end
end)

world:run(shoot(lob.vec(-distance, 2, aside)))
