-- Reading a whole file, and finding one that a script names.
local session = require "lob.session"

local files = {}

--- Raises an error if scripts may not use that file. The lob program sets it.
---@type fun(what: string, file: string)
files.permit = function() end

--- Hears of each file that `find` gives.
---@type fun(file: string)?
files.found = nil

--- True if it can be opened; else false and a message that begins with its name.
---@param file string
---@return boolean, string?
function files.exists(file)
  local handle, problem = io.open(file)
  if handle then handle:close() end
  return handle ~= nil, problem
end

--- A file beside the script, if there is one of that name; else the name as it is.
---@param what string
---@param file string
---@return string
function files.find(what, file)
  local beside = session.current.folder .. file
  local chosen = file:sub(1, 1) ~= "/" and files.exists(beside) and beside or file
  files.permit(what, chosen)
  if files.found then files.found(chosen) end
  return chosen
end

--- Its bytes, or nil and a message that begins with its name.
---@param file string
---@param megabytes? integer The most that it may have; 64 by default.
---@return string?, string?
function files.read(file, megabytes)
  local handle, problem = io.open(file, "rb")
  if not handle then return nil, problem end
  local blocks, size, most = {}, 0, megabytes or 64
  repeat
    local block, failure = handle:read(65536)
    blocks[#blocks + 1], size = block, size + #(block or "")
    problem = failure or size > most * 2 ^ 20 and ("it is larger than %d MB"):format(most) or nil
  until problem or not block
  handle:close()
  if problem then return nil, file .. ": " .. problem end
  return table.concat(blocks)
end

return files
