-- The chrome in a browser. There the controls are the page's own elements, which suit fingers and screen readers, so this
-- describes them rather than paints them, and does what they ask. web/src/protocol.ts has the other side.
local banner = require "lob.view.banner"
local commands = require "lob.ui.commands"
local controls = require "lob.ui.controls"
local csv = require "lob.lab.csv"
local format = require "lob.ui.format"
local gfx = require "lob.gfx"
local json = require "lob.json"
local tables = require "lob.tables"

local MOST_ITEMS, LONGEST_TEXT = 200, 2000
local GROUPS = { "time", "camera", "tools", "other" }

local page = {}

---@generic T
---@param list T[]
---@param describe fun(item: T): any
---@return any[]
local function each(list, describe)
  local described = {}
  for i = 1, math.min(#list, MOST_ITEMS) do
    described[#described + 1] = describe(list[i])
  end
  return described
end

---@param message table
function page.post(message) gfx.post(json.encode(message)) end

---@param param Param
---@return table
local function describe_param(param)
  local value = param.value
  local control = {
    name = param.name,
    kind = param.choices and "choice" or type(value),
    text = type(value) == "number" and csv.number(value) or tostring(value),
    shown = format.exact(value, param.unit),
    unit = param.unit,
    changed = value ~= param.default,
  }
  if param.choices then
    control.choices = each(param.choices, function(choice)
      if type(choice) ~= type(value) then return nil end
      local text = type(choice) == "number" and csv.number(choice) or tostring(choice)
      return { text = text, shown = format.exact(choice, param.unit) }
    end)
  elseif type(value) == "number" then
    control.step, control.min, control.max = controls.step(param), controls.range(param)
  end
  return control
end

---@param screen ScriptScreen
---@return table
local function describe(screen)
  local view, player, stage = screen.view, screen.player, screen.player.stage
  return {
    controls = each(player.session.params, describe_param),
    clock = {
      paused = screen:is_paused(),
      rate = screen.rate,
      pace = screen:script_rate(),
      shown = format.clock(view.time or stage:now(), screen:script_rate()),
      first = stage:start_time(),
      last = stage:end_time(),
      now = view.time or stage:now(),
      ticks = each(stage.flights.ticks, tonumber),
    },
    banner = banner.describe(stage),
    problem = player.problem and player.problem:sub(1, LONGEST_TEXT) .. screen.script:line_of(player.problem),
    toast = screen.toast and screen.toast.text,
    tools = each(commands.tools, function(action) return view:shows(action.tool or "") and action.label or nil end),
    handles = each(view.ui.zones, function(zone) return not zone.unfocused and zone.id or nil end),
    polled = each(tables.sorted_keys(player.session.polled), tostring),
    charts = each(stage.charts, function(chart) return chart.title or chart.y_label or "untitled" end),
    recorded = player.session.records[1] ~= nil,
    theme = view.theme.name,
    large = view.large == true,
    hidden = screen.hidden == true or view:hides "tools",
    bare = view:hides "timeline",
    typing = screen.console.open,
  }
end

--- Tells the page of the commands and the speeds that there are.
---@param screen ScriptScreen
function page.greet(screen)
  local message = { type = "commands", rates = screen.rates }
  for _, group in ipairs(GROUPS) do
    message[group] = each(
      commands[group],
      function(action) return { label = action.label, key = action.key or action.text } end
    )
  end
  page.post(message)
end

---@param screen ScriptScreen
---@param width number
---@param height number
---@return Plan
function page.plan(screen, width, height)
  return { area = { x = 0, y = 0, w = width, h = height }, covered = {}, screen = screen, has_banner = true }
end

---@param screen ScriptScreen
---@param _ number
---@param height number
function page.paint(screen, _, height)
  screen.console:paint(screen.view, height)
  if screen.overlay then page.post { type = "help" } end
  screen.overlay = nil
  page.post { type = "state", state = describe(screen) }
end

---@param _ ScriptScreen
---@param file string
function page.saved(_, file) page.post { type = "download", file = file, exported = true } end

function page.restarting() page.post { type = "restarting" } end

---@param screen ScriptScreen
---@param name string
---@param use fun(param: Param)
local function with_param(screen, name, use)
  for _, param in ipairs(screen.player.session.params) do
    if param.name == name then return use(param) end
  end
end

--- What the page's elements can ask for, by the event's type.
---@type table<string, fun(screen: ScriptScreen, event: table)>
page.requests = {
  set = function(screen, event)
    with_param(screen, event.name, function(param) controls.typist(screen, param)(event.value) end)
  end,
  slide = function(screen, event)
    with_param(
      screen,
      event.name,
      function(param) screen:set({ [param.name] = controls.snap(param, event.value) }, event.dragging) end
    )
  end,
  reset = function(screen, event)
    with_param(screen, event.name, function(param) screen:set { [param.name] = param.default } end)
  end,
  command = function(screen, event)
    for _, group in ipairs(GROUPS) do
      for _, action in ipairs(commands[group]) do
        if (action.key or action.text) == event.name then commands.perform(screen, action) end
      end
    end
  end,
  choose = function(screen, event) screen:choose(event.number) end,
  answer = function(screen, event) screen:answer(event.text) end,
  fire = function(screen) screen:fire() end,
  seek = function(screen, event) screen:seek(event.time) end,
  rate = function(screen, event) screen.rate = event.rate end,
  export = function(screen, event) screen:export(event.what) end,
  focus = function(screen, event)
    screen.view.ui.focus, screen.view.ui.by_keys = event.handle, true
  end,
  console = function(screen, event)
    print("> " .. event.line)
    local answer = screen.console:evaluate(event.line, screen.player)
    if answer ~= "" then print(answer) end
  end,
  download = function(_, event)
    collectgarbage() -- closes the files that the script has let go of
    page.post { type = "download", file = event.file }
  end,
}

return page
