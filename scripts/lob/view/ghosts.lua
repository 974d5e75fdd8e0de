-- The arcs of earlier runs, labelled with the parameters that set them apart.
local format = require "lob.ui.format"

local MOST, EACH_RUN = 40, 3
local LABELLED = 4 -- runs

---@class Ghost: Arc
---@field values table<string, any>
---@field age integer How many runs have been kept since its own.

local ghosts = {}

---@param list Ghost[]
---@param stage Stage
---@param params Param[]
function ghosts.keep(list, stage, params)
  local values = {}
  for _, param in ipairs(params) do
    values[param.name] = param.value
  end
  local arcs = stage:arcs(EACH_RUN)
  if not arcs[1] or arcs[1].path.duration == 0 then return end
  for _, ghost in ipairs(list) do
    ghost.age = ghost.age + 1
  end
  for i, arc in ipairs(arcs) do
    local ghost = {
      age = 0,
      path = arc.path,
      start = arc.start,
      name = "earlier " .. arc.name,
      color = arc.color,
      ticks = arc.ticks,
      values = i == 1 and values or nil,
    }
    if arc.path.duration > 0 then table.insert(list, ghost) end
    if #list > MOST then table.remove(list, 1) end
  end
end

--- Names in each ghost's label the parameters that are not the same in every run.
---@param list Ghost[]
---@param params Param[]
---@param in_lesson? boolean
function ghosts.label(list, params, in_lesson)
  local varied = {}
  for _, param in ipairs(params) do
    for _, ghost in ipairs(list) do
      if
        ghost.values
        and ghost.values[param.name] ~= param.value
        and varied[#varied] ~= param
        and param.name ~= "target"
      then
        varied[#varied + 1] = param
      end
    end
  end
  for _, ghost in ipairs(list) do
    local words = {}
    for _, param in ipairs(ghost.values and varied or {}) do
      local value = ghost.values[param.name]
      local name = (param.unit or type(value) == "string") and "" or param.name:gsub("_", " ") .. " "
      if value ~= nil then words[#words + 1] = name .. format.exact(value, param.unit) end
    end
    ghost.label = words[1] and (in_lesson and "earlier: " or "") .. table.concat(words, ", ")
  end
end

--- How strongly it is drawn, from 0 to 1, and whether with its label. Older ones fade away.
---@param ghost Ghost
---@return number, boolean
function ghosts.strength(ghost) return 0.45 * 0.8 ^ ghost.age, ghost.age < LABELLED end

return ghosts
