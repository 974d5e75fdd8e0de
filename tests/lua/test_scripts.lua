-- Every example, and every block of Lua in the docs, runs and can be drawn with all the tools on.
local Player = require "lob.cli.player"
local Script = require "lob.cli.script"
local View = require "lob.view.view"
local instruments = require "lob.lab.instruments"
local gfx = require "lob.gfx"

local view, tests = View.new(gfx.canvas()), {}

local function play(name, source)
  local script = Script.new(name)
  script.source = source
  local player = Player.new(script)
  player.quiet = true
  view:reset()
  for _, tool in ipairs { "graph", "slope", table.unpack(instruments.tools) } do
    view.chosen[tool] = true
  end
  for _, seconds in ipairs { 0, 0.3, math.huge } do
    if not player:finished() then player:resume(seconds, math.huge) end
    player:frame(0)
    view:paint(player.stage, 1280, 720, math.huge)
  end
  view.time = player.stage:now() / 2
  view:paint(player.stage, 640, 400, math.huge)
  script:begin()
  assert(player:finished() and not player.problem, player.problem)
  for i, a in ipairs(view.labels.placed) do
    for _, b in ipairs { table.unpack(view.labels.placed, i + 1) } do
      assert(a.x >= b.x + b.w or b.x >= a.x + a.w or a.y >= b.y + b.h or b.y >= a.y + a.h, "two labels overlap")
    end
  end
end

for name, source in pairs(require("lob.system").examples) do
  tests["examples/" .. name .. " plays"] = function() play(name, source) end
end

for page in io.popen("ls README.md docs/*.md"):lines() do
  local number = 0
  for block in assert(io.open(page)):read("a"):gmatch "```lua\n(.-)```" do
    number = number + 1
    tests[("block %d of %s runs"):format(number, page)] = function() play(page, 'local lob = require "lob" ' .. block) end
  end
end

tests["throws of 10 cm and of 30 km both fill the picture"] = function()
  for _, range in ipairs { 0.1, 30000 } do
    play("throw", ('local lob = require "lob" lob.solve { to = { %g, 0 } }'):format(range))
    local share = range * view.camera.scale / view.camera.area.w
    assert(share > 0.5 and share < 1, share)
  end
end

return tests
