-- ./dev bench [--set only=rain] [--set tiny=true]
local accuracy = require "accuracy"
local limits = require "limits"
local lob = require "lob"
local speed = require "speed"

local only = lob.param("only", "")

---@param ... string
---@return fun(): string?
local function chosen(...)
  return table.concat({ ... }, " "):gmatch(only == "" and "%a+" or "%f[%a]" .. only .. "%f[%A]")
end

---@param ... string
local function report_limits(...)
  for name in chosen(...) do
    print(("%-17s %s"):format(name, limits[name]()))
  end
end

report_limits "memory"
if chosen "accuracy"() then accuracy() end
for name in chosen("rain", "pyramids", "collapse", "sweep", "aim", "preview") do
  for _, result in ipairs(speed[name]()) do
    local target = result.target and "target " .. result.target or ""
    print(("%-17s %6.2f×  %-10s  %s"):format(result.name, result.ratio, target, result.detail))
  end
end
report_limits("hour", "growth", "sleep", "drawing")
