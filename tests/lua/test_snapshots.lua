local check = require "check"
local lob = require "lob"
local scenes = require "scenes"

local equal = check.equal

return {
  ["a restored world runs on with the same bits as one that was never touched"] = function()
    check.for_seeds(60, function(seed)
      local untouched, _, seconds = scenes.room()
      math.randomseed(seed)
      local world, bodies = scenes.room()
      world:run(seconds / 3)
      local snapshot = world:snapshot()
      bodies[1]:remove()
      world:sphere { pos = { 0, 0 } }
      world.gravity = 1
      world:run(seconds / 5)
      world:restore(snapshot)
      world:run(seconds / 2)
      untouched:run(seconds / 3)
      untouched:run(seconds / 2)
      equal(scenes.state(world:bodies()), scenes.state(untouched:bodies()))
    end)
  end,
  ["a force that is still acting is in a snapshot and in a preview, and a later one is not"] = function()
    local world = lob.world { gravity = 0, dt = 0.1 }
    local ball = world:sphere { mass = 2 }
    ball:apply_force { 60, 0 }
    world:run(0.04)
    local snapshot, path = world:snapshot(), ball:predict { duration = 0.96 }
    ball:apply_force { 0, 500 }
    world:run(1)
    world:restore(snapshot)
    world:run(0.96)
    check.near(ball.vel, lob.vec(3, 0))
    check.near(ball.pos, lob.vec(3 * 0.95, 0))
    check.near((path:at(0.96)), ball.pos)
  end,
  ["removed bodies return with their fields and handlers, and later ones are gone"] = function()
    local world = lob.world { gravity = 10 }
    world:ground()
    local ball = world:sphere { pos = { 0, 5.1 }, name = "first" }
    local hits, snapshot = check.hits_of(ball), world:snapshot()
    ball.name = "second"
    ball:remove()
    local later = world:box {}
    local joint = world:rod { a = later, b = { 0, 9 } }
    world:restore(snapshot)
    assert(later.removed and joint.removed and not ball.removed)
    equal(ball.name, "first")
    world:box { pos = { 9, 9 } }
    check.refuses(function() later.pos = { 0, 0 } end, "removed")
    world:run(1.5)
    check.near(hits[1].time, 1) -- √(2·5/10)
  end,
  ["timers are rewound with the world"] = function()
    local world, rung = lob.world(), {}
    world:after(1, function() rung[#rung + 1] = world.time end)
    local snapshot = world:snapshot()
    world:after(3, function() error "set after the snapshot" end)
    world:run(2)
    world:restore(snapshot)
    world:run(5)
    equal(table.concat(rung, " "), "1.0 1.0")
  end,
  ["only this world's snapshot is restored, and not from a timer"] = function()
    local world = lob.world()
    check.refuses(function() world:restore(lob.world():snapshot()) end, "snapshot of this world")
    check.refuses(function() world:restore(3) end, "got 3")
    local snapshot = world:snapshot()
    check.refuses(function()
      world:after(1, function() world:restore(snapshot) end)
      world:run(2)
    end, "inside a handler")
  end,
}
