local check = require "check"
local lob = require "lob"

local near, uniform = check.near, check.uniform

local function yard()
  local world = lob.world()
  world:ground()
  return world, world:sphere { pos = { 0, 1 }, radius = 0.2, bounce = 0.8, friction = 0.1 }
end

--- Throws for real, and returns the hits on the way.
local function throw(world, ball, shot, seconds)
  local hits = check.hits_of(ball)
  ball:launch(shot)
  world:run(seconds or shot.time)
  return hits
end

return {
  ["avoid clears a wall and a ceiling by the ball's whole radius"] = function()
    check.for_seeds(30, function()
      local world, ball = yard()
      local top = uniform(3, 7)
      world:box { pos = { 6, top / 2 }, size = { 0.3, top, 9 }, kind = "static" }
      world:box { pos = { 6, top + uniform(1.2, 3) }, size = { 20, 0.2, 9 }, kind = "static" }
      check.equal(#throw(world, ball, assert(ball:aim { to = { 12, 1 }, avoid = true })), 0)
      near(ball.pos, { 12, 1 }, 1e-6)
    end)
  end,
  ["avoid takes the high arc when the low one is blocked, and names what blocks"] = function()
    local world, ball = yard()
    world:box { name = "fence", pos = { 5, 1.5 }, size = { 0.2, 3, 9 }, kind = "static" }
    near(ball:aim({ to = { 10, 1 }, speed = 14, avoid = true }).angle, 90 - math.deg(math.asin(10 * 9.81 / 196)) / 2)
    local shot, message = ball:aim { to = { 10, 1 }, angle = 10, avoid = true }
    assert(shot == nil)
    check.contains(message, "blocked by fence", "is clear")
    assert(ball:aim { to = { 10, 0 }, avoid = true }, "landing on the target is not being blocked")
  end,
  ["a bank shot with no gravity aims at the target's mirror image"] = function()
    local world = lob.world { gravity = 0 }
    world:box { pos = { 5, 3.6 }, size = { 30, 1, 30 }, kind = "static" }
    local ball = world:sphere { radius = 0.1, bounce = 1, friction = 0 }
    near(ball:aim({ to = { 8, 0 }, speed = 10, bounces = 1 }).vel, { 8, 6 }, 1e-6)
  end,
  ["bank shots arrive after exactly their bounces, however the arc is picked"] = function()
    check.for_seeds(12, function(seed)
      local world, ball = yard()
      world:box { pos = { 12, 5 }, size = { 1, 10, 12 }, rot = lob.rot { yaw = uniform(-15, 15) }, kind = "static" }
      local pick = ({ {}, { speed = 16 }, { angle = 40 }, { time = 2.5 }, { ground_speed = 6 }, { apex = 6 } })[seed % 6 + 1]
      local to, bounces = lob.vec(uniform(6, 9), uniform(0.5, 2), uniform(-1, 1)), seed > 6 and 2 or 1
      local shot = assert(ball:aim(check.with(pick, { to = to, bounces = bounces })))
      check.equal(#throw(world, ball, shot), bounces)
      near(ball.pos, to, 1e-6)
      near(shot.speed, pick.speed or shot.speed, 1e-6)
      near(shot.angle, pick.angle or shot.angle, 1e-6)
    end)
  end,
  ["face strikes the face named, directly or off a wall"] = function()
    for face, bounces in pairs { left = 0, up = 0, right = 1 } do
      local world, ball = yard()
      world:box { pos = { 13, 5 }, size = { 1, 10, 12 }, kind = "static" }
      local box = world:box { pos = { 8, 1 }, size = { 2, 2, 2 }, kind = "static" }
      ball:launch(assert(ball:aim { to = box, face = face, bounces = bounces }))
      check.equal(world:run_until(box, "hit").face, face)
    end
    local world, ball = yard()
    assert(ball:aim { to = world:box { pos = { 8, 0.5 }, kind = "static" }, face = "down" } == nil)
  end,
  ["a running, falling or bouncing body is hit"] = function()
    check.for_seeds(60, function(seed)
      local world, ball = yard()
      ball.drag = check.pick(0, 0.47)
      local options =
        { pos = { uniform(12, 20), uniform(3, 9) }, vel = { uniform(-3, 3), 0, uniform(-4, 4) }, radius = 0.3 }
      options.kind, options.bounce, options.drag = seed % 3 == 0 and "kinematic" or "dynamic", 0.9, check.pick(0, 0.3)
      local target = world:sphere(options)
      local shot = assert(
        ball:aim(check.with(check.pick({ speed = 30 }, { time = uniform(1, 2.5) }, { angle = 50 }), { to = target }))
      )
      near(shot.path:at(shot.time), (target:predict({ duration = shot.time }):at(shot.time)), 1e-6)
      local hit = throw(world, ball, shot, shot.time + 0.01)[1]
      assert(hit.other == target or hit.pos.y < 0.21, "it missed")
    end)
  end,
}
