-- `lob render`: a picture or an animation of a script, with no display.
local Player = require "lob.cli.player"
local Script = require "lob.cli.script"
local View = require "lob.view.view"
local flags = require "lob.cli.flags"
local gfx = require "lob.gfx"
local instruments = require "lob.lab.instruments"
local selection = require "lob.view.selection"

local LONGEST_MOVIE = 120 -- s

---@type Flag[]
local own_flags = {
  { "output", "OUT", short = "-o", help = "the .png, .svg or .gif to write" },
  { "size", "WxH", help = "in pixels (default 1280x720, or 800x450 for a GIF)" },
  { "time", "S", help = "the world's time to show, or to end at (default: when the script ends)" },
  { "fps", "N", help = "frames a second in a GIF (default 25)" },
  { "theme", "light|dark", help = "the colours (default light)" },
  { "show", "TOOL,...", help = "velocity, forces, energy, momentum, graph, or any other switch of lob.show" },
  { "worksheet", help = "stops at the first question or Fire button, so that the answer is left out" },
}

---@param given table<string, any>
---@param movie boolean
---@return integer, integer
local function read_size(given, movie)
  local width, height = (given.size or (movie and "800x450" or "1280x720")):match "^(%d%d?%d?%d?)[xX](%d%d?%d?%d?)$"
  width, height = tonumber(width) or 0, tonumber(height) or 0
  if math.min(width, height) < 64 or math.max(width, height) > 8192 then
    flags.misuse("--size must be WIDTHxHEIGHT, each from 64 to 8192, got %s", given.size)
  end
  return width, --[[@as integer]]
    height --[[@as integer]]
end

---@param view View
---@param list? string
local function turn_on(view, list)
  local names = { "graph", "slope", table.unpack(instruments.tools) }
  for name in (list or ""):gmatch "[^,]+" do
    view.chosen[flags.choice({ show = name }, "show", names) or ""] = true
  end
end

--- Brings the play to `time`, or without one to the end of the script.
---@param player Player
---@param time? number
local function play_to(player, time)
  if player.script.replay then return player:replay_all(time) end
  if not time then return player:fast_forward(math.huge) end
  player:resume(0, math.huge)
  while not player.problem and player.stage:now() < time - 1e-9 and not player:is_idle() do
    player:advance(time - player.stage:now(), math.huge)
    if player:finished() and not player.stage.world then break end
  end
end

---@param player Player
---@param paint fun(seconds: number)
---@param add fun(hundredths: integer)
---@param fps number
---@param time? number
local function film(player, paint, add, fps, time)
  local frames, played = 0, player.script.replay and 0
  player:resume(0, math.huge)
  repeat
    paint(frames == 0 and math.huge or 1 / fps)
    local over = frames >= (player.stage.rate == 1 and time or LONGEST_MOVIE) * fps
      or (player.stage.rate ~= 1 and time ~= nil and player.stage:now() >= time)
    over = over
      or played == math.huge
      or (player.stage.waiting ~= nil and not played)
      or (
        not time
        and not played
        and player:finished()
        and (player.stage.world ~= nil or player.stage.clock >= player.stage:end_time())
      )
    add(over and 150 or math.floor(100 * (frames + 1) / fps + 0.5) - math.floor(100 * frames / fps + 0.5))
    frames = frames + 1
    while played and played < frames / fps - 1e-9 do
      played = played + (player:replay_frame() or math.huge)
    end
    if not (over or played) then player:play(1 / fps, math.huge) end
  until over
end

---@type Command
return {
  name = "render",
  summary = "Draws a script to a PNG, SVG or GIF file; needs no display.",
  operand = "FILE",
  watched = true,
  flags = table.move(Script.run_flags, 1, #Script.run_flags, #own_flags + 1, own_flags),
  run = function(given, file)
    local output = given.output or flags.misuse "render needs -o OUT, a .png, .svg or .gif file to write"
    local format = (output:match "%.(%a+)$" or ""):lower()
    if format ~= "png" and format ~= "svg" and format ~= "gif" then
      flags.misuse("-o must end in .png, .svg or .gif, got %s", output)
    end
    local width, height = read_size(given, format == "gif")
    local time, fps =
      flags.number(given, "time", 0, format == "gif" and LONGEST_MOVIE or 1e9), flags.number(given, "fps", 1, 50) or 25
    local view = View.new(gfx.canvas(), flags.choice(given, "theme", { "light", "dark" }))
    turn_on(view, given.show)
    local scale = math.max(1, math.min(width / 1280, height / 720))
    local script = Script.new(file, given)
    local player = Player.new(script, given.worksheet and {} or nil)
    player.stage:keep_history(selection.matters(view))

    ---@param seconds number
    local function paint(seconds)
      if not script.replay then player:frame(math.min(seconds, 1 / fps) * player.stage.rate) end
      if player.problem then error(player.problem, 0) end
      view:paint(player.stage, width / scale, height / scale, seconds)
    end
    local saved, problem
    if format == "gif" then
      local movie
      movie, problem = gfx.movie(output)
      if movie then
        film(player, paint, function(hundredths) movie:add(view.canvas, scale, hundredths) end, fps, time)
        saved, problem = movie:finish()
      end
    else
      play_to(player, time)
      view.time = not time and player.stage.shown.time and math.min(player.stage.shown.time, player.stage:now()) or nil
      paint(math.huge)
      saved, problem = view.canvas["save_" .. format](view.canvas, scale, output)
    end
    if not saved then error("lob: can't write " .. problem, 0) end
    local stray = player:finished() and script:stray_setting()
    if stray then flags.misuse("%s", stray) end
    return 0
  end,
}
