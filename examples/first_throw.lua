-- Aim a ball at a crate, throw it, and learn which face it hit.
local lob = require "lob"

local world = lob.world()
world:ground()
local crate = world:box { pos = { 12, 0.5 }, size = { 3, 1, 1 }, kind = "static" }
local ball = world:sphere { pos = { 0, 1.5 }, radius = 0.12, bounce = 0.6 }

crate:on("hit", function(hit) print(("hit the %s face at %.4f s"):format(hit.face, hit.time)) end)
ball:launch(assert(ball:aim { to = { 13, 1.12 }, apex = 4.5 }))
world:run(2.7)
