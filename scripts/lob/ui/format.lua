-- Numbers as they are shown.
local format = {}

local raised = { ["-"] = "⁻", ["+"] = "" }
for digit, mark in ipairs { "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁰" } do
  raised[tostring(digit % 10)] = mark
end

--- As 2.50×10⁷.
---@param value number
---@return string
local function scientific(value)
  local digits, sign, power = ("%.2e"):format(value):match "^(.-)e(.)0*(.+)$"
  return digits and digits:gsub("^%-", "−") .. "×10" .. (sign .. power):gsub(".", raised) or tostring(value)
end

--- Three or four significant figures, and never an exponent at everyday sizes.
---@param value number
---@return string
function format.plain(value)
  local size = math.abs(value)
  if size < 5e-7 then return "0" end
  if size >= 1e6 or size < 1e-3 then return scientific(value) end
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

--- The unit in which to give times of about this length, and the seconds in it.
---@param seconds number
---@return string, number
function format.time_unit(seconds)
  if seconds >= 3 * 86400 then return "days", 86400 end
  if seconds >= 5 * 3600 then return "h", 3600 end
  if seconds >= 1000 then return "min", 60 end
  return "s", 1
end

--- As a clock shows it.
---@param seconds number
---@param rate? number In slow motion there are more decimals.
---@return string
function format.clock(seconds, rate)
  local unit, length = format.time_unit(seconds)
  return ((rate or 1) < 0.05 and "%.4f %s" or "%.2f %s"):format(seconds / length, unit)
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
