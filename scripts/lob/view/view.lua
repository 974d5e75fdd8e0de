-- Paints a stage: the same picture for the window, a file and a thumbnail.
local Camera = require "lob.view.camera"
local Labels = require "lob.view.labels"
local UI = require "lob.ui.widgets"
local banner = require "lob.view.banner"
local charts = require "lob.view.charts"
local drawings = require "lob.view.drawings"
local framing = require "lob.view.framing"
local game = require "lob.view.game"
local ghosts = require "lob.view.ghosts"
local graphs = require "lob.view.graphs"
local grid = require "lob.view.grid"
local handles = require "lob.view.handles"
local insets = require "lob.view.insets"
local measures = require "lob.view.measures"
local particles = require "lob.view.particles"
local scene = require "lob.view.scene"
local scenery = require "lob.view.scenery"
local selection = require "lob.view.selection"
local session = require "lob.session"
local themes = require "lob.ui.theme"
local traces = require "lob.view.traces"
local vectors = require "lob.view.vectors"

local MOST_ARCS = 8
local WIDE = 1.45 -- times its height: two things go side by side in a wider area

--- How the window's chrome shares the picture, and what the scene may ask of it.
---@class Plan
---@field area Box Left for the scene.
---@field covered Box[] Where no label may go.
---@field screen? ScriptScreen
---@field panel? Box The controls.
---@field has_banner? boolean The chrome shows a lesson's banner itself.

---@class View
---@field canvas Canvas
---@field ui UI
---@field theme Theme
---@field camera Camera
---@field side_camera Camera For the view from a moving body, beside the ground's.
---@field ghosts Ghost[]
---@field chosen table<string, any> Tools that the user has switched, over what the script asked for.
---@field gear table<string, any> Where the measuring tools are.
---@field time? number A past time to show.
---@field attend fun(script: Script): string? In a window: see Player.attend.
---@field chrome Chrome In a window.
---@field spare_canvas? Canvas For the backdrop.
---@field revealed? boolean The window is all there, though the script is in game mode.
---@field large? boolean
---@field bare? boolean No text: for thumbnails.
---@field width number
---@field height number
---@field stage Stage The rest hold while it paints.
---@field now number
---@field grounded? boolean With no world: the paths come down to 0, so that is drawn as ground.
---@field arcs Arc[]
---@field vacuum? Arc[]
---@field subjects Subject[] What the instruments follow.
---@field measured boolean Those were chosen, so totals are of them alone.
---@field frame? lob.Body The scene is being painted as seen from this.
---@field paned? boolean There are two scenes side by side.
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
  self.side_camera, self.ui.focus, self.ui.typed, self.revealed = Camera.new(), nil, nil, nil
end

---@param tool string
---@return any
function View:shows(tool)
  if self.chosen[tool] ~= nil then return self.chosen[tool] end
  return self.stage and self.stage.shown[tool]
end

--- True if the script's game mode hides that part of the window, and the user has not asked for it back.
---@param part "timeline"|"tools"|"contacts"
---@param stage? Stage
---@return boolean
function View:hides(part, stage)
  local mode = (stage or self.stage or {}).game
  return mode ~= nil and not mode[part] and not self.revealed
end

---@param width number
---@param height number
function View:clear(width, height)
  self.width, self.height = width, height
  self.canvas:clear(width, height, self.theme.sky)
  self.ui:begin()
end

--- A body's position, velocity, rotation and spin at the time shown, or at another. Nothing if it was not there.
---@param body lob.Body
---@param time? number
---@return lob.Vec?, lob.Vec?, lob.Rot?, lob.Vec?
function View:state(body, time)
  local figure = self.stage.past:figure(body, time or self.now)
  if figure then return self.canvas:state(figure, time or self.now) end
end

