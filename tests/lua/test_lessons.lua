-- Lessons predict, fire and then reveal, and what they say is true at every end of their controls.
local Player = require "lob.cli.player"
local Screen = require "screen"
local Script = require "lob.cli.script"
local check = require "check"
local controls = require "lob.ui.controls"
local lob = require "lob"

local G, contains, sin, cos, rad = check.G, check.contains, math.sin, math.cos, math.rad
local tests = {}

local function range(speed, angle, height, gravity)
  local up = speed * sin(rad(angle))
  return speed * cos(rad(angle)) * (up + math.sqrt(up ^ 2 + 2 * gravity * height)) / gravity
end

--- The nth number in what was said is this, to its last figure.
local function says(said, n, want)
  for digits in said:gmatch "%-?%d+%.?%d*" do
    n = n - 1
    local place = 10 ^ -#(digits:match "%.(%d*)" or "")
    if n == 0 then return assert(math.abs(tonumber(digits) - want) <= 0.55 * place + 2e-4 * math.abs(want), want) end
  end
  error "too few numbers"
end

--- Each takes the controls' values, the result and its explanation as one text, and the right answer.
local claims = {
  ["1_dropped_and_fired"] = function(set, said)
    says(said, 1, math.sqrt(2 * set.height / G))
    says(said, 2, math.sqrt(2 * set.height / G))
  end,
  ["2_range_and_angle"] = function(set, said, answer)
    local gravity = lob.planets[set.planet]
    local own = range(set.speed, set.angle, set.height, gravity)
    if own < 0.005 then return assert(not said:find "tie" and not answer) end
    says(said, 2, own)
    assert(
      (range(set.speed, answer - 0.06, set.height, gravity) - own)
          * (range(set.speed, answer + 0.06, set.height, gravity) - own)
        < 1e-6
    )
  end,
  ["3_off_a_cliff"] = function(set, said, answer)
    if set.speed == 0 then return contains(said, "nowhere") end
    says(said, 2, range(set.speed, set.angle, set.height, G))
    says(said, 4, set.speed / G * math.sqrt(set.speed ^ 2 + 2 * G * set.height))
    check.equal(answer, set.height == 0 and "Exactly 45°" or "Less than 45°")
    check.equal(said:find "Less than" ~= nil, set.height > 0)
  end,
  ["4_the_falling_target"] = function(set, said)
    local arrival = lob.vec(14, 10.5 + set.aim_above):length() / set.speed
    local in_time = 11 + math.min(set.aim_above, 0) - G * arrival ^ 2 / 2 > 0.6
    if in_time and math.abs(set.aim_above) ~= 0.5 then
      contains(said, set.aim_above == 0 and "Caught" or set.aim_above > 0 and "m above" or "m below")
    end
    if 11 - G * arrival ^ 2 / 2 < 0 then contains(said, "ground") end
  end,
  ["5_falling_through_air"] = function(set, said, answer)
    local thing = lob.presets[set.object]
    if set.object == "soccer" then return end -- its drag crisis has no closed form
    local terminal = math.sqrt(2 * thing.mass * G / (lob.air(set.altitude) * thing.drag * math.pi * thing.radius ^ 2))
    local share = math.exp(-2 * G * set.height / terminal ^ 2)
    says(said, 1, terminal * math.sqrt(1 - share))
    says(said, 2, G * share)
    check.equal(answer, G * share < 2 and "Under 2 m/s²" or G * share < 8 and "2 to 8 m/s²" or "8 to 9.8 m/s²")
  end,
  ["6_spin"] = function(set, said, answer)
    local back, none, top = said:match "Backspin (%S+) m, no spin (%S+) m, topspin (%S+) m"
    local ranges = { backspin = tonumber(back), ["no spin"] = tonumber(none), topspin = tonumber(top) }
    if set.spin == 0 then return assert(back == top and answer == "They tie") end
    check.equal(ranges[answer:match "with (.*)"], math.max(ranges.backspin, ranges["no spin"], ranges.topspin))
    check.equal(said:find "goes farthest" ~= nil, answer:find "backspin" ~= nil)
    local longer, shorter = said:match "up for (%S+) s, against (%S+) s"
    assert(tonumber(longer) > tonumber(shorter))
  end,
  ["7_bounces_and_energy"] = function(set, said, answer)
    check.near(answer, set.height * set.bounce ^ 2)
    if set.bounce == 0 then return contains(said, "does not rise") end
    says(said, 1, answer)
  end,
  ["8_spread_of_throws"] = function(set, said)
    local count, spreads = 0, {}
    for spread, angle in said:gmatch "([%d.]+) m at (%d+)°" do
      spreads[tonumber(angle)], count = tonumber(spread), count + 1
    end
    assert(not spreads[set.angle] and count >= 2, "one angle has two spreads")
    spreads[set.angle] = tonumber(said:match "deviation ([%d.]+)")
    local best = set.angle_wobble > 0 and (tonumber(said:match "(%d+)° did best") or 45)
    for _, spread in pairs(best and spreads or {}) do
      assert(spreads[best] <= spread)
    end
    if set.throws == 500 and set.angle_wobble == 0 then check.near(spreads[45], 0.4 * set.speed_wobble, 0.15) end -- 2Rσ
  end,
  ["9_into_the_cup"] = function(set, said, answer)
    check.near(answer, set.speed * math.sqrt(2 * set.height / G), 6e-4)
    if math.abs(set.cup - answer) > 0.12 then contains(said, set.cup < answer and "too near" or "too far") end
  end,
  ["10_up_a_slope"] = function(set, said, answer)
    check.equal(answer, (90 + set.slope) / 2)
    if set.speed > 0 then says(said:match "The best angle.*", 2, set.speed ^ 2 / (G * (1 + sin(rad(set.slope))))) end
  end,
  ["11_from_a_moving_cart"] = function(set, said, answer)
    local off = -set.acceleration * (2 * set.ball_speed / G) ^ 2 / 2
    check.equal(said:find "on the cart" ~= nil, answer == "On the cart")
    if off == 0 then return end
    says(said, 1, math.abs(off))
    contains(said, off < 0 and "left" or "right")
  end,
  ["12_collisions_and_momentum"] = function(set, said, answer)
    local a, b, u, v = set.left_mass, set.right_mass, set.left_velocity, set.right_velocity
    says(said, 2, a * u + b * v)
    says(said, 4, (a * u ^ 2 + b * v ^ 2 - a * b / (a + b) * (u - v) ^ 2 * (1 - set.bounce ^ 2)) / 2)
    check.equal(answer, set.bounce == 1 and "Both" or "Momentum only")
  end,
  ["13_the_ballistic_pendulum"] = function(set, said, answer)
    local rise = 100 * (set.speed / (1 + 1000 * set.block / set.bullet)) ^ 2 / (2 * G)
    assert(math.abs(answer - rise) <= 0.05 and math.abs(said:match "rises (%S+)" - rise) <= 0.06 + 2e-3 * rise)
  end,
  ["14_orbits"] = function(set, said, answer)
    local r = 6371 + set.height
    local ratio = r * set.speed ^ 2 / 3.986e5 -- 1 for a circle, and 2 for escape
    local fate = ratio >= 2 and "leaves" or r * ratio / (2 - ratio) > 6371 and "comes back" or "lands"
    contains(said, fate)
    contains(answer, fate == "lands" and "falls" or fate)
  end,
  ["../free_lab"] = function(set, said)
    if set.air or said:find "never leaves" then return end
    says(said, 1, range(set.speed, set.angle, set.height, set.gravity))
  end,
}

