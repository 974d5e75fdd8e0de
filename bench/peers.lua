-- Runs the programs in bench/peers and bench/jolt.
local lob = require "lob"
local options = require "options"

local peers = {}

--- The seconds that it took, and its rows of numbers from after and before it said so.
---@param name string
---@param rows number[][]
---@return number seconds, number[][] results, number[][] trace, number? worst The longest frame of a scene.
function peers.ask(name, rows)
  local file = os.tmpname()
  local input = assert(io.open(file, "w"))
  for _, row in ipairs(rows) do
    input:write(("%.17g "):rep(#row):format(table.unpack(row)), "\n")
  end
  input:close()
  local program = name == "jolt" and options.jolt or options.peers
  local output, trace, results, times = assert(io.popen(("'%s' %s < '%s'"):format(program, name, file))), {}, {}, {}
  for line in output:lines() do
    local row = {}
    for word in line:gmatch "%S+" do
      row[#row + 1] = tonumber(word) or math.huge
    end
    if row[2] then table.insert(times[1] and results or trace, row) end
    if not row[2] then table.insert(times, row[1]) end
  end
  os.remove(file)
  assert(output:close(), name .. " failed")
  return assert(times[1]), results, trace, times[2]
end

--- Each result is a body's position and velocity at the end.
---@param engine string "bullet", "ode", "box2d" or "jolt".
---@param scene Scene
---@return number seconds, number[][] results, number[][] trace, number? worst The longest frame of a scene.
function peers.simulate(engine, scene)
  local rows = {
    { scene.frames, scene.repeats or 1, scene.traced and 1 or 0 },
    { scene.gravity or 9.81, scene.ground and 1 or 0, scene.continuous and 1 or 0 },
  }
  for _, def in ipairs(scene) do
    rows[#rows + 1] = { def.radius or 0, def.static and 0 or def.mass or 1, scene.bounce, scene.friction }
    for _, vector in ipairs { def.size or { 0, 0, 0 }, def.pos, def.vel or { 0, 0, 0 } } do
      rows[#rows + 1] = { lob.vec(vector):unpack() }
    end
  end
  return peers.ask(engine, rows)
end

return peers