--- The body to look from: the one that was clicked, the script's, or the first that is measured.
---@return lob.Body?
function View:rider()
  local subject = self.subjects[1] and self.subjects[1].body
  local body = self:shows "frame"
    and (self.chosen.frame and self.measured and subject or self.stage.shown.frame or subject)
  return body and body.world == self.stage.world and self:state(body) and body or nil
end

--- From a moving body the scale is the ground's, unless more room is needed.
---@param scale number
---@return lob.Vec center, number scale
function View:fit_from_frame(scale)
  local stage, frame = self.stage, self.frame --[[@as lob.Body]]
  stage.seen_from = stage.seen_from or setmetatable({}, { __mode = "k" })
  local box, origin = stage.seen_from[frame] or {}, self:state(frame)
  stage.seen_from[frame] = box
  framing.extend_from(self, frame, box)
  return self.camera:fit(box.low + origin, box.high + origin, scale)
end

---@param seconds number
---@param ground? Camera The one beside this.
function View:aim_camera(seconds, ground)
  local camera, stage = self.camera, self.stage
  local wanted = stage.camera_options

  stage.turned, camera.moving = nil, false
  camera:ride(self.frame, self.frame and self:state(self.frame))
  local low, high, grounded = framing.extent(self, stage)
  self.grounded = grounded
  if not camera.by_hand and not (self.ui.active and self.ui.active.in_scene) then
    local center, scale = camera.center, camera.scale
    if low and high then
      center, scale = camera:fit(low, high)
    end
    local followed = wanted.follow and self:state(wanted.follow)
    center, scale = followed or wanted.center or center, wanted.width and camera.area.w / wanted.width or scale
    if wanted.height then scale = math.min(wanted.width and scale or math.huge, camera.area.h / wanted.height) end
    if self.frame then
      center, scale = self:fit_from_frame(ground and ground.scale or scale)
    end
    camera:approach(center, scale, seconds)
  end
  camera:aim(self.canvas, particles.shake(self))
end

--- An arc's position and velocity at the time shown, held at its ends.
---@param arc Arc
---@return lob.Vec pos, lob.Vec vel, number t
function View:state_on(arc)
  local t = math.max(0, math.min(self.now - arc.start, arc.path.duration))
  local pos, vel = arc.path:at(t)
  return pos, vel, t
end

--- Charts take the right half of `area`, or the bottom of a tall one, or all of it if there is no scene.
---@param area Box
---@return Box
function View:plan_charts(area)
  local has_scene, top = self.stage.world or self.stage.handles[1] or self.stage:lasting()[1], self.camera.headroom
  local box = { x = area.x, y = area.y + top, w = area.w, h = area.h - top }
  if has_scene and area.w < WIDE * area.h then
    area.h = area.h / 2
    box.y, box.h = area.y + area.h, area.h
  else
    area.w = has_scene and area.w / 2 or 0
    box.x, box.w = area.x + area.w, box.w - area.w
  end
  self.labels:cover(box)
  return box
end

---@param area Box
---@param seconds number
---@param ground? Camera
function View:paint_scene(area, seconds, ground)
  self.camera.area = area
  self:aim_camera(seconds, ground)
  local gridded = self:shows "grid" ~= false
  if gridded then grid.paint_lines(self) end
  drawings.paint(self, true)
  scene.paint_land(self)
  handles.paint(self)
  if gridded then grid.paint_labels(self, area.y + area.h) end
  traces.paint_shadows(self)
  scene.paint_setting(self)
  traces.paint(self)
  scene.paint_throws(self)
  drawings.paint(self, false)
  particles.paint(self)
  game.paint_markers(self)
  selection.paint(self)
  vectors.paint(self)
  if not self.frame then measures.paint(self) end
  if (self.frame or self.paned) and not self.bare then
    local text = "Seen from "
      .. (self.frame and (self.frame.name and "the " or "") .. tostring(self.frame) or "the ground")
    local box =
      { x = area.x + 64, y = area.y + self.camera.headroom + 10, w = self.canvas:measure(text, 15, true) + 20, h = 28 }
    self.ui:card(box)
    self.ui:text(text, box.x + 10, box.y + 19, 15, self.theme.text, true)
    self.labels:cover(box)
  end
  self.labels:paint()
