-- The numbers that the window's instruments show, read off the picture and held against closed forms.
local Screen = require "screen"
local check = require "check"
local lob = require "lob"

local G, contains = check.G, check.contains

--- As near as three figures can be.
local function shows(got, want)
  check.near(got / math.max(math.abs(want), 0.5), want / math.max(math.abs(want), 0.5), 0.011)
end

local function energies(screen, want)
  for name, value in pairs(want) do
    shows(screen:number(name, "Energy of"), value)
    assert(value ~= 0 or screen:number(name, "Energy of") == 0, name .. " is not shown as 0")
  end
end

local function lacks(screen, words) assert(not screen:text():find(words, 1, true), screen:text()) end

local tests = {}

for name, scene in pairs {
  ["an elastic collision"] = "world.gravity = 0 world:sphere { pos = { -1, 0 }, vel = { 2, 0 }, bounce = 1 } world:sphere { mass = 2 }",
  ["an undamped spring"] = "world:spring { a = { 0, 0 }, b = world:sphere { pos = { 2, 0 }, vel = { 3, 0 } }, stiffness = 40 }",
  ["an orbit"] = "world.gravity = 0 world:attractor { strength = 100 } world:sphere { pos = { 4, 0 }, vel = { 0, 6 } }",
  ["a pendulum"] = "world:rod { a = { 0, 0 }, b = world:sphere { pos = { 1, 0 } } }",
  ["a can that rolls downhill"] = "world:ground { rot = -10 } world:cylinder { pos = lob.direction(80) * 0.1, radius = 0.1 }",
} do
  tests[name .. " loses nothing"] = function()
    local screen = Screen.open("local world = lob.world() lob.show { energy = true } " .. scene .. " world:run(4)")
      :play()
    for time = 0, 4, 0.37 do
      energies(screen:at(time), { lost = 0 })
    end
    lacks(screen, "received")
    lacks(screen, "passed on")
  end
end

tests["the ballistic pendulum loses 796 J, and its removed bullet keeps its past"] = function()
  local screen = Screen.open("ballistic_pendulum"):key("e"):key("q"):play()
  energies(screen, { lost = 800 * 2 / 2.01, total = 800 })
  energies(screen:at(0.001), { kinetic = 800, lost = 0 })
  shows(screen:number "total along x", 4)
  energies(screen:click { -0.6, 0 }, { kinetic = 800 })
  contains(screen:text(), "Energy of sphere 2")
  energies(screen:at(0.3), { kinetic = 0, lost = 0.01 * (400 - 4 / 2.01) ^ 2 / 2 }) -- its share, by Carnot's theorem
end

tests["an attached body keeps its past, and then rides"] = function()
  local screen = Screen.open([[
    local world = lob.world { gravity = 0 }
    local ball, cart = world:sphere { name = "ball", vel = { 2, 0 } }, world:box { kind = "kinematic", pos = { 0, 3 }, vel = { -1, 0 } }
    lob.show { graph = { "x" } }
    world:run(1) ball:attach(cart) world:run(2)]]):play()
  shows(screen:at(0.5):number("ball", "x (m)"), 1)
  shows(screen:at(2.5):number("ball", "x (m)"), 0.5)
end

tests["friction takes μmg cos θ for each metre, and the diagram names and resolves each force"] = function()
  local screen = Screen.open [[
    local world = lob.world()
    world:ground { rot = -30, friction = 0.2 }
    world:box { name = "block", pos = lob.direction(60) * 0.25, rot = -30, size = { 0.8, 0.5 }, mass = 2 }
    lob.show { forces = true, slope = true, energy = true, graph = { "speed", "acceleration" } }
    world:run(2)]]
  local pressed, accel = 2 * G * math.cos(math.rad(30)), G / 2 - 0.2 * G * math.cos(math.rad(30))
  for _, time in ipairs { 0, 1.3 } do
    screen:play(time > 0 and 2 or 0):at(time > 0 and time or nil)
    for name, want in pairs {
      weight = 2 * G,
      normal = pressed,
      friction = 0.2 * pressed,
      ["weight along"] = G,
      ["weight across"] = pressed,
    } do
      shows(screen:number(name, "Forces on block"), want)
    end
    energies(screen, { lost = 0.2 * pressed * accel * time ^ 2 / 2, kinetic = (accel * time) ^ 2 })
    shows(screen:number("block", "speed (m/s)"), accel * time)
    shows(screen:number("block", "acceleration (m/s²)"), accel)
  end
end

tests["a push is received, and only friction's part of it is lost"] = function()
  local screen = Screen.open([[
    local world = lob.world()
    world:ground { pos = { 0, -0.1 }, friction = 0.3 }
    world:box { size = { 1, 0.2 }, force = { 5, 0 } }
    lob.show { energy = true }
    world:run(2)]]):play()
  local distance = (5 - 0.3 * G) * 2
  energies(screen, { lost = 0.3 * G * distance, received = 5 * distance, kinetic = (5 - 0.3 * G) * distance })
end

