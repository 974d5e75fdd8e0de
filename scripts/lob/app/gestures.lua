-- What the pointer and the keys do. The furniture has the first claim, then the script, then the camera.
local commands = require "lob.view.commands"
local input = require "lob.input"

local gestures = {}

local arrows = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@param theatre Theatre
---@param event table
---@return lob.Pointer
local function as_pointer(theatre, event)
  local view, session = theatre.view, theatre.player.session
  local last = session.pointer or event
  local pos, direction, origin = view.camera:ray(event.x, event.y)
  local pointer = { x = event.x, y = event.y, dx = event.x - last.x, dy = event.y - last.y, button = event.button }
  pointer.pos, pointer.direction, pointer.origin = pos, direction, origin
  pointer.width, pointer.height = view.width, view.height
  session.pointer = input.as_pointer(pointer)
  return session.pointer
end

---@param theatre Theatre
---@param event table
local function point(theatre, event)
  local view, player = theatre.view, theatre.player
  local pointer, held = as_pointer(theatre, event), player.session.held
  if view.ui:point(event) then return end
  if event.type == "press" and theatre.overlay then
    theatre.overlay = nil
  elseif event.type == "press" then
    local handlers = player.session.handlers
    local scripts = event.button == "left" and not event.shift and (handlers.press or handlers.release)
    held["mouse " .. event.button], player.stage.alert = true, true
    local claimed = not event.shift and player:dispatch("press", pointer)
    theatre.drag = not (claimed or scripts) and (event.button == "right" and "orbit" or "pan") or nil
  elseif event.type == "release" then
    if held["mouse " .. event.button] and not theatre.drag then player:dispatch("release", pointer) end
    held["mouse " .. event.button], player.stage.alert, theatre.drag = nil, not theatre.drag, nil
  elseif theatre.drag then
    view.camera[theatre.drag](view.camera, pointer.dx, pointer.dy)
  else
    player:dispatch("move", pointer)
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
  player.session.held[event.key], player.stage.alert = true, player.session.handlers.key ~= nil
  if player:dispatch("key", { key = event.key, repeated = event.repeated, shift = event.shift }) then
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
  if event.x then
    point(theatre, event)
  elseif event.type == "wheel" then
    local at = player.session.pointer
    if not view.ui:scroll(event.amount) and not player:dispatch("wheel", { amount = event.amount }) then
      view.camera:zoom(1.2 ^ event.amount, at and at.x, at and at.y)
    end
  elseif event.type == "key" then
    view.ui.claimed = false
    return press_key(theatre, event)
  elseif event.type == "keyup" and player.session.held[event.key] then
    player.session.held[event.key] = nil
    player:dispatch("keyup", { key = event.key, repeated = false, shift = event.shift })
  elseif event.type == "text" then
    type_text(theatre, event.text)
  end
  return theatre.leaving and theatre.back or nil
end

return gestures
