-- Published values for where things get thrown. docs/presets.md gives the source of each.
local core = require "lob.core"

-- `planets` lists its names in order, and maps each name to its gravity in m/s².
local environment = { planets = {} }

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
  table.insert(environment.planets, row[1])
  environment.planets[row[1]] = row[2]
end

--- The density of the standard atmosphere, in kg/m³. Temperature falls 6.5 K a kilometre to 11 km, is steady to
--- 20 km, and rises 1 K a kilometre to 32 km.
---@param altitude number Metres.
---@return number
function environment.air(altitude)
  core.check("air", "altitude", altitude, { "number", min = -1000, max = 32000 })
  local weight = 9.80665 / 287.053 -- g/R, in K/m
  local density = 1.225 * (1 - 0.0065 * math.min(altitude, 11000) / 288.15) ^ (weight / 0.0065 - 1)
  density = density * math.exp(-weight * math.max(0, math.min(altitude, 20000) - 11000) / 216.65)
  return density * (1 + 0.001 * math.max(0, altitude - 20000) / 216.65) ^ (-weight / 0.001 - 1)
end

return environment
