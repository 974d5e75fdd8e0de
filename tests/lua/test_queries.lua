-- Rays and previews in worlds that a script keeps changing.
local check = require "check"
local lob = require "lob"

local vec, uniform, pick = lob.vec, check.uniform, check.pick

local function place() return vec(uniform(-4, 4), uniform(0.6, 5), uniform(-4, 4)) end

--- Adds a body, and notes in `recipes` how to make its shape again.
local function add_body(world, recipes)
  local shape, options = table.unpack(
    pick(
      { "sphere", { radius = uniform(0.2, 0.6) } },
      { "box", { size = vec(uniform(0.3, 1), uniform(0.3, 1), uniform(0.3, 2)) } },
      { "capsule", { radius = 0.2, length = uniform(0.2, 1) } }
    )
  )
  local kind = pick("static", "static", "dynamic", "dynamic", "kinematic")
  local body = world[shape](
    world,
    check.with(options, { pos = place(), rot = pick(0, check.turn()), kind = kind, sensor = math.random() < 0.1 })
  )
  if kind ~= "static" then
    body.vel, body.spin = check.way() * pick(0, 1, 8), check.way() * pick(0, 5)
  end
  recipes[body] = { shape, options }
end

local function new_scene()
  local world, recipes = lob.world(), {}
  recipes[world:ground()] = { "ground", {} }
  for _ = 1, 24 do
    add_body(world, recipes)
  end
  return world, recipes
end

