-- The fuzzers' seeds, and everything that they have found.
local targets, tests = dofile "tests/fuzz/targets.lua", {}

for file in io.popen("find tests/fuzz/corpus -type f"):lines() do
  tests[file .. " is read or refused"] = function()
    targets[file:match "corpus/(%a+)"](assert(io.open(file, "rb")):read "a")
  end
end

return tests
