---@meta lob.gfx
-- Canvases and the window, from C. Not for scripts. Colours are 0xRRGGBBAA, and places are in points.

---@class Canvas
---@field clear fun(self: Canvas, width: number, height: number, color: integer)
---@field line fun(self: Canvas, points: number[], color: integer, width: number, style?: string)
---@field polygon fun(self: Canvas, points: number[], color: integer)
---@field panel fun(self: Canvas, x: number, y: number, w: number, h: number, corner: number, fill: integer, edge?: integer)
---@field disc fun(self: Canvas, x: number, y: number, radius: number, color: integer)
---@field circle fun(self: Canvas, x: number, y: number, radius: number, color: integer, width: number, style?: string)
---@field text fun(self: Canvas, text: string, x: number, baseline: number, size: number, color: integer, bold?: boolean)
---@field measure fun(self: Canvas, text: string, size: number, bold?: boolean): number
---@field image fun(self: Canvas, image: lob.Image, x: number, y: number, w: number, h: number, degrees?: number)
---@field backdrop fun(self: Canvas, other: Canvas, left: number, top: number, right: number, bottom: number)
---@field clip fun(self: Canvas, x: number, y: number, w: number, h: number)
---@field look fun(self: Canvas, center: lob.Vec, right: lob.Vec, up: lob.Vec, scale: number, x: number, y: number, distance?: number, floor?: number)
---@field wire fun(self: Canvas, places: lob.Vec[], color: integer, width: number, style?: string)
---@field flat fun(self: Canvas, places: lob.Vec[], color: integer)
---@field project fun(self: Canvas, place: lob.Vec): number, number
---@field body fun(self: Canvas, body: lob.Body, time: number, fill: integer, line: integer, grid: number, image?: lob.Image)
---@field face fun(self: Canvas, body: lob.Body, time: number, code: integer, color: integer): boolean
---@field state fun(self: Canvas, body: lob.Body, time: number): lob.Vec?, lob.Vec?, lob.Rot?, lob.Vec?
---@field order fun(self: Canvas, bodies: lob.Body[], time: number): integer[]
---@field depth fun(self: Canvas, body: lob.Body, way: lob.Vec): number
---@field bounds fun(self: Canvas, thing: lob.Body|lob.Path): lob.Vec, lob.Vec
---@field trail fun(self: Canvas, body: lob.Body, time: number, detail: number, color: integer, width: number, style?: string, cover?: table)
---@field path fun(self: Canvas, path: lob.Path, seconds: number, color: integer, width: number, style?: string, cover?: table)
---@field joints fun(self: Canvas, world: lob.World, time: number, color: integer)
---@field contacts fun(self: Canvas, world: lob.World, color: integer)
---@field snapshot fun(self: Canvas, scale: number): lob.Image
---@field save_png fun(self: Canvas, scale: number, file: string): boolean?, string?
---@field save_svg fun(self: Canvas, scale: number, file: string): boolean?, string?

---@class Movie
---@field add fun(self: Movie, canvas: Canvas, scale: number, hundredths: number)
---@field finish fun(self: Movie): boolean?, string?

---@class Window
---@field size fun(self: Window): integer, integer, number
---@field show fun(self: Window, canvas: Canvas)
---@field title fun(self: Window, title: string)
---@field toggle_fullscreen fun(self: Window)
---@field forget_accent fun(self: Window)
---@field event fun(self: Window, seconds: number): table?
---@field close fun(self: Window)

---@class Gfx
---@field canvas fun(): Canvas
---@field keepsake fun(body: lob.Body): userdata
---@field load_image fun(file: string, blocky?: boolean): lob.Image?, string?
---@field mosaic fun(width: number, height: number, parts: any[], opacity: number): lob.Image
---@field movie fun(file: string): Movie?, string?
---@field decode_sound fun(bytes: string): userdata?
---@field tone fun(hertz: number, seconds: number): userdata
---@field play fun(samples: userdata, volume: number): boolean
---@field window fun(title: string, width: integer, height: integer): Window?, string? Not in a browser, nor is `movie`.
---@field show fun(canvas: Canvas) In a browser: paints it for the page.
---@field post fun(json: string) In a browser: tells the page something.
local gfx = {}

return gfx
