-- The window's commands, declared once for the keys, the tools menu and the help.
local selection = require "lob.view.selection"
local themes = require "lob.ui.theme"

---@class Action
---@field key? string A key's name.
---@field text? string Or a typed character.
---@field label string
---@field tool? string The tool that it switches.
---@field run? fun(screen: ScriptScreen)

local commands = {}

---@type Action[]
commands.time = {
  { key = "space", label = "Pause, play or fire", run = function(screen) screen:toggle_pause() end },
  { text = ".", label = "Step forward", run = function(screen) screen:step(1) end },
  { text = ",", label = "Step back", run = function(screen) screen:step(-1) end },
  { text = "[", label = "Slower", run = function(screen) screen:change_rate(-1) end },
  { text = "]", label = "Faster", run = function(screen) screen:change_rate(1) end },
  { key = "r", label = "Restart", run = function(screen) screen:ask_again() end },
}

---@type Action[]
commands.camera = {
  { key = "f", label = "Frame the action", run = function(screen) screen.view.camera.by_hand = false end },
  { key = "s", label = "Side view", run = function(screen) screen.view.camera:turn(0, 0) end },
  {
    key = "j",
    label = "View from the body",
    run = function(screen)
      local view = screen.view
      local beside = view.chosen.frame == "beside"
        or (view.chosen.frame == nil and view:shows "frame" and view:shows "beside")
      view.chosen.frame, view.camera.by_hand = not view:shows "frame" and "beside" or beside and "alone" or false, false
    end,
  },
  { text = "+", label = "Zoom in", run = function(screen) screen.view.camera:zoom(1.25) end },
  { text = "-", label = "Zoom out", run = function(screen) screen.view.camera:zoom(0.8) end },
}

---@type Action[]
commands.tools = {
  { key = "v", label = "Velocity", tool = "velocity" },
  { key = "a", label = "Acceleration", tool = "acceleration" },
  { key = "n", label = "Forces", tool = "forces" },
  { key = "q", label = "Momentum", tool = "momentum" },
  { key = "c", label = "Arrows in components", tool = "components" },
  { key = "i", label = "Arrows along the slope", tool = "slope" },
  { key = "d", label = "Strobe dots", tool = "strobe" },
  { key = "e", label = "Energy bars", tool = "energy" },
  { key = "z", label = "Centre of mass", tool = "center_of_mass" },
  { key = "u", label = "Arc with no air", tool = "vacuum" },
  { key = "g", label = "Graphs", tool = "graph" },
  { key = "o", label = "Probe", tool = "probe" },
  { key = "t", label = "Tape", tool = "tape" },
  { key = "k", label = "Protractor", tool = "protractor" },
}

---@type Action[]
commands.other = {
  { key = "b", label = "Measure the next body", run = function(screen) selection.step(screen.view) end },
  { key = "y", label = "Measure the whole system", run = function(screen) screen.view.chosen.measure = "all" end },
  { key = "x", label = "Clear earlier arcs", run = function(screen) screen.view.ghosts = {} end },
  {
    key = "m",
    label = "Dark or light",
    run = function(screen) screen.view.theme = screen.view.theme == themes.dark and themes.light or themes.dark end,
  },
  { key = "l", label = "Large type", run = function(screen) screen.view.large = not screen.view.large end },
  { key = "h", label = "Hide or show the controls", run = function(screen) screen.hidden = not screen.hidden end },
  { key = "p", label = "Save a picture", run = function(screen) screen:export "png" end },
  { key = "w", label = "Save the arcs as CSV", run = function(screen) screen:export "arcs" end },
}

---@type Action
commands.help = {
  text = "?",
  label = "Keys",
  run = function(screen) screen.overlay = screen.overlay ~= "help" and "help" or nil end,
}

---@param screen ScriptScreen
---@param action Action
function commands.perform(screen, action)
  if action.run then return action.run(screen) end
  local view, tool = screen.view, action.tool or ""
  view.chosen[tool], view.gear[tool], view.gear.probed =
    not view:shows(tool), nil, tool ~= "probe" and view.gear.probed or nil
end

---@param name string
---@param typed? boolean It is a character rather than a key's name.
---@return Action?
function commands.find(name, typed)
  if name == "=" and typed then name = "+" end -- the same key, without Shift
  for _, group in ipairs { commands.time, commands.camera, commands.tools, commands.other, { commands.help } } do
    for _, action in ipairs(group) do
      if name == action[typed and "text" or "key"] then return action end
    end
  end
end

---@param screen ScriptScreen
---@param name string
---@param typed? boolean
function commands.run(screen, name, typed)
  local action = commands.find(name, typed)
  if action then commands.perform(screen, action) end
end

return commands
