-- Calls the whole interface at random, from the script and from inside its own callbacks and finalizers.
local check = require "check"
local interface = require "interface"
local lob = require "lob"

local pick, classes = check.pick, interface.declared()
local owners = { "lob", "lob", "lob.World", "lob.World", "lob.World", "lob.Body", "lob.Body", "lob.Body" }
for _, name in ipairs { "Vec", "Rot", "Path", "Shot", "Joint", "Attractor", "Sweep", "Column", "Sound", "Handle" } do
  owners[#owners + 1] = "lob." .. name
end
local option_classes = {}
for name in pairs(classes) do
  option_classes[#option_classes + 1] = (
    name:find "Options$"
    or name:find "Keys$"
    or name == "lob.Shape"
    or name == "lob.Series"
  )
      and name
    or nil
end
table.sort(option_classes)

local all, values, depth, faults, deadline
local act

local function any_of(list) return list[math.random(#list)] end

--- The tables of nonsense. One that comes back as it went in, as a body's `ignore` does, is not an answer.
local given = setmetatable({}, { __mode = "k" })

--- True if a NaN is anywhere in the value: in a vector, a rotation, either end of a path, or a table of such things.
local function has_nan(value, seen)
  local kind = getmetatable(value)
  if kind == "lob.vector" then return has_nan { value:unpack() } end
  if kind == "lob.rotation" then return tostring(value):lower():find "nan" ~= nil end
  if kind == "lob.path" then return has_nan { value.duration, { value:at(0) }, { value:at(value.duration) } } end
  if type(value) ~= "table" then return value ~= value end
  seen = seen or {}
  if seen[value] or given[value] then return false end
  seen[value] = true
  for _, item in next, value do
    if has_nan(item, seen) then return true end
  end
  return false
end

local function nonsense(levels)
  local kind, size =
    math.random(9), pick(0, 1, 1, -1, 0.3, 0.02, 2, 7, 1e-9, 1e9, 1e12, -1e12, 1e300, math.huge, 0 / 0, math.mininteger)
  if kind <= 2 and levels > 0 then
    local options = {}
    for _ = 1, math.random(0, 3) do
      options[any_of(
        classes[pick("lob.BodyOptions", "lob.ProjectileKeys", any_of(option_classes), any_of(option_classes))]
      )] =
        nonsense(levels - 1)
    end
    options.file = nil
    return options
  end
  local function meddle()
    act()
    return pick({ size, 1 }, { 0, 1 }, size)
  end
  local oddity = pick(
    nil,
    true,
    "hit",
    "",
    "static",
    "up",
    "\0\255",
    error,
    coroutine.yield,
    meddle,
    meddle,
    { { 0, size }, { 1, 1 }, {} }
  )
  return pick(size, size, { size, 1 }, { 1, 2, size }, any_of(values), oddity, oddity)
end

--- Calls that would work as they are, so that the nonsense has something to happen in the middle of.
local function sensible()
  local world, body = all["lob.World"], all["lob.Body"]
  local function force()
    if math.random(40) == 1 then act() end
    return { 0, 1 }
  end
  return pick(
    function() return world:run(0.03) end,
    function() return world:run(0.03) end,
    function() return world:run_until(body, "hit", 0.03) end,
    function() return world:restore(all["lob.Snapshot"]) end,
    function() return world:on(pick("hit", "apex", "rest", "enter"), act) end,
    function()
      return world:spawn(function() return world:wait(0.01), act() end)
    end,
    function() return world:sphere { pos = { 0, 0.2 }, force = force, sensor = pick(true, false) } end,
    function()
      return world[pick("weld", "slider", "wheel", "ball_joint")](world, { a = body, b = any_of(values), strength = 9 })
    end,
    function() return world:polygon { points = { { 0, 0 }, { 1, nonsense(0) }, { -1, 1 } }, kind = "static" } end,
    function() return world:compound { parts = { { shape = "cylinder" }, nonsense(1) }, sticky = true } end,
    function() return world:rope { a = body, b = any_of(values) } end,
    function() return body:predict { vel = nonsense(0), duration = 0.05 } end,
    function() return body:aim { to = pick({ 1, 1 }, any_of(values)), time = 0.05, avoid = true } end,
    function() return lob.solve { to = { 1, 0 }, time = 0.05, force = force } end,
    function() return lob.sweep { speed = lob.span(0, 1, 2), duration = 0.05, force = force } end,
    function() return setmetatable({}, { __gc = act }) and collectgarbage "step" end
  )
end

--- Some calls rightly take for ever, so they are stopped as a limit would stop them.
local function leash() assert(depth == 0 or os.clock() < deadline or debug.getinfo(2, "f").func == act, "enough") end

function act()
  if depth > 2 then return end
  debug.sethook(leash, "", 100)
  local class = any_of(owners)
  local object, name = all[class], any_of(classes[class])
  local a, b, c = nonsense(2), nonsense(1), nonsense(0)
  if type(a) == "table" and getmetatable(a) == nil then given[a] = true end
  local function senseless()
    if name == "csv" and type(a) == "string" or name == "ask" then return end -- these write
    if type(object[name]) == "function" and class == "lob" then return object[name](a, b, c) end
    if type(object[name]) == "function" then return object[name](pick(object, object, object, c), a, b, c) end
    if type(object) == "userdata" then object[name] = a end
    return object[name]
  end
  depth = depth + 1
  local results = { pcall(math.random(3) == 1 and sensible() or senseless) }
  local ok, result = results[1], results[2]
  depth = depth - 1
  if ok and name ~= "data" and has_nan(results) then faults[#faults + 1] = "NaN from " .. name end
  if not ok and tostring(result):find "%[lob%]" then faults[#faults + 1] = tostring(result) end
  if ok and type(result) == "userdata" then values[#values + 1] = result end
  if ok and getmetatable(result) == "lob.body" and math.random(3) == 1 then all["lob.Body"] = result end
end

return {
  ["the search for NaNs finds one wherever it is, and none where there is none"] = function()
    -- No public call will make such a vector, so it comes from an inner one that trusts its caller.
    local ball = lob.world():sphere {}
    ball.world:run(1)
    local bad = require("lob.gfx").canvas():state(ball, 0 / 0)
    check.equal(getmetatable(bad), "lob.vector")
    local circle = { lob.vec(1, 2), lob.rot(30), lob.fly { speed = 3, angle = 45 } }
    circle.again = circle
    assert(has_nan(0 / 0) and has_nan(bad) and has_nan { true, nil, bad } and has_nan { hits = { { point = bad } } })
    assert(not has_nan(circle) and not has_nan(math.huge) and not has_nan "nan" and not has_nan(nil))
  end,

  ["nonsense gets an error in the script's terms or an answer, never a crash or a NaN"] = function()
    faults = {}
    check.for_seeds(400, function()
      all, values, depth = interface.instances(), {}, 0
      for _, class in ipairs { "lob.Snapshot", table.unpack(owners, 3) } do
        values[#values + 1] = all[class]
      end
      for _ = 1, 60 do
        deadline = os.clock() + 0.1
        act()
      end
      debug.sethook()
      assert(not faults[1], faults[1])
    end)
    depth = math.huge
    local records = require("lob.session").current.records
    table.move({}, 1, #records, 1, records)
    records.names = {}
  end,
}
