-- Pull back, read the dots and let go: break every red block with three stones.
local lob = require "lob"

local SLING, POWER, REACH = lob.vec(0, 2), 7.5, 2.4
local thud, crack, fanfare =
  lob.sound { pitch = 110 }, lob.sound { pitch = 520, duration = 0.1 }, lob.sound { pitch = 880, duration = 0.6 }
-- A tower is its place, its floors, and the floors that hold a red block.
---@type [number, integer, integer[]][][]
local levels = {
  { { 13, 2, { 1 } } },
  { { 11, 1, { 1 } }, { 16, 3, { 2 } } },
  { { 10, 4, {} }, { 15, 2, { 0, 2 } } },
  { { 9, 2, { 2 } }, { 13, 4, { 1 } }, { 18, 1, { 0, 1 } } },
}

lob.camera { center = { 8.5, 4.5 }, width = 25 }
lob.show { marks = false, grid = false }
local world = lob.world { planar = true }
world:ground()
lob.draw { line = { { 0, 0 }, SLING - { 0, 0.3 } }, width = 6, color = "brown" }
local empty = world:snapshot()
local level, stones, score, banked = 1, 0, 0, 0
local stone, pulling, verdict

---@param options lob.BodyOptions
---@param strength number The impulse that breaks it, in N·s.
---@param points integer
local function piece(options, strength, points)
  options.trail, options.friction = 0, 0.7
  local body = world:box(options)
  body:on("hit", function(hit)
    if hit.impulse:length() < strength then return thud:play(math.min(1, hit.speed / 15)) end
    score = score + points
    lob.burst { pos = body.pos, color = body.color or "brown" }
    lob.camera { shake = 0.08 }
    crack:play()
    body:remove()
  end)
end

local function load_stone()
  stone = stones > 0
    and world:sphere {
      pos = SLING,
      radius = 0.25,
      mass = 5,
      bounce = 0.2,
      rolling = 0.4,
      gravity_scale = 0,
      color = "grey",
    }
end

---@param number integer
local function begin(number)
  world:restore(empty)
  level, stones, score, verdict = (number - 1) % #levels + 1, 3, banked, nil
  for _, tower in ipairs(levels[level]) do
    local x, floors, reds = tower[1], tower[2], tower[3]
    for floor = 0, floors - 1 do
      piece({ pos = { x - 0.7, 1.4 * floor + 0.6 }, size = { 0.25, 1.2 } }, 14, 10)
      piece({ pos = { x + 0.7, 1.4 * floor + 0.6 }, size = { 0.25, 1.2 } }, 14, 10)
      piece({ pos = { x, 1.4 * floor + 1.3 }, size = { 1.9, 0.2 } }, 18, 10)
    end
    for _, floor in ipairs(reds) do
      piece({ pos = { x, 1.4 * floor + 0.25 }, size = { 0.5, 0.5 }, color = "red", tag = "red" }, 2.5, 100)
    end
  end
  load_stone()
end

local function judge()
  if #world:bodies "red" == 0 then
    score = score + 150 * stones
    verdict, banked, stone = "Cleared! Click for the next level.", score, nil
    fanfare:play()
    print(("Level %d cleared with %d points."):format(level, score))
  elseif stones == 0 then
    verdict = "Out of stones. Click to try again."
  else
    load_stone()
  end
end

---@param pointer lob.Pointer
---@return lob.Vec
local function pull(pointer)
  local back = (SLING - pointer.pos):with { z = 0 }
  return back:unit() * math.min(back:length(), REACH)
end

---@param vel lob.Vec
local function fire(vel)
  local flying = stone
  flying.gravity_scale, stone, stones = 1, nil, stones - 1
  flying:launch(vel)
  world:after(3.5, function()
    flying:remove()
    judge()
  end)
end

lob.on("press", function()
  pulling = stone and not verdict
  if verdict then begin(#world:bodies "red" == 0 and level + 1 or level) end
end)
lob.on("release", function(pointer)
  if pulling and stone and pull(pointer):length() > 0.3 then fire(pull(pointer) * POWER) end
  pulling = false
end)
lob.on("key", function(event) return event.key == "backspace" and begin(level) end)
lob.on("frame", function()
  lob.draw {
    text = ("Level %d     Stones %d     Score %d"):format(level, stones, score),
    pos = { 8.5, 9.6 },
    font_size = 24,
  }
  lob.draw { text = verdict or "Drag back from the sling. Backspace retries.", pos = { 8.5, 8.8 }, font_size = 16 }
  local pointer = lob.pointer()
  if not (pulling and pointer and stone) then return end
  lob.draw { line = { SLING, SLING - pull(pointer) }, color = "brown", width = 3 }
  lob.draw { dots = assert(lob.fly { from = SLING, vel = pull(pointer) * POWER, duration = 0.6 }):points(10) }
end)

begin(1)
