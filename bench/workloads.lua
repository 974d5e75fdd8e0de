-- Prints the seconds that one piece of work takes on one thread. browser.lua runs it on the desktop and in a browser.
local heap_scenes = require "heap_scenes"
local lob = require "lob"
local options = require "options"
local scenes = require "scenes"
local speed = require "speed"
local timing = require "timing"

local name = options.only
math.randomseed(options.seed)
if name == "sweep" or name == "spin_sweep" then
  local side = options.tiny and 8 or 500
  local throws = speed.baseball { speed = lob.span(20, 50, side), angle = lob.span(15, 75, side), threads = 1 }
  if name == "spin_sweep" then
    throws.lift, throws.spin = 1, 150
  end
  print((timing.best(function()
    return (timing.once(function() lob.sweep(throws) end))
  end)))
else
  print(speed.in_lob(name == "rain" and scenes.rain(options.tiny and 10 or 100) or heap_scenes.make(name)))
end
