-- What --set changes.
local lob = require "lob"

return {
  --- The name of one benchmark, or of a group of them.
  only = lob.param("only", ""),
  --- It scatters the scenes.
  seed = lob.param("seed", 0, { min = 0, step = 1 }),
  --- How often everything timed is repeated.
  runs = lob.param("runs", 1, { min = 1, step = 1 }),
  --- Small scenes, which only show that the benchmarks work.
  tiny = lob.param("tiny", false),
  --- The program built from bench/peers.
  peers = lob.param("peers", "build/bench/bench_peers"),
  --- The program built from bench/jolt, if there is one.
  jolt = lob.param("jolt", ""),
}
