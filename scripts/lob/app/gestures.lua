-- What the pointer and the keys do. The furniture has the first claim, then the script, then the camera.
local commands = require "lob.view.commands"

local gestures = {}

local arrows = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

--- While a replay is playing, the script hears only that.
---@param theatre Theatre
---@param name string
---@param fields table
---@return boolean?
local function feed(theatre, name, fields) return not theatre.replaying and theatre.player:feed(name, fields) end

---@param theatre Theatre
---@param event table
local function point(theatre, event)
  local view, player = theatre.view, theatre.player
  local pointer =
    { x = event.x, y = event.y, dx = event.x - view.ui.x, dy = event.y - view.ui.y, button = event.button }
  pointer.pos, pointer.direction, pointer.origin = view.camera:ray(event.x, event.y)
  pointer.width, pointer.height = view.width, view.height
  if view.ui.x < 0 then
    pointer.dx, pointer.dy = 0, 0
  end
  if view.ui:point(event) then return end
  if event.type == "press" and theatre.overlay then
    theatre.overlay = nil
  elseif event.type == "press" then
    local handlers = player.session.handlers
    local scripts = event.button == "left" and not event.shift and (handlers.press or handlers.release)
    local claimed = not event.shift and feed(theatre, "press", pointer)
    theatre.drag = not (claimed or scripts) and (event.button == "right" and "orbit" or "pan") or nil
    player.stage.alert = not theatre.drag
  elseif event.type == "release" then
    if player.session.held["mouse " .. event.button] then feed(theatre, "release", pointer) end
    player.stage.alert, theatre.drag = not theatre.drag, nil
  elseif theatre.drag then
    view.camera[theatre.drag](view.camera, pointer.dx, pointer.dy)
  else
    feed(theatre, "move", pointer)
  end
end

---@param theatre Theatre
---@param event table
---@return Screen|"quit"|nil
local function press_key(theatre, event)
  local view, player = theatre.view, theatre.player
  if event.ctrl then return (event.key == "q" or event.key == "w") and "quit" or nil end
  if view.ui:press(event) then return nil end
  if event.key == "escape" then
    local back = not theatre.overlay and theatre.back or nil
    theatre.overlay = nil
    return back
  end
  player.stage.alert = player.session.handlers.key ~= nil
  if feed(theatre, "key", { key = event.key, repeated = event.repeated, shift = event.shift }) then
    view.ui.claimed = true
  elseif arrows[event.key] then
    local x, y = table.unpack(arrows[event.key])
    view.camera[event.shift and "orbit" or "pan"](view.camera, x * -40, y * -40)
  else
    commands.run(theatre, event.key)
  end
end

--- Letters come as keys; punctuation comes as text, since it is on different keys in different countries.
---@param theatre Theatre
---@param text string
local function type_text(theatre, text)
  local ui = theatre.view.ui
  if not (ui.claimed or ui:type(text) or theatre:answer(tonumber(text))) then commands.run(theatre, text, true) end
end

---@param theatre Theatre
---@param event table
---@return Screen|"quit"|nil
function gestures.handle(theatre, event)
  local player, view = theatre.player, theatre.view
  if theatre.console:handle(event, player) then return nil end
  if event.x then
    point(theatre, event)
  elseif event.type == "wheel" then
    if not view.ui:scroll(event.amount) and not feed(theatre, "wheel", { amount = event.amount }) then
      view.camera:zoom(1.2 ^ event.amount, view.ui.x, view.ui.y)
    end
  elseif event.type == "key" then
    view.ui.claimed = false
    return press_key(theatre, event)
  elseif event.type == "keyup" and player.session.held[event.key] then
    feed(theatre, "keyup", { key = event.key, repeated = false, shift = event.shift })
  elseif event.type == "rerun" then
    theatre:restart()
  elseif event.type == "axis" then
    feed(theatre, "axis", { name = event.name, value = event.value })
  elseif event.type == "text" then
    type_text(theatre, event.text)
  end
  return theatre.leaving and theatre.back or nil
end

return gestures
