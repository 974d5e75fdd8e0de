-- An arrow.
local arrows = {}

---@param canvas Canvas
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param color integer
---@param width number
---@param style? string
function arrows.draw(canvas, x, y, dx, dy, color, width, style)
  local length = math.sqrt(dx * dx + dy * dy)
  if length < 1.5 then return end
  local head = math.min(4 * width + 1, 0.6 * length) / length
  local base_x, base_y, side_x, side_y = x + dx * (1 - head), y + dy * (1 - head), dy * head * 0.42, -dx * head * 0.42
  canvas:line({ x, y, base_x, base_y }, color, width, style)
  canvas:polygon({ x + dx, y + dy, base_x + side_x, base_y + side_y, base_x - side_x, base_y - side_y }, color)
end

return arrows
