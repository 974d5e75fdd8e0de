local check = require "check"
local lob = require "lob"

return {
  ["a ray down a seam of the terrain, or down its rim, meets the top"] = function()
    check.for_seeds(40, function()
      local world, heights = lob.world(), {}
      for i = 1, 17 do
        heights[i] = check.uniform(0, 5)
      end
      world:terrain { heights = heights, size = { 16, 1, 4 } }
      for i, height in ipairs(heights) do
        local found = assert(world:raycast({ i - 9, 99, check.pick(0, 2, 0.7) }, { 0, -1 }), "it fell through")
        check.near(found.point.y, height)
        assert(found.normal.y > 0.1, "that is a side")
      end
    end)
  end,
  ["a ray between two boxes that touch is stopped"] = function()
    local world = lob.world()
    world:box { pos = { -0.5, 0 }, kind = "static" }
    world:box { pos = { 0.5, 0 }, kind = "static" }
    local found = assert(world:raycast({ 0, 3 }, { 0, -1 }))
    check.near(found.distance, 2.5)
    check.equal(found.face, "up")
  end,
}
