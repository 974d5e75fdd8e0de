-- world:on and body:on.
local core = require "lob.core"
local listeners = require "lob.listeners"

local events = { names = { "hit", "enter", "leave", "apex", "rest", "break" } }

local names_for = {
  ["lob.world"] = events.names,
  ["lob.body"] = { "hit", "enter", "leave", "apex", "rest" },
  ["lob.joint"] = { "break" },
}

---@type table<lob.World, { next: integer, [integer]: [Listener, lob.Event] }> The calls of the last "enter" or "leave".
local crossings = setmetatable({}, { __mode = "k" })

---@type table<lob.World|lob.Body|lob.Joint, table<string, Listener[]>>
local lists = setmetatable({}, { __mode = "k" })

---@param event lob.Hit|lob.Break
---@return string
function core.event_metatable.__tostring(event)
  if event.force then
    return ("break at %.6g s: %s, under %.6g N"):format(event.time, event.joint, event.force:length())
  end
  if not event.point then
    return ("%s at %.6g s: %s at %s%s"):format(
      event.name,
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

---@param owner lob.World|lob.Body|lob.Joint
---@param name lob.EventName
---@param fn function
---@return lob.Handle
function events.on(owner, name, fn)
  local kind = getmetatable(owner)
  if not names_for[kind] then
    core.fail("on", "needs a body or a world, got " .. core.describe(owner) .. "; call it with a colon: body:on(...)")
  end
  listeners.check("on", name, names_for[kind])
  core.watch(kind == "lob.joint" and owner.world or owner, name, true)
  lists[owner] = lists[owner] or {}
  return listeners.add(lists[owner], name, fn, function()
    if name ~= "break" and (kind == "lob.world" or not owner.removed) then core.watch(owner, name, false) end
  end)
end

--- After a restore: tells the core which of a body's events have handlers now.
---@param body lob.Body
function events.rewatch(body)
  for _, name in ipairs(lists[body] and names_for["lob.body"] or {}) do
    core.watch(body, name, lists[body][name] ~= nil)
  end
end

---@param owner lob.World|lob.Body|lob.Joint
---@param name string
---@param event lob.Event
local function call(owner, name, event)
  if lists[owner] then listeners.call(lists[owner][name], event) end
end

--- Makes the calls that are left of an "enter" or a "leave", so that none comes after the next.
---@param world lob.World
local function finish_crossing(world)
  local calls = crossings[world]
  while calls and calls[calls.next] do
    local listener, event = table.unpack(calls[calls.next])
    calls.next = calls.next + 1
    if listener.fn then listener.fn(event) end
  end
  crossings[world] = nil
end

---@param world lob.World
---@param name string
---@param first lob.Event
---@param second lob.Event
local function cross(world, name, first, second)
  local calls = { next = 1 }
  for _, side in ipairs { { first.body, first }, { second.body, second }, { world, first } } do
    for _, listener in ipairs(lists[side[1]] and lists[side[1]][name] or {}) do
      calls[#calls + 1] = { listener, side[2] }
    end
  end
  crossings[world] = calls
  finish_crossing(world)
end

--- Each body hears its own side of an event, and the world hears the first side.
---@param world lob.World
---@param name string
---@param first lob.Event
---@param second? lob.Event
function events.dispatch(world, name, first, second)
  if second and name ~= "hit" then return cross(world, name, first, second) end
  call(name == "break" and first["joint"] or first.body, name, first)
  if second and not second.body.removed then call(second.body, name, second) end
  call(world, name, first)
end

--- Takes a body out of every sensor, or all out of it, and tells the handlers at once.
---@param world lob.World
---@param body lob.Body
function events.part(world, body)
  finish_crossing(world)
  while not body.removed do
    local name, first, second = core.part(world, body)
    if not name then return end
    cross(world, name, first, second)
  end
end

return events
