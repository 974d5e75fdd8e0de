-- ./dev bench [--set only=rain] [--set tiny=true] [--set chart=FILE]
local accuracy = require "accuracy"
local lob = require "lob"
local speed = require "speed"

local only = lob.param("only", "")
if only == "" or only == "accuracy" then accuracy() end
for _, name in ipairs { "rain", "pyramids", "collapse", "sweep", "aim", "preview" } do
  for _, result in ipairs((only == "" or only == name) and speed[name]() or {}) do
    print(
      ("%-17s %6.2f×  %-10s  %s"):format(
        result.name,
        result.ratio,
        result.target and "target " .. result.target or "",
        result.detail
      )
    )
  end
end
