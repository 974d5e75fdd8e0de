-- Runs one file of tests: lob run tests/lua/run.lua --set only=flight [--set scale=10] [--set seed=N]
local lob = require "lob"
require "check"

local tests, names = require("test_" .. lob.param("only", "flight")), {}
for name in pairs(tests) do
  names[#names + 1] = name
end
table.sort(names)

local failed, print = 0, print -- a script that a test plays takes over the global one
for _, name in ipairs(names) do
  local ok, problem = pcall(tests[name])
  if not ok then
    failed = failed + 1
    print(("FAILED %s: %s"):format(name, problem))
  end
end
print(("%d passed, %d failed"):format(#names - failed, failed))
assert(failed == 0 and names[1], "some tests failed")
