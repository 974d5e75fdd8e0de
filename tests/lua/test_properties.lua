-- Claims that must hold in any scene, tried on random ones.
local check = require "check"
local lob = require "lob"
local scenes = require "scenes"

local vec, near, equal = lob.vec, check.near, check.equal

local function assert_inside(bodies, side)
  for _, body in ipairs(bodies) do
    local pos = body.removed and vec(0, 0) or body.pos
    assert(math.max(math.abs(pos.x), math.abs(pos.y), math.abs(pos.z)) < side / 2, tostring(body) .. " left the room")
  end
end

return {
  ["nothing leaves a closed room, energy never rises, and every run ends"] = function()
    check.for_seeds(2000, function()
      local world, bodies, seconds, side = scenes.room()
      local first = scenes.energy(world, bodies, -side / 2)
      local lowest = first
      for _ = 1, 20 do
        world:run(seconds / 20)
        assert_inside(bodies, side)
        local energy = scenes.energy(world, bodies, -side / 2)
        -- Lifting a body out of an overlap takes a little; partway through a step, the promised 0.5% applies.
        assert(energy <= first * (1 + 1e-4) and energy <= lowest + 5e-3 * first, "energy rose")
        lowest = math.min(lowest, energy)
      end
    end)
  end,
  ["momentum and angular momentum are kept in empty space"] = function()
    check.for_seeds(1000, function()
      local world, bodies, seconds, side = scenes.space()
      local linear, angular, size = scenes.momenta(bodies)
      world:run(seconds)
      local linear_after, angular_after = scenes.momenta(bodies)
      near((linear_after - linear) / size, { 0, 0 })
      near((angular_after - angular) / (size * side), { 0, 0 }, 5e-3)
    end)
  end,
  ["a preview equals its throw, bit for bit"] = function()
    check.for_seeds(400, function()
      local world, bodies, seconds = scenes.room()
      world:run(seconds * math.random() / 2)
      local body, before = bodies[1], scenes.state(bodies)
      local vel = check.way() * body.vel:length()
      local hits, path = check.hits_of(body), body:predict { vel = vel, duration = seconds / 2 }
      equal(scenes.state(bodies), before)
      body:launch(vel)
      world:run(seconds / 2)
      local pos, end_vel = path:at(seconds / 2)
      assert(pos == body.pos and end_vel == body.vel and #hits == #path.hits, "the throw differs")
      for i, hit in ipairs(hits) do
        assert(hit.time == path.hits[i].time and hit.point == path.hits[i].point and hit.other == path.hits[i].other)
      end
    end)
  end,
  ["a preview equals the throw that topples a stack"] = function()
    local world = lob.world()
    world:ground()
    for i = 0, 15 do
      world:box { pos = { 6 + i % 2 * 0.5, 0.25 + math.floor(i / 2) * 0.5 }, size = { 0.5, 0.5, 0.5 } }
    end
    local ball = world:sphere { pos = { 0, 0.2, 0.1 }, radius = 0.2, mass = 8, bounce = 0.3 }
    world:run(1)
    local path = ball:predict { vel = { 12, 5 }, duration = 2 }
    ball:launch { 12, 5 }
    world:run(2)
    assert(#path.hits > 1 and world:bodies()[16].pos.y < 3)
    equal(ball.pos, (path:at(2)))
  end,
  ["neither slicing a run nor watching it changes a bit"] = function()
    check.for_seeds(400, function(seed)
      local world, bodies, seconds = scenes.room()
      seconds = 2 ^ math.floor(math.log(seconds, 2))
      world:run(seconds)
      math.randomseed(seed)
      local twin, twins = scenes.room()
      twin:on("hit", function(hit) hit.body.color = "red" end)
      twin:every(seconds / 7, function() return twins[1].path end)
      local left = 64
      while left > 0 do
        local slice = math.random(0, math.min(left, 9))
        twin:run(seconds * slice / 64)
        left = left - slice
      end
      equal(scenes.state(twins), scenes.state(bodies))
    end)
  end,
  ["handlers may remove, create and move bodies in mid-event"] = function()
    check.for_seeds(1000, function()
      local world, bodies, seconds, side = scenes.room()
      local changes = 0
      world:on("hit", function(hit)
        local body, choice = check.pick(hit.body, hit.other), math.random(6)
        if changes >= 12 or body.removed or body.kind == "static" then return end
        changes = changes + 1
        if choice == 1 then body:remove() end
        if choice == 2 then body.pos = check.way() * (side / 20) end
        if choice == 3 then body:launch(check.way() * hit.speed) end
        if choice == 4 then bodies[#bodies + 1] = scenes.body(world, side / 5, { pos = check.way() * (side / 20) }) end
        if choice == 5 then body:predict { duration = seconds / 20 } end
      end)
      world:run(seconds)
      near(world.time, seconds)
      assert_inside(bodies, side)
    end)
  end,
}
