-- Each reader, given any bytes, must answer or refuse in its own words.
local flags = require "lob.cli.flags"
local lob = require "lob"
local replay = require "lob.game.replay"
local solve = require "lob.cli.solve"

local targets = {}

local function through_file(read, bytes)
  local file = os.tmpname()
  assert(io.open(file, "wb")):write(bytes):close()
  local ok, result = pcall(read, file)
  os.remove(file)
  assert(ok or result:find(file, 1, true), result)
  return ok and result
end

function targets.data(bytes)
  local data = through_file(lob.read, bytes)
  for i = 1, data and #data.t or 0 do
    assert(data.t[i] and data.y[i] and (not data.x or data.x[i]), "a row is not finite")
    assert(i == 1 or data.t[i] > data.t[i - 1], "the times do not rise")
  end
end

--- The first byte picks the format.
function targets.mesh(bytes)
  local stem = os.tmpname()
  local file = stem .. (bytes:sub(1, 1) == "s" and ".stl" or ".obj")
  assert(io.open(file, "wb")):write(bytes):close()
  local world = lob.world()
  local ok, problem = pcall(world.mesh, world, { file = file })
  os.remove(file)
  os.remove(stem)
  assert(ok or tostring(problem):find "mesh: ", problem)
  world:raycast({ 0.1, 9, 0.1 }, { 0, -1 })
end

--- What is read can be saved, and then reads the same.
function targets.replay(bytes)
  local entries = through_file(replay.load, bytes)
  if not entries then return end
  local again = through_file(function(file)
    replay.save(entries, file)
    return replay.load(file)
  end, "")
  assert(again and #again == #entries, "it does not read back")
  for i, entry in ipairs(entries) do
    for key, value in pairs(entry.fields) do
      assert(again[i].fields[key] == value, key .. " changed")
    end
  end
end

local command = {
  name = "try",
  operand = "FILE",
  flags = { { "set", "X", many = true }, { "output", "X", short = "-o" }, table.unpack(solve.flags) },
}

--- The words are a line each.
function targets.flags(bytes)
  local words = {}
  for word in bytes:gmatch "[^\n%z]*" do
    words[#words + 1] = word
  end
  local ok, problem = pcall(function()
    local given = flags.parse(command, words)
    flags.number(given, "pixels", 1, 9)
    flags.choice(given, "code", { "unity", "love" })
    flags.as_options(given, flags.flight_keys)
  end)
  assert(ok or type(problem) == "table" and problem.misuse, problem)
end

return targets
