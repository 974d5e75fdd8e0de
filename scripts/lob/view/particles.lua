-- Particles and camera shake: functions of time alone, so they pause and scrub with the scene.
local core = require "lob.core"
local themes = require "lob.ui.theme"

local SHAKE = 0.4 -- s

local particles = {}

---@param view View
function particles.paint(view)
  local gravity = view.stage.world and view.stage.world.gravity or core.vec(0, -9.81)
  for _, burst in ipairs(view.stage.bursts) do
    local age, life = view.now - burst.time, burst.duration or 0.7
    for i = 1, age >= 0 and age < life and (burst.count or 20) or 0 do
      local vel = core.direction(137.508 * i) * ((burst.speed or 4) * (0.3 + 0.7 * (i * 0.7549 % 1)))
      local x, y = view.canvas:project((burst.pos or core.vec(0, 0)) + (vel + gravity * (age / 2)) * age)
      view.canvas:disc(
        x,
        y,
        1.5 + 2.5 * (1 - age / life),
        themes.fade(burst.color or view.theme.struck, 1 - (age / life) ^ 2)
      )
    end
  end
end

--- How far the camera is thrown just now, in metres.
---@param view View
---@return lob.Vec
function particles.shake(view)
  local shake = view.stage.shake
  local left = shake and 1 - (view.now - shake.time) / SHAKE or 0
  if not shake or left <= 0 or left > 1 then return core.vec(0, 0) end
  return (view.camera.right * math.sin(90 * view.now) + view.camera.up * math.sin(67 * view.now + 1))
    * (shake.size * left ^ 2)
end

return particles
