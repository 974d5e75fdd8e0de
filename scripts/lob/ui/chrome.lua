-- The window's chrome: the bars and panels round the scene, and the cards that appear over it.
local commands = require "lob.ui.commands"
local controls = require "lob.ui.controls"
local transport = require "lob.ui.transport"

--- What surrounds the scene. This one is painted with it; in a browser, page.lua stands in.
---@class Chrome
---@field plan fun(screen: ScriptScreen, width: number, height: number): Plan
---@field paint fun(screen: ScriptScreen, width: number, height: number)
---@field saved fun(screen: ScriptScreen, file: string) The user has exported that file.
---@field restarting? fun()

local chrome = {}

---@param screen ScriptScreen
---@param width number
---@param height number
---@return Box bar, Box? panel
local function layout(screen, width, height)
  local view, stage = screen.view, screen.player.stage
  local tall = view:hides("timeline", stage) and 0 or transport.height
  local bar = { x = 0, y = height - tall, w = width, h = tall }
  return bar,
    not (screen.hidden or view:hides("tools", stage)) and controls.plan(screen.player.session.params, width, bar.y - 24)
      or nil
end

---@param screen ScriptScreen
---@param width number
---@param height number
---@return Plan
function chrome.plan(screen, width, height)
  local bar, panel = layout(screen, width, height)
  return {
    area = { x = 0, y = 0, w = panel and panel.x or width, h = bar.y },
    covered = { bar, panel },
    panel = panel,
    screen = screen,
  }
end

---@param action Action
---@return string
local function key_name(action) return action.text or (action.key or ""):gsub("^%l", string.upper) end

---@param screen ScriptScreen
---@param bar Box
local function paint_tools(screen, bar)
  local view, rest = screen.view, { table.unpack(commands.camera) }
  local ui, theme = view.ui, view.theme
  table.move(commands.other, 1, #commands.other, #rest + 1, rest)
  local count = math.max(#commands.tools, #rest)
  local row, width = math.min(26, (bar.y - 32) / count), math.min(224, (bar.w - 24) / 2)
  local box = { x = bar.w - 2 * width - 18, y = bar.y - row * count - 24, w = 2 * width + 6, h = row * count + 16 }
  ui:card(box)
  for column, actions in ipairs { commands.tools, rest } do
    for i, action in ipairs(actions) do
      local line = { x = box.x + 6 + (column - 1) * width, y = box.y + 8 + (i - 1) * row, w = width - 6, h = row }
      ui:button("tool " .. action.label, line, "", function() commands.perform(screen, action) end)
      local y = line.y + row / 2
      if action.tool then
        view.canvas:panel(
          line.x + 8,
          y - 6,
          12,
          12,
          3,
          view:shows(action.tool) and theme.accent or theme.sky,
          theme.axis
        )
      end
      ui:text(action.label, line.x + (action.tool and 28 or 8), y + 4.5, 13, theme.text)
      ui:text(key_name(action), line.x + line.w - 8, y + 4.5, 12, theme.faint, false, 1)
    end
  end
end

local pointer_help = {
  { text = "Drag", label = "Pan (or arrow keys)" },
  { text = "Right drag", label = "Orbit (or Shift+arrows)" },
  { text = "Wheel", label = "Zoom" },
  { text = "Click", label = "Measure a body" },
}
local focus_help = {
  { text = "Tab", label = "Next control or handle" },
  { text = "Arrows", label = "Move it; Shift moves far" },
  { text = "Enter", label = "Press it, or type a value" },
  { text = "Esc", label = "Let go, or go back" },
  { text = "`", label = "Console" },
  { text = "F11", label = "Full screen" },
  { text = "Ctrl+Q", label = "Quit" },
}

---@param view View
---@param bar Box
local function paint_help(view, bar)
  local ui, theme = view.ui, view.theme
  local columns = {
    {
      { "Time", commands.time },
      {
        "Camera",
        { pointer_help[1], pointer_help[2], pointer_help[3], pointer_help[4], table.unpack(commands.camera) },
      },
    },
    { { "Tools", commands.tools } },
    { { "Window", commands.other }, { "Keyboard", focus_help } },
  }
  local shrink = math.min(1, (bar.w - 24) / 800, (bar.y - 24) / 440)
  local box = { x = (bar.w - 800 * shrink) / 2, y = (bar.y - 440 * shrink) / 2, w = 800 * shrink, h = 440 * shrink }
  view.canvas:panel(box.x, box.y, box.w, box.h, 8, theme.panel, theme.edge)
  for c, column in ipairs(columns) do
    local x, y = box.x + (28 + (c - 1) * 262 - (c == 3 and 22 or 0)) * shrink, box.y + 38 * shrink
    for _, group in ipairs(column) do
      ui:text(group[1], x, y, 15 * shrink, theme.text, true)
      for _, action in ipairs(group[2]) do
        y = y + 23 * shrink
        ui:text(key_name(action), x, y, 13 * shrink, theme.accent, true)
        ui:text(action.label, x + (c == 2 and 30 or c == 3 and 62 or 80) * shrink, y, 13 * shrink, theme.text)
      end
      y = y + 38 * shrink
    end
  end
end

--- A card of text just above the bar.
---@param view View
---@param bar Box
---@param text string
---@param color integer
---@param hint? string
local function paint_notice(view, bar, text, color, hint)
  local ui, lines, width = view.ui, {}, 0
  for part in text:sub(1, 2000):gmatch "[^\n]+" do
    local wrapped = ui:wrap(part, 15, math.min(bar.w - 72, 900))
    table.move(wrapped, 1, math.min(#wrapped, 10 - #lines), #lines + 1, lines)
  end
  lines[#lines + 1] = hint
  for _, line in ipairs(lines) do
    width = math.max(width, view.canvas:measure(line, 15))
  end
  local box = { x = (bar.w - width) / 2 - 18, y = bar.y - 22 * #lines - 38, w = width + 36, h = 22 * #lines + 22 }
  view.canvas:panel(box.x, box.y, box.w, box.h, 8, view.theme.panel, hint and color or view.theme.edge)
  for i, line in ipairs(lines) do
    ui:text(line, box.x + 18, box.y + 5 + 22 * i, 15, hint and i == #lines and view.theme.faint or color)
  end
end

--- Over whatever was last painted.
---@param view View
function chrome.paint_busy(view)
  local bar = { x = 0, y = view.height - transport.height, w = view.width, h = transport.height }
  paint_notice(view, bar, "The script is working. Esc stops it.", view.theme.text)
end

---@param screen ScriptScreen
---@param width number
---@param height number
function chrome.paint(screen, width, height)
  local view, player = screen.view, screen.player
  local bar, panel = layout(screen, width, height)
  if panel then controls.paint(screen, panel) end
  if bar.h > 0 then transport.paint(screen, bar) end
  screen.console:paint(view, bar.y)
  if player.problem then
    paint_notice(
      view,
      bar,
      player.problem .. screen.script:line_of(player.problem),
      view.theme.alarm,
      "Save the script to run it again."
    )
  end
  if screen.toast then paint_notice(view, bar, screen.toast.text, view.theme.text) end
  if screen.overlay == "tools" then paint_tools(screen, bar) end
  if screen.overlay == "help" then paint_help(view, bar) end
end

---@param screen ScriptScreen
---@param file string
function chrome.saved(screen, file) screen:tell("Saved " .. file) end

return chrome
