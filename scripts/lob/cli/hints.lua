-- Advice for the slips that Lua's own messages explain poorly.
local core = require "lob.core"
local tables = require "lob.tables"

--- Each is a pattern for the message, one for the script's line, and the advice.
local SLIPS = {
  { "near '!'", "!=", 'Lua writes "not equal" as ~=.' },
  { "near '<\\226>'", "\226\128[\152\153\156\157]", "Type straight quotes in place of the curly ones." },
  { "near '[-+*/]'", "[-+*/]=", "Lua has no += or the like: write x = x + 1." },
  { "near '//'", "^%s*//", "A comment begins with --." },
  { "near '='", "if .-[^=~<>]=[^=]", "To compare, write ==." },
}

--- Advice on an error at this line of a script, if there is any.
---@param problem string
---@param line string
---@return string?
return function(problem, line)
  for _, slip in ipairs(SLIPS) do
    if problem:find(slip[1]) and line:find(slip[2]) then return slip[3] end
  end
  local name = problem:match "a nil value %(field '([%w_]+)'%)"
  if problem:find "a nil value %(global 'lob'%)" then return 'Begin the script with local lob = require "lob".' end
  if not (name and line:find("lob." .. name, 1, true)) then return nil end
  local _, message = pcall(core.unknown, "lob", "name", name, tables.sorted_keys(package.loaded.lob))
  return tostring(message):match "lob: .*"
end
