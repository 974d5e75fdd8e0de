-- Bank the ball past the moving bars into the golden face. Click to throw; Enter throws the solver's shot.
local lob = require "lob"

local vec, START, FACES = lob.vec, lob.vec(1.5, 1.5), { "right", "up", "down", "left" }
local GOLD = "#ffd23f"
local ping, chime = lob.sound { pitch = 330, duration = 0.08 }, lob.sound { pitch = 990, duration = 0.5 }

lob.camera { center = { 8, 5.2 }, width = 18, height = 12 }
lob.game { background = { "#20303f", "#33506a" } }
lob.draw { polygon = { { 0, 0 }, { 16, 0 }, { 16, 9 }, { 0, 9 } }, color = "#1f5a57", behind = true }
lob.draw { dots = { START }, radius = 0.55, color = "#ffffff22", behind = true }
local world = lob.world { planar = true }
world:ground { color = "#18242f" }
for _, wall in ipairs { { -0.2, 4.45, 0.4, 8.9 }, { 16.2, 4.45, 0.4, 8.9 }, { 8, 9.1, 16.8, 0.4 } } do
  world:box { pos = { wall[1], wall[2] }, size = { wall[3], wall[4] }, kind = "static", color = "#18242f" }
end
local goal = world:box { size = { 1.3, 1.3 }, kind = "static", color = "#2b3a4a" }
local round, score, tries, bounces, hinted = 0, 0, 0, 0, false
local ball, face, news, flying

local function fresh_ball()
  if ball then ball:remove() end
  ball, flying =
    world:sphere { pos = START, radius = 0.18, bounce = 0.9, friction = 0, kind = "kinematic", color = "white" }, nil
end

local function next_round()
  round, tries, hinted = round + 1, 0, false
  face, goal.pos = FACES[(round - 1) % #FACES + 1], vec(10.5 + 3 * math.random(), 2.5 + 3.5 * math.random())
  if round <= 4 then
    local pos = ({ { 6, 4.5 }, { 8.3, 1.6 }, { 3.5, 6.8 }, { 8.3, 7.3 } })[round]
    world:box { pos = pos, size = { 2.4, 0.18 }, spin = 0.9 * (-1) ^ round, kind = "kinematic", color = "orange" }
  end
  fresh_ball()
end

---@param vel lob.Vec
local function throw(vel)
  ball.kind, tries, bounces, news = "dynamic", tries + 1, 0, nil
  ball:launch(vel)
  flying = world:after(5, fresh_ball)
  ball:on("hit", function(hit)
    if hit.other ~= goal then
      bounces = bounces + 1
      return ping:play(math.min(1, hit.speed / 12))
    end
    flying:cancel()
    if hit.other_face ~= face or bounces == 0 then
      news = hit.other_face == face and "It must bounce first." or "That was the wrong side."
      return fresh_ball()
    end
    local points = hinted and 10 or math.max(20, 110 - 10 * tries) + 25 * math.min(bounces, 4)
    score, news = score + points, ("+%d"):format(points)
    print(("Round %d: the %s face, for %d points."):format(round, face, points))
    lob.burst { pos = hit.point, count = 40, color = GOLD }
    chime:play()
    next_round()
  end)
end

--- Asks a question of the ball as if it were already let go.
---@param question fun(): any
---@return any
local function imagine(question)
  ball.kind = "dynamic"
  local answer = question()
  ball.kind = "kinematic"
  return answer
end

---@param pointer lob.Pointer
---@return lob.Vec
local function aim(pointer)
  local reach = (pointer.pos - START):with { z = 0 }
  return reach:unit() * math.min(20, 3 * reach:length())
end

lob.on("release", function(pointer)
  if not flying then return throw(aim(pointer)) end
  flying:cancel() -- a second click gives up on this throw
  fresh_ball()
end)
lob.on("key", function(event)
  if event.key ~= "return" or flying then return end
  local shot = imagine(
    function()
      return ball:aim { to = goal, face = face, bounces = 1 } or ball:aim { to = goal, face = face, bounces = 2 }
    end
  )
  hinted, news = hinted or shot ~= nil, "No way through just now. Wait a moment."
  if shot then throw(shot.vel) end
end)
lob.on("frame", function()
  local task = "Bounce at least once, then hit the golden side"
  lob.draw { text = score .. " points", anchor = { 0, 0 }, pos = { 22, 36 }, font_size = 22, bold = true, color = GOLD }
  lob.draw { text = task, anchor = { 0.5, 0 }, pos = { 0, 72 }, font_size = 20, bold = true, color = "#ffffff" }
  lob.draw {
    text = news or "Point, farther for more power, and let go. Enter is a hint",
    anchor = { 0.5, 1 },
    pos = { 0, -16 },
    font_size = 18,
    color = "#ffffff",
  }
  local out = ({ right = vec(1, 0), left = vec(-1, 0), up = vec(0, 1), down = vec(0, -1) })[face] * 0.65
  local along, pointer = vec(out.y, out.x), lob.pointer()
  local edge, tip = goal.pos + out, goal.pos + out * (1.4 + 0.1 * math.sin(5 * world.time))
  lob.draw { polygon = { edge - along, edge + along, edge + along - out * 0.4, edge - along - out * 0.4 }, color = GOLD }
  lob.draw { polygon = { tip, tip + (out + along) * 0.4, tip + (out - along) * 0.4 }, color = GOLD }
  if flying or not pointer then return end
  lob.draw(imagine(function() return ball:predict { vel = aim(pointer), duration = 1.1 } end), { color = "#ffffff" })
end)

next_round()