tests["a bat's blow loses what it would in the bat's own frame"] = function()
  local screen = Screen.open([[
    local world = lob.world { gravity = 0 }
    world:box { kind = "kinematic", pos = { -2, 0 }, vel = { 4, 0 } }
    world:sphere { bounce = 0.5 }
    lob.show { energy = true }
    world:run(1)]]):play()
  energies(screen, { kinetic = 18, lost = 8 * (1 - 0.25), received = 24 })
end

tests["a rope that snaps taut, and a damper, lose what they take"] = function()
  local scene = "local world = lob.world { gravity = 0 } lob.show { energy = true } world:%s world:run(9)"
  local ball = "b = world:sphere { pos = { 1, 0 }, vel = { 2, 0 } }"
  energies(Screen.open(scene:format("rope { a = { 0, 0 }, length = 2, " .. ball .. " }")):play(), { lost = 2 })
  energies(
    Screen.open(scene:format("spring { a = { 0, 0 }, stiffness = 9, damping = 2, " .. ball .. " }")):play(),
    { lost = 2, total = 2 }
  )
end

tests["clicks choose a body, several, or the whole system"] = function()
  local screen = Screen.open([[
    local world = lob.world { gravity = 0 }
    world:sphere { name = "A", pos = { -1.2, 0 }, vel = { 3, 0 }, bounce = 1 }
    world:sphere { name = "B", mass = 2 }
    world:sphere { name = "C", pos = { 0, 1 }, vel = { 1, 0 }, mass = 4 }
    lob.show { energy = true, momentum = true, center_of_mass = true }
    world:run(4 / 3)]]):play()
  energies(screen, { kinetic = 6.5 })
  shows(screen:number("A", "Momentum"), -1)
  shows(screen:number "total along x", 7)
  energies(screen:click { -1.2, 0 }, { kinetic = 0.5, lost = 0, ["passed on"] = 4 })
  energies(screen:click { 2, 0 }, { kinetic = 4.5 })
  contains(screen:text(), "Energy of B and A")
  check.near(require("lob.view.gauge").total(screen.view, 4 / 3).pos, { (4 - 1.2) / 3, 0 })
  energies(screen:click { 1, 0.5 }, { kinetic = 6.5 })
  energies(screen:key "b", { kinetic = 0.5 })
end

tests["drag on a path takes what a fall through air should, for a preset's own mass"] = function()
  local screen = Screen.open [[
    lob.fly { from = { 0, 50 }, vel = { 0, 0 }, preset = "tennis", drag = 0.5 }
    lob.show { energy = true, forces = true }]]
  local mass, t = lob.presets.tennis.mass, 2
  local terminal = math.sqrt(2 * mass * G / (1.225 * 0.5 * math.pi * lob.presets.tennis.radius ^ 2))
  local cosh = (math.exp(G * t / terminal) + math.exp(-G * t / terminal)) / 2
  local speed, fallen = terminal * math.sqrt(1 - cosh ^ -2), terminal ^ 2 / G * math.log(cosh)
  screen:play(t)
  energies(screen, { kinetic = mass * speed ^ 2 / 2, lost = mass * (G * fallen - speed ^ 2 / 2) })
  shows(screen:number("drag", "Forces on"), mass * G * (speed / terminal) ^ 2)
end

tests["a large heap's lost energy is all that it fell through"] = function()
  local screen = Screen.open([[
    local world = lob.world()
    world:ground { pos = { 0, -0.1 } }
    lob.show { energy = true }
    for i = 1, 30 do world:after(i / 50, function() world:sphere { pos = { i, 1 }, bounce = 0.3 } end) end
    world:run(3)]]):play()
  energies(screen, { lost = 30 * G, received = 30 * G })
end

tests["a script's function is graphed, and its drawings follow the timeline"] = function()
  local screen = Screen.open([[
    local world = lob.world()
    local ball = world:sphere { name = "ball", vel = { 3, 4 } }
    lob.show { graph = { { label = "distance", unit = "m", value = function() return ball.pos:length() end }, "angle" } }
    lob.on("frame", function() lob.draw { text = ("frame %.1f"):format(world.time), pos = { 20, 200 }, screen = true } end)
    local early = lob.draw { text = "early", pos = { 1, 0 } }
    world:run(0.5) early:remove() lob.draw { text = "late", pos = { 2, 0 } } lob.draw { text = "ever", pos = { 3, 0 }, always = true }
    world:run(0.5)]]):play(1)
  contains(screen:text(), "|late|", "frame 1.0")
  lacks(screen, "early")
  screen:at(0.31)
  shows(screen:number "distance (m)", lob.vec(0.93, 1.24 - G * 0.31 ^ 2 / 2):length())
  shows(screen:number("ball", "angle (°)"), math.deg(math.atan(4 - G * 0.31, 3)))
  contains(screen:text(), "|early|", "frame 0.3", "|ever|")
  lacks(screen, "late")
end

