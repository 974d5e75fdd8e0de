-- Points that do not belong to a track: a mistyped digit, a missed click, a false echo.
local core = require "lob.core"
local parabola = require "lob.lab.parabola"

local NEIGHBOURS = 6
local SLIGHT = 0.003 -- of the track's extent: a point this near is never a stray
local MOST_ROUNDS = 8

local strays = {}

---@param lists Track
---@return number
local function extent(lists)
  local most = 0
  for _, axis in ipairs(lists.axes) do
    local column = core.column(lists[axis])
    most = math.max(most, column:max() - column:min())
  end
  return most
end

--- How far a row is from the parabola of its neighbours: in metres, and as a multiple of what their own scatter allows.
---@param t number[]
---@param values number[]
---@param row integer
---@param neighbours integer[] At least four.
---@return number, number
local function departure(t, values, row, neighbours)
  local curve = parabola.through(t, values, neighbours)
  local off, variance = math.abs(values[row] - curve.at(t[row])), curve.squares / (#neighbours - 3)
  return off, off / math.sqrt(variance * (1 + curve.leverage(t[row])) + 1e-300)
end

--- Where a model is too simple, its residuals are large but smooth. A stray's stands out from those beside it.
---@param t number[]
---@param residuals number[]
---@param row integer
---@param left_out table<integer, boolean>
---@return boolean
local function stands_out(t, residuals, row, left_out)
  local neighbours = {}
  for step = 1, 2 * #t do
    local i = row + math.ceil(step / 2) * (step % 2 == 0 and 1 or -1)
    neighbours[#neighbours + 1] = t[i] and not left_out[i] and i or nil
    if #neighbours == NEIGHBOURS then break end
  end
  return #neighbours < 4 or select(2, departure(t, residuals, row, neighbours)) > 4
end

--- Rows far off the parabola of their neighbours. It needs no model, so it can come before the search for bounces, round
--- which the neighbours make no parabola.
---@param lists Track
---@return table<integer, boolean>
function strays.suspect(lists)
  local count, suspects, slight = #lists.t, {}, SLIGHT * extent(lists)
  local size = math.min(NEIGHBOURS, count - 1)
  for _, axis in ipairs(size >= 5 and lists.axes or {}) do
    for i = 1, count do
      local first = math.max(1, math.min(i - 3, count - size))
      local off, ratio = departure(lists.t, lists[axis], i, parabola.rows(first, first + size, i))
      if off > slight and ratio > 6 then suspects[i] = true end
    end
  end
  return suspects
end

--- For each row, its externally studentized residual, and the most that chance would make that.
---@param rows Track
---@param left_out table<integer, boolean>
---@param residuals table<string, number[]> Of every row.
---@param unknowns integer
---@return number[] scores, number limit
local function score(rows, left_out, residuals, unknowns)
  local kept, squares, scores, slight = {}, 0, {}, SLIGHT * extent(rows)
  for i = 1, #rows.t do
    kept[#kept + 1] = not left_out[i] and i or nil
    for _, axis in ipairs(left_out[i] and {} or rows.axes) do
      squares = squares + residuals[axis][i] ^ 2
    end
  end
  local free, curve = #kept * #rows.axes - unknowns, parabola.through(rows.t, rows.y, kept)
  for i, time in ipairs(rows.t) do
    local worst, leverage = residuals.y, curve.leverage(time)
    for _, axis in ipairs(rows.axes) do
      worst = math.abs(residuals[axis][i]) > math.abs(worst[i]) and residuals[axis] or worst
    end
    local off = math.abs(worst[i])
    local own = off ^ 2 / (left_out[i] and 1 + leverage or math.max(1 - leverage, 1e-9))
    local variance = left_out[i] and squares / free or math.max(squares - own, 0) / math.max(free - 1, 1)
    scores[i] = off > slight and math.sqrt(own / (variance + 1e-300)) or 0
    if left_out[i] and not stands_out(rows.t, worst, i, left_out) then scores[i] = math.min(scores[i], 1) end
  end
  return scores, 5 * (1 + 8 / free + 60 / free ^ 3)
end

--- Fits again and again until the rows left out are those that the others show to be strays. The worst rows are tried
--- outside the fit, since in it one stray hides another.
---@param rows Track
---@param left_out table<integer, boolean> The suspects at first, and the strays at last.
---@param unknowns integer
---@param fit fun(): table<string, number[]> Fits the other rows, and gives the residuals of all.
function strays.settle(rows, left_out, unknowns, fit)
  local count, cleared = #rows.t, {}
  local most = math.min(math.floor(count / 4), count - 4, count - math.ceil((unknowns + 2) / #rows.axes))
  local room = most
  for i = 1, count do
    left_out[i] = room > 0 and left_out[i] or nil
    room = room - (left_out[i] and 1 or 0)
  end
  for round = 1, MOST_ROUNDS + 1 do
    local residuals = fit()
    if most <= 0 or round > MOST_ROUNDS then return end
    local scores, limit = score(rows, left_out, residuals, unknowns)
    local order, changed = parabola.rows(1, count), false
    table.sort(order, function(a, b) return scores[a] > scores[b] or (scores[a] == scores[b] and a < b) end)
    local tries = scores[order[most - room + 1]] > 2.5 and 2 or 0
    for _, i in ipairs(order) do
      if left_out[i] and scores[i] < limit then
        left_out[i], cleared[i], room, changed = nil, true, room + 1, true
      elseif
        not left_out[i]
        and round < MOST_ROUNDS - 1
        and room > 0
        and not cleared[i]
        and (scores[i] > limit or (tries > 0 and scores[i] > 2))
      then
        left_out[i], room, changed, tries = true, room - 1, true, tries - 1
      elseif not left_out[i] then
        tries = 0
      end
    end
    if not changed then return end
  end
end

return strays
