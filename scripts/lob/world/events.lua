-- world:on and body:on.
local core = require "lob.core"
local listeners = require "lob.listeners"

local events = { names = { "hit", "enter", "leave", "apex", "rest" } }

---@type table<lob.World|lob.Body, table<string, Listener[]>>
local lists = setmetatable({}, { __mode = "k" })

---@param event lob.Hit
---@return string
function core.event_metatable.__tostring(event)
  if not event.point then
    return ("event at %.6g s: %s at %s%s"):format(
      event.time,
      event.body,
      event.pos,
      event.other and ", with " .. tostring(event.other) or ""
    )
  end
  return ("hit at %.6g s: %s on the %s face of %s, closing at %.6g m/s"):format(
    event.time,
    event.body,
    event.other_face,
    event.other,
    event.speed
  )
end

---@param owner lob.World|lob.Body
---@param name lob.EventName
---@param fn function
---@return lob.Handle
function events.on(owner, name, fn)
  if getmetatable(owner) ~= "lob.world" and getmetatable(owner) ~= "lob.body" then
    core.fail("on", "needs a body or a world, got " .. core.describe(owner) .. "; call it with a colon: body:on(...)")
  end
  listeners.check("on", name, events.names)
  core.watch(owner, name, true)
  lists[owner] = lists[owner] or {}
  return listeners.add(lists[owner], name, fn, function()
    if getmetatable(owner) == "lob.world" or not owner.removed then core.watch(owner, name, false) end
  end)
end

--- After a restore: tells the core which of a body's events have handlers now.
---@param body lob.Body
function events.rewatch(body)
  for _, name in ipairs(lists[body] and events.names or {}) do
    core.watch(body, name, lists[body][name] ~= nil)
  end
end

---@param owner lob.World|lob.Body
---@param name string
---@param event lob.Event
local function call(owner, name, event)
  if lists[owner] then listeners.call(lists[owner][name], event) end
end

--- Each body hears its own side of an event, and the world hears the first side.
---@param world lob.World
---@param name string
---@param first lob.Event
---@param second? lob.Event
function events.dispatch(world, name, first, second)
  call(first.body, name, first)
  if second and not second.body.removed then call(second.body, name, second) end
  call(world, name, first)
end

return events
