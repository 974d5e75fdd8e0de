-- `lob fit`: lob.fit's keys as flags.
local flags = require "lob.cli.flags"
local json = require "lob.json"
local lob = require "lob"

---@type Flag[]
local keys = {
  { "model", "vacuum|drag", help = "what to fit (default vacuum)" },
  { "flight", "N", help = "which flight between bounces (default 1)" },
  { "start", "S", help = "fits from this time instead, bounces or not" },
  { "duration", "S", help = "fits only this long" },
  { "gravity", "M/S²", help = "holds gravity" },
  { "speed", "M/S", help = "holds the speed at the first row" },
  { "angle", "DEGREES", help = "holds the angle there" },
  { "vel", "X,Y", help = "holds the velocity there" },
  { "from", "X,Y", help = "holds the place there" },
  table.unpack(flags.flight_keys),
}

---@param fit lob.Fit
---@return string
local function as_text(fit)
  local lines = {}
  for i, row in ipairs { { "gravity", " m/s²" }, { "speed", " m/s" }, { "angle", "°" }, { "drag", "" } } do
    local value, sigma = fit[row[1]], fit.error[row[1]]
    lines[i] = ("%-8s %.5g%s%s"):format(row[1], value, sigma > 0 and (" ± %.2g"):format(sigma) or "", row[2])
  end
  lines[#lines + 1] = ("from     %.5g, %.5g m, at %g s"):format(fit.from.x, fit.from.y, fit.start)
  lines[#lines + 1] = ("rms      %.3g m, over %d rows"):format(fit.rms, fit.rows)
  for _, bounce in ipairs(fit.bounces) do
    lines[#lines + 1] = ("bounce   at %.3f s, restitution %s"):format(
      bounce.time,
      bounce.restitution and ("%.3f"):format(bounce.restitution) or "unknown"
    )
  end
  return table.concat(lines, "\n")
end

---@param fit any
---@return string
local function as_json(fit)
  fit.keys =
    { "gravity", "speed", "angle", "drag", "from", "vel", "start", "rows", "rms", "error", "bounces", "warnings" }
  fit.error.keys = { "gravity", "speed", "angle", "drag", "from" }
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
  flags = {
    { "json", help = "prints the fit as JSON" },
    { "output", "PICTURE", short = "-o", help = "draws it to a .png or .svg" },
    table.unpack(keys),
  },
  run = function(given, file)
    local options = flags.as_options(given, keys)
    local picture = given.output and given.output:lower():match "%.(%a+)$"
    if given.output and picture ~= "png" and picture ~= "svg" then
      flags.misuse("-o must end in .png or .svg, got %s", given.output)
    end
    options.data = lob.read(file)
    local ok, fit, message = pcall(lob.fit, options)
    if not ok and #options.data.t >= 3 then flags.misuse("%s", fit) end
    if not (ok and fit) then error("lob: " .. (message or tostring(fit)), 0) end
    for _, warning in ipairs(fit.warnings) do
      io.stderr:write("lob: warning: ", warning, "\n")
    end
    if given.output then fit:plot(given.output) end
    print(given.json and as_json(fit) or as_text(fit))
    return 0
  end,
}
