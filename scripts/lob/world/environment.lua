-- Published values for where things get thrown. docs/presets.md gives the source of each.
local core = require "lob.core"

-- `planets` lists its names in order, and maps each name to its gravity in m/s².
local environment = { planets = {} }

for _, row in ipairs {
  { "earth", 9.81 },
  { "moon", 1.62 },
  { "mercury", 3.71 },
  { "venus", 8.87 },
  { "mars", 3.72 },
  { "jupiter", 24.9 },
  { "saturn", 10.5 },
  { "uranus", 8.87 },
  { "neptune", 11.15 },
} do
  table.insert(environment.planets, row[1])
  environment.planets[row[1]] = row[2]
end

local GAS = 287.053 -- J/(kg·K), of dry air

--- The standard atmosphere's density in kg/m³, and its temperature in kelvin. That falls 6.5 K a kilometre to 11 km, is
--- steady to 20 km, and rises 1 K a kilometre to 32 km.
---@param altitude number Metres.
---@return number, number
local function standard(altitude)
  local weight, low, high = 9.80665 / GAS, math.min(altitude, 11000), math.max(0, altitude - 20000)
  local density = 1.225 * (1 - 0.0065 * low / 288.15) ^ (weight / 0.0065 - 1)
  density = density * math.exp(-weight * math.max(0, math.min(altitude, 20000) - 11000) / 216.65)
  return density * (1 + 0.001 * high / 216.65) ^ (-weight / 0.001 - 1), 288.15 - 0.0065 * low + 0.001 * high
end

local altitude_rule = { "number", min = -1000, max = 32000 }
local weather_schema = {
  { "altitude", altitude_rule },
  { "temperature", { "number", min = -90, max = 60 } },
  { "humidity", { "number", min = 0, max = 1 } },
}

--- The air's density in kg/m³, at the standard pressure for its altitude. Vapour is by Buck's equation.
---@param given number|lob.Weather An altitude in metres, or that with °C and a relative humidity.
---@return number
function environment.air(given)
  if type(given) ~= "table" then return (standard(core.check("air", "altitude", given, altitude_rule))) end
  local weather = core.options("air", given, weather_schema)
  local density, kelvin = standard(weather.altitude or 0)
  local celsius, pressure = weather.temperature or kelvin - 273.15, density * GAS * kelvin
  local vapour = (weather.humidity or 0) * 611.21 * math.exp((18.678 - celsius / 234.5) * celsius / (257.14 + celsius))
  return density * kelvin / (celsius + 273.15) * (1 - 0.378 * math.min(vapour / pressure, 1))
end

return environment
