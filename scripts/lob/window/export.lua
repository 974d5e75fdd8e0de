-- Files saved from the window, into the working directory. Each function returns what to tell the user.
local csv = require "lob.lab.csv"
local files = require "lob.files"

local export = {}

local ROWS_A_SECOND, MOST_ROWS = 100, 5000 -- for each arc

--- The first of name-1.ending, name-2.ending, ... that is not taken.
---@param name string
---@param ending string
---@return string
local function fresh_name(name, ending)
  for number = 1, math.maxinteger do
    local file = ("%s-%d.%s"):format(name, number, ending)
    if not files.exists(file) then return file end
  end
  return name
end

---@param file string
---@param saved any
---@param problem? string
---@return string
local function outcome(file, saved, problem) return saved and "Saved " .. file or "Can't write " .. problem end

---@param view View
---@param stage Stage
---@param name string
---@return string
function export.picture(view, stage, name)
  local file, area = fresh_name(name, "png"), view.camera.area
  view:paint(stage, view.width, view.height, 0, { area = area, covered = {} })
  return outcome(file, view.canvas:save_png(2, file))
end

---@param view View
---@param stage Stage
---@param name string
---@return string
function export.arcs(view, stage, name)
  local names, rows = { "arc", "t (s)", "x (m)", "y (m)", "z (m)", "vx (m/s)", "vy (m/s)", "vz (m/s)" }, {}
  local arcs = stage:arcs(math.huge)
  for _, arc in ipairs(table.move(view.ghosts, 1, #view.ghosts, #arcs + 1, arcs)) do
    local count = math.max(1, math.min(MOST_ROWS, math.ceil(arc.path.duration * ROWS_A_SECOND)))
    local spacing = count < MOST_ROWS and 1 / ROWS_A_SECOND or arc.path.duration / count
    for i = 0, count do
      local t = math.min(i * spacing, arc.path.duration)
      local pos, vel = arc.path:at(t)
      local row = {}
      for k, value in ipairs { arc.label or arc.name, arc.start + t, pos.x, pos.y, pos.z, vel:unpack() } do
        row[names[k]] = k == 1 and value or tonumber(("%.12g"):format(value))
      end
      rows[#rows + 1] = row
    end
  end
  if not rows[1] then return "There are no arcs to save" end
  local file = fresh_name(name, "csv")
  return outcome(file, csv.write(file, names, #rows, function(row, column) return rows[row][column] end))
end

return export
