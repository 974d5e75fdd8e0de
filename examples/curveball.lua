-- Pitches that leave the hand alike, and differ only in their spin.
local lob = require "lob"

local MPH, RPM, PLATE = 0.44704, math.pi / 30, 16.8 -- m from the hand
local speed = lob.param("speed", 80, { min = 60, max = 100, step = 1, unit = "mph" }) * MPH
local spin = lob.param("spin", 2500, { min = 0, max = 3500, step = 100, unit = "rpm" }) * RPM
local tilt = math.rad(lob.param("tilt", 30, { min = -90, max = 90, step = 5, unit = "°" }))

lob.camera { yaw = 62, pitch = 8 }
lob.show { marks = false }
local world = lob.world()
world:ground()
local zone = { { PLATE, 0.5, -0.22 }, { PLATE, 1.1, -0.22 }, { PLATE, 1.1, 0.22 }, { PLATE, 0.5, 0.22 } }
lob.draw { polygon = zone, color = "#0072b233" }
world:box { kind = "static", pos = { 0, 0.05 }, size = { 1.2, 0.1, 1.2 }, color = "brown" } -- the mound

local curve = { backspin = -spin * math.cos(tilt), sidespin = spin * math.sin(tilt) }
local shot = assert(lob.solve {
  preset = "baseball",
  from = { 0, 1.8 },
  to = { PLATE, 0.65 },
  speed = speed,
  backspin = curve.backspin,
  sidespin = curve.sidespin,
})

--- Gives where it crosses the plate.
---@param name string
---@param turn { backspin: number, sidespin: number }
---@return lob.Vec
local function pitch(name, turn)
  local ball = world:sphere { name = name, preset = "baseball", pos = shot.from, tag = "ball", ignore = "ball" }
  ball.backspin, ball.sidespin = turn.backspin, turn.sidespin
  ball:launch(shot.vel)
  return (ball:predict({ duration = shot.time }):at(shot.time))
end

local plain = pitch("no spin", { backspin = 0, sidespin = 0 })
local off = pitch("curveball", curve) - plain
pitch("backspin", { backspin = spin, sidespin = 0 })
lob.show { rate = 0.25 }
world:run(shot.time)
lob.show { time = shot.time }
local side = off.z < 0 and "left" or "right"
print(
  ("The curveball drops %.0f cm more than one with no spin, and breaks %.0f cm %s."):format(
    -100 * off.y,
    100 * math.abs(off.z),
    side
  )
)
