-- A line of Lua typed in the window, run against the live world. The key under Escape opens it.
local prompt = require "lob.cli.prompt"
local system = require "lob.system"

---@class Console
---@field open boolean
---@field muted? boolean What the key that opened it types is to be left out.
---@field text string
---@field history string[]
---@field recalled integer
---@field scope table Its variables, with `lob`, `world` and the script's globals behind them.
local Console = {}
Console.__index = Console

---@return Console
function Console.new()
  return setmetatable({
    open = false,
    text = "",
    history = {},
    recalled = 1,
    scope = setmetatable({ lob = require "lob" }, { __index = _G }),
  }, Console)
end

--- Runs a line, and gives its values or its error as text.
---@param line string
---@param player Player
---@return string
function Console:evaluate(line, player)
  self.scope.world = player.stage.world
  local chunk, problem = prompt.compile(line, self.scope)
  local answer = chunk and select(2, prompt.evaluate(chunk, player.attend)) or problem or ""
  player.stage.alert = true
  return answer
end

---@param player Player
function Console:run(player)
  player.stage:say("> " .. self.text)
  player.stage:say(self:evaluate(self.text, player))
  table.insert(self.history, self.text)
  self.text, self.recalled = "", #self.history + 1
end

--- True if the event was the console's.
---@param event table
---@param player Player
---@return boolean
function Console:handle(event, player)
  local key = event.type == "key" and event.key
  local muted = self.muted and event.text
  self.muted = self.muted and not (key or event.text)
  if muted then return true end
  if
    event.text == "`"
    or (self.open and key == "escape")
    or (not self.open and key and (key ~= "`" or event.own) and event.place == "`")
  then
    self.open, self.muted = not self.open, key and not self.open
    event.untyped = self.muted
    return true
  end
  if not self.open or not (key or event.text) or event.ctrl then return false end
  if event.text then self.text = self.text .. event.text end
  if key == "backspace" then self.text = self.text:sub(1, (utf8.offset(self.text, -1) or 1) - 1) end
  if key == "return" and self.text ~= "" then self:run(player) end
  if key == "tab" then
    self.scope.world = player.stage.world
    local head, word = self.text:match "^(.-)([%w_.:]*)$"
    local ok, whole = system.watch(player.attend, prompt.complete, word, 1, self.scope)
    self.text = head .. (ok and whole or word)
  elseif key == "up" or key == "down" then
    self.recalled = math.max(1, math.min(#self.history + 1, self.recalled + (key == "up" and -1 or 1)))
    self.text = self.history[self.recalled] or ""
  end
  return true
end

---@param view View
---@param bottom number
function Console:paint(view, bottom)
  if not self.open then return end
  local box, text = { x = 12, y = bottom - 46, w = view.width - 24, h = 36 }, self.text
  while view.canvas:measure(text, 15) > box.w - 50 do
    text = text:gsub("^.[\128-\191]*", "")
  end
  view.canvas:panel(box.x, box.y, box.w, box.h, 8, view.theme.panel, view.theme.accent)
  view.ui:text("> " .. text .. "|", box.x + 12, box.y + 23, 15, view.theme.text)
  if text == "" then
    view.ui:text("Lua, with world and lob. Try world:bodies()", box.x + 44, box.y + 23, 15, view.theme.faint)
  end
end

return Console
