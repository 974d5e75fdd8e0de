-- `lob pack`: one page that plays a script in a browser. web/src/project.ts reads what this puts in it.
local Script = require "lob.cli.script"
local belongings = require "lob.cli.belongings"
local core = require "lob.core"
local files = require "lob.files"
local flags = require "lob.cli.flags"
local json = require "lob.json"
local system = require "lob.system"
local tables = require "lob.tables"

local MOST_MEGABYTES = 64
local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

---@param bytes string
---@return string
local function base64(bytes)
  return (
    bytes:gsub("..?.?", function(group)
      local bits, text = string.unpack(">I3", group .. "\0\0"), ""
      for place = 0, #group do
        local digit = math.floor(bits / 64 ^ (3 - place)) % 64 + 1
        text = text .. DIGITS:sub(digit, digit)
      end
      return text .. ("="):rep(3 - #group)
    end)
  )
end

--- The page and the engine, from beside the program in a build, or from where they are installed.
---@return string page, string engine
local function read_runtime()
  local folder = system.program:match "^.*/" or "./"
  for _, place in ipairs { folder .. "web/", folder .. "../share/lob/web/" } do
    local page, engine = files.read(place .. "player.html"), files.read(place .. "engine.js")
    if page and engine then return page, engine end
  end
  error(
    "lob: pack needs the browser's runtime, which this build lacks. In lob's source folder, run ./dev web; "
      .. "then use build/lob, or install again.",
    0
  )
end

---@type Flag[]
local own_flags = {
  { "output", "PAGE.html", short = "-o", help = "the page to write" },
  { "with", "FILE", many = true, help = "takes this file too, where the script works out its name later" },
}

---@type Command
return {
  name = "pack",
  summary = "Makes one page that plays a script in any browser, offline.",
  operand = "FILE",
  flags = table.move(Script.flags, 1, #Script.flags, #own_flags + 1, own_flags),
  run = function(given, file)
    local output = given.output or flags.misuse "pack needs -o PAGE.html, the page to write"
    if not output:lower():find "%.html?$" then flags.misuse("-o must end in .html, got %s", output) end
    local page, engine = read_runtime()
    local script = Script.new(file, given)
    if script.missing then error("cannot open " .. script.missing, 0) end

    local project = { name = script.name .. ".lua", seed = script.seed, settings = {}, files = {} }
    local taken, size = belongings(script, given), 0
    for i, name in ipairs(tables.sorted_keys(script.settings)) do
      project.settings[i] = { name, script.settings[name] }
    end
    local names = tables.sorted_keys(taken)
    for i, name in ipairs(names) do
      size = size + #taken[name] / 2 ^ 20
      if size > MOST_MEGABYTES then error(("lob: can't pack more than %d MB of files"):format(MOST_MEGABYTES), 0) end
      project.files[i] = { name, base64(taken[name]) }
    end

    local whole = page:gsub("@(%u+)@", { ENGINE = engine, PROJECT = json.encode(project) })
    local written, problem = core.write(output, whole:gmatch ".+")
    if not written then error("lob: can't write " .. problem, 0) end
    io.stderr:write(("Packed %s into %s (%.1f MB).\n"):format(table.concat(names, ", "), output, #whole / 1e6))
    return 0
  end,
}
