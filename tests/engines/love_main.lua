-- The runner of aim_files.lua for LÖVE. A metre is 64 pixels.
-- luacheck: globals love
local aim = require "aim"

local METER = 64
local faces = { right = "1 0 0", left = "-1 0 0", up = "0 1 0", down = "0 -1 0" }

local function fly(x, y, vx, vy, time, options)
  local world = love.physics.newWorld(0, options.gravity, false)
  local body = love.physics.newBody(world, x, y, "dynamic")
  love.physics.newFixture(body, love.physics.newCircleShape(4))
  body:setLinearDamping(options.damping)
  body:setLinearVelocity(vx, vy)
  for step = 0, math.ceil(time / options.dt) - 1 do
    x, y = body:getPosition()
    world:update(options.dt)
    local share = math.min(1, time / options.dt - step)
    x, y = x + (body:getX() - x) * share, y + (body:getY() - y) * share
  end
  world:destroy()
  return x, y
end

local function answer(pick, n)
  local x0, y0, x1, y1 = n[6] * METER, -n[7] * METER, n[9] * METER, -n[10] * METER
  local options = { dt = n[3], damping = n[4], gravity = n[5] * METER, arc = n[2] == 1 and "high" or nil }
  options.target_vx, options.target_vy = n[12] * METER, -n[13] * METER
  options[pick] = n[1] * ((pick == "angle" or pick == "time") and 1 or METER)
  local vx, vy, time = aim.solve(x0, y0, x1, y1, options)
  local face = faces[aim.face(n[15], -n[16], -n[21])]
  if not vx then return ("0 "):rep(11) .. face end
  local function metres(x, y) return ("%.12g %.12g 0 "):format(x / METER, -y / METER) end
  local points = aim.points(x0, y0, vx, vy, time, options)
  return "1 "
    .. metres(vx, vy)
    .. time
    .. " "
    .. metres(points[#points - 1], points[#points])
    .. metres(fly(x0, y0, vx, vy, time, options))
    .. face
end

function love.run()
  love.physics.setMeter(METER)
  for line in io.lines "shots.txt" do
    local numbers = {}
    for word in line:gmatch " (%S+)" do
      numbers[#numbers + 1] = tonumber(word)
    end
    print("SHOT " .. answer(line:match "%S+", numbers))
  end
  return function() return 0 end
end
