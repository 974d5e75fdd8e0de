-- `lob fit`: lob.fit's keys as flags.
local flags = require "lob.cli.flags"
local json = require "lob.json"
local lob = require "lob"
local read = require "lob.lab.read"

---@type Flag[]
local keys = {
  { "model", "MODEL", help = "vacuum (the default), drag or spin" },
  { "flight", "N", help = "which flight between bounces (default 1)" },
  { "start", "S", help = "fits from this time instead, bounces or not" },
  { "duration", "S", help = "fits only this long" },
  { "gravity", "M/S²", help = "holds gravity" },
  { "speed", "M/S", help = "holds the speed at the first row" },
  { "angle", "DEGREES", help = "holds the angle there" },
  { "vel", "X,Y[,Z]", help = "holds the velocity there" },
  { "from", "X,Y[,Z]", help = "holds the place there" },
  table.unpack(flags.flight_keys),
}

---@type Flag[]
local reading_keys = {
  { "fps", "N", help = "the times are frames, so many a second" },
  { "scale", "M", help = "metres in each of the file's units" },
  { "flip-y", help = "y was measured downward" },
  { "up", "y|z", help = "which axis is up (default y)" },
  { "columns", "t=1,x=3,y=4", help = "which columns to read, by number or heading" },
  { "track", "NAME", help = "which track, if there are several" },
}

---@type Flag[]
local all_flags = {
  { "json", help = "prints the fit as JSON" },
  { "output", "PICTURE", short = "-o", help = "draws it to a .png or .svg" },
  { "keep-strays", help = "fits every row, however far off" },
  table.unpack(reading_keys),
}
table.move(keys, 1, #keys, #all_flags + 1, all_flags)

---@param given table<string, any>
---@return lob.ReadOptions
local function reading_options(given)
  local options = {
    fps = flags.number(given, "fps", 1e-6, 1e9),
    scale = flags.number(given, "scale", 1e-9, 1e9),
    flip_y = given["flip-y"],
    up = flags.choice(given, "up", { "y", "z" }),
    columns = given.columns,
    track = given.track,
  }
  local sound, problem = pcall(read.check, "fit", options)
  if not sound then flags.misuse("%s", problem) end
  return options
end

---@param fit any
---@return string
local function as_json(fit)
  fit.error.keys = { "gravity", "speed", "angle", "yaw", "drag", "lift", "backspin", "sidespin", "from" }
  fit.keys = { "vel", "start", "rows", "rms", "error", "bounces", "strays", "warnings" }
  fit.keys = table.move(fit.keys, 1, #fit.keys, #fit.error.keys + 1, { table.unpack(fit.error.keys) })
  for _, bounce in ipairs(fit.bounces) do
    bounce.keys = { "time", "restitution" }
  end
  return json.encode(fit)
end

---@type Command
return {
  name = "fit",
  summary = "Fits a flight to measurements.",
  operand = "FILE",
  flags = all_flags,
  run = function(given, file)
    read.has_flags = true
    local options = flags.as_options(given, keys)
    local picture = given.output and given.output:lower():match "%.(%a+)$"
    if given.output and picture ~= "png" and picture ~= "svg" then
      flags.misuse("-o must end in .png or .svg, got %s", given.output)
    end
    options.data, options.strays = lob.read(file, reading_options(given)), not given["keep-strays"]
    local ok, fit, message = pcall(lob.fit, options)
    if not ok and #options.data.t >= 3 then flags.misuse("%s", fit) end
    if not (ok and fit) then error("lob: " .. (message or tostring(fit)), 0) end
    for _, warning in ipairs(fit.warnings) do
      io.stderr:write("lob: warning: ", warning, "\n")
    end
    if given.output then fit:plot(given.output) end
    print(given.json and as_json(fit) or tostring(fit))
    return 0
  end,
}
