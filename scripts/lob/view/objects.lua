-- How the presets look: each is a few flat shapes in a circle of radius 1, with x ahead and y up.
local core = require "lob.core"

local objects = {}

--- A disc {x, y, radius}, a convex polygon or a line, in one colour.
---@class Stroke
---@field color integer
---@field disc? number[]
---@field polygon? number[]
---@field line? number[]

--- Points along an ellipse, between two angles in degrees.
---@param x number
---@param y number
---@param across number
---@param up number
---@param from? number
---@param to? number
---@return number[]
local function oval(x, y, across, up, from, to)
  local points = {}
  from, to = from or 0, to or 360
  for i = 0, 20 do
    local angle = math.rad(from + (to - from) * i / 20)
    points[2 * i + 1], points[2 * i + 2] = x + across * math.cos(angle), y + up * math.sin(angle)
  end
  return points
end

---@param left number
---@param bottom number
---@param right number
---@param top number
---@param color integer
---@return Stroke
local function block(left, bottom, right, top, color)
  return { polygon = { left, bottom, right, bottom, right, top, left, top }, color = color }
end

---@param fill integer
---@param edge integer
---@param ... Stroke
---@return Stroke[]
local function ball(fill, edge, ...)
  return { { disc = { 0, 0, 1 }, color = edge }, { disc = { 0, 0, 0.91 }, color = fill }, ... }
end

--- Two seams, like brackets back to back.
---@param color integer
---@return Stroke, Stroke
local function seams(color)
  return { line = oval(-1.15, 0, 0.8, 0.8, -52, 52), color = color }, {
    line = oval(1.15, 0, 0.8, 0.8, 128, 232),
    color = color,
  }
end

--- Discs in a ring.
---@param count integer
---@param distance number
---@param radius number
---@param color integer
---@return Stroke ...
local function spots(count, distance, radius, color)
  local list = {}
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    list[i] = { disc = { distance * math.cos(angle), distance * math.sin(angle), radius }, color = color }
  end
  return table.unpack(list)
end

local WHITE, INK, GREY, SKIN = 0xFFFFFFFF, 0x23282FFF, 0x77818CFF, 0xC68B5EFF

