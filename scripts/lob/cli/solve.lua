-- `lob solve`: the solver's keys as flags.
local code = require "lob.cli.launch_lines"
local flags = require "lob.cli.flags"
local json = require "lob.json"
local lob = require "lob"

---@type Flag[]
local keys = {
  { "from", "X,Y[,Z]", help = "where it starts (default 0,0)" },
  { "to", "X,Y[,Z]", help = "the target" },
  { "speed", "M/S", help = "launch at this speed" },
  { "arc", "low|high", help = "with --speed: the soonest or the latest arrival" },
  { "angle", "DEGREES", help = "launch at this angle" },
  { "time", "S", help = "arrive after this long" },
  { "apex", "M", help = "top out at this height" },
  { "above", "M", help = "top out this far above the target" },
  { "ground-speed", "M/S", help = "launch at this horizontal speed" },
  { "entry", "DEGREES", help = "arrive this far below the horizontal" },
  { "forgiving", "M", help = "leave the most room for error in landing this close" },
  { "overshoot", "M", help = "aim this much further along the ground" },
  { "target-vel", "X,Y[,Z]", help = "the target's velocity" },
  { "target-accel", "X,Y[,Z]", help = "the target's acceleration" },
  { "gravity", "M/S²", help = "a number, downward, or a vector" },
  { "engine", "NAME", help = "unity, godot, box2d, box2d3, bullet or chipmunk" },
  { "dt", "S", help = "the engine's time step" },
  { "max-speed", "M/S", help = "the engine's limit on speed, if that was changed" },
  table.unpack(flags.flight_keys),
}

local all_flags = table.move(keys, 1, #keys, 1, {})
for _, flag in ipairs {
  { "margin", "M", help = "also says how far off the launch may be and still land this close" },
  { "json", help = "prints the shot as JSON" },
  { "code", "unity|godot|love", help = "prints the lines that launch the shot there" },
  { "pixels", "N", help = "with --code love, or godot in 2D: pixels in a metre" },
} do
  table.insert(all_flags, flag)
end

---@param shot lob.Shot
---@param margin? lob.Margin
---@param as_json boolean
---@return string
local function report(shot, margin, as_json)
  local lines = {}
  for i, row in ipairs {
    { "from", shot.from, " m" },
    { "vel", shot.vel, " m/s" },
    { "speed", shot.speed, " m/s" },
    { "angle", shot.angle, "°" },
    { "yaw", shot.yaw, "°" },
    { "time", shot.time, " s" },
    { "apex", shot.path.apex, " m" },
    margin and { "speed_margin", margin.speed, " m/s" },
    margin and { "angle_margin", margin.angle, "°" },
  } do
    ---@type string, any, string
    local name, value, unit = row[1], row[2], row[3]
    local text = type(value) == "number" and ("%.9g"):format(value) or ("%.9g, %.9g, %.9g"):format(value:unpack())
    lines[i] = as_json and ('"%s": %s'):format(name, json.encode(value))
      or ("%-" .. (margin and 13 or 6) .. "s %s%s"):format(name, text, unit)
  end
  return as_json and "{" .. table.concat(lines, ", ") .. "}" or table.concat(lines, "\n")
end

---@type Command
return {
  name = "solve",
  summary = "Finds the launch that hits a target.",
  flags = all_flags,
  run = function(given)
    local options = flags.as_options(given, keys)
    local dialect = flags.choice(given, "code", code.names)
    local pixels, distance = flags.number(given, "pixels", 1e-3, 1e6), flags.number(given, "margin", 1e-9, 1e9)
    if dialect and given.json then flags.misuse "give --json or --code, but not both" end
    if pixels and (not dialect or dialect == "unity") then
      flags.misuse "--pixels goes with --code love or --code godot"
    end
    if dialect then code.prepare(dialect, options, pixels) end

    local ok, shot, message = pcall(lob.solve, options)
    if not ok then flags.misuse("%s", shot) end
    if not shot then error("lob: " .. message, 0) end
    print(
      dialect and code.write(dialect, options, shot, pixels)
        or report(shot, distance and shot:margin(distance), given.json)
    )
    return 0
  end,
}
