-- A camera that frames the action until someone takes it in hand.
local core = require "lob.core"

local vec = core.vec

---@class Box
---@field x number
---@field y number
---@field w number
---@field h number

---@class Camera
---@field center lob.Vec
---@field scale number Points in a metre.
---@field yaw number
---@field pitch number
---@field fov? number Degrees from the top of its area to the bottom, if it has perspective.
---@field right lob.Vec
---@field up lob.Vec
---@field area Box The part of the picture that the scene should fill.
---@field headroom number Points at the top of that to keep clear when framing.
---@field by_hand boolean
---@field placed boolean It has framed something before.
---@field moving boolean
---@field carrier? { body: lob.Body, pos: lob.Vec } What it rides on, and where that was.
local Camera = {}
Camera.__index = Camera

---@return Camera
function Camera.new()
  local self =
    setmetatable({ center = vec(0, 0), scale = 50, headroom = 0, area = { x = 0, y = 0, w = 1, h = 1 } }, Camera)
  self:turn(0, 0)
  return self
end

---@param yaw number Degrees; positive moves the viewer toward +x.
---@param pitch number Degrees; positive looks down.
function Camera:turn(yaw, pitch)
  self.yaw, self.pitch = yaw, math.max(-90, math.min(90, pitch))
  self.right = core.direction(0, yaw)
  self.up = core.direction(self.pitch, yaw - 90):cross(self.right)
end

---@return boolean
function Camera:is_side_view() return self.yaw == 0 and self.pitch == 0 and not self.fov end

--- Metres from the eye to the centre; 0 with no perspective.
---@return number
function Camera:distance() return self.fov and self.area.h / 2 / self.scale / math.tan(math.rad(self.fov) / 2) or 0 end

--- Points in a metre at a place.
---@param pos lob.Vec
---@return number
function Camera:scale_at(pos)
  if not self.fov then return self.scale end
  return self.scale / math.max(1 - (pos - self.center):dot(self.right:cross(self.up)) / self:distance(), 0.01)
end

--- Makes a canvas see through it.
---@param canvas Canvas
---@param shift? lob.Vec
---@param floor? number Everything is drawn at this height.
function Camera:aim(canvas, shift, floor)
  local x, y = self:middle()
  canvas:look(self.center + (shift or vec()), self.right, self.up, self.scale, x, y, self:distance(), floor)
end

---@return number x, number y
function Camera:middle() return self.area.x + self.area.w / 2, self.area.y + self.area.h / 2 end

--- The place under a point of the picture, the way the viewer is looking, and a place far in front of everything.
---@param x number
---@param y number
---@return lob.Vec pos, lob.Vec direction, lob.Vec origin
function Camera:ray(x, y)
  local middle_x, middle_y = self:middle()
  local pos = self.center + self.right * ((x - middle_x) / self.scale) + self.up * ((middle_y - y) / self.scale)
  if self:is_side_view() then pos = pos:with { z = 0 } end
  local direction = self.up:cross(self.right)
  local eye = self.center - direction * self:distance()
  if self.fov then return pos, (pos - eye):unit(), eye end
  return pos, direction, pos - direction * (10 * self.area.w / self.scale + 100)
end

---@param dx number
---@param dy number
function Camera:pan(dx, dy)
  self.center, self.by_hand = self.center - self.right * (dx / self.scale) + self.up * (dy / self.scale), true
end

---@param dx number
---@param dy number
function Camera:orbit(dx, dy) self:turn(self.yaw - 0.25 * dx, self.pitch + 0.25 * dy) end

--- Keeps the place under the given point still.
---@param factor number
---@param x? number
---@param y? number
function Camera:zoom(factor, x, y)
  local middle_x, middle_y = self:middle()
  local dx, dy = (x or middle_x) - middle_x, (y or middle_y) - middle_y
  self:pan(-dx, -dy)
  self.scale = math.max(1e-6, math.min(1e7, self.scale * factor))
  self:pan(dx, dy)
end

--- The centre and scale that show a box, with a low throw set low in the picture rather than in the middle.
---@param low lob.Vec
---@param high lob.Vec
---@param most? number The largest scale to give.
---@return lob.Vec center, number scale
function Camera:fit(low, high, most)
  local size = high - low
  ---@param axis lob.Vec
  ---@return number
  local function extent(axis) return math.abs(axis.x) * size.x + math.abs(axis.y) * size.y + math.abs(axis.z) * size.z end
  local width, height = extent(self.right), extent(self.up)
  if math.max(width, height) < 1e-6 then width = 4 end
  local room_x, room_y =
    self.area.w - math.min(150, self.area.w * 0.16),
    math.max(self.area.h - self.headroom - 110, (self.area.h - self.headroom) * 0.72)
  local scale = math.max(1e-9, math.min(room_x / width, room_y / height, most or math.huge))
  if self.fov then -- what is near looks larger
    local per_metre = self.area.h / 2 / math.tan(math.rad(self.fov) / 2)
    return (low + high) / 2, per_metre / (per_metre / scale + extent(self.right:cross(self.up)) / 2)
  end
  local spare = self.pitch == 0 and room_y / scale - height or 0
  return (low + high) / 2 + self.up * (0.45 * spare + self.headroom / 2 / scale), scale
end

--- Moves with a body since the last call, by hand or not. With none it stays.
---@param body? lob.Body
---@param pos? lob.Vec
function Camera:ride(body, pos)
  if pos and self.carrier and self.carrier.body == body then self.center = self.center + pos - self.carrier.pos end
  self.carrier = body and pos and { body = body, pos = pos }
end

--- Glides toward a centre and a scale.
---@param center lob.Vec
---@param scale number
---@param seconds number
function Camera:approach(center, scale, seconds)
  local off = center:distance(self.center) * self.scale + 500 * math.abs(math.log(scale / self.scale))
  self.moving = self.placed and off > 0.3 and seconds < math.huge
  local share = self.moving and 1 - math.exp(-7 * seconds) or 1
  self.center, self.scale = self.center:lerp(center, share), 1 / (1 / self.scale + (1 / scale - 1 / self.scale) * share)
  self.placed = true
end

return Camera