---@type table<string, { pointed: boolean?, least: number?, [integer]: Stroke }> A pointed one faces the way that it flies.
local looks = {
  baseball = ball(WHITE, GREY, seams(0xD0342CFF)),
  tennis = ball(0xD5E83AFF, 0x7F8F12FF, seams(WHITE)),
  golf = ball(WHITE, GREY, { disc = { 0, 0, 0.12 }, color = 0xB9C2CCFF }, spots(7, 0.55, 0.12, 0xB9C2CCFF)),
  ping_pong = ball(0xFFB347FF, 0xC77700FF, { disc = { 0.45, 0, 0.14 }, color = 0xC77700FF }),
  soccer = ball(WHITE, INK, { disc = { 0, 0, 0.3 }, color = INK }, spots(5, 0.76, 0.22, INK)),
  basketball = ball(
    0xE8742AFF,
    INK,
    { line = { -0.95, 0, 0.95, 0 }, color = INK },
    { line = { 0, -0.95, 0, 0.95 }, color = INK },
    seams(INK)
  ),
  cannonball = ball(0x3B424BFF, GREY, { disc = { -0.33, 0.36, 0.2 }, color = 0x9AA4AFFF }),
  pumpkin = {
    block(-0.1, 0.7, 0.14, 1.15, 0x4C7A2BFF),
    { polygon = oval(0, 0, 1.05, 0.9), color = 0xF08A1CFF },
    { line = oval(0, 0, 0.65, 0.86), color = 0xB85C08FF },
    { line = oval(0, 0, 0.22, 0.86), color = 0xB85C08FF },
  },
  football = {
    pointed = true,
    { polygon = { -1.6, 0, -1, -0.66, 0, -0.92, 1, -0.66, 1.6, 0, 1, 0.66, 0, 0.92, -1, 0.66 }, color = 0x8A4B22FF },
    { line = { -0.6, 0, 0.6, 0 }, color = WHITE },
    { line = { -0.35, -0.25, -0.35, 0.25 }, color = WHITE },
    { line = { 0, -0.25, 0, 0.25 }, color = WHITE },
    { line = { 0.35, -0.25, 0.35, 0.25 }, color = WHITE },
  },
  shell = {
    pointed = true,
    { polygon = { -1.5, -0.6, 0.4, -0.6, 1.1, -0.38, 1.7, 0, 1.1, 0.38, 0.4, 0.6, -1.5, 0.6 }, color = 0x6B7548FF },
    block(-1.2, -0.6, -0.9, 0.6, 0xC9A24BFF),
  },
  human = {
    pointed = true,
    least = 14,
    block(-1.9, -0.28, -0.5, 0.24, 0x2F4A73FF),
    block(-0.6, -0.36, 0.7, 0.34, 0xD55E00FF),
    { disc = { 1.05, 0.16, 0.4 }, color = SKIN },
    block(0.4, -0.42, 1.9, -0.2, SKIN),
  },
  piano = {
    least = 17,
    block(-1, -1, 1, 0.8, 0x4A3426FF),
    block(-0.8, 0.2, 0.8, 0.62, 0x6B4C38FF),
    block(-0.9, -0.34, 0.9, 0.04, WHITE),
    block(-0.62, -0.18, -0.48, 0.04, INK),
    block(-0.32, -0.18, -0.18, 0.04, INK),
    block(0.16, -0.18, 0.3, 0.04, INK),
    block(0.46, -0.18, 0.6, 0.04, INK),
  },
  car = {
    least = 15,
    { polygon = { -1.3, 0, 1, 0, 0.5, 0.62, -0.9, 0.62 }, color = 0xC8352BFF },
    { polygon = { -1, 0.05, 0.72, 0.05, 0.4, 0.5, -0.75, 0.5 }, color = 0xBFE3F7FF },
    { polygon = { -1.8, -0.65, 1.8, -0.65, 1.8, -0.15, 1, 0.05, -1.8, 0.05 }, color = 0xC8352BFF },
    { disc = { -1.05, -0.62, 0.38 }, color = INK },
    { disc = { 1.1, -0.62, 0.38 }, color = INK },
    { disc = { -1.05, -0.62, 0.16 }, color = GREY },
    { disc = { 1.1, -0.62, 0.16 }, color = GREY },
  },
}

local nouns = { tennis = "tennis ball", golf = "golf ball", soccer = "soccer ball", ping_pong = "ping-pong ball" }

--- What to call a body: by its name, or as its preset, or by its shape and number.
---@param flight Flight
---@return string
function objects.name(flight)
  local preset = flight.looks and flight.looks.preset
  return flight.body.name or nouns[preset] or preset or tostring(flight.body)
end

--- Draws a ball as its preset looks, unless it has no such look or is too small to show one. In a lesson or a
--- game none is.
---@param view View
---@param flight Flight
---@return boolean drawn
function objects.paint(view, flight)
  local own = flight.looks
  local look = own.radius and not own.color and not own.image and looks[own.preset]
  local pos, vel, rot = view:state(flight.body)
  local radius = look
      and pos
      and math.max(own.radius * view.camera:scale_at(pos), view.stage.title and (look.least or 11) or 0)
    or 0
  local least = view.stage.game and 0 or 7
  if not (look and radius >= least and pos and vel and rot) then return false end
  local canvas, camera = view.canvas, view.camera
  local ahead = look.pointed and vel:length() > 1e-3 and vel or rot * core.vec(1, 0)
  local angle = math.atan(ahead:dot(camera.up), ahead:dot(camera.right))
  local cos, sin, x, y = radius * math.cos(angle), radius * math.sin(angle), canvas:project(pos)
  for _, stroke in ipairs(look) do
    local points, flat = stroke.disc or stroke.polygon or stroke.line or {}, {}
    for i = 1, #points - 1, 2 do
      flat[i], flat[i + 1] = x + points[i] * cos - points[i + 1] * sin, y - points[i] * sin - points[i + 1] * cos
    end
    if stroke.disc then canvas:disc(flat[1], flat[2], points[3] * radius, stroke.color) end
    if stroke.polygon then canvas:polygon(flat, stroke.color) end
    if stroke.line then canvas:line(flat, stroke.color, math.max(1, 0.08 * radius)) end
  end
  return true
end

return objects
