-- Recover a ball's drag from noisy video frames. Set `file` to fit measurements of your own.
local lob = require "lob"

local file = lob.param("file", "")
local noise = lob.param("noise", 1, { min = 0.1, max = 5, step = 0.1, unit = "cm" })

--- Thirty frames a second of a throw whose drag is 0.55.
---@return lob.Data
local function simulate()
  local data, path =
    { t = {}, x = {}, y = {} }, assert(lob.fly { from = { 0, 1.5 }, speed = 14, angle = 50, preset = "tennis" })
  local function jitter() return (math.random() + math.random() + math.random() - 1.5) * 2 * noise / 100 end
  for frame = 1, math.floor(30 * path.duration) do
    local pos = path:at((frame - 1) / 30)
    data.t[frame], data.x[frame], data.y[frame] = (frame - 1) / 30, pos.x + jitter(), pos.y + jitter()
  end
  return data
end

local fit = assert(lob.fit { data = file ~= "" and lob.read(file) or simulate(), model = "drag", preset = "tennis" })
print(
  ("Drag %.3f ± %.3f, gravity %.3f ± %.3f m/s²."):format(fit.drag, fit.error.drag, fit.gravity, fit.error.gravity)
)
for _, warning in ipairs(fit.warnings) do
  print("Warning: " .. warning)
end
fit:plot()
