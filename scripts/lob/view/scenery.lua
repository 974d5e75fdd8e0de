-- The static bodies. They are listed only when one changes. If they are many or intricate, a window paints them once,
-- on a backdrop that is wider than the picture, and moves that with the camera.
local cast = require "lob.view.cast"
local core = require "lob.core"
local gfx = require "lob.gfx"

local MANY = 100 -- bodies
local MARGIN = 0.2 -- of the picture, on each side of it
local MOST_STRETCH = 1.4 -- of a backdrop, while the camera zooms
local MOST_TOLD = 20 -- bodies: of more, only the box round them all is tried against the scenery

local intricate = { terrain = true, polygon = true, chain = true, mesh = true }

---@class Backdrop
---@field canvas Canvas
---@field scale number Points in a metre.
---@field corners lob.Vec[] Its top left and bottom right.
---@field size string That of the picture.

---@class Scenery
---@field key string What it was listed for.
---@field theme Theme
---@field live Flight[] Those that are painted with the moving bodies.
---@field still Flight[] Those that are painted behind them.
---@field cover { world: lob.World, [integer]: lob.Body } Those that can be seen through.
---@field framed? table As much of `still` as the camera should show. See view/framing.lua.
---@field backdrop? Backdrop
---@field scale? number The camera's, in the last frame.

local scenery = {}

---@param looks Looks
---@return boolean
local function is_clear(looks) return looks.sensor or not looks.visible or (looks.color or 255) % 256 < 255 end

---@param view View
---@param world lob.World
---@param key string
---@return Scenery
local function list(view, world, key)
  local self, statics, heavy =
    { key = key, theme = view.theme, live = {}, still = {}, cover = { world = world } }, {}, false
  for _, body in ipairs(world:bodies()) do
    local looks = view.stage.flights:of(body).looks
    if looks.kind == "static" then
      statics[#statics + 1], heavy = body, heavy or intricate[looks.shape]
      if is_clear(looks) and not looks.sensor or looks.shape == "ground" then table.insert(self.cover, body) end
    end
  end
  for _, flight in ipairs(cast.arrange(view, statics)) do
    local looks = flight.looks
    local plain = looks.land or not (looks.name or looks.image or looks.way or is_clear(looks))
    flight.still = (heavy or #statics >= MANY)
      and (not view.camera.fov or looks.land)
      and plain
      and looks.shape ~= "ground"
    if flight.still then
      flight.low, flight.high = view.canvas:bounds(flight.body)
    end
    table.insert(flight.still and self.still or self.live, flight)
  end
  return self
end

--- Lists the bodies to draw, but for the still scenery, in `stage.cast`.
---@param view View
function scenery.arrange(view)
  local stage, camera = view.stage, view.camera
  if not stage.world then
    stage.cast, stage.scenery = {}, nil
    return
  end
  local moving, edition = core.moving(stage.world)
  local key = ("%d %a %a %s"):format(edition, camera.yaw, camera.pitch, camera.fov)
  local old = stage.scenery
  if not (old and old.key == key and old.theme == view.theme and old.cover.world == stage.world) then
    stage.scenery = list(view, stage.world, key)
  end
  stage.cast = cast.merge(stage.scenery.live, cast.arrange(view, moving))
end

--- What hides arcs. In the side view nothing does.
---@param view View
---@return table?
function scenery.cover(view)
  local self = view.stage.scenery
  return self and not view.camera:is_side_view() and #view.stage.cast < MANY and self.cover or nil
end

---@param view View
---@param self Scenery
---@return Backdrop
local function paint_backdrop(view, self)
  local camera, canvas = view.camera, view.spare_canvas or gfx.canvas()
  local left, top = math.ceil(MARGIN * view.width), math.ceil(MARGIN * view.height)
  local x, y = camera:middle()
  view.spare_canvas = canvas
  canvas:clear(view.width + 2 * left, view.height + 2 * top, view.theme.sky)
  canvas:look(camera.center, camera.right, camera.up, camera.scale, x + left, y + top)
  for _, flight in ipairs(self.still) do
    cast.paint_shape(view, canvas, flight, 1)
  end
  local corners = { (camera:ray(-left, -top)), (camera:ray(view.width + left, view.height + top)) }
  return { canvas = canvas, scale = camera.scale, corners = corners, size = view.width .. " " .. view.height }
end

---@param view View
---@param backdrop Backdrop
---@return number left, number top, number right, number bottom
local function place(view, backdrop)
  local left, top = view.canvas:project(backdrop.corners[1])
  return left, top, view.canvas:project(backdrop.corners[2])
end

---@param view View
---@param self Scenery
---@return boolean
local function backdrop_serves(view, self)
  local backdrop, scale = self.backdrop, view.camera.scale
  if not backdrop or backdrop.size ~= view.width .. " " .. view.height then return false end
  local zooming = view.camera.moving and math.abs(math.log(scale / (self.scale or scale))) > 1e-4
  local left, top, right, bottom = place(view, backdrop)
  return math.abs(math.log(scale / backdrop.scale)) < (zooming and math.log(MOST_STRETCH) or 3e-4)
    and math.max(left, top, view.width - right, view.height - bottom) <= 0
end

---@param view View
function scenery.paint(view)
  local self = view.stage.scenery
  if not (self and self.still[1]) then return end
  if not view.screen or view.paned or view.camera.fov then
    for _, flight in ipairs(self.still) do
      cast.paint_shape(view, view.canvas, flight, 1)
    end
    return
  end
  local backdrop = backdrop_serves(view, self) and self.backdrop or paint_backdrop(view, self)
  self.backdrop, self.scale = backdrop, view.camera.scale
  view.canvas:backdrop(backdrop.canvas, place(view, backdrop))
end

--- Where a box is across and up the picture, in metres: the least and the greatest of each.
---@param camera Camera
---@param low lob.Vec
---@param high lob.Vec
---@return number[]
local function extent(camera, low, high)
  local middle, half, limits = (low + high) / 2, (high - low) / 2, {}
  for i, way in ipairs { camera.right, camera.up } do
    local reach = math.abs(way.x) * half.x + math.abs(way.y) * half.y + math.abs(way.z) * half.z
    limits[2 * i - 1], limits[2 * i] = middle:dot(way) - reach, middle:dot(way) + reach
  end
  return limits
end

--- The still bodies that stand in front of any of these, farthest first, and so must be painted again over them.
---@param view View
---@param others Flight[] Farthest first.
---@return Flight[]
function scenery.in_front(view, others)
  local still, found, boxes = view.stage.scenery and view.stage.scenery.still or {}, {}, {}
  local first = #still + 1
  while first > 1 and others[1] and still[first - 1].depth > others[1].depth do
    first = first - 1
  end
  for i, other in ipairs(still[first] and others or {}) do
    local box, last = extent(view.camera, view.canvas:bounds(other.body)), boxes[MOST_TOLD]
    for k = 1, last and 4 or 0 do
      last[k] = (k % 2 == 1 and math.min or math.max)(last[k], box[k])
    end
    if not last then boxes[i] = box end
  end
  for i = first, #still do
    local flight = still[i]
    if flight.extent_key ~= view.stage.scenery.key then
      flight.extent, flight.extent_key = extent(view.camera, flight.low, flight.high), view.stage.scenery.key
    end
    local own = flight.extent
    for k, box in ipairs(intricate[flight.looks.shape] and {} or boxes) do
      if
        others[k].depth < flight.depth
        and own[1] < box[2]
        and box[1] < own[2]
        and own[3] < box[4]
        and box[3] < own[4]
      then
        found[#found + 1] = flight
        break
      end
    end
  end
  return found
end

return scenery
