-- Game mode, the pointer, perspective, and that each game can be won.
local Screen = require "screen"
local check = require "check"
local lob = require "lob"

local vec, tests = lob.vec, {}

local function press(screen, key, kind) screen.app:event { type = kind or "key", key = key } end

tests["a key that is polled is not the window's"] = function()
  local screen = Screen.open 'lob.world() lob.on("frame", function() return lob.down "a" end)'
  screen:frames(0.1)
  press(screen, "a")
  press(screen, "v")
  assert(not screen.view:shows "acceleration" and screen.view:shows "velocity")
end

tests["a game has the window and the keyboard until Escape"] = function()
  local screen = Screen.open 'lob.game { rate = 0.5 } lob.param("hidden_one", 1) lob.world():sphere() print "aside"'
  screen:frames(1)
  check.near(screen.view.stage:now(), 0.5)
  press(screen, "space")
  assert(not screen.screen.paused and screen:text() == "|")
  press(screen, "escape")
  press(screen, "space")
  screen:frames(0.1)
  assert(screen.screen.paused)
  check.contains(screen:text(), "Tools", "hidden one", "aside")
end

tests["the pointer follows the camera, with no event, and a click is where the last frame aimed"] = function()
  local screen = Screen.open [[
    local world = lob.world { gravity = 0 }
    local ball = world:sphere { vel = { 30, 0 } }
    ball.data = { moves = 0 }
    lob.camera { follow = ball, width = 20 }
    lob.on("move", function() ball.data.moves = ball.data.moves + 1 end)
    lob.on("frame", function() ball.data.aimed = lob.pointer() and lob.pointer().pos end)
    lob.on("press", function(pointer) ball.data.thrown = pointer.pos end)]]
  screen:frames(1)
  screen.app:event { type = "move", x = 640, y = 338 }
  screen:frames(2)
  screen.app:event { type = "press", button = "left", x = 640, y = 338 }
  local data = screen.view.stage.world:bodies()[1].data
  assert(data.moves == 1 and data.thrown == data.aimed and data.aimed.x > 80)
end

tests["in perspective, what is twice as far is half the size, and a ray finds what is under it"] = function()
  local screen = Screen.open "lob.game() lob.camera { center = { 0, 0 }, height = 10, fov = 90 } lob.world()"
  local canvas, camera = screen.view.canvas, screen.view.camera
  check.near(select(2, canvas:project(vec(0, 5, 0))), 0, 1e-6)
  check.near(select(2, canvas:project(vec(0, 5, -5))), 180)
  camera:turn(40, 25)
  screen:paint()
  local _, direction, origin = camera:ray(canvas:project(vec(1, 2, -3)))
  check.near((vec(1, 2, -3) - origin):unit(), direction)
end

tests["in perspective, the sky is not on the ground"] = function()
  local screen =
    Screen.open "lob.game() lob.camera { center = { 0, 1 }, height = 10, pitch = 10, fov = 60 } lob.world()"
  screen.app:event { type = "move", x = 640, y = 20 }
  assert(screen.screen.player.session.pointer:on_plane() == nil)
  screen.app:event { type = "move", x = 640, y = 600 }
  check.near(screen.screen.player.session.pointer:on_plane().y, 0, 1e-9)
end

tests["a long wall is painted after the crate that it hides, and before the one that hides it"] = function()
  for _, camera in ipairs { "pitch = 18, fov = 60", "pitch = 18, yaw = 25" } do
    local screen = Screen.open(([[
      local world = lob.world { gravity = 0 }
      world:box { pos = { -3, 1, 0 }, size = { 0.3, 2, 40 }, kind = "static" }
      world:box { pos = { -4, 0.5, -7 } }
      world:box { pos = { -2.35, 0.5, -15 } }
      lob.camera { center = { 0, 1 }, width = 12, %s }]]):format(camera))
    local order = table.concat(screen.view.canvas:order(screen.view.stage.world:bodies(), 0), " ")
    assert(order == (select(3, screen.view.camera:ray(640, 360)).x > -3 and "2 1 3" or "3 1 2"), order)
  end
end

