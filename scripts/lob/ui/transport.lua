-- The bar along the bottom: play, step, restart, speed and the timeline.
local commands = require "lob.ui.commands"
local format = require "lob.ui.format"

local transport = { height = 44 }

---@type table<string, fun(canvas: Canvas, x: number, y: number, color: integer)>
local icons = {
  play = function(canvas, x, y, color) canvas:polygon({ x - 4, y - 6, x + 6, y, x - 4, y + 6 }, color) end,
  pause = function(canvas, x, y, color)
    canvas:panel(x - 5, y - 6, 3, 12, 0, color)
    canvas:panel(x + 2, y - 6, 3, 12, 0, color)
  end,
  step = function(canvas, x, y, color)
    canvas:polygon({ x - 5, y - 5, x + 2, y, x - 5, y + 5 }, color)
    canvas:panel(x + 4, y - 5, 1.5, 10, 0, color)
  end,
  restart = function(canvas, x, y, color)
    local curve = {}
    for degrees = 130, -170, -20 do
      table.move({ x + 6 * math.cos(math.rad(degrees)), y - 6 * math.sin(math.rad(degrees)) }, 1, 2, #curve + 1, curve)
    end
    canvas:line(curve, color, 2)
    canvas:polygon({ x - 7, y - 2, x - 6.5, y - 7.5, x - 1.5, y - 2.5 }, color)
  end,
}

---@param screen ScriptScreen
---@param box Box
local function paint_timeline(screen, box)
  local view, stage = screen.view, screen.player.stage
  local canvas, theme, y = view.canvas, view.theme, box.y + box.h / 2
  local first, now = stage:start_time(), view.time or stage:now()
  local span = math.max(stage:end_time() - first, 1e-9)
  ---@param time number
  ---@return number
  local function place(time) return box.x + box.w * math.max(0, math.min(1, (time - first) / span)) end
  local hover = view.ui:zone("timeline", { x = box.x - 8, y = box.y, w = box.w + 16, h = box.h }, {
    drag = function(x)
      local time = first + span * math.max(0, math.min(1, (x - box.x) / box.w))
      for _, tick in ipairs(stage.flights.ticks) do
        if math.abs(place(tick) - x) < 3 then time = tick end
      end
      screen:seek(time)
    end,
    nudge = function(right) screen:step(right) end,
  })
  canvas:panel(box.x, y - 2, box.w, 4, 2, theme.edge)
  canvas:panel(box.x, y - 2, place(stage:now()) - box.x + 1, 4, 2, theme.axis)
  for _, tick in ipairs(stage.flights.ticks) do
    if tick >= first then canvas:line({ place(tick), y - 7, place(tick), y + 7 }, theme.struck, 2) end
  end
  canvas:disc(place(now), y, hover and 8 or 6.5, theme.accent)
  view.ui:text(format.clock(now, screen:script_rate()), box.x + box.w + 88, y + 4.5, 13, theme.text, false, 1)
end

---@param screen ScriptScreen
---@param bar Box
function transport.paint(screen, bar)
  local view = screen.view
  local ui, canvas, theme = view.ui, view.canvas, view.theme
  canvas:panel(bar.x, bar.y, bar.w, bar.h, 0, theme.panel, theme.edge)
  ui:zone("", bar, { unfocused = true })
  local x, rate = 8, format.exact(screen.rate * screen:script_rate()) .. "×"
  ---@param id string
  ---@param width number
  ---@param label string
  ---@param click fun()
  ---@param on? boolean
  local function button(id, width, label, click, on)
    ui:button(id, { x = x, y = bar.y + 6, w = width, h = bar.h - 12 }, icons[label] and "" or label, click, on)
    if icons[label] then icons[label](canvas, x + width / 2, bar.y + bar.h / 2, theme.text) end
    x = x + width + 2
  end
  button("play", 34, screen:is_paused() and "play" or "pause", function() commands.run(screen, "space") end)
  button("step", 34, "step", function() screen:step(1) end)
  button("restart", 34, "restart", function() commands.run(screen, "r") end)
  button(
    "rate",
    math.max(52, canvas:measure(rate, 13) + 12),
    rate,
    function() screen.rate = screen.rate > 0.25 and 0.25 or screen.rate > 0.1 and 0.1 or 1 end
  )
  local right = bar.w - (screen.back and 196 or 116)
  paint_timeline(screen, { x = x + 16, y = bar.y + 8, w = math.max(right - x - 112, 10), h = bar.h - 16 })
  x = right
  if screen.back then button("gallery", 78, "Gallery", function() screen.leaving = true end) end
  if view:hides "tools" then return end
  button(
    "tools",
    70,
    "Tools",
    function() screen.overlay = screen.overlay ~= "tools" and "tools" or nil end,
    screen.overlay == "tools"
  )
  button("help", 34, "?", function() commands.perform(screen, commands.help) end, screen.overlay == "help")
end

return transport
