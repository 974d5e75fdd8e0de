-- How deeply bodies overlap, worked out from their poses alone: spheres, capsules, boxes and a level ground.
local vec = require("lob").vec

local CAPSULE_BALLS = 33 -- along a capsule; one four radii long is then dented by 0.1% of its width

--- A box with rounded edges. A sphere is one with no sides.
---@class Solid
---@field centre lob.Vec
---@field axes lob.Vec[]
---@field half number[] Along each axis.
---@field radius number

---@class Outline
---@field body lob.Body
---@field solids Solid[]
---@field centre lob.Vec
---@field reach number From the centre to its farthest point.
---@field size number Its least width.

local overlap = {}

---@param body lob.Body
---@return Outline
local function outline_of(body)
  local pos, rot = body.pos, body.rot
  local axes = { rot * vec(1, 0, 0), rot * vec(0, 1, 0), rot * vec(0, 0, 1) }
  if body.shape == "box" or body.shape == "ground" then
    local size = body.shape == "box" and body.size or vec(1e4, 1e4, 1e4)
    local centre = body.shape == "box" and pos or pos - axes[2] * (size.y / 2)
    local solid = { centre = centre, axes = axes, half = { (size / 2):unpack() }, radius = 0 }
    return {
      body = body,
      solids = { solid },
      centre = centre,
      reach = size:length() / 2,
      size = math.min(size:unpack()),
    }
  end
  assert(body.shape == "sphere" or body.shape == "capsule", "there is no outline for a " .. body.shape)
  local solids, length = {}, body.shape == "capsule" and body.length or 0
  for i = 1, length > 0 and CAPSULE_BALLS or 1 do
    local centre = pos + axes[1] * (length * ((i - 1) / (CAPSULE_BALLS - 1) - 0.5))
    solids[i] = { centre = centre, axes = axes, half = { 0, 0, 0 }, radius = body.radius }
  end
  return { body = body, solids = solids, centre = pos, reach = length / 2 + body.radius, size = 2 * body.radius }
end

--- Negative when they are apart.
---@param ball Solid
---@param other Solid
---@return number
local function ball_depth(ball, other)
  local offset, outside, inside = ball.centre - other.centre, 0, math.huge
  for i, axis in ipairs(other.axes) do
    local beyond = math.abs(offset:dot(axis)) - other.half[i]
    outside, inside = outside + math.max(beyond, 0) ^ 2, math.min(inside, -beyond)
  end
  return ball.radius + other.radius - math.sqrt(outside) + math.max(inside, 0)
end

--- The least overlap of their shadows on the six face normals and the nine crossings of their edges.
---@param a Solid
---@param b Solid
---@return number
local function box_depth(a, b)
  local directions, least = {}, math.huge
  for i = 1, 3 do
    table.insert(directions, a.axes[i])
    table.insert(directions, b.axes[i])
    for j = 1, 3 do
      local across = a.axes[i]:cross(b.axes[j])
      if across:length() > 1e-6 then table.insert(directions, across:unit()) end
    end
  end
  for _, direction in ipairs(directions) do
    local depth = -math.abs((a.centre - b.centre):dot(direction))
    for i = 1, 3 do
      depth = depth + a.half[i] * math.abs(a.axes[i]:dot(direction)) + b.half[i] * math.abs(b.axes[i]:dot(direction))
    end
    least = math.min(least, depth)
  end
  return least
end

---@param first Outline
---@param second Outline
---@return number
local function depth_between(first, second)
  local deepest = 0
  for _, a in ipairs(first.solids) do
    for _, b in ipairs(second.solids) do
      deepest =
        math.max(deepest, a.radius > 0 and ball_depth(a, b) or b.radius > 0 and ball_depth(b, a) or box_depth(a, b))
    end
  end
  return deepest
end

---@param outline Outline
---@return number
local function size_if_moving(outline) return outline.body.kind == "dynamic" and outline.size or math.huge end

--- The deepest overlap of any pair, as a share of the least width of its smaller dynamic body.
---@param bodies lob.Body[]
---@param exempt? fun(a: lob.Body, b: lob.Body): boolean Pairs that pass through each other.
---@return number
function overlap.worst(bodies, exempt)
  local outlines, worst = {}, 0
  for i, body in ipairs(bodies) do
    local a = outline_of(body)
    for _, b in ipairs(outlines) do
      if a.centre:distance(b.centre) < a.reach + b.reach and not (exempt and exempt(a.body, b.body)) then
        worst = math.max(worst, depth_between(a, b) / math.min(size_if_moving(a), size_if_moving(b)))
      end
    end
    outlines[i] = a
  end
  return worst
end

return overlap
