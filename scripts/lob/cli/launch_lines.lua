-- `lob solve --code`: the lines that launch a shot in a game engine.
local core = require "lob.core"
local flags = require "lob.cli.flags"

local code = { names = { "unity", "godot", "love" } }

local engines = { unity = "unity", godot = "godot", love = "box2d" }

local templates = {
  unity = [[
// For Unity 6, with a 3D Rigidbody. Arrives at new Vector3($to) after $time s.
Time.fixedDeltaTime = $dt;
Physics.gravity = new Vector3($gravity);
body.linearDamping = $damping; // body.drag before Unity 6
body.position = new Vector3($from);
body.linearVelocity = new Vector3($vel); // body.velocity before Unity 6]],
  godot = [[
# For $versions. Arrives at $Vector($to) after $time s, with these project settings:
#   physics ticks per second $rate, default linear damp $damping,
#   default gravity $pull, default gravity vector $Vector($down)
global_transform.origin = $Vector($from)
linear_velocity = $Vector($vel)]],
  love = [[
-- For LÖVE 11. Arrives at $to after $time s, if each step is world:update($dt).
-- Call love.physics.setMeter($pixels) before making the world.
world:setGravity($gravity)
body:setLinearDamping($damping)
body:setPosition($from)
body:setLinearVelocity($vel)]],
}

--- Makes the solver follow the stepping of the engine that the code is for.
---@param dialect string
---@param options table
---@param pixels? number
function code.prepare(dialect, options, pixels)
  if (options.engine or engines[dialect]) ~= engines[dialect] then
    flags.misuse("--code %s needs --engine %s, got %s", dialect, engines[dialect], options.engine)
  end
  options.engine = engines[dialect]
  local dt = type(options.dt) == "number" and options.dt > 0 and options.dt
  local ticks = dt and math.max(1, math.floor(1 / dt + 0.5))
  if dialect == "godot" and ticks then
    if math.abs(ticks * dt - 1) > 1e-3 then
      flags.misuse("Godot takes a whole number of ticks a second, so --dt can't be %g: try %.9g", dt, 1 / ticks)
    end
    options.dt = 1 / ticks
  end
  if dialect == "unity" and dt and dt < 1e-4 then flags.misuse("Unity's --dt must be at least 0.0001, got %g", dt) end
  if dialect == "love" and (pixels or 1) < 1 then
    flags.misuse("LÖVE's --pixels must be at least 1, got %g", pixels)
  end
  if dialect == "love" and options.max_speed then
    flags.misuse "LÖVE's speed limit is 2 m a step, so --max-speed can't change it: use --dt"
  end
  if dialect == "godot" and pixels then options.max_speed = options.max_speed or 1e12 end -- the limit is Jolt's, in 3D
end

--- In 2D the units are pixels, and y points down.
---@param dialect string
---@param options table
---@param shot lob.Shot
---@param pixels? number
---@return string
function code.write(dialect, options, shot, pixels)
  local dt, damping, gravity = core.engine_settings(options)
  local to = shot.path:at(shot.time)
  pixels = pixels or (dialect == "love" and 30 or nil)
  if pixels and (shot.from.z ~= 0 or shot.vel.z ~= 0 or gravity.z ~= 0) then
    flags.misuse("--code %s is 2D here, so every z must be 0", dialect)
  end
  ---@param value number
  ---@return string
  local function number(value)
    return ("%.9g"):format(math.abs(value) < 1e-9 and 0 or value) .. (dialect == "unity" and "f" or "")
  end
  ---@param v lob.Vec
  ---@return string
  local function vector(v)
    if pixels then return number(v.x * pixels) .. ", " .. number(-v.y * pixels) end
    return number(v.x) .. ", " .. number(v.y) .. ", " .. number(v.z)
  end
  return (
    templates[dialect]:gsub("%$(%a+)", {
      from = vector(shot.from),
      to = vector(to),
      vel = vector(shot.vel),
      gravity = vector(gravity),
      time = ("%.6g"):format(shot.time),
      dt = number(dt),
      rate = number(1 / dt),
      pull = number(gravity:length() * (pixels or 1)),
      down = vector((gravity:length() > 0 and gravity:unit() or core.vec(0, -1)) / (pixels or 1)),
      versions = pixels and "Godot 3 and 4, in 2D" or "Godot 4 in 3D; for Godot 3 use lob code godot",
      damping = number(damping),
      pixels = number(pixels or 1),
      Vector = pixels and "Vector2" or "Vector3",
    })
  )
end

return code
