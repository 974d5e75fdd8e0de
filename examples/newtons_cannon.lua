-- Fire level from a very high mountain. Fast enough, and the ball falls all the way round the Earth.
local lob = require "lob"

local speed = lob.param("speed", 7400, { min = 3000, max = 9000, step = 100, unit = "m/s" })
local RADIUS, GM, HEIGHT = 6.371e6, 3.986e14, 1e6 -- m, m³/s², m

-- Each of the scene's seconds is ten minutes, so that an orbit can be watched.
local FAST = 600
local world = lob.world { gravity = 0 }
world:attractor { pos = { 0, 0 }, strength = GM * FAST ^ 2 }
world:sphere { radius = RADIUS, kind = "static", color = "#7fb2d9" }
lob.draw { polygon = { { -7e5, RADIUS - 5e4 }, { 7e5, RADIUS - 5e4 }, { 0, RADIUS + HEIGHT - 6e4 } }, color = "brown" }
lob.show { marks = false, grid = false }

for _, share in ipairs { 0.5, 0.8, 0.92, 1 } do
  local ball = world:sphere { pos = { 0, RADIUS + HEIGHT }, radius = 1e3, sticky = true, tag = "ball", ignore = "ball" }
  local fired = world.time
  ball:launch { share * speed * FAST, 0 }
  local hit = world:run_until(ball, "hit", share < 1 and 8 or 12)
  local fate = hit and ("lands after %.0f minutes"):format((hit.time - fired) * FAST / 60) or "never lands"
  print(("At %.1f km/s it %s."):format(share * speed / 1000, fate))
end
print(("A circle takes %.2f km/s."):format(math.sqrt(GM / (RADIUS + HEIGHT)) / 1000))
