-- Numbers as they are shown.
local format = {}

--- Three or four significant figures, and never an exponent at everyday sizes.
---@param value number
---@return string
function format.plain(value)
  local size = math.abs(value)
  if size < 5e-7 then return "0" end
  if size >= 1e7 or size < 1e-3 then return ("%.2g"):format(value) end
  local text = (
    "%."
    .. (size >= 1000 and 0 or size >= 100 and 1 or size >= 0.5 and 2 or size >= 0.05 and 3 or 4)
    .. "f"
  ):format(value)
  return (text:gsub("^%-", "−"))
end

---@param metres number
---@return string
function format.length(metres)
  if math.abs(metres) >= 5000 then return format.plain(metres / 1000) .. " km" end
  if math.abs(metres) < 0.2 and math.abs(metres) >= 5e-7 then return format.plain(metres * 100) .. " cm" end
  return format.plain(metres) .. " m"
end

--- A number that was chosen rather than measured, with no zeros after it.
---@param value any
---@param unit? string
---@return string
function format.exact(value, unit)
  if type(value) == "boolean" then return value and "on" or "off" end
  local text = type(value) == "number" and ("%.10g"):format(value + 0):gsub("^%-0$", "0"):gsub("^%-", "−")
    or value:gsub("_", " ")
  return unit and text .. (unit == "°" and "" or " ") .. unit or text
end

--- The smallest of 1, 2, 5, 10, 20, ... times a power of ten that is at least `least`.
---@param least number
---@return number
function format.round_step(least)
  local power = 10 ^ math.floor(math.log(least, 10))
  return power * (least <= power and 1 or least <= 2 * power and 2 or least <= 5 * power and 5 or 10)
end

return format
