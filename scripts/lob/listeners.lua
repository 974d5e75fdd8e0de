-- Lists of handlers that may be added to and cancelled while they are being called.
local core = require "lob.core"

---@class Listener: lob.Handle
---@field fn? function Nil once cancelled.

local listeners = {}

--- Raises an error unless `name` is one of `names`.
---@param what string
---@param name any
---@param names string[]
function listeners.check(what, name, names)
  for _, known in ipairs(names) do
    if name == known then return end
  end
  core.unknown(what, "event", name, names)
end

--- A list is replaced rather than changed, so a call in progress is not upset.
---@param lists table<string, Listener[]>
---@param name string
---@param fn function
---@param emptied? fun() Called when the last handler is cancelled.
---@return Listener
function listeners.add(lists, name, fn, emptied)
  local listener = { fn = core.check("on", "the handler", fn, "function") }
  function listener.cancel()
    if not listener.fn then return end
    listener.fn = nil
    local rest = {}
    for _, other in ipairs(lists[name]) do
      if other.fn then rest[#rest + 1] = other end
    end
    lists[name] = rest[1] and rest or nil
    if emptied and not rest[1] then emptied() end
  end
  local old = lists[name] or {}
  lists[name] = table.move(old, 1, #old, 1, { [#old + 1] = listener })
  return listener
end

--- True if any handler returned true.
---@param list? Listener[]
---@param event any
---@return boolean
function listeners.call(list, event)
  local claimed = false
  for i = 1, list and #list or 0 do
    local fn = list and list[i].fn
    if fn and fn(event) == true then claimed = true end
  end
  return claimed
end

return listeners
