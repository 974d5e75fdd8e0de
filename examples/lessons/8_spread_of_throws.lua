-- No two throws are alike. Near 45°, a wobble in the angle hardly matters.
local lob = require "lob"

local angle = lob.param("angle", 45, { min = 10, max = 80, step = 1, unit = "°" })
local angle_wobble = lob.param("angle_wobble", 3, { min = 0, max = 8, step = 0.5, unit = "°" })
local speed_wobble = lob.param("speed_wobble", 0, { min = 0, max = 10, step = 0.5, unit = "%" })
local THROWS, RANGE = 40, 20

lob.target { x = RANGE, width = 2 }
lob.ask("Your angle wobbles by a few degrees. Which throw lands in the tightest group?", {
  "A flat one, at 20°",
  "One at 45°",
  "A high one, at 70°",
})

--- A draw from the normal distribution, by the Box-Muller method.
---@return number
local function normal() return math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random()) end

---@param aimed number Degrees.
---@param drawn boolean
---@return number
local function spread(aimed, drawn)
  local speed, sum, squares = assert(lob.solve { to = { RANGE, 0 }, angle = aimed }).speed, 0, 0
  for _ = 1, THROWS do
    local path =
      assert(lob.fly { speed = speed * (1 + speed_wobble / 100 * normal()), angle = aimed + angle_wobble * normal() })
    sum, squares = sum + path.range, squares + path.range ^ 2
    if drawn then lob.draw(path, { color = "#0072b266", width = 1, marks = false }) end
  end
  return math.sqrt(math.max(0, squares - sum ^ 2 / THROWS) / (THROWS - 1))
end

print(
  ("At %g° the landings spread by %.2f m (standard deviation of %d throws)."):format(
    angle,
    spread(angle, true),
    THROWS
  )
)
print(
  ("At 20° it is %.2f m, and at 70° %.2f m. The range peaks at 45°, so there it barely changes."):format(
    spread(20, false),
    spread(70, false)
  )
)
