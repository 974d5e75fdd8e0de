-- The line that is printed for a ratio, and reading it back.

--- One run's measure. It has a target, `least` or `most`.
---@class Result
---@field name string
---@field ratio? number None if it needs a peer that is missing.
---@field unit? string By default "×".
---@field least? number
---@field most? number
---@field detail string

--- A ratio over all runs.
---@class Row
---@field name string
---@field low number
---@field high number
---@field text string The range, with its unit.
---@field bound "least"|"most"
---@field target number
---@field met boolean In every run.

local report = {}

---@param ratio number
---@return string
local function digits(ratio) return (ratio >= 100 and "%.0f" or ratio >= 10 and "%.1f" or "%.2f"):format(ratio) end

--- The range seen, the target, in how many runs it was met, and the detail of the middle run.
---@param runs Result[] Of one measure.
---@return string
function report.line(runs)
  local first, met = runs[1], 0
  if not first.ratio then return ("%-30s %s"):format(first.name, first.detail) end
  table.sort(runs, function(a, b) return a.ratio < b.ratio end)
  for _, run in ipairs(runs) do
    if run.ratio >= (run.least or 0) and run.ratio <= (run.most or math.huge) then met = met + 1 end
  end
  local low, high = digits(runs[1].ratio), digits(runs[#runs].ratio)
  return ("%-30s %14s%s  %-13s %-10s %s"):format(
    first.name,
    low == high and low or low .. " to " .. high,
    first.unit or "×",
    ("at %s %g"):format(first.least and "least" or "most", first.least or first.most),
    met == #runs and "met" or met == 0 and "missed" or ("missed %d/%d"):format(#runs - met, #runs),
    runs[math.ceil(#runs / 2)].detail
  )
end

--- Nil for a line with no ratio.
---@param line string
---@return Row?
function report.parse(line)
  local name, text, bound, target, verdict = line:match "^(.-)%s%s+(%d.-)  at (%a+) ([%d.]+)%s+(%a+)"
  if not name then return nil end
  local low, high = text:match "^[%d.]+", text:match " to ([%d.]+)"
  return {
    name = name,
    low = tonumber(low),
    high = tonumber(high or low),
    text = text,
    bound = bound,
    target = tonumber(target),
    met = verdict == "met",
  }
end

return report
