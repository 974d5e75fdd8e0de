-- Run, jump, swing from the rings and blast through the rock to reach the flag.
local lob = require "lob"

local vec, RUN, JUMP, ROPE, FUSE, INK = lob.vec, 6.5, 11.5, 7, 1.3, "#203040"
local ding, boom = lob.sound { pitch = 990, duration = 0.12 }, lob.sound { pitch = 65, duration = 0.4 }
local RINGS, FLAG = { vec(24.5, 6.8), vec(48.5, 8), vec(54.5, 8) }, vec(68, 1)

lob.game { background = { "#62b0e6", "#e2f4fb" } }
for i = -2, 9 do
  lob.draw {
    dots = { { 9 * i, -7 + i * 5 % 3 } },
    radius = 9,
    color = i % 2 == 0 and "#b5dcc8" or "#a5d2ba",
    behind = true,
  }
end
lob.draw { polygon = { { -30, -30 }, { 99, -30 }, { 99, -2.5 }, { -30, -2.5 } }, color = "#4b93c9", behind = true }
lob.draw { line = { FLAG, FLAG + { 0, 3 } }, color = INK, width = 4, behind = true }
lob.draw { polygon = { FLAG + { 0, 3 }, FLAG + { 1.5, 2.5 }, FLAG + { 0, 2 } }, color = "#e0453a", behind = true }

local world = lob.world { planar = true, gravity = 24 }
-- Each island is its left end, its right end and its height.
for _, island in ipairs { { -24, -3, 7 }, { -3, 10, 0 }, { 10, 20, 1 }, { 29, 44, 1 }, { 59, 72, 1 }, { 72, 95, 8 } } do
  local from, to, top = island[1], island[2], island[3]
  world:box {
    pos = { (from + to) / 2, top - 10 },
    size = { to - from, 20 },
    kind = "static",
    color = "#8a6141",
    friction = 0.6,
  }
  lob.draw { polygon = { { from, top - 0.3 }, { to, top - 0.3 }, { to, top }, { from, top } }, color = "#67b346" }
end
for _, pos in ipairs { { 13, 3.2 }, { 16, 5.3 } } do
  world:box { pos = pos, size = { 2.4, 0.25 }, kind = "static", one_way = { 0, 1 }, color = "#d9a45b" }
end
local start, coins, total = vec(0, 0.6), 0, 0
for _, pos in ipairs {
  { 5, 1 },
  { 7, 2.6 },
  { 13, 4.3 },
  { 16, 6.4 },
  { 24.5, 2 },
  { 38.5, 1.7 },
  { 51.5, 3 },
  { 63, 3.4 },
} do
  local coin = world:sphere { pos = pos, radius = 0.28, kind = "static", sensor = true, visible = false, tag = "coin" }
  lob.draw { dots = { { 0, 0 } }, radius = 0.28, color = "#e09a12", on = coin }
  lob.draw { dots = { { 0, 0 } }, radius = 0.2, color = "#ffd54a", on = coin }
  total = total + 1
end
local rock = world:polygon {
  points = { { 36, 1 }, { 41, 1 }, { 40.6, 6 }, { 39.4, 9.5 }, { 37.2, 9 }, { 36.3, 5 } },
  kind = "static",
  color = "#9aa1ab",
}
local hero = world:capsule { pos = start, rot = 90, radius = 0.35, length = 0.4, mass = 60, fixed_rotation = true }
hero.friction, hero.color, hero.tag, hero.trail = 0, "#f08a24", "hero", 0
local fresh = world:snapshot()
local facing, jumped = 1, false
local rope, ring, aiming, finished

hero:on("enter", function(event)
  if event.other.tag ~= "coin" then return end
  coins = coins + 1
  ding:play()
  lob.burst { pos = event.other.pos, color = "#ffd54a", count = 12 }
  event.other:remove()
end)

local function let_go()
  if rope then rope:remove() end
  rope = nil
end

--- The keys of a grenade that is lobbed to the pointer, or as far that way as the hero can throw.
---@param pointer lob.Pointer
---@return table options, lob.Vec vel
local function grenade_for(pointer)
  local to = (pointer.pos - hero.pos):with { z = 0 }
  local vel = assert(lob.solve { to = to, gravity = 24, time = 0.25 + 0.05 * to:length() }).vel
  return { radius = 0.16, bounce = 0.25, rolling = 0.6, ignore = "hero", color = INK, trail = 0 },
    vel:unit() * math.min(vel:length(), 17)
end

