-- The timed scenes. Each figure is the best of a few runs.
local lob = require "lob"
local now = require("lob.system").now
local peers = require "peers"
local scenes = require "scenes"

--- How many times as fast as a peer lob was.
---@class Result
---@field name string
---@field ratio number
---@field target? number
---@field detail string

local tiny = lob.param("tiny", false)
local BASEBALL = { from = { 0, 1 }, mass = 0.145, radius = 0.0366, drag = 0.35, wind = { -3, 0, 2 } }

local speed = {}

--- The least that `trial` returns in a few tries, with the rest of that try's results.
---@param trial fun(): number, ...
---@return number, any
function speed.best(trial)
  local least, outcome = math.huge, nil
  for _ = 1, tiny and 1 or 5 do
    collectgarbage()
    local seconds, result = trial()
    if seconds < least then
      least, outcome = seconds, result
    end
  end
  return least, outcome
end

---@param work function
---@return number seconds, any result
local function timed(work)
  local start = now()
  local result = work()
  return now() - start, result
end

--- Seconds for lob to step through a scene, and its bodies afterwards.
---@param scene Scene
---@param threads? integer
---@return number, lob.Body[]
function speed.in_lob(scene, threads)
  return speed.best(function()
    local world, bodies = scenes.build(scene, 0) -- the peers keep no trails either
    world.threads = threads or 1
    return timed(function()
      for _ = 1, scene.frames do
        world:step()
      end
      return bodies
    end)
  end)
end

---@param engine string
---@param scene Scene
---@return number, number[][]
local function in_peer(engine, scene)
  return speed.best(function() return peers.simulate(engine, scene) end)
end

---@param extra table
---@return table
local function baseball(extra)
  for key, value in pairs(BASEBALL) do
    extra[key] = value
  end
  return extra
end

