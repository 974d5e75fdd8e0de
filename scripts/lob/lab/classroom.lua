-- What lessons are made of: a launcher, a target, a question, and the tools to show.
local core = require "lob.core"
local params = require "lob.params"
local session = require "lob.session"

local classroom = {
  --- The switches of lob.show, and of `lob render --show`.
  tools = {
    "velocity",
    "acceleration",
    "forces",
    "components",
    "strobe",
    "energy",
    "vacuum",
    "probe",
    "tape",
    "protractor",
  },
  series = { "x", "y", "vx", "vy", "energy" },
}

local show_schema =
  { { "graph", "table" }, { "marks", "boolean" }, { "grid", "boolean" }, { "time", { "number", min = 0 } } }
for _, tool in ipairs(classroom.tools) do
  table.insert(show_schema, { tool, "boolean" })
end

---@param options lob.ShowOptions
function classroom.show(options)
  local wanted = core.options("show", options, show_schema)
  for i, name in ipairs(wanted.graph or {}) do
    core.check("show", ("graph[%d]"):format(i), name, { "choice", choices = classroom.series })
  end
  session.notify("show", wanted)
end

--- In a window this waits for a choice and returns it. Without one it prints the question and returns nil.
---@param question string
---@param choices string[]
---@return string?
function classroom.ask(question, choices)
  core.check("ask", "the question", question, "string")
  if #core.check("ask", "choices", choices, "table") < 2 or #choices > 6 then
    core.fail("ask", ("choices must list from 2 to 6 answers, got %d"):format(#choices))
  end
  for i, choice in ipairs(choices) do
    core.check("ask", ("choices[%d]"):format(i), choice, "string")
  end
  if session.current.ask then return session.current.ask(question, choices) end
  _G.print(question)
end

local launcher_schema = {
  { "height", { "number", min = 0 } },
  { "angle", { "number", min = -90, max = 90 } },
  { "speed", { "number", min = 0 } },
  { "cliff", "boolean" },
  { "max_height", { "number", min = 1e-9 } },
  { "max_speed", { "number", min = 1e-9 } },
}

---@param options? lob.LauncherOptions
---@return lob.Launcher
function classroom.launcher(options)
  local given = core.options("launcher", options, launcher_schema)
  local height, speed = given.height or 0, given.speed or 15
  local launcher = {
    kind = "launcher",
    cliff = given.cliff,
    height = params.declare(
      "height",
      height,
      { min = 0, max = given.max_height or math.max(15, 2 * height), unit = "m" }
    ),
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
    target.stars = math.max(0, 3 - math.floor(math.min(6 * off / target.width, 3)))
    return target.stars
  end)
  session.notify("handle", target)
  return target
end

return classroom