end

--- The view from the ground, and that from a moving body: side by side in a wide area, and else one over the other.
---@param area Box
---@param seconds number
---@param rider lob.Body
function View:paint_both(area, seconds, rider)
  local ground, side, covered, wide = self.camera, self.side_camera, self.labels.taken, area.w > WIDE * area.h
  local first = { x = area.x, y = area.y, w = wide and area.w / 2 or area.w, h = wide and area.h or area.h / 2 }
  local second = { x = area.x + area.w - first.w, y = area.y + area.h - first.h, w = first.w, h = first.h }
  side:turn(ground.yaw, ground.pitch)
  side.fov = ground.fov
  side.headroom, self.paned = wide and ground.headroom or 0, true
  for _, pane in ipairs { first, second } do
    self.camera, self.frame = pane == first and ground or side, pane == second and rider or nil
    self.labels = Labels.new(self, covered, pane)
    self.canvas:clip(pane.x, pane.y, pane.w, pane.h)
    self:paint_scene(pane, seconds, ground)
  end
  self.camera, ground.moving = ground, ground.moving or side.moving
  ground:aim(self.canvas) -- the pointer's rays are its
  self.canvas:clip(0, 0, self.width, self.height)
  self.canvas:line({ second.x, second.y, first.x + first.w, first.y + first.h }, self.theme.axis, 2)
end

--- `seconds` is how far the camera may glide; math.huge puts it in place at once.
---@param stage Stage
---@param width number
---@param height number
---@param seconds number
---@param plan? Plan
function View:paint(stage, width, height, seconds, plan)
  plan = plan or { area = { x = 0, y = 0, w = width, h = height }, covered = {} }
  self.stage, self.now, self.screen, self.frame, self.paned = stage, self.time or stage:now(), plan.screen, nil, false
  if self.camera == self.side_camera then self.camera = Camera.new() end -- an error cut the last picture short
  self:clear(width, height)
  self.labels = Labels.new(self, plan.covered)
  if stage.turned then
    self.camera:turn(stage.turned.yaw or self.camera.yaw, stage.turned.pitch or self.camera.pitch)
  end
  self.camera.fov = (stage.camera_options.fov or 0) > 0 and math.max(stage.camera_options.fov, 1) or nil
  game.paint_background(self)
  scenery.arrange(self)
  self.arcs = stage:arcs(MOST_ARCS)
  self.vacuum = self:shows "vacuum" and traces.vacuum_arcs(self) or nil
  selection.arrange(self)
  ghosts.label(self.ghosts, session.current.params, stage.title ~= nil)

  local area = { x = plan.area.x, y = plan.area.y, w = plan.area.w, h = plan.area.h }
  local heading = not (self.bare or plan.has_banner) and banner.plan(self, area)
  if heading then self.labels:cover(heading.box) end
  local graph_box = not self.bare and graphs.plan(self, area, plan.panel) or nil
  local cards = not self.bare and insets.plan(self, area, graph_box)
  if graph_box then self.labels:cover(graph_box) end
  local chart_box = stage.charts[1] and self:plan_charts(area)
  local rider, beside = self:rider(), self.chosen.frame == "beside" or (self.chosen.frame == nil and stage.shown.beside)
  if area.w > 0 and rider and beside and not self.bare then
    self:paint_both(area, seconds, rider)
  elseif area.w > 0 then
    self.frame = not (beside and self.bare) and rider or nil
    self:paint_scene(area, seconds)
  end
  if cards then insets.paint(self, cards) end
  if chart_box then charts.paint(self.canvas, self.theme, stage.charts, chart_box) end
  if graph_box then graphs.paint(self, graph_box) end
  if heading then banner.paint(self, heading) end
  game.paint_switch(self, plan.area)
end

return View
