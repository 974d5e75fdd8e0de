-- Five scenes with known answers, in lob and in each peer.
local peers = require "peers"
local scenes = require "scenes"

--- What an engine did: each body's position and velocity at the end, and the last body's at each frame.
---@alias Outcome fun(scene: Scene): number[][], number[][]

---@param body lob.Body
---@return number[]
local function state(body) return { body.pos.x, body.pos.y, body.pos.z, body.vel:unpack() } end

---@type Outcome
local function in_lob(scene)
  local world, bodies = scenes.build(scene)
  local results, trace = {}, {}
  for frame = 1, scene.frames do
    world:step()
    trace[frame] = state(bodies[#bodies])
  end
  for i, body in ipairs(bodies) do
    results[i] = state(body)
  end
  return results, trace
end

--- From the last frame above the start, on along a parabola through it and the two before.
---@param run Outcome
---@return number
local function range_error(run)
  local speed = 20 * math.sqrt(0.5)
  local _, trace = run {
    frames = 200,
    bounce = 0,
    friction = 0,
    traced = true,
    { radius = 0.1, pos = { 0, 0 }, vel = { speed, speed } },
  }
  local i = #trace
  while trace[i][2] < 0 do
    i = i - 1
  end
  local y, before, earlier = trace[i][2], trace[i - 1][2], trace[i - 2][2]
  local bend, slope = y - 2 * before + earlier, (3 * y - 4 * before + earlier) / 2
  local frames = 2 * y / (math.sqrt(slope ^ 2 - 2 * bend * y) - slope)
  return trace[i][1] + frames * (trace[i][1] - trace[i - 1][1]) - 400 / 9.81
end

--- The top of the parabola through the three highest frames of the last three seconds.
---@param run Outcome
---@return number
local function drop_height(run)
  local _, trace =
    run { frames = 7200, bounce = 1, friction = 0, ground = true, traced = true, { radius = 0.1, pos = { 0, 2 } } }
  local top = #trace - 180
  for i = top, #trace - 1 do
    if trace[i][2] > trace[top][2] then top = i end
  end
  local before, y, after = trace[top - 1][2], trace[top][2], trace[top + 1][2]
  return y - (after - before) ^ 2 / (8 * (before - 2 * y + after))
end

---@param run Outcome
---@return integer through, integer wrong
local function plate(run)
  local scene = { frames = 12, bounce = 0.5, friction = 0, gravity = 0, continuous = true }
  scene[1] = { size = { 0.01, 110, 1 }, pos = { 0, 50 }, static = true }
  for i = 1, 1000 do
    scene[i + 1] = { radius = 0.005, pos = { -1 - 0.015 * i, 0.1 * i }, vel = { 900, 0 } }
  end
  local through, wrong = 0, 0
  for _, shot in ipairs { table.unpack(run(scene), 2) } do
    through, wrong = through + (shot[1] > 0 and 1 or 0), wrong + (math.abs(shot[4] + 450) > 4.5 and 1 or 0)
  end
  return through, wrong
end

---@param run Outcome
---@return number
local function cradle(run)
  local scene =
    { frames = 90, bounce = 1, friction = 0, gravity = 0, { radius = 0.5, pos = { -0.51, 0 }, vel = { 1, 0 } } }
  for i = 1, 4 do
    scene[i + 1] = { radius = 0.5, pos = { i, 0 } }
  end
  return run(scene)[5][4]
end

return function()
  local format = "%-8s %14s %16s %10s %14s %12s"
  print(format:format("", "range error", "height at 120 s", "through", "bad rebound", "cradle"))
  print(format:format("right", 0, 2, 0, 0, 1))
  for _, engine in ipairs { "lob", "bullet", "ode", "box2d" } do
    local run = engine == "lob" and in_lob or function(scene) return select(2, peers.simulate(engine, scene)) end
    local through, wrong = plate(run)
    print(
      ("%-8s %14.3g %16.10g %10d %14d %12.10g"):format(
        engine,
        range_error(run),
        drop_height(run),
        through,
        wrong,
        cradle(run)
      )
    )
  end
end
