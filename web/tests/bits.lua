-- Prints the exact bits of work of every kind, for comparing one build with another.
local lob = require "lob"

local function show(name, numbers)
  local sum = 0
  for _, number in ipairs(numbers) do
    sum = sum * 1000003 + string.unpack("i8", string.pack("d", number == number and number or 0))
  end
  print(("%s %d %016x %.17g"):format(name, #numbers, sum, numbers[#numbers]))
end

local function uniform(low, high) return low + (high - low) * math.random() end

for _, name in ipairs { "sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "sqrt" } do
  local values = {}
  for i = 1, 20000 do
    values[i] = math[name](uniform(-1, 1) * 10 ^ math.random(-3, 9))
  end
  values[#values + 1] = math[name](0.5)
  show(name, values)
end
local values = {}
for i = 1, 20000, 5 do
  local a, b = uniform(0, 50), uniform(-9, 9)
  table.move({ a ^ b, math.atan(b, a - 25), math.log(a, 2), math.log(a, 10), a % b }, 1, 5, i, values)
end
show("two arguments", values)
print(
  0.1 + 0.2,
  2 ^ 53,
  1e100,
  math.maxinteger,
  1 / 0,
  ("%g %5.2f %a"):format(1e-7, 2.675, 0.1),
  tonumber "1.0000000000000002"
)

local function show_world(name, world, seconds)
  world:run(seconds)
  local numbers = {}
  for _, body in ipairs(world:bodies()) do
    for _, vector in ipairs { body.vel, body.spin, body.pos } do
      table.move({ vector:unpack() }, 1, 3, #numbers + 1, numbers)
    end
  end
  show(name, numbers)
end

local function bin()
  local world = lob.world()
  world:ground()
  for side = -1, 1, 2 do
    world:box { pos = { 2 * side, 3 }, size = { 0.2, 6, 4 }, kind = "static" }
    world:box { pos = { 0, 3, 2 * side }, size = { 4, 6, 0.2 }, kind = "static" }
  end
  return world
end

local function corners(count, flat)
  local points = {}
  for i = 1, count do
    local way = flat and lob.direction(0, 720 * i / count) or lob.direction(uniform(-80, 80), uniform(0, 360))
    points[i] = way * 0.25 + { 0, flat and (i > count / 2 and 0.2 or -0.2) or 0 }
  end
  return points
end

local makers = {
  balls = function(world, def) return world:sphere(def) end,
  boxes = function(world, def)
    def.size = { uniform(0.2, 0.5), uniform(0.2, 0.5), uniform(0.2, 0.5) }
    return world:box(def)
  end,
  capsules = function(world, def)
    def.length = 0.3
    return world:capsule(def)
  end,
  hulls = function(world, def)
    def.points = corners(2 * math.random(4, 12), math.random() < 0.5)
    return world:hull(def)
  end,
  others = function(world, def)
    local notched = { { -0.2, -0.2 }, { 0.2, -0.2 }, { 0.2, 0.2 }, { 0, 0 }, { -0.2, 0.2 } }
    local parts =
      { { shape = "cylinder", length = 0.4, radius = 0.15 }, { shape = "polygon", points = notched, depth = 0.3 } }
    def.parts = { parts[math.random(2)], math.random() < 0.3 and { shape = "sphere", pos = { 0.2, 0 } } or nil }
    return world:compound(def)
  end,
}

-- A task of its own runs at full speed in a window too.
coroutine.wrap(function()
  for _, name in ipairs { "balls", "boxes", "capsules", "hulls", "others" } do
    local world = bin()
    for i = 0, (name == "hulls" or name == "others") and 59 or 199 do
      local pos = { 0.7 * (i % 5 - 2), 0.5 + 0.7 * math.floor(i / 25), 0.7 * (math.floor(i / 5) % 5 - 2) }
      makers[name](
        world,
        { pos = pos, vel = { uniform(-1, 1), 0, uniform(-1, 1) }, rot = uniform(0, 90), bounce = 0.3 }
      )
    end
    show_world(name, world, 2)
  end

  local world = lob.world { wind = { 3, 0, 1 } }
  world:terrain { heights = { { 0, 1, 0.3 }, { 0.5, 0, 1 }, { 1, 0.2, 0 } }, size = { 12, 1, 12 } }
  world:ring { pos = { 0, 3 }, radius = 0.4 }
  local last
  for i = 1, 12 do
    local link = world:box { pos = { 0.4 * i, 5, 1 }, size = { 0.35, 0.1, 0.1 } }
    world:hinge { a = last, b = link, pos = { 0.4 * i - 0.2, 5, 1 } }
    last = link
  end
  world:spring { a = last, b = world:sphere { pos = { 5.5, 5, 1 } }, damping = 2 }
  world:sphere { pos = { 0.35, 5 }, preset = "tennis", spin = 80, bounce = 0.7 }
  world:box {
    pos = { -3, 4 },
    size = { 1, 0.4, 0.1 },
    spin = { 0.1, 9, 0.2 },
    force = function(t) return { math.sin(t), 0 } end,
  }
  world
    :polygon({ points = { { -9, 0 }, { -6, 0 }, { -6, 2 }, { -9, 2 } }, kind = "static" })
    :carve { pos = { -7, 2 }, radius = 1 }
  world:wheel { b = world:cylinder { pos = { -7.5, 1.4 } }, motor = 9 }
  world:capsule { pos = { -4, 6, 0.1 }, vel = { -4, 2 }, length = 0.4, align = true, sticky = true }
  world:attractor { pos = { 0, 30 }, strength = 90 }
  show_world("machines", world, 3)
end)()

local sweep =
  lob.sweep { preset = "baseball", speed = lob.normal(40, 2), angle = lob.span(5, 80, 999), spin = 50, count = 5 }
show("sweep", { sweep.range:mean(), sweep.range:sd(), sweep.height:max() })
local shot = assert(lob.solve { to = { 60, 3, 4 }, preset = "golf", apex = 20, wind = { -4, 0, 2 }, spin = 200 })
show("solve", { shot.time, shot.vel:unpack() })
show("engine", { assert(lob.solve { to = { 30, 2 }, angle = 50, engine = "bullet", damping = 0.1 }).speed })
local data = { t = {}, x = {}, y = {} }
for i = 1, 40 do
  local pos = shot.path:at(i / 20)
  data.t[i], data.x[i], data.y[i] = i / 20, pos.x + uniform(-0.01, 0.01), pos.y + uniform(-0.01, 0.01)
end
local fit = assert(lob.fit { data = data, model = "drag", preset = "golf" })
show("fit", { fit.drag, fit.error.drag, fit.speed })
print "end"
