-- Hold to see the whole aim line, bounces included, and let go to throw along it. Blow up every barrel.
local lob = require "lob"

local angle = lob.param("angle", 38, { min = -20, max = 85, step = 1, unit = "°" })
local speed = lob.param("speed", 10.5, { min = 3, max = 16, unit = "m/s" })
local HAND, FUSE, BLAST, STOCK = lob.vec(-0.35, 1.55), 2.2, 1.9, 5
local boom, clink = lob.sound { pitch = 60, duration = 0.5 }, lob.sound { pitch = 700, duration = 0.05 }

lob.game { background = { "#1a2238", "#6f7fa8" } }
lob.camera { center = { 7, 3.4 }, width = 19, height = 9.5 }
lob.draw { dots = { { 3, 6.6 } }, radius = 0.5, color = "#e9edf5", behind = true }
for i = -4, 9 do -- a skyline
  local x, height = 2.6 * i, 2 + (i * 7 % 5) * 0.55
  lob.draw {
    polygon = { { x, 0 }, { x + 2.3, 0 }, { x + 2.3, height }, { x, height } },
    color = "#1f2842",
    behind = true,
  }
end
for _, part in ipairs {
  { polygon = { { -1.05, 0 }, { -0.85, 0 }, { -0.75, 0.8 }, { -0.98, 0.8 } }, color = "#3f5d3a" },
  { polygon = { { -0.62, 0 }, { -0.42, 0 }, { -0.6, 0.8 }, { -0.82, 0.8 } }, color = "#3f5d3a" },
  { polygon = { { -1, 0.75 }, { -0.56, 0.75 }, { -0.56, 1.42 }, { -1, 1.42 } }, color = "#5b7f4e" },
  { polygon = { { -0.72, 1.34 }, { -0.64, 1.2 }, { -0.3, 1.46 }, { -0.38, 1.56 } }, color = "#5b7f4e" },
  { dots = { { -0.79, 1.68 } }, radius = 0.22, color = "#3f5d3a" },
  { dots = { { -0.74, 1.6 } }, radius = 0.17, color = "#efc9a0" },
} do
  part.behind = true
  lob.draw(part)
end

local world = lob.world { planar = true }
world:ground { color = "#59627a", friction = 0.8 }
local empty, level, left = world:snapshot(), 0, STOCK
local held, flying, verdict
local watching = true

local function draw_grenade()
  held = left > 0
    and world:sphere { pos = HAND, radius = 0.11, mass = 0.4, bounce = 0.45, rolling = 0.25, color = "#9ad14b" }
  if held then
    held.kind, held.trail = "kinematic", 0.3
  end
end

---@param number integer
local function begin(number)
  world:restore(empty)
  level, left, verdict, flying = number, STOCK, nil, nil
  local ledge, cover = 2.4 + 0.6 * (level % 3), 5 + level % 4 * 0.6
  world:box { pos = { 15, 3 }, size = { 0.6, 6 }, kind = "static", color = "#7c86a0" }
  world:box { pos = { 13.2, ledge }, size = { 3, 0.3 }, kind = "static", color = "#7c86a0" }
  world:box {
    pos = { cover, 0.5 + 0.2 * math.min(level, 6) },
    size = { 0.5, 1 + 0.4 * math.min(level, 6) },
    kind = "static",
    color = "#7c86a0",
  }
  for _, pos in ipairs { { 9.3, 0.35 }, { 10.05, 0.35 }, { 9.65, 1.05 } } do
    local crate = world:box { pos = pos, size = { 0.7, 0.7 }, mass = 3, color = "#c4914f" }
    lob.draw { line = { { -0.3, -0.3 }, { 0.3, 0.3 }, { -0.3, 0.3 }, { 0.3, -0.3 } }, color = "#8a6231", on = crate }
  end
  for _, pos in ipairs { { cover + 1.2, 0.45 }, { 13.9, 0.45 }, { 13.6, ledge + 0.6 } } do
    local barrel = world:box { pos = pos, size = { 0.6, 0.9 }, mass = 20, color = "#d8402e", tag = "barrel" }
    lob.draw { polygon = { { -0.3, -0.1 }, { 0.3, -0.1 }, { 0.3, 0.1 }, { -0.3, 0.1 } }, color = "#ffd166", on = barrel }
  end
  draw_grenade()
end

---@param pos lob.Vec
---@return lob.Body[] pushed
local function blast(pos)
  local pushed, flash =
    world:explode { pos = pos, radius = 4, impulse = 22 },
    lob.draw { dots = { pos }, radius = BLAST, color = "#ffb347aa" }
  lob.burst { pos = pos, count = 60, speed = 7, color = "#ffb347" }
  lob.camera { shake = 0.12 }
  boom:play()
  world:after(0.12, flash.remove)
  for _, body in ipairs(world:overlap { pos = pos, radius = BLAST }) do
    if body.tag == "barrel" then
      local spot = body.pos
      body:remove()
      world:after(0.15, function() blast(spot) end)
    end
  end
  return pushed
end

local function throw()
  flying, held, left = held, nil, watching and left or left - 1
  flying.kind = "dynamic"
  flying:launch(lob.direction(angle) * speed)
  flying:on("hit", function(hit) clink:play(math.min(1, hit.speed / 8)) end)
  world:after(FUSE, function()
    local pos = flying.pos
    flying:remove()
    print(("Went off at x = %.2f m, and pushed %d things"):format(pos.x, #blast(pos)))
    world:after(0.4, function()
      verdict = #world:bodies "barrel" == 0 and "All clear!" or left == 0 and "Out of grenades" or nil
      watching = false
      if not verdict then draw_grenade() end
    end)
  end)
end

---@param pointer lob.Pointer
local function point_at(pointer)
  local reach = (pointer.pos - HAND):with { z = 0 }
  angle, speed = math.deg(math.atan(reach.y, reach.x)), math.min(16, 3 + 1.3 * reach:length())
end

local aiming = false
lob.on("press", function()
  aiming = not verdict
  if verdict then begin(#world:bodies "barrel" == 0 and level + 1 or level) end
end)
lob.on("release", function(pointer)
  point_at(pointer)
  if aiming and held then throw() end
  aiming = false
end)
lob.on("frame", function()
  local WHITE, pointer = "#ffffff", lob.pointer()
  lob.draw { text = "Yard " .. level, anchor = { 0, 0 }, pos = { 22, 38 }, font_size = 24, bold = true, color = WHITE }
  for i = 1, left do
    lob.draw { dots = { { 10 + 20 * i, 60 } }, anchor = { 0, 0 }, radius = 7, color = "#9ad14b" }
  end
  if verdict then lob.draw { text = verdict, anchor = { 0.5, 0.3 }, font_size = 52, bold = true, color = WHITE } end
  local hint = verdict and "Click or tap to go on" or held and "Hold to aim, farther for a harder throw, and let go"
  hint = watching and "Watch this one: it is free" or hint
  if hint then lob.draw { text = hint, anchor = { 0.5, 1 }, pos = { 0, -18 }, font_size = 18, color = WHITE } end
  if not (aiming and held and pointer) then return end
  point_at(pointer)
  held.kind = "dynamic"
  local path = held:predict { vel = lob.direction(angle) * speed, duration = FUSE }
  held.kind = "kinematic"
  lob.draw(path, { color = "#ffffff" })
  lob.draw { circle = path:at(FUSE), radius = BLAST, color = "#ffb347", style = "dashed" }
end)

begin(1)
throw()
world:run(FUSE + 0.4)
