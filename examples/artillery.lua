-- Click the ground or the tower: the gun turns, and the shell arrives in exactly 1.5 s.
local lob = require "lob"

local FLIGHT, GAIN = 1.5, 0.2 -- s; m/s² along the ground, toward the target
local first = lob.vec(
  lob.param("x", 8, { min = -12, max = 12, unit = "m" }),
  0,
  lob.param("z", 3, { min = -6, max = 6, unit = "m" })
)
local raised = lob.param("on_the_tower", false)

lob.camera { center = { 1, 1 }, width = 26, yaw = -20, pitch = 28 }
local world = lob.world()
world:ground()
local tower = world:box { pos = { 7, 1, -4 }, size = { 3, 2, 3 }, kind = "static" }
world:box { pos = { -5, 0.25 }, size = { 1.2, 0.5, 1.2 }, kind = "static", tag = "gun" }
local muzzle = lob.vec(-5, 0.7)
local barrel =
  world:capsule { pos = muzzle, radius = 0.16, length = 1.3, kind = "kinematic", tag = "gun", color = "grey" }

---@param spot lob.Vec
local function fire_at(spot)
  local marker =
    world:box { pos = spot + { 0, 0.2 }, size = { 0.4, 0.4, 0.4 }, kind = "static", color = "red", tag = "marker" }
  local shell = world:sphere { pos = muzzle, radius = 0.12, color = "blue", ignore = { "gun", "marker" } }
  shell.accel = (spot - muzzle):with({ y = 0 }):unit() * GAIN
  local target = marker.pos
  local shot = assert(shell:aim { to = target, time = FLIGHT })
  barrel.rot = lob.rot { angle = shot.angle, yaw = shot.yaw }
  barrel.pos = muzzle + shot.vel:unit() * 0.55
  shell:launch(shot)
  world:after(FLIGHT, function()
    local off = shell.pos:distance(target)
    local outcome = off < 1e-6 and ("on target after %.3f s"):format(FLIGHT) or ("blocked, %.1f m short"):format(off)
    print(("%.2f m/s at %.1f°, yaw %.1f°: %s"):format(shot.speed, shot.angle, shot.yaw, outcome))
    shell:remove()
    world:after(1, function() marker:remove() end)
  end)
end

lob.on("press", function(pointer)
  local found = world:raycast(pointer.origin, pointer.direction)
  local spot = found and found.body == tower and found.point + found.normal * 0.2 * (1 - found.normal.y)
    or pointer:on_plane()
  if spot and pointer.button == "left" then fire_at(spot) end
end)

fire_at(raised and tower.pos + { 0, 1 } or first)
world:run(FLIGHT)
