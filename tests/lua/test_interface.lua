-- The interface as a whole: its type definitions, and its answer to nonsense.
local check = require "check"
local lob = require "lob"

local function instances()
  local world = lob.world()
  world:ground()
  local ball = world:sphere { pos = { 0, 1 }, bounce = 0.5 }
  local shot = lob.solve { to = { 3, 0 } }
  return {
    lob = lob,
    ["lob.Vec"] = lob.vec(1, 2),
    ["lob.Rot"] = lob.rot(10),
    ["lob.World"] = world,
    ["lob.Body"] = ball,
    ["lob.Path"] = shot.path,
    ["lob.Shot"] = shot,
    ["lob.Joint"] = world:hinge { a = world:box { pos = { 4, 2 } } },
  }
end

--- The names that each class of the definitions has.
local function declared()
  local classes, current = {}, {}
  for line in io.lines "scripts/types/lob.lua" do
    local class, field = line:match "^%-%-%-@class ([%w.]+)", line:match "^%-%-%-@field ([%w_]+)"
    if class then
      current = {}
      classes[class] = current
    end
    if field then table.insert(current, field) end
  end
  return classes
end

local function nonsense(objects, keys, depth)
  local options = {}
  for _ = 1, depth > 0 and math.random(0, 3) or 0 do
    options[keys[math.random(#keys)]] = nonsense(objects, keys, depth - 1)
  end
  local size = check.pick(0, 1, -1, 0.3, 2, 7, 1e-9, 1e9, 1e12, -1e12, 1e300, math.huge, 0 / 0)
  local oddity = check.pick(
    nil,
    true,
    "hit",
    "",
    "static",
    "up",
    error,
    coroutine.yield,
    function() return { size, 1 } end
  )
  return check.pick(options, options, size, size, { size, 1 }, { 1, 2, size }, objects[math.random(#objects)], oddity)
end

return {
  ["the type definitions name just what the bindings have"] = function()
    local classes, core = declared(), require "lob.core"
    local methods = {
      lob = lob,
      ["lob.Vec"] = core.vector_methods,
      ["lob.World"] = core.world_methods,
      ["lob.Body"] = core.body_methods,
    }
    local own = { size = "box", length = "capsule", tube = "ring" }
    for class, object in pairs(instances()) do
      local listed = " " .. table.concat(classes[class], " ") .. " "
      for name in pairs(methods[class] or {}) do
        check.contains(listed, " " .. name .. " ")
      end
      for _, name in ipairs(class ~= "lob.Joint" and classes[class] or {}) do
        local holder = class == "lob.Body" and own[name] and object.world[own[name]](object.world) or object
        assert(holder[name] ~= nil or class == "lob.Body", class .. " has no " .. name) -- an unknown field of a body raises
      end
    end
  end,
  ["nonsense gets an error or an answer, never a crash or a NaN"] = function()
    local classes, keys = declared(), {}
    for _, class in ipairs {
      "BodyOptions",
      "ProjectileKeys",
      "MediumKeys",
      "FlyOptions",
      "ArcKeys",
      "AimOptions",
      "JointOptions",
      "Shape",
    } do
      table.move(classes["lob." .. class], 1, #classes["lob." .. class], #keys + 1, keys)
    end
    local slow = {
      run = true,
      wait = true,
      run_until = true,
      predict = true,
      aim = true,
      step = true,
      param = true,
      ask = true,
      sweep = true,
      read = true,
    }
    check.for_seeds(600, function()
      local all, names, objects =
        instances(),
        { "lob", "lob.Vec", "lob.Rot", "lob.World", "lob.World", "lob.Body", "lob.Body", "lob.Path", "lob.Joint" },
        {}
      for i, name in ipairs(names) do
        objects[i] = all[name]
      end
      for _ = 1, 60 do
        local class = names[math.random(#names)]
        local object, name = all[class], classes[class][math.random(#classes[class])]
        local a, b, c = nonsense(objects, keys, 2), nonsense(objects, keys, 1), nonsense(objects, keys, 0)
        local ok, result = pcall(function()
          if slow[name] then return all["lob.World"]:run(1e-6) end
          if type(object[name]) == "function" then
            return object[name](class == "lob" and a or object, class == "lob" and b or a, class == "lob" and c or b)
          end
          if class ~= "lob" then object[name] = a end
          return object[name]
        end)
        assert(not ok or result == result or name == "data", "NaN from " .. name)
        assert(ok or not tostring(result):find "%[lob%]", result)
        if ok and getmetatable(result) == "lob.body" then objects[#objects + 1] = result end
      end
    end)
  end,
}