--- Runs GSL at the loosest power of ten for which `error_of` its results is within `allowed`.
---@param name string
---@param cases number[][]
---@param error_of fun(results: number[][]): number
---@param allowed number
---@return number seconds, number error
local function in_gsl(name, cases, error_of, allowed)
  local drag = 1.225 * BASEBALL.drag * math.pi * BASEBALL.radius ^ 2 / (2 * BASEBALL.mass)
  local rows = table.move(cases, 1, #cases, 2, { { 1e-5, drag, 1, -3, 0, 2 } })
  local function run() return peers.ask(name, rows) end
  while error_of((select(2, run()))) > allowed and rows[1][1] > 1e-13 do
    rows[1][1] = rows[1][1] / 10
  end
  local seconds, results = speed.best(run)
  return seconds, error_of(results)
end

---@return Result[]
function speed.rain()
  local scene = scenes.rain(tiny and 10 or 100)
  local ours, ode, bullet = speed.in_lob(scene), in_peer("ode", scene), in_peer("bullet", scene)
  local detail = ("ms a frame: lob %.3g, ODE %.3g, Bullet %.3g"):format(ours / 0.3, ode / 0.3, bullet / 0.3)
  return { { name = "rain", ratio = math.min(ode, bullet) / ours, target = 10, detail = detail } }
end

---@return Result[]
function speed.pyramids()
  local scene = scenes.pyramids(tiny and 2 or 18, tiny and 5 or 10, 600)
  local top, ours, bodies = lob.vec(scene[#scene].pos), speed.in_lob(scene)
  local bullet, results = in_peer("bullet", scene)
  local detail = ("ms a frame: lob %.3g, Bullet %.3g; the top cube moves %.2g mm and %.2g mm"):format(
    ours / 0.6,
    bullet / 0.6,
    1000 * top:distance(bodies[#bodies].pos),
    1000 * top:distance { table.unpack(results[#results], 1, 3) }
  )
  return { { name = "pyramids", ratio = bullet / ours, target = 3, detail = detail } }
end

---@return Result[]
function speed.collapse()
  local scene = scenes.collapse(tiny and 2 or 6, tiny and 4 or 10, 200)
  local ours, paired, bullet = speed.in_lob(scene), speed.in_lob(scene, 2), in_peer("bullet", scene)
  local detail = ("ms a frame: lob %.3g, or %.3g on two threads; Bullet %.3g"):format(ours * 5, paired * 5, bullet * 5)
  return { { name = "collapse", ratio = bullet / ours, detail = detail } }
end

---@return Result[]
function speed.sweep()
  ---@param side integer
  ---@param threads integer
  ---@return number, lob.Sweep
  local function sweep(side, threads)
    local options = baseball { speed = lob.span(20, 50, side), angle = lob.span(15, 75, side), threads = threads }
    local seconds, result = speed.best(function()
      return timed(function() return lob.sweep(options) end)
    end)
    return seconds / side ^ 2, result
  end
  local _, sample = sweep(tiny and 8 or 200, 1)
  local cases, exact, ours = {}, {}, 0
  for i = 1, #sample.range do
    cases[i] = { sample.speed[i], sample.angle[i] }
    exact[i] = assert(lob.fly(baseball { speed = sample.speed[i], angle = sample.angle[i] })).range
    ours = math.max(ours, math.abs(sample.range[i] - exact[i]))
  end
  local gsl, theirs = in_gsl("sweep", cases, function(results)
    local worst = 0
    for i, result in ipairs(results) do
      worst = math.max(worst, math.abs(result[1] - exact[i]))
    end
    return worst
  end, 1e-9)
  local one, two = sweep(tiny and 32 or 1000, 1), sweep(tiny and 32 or 1000, 2)
  local detail = ("throws a second: lob %.0f, GSL %.0f; off by %.1g m and %.1g m"):format(
    1 / one,
    #cases / gsl,
    ours,
    theirs
  )
  return {
    { name = "sweep", ratio = gsl / #cases / one, target = 10, detail = detail },
    { name = "sweep, 2 threads", ratio = one / two, target = 1.8, detail = "against lob on one thread" },
  }
end

---@return Result[]
function speed.aim()
  local count, cases, options = tiny and 10 or 5000, {}, baseball { speed = 40, to = { 0, 0 } }
  for i = 1, count do
    cases[i] = { 40, 5 + 83 * i / count } -- it reaches 88.9 m
  end
  ---@param i integer
  ---@param vel lob.Vec
  ---@param time number
  ---@return number
  local function miss(i, vel, time)
    return assert(lob.fly(baseball { vel = vel, duration = time })):at(time):distance { cases[i][2], 0 }
  end
  local ours = speed.best(function()
    return timed(function()
      for i = 1, count do
        options.to[1] = cases[i][2]
        assert(lob.solve(options))
      end
    end)
  end)
  local our_miss = 0
  for i = 1, count do
    local shot = assert(lob.solve(baseball { speed = 40, to = { cases[i][2], 0 } }))
    our_miss = math.max(our_miss, miss(i, shot.vel, shot.time))
  end
  local gsl, their_miss = in_gsl("aim", cases, function(results)
    local worst = 0
    for i, found in ipairs(results) do
      worst = math.max(worst, miss(i, lob.direction(math.deg(found[1]), math.deg(found[2])) * 40, math.abs(found[3])))
    end
    return worst
  end, 1e-6)
  local detail = ("µs a shot: lob %.3g, GSL %.3g; misses of %.1g m and %.1g m"):format(
    1e6 * ours / count,
    1e6 * gsl / count,
    our_miss,
    their_miss
  )
  return { { name = "aim", ratio = gsl / ours, target = 5, detail = detail } }
end

---@return Result[]
function speed.preview()
  local scene, count = scenes.cubes(100), tiny and 2 or 200
  scene[#scene + 1] = { radius = 0.05, pos = { 96, 4, 44 }, vel = { 7, 12, 0.3 } }
  local _, bodies = scenes.build(scene)
  local options = { hits = 5, duration = 30 }
  local ours, path = speed.best(function()
    return timed(function()
      for _ = 2, count do
        bodies[#bodies]:predict(options)
      end
      return bodies[#bodies]:predict(options)
    end)
  end)
  scene.frames, scene.repeats, scene.continuous = math.ceil(path.duration * 60), count, true
  local bullet = in_peer("bullet", scene)
  local detail = ("µs for %.2g s of flight: lob %.3g, Bullet %.0f"):format(
    path.duration,
    1e6 * ours / count,
    1e6 * bullet / count
  )
  return { { name = "preview", ratio = bullet / ours, target = 20, detail = detail } }
end

return speed
