-- A rolling cart fires a ball straight up. Where does the ball come down?
local lob = require "lob"

lob.lesson "From a moving cart"
local speed = lob.param("cart_speed", 3, { min = 0, max = 8, step = 0.5, unit = "m/s" })
local upward = lob.param("ball_speed", 7, { min = 3, max = 12, step = 0.5, unit = "m/s" })
local accel = lob.param("acceleration", 0, { min = -3, max = 3, step = 0.5, unit = "m/s²" })
local HALF = 0.5 -- m: of the cart's length

local world = lob.world { air = 0 }
world:ground { pos = { 0, -0.55 }, ignore = "cart" }
world:ground { pos = { 0, -0.39 }, friction = 0, visible = false } -- bears the cart, as its wheels would
local cart = world:box {
  name = "cart",
  tag = "cart",
  pos = { 0, -0.24 },
  size = { 2 * HALF, 0.3 },
  friction = 0,
  color = "sky",
  trail = 20,
}
lob.draw { dots = { { -0.3, -0.19 }, { 0.3, -0.19 } }, radius = 0.12, color = "black", on = cart }
local ball = world:sphere { preset = "tennis", radius = 0.09, ignore = "cart" }
lob.camera { include = { { 5, 3 }, { 0, -1.8 } } }
lob.show { frame = cart, beside = true, measure = ball, velocity = true, components = true, strobe = true, marks = false }

local seconds = 2 * upward / 9.81
local lead = -accel * seconds ^ 2 / 2
local motion = speed == 0 and (accel == 0 and "stands still" or "starts from rest")
  or ("rolls to the right at %g m/s"):format(speed)
local change = accel ~= 0
    and (", accelerating to the %s at %g m/s²"):format(accel > 0 and "right" or "left", math.abs(accel))
  or speed > 0 and ", steadily"
  or ""
lob.ask(("A cart %s%s. It fires a ball straight up. Where does the ball come down?"):format(motion, change), {
  "To the left of the cart",
  "On the cart",
  "To the right of the cart",
}, { answer = math.abs(lead) <= HALF and 2 or lead < 0 and 1 or 3 })
lob.fire()

cart.vel, cart.accel = lob.vec(speed, 0), lob.vec(accel, 0)
ball:launch { speed, upward }
world:run(seconds)
local off = ball.pos.x - cart.pos.x
local place = ("%.2f m to the %s of the cart's middle"):format(math.abs(off), off < 0 and "left" or "right")
if accel == 0 then
  lob.result(
    "It comes down on the cart.",
    speed == 0 and "The cart stands still, so the ball goes straight up and down, seen from anywhere."
      or ("The ball keeps the cart's %g m/s, so both go %.2f m. From the cart it goes straight up and down."):format(
        speed,
        ball.pos.x
      )
  )
else
  lob.result(
    math.abs(off) <= HALF and ("It comes down on the cart, but %s."):format(place)
      or ("It comes down %s."):format(place),
    ("The ball keeps the %g m/s that it left with, while the cart's velocity changes. They part by ½at² = %.2f m."):format(
      speed,
      math.abs(lead)
    )
  )
end
