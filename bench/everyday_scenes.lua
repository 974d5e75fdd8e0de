-- Small scenes of the kind that people build first.
local lob = require "lob"

local vec = lob.vec

---@class EverydayScene
---@field seconds number
---@field planar? boolean
---@field fill fun(world: lob.World) The world has a ground already.

---@type table<string, EverydayScene>
local everyday_scenes = {}

--- Thirty hinged links fall from level.
---@param world lob.World
local function chain(world)
  local pitch, links = 0.2, {}
  for i = 1, 30 do
    local pin = vec(pitch * (i - 1), 10)
    links[i] = world:capsule { pos = pin + vec(pitch / 2, 0), length = 0.14, radius = 0.03 }
    world:hinge { a = links[i - 1], b = links[i], pos = pin }
  end
end

--- A crate drops on twenty planks, which are roped to each other and to the banks along both edges.
---@param world lob.World
local function bridge(world)
  local planks = {}
  for i = 1, 20 do
    planks[i] = world:box { pos = { 0.5 * i - 0.25, 5 }, size = { 0.4, 0.05, 1 }, mass = 2 }
  end
  for gap = 0, #planks do
    local before, after = planks[gap], planks[gap + 1]
    for _, edge in ipairs { -0.45, 0.45 } do
      local from, to = vec(0.5 * gap - 0.05, 5, edge), vec(0.5 * gap + 0.05, 5, edge)
      world:rope { a = before or from, a_pos = before and from, b = after or to, b_pos = after and to, length = 0.12 }
    end
  end
  world:box { pos = { 5, 5.6 }, size = { 0.8, 0.8, 0.8 }, mass = 80 }
end

--- A ball strikes ten pins, each the hull of six circles of twelve points.
---@param world lob.World
local function bowling(world)
  local heights, radii = { 0, 0.057, 0.114, 0.15, 0.343, 0.381 }, { 0.026, 0.05, 0.0605, 0.058, 0.032, 0.012 }
  local pin = {}
  for i, height in ipairs(heights) do
    for yaw = 30, 360, 30 do
      table.insert(pin, (lob.direction(0, yaw) * radii[i]):with { y = height })
    end
  end
  for rank = 0, 3 do
    for file = -rank / 2, rank / 2 do
      world:hull { points = pin, pos = { 1 + 0.264 * rank, 0, 0.305 * file }, mass = 1.55, bounce = 0.6, friction = 0.3 }
    end
  end
  world:sphere { radius = 0.109, mass = 7, pos = { 0, 0.109, 0.07 }, vel = { 8, 0 }, bounce = 0.6, friction = 0.1 }
end

--- Each bone is hinged at `from` to the earlier bone `parent`, and turns between `min` and `max` degrees.
local SKELETON = {
  { from = vec(0, 1), to = vec(0, 1.45), radius = 0.14, mass = 30 },
  { from = vec(0, 1.6), to = vec(0, 1.7), radius = 0.11, mass = 5, parent = 1, min = -40, max = 40 },
}
for side = -1, 1, 2 do
  local hip, knee, foot = vec(0, 0.95), vec(0.1 * side, 0.5), vec(0.1 * side, 0.08)
  local shoulder, elbow, hand = vec(0, 1.42), vec(0.25 * side, 1.2), vec(0.4 * side, 0.95)
  local thigh, arm = #SKELETON + 1, #SKELETON + 3
  SKELETON[thigh] = { from = hip, to = knee, radius = 0.07, mass = 8, parent = 1, min = -30, max = 100 }
  SKELETON[thigh + 1] = { from = knee, to = foot, radius = 0.06, mass = 4, parent = thigh, min = -130, max = 0 }
  SKELETON[arm] = { from = shoulder, to = elbow, radius = 0.05, mass = 2, parent = 1, min = -120, max = 120 }
  SKELETON[arm + 1] = { from = elbow, to = hand, radius = 0.04, mass = 1.5, parent = arm, min = 0, max = 130 }
end

--- Three dolls are thrown down ten stairs.
---@param world lob.World
local function ragdolls(world)
  for stair = 10, 1, -1 do
    local height = 0.3 * stair
    world:box { kind = "static", pos = { 0.5 * (10 - stair), height / 2 }, size = { 0.5, height, 3 } }
  end
  for doll = 0, 2 do
    local origin, tag, bodies = vec(-doll, 3.1), "doll " .. doll, {}
    for i, bone in ipairs(SKELETON) do
      local along = bone.to - bone.from
      bodies[i] = world:capsule {
        pos = origin + bone.from + along / 2,
        rot = math.deg(math.atan(along.y, along.x)),
        vel = { 4, 1 },
        length = along:length(),
        radius = bone.radius,
        mass = bone.mass,
        tag = tag,
        ignore = tag,
      }
      if bone.parent then
        world:hinge { a = bodies[bone.parent], b = bodies[i], pos = origin + bone.from, min = bone.min, max = bone.max }
      end
    end
  end
end

--- Three hundred lively balls fall through staggered pegs.
---@param world lob.World
local function pachinko(world)
  for row = 0, 7 do
    local stagger = row % 2 == 0 and -0.2 or 0.2
    for column = -7, 7 do
      world:sphere { kind = "static", radius = 0.17, pos = { 0.8 * column + stagger, 1.5 + 0.75 * row } }
    end
  end
  for _, x in ipairs { -6.3, 6.3 } do
    world:box { kind = "static", pos = { x, 5 }, size = { 0.2, 11 } }
  end
  for ball = 1, 300 do
    local x, y = 0.38 * (ball % 30) - 5.5, 8 + 0.4 * math.floor(ball / 30)
    world:sphere { radius = 0.12, bounce = 0.6, pos = { x + 0.05 * math.random(), y } }
  end
end

--- A kinematic slab crushes a wall of sixteen crates.
---@param world lob.World
local function press(world)
  for y = 0.25, 1.75, 0.5 do
    for x = -0.75, 0.75, 0.5 do
      world:box { pos = { x, y }, size = { 0.5, 0.5, 0.5 } }
    end
  end
  world:box { kind = "kinematic", size = { 3, 1, 3 }, pos = { 0, 2.6 }, vel = { 0, -0.5 } }
end

--- Sixty balls are made in the same place.
---@param world lob.World
local function huddle(world)
  local place = vec(0, 1)
  for _ = 1, 60 do
    world:sphere { pos = place }
  end
end

everyday_scenes.chain = { fill = chain, seconds = 3 }
everyday_scenes.bridge = { fill = bridge, seconds = 3 }
everyday_scenes.bowling = { fill = bowling, seconds = 2 }
everyday_scenes.ragdolls = { fill = ragdolls, seconds = 4, planar = true }
everyday_scenes.pachinko = { fill = pachinko, seconds = 4, planar = true }
everyday_scenes.press = { fill = press, seconds = 1 }
everyday_scenes.huddle = { fill = huddle, seconds = 1 }

return everyday_scenes
