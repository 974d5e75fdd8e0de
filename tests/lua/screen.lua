-- A script in a window with no display: what it shows can be read, and its keys and pointer pressed.
local App = require "lob.window.app"
local Script = require "lob.cli.script"
local ScriptScreen = require "lob.window.script_screen"

local Screen = {}
Screen.__index = Screen

--- `source` is a script without its first line, or the name of an example.
function Screen.open(source, settings, width, height)
  local script = Script.new(source:find "%s" and "scene" or source)
  script.source, script.settings = script.source or 'local lob = require "lob" ' .. source, settings or {}
  local self = setmetatable({ width = width or 1280, height = height or 720, script = script }, Screen)
  local window =
    { title = function() end, show = function() end, event = function() end, forget_accent = function() end }
  function window.size() return self.width, self.height, 96 end
  self.app = App.start(window, function(view)
    function view.attend() end
    return ScriptScreen.new(view, script)
  end)
  self.screen, self.view = self.app.screen, self.app.view
  return self:play(0)
end

function Screen:paint()
  self.screen.player.quiet = true
  self.screen.pending = self.screen.pending and self.screen:restart()
  self.view:paint(
    self.screen.player.stage,
    self.width,
    self.height,
    math.huge,
    self.view.chrome.plan(self.screen, self.width, self.height)
  )
  assert(not self.screen.player.problem, self.screen.player.problem)
  return self
end

--- Lets so many seconds of playing pass, or with none all that the script has to do.
function Screen:play(seconds)
  local player = self.screen.player
  player.quiet = true
  for _ = 1, seconds and math.ceil(seconds * 20) or 0 do
    player:tick(seconds / math.ceil(seconds * 20), 0.05, math.huge)
  end
  if not seconds then player:fast_forward(math.huge) end
  return self:paint()
end

function Screen:at(time)
  self.view.time = time
  return self:paint()
end

function Screen:key(key, place, text)
  self.app:event { type = "key", key = key, place = place }
  if text then self.app:event { type = "text", text = text } end
  return self:paint()
end

--- Frames of 1/60 s, as the window has them. `until_true` is asked before each, and ends them early.
function Screen:frames(seconds, until_true)
  for _ = 1, seconds * 60 do
    if until_true and until_true() then return true end
    self.screen.player.quiet = true
    self.screen:update(1 / 60, self.width, self.height)
    assert(not self.screen.player.problem, self.screen.player.problem)
  end
end

function Screen:point(kind, pos)
  local x, y = self.view.canvas:project(require("lob").vec(pos))
  self.app:event { type = kind, button = kind ~= "move" and "left" or nil, x = x, y = y }
end

function Screen:click(pos)
  local x, y = self.view.canvas:project(require("lob").vec(pos))
  self.app:event { type = "press", button = "left", x = x, y = y }
  self.app:event { type = "release", button = "left", x = x, y = y }
  return self:paint()
end

--- Every piece of text in the picture, in the order of painting, with a bar after each.
function Screen:text()
  local file, texts = os.tmpname(), {}
  assert(self.view.canvas:save_svg(1, file))
  local stream = assert(io.open(file))
  for text in stream:read("a"):gmatch "<text[^>]*>(.-)</text>" do
    texts[#texts + 1] = text:gsub("−", "-"):gsub("\194\160", " ") .. "|"
  end
  stream:close()
  os.remove(file)
  return "|" .. table.concat(texts)
end

--- The number that is written straight after some words, where they come after `heading`.
function Screen:number(words, heading)
  local text = self:text()
  local from = assert(text:find(heading or "", 1, true), text)
  for at in text:sub(from):gmatch("|" .. words:gsub("%p", "%%%0") .. "[ |]()") do
    local number = tonumber(text:match("^%-?[%d.]+", from + at - 1))
    if number then return number end
  end
  error(("no number follows %q in %s"):format(words, text), 2)
end

return Screen
