-- Puts the library together: C does the arithmetic, and these modules the rest.
local aim = require "lob.aim.body"
local bodies = require "lob.world.bodies"
local classroom = require "lob.lab.classroom"
local clock = require "lob.world.clock"
local core = require "lob.core"
local drawing = require "lob.game.drawing"
local effects = require "lob.game.effects"
local environment = require "lob.world.environment"
local events = require "lob.world.events"
local images = require "lob.images"
local input = require "lob.game.input"
local instruments = require "lob.lab.instruments"
local lesson = require "lob.lab.lesson"
local params = require "lob.params"
local records = require "lob.lab.records"
local session = require "lob.session"
local shots = require "lob.aim.shots"
local sweep = require "lob.lab.sweep"

---@param target table<string, any>
---@param functions table<string, function>
local function publish(target, functions)
  for name, fn in pairs(functions) do
    target[name] = core.public(fn)
  end
end

---@param options? lob.WorldOptions
---@return lob.World
local function new_world(options)
  local world = core.world(options)
  session.notify("world", world)
  return world
end

---@param options? lob.FlyOptions
---@return lob.Path?, string?
local function fly(options)
  local path, message = core.fly(options)
  if not path then return nil, message end
  session.notify("path", path, options)
  return path
end

core.body_metatable.__newindex = bodies.assign
publish(core.world_methods, bodies.makers)
publish(core.world_methods, clock)
publish(core.world_methods, { on = events.on, pick = input.pick })
publish(core.world_methods, require "lob.world.snapshots")
publish(core.body_methods, { on = events.on, aim = aim, remove = bodies.remove, attach = bodies.attach })

publish(core.joint_methods, { on = events.on })

local lob = {
  vec = core.vec,
  direction = core.direction,
  rot = core.rot,
  presets = core.presets,
  planets = environment.planets,
  faces = { right = 1, left = -1, up = 2, down = -2, front = 3, back = -3 },
}
publish(lob, {
  world = new_world,
  fly = fly,
  solve = shots.solve,
  envelope = require "lob.aim.envelope",
  param = params.declare,
  draw = drawing.draw,
  image = images.image,
  camera = drawing.camera,
  game = drawing.game,
  map = require "lob.game.tiled",
  on = input.on,
  pointer = input.pointer,
  down = input.down,
  axis = input.axis,
  sound = effects.sound,
  burst = effects.burst,
  air = environment.air,
  record = records.record,
  sweep = sweep.sweep,
  span = sweep.span,
  normal = sweep.normal,
  uniform = sweep.uniform,
  read = require("lob.lab.read").read,
  headings = require("lob.lab.read").headings,
  fit = require "lob.lab.fit",
  plot = require("lob.lab.plot").plot,
  optimize = require "lob.lab.optimize",
  show = instruments.show,
  lesson = lesson.begin,
  ask = lesson.ask,
  fire = lesson.fire,
  result = lesson.result,
  launcher = classroom.launcher,
  target = classroom.target,
})
return lob