---@param pointer lob.Pointer
local function throw(pointer)
  local options, vel = grenade_for(pointer)
  options.pos, options.vel = hero.pos, vel
  local grenade = world:sphere(options)
  world:after(FUSE, function()
    local pos = grenade.pos
    grenade:remove()
    rock:carve { pos = pos, radius = 2.1 }
    world:explode { pos = pos, radius = 3.5, impulse = 500 }
    world:after(0.1, lob.draw({ dots = { pos }, radius = 2.1, color = "#ffb347bb" }).remove)
    lob.burst { pos = pos, count = 40, speed = 8, color = "#6d747e" }
    lob.camera { shake = 0.15 }
    boom:play()
  end)
end

lob.on("press", function(pointer)
  if finished then
    let_go()
    world:restore(fresh)
    start, coins, finished = hero.pos, 0, nil
    return
  end
  for _, each in ipairs(RINGS) do
    if not rope and each:distance(pointer.pos) < 2 and each:distance(hero.pos) < ROPE then
      rope, ring = world:rope { a = each, b = hero, max_force = 6000 }, each
    end
  end
  aiming = not rope
end)
lob.on("release", function(pointer)
  if aiming then throw(pointer) end
  aiming = false
  let_go()
end)

---@param dt number
local function steer(dt)
  local way = ((lob.down "right" or lob.down "d") and 1 or 0) - ((lob.down "left" or lob.down "a") and 1 or 0)
  local jump, vel, standing = lob.down "up" or lob.down "w" or lob.down "space", hero.vel, false
  for _, contact in ipairs(hero:contacts()) do
    standing = standing or contact.normal.y > 0.5
  end
  local grip = (standing and 60 or way * vel.x < RUN and way ~= 0 and (rope and 7 or 25) or 0) * dt
  local wanted = vel:with { x = vel.x + math.max(-grip, math.min(way * RUN - vel.x, grip)) }
  if jump and standing and not jumped then wanted = wanted:with { y = JUMP } end
  if wanted ~= vel then hero.vel = wanted end
  facing, jumped = way ~= 0 and way or facing, jump and (jumped or standing)
  if rope then rope.reel = rope.length > 4.4 and 4 or 0 end
  if standing and (hero.pos.x > 30 and hero.pos.x < 35 or hero.pos.x > 42 and hero.pos.x < 43) then start = hero.pos end
end

lob.on("frame", function(frame)
  steer(frame.dt)
  if hero.pos.y < -3 then
    let_go()
    lob.burst { pos = hero.pos, color = "#ffffff", speed = 6 }
    hero.pos, hero.vel = start, vec()
  end
  if not finished and hero.pos.x > FLAG.x then
    finished = ("%d of %d coins, in %.1f s"):format(coins, total, world.time)
    print(finished)
  end
  lob.camera { center = { math.max(7, math.min(hero.pos.x + 3, 62)), 4 }, width = 22, height = 14 }
  local eyes, pointer = { hero.pos + { 0.2 * facing, 0.25 }, hero.pos + { -0.03 * facing, 0.25 } }, lob.pointer()
  lob.draw { dots = eyes, radius = 0.11, color = "#ffffff" }
  lob.draw { dots = { eyes[1] + { 0.03 * facing, 0 }, eyes[2] + { 0.03 * facing, 0 } }, radius = 0.05, color = INK }
  for _, each in ipairs(RINGS) do
    local near = each:distance(hero.pos) < ROPE or (rope and ring == each)
    lob.draw {
      circle = each,
      radius = near and 0.42 or 0.3,
      style = "solid",
      width = 5,
      color = near and "#f08a24" or "#7f93a6",
    }
  end
  if aiming and pointer then
    local options, vel = grenade_for(pointer)
    options.from, options.vel, options.duration = hero.pos, vel, FUSE
    lob.draw(world:predict(options), { color = INK })
  end
  lob.draw {
    text = ("Coins %d of %d"):format(coins, total),
    anchor = { 0, 0 },
    pos = { 22, 38 },
    font_size = 24,
    bold = true,
    color = INK,
  }
  if finished then lob.draw { text = finished, anchor = { 0.5, 0.3 }, font_size = 44, bold = true, color = INK } end
  local x = hero.pos.x
  local hint = finished and "Click or tap to play again"
    or x < 14 and "← and → run, and ↑ jumps. So do A, D and Space"
    or (x < 29 or x > 41) and "Hold a ring to swing, and let go to fly"
    or "Hold anywhere to aim a grenade at the rock"
  lob.draw { text = hint, anchor = { 0.5, 0 }, pos = { 0, 78 }, font_size = 19, color = INK }
end)
