-- Artillery over hills that can be shot away, in a wind that changes every turn. Three hits win.
local lob = require "lob"

local skill = lob.param("skill", 0.5, { min = 0, max = 1, step = 0.05 })
local vec, BLAST, BARREL, FASTEST, INK = lob.vec, 3.5, 2.8, 45, "#3b2a3f"
local boom, pop = lob.sound { pitch = 70, duration = 0.5 }, lob.sound { pitch = 220, duration = 0.1 }

lob.game { background = { "#8d9fd6", "#f3c1a5", "#fde6b8" } }
lob.camera { center = { 0, 19 }, width = 84, height = 44 }
lob.draw { dots = { { 17, 15 } }, radius = 6, color = "#fff6dc", behind = true }
for _, peak in ipairs { { -38, 20 }, { -14, 25 }, { 33, 22 }, { 58, 17 }, { -62, 15 } } do
  local x, height = peak[1], peak[2]
  lob.draw { polygon = { { x - 28, 0 }, { x, height }, { x + 28, 0 } }, color = "#cfa9b0", behind = true }
end
local world = lob.world { planar = true }
local sea = world:ground { color = "#4f86b0" }
local tanks = { { name = "You", x = -31, color = "#1f6fb2" }, { name = "The enemy", x = 31, color = "#c8402f" } }
local land, turn, over, aiming, next_turn
local drift = 0

---@param tank table
---@param way lob.Vec
---@return lob.Vec
local function muzzle(tank, way) return tank.body.pos + { 0, 0.9 } + way:unit() * BARREL end

---@param tank table
---@param lives integer
local function hurt(tank, lives)
  tank.lives = math.max(0, tank.lives - lives)
  print(("%s: hit, %d left."):format(tank.name, tank.lives))
  if tank.lives > 0 or over then return end
  over = tank == tanks[1] and "You lose." or "You win!"
  lob.burst { pos = tank.body.pos, count = 120, speed = 20, duration = 1.5, color = tank.color }
  print(over)
end

---@param point lob.Vec
local function explode(point)
  lob.burst { pos = point, count = 50, speed = 13, duration = 1, color = "#7a5a3a" }
  lob.camera { shake = 0.4 }
  boom:play()
  local flash = lob.draw { dots = { point }, radius = BLAST, color = "#ffb347cc" }
  world:after(0.12, flash.remove)
  land:carve { pos = point, radius = 2.6 }
  for _, tank in ipairs(tanks) do
    if tank.body.pos:distance(point) < BLAST + 1 then hurt(tank, 1) end
  end
end

---@param tank table
---@param way lob.Vec
---@return lob.Body
local function load_shell(tank, way)
  return world:sphere { pos = muzzle(tank, way), radius = 0.35, mass = 16, drag = 0.5, color = INK, trail = 0.7 }
end

---@param tank table
---@param shell lob.Body
---@param vel lob.Vec
local function fire(tank, shell, vel)
  turn = nil
  pop:play()
  shell:launch(vel)
  shell:on("hit", function(hit)
    shell:remove()
    if hit.other == sea then lob.burst { pos = hit.point, count = 30, speed = 9, color = "#ffffff" } end
    if hit.other ~= sea then explode(hit.point) end
    world:after(1, function() next_turn(tank == tanks[1] and 2 or 1) end)
  end)
end

---@param whose integer
function next_turn(whose)
  turn = not over and whose or nil
  if turn == 1 then world.wind = vec(math.random(-12, 12), 0) end
  if turn ~= 2 then return end
  -- The enemy solves the shot exactly, and then its hand shakes.
  local enemy = tanks[2]
  for angle = 45, 80, 5 do
    enemy.way = lob.direction(180 - angle)
    local shell = load_shell(enemy, enemy.way)
    local shot = shell:aim { to = tanks[1].body, angle = angle, avoid = angle < 80 }
    if shot then return fire(enemy, shell, shot.vel * (1 + (1 - skill) * 0.4 * (math.random() - 0.5))) end
    shell:remove()
  end
  next_turn(1)
end

