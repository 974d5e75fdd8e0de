---@meta lob.system
-- The operating system, from C. Not for scripts.

---@class System
---@field version string
---@field examples table<string, string> The text of each built-in example, by its path.
---@field write fun(file: string, text: string): boolean?, string? Whole or not at all.
---@field now fun(): number Seconds, on a clock that never jumps.
local system = {}

return system
