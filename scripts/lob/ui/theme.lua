-- Colours, as 0xRRGGBBAA. The series are Okabe and Ito's, which colour-blind readers can tell apart.

---@class Theme
---@field name string
---@field sky integer
---@field grid integer
---@field axis integer
---@field earth integer
---@field edge integer
---@field outline integer
---@field solid integer Static and kinematic bodies.
---@field crate integer Dynamic bodies other than balls.
---@field text integer
---@field faint integer
---@field panel integer
---@field hover integer
---@field accent integer
---@field struck integer
---@field alarm integer
---@field velocity integer
---@field acceleration integer
---@field force integer
---@field momentum integer
---@field right integer A right answer.
---@field series integer[]

local theme = {}

---@type Theme
theme.light = {
  name = "light",
  sky = 0xFAFBFDFF,
  grid = 0xE9EDF2FF,
  axis = 0xB7C0CBFF,
  earth = 0xE6E9DFFF,
  edge = 0xD0D7DEFF,
  outline = 0x7D8873FF,
  solid = 0xC9D1DAFF,
  crate = 0xE3C08DFF,
  text = 0x1F2730FF,
  faint = 0x5F6B78FF,
  panel = 0xFFFFFFFF,
  hover = 0xE8EEF5FF,
  accent = 0x0072B2FF,
  struck = 0xE69F00FF,
  alarm = 0xB3261EFF,
  velocity = 0x008A64FF,
  acceleration = 0xB0568CFF,
  force = 0xC44F00FF,
  momentum = 0x5B4FC4FF,
  right = 0x007A58FF,
  series = { 0x0072B2FF, 0xD55E00FF, 0x009E73FF, 0xCC79A7FF, 0xE69F00FF, 0x56B4E9FF },
}

---@type Theme
theme.dark = {
  name = "dark",
  sky = 0x14181EFF,
  grid = 0x20262EFF,
  axis = 0x47525FFF,
  earth = 0x242B27FF,
  edge = 0x3A434EFF,
  outline = 0x7E8C7CFF,
  solid = 0x4A5563FF,
  crate = 0xA98756FF,
  text = 0xE9EEF3FF,
  faint = 0x9BA7B4FF,
  panel = 0x1D232BFF,
  hover = 0x2C3540FF,
  accent = 0x56B4E9FF,
  struck = 0xF0C442FF,
  alarm = 0xFF8A80FF,
  velocity = 0x35CFA0FF,
  acceleration = 0xE79BC6FF,
  force = 0xFF9350FF,
  momentum = 0xADA4FFFF,
  right = 0x35CFA0FF,
  series = { 0x56B4E9FF, 0xF58237FF, 0x2BC79AFF, 0xDB8FB9FF, 0xF0E442FF, 0x7C9BFFFF },
}

---@param color integer
---@param alpha number From 0 to 1.
---@return integer
function theme.fade(color, alpha) return color - math.ceil(color % 256 * (1 - alpha)) end

local darker, remembered = {}, 0

---@param color integer
---@return integer
function theme.darken(color)
  if darker[color] then return darker[color] end
  if remembered > 4000 then
    darker, remembered = {}, 0
  end
  local dark = color
  for _, place in ipairs { 0x100, 0x10000, 0x1000000 } do
    dark = dark - math.floor(math.floor(dark / place) % 256 / 4) * place
  end
  darker[color], remembered = dark, remembered + 1
  return dark
end

return theme
