---@meta lob.system
-- The operating system, from C. Not for scripts.

---@class System
---@field version string
---@field examples table<string, string> The text of each built-in example, by its path.
---@field cores integer
---@field types string The text of the public type definitions.
---@field make_folder fun(path: string): boolean?, string?
---@field is_terminal fun(descriptor: integer): boolean
---@field spawn fun(fn: function): integer?, string? Calls it in a copy of this process.
---@field wait fun(): integer The next of those to end.
---@field prompt fun(text: string, complete: function, history?: string): string?
---@field now fun(): number Seconds, on a clock that never jumps.
local system = {}

return system
