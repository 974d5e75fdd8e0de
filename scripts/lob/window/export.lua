-- Files saved from the window, into the working directory. Each function returns the file, or nil and the reason.
local csv = require "lob.lab.csv"
local files = require "lob.files"
local tables = require "lob.tables"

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
---@return string?, string?
local function outcome(file, saved, problem)
  if saved then return file end
  return nil, "Can't write " .. problem
end

---@param ending "png"|"svg"
---@param scale number
---@return fun(view: View, player: Player): string?, string?
local function picture(ending, scale)
  return function(view, player)
    local file, camera = fresh_name(player.script.name, ending), view.camera
    view.camera = setmetatable(tables.copy(camera), getmetatable(camera))
    view:paint(player.stage, view.width, view.height, math.huge)
    view.camera = camera
    return outcome(file, view.canvas["save_" .. ending](view.canvas, scale, file))
  end
end

export.png, export.svg = picture("png", 2), picture("svg", 1)

---@param _ View
---@param player Player
---@return string?, string?
function export.records(_, player)
  local list, file = player.session.records, fresh_name(player.script.name, "csv")
  return outcome(file, csv.write(file, list.names, #list, function(row, name) return list[row][name] end))
end

---@param view View
---@param player Player
---@return string?, string?
function export.arcs(view, player)
  local names, rows = { "arc", "t (s)", "x (m)", "y (m)", "z (m)", "vx (m/s)", "vy (m/s)", "vz (m/s)" }, {}
  local arcs = player.stage:arcs(math.huge)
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
  if not rows[1] then return nil, "There are no arcs to save" end
  local file = fresh_name(player.script.name, "csv")
  return outcome(file, csv.write(file, names, #rows, function(row, column) return rows[row][column] end))
end

return export
