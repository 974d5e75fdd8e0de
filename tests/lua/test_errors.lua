local check = require "check"
local lob = require "lob"

local refuses = check.refuses
local world = lob.world()
local ball = world:sphere()

return {
  ["a bad value names its line, its key and what is allowed"] = function()
    refuses(function() world:sphere { radius = -1 } end, "sphere: radius must be above 0, got -1")
    refuses(function() world:sphere { mass = 0 / 0 } end, "mass", "NaN")
    refuses(function() world:sphere { bounce = 2 } end, "bounce must be from 0 to 1, got 2")
    refuses(function() world:sphere { radius = "1" } end, "radius must be a number")
    refuses(function() world:box { size = { 1, 0 } } end, "size must be above 0")
    refuses(function() world:box { pos = { 1, 2, 3, 4 } } end, "pos must be a vector")
    refuses(function() world:box { kind = "fixed" } end, '"dynamic", "static" or "kinematic"')
    refuses(function() world:box { color = "puce" } end, "color")
    refuses(function() ball.vel = { math.huge, 0 } end, "vel")
    refuses(function() return world:run(-1) end, "run: seconds")
    refuses(function() return lob.solve { to = { 1, 0 }, angle = 100 } end, "angle must be from -90 to 90")
    refuses(function() return lob.fly({ speed = 1, angle = 45 }):at(9) end, "at: t must be from 0 to")
    refuses(function() return lob.vec(1, 2) / 0 end, "divide by zero")
    refuses(function() return lob.param("p", 5, { max = 2 }) end, "at most 2")
  end,
  ["an unknown name gets a suggestion, or the list"] = function()
    refuses(function() world:sphere { restitution = 0.5 } end, "restitution", "use bounce")
    refuses(function() world:sphere { raduis = 0.5 } end, "use radius")
    refuses(function() return ball.velocity end, "use vel")
    refuses(function() ball.score = 1 end, "use one of", "data")
    refuses(function() ball:on("collision", print) end, "use hit")
    refuses(function() lob.fly { preset = "basebal" } end, "use baseball")
    refuses(function() lob.draw { circel = { 0, 0 } } end, "use circle")
    refuses(function() world.sphere { radius = 1 } end, "colon")
  end,
  ["options that contradict each other are refused"] = function()
    refuses(function() lob.solve { to = { 5, 0 }, time = 1, speed = 9 } end, "speed and time")
    refuses(function() lob.solve { speed = 9 } end, "to is missing")
    refuses(function() lob.solve { to = { 5, 0 }, engine = "unity", drag = 0.4 } end, "drag", "unity")
    refuses(function() lob.fly { vel = { 1, 1 }, speed = 2 } end, "vel", "speed")
    refuses(function() world:ground { kind = "dynamic" } end, "static")
    refuses(function() ball:aim { to = { 1, 0 }, face = "up" } end, "face")
    refuses(function() ball:launch(ball:aim { to = { 900, 0 }, speed = 1 }) end, "out of reach")
  end,
  ["a degenerate hull, a ragged terrain and a joint to itself are refused"] = function()
    refuses(function() world:hull { points = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } } } end, "points", "one plane")
    refuses(function() world:hull { points = { { 1, 1 }, { 1, 1 }, { 1, 1 }, { 1, 1 } } } end, "points")
    refuses(function() world:terrain { heights = { { 0, 1, 2 }, { 0, 1 } } } end, "heights", "row 2 has 2")
    refuses(function() world:terrain { heights = { 0, "x" } } end, "heights[2]")
    refuses(function() world:terrain { image = "no-such.png" } end, "no-such.png")
    refuses(function() world:rod { a = ball, b = ball } end, "itself")
    refuses(function() ball:attach(ball) end, "itself")
  end,
  ["a refused change loses nothing"] = function()
    local box = world:box { size = { 1, 2, 3 }, tag = "kept" }
    local count = #world:bodies()
    refuses(function() box.size = { 1, -2 } end, "size")
    refuses(function() box.ignore = 7 end, "ignore")
    refuses(function() world:box { tag = "new", size = 0 } end, "size")
    assert(box.size == lob.vec(1, 2, 3) and box.ignore == nil and #world:bodies() == count)
  end,
  ["what can't change says so"] = function()
    local gone = world:sphere { name = "shell" }
    gone:remove()
    refuses(function() gone:launch { 1, 0 } end, "shell", "removed")
    refuses(function() return gone.pos end, "removed")
    refuses(function() ball.pos.x = 1 end, "with")
    refuses(function() ball.energy = 1 end, "energy")
    refuses(function() world.time = 1 end, "time")
  end,
  ["a world can't be run or changed from inside itself"] = function()
    local inner = lob.world()
    refuses(function()
      return inner:after(0, function() inner:run(1) end), inner:run(1)
    end, "handler")
    refuses(function()
      return inner:spawn(function() inner:run(1) end)
    end, "world:wait")
    refuses(function()
      return inner:sphere { force = function() inner:box() end }, inner:run(1)
    end, "force")
    refuses(function()
      lob.fly { duration = 1, force = function() return 3 end }
    end, "must return a vector")
  end,
}