tests["an empty graph has plain axes"] = function()
  contains(Screen.open('lob.world() lob.show { graph = { "speed" } }'):text(), "|0|0.2|0.4|0.6|0.8|1|", "|1 s|")
end

tests["from a moving body, velocities are its own view of them"] = function()
  local screen = Screen.open([[
    local world = lob.world()
    local cart = world:box { name = "cart", kind = "kinematic", pos = { 0, -1 }, vel = { 3, 0 } }
    world:sphere { vel = { 4, 8 } }
    lob.show { frame = cart, beside = true, velocity = true, components = true }
    world:run(0.5)]]):play()
  shows(screen:number("vx", "Seen from the ground"), 4)
  shows(screen:number("vx", "Seen from the cart"), 1)
  lacks(screen:key "j", "Seen from the ground")
  lacks(screen:key "j", "Seen from")
end

tests["a script sets the rate of playing, and can change it within a frame"] = function()
  local screen =
    Screen.open "local world = lob.world() lob.show { rate = 3600 } world:run(7290) lob.show { rate = 0.01 } world:run(1)"
  check.near(screen:play(1).view.now, 3600)
  check.near(screen:play(2).view.now, 7290 + 0.975 * 0.01, 1e-8)
end

tests["the flight's label leaves out the roll before it"] = function()
  local screen = Screen.open([[
    local world = lob.world()
    world:ground()
    world:box { kind = "static", pos = { -2, 0.5 }, size = { 4, 1 } }
    world:run_until(world:sphere { pos = { -3, 1.02 }, radius = 0.02, vel = { 2, 0 }, spin = -100 }, "hit")
    world:run(2.2 - world.time)]]):play()
  local range, seconds = screen:text():match "|([%d.]+) m in ([%d.]+) s|"
  shows(tonumber(range), 2 * math.sqrt(2 / G))
  shows(tonumber(seconds), math.sqrt(2 / G))
end

tests["a label below 0 leaves the ground, and a miss has no stars"] = function()
  local screen = Screen.open [[
    lob.target():score(lob.fly { speed = 5, angle = 45 }:at(0))
    lob.draw { text = "note", pos = { 3, -1 } }]]
  check.equal(screen.view.grounded, true)
  contains(screen:text(), "missed")
end

tests["keeping a history changes no bit"] = function()
  local scene = [[
    local world = lob.world()
    world:ground()
    for i = 1, 9 do world:box { pos = { i % 3 * 0.7, i }, rot = 20 * i, drag = 1, bounce = 0.4 } end
    world:rope { a = { 1, 10 }, b = world:bodies()[10] }
    world:run(3)
    return world]]
  local shown = Screen.open(scene):key("e"):key("n"):play(3.001).view.stage.world:bodies()
  require("lob.session").begin()
  local plain = load("local lob = ... " .. scene)(lob)
  plain:run(shown[1].world.time - 3)
  for i, body in ipairs(plain:bodies()) do
    check.equal(shown[i].pos, body.pos)
  end
end

tests["shortcuts and the console work on other layouts"] = function()
  local screen =
    Screen.open 'lob.world():sphere {} lob.on("key", function(event) lob.draw { text = "key " .. event.key } end)'
  check.equal(screen:key("у", "e", "у").view:shows "energy", true)
  contains(screen:text(), "key e")
  check.equal(screen:key("ъ", "]", "ъ").screen.rate, 2)
  check.equal(screen:key(";", "q", ";").view:shows "momentum", true)
  check.equal(screen:key("z", "y", "z").view:shows "center_of_mass", true)
  check.equal(screen:key("²", "`", "²"):key("a", "q", "a").screen.console.text, "a")
  contains(
    Screen.open('lob.on("key", function(e) lob.draw { text = tostring(e.key == "ф") } end)'):key("ф", "a"):text(),
    "true"
  )
end

tests["bad options are refused by name"] = function()
  check.refuses(function() lob.show { measure = 3 } end, "measure must be a body")
  check.refuses(function() lob.show { graph = { { label = "a" } } } end, "graph[1] needs a value")
  check.refuses(function() lob.show { slope = "up" } end, "slope must be")
  check.refuses(function() lob.show { rate = 0 } end, "rate must be")
  check.refuses(function() lob.draw { circle = { 0, 0 }, on = 1 } end, "on must be a body")
  check.refuses(function() lob.ask("?", { "a", "b" }, { answer = 3 }) end, "answer must be one of the choices")
  check.refuses(function() lob.ask("?", { answer = "a" }) end, "answer must be")
  check.refuses(function() lob.plot { histogram = { 1 }, x_range = { 2, 1 } } end, "x_range must be two numbers")
end

tests["a function's legend is of the instant shown"] = function()
  local screen = Screen.open [[
    local world = lob.world { air = 0 }
    local ball = world:sphere { pos = { 0, 50 } }
    lob.show { graph = { { label = "fallen", value = function() return 50 - ball.pos.y end } } }
    world:run(3)]]
  check.near(screen:play(1.2345):number "fallen", check.G * 1.2345 ^ 2 / 2, 0.006)
end

return tests