--- Does one of the things that a script may do to a body.
local function meddle(world, recipes)
  local bodies = world:bodies()
  local body, other = bodies[math.random(2, #bodies)], bodies[math.random(2, #bodies)]
  local shape, options = table.unpack(recipes[body])
  local choice = math.random(8)
  if choice <= 2 then
    body.pos = place()
  elseif choice == 3 then
    body.kind = pick("static", "dynamic", "kinematic")
  elseif choice == 4 and shape == "sphere" then
    options.radius = uniform(0.2, 0.8)
    body.radius = options.radius
  elseif choice == 5 then
    body:remove()
    add_body(world, recipes)
  elseif choice == 6 then
    body.rot = check.turn()
  elseif choice == 7 and body.kind == "dynamic" and other.kind == "static" then
    world:rope { a = body, b = other }
  else
    bodies[1].pos = { 0, uniform(-0.2, 0) }
  end
end

--- The expected hit is the nearest of those in worlds that each hold a copy of one body, just made.
local function check_rays(world, recipes)
  local bodies, alone = world:bodies(), {}
  for i, body in ipairs(bodies) do
    local shape, options = table.unpack(recipes[body])
    alone[i] = lob.world()
    alone[i][shape](alone[i], check.with(options, { pos = body.pos, rot = body.rot, sensor = body.sensor }))
  end
  for _ = 1, 12 do
    local way = pick(check.way(), check.way(), vec(0, -1), vec(-1, 0), vec(0, 0, 1))
    local from = bodies[math.random(#bodies)].pos + check.way() * 0.3 - way * pick(0, 2, 9, 500)
    local reach, want, wanted_body = pick(3, 10, 1e4), nil, nil
    for i, body in ipairs(bodies) do
      local hit = alone[i]:raycast(from, way, reach)
      if hit and not (want and want.distance <= hit.distance) then
        want, wanted_body = hit, body
      end
    end
    local got = world:raycast(from, way, reach)
    check.equal(got and got.body, wanted_body)
    if got and want then check.near(got.distance, want.distance) end
  end
end

local function states_of(world)
  local words = {}
  for i, body in ipairs(world:bodies()) do
    words[i] = ("%a %a %a %a"):format(body.pos.x, body.pos.y, body.pos.z, body.spin.x)
  end
  return table.concat(words, "\n")
end

return {
  ["a ray meets the nearest body at any moment"] = function()
    check.for_seeds(8, function()
      local world, recipes = new_scene()
      local hits, calls = 0, 0
      local function force()
        calls = calls + 1
        if calls % 100 == 1 and calls < 1000 then check_rays(world, recipes) end
        return { 0, 1 }
      end
      recipes[world:sphere { pos = { 0, 7 }, radius = 0.3, force = force }] = { "sphere", { radius = 0.3 } }
      world:on("hit", function()
        hits = hits + 1
        if hits % 10 == 0 and hits < 100 then check_rays(world, recipes) end
      end)
      for _ = 1, 8 do
        check_rays(world, recipes)
        world:run(pick(0.004, 0.1, 0.7))
        check_rays(world, recipes)
        for _ = 1, 4 do
          meddle(world, recipes)
        end
      end
    end)
  end,
  ["of bodies at one distance, a ray meets the first made"] = function()
    check.for_seeds(20, function()
      local world, first = lob.world { gravity = 0 }, nil
      for _ = 1, 30 do
        local box = world:box { pos = { 0, 0 }, kind = pick("static", "kinematic") }
        first = first or box
        if math.random() < 0.2 then world:step() end
      end
      for _, way in ipairs { vec(1, 0), vec(0, -1), check.way() } do
        check.equal(world:raycast(way * -5, way).body, first)
      end
    end)
  end,
  ["a ray meets a sleeper, and a body at the very end of its reach"] = function()
    local world = lob.world()
    world:ground()
    local crate = world:box { pos = { 0, 0.5 } }
    world:box { pos = { 10.5, 3 }, kind = "static" }
    world:run(2)
    check.equal(world:raycast({ 0, 9 }, { 0, -1 }).body, crate)
    check.near(world:raycast({ 0, 3 }, { 1, 0 }, 10 + 1e-9).distance, 10)
    check.equal(world:raycast({ 0, 3 }, { 1, 0 }, 9.99), nil)
  end,
  ["rays and previews change no bit of what follows"] = function()
    check.for_seeds(6, function(seed)
      local function run(asks)
        math.randomseed(seed)
        local world, recipes = new_scene()
        for _ = 1, 6 do
          for _ = 1, 3 do
            meddle(world, recipes)
            local body = pick(table.unpack(world:bodies()))
            if asks then
              world:raycast({ 0, 9 }, { 0.1, -1 })
              body:predict { duration = 0.2 }
            end
          end
          world:run(0.2)
        end
        return states_of(world)
      end
      check.equal(run(true), run(false))
    end)
  end,
  ["a preview equals the throw, whatever was just changed or restored"] = function()
    check.for_seeds(10, function()
      local world, recipes = new_scene()
      local snapshot = world:snapshot()
      for round = 1, 5 do
        if round == 4 then world:restore(snapshot) end
        for _ = 1, 4 do
          meddle(world, recipes)
        end
        local ball, vel = world:sphere { pos = place(), radius = 0.3, bounce = 0.6 }, check.way() * 8
        local path = ball:predict { vel = vel, duration = 0.5 }
        local hits = check.hits_of(ball)
        ball:launch(vel)
        world:run(0.5)
        check.equal(#path.hits, #hits)
        for i, hit in ipairs(hits) do
          check.equal(path.hits[i].time, hit.time)
          check.equal(path.hits[i].other, hit.other)
          check.equal(path.hits[i].impulse, hit.impulse)
        end
        ball:remove()
      end
    end)
  end,
  ["during a preview, a force function reads the real world"] = function()
    local world = lob.world()
    world:ground()
    local crate = world:box { pos = { 3, 0.5 } }
    world:run(1)
    local pos = crate.pos
    local function force()
      check.equal(crate.pos, pos)
      check.equal(world:raycast({ 3, 9 }, { 0, -1 }).body, crate)
      return { 0, 0 }
    end
    local path = world:sphere({ pos = { 0, 0.7 }, mass = 50, force = force }):predict { vel = { 20, 0 }, duration = 1 }
    check.equal(path.hits[1].other, crate)
  end,
  ["a rider made static can be previewed, and stays on its parent"] = function()
    local world = lob.world()
    local cart, rider = world:box { kind = "kinematic", vel = { 1, 0 } }, world:sphere { pos = { 0, 2 } }
    rider:attach(cart)
    rider.kind = "static"
    rider:predict { duration = 1 }
    check.equal(world:raycast({ 0, 9 }, { 0, -1 }).body, cart)
    world:run(1)
    check.near(rider.pos, { 1, 2 })
  end,
}