tests["a rate of 0 stops the world but not the frames, and Escape goes both ways"] = function()
  local screen = Screen.open [[
    local world = lob.world()
    world:sphere()
    lob.on("frame", function() lob.game { rate = lob.down "p" and 0 or 1 } end)
    world:run(1)]]
  screen:frames(0.1) -- until it is polled, P saves a picture
  for _ = 1, 2 do -- while the script runs, and after it has ended
    press(screen, "p")
    screen:frames(0.1)
    local time = screen.view.stage:now()
    screen:frames(1)
    assert(screen.view.stage:now() == time)
    press(screen, "p", "keyup")
    screen:frames(2)
    check.near(screen.view.stage:now(), time + 2, 0.02)
  end
  press(screen, "escape")
  press(screen, "escape")
  assert(not screen.view.revealed)
end

tests["the slingshot's stone follows the pull, the next is soon there, and a level can be cleared"] = function()
  local screen = Screen.open "games/slingshot"
  local world = screen.view.stage.world
  local function stone() return world:bodies()[#world:bodies()] end
  for _, back in ipairs { vec(1.7, 0.3), vec(1.6, 0.4), vec(1.7, 0.2) } do
    if screen:text():find "Cleared" then break end
    screen:point("press", { 5, 5 })
    screen:point("move", vec(5, 5) - back)
    screen:frames(0.1)
    check.near(stone().pos, vec(0, 2.6) - back, 1e-6)
    screen:point("release", vec(5, 5) - back)
    screen:frames(2)
  end
  check.contains(screen:text(), "Cleared!")
end

tests["an enemy of perfect skill wins the duel, and shells dig the ground"] = function()
  local screen = Screen.open("games/duel", { skill = "1" })
  local world = screen.view.stage.world
  local function height() return world:raycast({ -31, 99, 1.5 }, { 0, -1 }) end
  local before = height().point.y
  for _ = 1, 12 do
    if screen:text():find "You lose" then break end
    screen:point("press", { -60, 30 })
    screen:point("release", { -60, 30 })
    screen:frames(
      20,
      function()
        return world.time % 0.5 < 0.02
          and world.time > 1
          and screen:text():find "Point the gun"
          and #world:bodies() == 4
      end
    )
    screen:frames(0.1)
  end
  check.contains(screen:text(), "You lose.")
  assert(height().point.y < before - 1)
end

tests["a basketball let go as the arc meets the hoop scores"] = function()
  local screen = Screen.open "basketball"
  screen:frames(3)
  screen:point("press", { 0, 0 })
  screen:frames(math.pi / 2 / 2.6)
  screen:point("release", { 0, 0 })
  screen:frames(2.5)
  check.contains(screen:text(), "2 points")
end

tests["the grenade goes off where its aim line ends"] = function()
  local screen = Screen.open "grenade"
  screen:frames(3)
  screen:point("press", { 4, 5 })
  screen:frames(2)
  local ends
  for _, item in ipairs(screen.view.stage.frame_drawings) do
    ends = item.path and item.path:at(item.path.duration) or ends
  end
  screen:point("release", { 4, 5 })
  screen:frames(2.3)
  check.contains(screen.view.stage.lines[2], ("x = %.2f m"):format(ends.x))
end

tests["the platformer can be finished"] = function()
  local screen = Screen.open "games/platformer"
  local hero = screen.view.stage.world:bodies("hero")[1]
  local function reach(x)
    assert(screen:frames(8, function() return hero.pos.x > x end), ("stuck at %s, short of %g"):format(hero.pos, x))
  end
  local function jump()
    press(screen, "up")
    screen:frames(0.1)
    press(screen, "up", "keyup")
  end
  local function swing(ring, until_x)
    screen:point("press", ring)
    reach(until_x)
    screen:point("release", ring)
  end
  press(screen, "right")
  reach(8)
  jump()
  reach(19.3)
  jump()
  swing({ 24.5, 6.8 }, 27)
  reach(31)
  for _ = 1, 12 do
    if screen:frames(1, function() return hero.pos.x > 41.5 end) then break end
    press(screen, "right", "keyup")
    screen:frames(0.3)
    screen:click(hero.pos + { 1, 0 })
    screen:frames(2.5)
    press(screen, "right")
  end
  reach(43.3)
  jump()
  screen:frames(0.1)
  swing({ 48.5, 8 }, 50.5)
  screen:frames(0.1)
  swing({ 54.5, 8 }, 57)
  reach(68.1)
  screen:frames(0.1)
  check.contains(screen:text(), "play again")
end

return tests
