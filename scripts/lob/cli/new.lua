-- `lob new`: a folder with a starter script, and the settings that give it completion and docs in an editor.
local core = require "lob.core"
local system = require "lob.system"

local starter = [[
-- Click anywhere, and the ball is lobbed there. Change this script, and it runs again.
local lob = require "lob"

local bounce = lob.param("bounce", 0.6, { min = 0, max = 1 })

local world = lob.world()
world:ground()
world:box { pos = { 8, 0.5 }, size = { 1, 1, 1 } }
local ball = world:sphere { pos = { 0, 1 }, radius = 0.2, bounce = bounce, rolling = 0.2 }

---@param target lob.Vector
local function throw(target)
  local shot, why = ball:aim { to = target, above = 2 }
  print(shot or why)
  if shot then ball:launch(shot) end
end

lob.on("press", function(pointer) throw(pointer.pos) end)
throw { 8, 1 }
world:run(3)
]]

local settings = [[
{
  "runtime.version": "Lua 5.4",
  "workspace.library": [".lob"],
  "workspace.checkThirdParty": false
}
]]

---@type Command
return {
  name = "new",
  summary = "Makes a folder with a starter script and editor settings.",
  operand = "NAME",
  flags = {},
  starter = starter, -- the playground begins a new script with it too
  run = function(_, name)
    for _, folder in ipairs { name, name .. "/.lob" } do
      local made, problem = system.make_folder(folder)
      if not made then error("lob: can't make the folder " .. problem, 0) end
    end
    for file, text in pairs { ["main.lua"] = starter, [".luarc.json"] = settings, [".lob/lob.lua"] = system.types } do
      local written, problem = core.write(name .. "/" .. file, text:gmatch ".+")
      if not written then error("lob: can't write " .. problem, 0) end
    end
    print(("Made %s. Open the folder in an editor, and run: lob %s/main.lua"):format(name, name))
    return 0
  end,
}
