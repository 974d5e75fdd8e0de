-- Golf shots with lift and drag that depend on spin, beside what the professionals' tour measures.
local lob = require "lob"

local MPH, RPM, YARD = 0.44704, math.pi / 30, 0.9144
local altitude = lob.param("altitude", 0, { min = 0, max = 3000, step = 50, unit = "m" })
local temperature = lob.param("temperature", 15, { min = 0, max = 40, step = 1, unit = "°C" })
local headwind = lob.param("headwind", 0, { min = -10, max = 10, step = 0.5, unit = "m/s" })
local air = lob.air { altitude = altitude, temperature = temperature }

-- TrackMan's PGA Tour averages for 2023: the ball's speed in mph, its angle, its spin in rpm, and its carry in yards.
local bag = {
  { club = "driver", speed = 171, angle = 10.4, spin = 2545, carry = 282, color = "blue" },
  { club = "5-wood", speed = 156, angle = 9.7, spin = 4322, carry = 236, color = "red" },
  { club = "5-iron", speed = 135, angle = 11.9, spin = 5280, carry = 199, color = "green" },
  { club = "8-iron", speed = 118, angle = 17.8, spin = 8078, carry = 164, color = "purple" },
  { club = "wedge", speed = 104, angle = 23.7, spin = 9316, carry = 142, color = "orange" },
}

for _, shot in ipairs(bag) do
  local path = assert(lob.fly {
    preset = "golf",
    speed = shot.speed * MPH,
    angle = shot.angle,
    backspin = shot.spin * RPM,
    air = air,
    wind = { -headwind, 0 },
  })
  lob.draw(path, { color = shot.color, marks = false })
  lob.draw {
    line = { { shot.carry * YARD, 0 }, { shot.carry * YARD, 9 } },
    color = shot.color,
    width = 3,
    label = "tour " .. shot.club,
  }
  print(("%s: %.0f yards, and %d on the tour"):format(shot.club, path.range / YARD, shot.carry))
end
