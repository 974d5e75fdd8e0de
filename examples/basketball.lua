-- Hold, watch the arc swing, and let go as it meets the hoop. The first shot is the solver's.
local lob = require "lob"

local distance = lob.param("distance", 4.2, { min = 1, max = 14, step = 0.1, unit = "m" })
local aside = lob.param("aside", 0, { min = -7, max = 7, step = 0.1, unit = "m" })
local steep = lob.param("at_least_45", false)
local vec, HOOP, ROUND = lob.vec, lob.vec(0, 3.05), 10
local swish, bounce = lob.sound { pitch = 900, duration = 0.25 }, lob.sound { pitch = 120, duration = 0.1 }

lob.game { background = { "#141c30", "#33456b" } }
lob.camera { center = { -2.2, 2.3 }, width = 10, height = 6.4, yaw = -38, pitch = 12, fov = 36 }

---@param middle lob.Vec
---@param radius number
---@param first? number Degrees.
---@param last? number
---@return lob.Vec[]
local function arc(middle, radius, first, last)
  local points = {}
  for angle = first or 0, last or 360, 6 do
    points[#points + 1] = middle + lob.direction(0, angle) * radius
  end
  return points
end

---@param near number
---@param far number
---@param half number
---@return lob.Vector[]
local function strip(near, far, half)
  return { { near, 0, -half }, { far, 0, -half }, { far, 0, half }, { near, 0, half }, { near, 0, -half } }
end

lob.draw { polygon = strip(-30, 4, 11), color = "#24507d", behind = true }
lob.draw { polygon = strip(-26, 1.6, 7.5), color = "#dba866", behind = true }
lob.draw { polygon = strip(-4.2, 1.6, 2.45), color = "#b9503c", behind = true }
for _, line in ipairs {
  strip(-26, 1.6, 7.5),
  strip(-4.2, 1.6, 2.45),
  arc(vec(-4.2, 0), 1.8, 90, 270),
  arc(vec(), 6.75, 78, 282),
} do
  lob.draw { line = line, color = "#fff6e6", width = 2.5, behind = true }
end
for angle = 0, 330, 30 do -- the net
  for twist = -30, 30, 60 do
    local top, bottom =
      HOOP + lob.direction(0, angle) * 0.23, HOOP + lob.direction(0, angle + twist) * 0.13 - { 0, 0.42 }
    lob.draw { line = { top, bottom }, color = "#ffffffaa", width = 1 }
  end
end

local world = lob.world()
world:ground { visible = false }
world:box { pos = { 0.41, 3.425 }, size = { 0.04, 1.05, 1.8 }, kind = "static", bounce = 0.6, color = "#ffffff" }
for _, bar in ipairs {
  { 3.52, 0, 0.04, 0.6 },
  { 3.08, 0, 0.04, 0.6 },
  { 3.3, 0.28, 0.44, 0.04 },
  { 3.3, -0.28, 0.44, 0.04 },
} do
  world:box {
    pos = { 0.389, bar[1], bar[2] },
    size = { 0.002, bar[3], bar[4] },
    kind = "static",
    color = "#d9482b",
    bounce = 0.6,
  }
end
world:box { pos = { 1.43, 3.3, 0 }, size = { 1.9, 0.1, 0.1 }, kind = "static", color = "#8793a8" }
world:box { pos = { 2.4, 1.675 }, size = { 0.16, 3.35, 0.16 }, kind = "static", color = "#8793a8" }
world:ring { pos = HOOP, radius = 0.2386, tube = 0.01, bounce = 0.3, color = "#ff6a2b" }
local net =
  world:box { pos = HOOP - { 0, 0.3 }, size = { 0.2, 0.02, 0.2 }, kind = "static", sensor = true, visible = false }

local figure = {
  { shape = "capsule", pos = { 0, 0.45, 0.1 }, rot = 90, radius = 0.09, length = 0.72, color = "#8a5a3c" },
  { shape = "capsule", pos = { 0, 0.45, -0.1 }, rot = 90, radius = 0.09, length = 0.72, color = "#8a5a3c" },
  { shape = "capsule", pos = { 0, 1.12 }, rot = 90, radius = 0.2, length = 0.42, color = "#f2c230" },
  { shape = "sphere", pos = { 0, 1.66 }, radius = 0.13, color = "#8a5a3c" },
  { shape = "capsule", pos = { 0.15, 1.62, -0.18 }, rot = 62, radius = 0.05, length = 0.56, color = "#8a5a3c" },
  { shape = "capsule", pos = { 0.15, 1.62, 0.18 }, rot = 62, radius = 0.05, length = 0.56, color = "#8a5a3c" },
}
local player = world:compound { parts = figure, kind = "static", ignore = "ball" }
local shots, points, news = -1, 0, "Watch this one"
local ball, perfect, held_since

---@param from lob.Vec
local function take_ball(from)
  ball = world:sphere { pos = from, preset = "basketball", drag = 0, lift = 0, bounce = 0.75, tag = "ball", trail = 0 }
  perfect = assert(ball:aim { to = HOOP, above = 0.6, overshoot = 0.11 })
  if steep and perfect.angle < 45 then perfect = assert(ball:aim { to = HOOP, angle = 45, overshoot = 0.11 }) end
  ball.kind, player.rot = "kinematic", lob.rot { yaw = perfect.yaw }
  player.pos = from:with { y = 0 } - lob.direction(0, perfect.yaw) * 0.35
end

--- Swings between too soft and too hard while the button is held.
---@return lob.Vec
local function launch() return perfect.vel * (1 - (held_since and 0.1 * math.cos(2.6 * (world.time - held_since)) or 0)) end

---@return number seconds
local function shoot()
  local flying, vel, range, scored = ball, launch(), (HOOP - ball.pos):with({ y = 0 }):length(), false
  flying.kind, flying.backspin, ball, held_since, shots = "dynamic", 12, nil, nil, shots + 1
  flying:launch(vel)
  flying:on("hit", function(hit) bounce:play(math.min(1, hit.speed / 8)) end)
  flying:on("enter", function(event)
    if scored or event.other ~= net or event.vel.y >= 0 then return end
    scored, points, flying.vel = true, points + (shots == 0 and 0 or range > 6.75 and 3 or 2), vec(0, -1.5)
    lob.burst { pos = net.pos, color = "#ffd166", speed = 2.5 }
    swish:play()
  end)
  world:after(perfect.time + 0.8, function()
    print(
      ("From %.1f m, %.2f m/s at %.1f°: %s"):format(range, vel:length(), vel:angle(), scored and "in!" or "missed")
    )
    news = shots == ROUND and ("%d points. Shoot to play again"):format(points)
      or scored and shots > 0 and "In!"
      or "Hold, and let go when the arc meets the hoop"
    take_ball(lob.direction(0, 165 + 55 * math.random()) * (3 + 0.45 * (shots % ROUND)) + { 0, 2 })
    world:after(2, function() flying:remove() end)
  end)
  return perfect.time + 0.8
end

lob.on("press", function()
  held_since = ball and world.time
  if ball and shots == ROUND then
    shots, points = 0, 0
  end
end)
lob.on("release", function()
  if ball and held_since then shoot() end
end)
lob.on("frame", function()
  local WHITE = "#ffffff"
  lob.draw { text = points .. " points", anchor = { 0, 0 }, pos = { 22, 38 }, font_size = 26, bold = true, color = WHITE }
  lob.draw {
    text = ROUND - math.max(shots, 0) .. " balls left",
    anchor = { 0, 0 },
    pos = { 22, 64 },
    font_size = 17,
    color = WHITE,
  }
  if ball or shots == 0 then
    lob.draw { text = news, anchor = { 0.5, 0 }, pos = { 0, 100 }, font_size = 22, bold = true, color = WHITE }
  end
  for _, each in ipairs(world:bodies "ball") do
    lob.draw { polygon = arc(each.pos:with { y = 0 }, 0.16), color = "#00000044", behind = true }
  end
  lob.draw { polygon = arc(player.pos:with { y = 0 }, 0.3), color = "#00000044", behind = true }
  if not (ball and held_since) then return end
  local path =
    assert(lob.fly { from = ball.pos, vel = launch(), floor = HOOP.y } or lob.fly { from = ball.pos, vel = launch() })
  local dots = { table.unpack(path:points(22), 2) }
  lob.draw { dots = dots, radius = 0.048, color = "#141c30" }
  lob.draw { dots = dots, radius = 0.034, color = "#ffd166" }
end)

take_ball(vec(-distance, 2, aside))
world:run(shoot())
