-- What the pointer and the keys do. The chrome has the first claim, then the script, then the camera.
local commands = require "lob.ui.commands"
local keyboard = require "lob.window.keyboard"
local selection = require "lob.view.selection"

local CLICK = 6 -- points: a press that moves less is a click

local gestures = {}

local arrows = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

--- While a replay is playing, the script hears only that.
---@param screen ScriptScreen
---@param name string
---@param fields table
---@return boolean?
local function feed(screen, name, fields) return not screen.replaying and screen.player:feed(name, fields) end

--- The camera may have moved under a still pointer. No handler hears of that, but a replay keeps it.
---@param screen ScriptScreen
function gestures.refresh_pointer(screen)
  local view, seen = screen.view, screen.player.session.pointer
  if not seen then return end
  local x, y = screen.drag and view.ui.x or seen.x, screen.drag and view.ui.y or seen.y
  local pos, direction, origin = view.camera:ray(x, y)
  if pos:distance(seen.pos) * view.camera.scale < 0.01 and direction:distance(seen.direction) < 1e-6 then return end
  local pointer = { x = x, y = y, dx = 0, dy = 0, width = view.width, height = view.height, still = true }
  pointer.pos, pointer.direction, pointer.origin = pos, direction, origin
  pointer.perspective = view.camera.fov and true
  feed(screen, "move", pointer)
end

--- True if the script's game mode keeps the window's shortcuts off.
---@param view View
---@return boolean
local function keeps_keyboard(view)
  local mode = view.stage and view.stage.game
  return mode and mode.keyboard and not view.revealed or false
end

---@param screen ScriptScreen
---@param event table
local function point(screen, event)
  local view, player = screen.view, screen.player
  local pointer =
    { x = event.x, y = event.y, dx = event.x - view.ui.x, dy = event.y - view.ui.y, button = event.button }
  pointer.pos, pointer.direction, pointer.origin = view.camera:ray(event.x, event.y)
  local seen = player.session.pointer
  if seen and seen.x == event.x and seen.y == event.y then -- so that a throw goes where the last frame aimed it
    pointer.pos, pointer.direction, pointer.origin = seen.pos, seen.direction, seen.origin
  end
  pointer.width, pointer.height, pointer.perspective = view.width, view.height, view.camera.fov and true
  if view.ui.x < 0 then
    pointer.dx, pointer.dy = 0, 0
  end
  if view.ui:point(event) then return end
  if event.type == "press" and screen.overlay then
    screen.overlay = nil
  elseif event.type == "press" then
    local handlers = player.session.handlers
    local shifted, polled = event.shift and not view:hides "tools", player.session.polled["mouse " .. event.button]
    local scripts = not shifted and (polled or event.button == "left" and (handlers.press or handlers.release))
    local claimed = not shifted and feed(screen, "press", pointer) or view:hides "tools"
    screen.drag = not (claimed or scripts) and (event.button == "right" and "orbit" or "pan") or nil
    player.stage.alert, screen.travel = not screen.drag, 0
  elseif event.type == "release" then
    if player.session.held["mouse " .. event.button] then feed(screen, "release", pointer) end
    if screen.drag and event.button == "left" and screen.travel < CLICK then selection.click(view, event.x, event.y) end
    player.stage.alert, screen.drag = not screen.drag, nil
  elseif screen.drag then
    screen.travel = screen.travel + math.abs(pointer.dx) + math.abs(pointer.dy)
    if screen.travel >= CLICK then view.camera[screen.drag](view.camera, pointer.dx, pointer.dy) end
  else
    feed(screen, "move", pointer)
  end
end

---@param screen ScriptScreen
---@param event table
---@return Screen|"quit"|nil
local function press_key(screen, event)
  local view, player = screen.view, screen.player
  if event.ctrl then return (event.key == "q" or event.key == "w") and "quit" or nil end
  if event.key == "escape" and view.stage and view.stage.game and not view.revealed then
    view.revealed = true
    return nil
  end
  if not keeps_keyboard(view) and view.ui:press(event) then return nil end
  if event.key == "escape" then
    local back = not screen.overlay and screen.back or nil
    view.revealed, screen.overlay = view.revealed and screen.overlay ~= nil, nil
    return back
  end
  player.stage.alert = player.session.handlers.key ~= nil
  local key, digit = keyboard.name_for(event, screen.script), tonumber(event.place or "")
  local claimed = feed(screen, "key", { key = key, repeated = event.repeated, shift = event.shift })
  if claimed or screen:choose(digit) or player.session.polled[key] or keeps_keyboard(view) then
    view.ui.claimed = true
  elseif event.unbound then -- a button on a touch screen, which is only the script's
    return nil
  elseif arrows[event.key] then
    local x, y = table.unpack(arrows[event.key])
    view.camera[event.shift and "orbit" or "pan"](view.camera, x * -40, y * -40)
  elseif event.key == "return" then
    screen:fire()
  elseif event.own and event.key:find "%p" then
    commands.run(screen, event.key, true)
  elseif event.key:find "^%p$" and not commands.find(event.key, true) then -- where a layout has punctuation for a letter
    commands.run(screen, event.place or "")
  else
    commands.run(screen, event.key)
  end
end

--- Letters come as keys; punctuation comes as text, since it is on different keys in different countries.
---@param screen ScriptScreen
---@param text string
local function type_text(screen, text)
  local ui = screen.view.ui
  local question, zone = screen.player.stage.waiting, ui:focused()
  local wants_number = question
    and not (question.choices or question.button)
    and not ui.typed
    and not (zone and zone.enter)
  if wants_number and text:find "^[%d.,-]$" and ui:topmost(function(each) return each.id == "answer" end) then
    ui.focus, ui.typed = "answer", ""
  end
  if not (ui.claimed or ui:type(text) or screen:choose(tonumber(text))) then commands.run(screen, text, true) end
end

---@param screen ScriptScreen
---@param event table
---@return Screen|"quit"|nil
function gestures.handle(screen, event)
  local player, view = screen.player, screen.view
  if (screen.console.open or not keeps_keyboard(view)) and screen.console:handle(event, player) then return nil end
  if event.type == "pinch" then
    if view:hides "tools" then return nil end
    view.camera:pan(event.dx, event.dy)
    view.camera:zoom(event.factor, event.x, event.y)
  elseif event.x then
    point(screen, event)
  elseif event.type == "wheel" then
    if
      not view.ui:scroll(event.amount)
      and not feed(screen, "wheel", { amount = event.amount })
      and not view:hides "tools"
    then
      view.camera:zoom(1.2 ^ event.amount, view.ui.x, view.ui.y)
    end
  elseif event.type == "key" then
    view.ui.claimed = false
    return press_key(screen, event)
  elseif event.type == "keyup" and player.session.held[keyboard.name_for(event, screen.script)] then
    feed(screen, "keyup", { key = keyboard.name_for(event, screen.script), repeated = false, shift = event.shift })
  elseif event.type == "rerun" then
    screen:restart()
  elseif event.type == "axis" then
    feed(screen, "axis", { name = event.name, value = event.value })
  elseif event.type == "text" then
    type_text(screen, event.text)
  end
  return screen.leaving and screen.back or nil
end

return gestures
