-- A little of all that allocates, for tests/c/scarcity.c.
local lob = require "lob"

local world

function _G.scene()
  assert(lob.solve { to = { 9, 0 }, speed = 20, drag = 0.4 })
  lob.fly({ vel = { 1, 1 }, force = function() return { 0, 1 } end }):points(2)
  lob.sweep { speed = lob.span(0, 9, 3), angle = 90, drag = 1, threads = 1 }
  world = lob.world { sleep = false, threads = 1 }
  world:ground()
  world:terrain { heights = { 0, 1, 0 }, pos = { -9, 0 } }
  world:hull { points = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 0, 0, 1 } }, pos = { -9, 1.1 }, spin = { 1, 2, 3 } }
  for i = 0, 12 do
    world:sphere { pos = { 5 + i, 0.5 }, radius = 0.5, trail = 0 }
  end
  world:box({ pos = { 0, 0.5 }, sensor = true, kind = "static" }):on("enter", function() end)
  local ball = world:sphere { pos = { 0, 0.2 }, vel = { 0, -2 }, bounce = 0.3, tag = "ball" }
  world:rope { a = world:box { pos = { 0, 5 }, vel = { 1, 0 } }, b = { 0, 7 } }
  ball:on("hit", function() ball.radius = 0.09 end)
  local square = { { 0, 0 }, { 1, 0 }, { 0.5, 0.3 }, { 0, 1 } }
  local land = world:polygon { points = square, pos = { -20, 0 }, kind = "static", one_way = { 0, 1 } }
  land:carve { pos = { -20, 0 }, radius = 0.1 }
  land.kind = "dynamic"
  world:chain { points = square, pos = { -23, 0 } }
  world:mesh { points = square, faces = { { 1, 2, 3, 4 } }, pos = { -26, 0 } }
  local parts = { { shape = "cylinder" }, { shape = "polygon", points = square } }
  local dart = world:compound { parts = parts, pos = { -30, 1.5 }, vel = { 0, -20 }, sticky = true, align = true }
  world:sphere({ pos = dart.pos, sensor = true }):attach(dart)
  world:weld { b = world:cylinder { pos = { -33, 3 } }, strength = 1 }
  world:attractor({ strength = 1 }):remove()
  world:run(0.1)
  world:predict { duration = 0.01, frozen = true }
  world:overlap { size = { 9, 9 }, ignore = "ball" }
  dart:contacts()
  local snapshot = world:snapshot()
  ball:predict { vel = { 9, 0 }, duration = 0.02 }
  ball.kind = "static"
  ball.kind = "dynamic"
  world:explode { pos = { 4, 0.5 }, radius = 2 }
  world:run(0.02)
  world:restore(snapshot)
  world:run(0.02)
  return ball.path
end

--- Whatever was left may refuse to go on, but must not crash.
function _G.aftermath()
  if world then pcall(world.raycast, world, { 0, 9 }, { 0, -1 }) end
  for _, body in ipairs(world and world:bodies() or {}) do
    pcall(function() return body.path, body:predict { duration = 0 }, body:remove() end)
  end
  if world then pcall(world.run, world, 0.02) end
  world = nil
  collectgarbage()
end
