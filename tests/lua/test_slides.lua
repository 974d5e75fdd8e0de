-- Dry friction: slides that stop or turn back between two multiples of dt, and faces that slide past without pressing.
local check = require "check"
local counts = require "counts"
local lob = require "lob"

local vec, near, uniform, G = lob.vec, check.near, check.uniform, check.G
local EXACT = 1e-5
local COS, UPHILL, OUTWARD = math.sqrt(3) / 2, lob.direction(30), lob.direction(120)

local tests = {}
local claim = counts.claims_for(tests)

--- The bodies go up a slope of 30° at `speed`, slowing by `up`, and come down for half a second, gaining by `down`.
local function goes_up_and_back(world, bodies, speed, up, down)
  local starts = counts.list(#bodies, function(i) return bodies[i].pos end)
  world:run(speed / up + 0.5)
  for i, body in ipairs(bodies) do
    near(body.vel, UPHILL * -(down / 2), EXACT)
    near(body.pos - starts[i], UPHILL * (speed ^ 2 / (2 * up) - down / 8), EXACT)
  end
end

claim("a row that is sent up a slope comes back as the textbook says", function(n)
  local world, speed, friction = lob.world(), uniform(1, 2), uniform(0.1, 0.4)
  world:ground { rot = 30 }
  local row = counts.list(n, function(i)
    local pos = UPHILL * (0.4 * i) + OUTWARD * 0.05
    return world:box { pos = pos, rot = 30, size = { 0.4, 0.1, 0.4 }, vel = UPHILL * speed, friction = friction }
  end)
  goes_up_and_back(world, row, speed, G * (0.5 + friction * COS), G * (0.5 - friction * COS))
end)

claim("a slide of a few steps is v²/2μg long, on a floor or on a belt", function(n)
  for _, belt in ipairs { 0, 1 } do
    local world, speed = lob.world(), uniform(0.2, 0.4)
    world:ground { surface_vel = { belt, 0 } }
    local row = counts.list(
      n,
      function(i)
        return world:box { pos = { 0.4 * i, 0.05 }, size = { 0.4, 0.1, 0.4 }, vel = { belt + speed, 0 }, friction = 0.5 }
      end
    )
    world:run(1)
    near((row[n].pos.x - 0.4 * n - belt) / (speed ^ 2 / G), 1, 1e-3)
  end
end)

tests["a ball with rolling resistance turns back on a slope at the right time"] = function()
  check.for_seeds(8, function()
    local world, speed, rolling = lob.world(), uniform(1, 2), uniform(0.05, 0.3)
    world:ground { rot = 30 }
    local ball = world:sphere { pos = OUTWARD * 0.1, vel = UPHILL * speed, spin = -10 * speed, rolling = rolling }
    goes_up_and_back(world, { ball }, speed, G * (0.5 + rolling * COS) / 1.4, G * (0.5 - rolling * COS) / 1.4)
  end)
end

tests["so does a block on a slider with a brake"] = function()
  check.for_seeds(8, function()
    local world, speed, brake = lob.world(), uniform(1, 2), uniform(1, 4)
    local block = world:box { pos = vec(), vel = UPHILL * speed, mass = 1 }
    world:slider { a = block, axis = UPHILL, motor = 0, max_force = brake }
    goes_up_and_back(world, { block }, speed, G / 2 + brake, G / 2 - brake)
  end)
end

--- The middle one of a row of books that only touch each other, and its size.
local function middle_book(world, n, friction)
  local size = vec(uniform(0.03, 0.4), uniform(0.05, 0.15), uniform(0.2, 0.4))
  world:ground()
  local books = counts.list(
    n,
    function(i)
      return world:box { pos = { i * size.x, size.y / 2 }, size = size, mass = 0.5, friction = friction, bounce = 0 }
    end
  )
  return books[math.ceil(n / 2)], size
end

claim("a book that is shot out of a row does not rub on its neighbours", function(n)
  for _ = 1, 4 do
    local world, friction, speed = lob.world(), uniform(0.2, 0.5), uniform(10, 20)
    local book, size = middle_book(world, n, friction)
    world:run(1)
    local pos = book.pos - { 0, 0, size.z / 2 + 0.02 }
    world:sphere { pos = pos, radius = 0.01, mass = 0.05, vel = { 0, 0, speed }, bounce = 0, gravity_scale = 0 }
    world:run(1)
    near(book.pos.z / ((speed / 11) ^ 2 / (2 * friction * G * 10 / 11)), 1, 5e-3)
  end
end)

claim("nor does one that a rope pulls out", function(n)
  for _ = 1, 4 do
    local world, friction = lob.world(), uniform(0.2, 0.5)
    local book = middle_book(world, n, friction)
    local pull = 0.5 * G * friction + 0.6
    local hand = world:sphere { pos = book.pos + { 0, 0, 1 }, radius = 0.01, mass = 0.1, gravity_scale = 0 }
    hand.force = vec(0, 0, pull)
    world:rope { a = hand, b = book }
    world:run(0.6)
    near(book.vel.z, 0.6, 5e-3)
  end
end)

return tests
