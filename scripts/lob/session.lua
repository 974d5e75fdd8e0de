-- What belongs to one run of a script. A restart begins a new session in the same Lua state.

---@class Session
---@field settings table<string, any> Values for lob.param, as text from --set or as values from the controls.
---@field params Param[]
---@field handlers table<string, Listener[]> From lob.on.
---@field held table<string, boolean> Keys and buttons that are down.
---@field polled table<string, boolean> Those that the script has asked about.
---@field axes table<string, number> Of the game controller, and how far the wheel has turned in all.
---@field audible? boolean
---@field rerun? boolean The script may have been edited since its settings were made, so those that no longer fit are dropped.
---@field pointer? lob.Pointer
---@field records Records
---@field seed integer
---@field folder string Where the script's files are, ending in a slash.
---@field stage? Stage What is shown; there is none without a window or a picture.
---@field ask? fun(question: Question): string|number|nil Yields until someone has answered.
---@field fire? fun(label: string): integer Yields until someone has fired.
---@field play_out? fun() Yields until the paths that were fired have been flown.
---@field announce? fun(text: string) Prints, but not in the picture.
---@field throttle? fun(world: lob.World, time: number): number How far a run may go for now; may yield until that is somewhere.

local session = {}

---@param settings? table<string, any>
---@param folder? string
---@return Session
function session.begin(settings, folder)
  ---@type Session
  session.current = {
    settings = settings or {},
    params = {},
    handlers = {},
    held = {},
    polled = {},
    axes = {},
    records = { names = {} },
    seed = 0,
    folder = folder or "./",
  }
  return session.current
end

--- Tells the stage, if there is one, of something that it may want to show.
---@param what "world"|"path"|"remove"|"run"|"show"|"handle"|"chart"|"burst"|"restore"|"lesson"|"result"|"score"|"game"
---@param ... any
function session.notify(what, ...)
  local stage = session.current.stage
  if stage then stage:notify(what, ...) end
end

session.begin()
return session
