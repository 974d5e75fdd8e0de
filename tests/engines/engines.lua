-- Launches solved shots in the real engines, and measures how close each engine's own path comes to the target.
local lob = require "lob"

local peer, folder = lob.param("peer", ""), lob.param("folder", "")
local from, to = lob.vec(0, 1), lob.vec(40, 1)

local function closest_approach(engine, rate, damping, shot)
  local steps = math.ceil(shot.time * rate) + 4
  local throw = ("%.17g %d %.17g %.17g %.17g %.17g"):format(damping, steps, from.x, from.y, shot.vel.x, shot.vel.y)
  local command = ("'%s' %s %.17g %s"):format(peer, engine, 1 / rate, throw)
  if engine == "godot" then
    command = ("THROW='%s' timeout 20 godot3-server --fixed-fps 60 -s '%s/throw.gd' 2>/dev/null"):format(throw, folder)
  end
  local last, least = from, math.huge
  local pipe = assert(io.popen(command))
  for x, y in pipe:read("a"):gmatch "(%-?%d[%d.e%-]*) (%-?%d[%d.e%-]*)\n" do
    local here = lob.vec(tonumber(x), tonumber(y))
    local along = here == last and 0 or (to - last):dot(here - last) / here:distance(last) ^ 2
    last, least = here, math.min(least, last:lerp(here, math.max(0, math.min(1, along))):distance(to))
  end
  pipe:close()
  return least
end

local passed = 0
for _, setup in ipairs {
  { "bullet", 60, 0 },
  { "bullet", 240, 0.3 },
  { "box2d", 60, 0 },
  { "box2d", 50, 0.4 },
  { "chipmunk", 60, 1 },
  { "chipmunk", 120, 0.8 },
  { "godot", 60, 0.1 },
  { "godot", 60, 0 },
} do
  local engine, rate, damping = table.unpack(setup)
  local worst = 0
  for _, options in ipairs {
    {},
    { speed = 35 },
    { speed = 35, arc = "high" },
    { angle = 45 },
    { time = 2.37 },
    { apex = 9 },
    { above = 4 },
    { ground_speed = 25 },
    { entry = 50 },
  } do
    options.from, options.to, options.engine, options.dt, options.damping = from, to, engine, 1 / rate, damping
    worst = math.max(worst, closest_approach(engine, rate, damping, assert(lob.solve(options))))
    passed = passed + 1
  end
  local textbook = closest_approach(engine, rate, damping, assert(lob.solve { from = from, to = to, angle = 45 }))
  print(
    ("%-8s %3d Hz, damping %.1f: lob passes within %.3f mm, the textbook shot %.0f mm"):format(
      engine,
      rate,
      damping,
      1e3 * worst,
      1e3 * textbook
    )
  )
  assert(worst < 1e-3 and textbook > 0.03, "the engine does not follow its rule")
end

-- A long fall meets Box2D's limit of 2 m a step, which also bends the path.
to = lob.vec(300, -1200)
local capped =
  closest_approach("box2d", 60, 0, assert(lob.solve { from = from, to = to, angle = 10, engine = "box2d" }))
local free = assert(lob.solve { from = from, to = to, angle = 10, engine = "box2d", max_speed = 1e9 })
assert(capped < 0.02 and closest_approach("box2d", 60, 0, free) > 1, "Box2D's speed limit is not followed")
print(("%d passed, 0 failed"):format(passed))
