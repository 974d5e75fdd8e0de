-- Artillery over hills, in a wind that changes every turn. Click to set the shot; three hits win.
local lob = require "lob"

local skill = lob.param("skill", 0.5, { min = 0, max = 1, step = 0.05 })
local vec, WIDTH, CELLS, BLAST = lob.vec, 80, 80, 3.5
local boom = lob.sound { pitch = 70, duration = 0.5 }

lob.camera { center = { 0, 22 }, width = WIDTH }
lob.show { marks = false, grid = false }
local world, heights = lob.world { planar = true }, {}
world:ground { pos = { 0, -0.5 } }
local tanks = { { name = "You", x = -32, color = "blue" }, { name = "The enemy", x = 32, color = "red" } }
local land, turn, over

--- Lays the land afresh, and sets each tank on it.
local function build()
  if land then land:remove() end
  land = world:terrain { heights = heights, size = { WIDTH, 1, 4 } }
  for _, tank in ipairs(tanks) do
    if tank.body then tank.body:remove() end
    local spot = assert(world:raycast({ tank.x, 99 }, { 0, -1 })).point
    tank.body = world:box { pos = spot + { 0, 0.5 }, size = { 2.6, 1.2 }, kind = "static", color = tank.color }
    tank.muzzle = spot + { 0, 1.6 }
  end
end

---@param tank table
---@return lob.Body
local function load_shell(tank)
  return world:sphere { pos = tank.muzzle, radius = 0.3, mass = 12, drag = 0.5, color = tank.color }
end

local next_turn

---@param shell lob.Body
---@param point lob.Vec
local function explode(shell, point)
  shell:remove()
  lob.burst { pos = point, count = 40, speed = 12, duration = 1 }
  lob.camera { shake = 0.5 }
  boom:play()
  for i, height in ipairs(heights) do
    local off = (i - 1) * WIDTH / CELLS - WIDTH / 2 - point.x
    if math.abs(off) < 2.5 then
      heights[i] = math.max(-0.5, math.min(height, point.y - 0.6 * math.sqrt(2.5 ^ 2 - off ^ 2)))
    end
  end
  for i, tank in ipairs(tanks) do
    if tank.body.pos:distance(point) < BLAST then
      tank.lives = tank.lives - 1
      print(("%s: hit, %d left."):format(tank.name, tank.lives))
      if tank.lives == 0 then over = (i == 1 and "You lose." or "You win!") .. " Click to play again." end
    end
  end
  build()
  if over then print(over) end
end

---@param shell lob.Body
---@param vel lob.Vec
local function fire(shell, vel)
  local whose = turn
  turn = nil
  shell:launch(vel)
  shell:on("hit", function(hit) explode(shell, hit.point) end)
  world:spawn(function()
    while not shell.removed do
      world:wait(0.2)
    end
    world:wait(0.8)
    if not over then next_turn(3 - whose) end
  end)
end

---@param whose integer
function next_turn(whose)
  turn = whose
  if whose == 1 then world.wind = vec(math.random(-12, 12), 0) end
  if whose == 1 then return end
  -- The enemy solves the shot exactly, and then its hand shakes.
  local shell = load_shell(tanks[2])
  local shot = shell:aim { to = tanks[1].body, avoid = true } or assert(shell:aim { to = tanks[1].body, angle = 60 })
  fire(shell, shot.vel * (1 + (1 - skill) * 0.2 * (math.random() - 0.5) * 2))
end

local function begin()
  local phase, ridge = 6.28 * math.random(), 8 + 10 * math.random()
  for i = 0, CELLS do
    local x = i / CELLS - 0.5
    local shore = 1 - (2 * x) ^ 16
    heights[i + 1] = shore * (7 + 2 * math.sin(17 * x + phase) + ridge * math.exp(-45 * x * x)) - 0.5
  end
  tanks[1].lives, tanks[2].lives, over = 3, 3, nil
  build()
  next_turn(1)
end

---@param pointer lob.Pointer
---@return lob.Vec
local function aim(pointer)
  local reach = (pointer.pos - tanks[1].muzzle):with { z = 0 }
  return reach:unit() * math.min(45, 1.5 * reach:length())
end

lob.on("press", function(pointer)
  if over then return begin() end
  if turn == 1 then fire(load_shell(tanks[1]), aim(pointer)) end
end)
lob.on("frame", function()
  local wind, pointer = world.wind.x, lob.pointer()
  lob.draw {
    arrow = { wind, 0 },
    pos = { -wind / 2, 38 },
    color = "blue",
    font_size = 20,
    label = over or ("wind %g m/s"):format(math.abs(wind)),
  }
  for _, tank in ipairs(tanks) do
    lob.draw {
      text = ("♥"):rep(tank.lives) .. ("♡"):rep(3 - tank.lives),
      pos = tank.muzzle - { 0, 5.5 },
      color = tank.color,
      font_size = 20,
    }
  end
  if turn ~= 1 or not pointer then return end
  local vel = aim(pointer)
  lob.draw {
    arrow = vel / 1.5,
    pos = tanks[1].muzzle,
    color = "blue",
    label = ("%.1f m/s at %.0f°"):format(vel:length(), vel:angle()),
  }
end)

begin()