local function teach(name, settings)
  local script = Script.new(("lessons/" .. name):gsub("lessons/%.%./", ""), nil)
  script.settings = settings
  local player, values = Player.new(script), {}
  player.quiet, player.session.rerun = true, true
  player:fast_forward(math.huge)
  local stage, words = player.stage, {}
  for i, param in ipairs(player.session.params) do
    values[param.name], words[i] = param.value, param.name .. "=" .. tostring(param.value)
  end
  local said = stage.result and stage.result.headline .. " " .. (stage.result.explanation or "")
  local ok, problem = pcall(function()
    assert(said and not player.problem, player.problem)
    assert(
      not (said:find "nan" or said:find "inf" or said:find "%-0%.0+ " or said:find "e[-+]%d"),
      "a number is not fit to show"
    )
    claims[name](values, said, stage.question and stage.question.answer)
  end)
  assert(ok, ("%s: %s: %s"):format(table.concat(words, " "), said, problem))
  return player.session.params, said, stage.question
end

for name in pairs(claims) do
  tests[name .. " is true at the ends of its controls"] = function()
    local params = teach(name, {})
    check.for_seeds(40, function()
      local settings = {}
      for _, param in ipairs(params) do
        local ends = param.choices or type(param.default) == "boolean" and { true, false }
        local low, high = table.unpack(ends or { controls.range(param) })
        settings[param.name] = ends and check.pick(table.unpack(ends))
        if not ends then
          settings[param.name] =
            check.pick(low, high, low, high, param.default, controls.snap(param, check.uniform(low, high)))
        end
      end
      teach(name, settings)
    end)
  end
  tests[name .. " gives nothing away until it is fired"] = function()
    local screen = Screen.open((("lessons/" .. name):gsub("lessons/%.%./", ""))):play(1)
    local stage = screen.screen.player.stage
    if not stage.waiting.button then screen.screen:answer(stage.waiting.choices and stage.waiting.choices[1] or "1") end
    screen:play(1)
    assert(stage.waiting.button and stage:now() == 0 and not stage.result and not stage.charts[1])
    for _, arc in ipairs(screen.view.arcs) do
      check.equal(arc.path.duration, 0)
    end
    assert(not screen:text():find "✓" and not screen:text():find "✗")
    assert(not screen:key("space"):play(0.2).view.stage.result)
    local text = screen:play():text()
    assert(stage.result and not text:find " face ", text)
  end
