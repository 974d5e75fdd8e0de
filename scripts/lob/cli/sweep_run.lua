-- One run of `lob sweep`. It is the whole program of a new Lua state, so that no run can affect another.
local Script = require "lob.cli.script"
local flags = require "lob.cli.flags"
local system = require "lob.system"

--- Returns its outcome as one line: a Lua table of the rows, with `stray` or `problem` if something went wrong.
---@param words string[] The flags of Script.flags, and the file.
---@return string
return function(words)
  local given, file = flags.parse({ name = "sweep", operand = "FILE", flags = Script.flags }, words)
  local script = Script.new(file, given)
  local rows = script:begin().records
  local ok, problem = system.watch(nil, script.run, script)
  local parts = {
    ("{stray = %q, problem = %q,"):format(
      ok and script:stray_setting() or nil,
      not ok and Script.describe(problem) or nil
    ),
  }
  for _, row in ipairs(ok and rows or {}) do
    parts[#parts + 1] = "{"
    for name, value in pairs(row) do
      parts[#parts + 1] = ("[%q] = %q,"):format(name, value)
    end
    parts[#parts + 1] = "},"
  end
  return (table.concat(parts):gsub("\n", "n")) .. "}" -- %q has put a backslash before each line break
end
