-- Bodies in flight: how many times as fast lob is as a peer.
local lob = require "lob"
local peers = require "peers"
local scenes = require "scenes"
local timing = require "timing"

local tiny = require("options").tiny
local BASEBALL = { from = { 0, 1 }, mass = 0.145, radius = 0.0366, drag = 0.35, wind = { -3, 0, 2 } }

local speed = {}

--- Seconds for lob to step through a scene.
---@param scene Scene
---@return number
function speed.in_lob(scene)
  return (
    timing.best(function()
      local world = scenes.build(scene, 0) -- the peers keep no trails either
      return timing.frames(world, scene.frames).mean * scene.frames
    end)
  )
end

---@param engine string
---@param scene Scene
---@return number, number[][]
local function in_peer(engine, scene)
  return timing.best(function() return peers.simulate(engine, scene) end)
end

---@param extra table
---@return table
function speed.baseball(extra)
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
  local seconds, results = timing.best(run)
  return seconds, error_of(results)
end

---@return Result[]
function speed.rain()
  local scene = scenes.rain(tiny and 10 or 100)
  local ours, ode, bullet = speed.in_lob(scene), in_peer("ode", scene), in_peer("bullet", scene)
  local detail = ("ms a frame: lob %.3g, ODE %.3g, Bullet %.3g"):format(ours / 0.3, ode / 0.3, bullet / 0.3)
  return { { name = "rain", ratio = math.min(ode, bullet) / ours, least = 10, detail = detail } }
end

---@return Result[]
function speed.sweep()
  ---@param side integer
  ---@param threads integer
  ---@return number, lob.Sweep
  local function sweep(side, threads)
    local options = speed.baseball { speed = lob.span(20, 50, side), angle = lob.span(15, 75, side), threads = threads }
    local seconds, result = timing.best(function()
      return timing.once(function() return lob.sweep(options) end)
    end)
    return seconds / side ^ 2, result
  end
  local _, sample = sweep(tiny and 8 or 200, 1)
  local cases, exact, ours = {}, {}, 0
  for i = 1, #sample.range do
    cases[i] = { sample.speed[i], sample.angle[i] }
    exact[i] = assert(lob.fly(speed.baseball { speed = sample.speed[i], angle = sample.angle[i] })).range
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
    { name = "sweep", ratio = gsl / #cases / one, least = 10, detail = detail },
    { name = "sweep, 2 threads", ratio = one / two, least = 1.8, detail = "against lob on one thread" },
  }
end

---@return Result[]
function speed.aim()
  local count, cases, options = tiny and 10 or 5000, {}, speed.baseball { speed = 40, to = { 0, 0 } }
  for i = 1, count do
    cases[i] = { 40, 5 + 83 * i / count } -- it reaches 88.9 m
  end
  ---@param i integer
  ---@param vel lob.Vec
  ---@param time number
  ---@return number
  local function miss(i, vel, time)
    return assert(lob.fly(speed.baseball { vel = vel, duration = time })):at(time):distance { cases[i][2], 0 }
  end
  local ours = timing.best(function()
    return timing.once(function()
      for i = 1, count do
        options.to[1] = cases[i][2]
        assert(lob.solve(options))
      end
    end)
  end)
  local our_miss = 0
  for i = 1, count do
    local shot = assert(lob.solve(speed.baseball { speed = 40, to = { cases[i][2], 0 } }))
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
  return { { name = "aim", ratio = gsl / ours, least = 5, detail = detail } }
end

---@return Result[]
function speed.preview()
  local scene, count = scenes.cubes(100), tiny and 2 or 200
  scene[#scene + 1] = { radius = 0.05, pos = { 96, 4, 44 }, vel = { 7, 12, 0.3 } }
  local _, bodies = scenes.build(scene)
  local options = { hits = 5, duration = 30 }
  local ours, path = timing.best(function()
    return timing.once(function()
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
  return { { name = "preview", ratio = bullet / ours, least = 20, detail = detail } }
end

return speed
