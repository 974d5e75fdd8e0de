-- Runs the program in bench/peers.
local lob = require "lob"

local program = lob.param("peers", "build/bench/bench_peers")

local peers = {}

--- The seconds that it took, and its rows of numbers from before and after it said so.
---@param name string
---@param rows number[][]
---@return number seconds, number[][] results, number[][] trace
function peers.ask(name, rows)
  local file = os.tmpname()
  local input = assert(io.open(file, "w"))
  for _, row in ipairs(rows) do
    input:write(("%.17g "):rep(#row):format(table.unpack(row)), "\n")
  end
  input:close()
  local output, trace, results, seconds = assert(io.popen(("'%s' %s < '%s'"):format(program, name, file))), {}, {}, nil
  for line in output:lines() do
    local row = {}
    for word in line:gmatch "%S+" do
      row[#row + 1] = tonumber(word) or math.huge
    end
    if row[2] then table.insert(seconds and results or trace, row) end
    if not row[2] then seconds = row[1] end
  end
  os.remove(file)
  assert(output:close(), name .. " failed")
  return assert(seconds), results, trace
end

--- Each result is a body's position and velocity at the end.
---@param engine string "bullet", "ode" or "box2d".
---@param scene Scene
---@return number seconds, number[][] results, number[][] trace
function peers.simulate(engine, scene)
  local rows = {
    { scene.frames, scene.repeats or 1, scene.traced and 1 or 0 },
    { scene.gravity or 9.81, scene.ground and 1 or 0, scene.continuous and 1 or 0 },
  }
  for _, def in ipairs(scene) do
    rows[#rows + 1] = { def.radius or 0, def.static and 0 or 1, scene.bounce, scene.friction }
    for _, vector in ipairs { def.size or { 0, 0, 0 }, def.pos, def.vel or { 0, 0, 0 } } do
      rows[#rows + 1] = { lob.vec(vector):unpack() }
    end
  end
  return peers.ask(engine, rows)
end

return peers