local function begin()
  local phase, ridge, outline = 6.28 * math.random(), 8 + 10 * math.random(), {}
  for i = 0, 80 do
    local x = i / 80 - 0.5
    outline[i + 1] =
      { 80 * x, (1 - (2 * x) ^ 16) * (8 + 1.2 * math.sin(17 * x + phase) + ridge * math.exp(-45 * x * x)) - 0.2 }
  end
  if land then land:remove() end
  land = world:polygon { points = outline, kind = "static", depth = 4, color = "#7d9a52", friction = 2 }
  for i, tank in ipairs(tanks) do
    if tank.body then tank.body:remove() end
    local spot = assert(world:raycast({ tank.x, 99 }, { 0, -1 })).point + { 0, 1.6 }
    local body =
      world:box { pos = spot, size = { 3.4, 1.4 }, mass = 900, friction = 2, fixed_rotation = true, visible = false }
    lob.draw { dots = { { 0, 0.7 } }, radius = 0.95, color = tank.color, on = body }
    lob.draw { polygon = { { -1.9, -0.2 }, { 1.9, -0.2 }, { 1.4, 0.7 }, { -1.4, 0.7 } }, color = tank.color, on = body }
    lob.draw {
      dots = { { -1.35, -0.35 }, { -0.45, -0.35 }, { 0.45, -0.35 }, { 1.35, -0.35 } },
      radius = 0.5,
      color = INK,
      on = body,
    }
    body:on("hit", function(hit) return hit.other == sea and tank.lives > 0 and hurt(tank, 3) end)
    tank.body, tank.lives, tank.way = body, 3, lob.direction(i == 1 and 45 or 135)
  end
  over = nil
  next_turn(1)
end

---@param pointer lob.Pointer
---@return lob.Vec
local function aim(pointer)
  local reach = (pointer.pos - tanks[1].body.pos - { 0, 0.9 }):with { z = 0 }
  reach = reach:with { y = math.max(reach.y, 0.1) }
  return reach:unit() * math.min(FASTEST, 1.5 * reach:length())
end

lob.on("press", function()
  aiming = turn == 1
  if over then begin() end
end)
lob.on("release", function(pointer)
  if aiming and turn == 1 then fire(tanks[1], load_shell(tanks[1], aim(pointer)), aim(pointer)) end
  aiming = false
end)
lob.on("frame", function(frame)
  local wind, pointer = world.wind.x, lob.pointer()
  drift = drift + wind * frame.dt / 3
  for i, height in ipairs { 33, 37, 30 } do
    local at = vec((drift + 43 * i) % 130 - 65, height)
    lob.draw {
      dots = { at, at + { 2.2, 0.7 }, at + { 4.4, 0 }, at + { 2.2, -0.3 } },
      radius = 1.7,
      color = "#fbeee6",
      behind = true,
    }
  end
  if turn == 1 and pointer then
    local vel = aim(pointer)
    local path = assert(lob.fly {
      from = muzzle(tanks[1], vel),
      vel = vel,
      duration = 0.5,
      mass = 16,
      radius = 0.35,
      drag = 0.5,
      wind = world.wind,
    })
    tanks[1].way = vel:unit()
    lob.draw { dots = path:points(7), radius = 0.22, color = INK }
  end
  for _, tank in ipairs(tanks) do
    local base, tip, half =
      tank.body.pos + { 0, 0.9 }, muzzle(tank, tank.way) - tank.way * 0.4, tank.way:cross { 0, 0, 0.22 }
    lob.draw { polygon = { base - half, tip - half, tip + half, base + half }, color = INK, behind = true }
    local hearts = ("♥"):rep(tank.lives) .. ("♡"):rep(3 - tank.lives)
    lob.draw {
      text = hearts,
      anchor = { tank.x < 0 and 0.1 or 0.86, 0 },
      pos = { 0, 42 },
      font_size = 28,
      color = tank.color,
    }
  end
  lob.draw {
    text = ("Wind %g m/s"):format(math.abs(wind)),
    anchor = { 0.5, 0 },
    pos = { 0, 34 },
    font_size = 20,
    bold = true,
    color = INK,
  }
  local gust = wind == 0 and 0 or 8 * wind + 26 * wind / math.abs(wind)
  lob.draw { arrow = { gust, 0 }, anchor = { 0.5, 0 }, pos = { -gust / 2, 52 }, width = 4, color = INK }
  if over then lob.draw { text = over, anchor = { 0.5, 0.3 }, font_size = 52, bold = true, color = INK } end
  local hint = over and "Click or tap to play again"
    or turn == 1 and "Point the gun, farther for more power, and let go"
  if hint then lob.draw { text = hint, anchor = { 0.5, 1 }, pos = { 0, -16 }, font_size = 18, color = "#ffffff" } end
end)

begin()
