-- A slow body keeps a list of its neighbours. Whatever is done around it, it must miss none.
local check = require "check"
local lob = require "lob"
local overlap = dofile "bench/overlap.lua"

local vec, uniform, pick = lob.vec, check.uniform, check.pick

local SIDE = 8 -- cells of 1 m

--- A free place on the ice, or nil.
local function clearing(world)
  local place = vec(uniform(0, SIDE), 0.3, uniform(0, SIDE))
  for _, body in ipairs(world:bodies()) do
    if body.shape ~= "ground" and body.pos:distance(place) < 0.87 then return nil end
  end
  return place
end

local function puck(world, pos, kind)
  local options = { pos = pos, kind = kind, friction = 0, trail = 0 }
  if not kind then options.vel = vec(SIDE / 2 - pos.x, 0, SIDE / 2 - pos.z) * uniform(0.02, 0.08) end
  if math.random(2) == 1 then
    options.radius = 0.3
    return world:sphere(options)
  end
  options.size, options.rot = vec(0.5, 0.6, 0.5), lob.rot(vec(0, 1), uniform(0, 90))
  return world:box(options)
end

local function meddle(world, pucks)
  local body, place = pucks[math.random(#pucks)], clearing(world)
  local deed = pick("move", "wall", "add", "remove", "shove")
  if body.removed or (deed == "shove" and body.kind == "static") then return end
  if deed == "remove" then
    body:remove()
  elseif deed == "shove" then
    body:launch(lob.direction(0, uniform(0, 360)) * check.spread(0.05, 2))
  elseif place and deed == "move" then
    body.pos = place
  elseif place then
    table.insert(pucks, puck(world, place, deed == "wall" and "static" or nil))
  end
end

return {
  ["pucks that drift together never overlap, as others are moved, shoved, added and removed"] = function()
    check.for_seeds(12, function()
      local world, pucks = lob.world(), {}
      world:ground { friction = 0 }
      for i = 0, SIDE * SIDE - 1 do
        if math.random(3) > 1 then table.insert(pucks, puck(world, vec(i % SIDE, 0.3, math.floor(i / SIDE)))) end
      end
      for _ = 1, 80 do
        world:run(uniform(0, 0.3))
        assert(overlap.worst(world:bodies()) < 0.04, "two pucks overlap")
        meddle(world, pucks)
      end
    end)
  end,
  ["a ball that creeps along the floor of a tray meets each of its walls on time"] = function()
    local outline = {
      { -0.5, 0 },
      { -0.5, 0.3 },
      { -0.6, 0.3 },
      { -0.6, -0.1 },
      { 0.6, -0.1 },
      { 0.6, 0.3 },
      { 0.5, 0.3 },
      { 0.5, 0 },
    }
    check.for_seeds(10, function()
      local world, speed, start = lob.world(), uniform(0.03, 0.2), uniform(-0.3, 0.3)
      local tray = world:polygon { points = outline, kind = "static", friction = 0 }
      local ball = world:sphere { pos = { start, 0.1 }, radius = 0.1, vel = { speed, 0 }, bounce = 1 }
      world:run(0.1)
      for crossings = 0, 2 do
        check.near(world:run_until(tray, "hit").time, (0.4 - start + 0.8 * crossings) / speed, 1e-5)
      end
      check.near(ball.vel, { -speed, 0 }, 1e-6)
    end)
  end,
  ["a creeping ball meets what is put in its way at the exact instant"] = function()
    check.for_seeds(40, function()
      local world, speed, wait, gap = lob.world(), uniform(0.01, 0.2), uniform(0.1, 1), uniform(0.001, 0.1)
      world:ground { friction = 0 }
      world:sphere { pos = { 0, 0.5 }, radius = 0.5, vel = { speed, 0 } }
      local wall = world:box { pos = { 5, 0.5 }, kind = pick("static", "kinematic") }
      world:run(wait)
      wall.pos = { speed * wait + 1 + gap, 0.5 }
      check.near(world:run_until(wall, "hit").time, wait + gap / speed, 1e-5)
    end)
  end,
}
