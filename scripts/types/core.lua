---@meta lob.core
-- What the C bindings give the Lua half. Not for scripts.

---@class Core
---@field vec fun(x?: number|lob.Vector, y?: number, z?: number): lob.Vec
---@field direction fun(angle: number, yaw?: number): lob.Vec
---@field rot fun(turn?: any, degrees?: number): lob.Rot
---@field fly fun(options?: table): lob.Path?, string?
---@field solve fun(options: table): lob.Shot?, string?
---@field aim fun(body: lob.Body, options: table): lob.Shot?, string?
---@field fly_body fun(body: lob.Body, options: table): lob.Path
---@field engine_settings fun(options: table): number, number, lob.Vec
---@field world fun(options?: table): lob.World
---@field clock fun(world: lob.World, what: string, seconds: number, time?: number, residue?: number): number, number
---@field advance fun(world: lob.World, time: number, residue: number): boolean|string, lob.Event, lob.Event?
---@field watch fun(owner: lob.World|lob.Body, name: string, wanted: boolean)
---@field is_still fun(world: lob.World): boolean
---@field forecast fun(world: lob.World, time: number, flights_only: boolean, body?: any, event?: any): lob.Vec?, lob.Vec?
---@field remove fun(body: lob.Body)
---@field extent fun(body: lob.Body, axis: lob.Vec): number
---@field launched fun(body: lob.Body): number
---@field set_presets fun(presets: table)
---@field load_image fun(what: string, source: any): lob.Image
---@field options fun(what: string, options: any, schema: table): any
---@field check fun(what: string, name: string, value: any, rule: string|table): any
---@field fail fun(what: string, message: string): any
---@field unknown fun(what: string, noun: string, key: any, known: string[])
---@field describe fun(value: any): string
---@field public public fun(fn: function): function
---@field sweep fun(options: table, spreads: table, count: integer, seed: integer, threads: integer): table
---@field column fun(list: number[]): lob.Column
---@field least_squares fun(residuals: function, guess: number[], scales: number[], count: integer): number[], number[][], number
---@field write fun(file: string, next: fun(): string?): boolean?, string?
---@field members fun(value: any): string[]
---@field event_metatable table
---@field world_methods table<string, function>
---@field body_methods table<string, function>
local core = {}

return core
