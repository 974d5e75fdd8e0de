-- Pull back, read the dots and let go: knock out every red imp with three stones.
local lob = require "lob"

local vec, SLING, POWER, REACH = lob.vec, lob.vec(0, 2.6), 10, 1.8
local thud, crack = lob.sound { pitch = 110 }, lob.sound { pitch = 520, duration = 0.1 }
local fanfare = lob.sound { pitch = 880, duration = 0.6 }
-- A tower is its place, its floors, and the floors that hold an imp.
---@type [number, integer, integer[]][][]
local levels = {
  { { 13, 2, { 1 } } },
  { { 11, 1, { 1 } }, { 16, 3, { 2 } } },
  { { 10, 4, {} }, { 15, 2, { 0, 2 } } },
  { { 9, 2, { 2 } }, { 13, 4, { 1 } }, { 18, 1, { 0, 1 } } },
}

lob.game { background = { "#6db7e8", "#d9f0fb" } }
lob.camera { center = { 8.5, 4.6 }, width = 26, height = 13 }
for _, hill in ipairs { { -2, -9, 13, "#b3d9c4" }, { 21, -11, 16, "#b3d9c4" }, { 9, -14, 16, "#9dcfa5" } } do
  lob.draw { dots = { { hill[1], hill[2] } }, radius = hill[3], color = hill[4], behind = true }
end
for _, at in ipairs { vec(1, 8.3), vec(13, 9), vec(19, 7.4) } do
  lob.draw {
    dots = { at, at + { 0.8, 0.25 }, at + { 1.6, 0 }, at + { 0.8, -0.1 } },
    radius = 0.6,
    color = "#ffffff",
    behind = true,
  }
end
local FORKS = { SLING + { -0.35, 0.15 }, SLING + { 0.35, 0.15 } }
for _, limb in ipairs { { vec(0, 0), vec(0, 1.6) }, { vec(0, 1.5), FORKS[1] }, { vec(0, 1.5), FORKS[2] } } do
  local half = vec(0.1, 0)
  lob.draw {
    polygon = { limb[1] - half, limb[1] + half, limb[2] + half, limb[2] - half },
    color = "#7a4b24",
    behind = true,
  }
end

local world = lob.world { planar = true }
world:ground { color = "#6fae4f", friction = 0.8 }
local empty = world:snapshot()
local level, stones, score, banked = 1, 0, 0, 0
local stone, grabbed, verdict

---@param options lob.BodyOptions
---@param strength number The impulse that breaks it, in N·s.
---@param points integer
---@return lob.Body
local function piece(options, strength, points)
  options.trail, options.friction = 0, 0.7
  local body = world:box(options)
  body:on("hit", function(hit)
    if hit.impulse:length() < strength then return thud:play(math.min(1, hit.speed / 15)) end
    score = score + points
    lob.burst { pos = body.pos, color = body.color }
    lob.camera { shake = 0.08 }
    crack:play()
    body:remove()
  end)
  return body
end

local function load_stone()
  stone = stones > 0 and world:sphere { pos = SLING, radius = 0.26, mass = 5, kind = "kinematic", color = "#66707a" }
end

---@param number integer
local function begin(number)
  world:restore(empty)
  level, stones, score, verdict = (number - 1) % #levels + 1, 3, banked, nil
  for _, tower in ipairs(levels[level]) do
    local x, floors, imps = tower[1], tower[2], tower[3]
    for floor = 0, floors - 1 do
      piece({ pos = { x - 0.7, 1.4 * floor + 0.6 }, size = { 0.25, 1.2 }, color = "#d9a45b" }, 14, 10)
      piece({ pos = { x + 0.7, 1.4 * floor + 0.6 }, size = { 0.25, 1.2 }, color = "#d9a45b" }, 14, 10)
      piece({ pos = { x, 1.4 * floor + 1.3 }, size = { 1.9, 0.2 }, color = "#b9803c" }, 18, 10)
    end
    for _, floor in ipairs(imps) do
      local imp =
        piece({ pos = { x, 1.4 * floor + 0.3 }, size = { 0.6, 0.6 }, color = "#e0453a", tag = "imp" }, 2.5, 100)
      lob.draw { dots = { { -0.14, 0.08 }, { 0.12, 0.08 } }, radius = 0.1, color = "#ffffff", on = imp }
      lob.draw { dots = { { -0.17, 0.08 }, { 0.09, 0.08 } }, radius = 0.045, color = "#222222", on = imp }
      lob.draw { line = { { -0.12, -0.15 }, { 0.1, -0.12 } }, color = "#222222", on = imp }
    end
  end
  load_stone()
end

---@return lob.Vec
local function pull()
  local pointer = lob.pointer()
  local back = grabbed and pointer and (grabbed - pointer.pos):with { z = 0 } or vec()
  return back:unit() * math.min(back:length(), REACH)
end

---@param back lob.Vec
local function fire(back)
  local flying = stone
  stone, stones = nil, stones - 1
  flying.pos = SLING - back
  flying.kind, flying.bounce, flying.rolling, flying.trail = "dynamic", 0.2, 0.4, 0.25
  flying:launch(back * POWER)
  world:after(0.4, load_stone)
  world:after(6, function() flying:remove() end)
end

local function judge()
  if #world:bodies "imp" == 0 then
    score = score + 150 * stones
    verdict, banked = level == #levels and "All cleared!" or "Cleared!", score
    fanfare:play()
    print(("Level %d cleared with %d points."):format(level, score))
  elseif stones == 0 and world.energy.kinetic < 0.5 then
    verdict = "Out of stones"
  end
end

lob.on("press", function(pointer)
  if verdict then return begin(#world:bodies "imp" == 0 and level + 1 or level) end
  grabbed = pointer.pos
end)
lob.on("release", function()
  if stone and not verdict and pull():length() > 0.3 then fire(pull()) end
  grabbed = nil
end)
lob.on("frame", function()
  if not verdict then judge() end
  local INK, back = "#1d3a52", stone and pull() or vec()
  lob.draw { text = "Level " .. level, anchor = { 0, 0 }, pos = { 22, 38 }, font_size = 24, bold = true, color = INK }
  lob.draw { text = tostring(score), anchor = { 0.5, 0 }, pos = { 0, 38 }, font_size = 24, bold = true, color = INK }
  for i = 1, stones do
    lob.draw { dots = { { 8 + 24 * i, 62 } }, anchor = { 0, 0 }, radius = 9, color = "#66707a" }
  end
  if verdict then lob.draw { text = verdict, anchor = { 0.5, 0.3 }, font_size = 52, bold = true, color = INK } end
  local hint = verdict and "Click or tap to go on"
    or stones == 3 and not grabbed and "Drag back from anywhere, and let go"
  if hint then lob.draw { text = hint, anchor = { 0.5, 0.3 }, pos = { 0, 40 }, font_size = 20, color = INK } end

  local pouch = SLING - back
  if stone and stone.pos ~= pouch then stone.pos = pouch end
  lob.draw { line = { FORKS[1], pouch - back:unit() * 0.26, FORKS[2] }, color = "#4a2c14", width = 4, behind = true }
  if back:length() <= 0.3 then return end
  local path = assert(lob.fly { from = pouch, vel = back * POWER, duration = 0.6 })
  lob.draw { dots = { table.unpack(path:points(10), 2) }, radius = 0.07, color = INK }
end)

begin(1)
