---@meta lob.system
-- The operating system, from C. Not for scripts.

---@class System
---@field version string
---@field examples table<string, string> The text of each built-in example, by its path.
---@field cores integer
---@field program string The path of this program.
---@field engine_files table<string, string> What `lob code` prints, by the files' names.
---@field types string The text of the public type definitions.
---@field make_folder fun(path: string): boolean?, string?
---@field is_terminal fun(descriptor: integer): boolean
---@field process_id integer
---@field spawn fun(words: string[], output: file*): integer? Starts this program again, if it can, and gives its id.
---@field wait fun(): integer? The next of those to end.
---@field end_with fun(parent: integer) Makes this process end when the one that started it does.
---@field run_isolated fun(module: string, words: string[]): string Calls the module in a new Lua state, muted.
---@field prompt fun(text: string, complete: function, history?: string): string?
---@field guard fun(folder: string) Keeps scripts to that folder and the working directory.
---@field permit fun(what: string, file: string) Raises an error if the guard keeps scripts from it.
---@field limit fun(seconds: number, megabytes: number)
---@field watch fun(attend: (fun(): string?)?, fn: function, ...): boolean, any As pcall, under the limits.
---@field now fun(): number Seconds, on a clock that never jumps.
local system = {}

return system
