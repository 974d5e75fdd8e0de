-- The command line.
local Script = require "lob.cli.script"
local commands = require "lob.cli.commands"
local flags = require "lob.cli.flags"
local play = require "lob.cli.play"
local run = require "lob.cli.run"
local system = require "lob.system"
local workers = require "lob.cli.sweep_workers"

---@return string
local function overview()
  local lines = {
    "lob: a physics sandbox in which the arc you see is the arc that flies.",
    "",
    ("  %-18s %s"):format("lob", "Opens the gallery of examples."),
    ("  %-18s %s"):format("lob FILE", "As play, or as run where there is no display."),
  }
  for _, command in ipairs(commands) do
    lines[#lines + 1] = ("  %-18s %s"):format(
      ("lob %s %s"):format(command.name, command.operand or ""),
      command.summary
    )
  end
  return table.concat(lines, "\n")
    .. "\n\nlob COMMAND --help lists a command's flags, and lob --version gives the version."
end

---@param command Command
---@param given table<string, any>
---@param operand string
---@return integer
local function perform(command, given, operand)
  if not command.watched then return command.run(given, operand) end
  local ok, result = system.watch(nil, command.run, given, operand)
  return ok and result or error(result, 0)
end

---@param words string[]
---@return integer
local function dispatch(words)
  local first, names = words[1], {}
  if not first then
    if play.can_show() then return play.gallery() end
    io.stderr:write("lob: there is no display, so the gallery can't open.\n\n", overview(), "\n")
    return 2
  end
  if first == workers.WORD then return workers.serve { table.unpack(words, 2) } end
  if first == "help" and words[2] then return dispatch { words[2], "--help" } end
  if first == "--help" or first == "-h" or first == "help" or first == "--version" then
    print(first == "--version" and "lob " .. system.version or overview())
    return 0
  end
  for i, command in ipairs(commands) do
    names[i] = command.name
    if command.name == first then
      table.remove(words, 1)
      for _, word in ipairs(words) do
        if word == "--help" or word == "-h" then return print(flags.help(command)) or 0 end
      end
      return perform(command, flags.parse(command, words))
    end
  end
  local given, file = flags.parse(play.command, words)
  if not file:find "[./]" and Script.new(file).missing then flags.unknown("command", file, names) end
  return perform(play.can_show() and play.command or run, given, file)
end

--- Returns the exit status.
---@param words string[]
---@return integer
return function(words)
  local ok, result = pcall(dispatch, words)
  if ok then return result end
  pcall(io.stdout.flush, io.stdout)
  local misuse = type(result) == "table" and rawget(result --[[@as table]], "misuse")
  misuse = type(misuse) == "string" and misuse
  io.stderr:write(misuse and "lob: " .. misuse or Script.describe(result), "\n")
  return misuse and 2 or 1
end
