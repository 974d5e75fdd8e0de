-- A heavy ball knocks a tower down, exactly as the dotted preview said it would.
local lob = require "lob"

local speed = lob.param("speed", 12, { min = 8, max = 25, unit = "m/s" })
local floors = lob.param("floors", 4, { min = 1, max = 8, step = 1 })

local world = lob.world { planar = true }
world:ground()
local pieces = {}
for floor = 0, floors - 1 do
  for side = -1, 1, 2 do
    pieces[#pieces + 1] = world:box { pos = { 8 + 0.6 * side, 1.2 * floor + 0.5 }, size = { 0.4, 1 }, mass = 2 }
  end
  pieces[#pieces + 1] = world:box { pos = { 8, 1.2 * floor + 1.1 }, size = { 1.9, 0.2 }, mass = 2 }
end
local top = pieces[#pieces]

local ball = world:sphere { pos = { 0, 1 }, radius = 0.3, mass = 15, rolling = 0.4 }
local shot = assert(ball:aim { to = pieces[math.min(4, #pieces)], speed = speed })
local preview = ball:predict { vel = shot.vel, duration = 4 }
lob.draw(preview)
ball:launch(shot)
world:run(4)

print(("The top plank came down from %.2f m to %.2f m."):format(1.2 * floors - 0.1, top.pos.y))
print(("The ball ended %g m from where the preview put it."):format(ball.pos:distance((preview:at(4)))))
