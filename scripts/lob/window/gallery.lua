-- The examples, as cards with thumbnails. The thumbnails are made one a frame, by running each example.
local Player = require "lob.cli.player"
local Script = require "lob.cli.script"
local ScriptScreen = require "lob.window.script_screen"
local View = require "lob.view.view"
local gfx = require "lob.gfx"
local system = require "lob.system"

local GAP, TOP, CAPTION = 20, 84, 70

---@class Card
---@field file string
---@field title string
---@field summary string
---@field picture? lob.Image|false

---@class Gallery: Screen
---@field view View
---@field studio View Where the thumbnails are drawn.
---@field cards Card[]
---@field selected integer
---@field columns integer
---@field scroll number
---@field reveal? boolean The selected card must be brought into sight.
---@field opened? Card
local Gallery = {}
Gallery.__index = Gallery

--- The lab, the first throw, the lessons in order, and then the rest.
---@param card Card
---@return number
local function rank(card)
  return card.file == "free_lab.lua" and -1
    or card.file:find "^first" and 0
    or tonumber(card.file:match "^lessons/(%d+)")
    or 99
end

---@param view View
---@return Gallery
function Gallery.new(view)
  local cards = {}
  for file, source in pairs(system.examples) do
    local lesson, name = file:match "(%d*)_?([^/]*)%.lua$"
    local title = name:gsub("_", " "):gsub("^%l", string.upper):gsub("^Newtons", "Newton's")
    title = source:match 'lob%.lesson "(.-)"' or title
    title = lesson == "" and title or ("Lesson %s: %s"):format(lesson, title)
    cards[#cards + 1] = { file = file, title = title, summary = source:match "^%-%- ([^\n]*)" or "" }
  end
  table.sort(cards, function(a, b) return rank(a) < rank(b) or (rank(a) == rank(b) and a.file < b.file) end)
  local studio = View.new(gfx.canvas())
  studio.bare = true
  return setmetatable(
    { view = view, studio = studio, cards = cards, selected = 1, columns = 1, scroll = 0, title = "lob" },
    Gallery
  )
end

---@param card Card
---@return Script
local function script_of(card)
  local script = Script.new("examples/" .. card.file)
  script.source = system.examples[card.file]
  return script
end

--- Runs the example as far as any question, so that a lesson keeps its answer, and paints its thumbnail.
---@param card Card
---@return Canvas
function Gallery:pose(card)
  local player = Player.new(script_of(card), card.file:find "^lessons/" and {} or nil)
  player.quiet = true
  player:fast_forward(1)
  player:frame(0)
  self.studio:reset()
  self.studio.theme, self.studio.time = self.view.theme, player.stage.shown.time
  self.studio:paint(player.stage, 400, 225, math.huge)
  return self.studio.canvas
end

---@param card Card
---@param box Box
---@param selected boolean
function Gallery:paint_card(card, box, selected)
  local ui, canvas, theme = self.view.ui, self.view.canvas, self.view.theme
  local hover = ui:zone(card.file, box, { click = function() self.opened = card end, unfocused = true })
  if selected or hover then
    canvas:panel(box.x - 3, box.y - 3, box.w + 6, box.h + 6, 10, selected and theme.accent or theme.edge)
  end
  canvas:panel(box.x, box.y, box.w, box.h, 7, theme.panel, theme.edge)
  if card.picture then canvas:image(card.picture, box.x + 5, box.y + 5, box.w - 10, (box.w - 10) * 9 / 16) end
  local y = box.y + box.h - CAPTION + 20
  ui:text(ui:shorten(card.title, 14, box.w - 24, true), box.x + 12, y, 14, theme.text, true)
  local lines = ui:wrap(card.summary, 12, box.w - 24)
  if lines[3] then lines[2] = ui:shorten(lines[2] .. " " .. lines[3], 12, box.w - 24) end
  for i = 1, math.min(#lines, 2) do
    ui:text(lines[i], box.x + 12, y + 3 + 16 * i, 12, theme.faint)
  end
end

---@param _ number
---@param width number
---@param height number
---@return boolean
function Gallery:update(_, width, height)
  local view, waiting = self.view, nil
  self.columns = math.max(1, math.floor((width - GAP) / (270 + GAP)))
  local w = (width - GAP) / self.columns - GAP
  local h = (w - 10) * 9 / 16 + 5 + CAPTION
  local row = math.floor((self.selected - 1) / self.columns) * (h + GAP)
  if self.reveal then self.scroll = math.min(math.max(self.scroll, TOP + row + h + GAP - height), row) end
  local overflow = TOP + math.ceil(#self.cards / self.columns) * (h + GAP) - height
  self.scroll, self.reveal = math.max(0, math.min(self.scroll, overflow)), false

  view:clear(width, height)
  view.ui:text("lob", GAP, 50 - self.scroll, 30, view.theme.text, true)
  view.ui:text(
    "Click an example, or choose one with the arrow keys and Enter. Escape comes back here.",
    GAP + 66,
    48 - self.scroll,
    14,
    view.theme.faint
  )
  for i, card in ipairs(self.cards) do
    local box = {
      x = GAP + (i - 1) % self.columns * (w + GAP),
      y = TOP + math.floor((i - 1) / self.columns) * (h + GAP) - self.scroll,
      w = w,
      h = h,
    }
    if box.y < height and box.y + h > 0 then
      self:paint_card(card, box, i == self.selected)
      waiting = waiting or (not card.picture and card)
    end
  end
  if overflow > 0 then
    local thumb = height * height / (height + overflow)
    view.canvas:panel(width - 9, self.scroll / overflow * (height - thumb) + 3, 5, thumb - 6, 2.5, view.theme.edge)
  end
  if waiting then waiting.picture = self:pose(waiting):snapshot(1.25) end
  return waiting and true or false
end

---@param event table
---@return Screen|"quit"|nil
function Gallery:handle(event)
  if event.x then self.view.ui:point(event) end
  if event.type == "wheel" then self.scroll = self.scroll - 80 * event.amount end
  if event.type == "key" then
    if event.ctrl and event.key == "q" then return "quit" end
    local move = ({ left = -1, right = 1, tab = event.shift and -1 or 1, up = -self.columns, down = self.columns })[event.key]
    self.selected, self.reveal = math.max(1, math.min(#self.cards, self.selected + (move or 0))), true
    if event.key == "return" or event.key == "space" then self.opened = self.cards[self.selected] end
  end
  local card = self.opened
  self.opened = nil
  return card and ScriptScreen.new(self.view, script_of(card), self)
end

return Gallery
