-- Draws each example's thumbnails into a folder, and prints the gallery's cards and the starter script as JSON.
local Gallery = require "lob.window.gallery"
local View = require "lob.view.view"
local gfx = require "lob.gfx"
local json = require "lob.json"
local lob = require "lob"
local new = require "lob.cli.new"
local system = require "lob.system"

local folder, output, assert, ipairs = lob.param("folder", "."), io.stdout, assert, ipairs
local examples = {}
for _, theme in ipairs { "light", "dark" } do
  local gallery = Gallery.new(View.new(gfx.canvas(), theme))
  for i, card in ipairs(gallery.cards) do
    local path = card.file:gsub("%.lua$", "")
    assert(gallery:pose(card):save_svg(1, ("%s/%s.%s.svg"):format(folder, path, theme)))
    examples[i] = { path = path, title = card.title, summary = card.summary, source = system.examples[card.file] }
  end
end
output:write(json.encode { examples = examples, starter = new.starter })
