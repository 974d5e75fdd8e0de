-- Published values for things that get thrown, and for where. docs/presets.md gives the source of each.
local core = require "lob.core"

-- Each table lists its names in order, and maps each name to its values.
local presets = { projectiles = {}, planets = {} }

for _, row in ipairs {
  { "baseball", mass = 0.145, radius = 0.0366, drag = 0.35, lift = 1 },
  { "basketball", mass = 0.62, radius = 0.12, drag = 0.5, lift = 1, hollow = true },
  { "golf", mass = 0.0459, radius = 0.02135, drag = 0.25, lift = 1.2 },
  { "soccer", mass = 0.43, radius = 0.11, drag = 0.25, lift = 1, hollow = true },
  { "tennis", mass = 0.0577, radius = 0.03305, drag = 0.55, lift = 1, hollow = true },
  { "ping_pong", mass = 0.0027, radius = 0.02, drag = 0.47, lift = 1, hollow = true },
  { "football", mass = 0.41, radius = 0.085, drag = 0.05 },
  { "cannonball", mass = 17.6, radius = 0.09, drag = 0.47 },
  { "shell", mass = 42, radius = 0.075, drag = 0.06 },
  { "pumpkin", mass = 5, radius = 0.185, drag = 0.6 },
  { "human", mass = 70, radius = 0.25, drag = 0.6 },
  { "piano", mass = 400, radius = 1.1, drag = 1.2 },
  { "car", mass = 2000, radius = 1, drag = 0.55 },
} do
  local name = table.remove(row)
  table.insert(presets.projectiles, name)
  presets.projectiles[name] = row
end

for _, row in ipairs {
  { "earth", 9.81 },
  { "moon", 1.62 },
  { "mercury", 3.71 },
  { "venus", 8.77 },
  { "mars", 3.72 },
  { "jupiter", 24.9 },
  { "saturn", 10.5 },
  { "uranus", 7.8 },
  { "neptune", 11.8 },
} do
  table.insert(presets.planets, row[1])
  presets.planets[row[1]] = row[2]
end

--- The density of the standard atmosphere, in kg/m³. Temperature falls 6.5 K a kilometre to 11 km, is steady to
--- 20 km, and rises 1 K a kilometre to 32 km.
---@param altitude number Metres.
---@return number
function presets.air(altitude)
  core.check("air", "altitude", altitude, { "number", min = -1000, max = 32000 })
  local weight = 9.80665 / 287.053 -- g/R, in K/m
  local density = 1.225 * (1 - 0.0065 * math.min(altitude, 11000) / 288.15) ^ (weight / 0.0065 - 1)
  density = density * math.exp(-weight * math.max(0, math.min(altitude, 20000) - 11000) / 216.65)
  return density * (1 + 0.001 * math.max(0, altitude - 20000) / 216.65) ^ (-weight / 0.001 - 1)
end

return presets