end

tests["a ball goes in the cup wherever the answer puts it"] = function()
  for _, speed in ipairs { 0.7, 1.5, 3 } do
    for _, height in ipairs { 0.4, 1.5 } do
      for off = -0.025, 0.025, 0.025 do
        contains(
          select(
            2,
            teach("9_into_the_cup", { speed = speed, height = height, cup = speed * math.sqrt(2 * height / G) + off })
          ),
          "In the cup"
        )
      end
    end
  end
end

tests["a number is marked after the throw, and Restart asks again"] = function()
  for typed, verdict in pairs {
    ["1,28"] = "Right!",
    ["1.3 m"] = "Close enough: it is 1.28 m",
    ["128 cm"] = "Right!",
    ["1.6"] = "The answer is 1.28 m",
  } do
    local screen = Screen.open "lessons/7_bounces_and_energy"
    screen.screen:answer "high"
    assert(not screen.view.stage.waiting.button)
    screen.screen:answer(typed)
    contains(screen:key("return"):play():text(), verdict)
    screen.screen:set { bounce = 0.5 }
    assert(screen:paint().view.stage.waiting.button and not screen:text():find "You said")
    assert(not screen:key("r").view.stage.waiting.button and not screen.view.ghosts[1])
  end
end

tests["a typed number is read whole or refused"] = function()
  local number_in = require("lob.lab.lesson").number_in
  for _, case in ipairs {
    { "4.2x10^7", "m", 4.2e7 },
    { "4.22×10⁷ m", "m", 4.22e7 },
    { "−2,5 * 10^-3", "s", -0.0025 },
    { "1e3km", "m", 1e6 },
    { "0.202 m", "cm", 20.2 },
    { "500 g", "kg", 0.5 },
    { "3 mm", "m", 0.003 },
    { "9.8 m/s^2", "m/s²", 9.8 },
    { "2 km/s", "m/s", 2000 },
    { "45 degrees", "°", 45 },
    { "7", nil, 7 },
    { "3 ft", "m" },
    { "2 s", "m" },
    { "1/2", "m" },
    { "2x100", "m" },
    { "2^3", "m" },
    { "10²", "m" },
    { "1 000", "m" },
    { "36 km/h", "m/s" },
    { "5 cm²", "m²" },
    { "5 or 6" },
  } do
    local got = number_in(case[1], case[2])
    assert(not got == not case[3], case[1])
    if got then check.near(got, case[3], 1e-12 * math.abs(case[3])) end
  end
end

tests["with no world, an arc and its numbers appear as it is flown"] = function()
  local screen = Screen.open [[
    lob.lesson "Paths"
    local path = lob.fly { speed = 9.81, angle = 90 }
    lob.fire()
    lob.result "Landed."]]
  assert(not screen.view.arcs[1])
  assert(not screen:key("space"):play(0.9):text():find "apex")
  assert(screen:play(0.2):text():find "apex" and not screen:text():find "Landed")
  contains(screen:play(1):text(), "Landed.", "2.00 s")
end

tests["the lab's mass goes back to the object's own when that changes"] = function()
  local screen = Screen.open "free_lab"
  screen.screen:set { mass = 3 }
  screen:paint().screen:set { object = "pumpkin" }
  check.equal(screen:paint().view.stage.world:bodies()[2].mass, 5)
end

tests["the camera lets go of a ghost that would make the throw small"] = function()
  local screen = Screen.open("free_lab", { speed = "30", target = "1" }):key("space"):play()
  screen.screen:set { speed = 10 }
  screen:paint():key("space"):play()
  assert(screen.view.ghosts[1] and screen.view.camera.area.w / screen.view.camera.scale < 25)
end

tests["a lesson still runs by its name in 0.1.0"] = function() assert(Script.new("lessons/5_terminal_speed").source) end

return tests
