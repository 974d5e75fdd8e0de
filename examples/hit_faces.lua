-- Move the mouse to aim and click to fire: long and turned boxes name the face that each bullet strikes.
local lob = require "lob"

local falls = lob.param("gravity", false)
local SPEED, THRUST = 9, 0.3 -- m/s; N along the ball's own down axis

local world = lob.world()
world:ground()
local muzzle, aim = lob.vec(0, 1.6), lob.rot { angle = 0, yaw = 0 }
local barrel =
  world:capsule { pos = muzzle, radius = 0.1, length = 0.7, kind = "kinematic", tag = "gun", color = "grey" }
for _, box in ipairs {
  world:box { name = "slab", pos = { 6, 0.2, 0.5 }, size = { 6, 0.4, 1.6 }, kind = "static" },
  world:box {
    name = "pillar",
    pos = { 7, 2, -2.6 },
    size = { 0.8, 4, 0.8 },
    rot = lob.rot { yaw = 35 },
    kind = "static",
  },
  world:box {
    name = "beam",
    pos = { 6, 2.4, 3 },
    size = { 3.5, 0.6, 0.6 },
    rot = lob.rot { angle = 30, yaw = 70 },
    kind = "static",
  },
} do
  box:on("hit", function(hit)
    if hit.other.tag ~= "bullet" then return end
    print(("%s: %s face, code %d"):format(box.name, hit.face, lob.faces[hit.face]))
    hit.other:remove()
  end)
end

---@return lob.Body
local function load_ball()
  local ball = world:sphere {
    pos = muzzle,
    rot = aim,
    radius = 0.08,
    mass = 0.25,
    tag = "bullet",
    ignore = { "gun", "bullet" },
    color = "blue",
  }
  ball.gravity_scale, ball.thrust = falls and 1 or 0, { 0, falls and 0 or -THRUST }
  return ball
end

local function fire()
  local ball = load_ball()
  ball:launch(aim * { SPEED, 0 })
  world:after(3, function() return ball.removed or ball:remove() end)
end

---@param angle number
---@param yaw number
local function turn(angle, yaw)
  aim = lob.rot { angle = angle, yaw = yaw }
  barrel.rot = aim
  lob.camera { center = { 4.5, 1.6 }, width = 14, yaw = yaw * 0.6 - 40, pitch = 20 - angle * 0.2 }
end

lob.on("move", function(pointer) turn(45 - 80 * pointer.y / pointer.height, 50 - 100 * pointer.x / pointer.width) end)
lob.on("press", function(pointer) return pointer.button == "left" and fire() end)
lob.on("frame", function()
  local ball = load_ball()
  local dots = ball:predict({ vel = aim * { SPEED, 0 }, duration = 0.5 }):points(5)
  ball.visible = false
  ball:remove()
  lob.draw { dots = { table.unpack(dots, 2) }, color = "red" }
end)

for _, shot in ipairs(falls and { { 12, -5 }, { 35, 20 }, { 40, -27 } } or { { -9, -5 }, { 8, 20 }, { 10, -27 } }) do
  turn(shot[1], shot[2])
  fire()
  world:run(1.2)
end
turn(0, 0)
