-- The bar along the bottom: play, step, restart, speed and the timeline.
local commands = require "lob.view.commands"
local figures = require "lob.view.figures"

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

---@param theatre Theatre
---@param box Box
local function paint_timeline(theatre, box)
  local view, stage = theatre.view, theatre.player.stage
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
      theatre:seek(time)
    end,
    nudge = function(right) theatre:step(right) end,
  })
  canvas:panel(box.x, y - 2, box.w, 4, 2, theme.edge)
  canvas:panel(box.x, y - 2, place(stage:now()) - box.x + 1, 4, 2, theme.axis)
  for _, tick in ipairs(stage.flights.ticks) do
    if tick >= first then canvas:line({ place(tick), y - 7, place(tick), y + 7 }, theme.struck, 2) end
  end
  canvas:disc(place(now), y, hover and 8 or 6.5, theme.accent)
  view.ui:text(("%.2f s"):format(now), box.x + box.w + 72, y + 4.5, 13, theme.text, false, 1)
end

---@param theatre Theatre
---@param bar Box
function transport.paint(theatre, bar)
  local view = theatre.view
  local ui, canvas, theme = view.ui, view.canvas, view.theme
  canvas:panel(bar.x, bar.y, bar.w, bar.h, 0, theme.panel, theme.edge)
  ui:zone("", bar, { unfocused = true })
  local x = 8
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
  button("play", 34, theatre:is_paused() and "play" or "pause", function() commands.run(theatre, "space") end)
  button("step", 34, "step", function() theatre:step(1) end)
  button("restart", 34, "restart", function() commands.run(theatre, "r") end)
  button(
    "rate",
    52,
    figures.exact(theatre.rate) .. "×",
    function() theatre.rate = theatre.rate > 0.25 and 0.25 or theatre.rate > 0.1 and 0.1 or 1 end
  )
  local right = bar.w - (theatre.back and 196 or 116)
  paint_timeline(theatre, { x = x + 16, y = bar.y + 8, w = math.max(right - x - 104, 10), h = bar.h - 16 })
  x = right
  if theatre.back then button("gallery", 78, "Gallery", function() theatre.leaving = true end) end
  button(
    "tools",
    70,
    "Tools",
    function() theatre.overlay = theatre.overlay ~= "tools" and "tools" or nil end,
    theatre.overlay == "tools"
  )
  button("help", 34, "?", function() commands.perform(theatre, commands.help) end, theatre.overlay == "help")
end

return transport
