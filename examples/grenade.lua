-- Hold the button to see the whole aim line, bounces included, and let go to throw along it.
local lob = require "lob"

local angle = lob.param("angle", 38, { min = -20, max = 85, step = 1, unit = "°" })
local yaw = lob.param("yaw", 0, { min = -45, max = 45, step = 1, unit = "°" })
local speed = lob.param("speed", 10.5, { min = 3, max = 16, unit = "m/s" })
local FUSE, BLAST = 2.6, 0.7 -- s

lob.camera { center = { 7, 2.6 }, width = 19 }
local world = lob.world()
world:ground()
world:box { pos = { 14, 2 }, size = { 0.4, 4, 6 }, kind = "static" }
for _, pos in ipairs { { 9.3, 0.3, -1 }, { 9.95, 0.3, -1 }, { 9.6, 0.9, -1 } } do
  world:box { pos = pos, size = { 0.6, 0.6, 0.6 }, mass = 3, trail = 0 }
end
local player =
  world:capsule { pos = { -0.8, 0.9 }, rot = 90, radius = 0.28, length = 1.24, kind = "kinematic", tag = "player" }

---@return lob.Body
local function draw_grenade()
  local grenade = world:sphere {
    pos = player.pos + { 0.4, 0.6, 0.3 },
    radius = 0.09,
    mass = 0.4,
    bounce = 0.45,
    rolling = 0.2,
    ignore = "player",
    color = "green",
  }
  grenade:attach(player)
  return grenade
end
local held = draw_grenade()

local function throw()
  local grenade = held
  grenade:launch(lob.direction(angle, yaw) * speed)
  world:spawn(function()
    world:wait(FUSE)
    local pos = grenade.pos
    grenade:remove()
    local pushed = world:explode { pos = pos, radius = 4, impulse = 22 }
    print(("Went off at x = %.2f m, z = %.2f m, and pushed %d crates"):format(pos.x, pos.z, #pushed))
    local flash = lob.draw { circle = pos, radius = 1.5, color = "orange" }
    world:wait(BLAST)
    flash:remove()
    held = draw_grenade()
  end)
end

lob.on("frame", function()
  local walk = (lob.down "right" and 2 or 0) - (lob.down "left" and 2 or 0)
  if world.time > 0.8 and player.vel.x ~= walk then player.vel = lob.vec(walk, 0) end
  local pointer = lob.pointer()
  if not (pointer and lob.down "mouse left" and not held.removed and held.parent) then return end
  angle = (pointer.pos - held.pos):with({ z = 0 }):angle()
  lob.draw(held:predict { vel = lob.direction(angle, yaw) * speed, duration = FUSE })
end)
lob.on("release", function(pointer)
  if pointer.button == "left" and not held.removed and held.parent then throw() end
end)
lob.on("key", function(event) return event.key == "left" or event.key == "right" end) -- the arrows walk, not pan

player.vel = lob.vec(1, 0)
world:run(0.8)
player.vel = lob.vec(0, 0)
if not held.removed and held.parent then throw() end
world:run(FUSE + BLAST)
