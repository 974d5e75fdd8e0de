-- Keys on any layout. An event's `place` is the key that a US keyboard has there.
local keyboard = {}

--- A letter of another alphabet becomes the key in its place, and is kept as `own`.
---@param event table
function keyboard.latinise(event)
  if event.key and event.place and #event.place == 1 and event.key:find "^[\205-\244]" then
    event.own, event.key = event.key, event.place
  end
end

--- The key as the script is told of it: in its own alphabet only if the script names it so.
---@param event table
---@param script Script
---@return string
function keyboard.name_for(event, script)
  local source = event.own and (script.source or script.watched[script.file]) or ""
  return event.own and source:find("[\"']" .. event.own .. "[\"']") and event.own or event.key
end

return keyboard
