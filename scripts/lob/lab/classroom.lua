-- A launcher and a target that can be dragged.
local core = require "lob.core"
local params = require "lob.params"
local session = require "lob.session"

local classroom = {}

local launcher_schema = {
  { "height", { "number", min = 0 } },
  { "angle", { "number", min = -90, max = 90 } },
  { "speed", { "number", min = 0 } },
  { "cliff", "boolean" },
  { "max_height", { "number", min = 1e-9 } },
  { "max_speed", { "number", min = 1e-9 } },
  { "fixed", "boolean" },
}

---@param options? lob.LauncherOptions
---@return lob.Launcher
function classroom.launcher(options)
  local given = core.options("launcher", options, launcher_schema)
  local height, speed = given.height or 0, given.speed or 15
  local launcher = {
    kind = "launcher",
    cliff = given.cliff,
    fixed = given.fixed,
    height = given.fixed and height
      or params.declare("height", height, { min = 0, max = given.max_height or math.max(15, 2 * height), unit = "m" }),
    angle = params.declare("angle", given.angle or 45, { min = -90, max = 90, step = 1, unit = "°" }),
    speed = params.declare("speed", speed, { min = 0, max = given.max_speed or math.max(30, 2 * speed), unit = "m/s" }),
  }
  launcher.pos, launcher.vel = core.vec(0, launcher.height), core.direction(launcher.angle) * launcher.speed
  session.notify("handle", launcher)
  return launcher
end

local target_schema = { { "x", "number" }, { "width", { "number", min = 1e-9 } }, { "max_x", "number" } }

---@param options? lob.TargetOptions
---@return lob.Target
function classroom.target(options)
  local given = core.options("target", options, target_schema)
  local x = given.x or 15
  local range = { min = math.min(0, 2 * x), max = given.max_x or math.max(4 * x, 1), unit = "m" }
  local target = { kind = "target", x = params.declare("target", x, range), width = given.width or 3 }
  --- Three stars in the middle third, two in the next ring, one at the rim.
  target.score = core.public(function(_, point)
    local off = core.check("score", "the point", point, "vector"):with({ y = 0 }):distance { target.x, 0 }
    if session.current.play_out then session.current.play_out() end
    target.stars = math.max(0, 3 - math.floor(math.min(6 * off / target.width, 3)))
    session.notify("score", target)
    return target.stars
  end)
  session.notify("handle", target)
  return target
end

return classroom
