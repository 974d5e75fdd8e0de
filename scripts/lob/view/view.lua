-- Paints a stage: the same picture for the window, a file and a thumbnail.
local Camera = require "lob.view.camera"
local Labels = require "lob.view.labels"
local UI = require "lob.ui.widgets"
local arrows = require "lob.view.arrows"
local charts = require "lob.view.charts"
local drawings = require "lob.view.drawings"
local framing = require "lob.view.framing"
local ghosts = require "lob.view.ghosts"
local graphs = require "lob.view.graphs"
local grid = require "lob.view.grid"
local handles = require "lob.view.handles"
local insets = require "lob.view.insets"
local measures = require "lob.view.measures"
local particles = require "lob.view.particles"
local scene = require "lob.view.scene"
local scenery = require "lob.view.scenery"
local session = require "lob.session"
local themes = require "lob.ui.theme"
local traces = require "lob.view.traces"

local MOST_ARCS = 8

--- How the window's chrome shares the picture, and what the scene may ask of it.
---@class Plan
---@field area Box Left for the scene.
---@field covered Box[] Where no label may go.
---@field screen? ScriptScreen

---@class View
---@field canvas Canvas
---@field ui UI
---@field theme Theme
---@field camera Camera
---@field ghosts Ghost[]
---@field chosen table<string, any> Tools that the user has switched, over what the script asked for.
---@field gear table<string, any> Where the measuring tools are.
---@field time? number A past time to show.
---@field attend fun(script: Script): string? In a window: see Player.attend.
---@field chrome Chrome In a window.
---@field spare_canvas? Canvas For the backdrop.
---@field large? boolean
---@field bare? boolean No text: for thumbnails.
---@field width number
---@field height number
---@field stage Stage The rest hold while it paints.
---@field now number
---@field grounded? boolean With no world: the paths come down to 0, so that is drawn as ground.
---@field arcs Arc[]
---@field vacuum? Arc[]
---@field labels Labels
---@field screen? ScriptScreen
local View = {}
View.__index = View

---@param canvas Canvas
---@param theme? string
---@return View
function View.new(canvas, theme)
  local self = setmetatable({ canvas = canvas, theme = themes[theme or "light"], width = 1, height = 1 }, View)
  self.ui = UI.new(self)
  self:reset()
  return self
end

--- Forgets all that belonged to the last script.
function View:reset()
  self.camera, self.ghosts, self.chosen, self.gear, self.time = Camera.new(), {}, {}, {}, nil
  self.ui.focus = nil
end

---@param tool string
---@return any
function View:shows(tool)
  if self.chosen[tool] ~= nil then return self.chosen[tool] end
  return self.stage and self.stage.shown[tool]
end

---@param width number
---@param height number
function View:clear(width, height)
  self.width, self.height = width, height
  self.canvas:clear(width, height, self.theme.sky)
  self.ui:begin()
end

---@param seconds number
function View:aim_camera(seconds)
  local camera, stage = self.camera, self.stage
  local wanted = stage.camera_options

  stage.turned, camera.moving = nil, false
  local low, high = framing.extent(self, stage)
  self.grounded = low and math.abs(low.y) < 1e-6
  if not camera.by_hand and not (self.ui.active and self.ui.active.in_scene) then
    local center, scale = camera.center, camera.scale
    if low and high then
      center, scale = camera:fit(low, high)
    end
    local followed = wanted.follow and not wanted.follow.removed and self.canvas:state(wanted.follow, self.now)
    camera:approach(
      followed or wanted.center or center,
      wanted.width and camera.area.w / wanted.width or scale,
      seconds
    )
  end
  self.canvas:look(camera.center + particles.shake(self), camera.right, camera.up, camera.scale, camera:middle())
end

--- An arc's position and velocity at the time shown, held at its ends.
---@param arc Arc
---@return lob.Vec pos, lob.Vec vel, number t
function View:state_on(arc)
  local t = math.max(0, math.min(self.now - arc.start, arc.path.duration))
  local pos, vel = arc.path:at(t)
  return pos, vel, t
end

--- Charts take the right half of `area`, or all of it if there is no scene.
---@param area Box
---@return Box
function View:plan_charts(area)
  local kept, top =
    (self.stage.world or self.stage.handles[1] or self.stage:lasting()[1]) and area.w / 2 or 0, self.camera.headroom
  local box = { x = area.x + kept, y = area.y + top, w = area.w - kept, h = area.h - top }
  area.w = kept
  self.labels:cover(box)
  return box
end

--- `seconds` is how far the camera may glide; math.huge puts it in place at once.
---@param stage Stage
---@param width number
---@param height number
---@param seconds number
---@param plan? Plan
function View:paint(stage, width, height, seconds, plan)
  plan = plan or { area = { x = 0, y = 0, w = width, h = height }, covered = {} }
  self.stage, self.now, self.screen = stage, self.time or stage:now(), plan.screen
  self:clear(width, height)
  self.labels = Labels.new(self, plan.covered)
  if stage.turned then
    self.camera:turn(stage.turned.yaw or self.camera.yaw, stage.turned.pitch or self.camera.pitch)
  end
  scenery.arrange(self)
  self.arcs = stage:arcs(MOST_ARCS)
  self.vacuum = self:shows "vacuum" and traces.vacuum_arcs(self) or nil
  ghosts.label(self.ghosts, session.current.params)

  local area = { x = plan.area.x, y = plan.area.y, w = plan.area.w, h = plan.area.h }
  local graph_box = not self.bare and graphs.plan(self, area)
  local floor = area.y + area.h
  local cards = not self.bare and insets.plan(self, area)
  local chart_box = stage.charts[1] and self:plan_charts(area)
  if chart_box and area.w == 0 then
    charts.paint(self.canvas, self.theme, stage.charts, chart_box)
    return cards and insets.paint(self, cards)
  end
  self.camera.area = area
  self:aim_camera(seconds)

  local gridded = self:shows "grid" ~= false
  if gridded then grid.paint_lines(self) end
  drawings.paint(self, true)
  scene.paint_land(self)
  handles.paint(self)
  if gridded then grid.paint_labels(self, floor) end
  traces.paint_shadows(self)
  scene.paint_setting(self)
  traces.paint(self)
  scene.paint_throws(self)
  drawings.paint(self, false)
  particles.paint(self)
  arrows.paint(self)
  measures.paint(self)
  self.labels:paint()
  if cards then insets.paint(self, cards) end
  if chart_box then charts.paint(self.canvas, self.theme, stage.charts, chart_box) end
  if graph_box then graphs.paint(self, graph_box) end
end

return View
