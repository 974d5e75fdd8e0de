#!/usr/bin/env bash
# The real window, driven with xdotool. Each claim waits for its effect, so a slow machine only takes longer.
# shellcheck source=tests/shell/check.sh
source "$(dirname "$0")/check.sh"

open() {
  [[ -z ${pid:-} ]] || { kill "$pid" && wait "$pid"; } 2>/dev/null
  "$lob" "$@" >out 2>err &
  pid=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --pid "$pid" --name lob | tail -n 1)
  xdotool windowmove --sync "$window" 0 0 windowfocus --sync "$window" mousemove 640 20
}

said() { grep -qF -- "$1" out; }
last_said() { tail -n 1 out | grep -qE -- "$1"; }
shows() { import -window "$window" shot.png && [[ $(colour_at shot.png "$1" "$2") == "$3" ]]; }
titled() { [[ $(xdotool getwindowname "$window") == *"$1"* ]]; }
saved() { grep -qF -- "$2" "$1" 2>/dev/null; }
drag() { xdotool mousemove "$1" "$2" mousedown "${5:-1}" sleep 0.2 mousemove "$3" "$4" sleep 0.3 mouseup "${5:-1}" sleep 0.2; }
# The script answers the key I with the world's time and the pointer's ray.
reports() { xdotool key i sleep 0.2 && last_said "$1"; }
has_lines() { (($(wc -l <out) > $1)); }
# The world's time, from an answer that is sure to be new.
world_time() {
  local lines
  lines=$(wc -l <out)
  xdotool key i
  eventually has_lines "$lines" && tail -n 1 out | sed -E 's/^t=([0-9.]+) .*/\1/'
}
# is_later_by TIME SECONDS
is_later_by() { awk -v now="$(world_time)" "BEGIN { exit (now - $1 - $2) ^ 2 > 1e-8 ^ 2 }"; }
is_idle() {
  local before
  before=$(cut -d ' ' -f 14,15 "/proc/$pid/stat")
  sleep 1
  [[ $(cut -d ' ' -f 14,15 "/proc/$pid/stat") == "$before" ]]
}

cat >scene.lua <<'END'
local lob = require "lob"
local world = lob.world { gravity = 0 }
lob.camera { center = { 0, 0 }, width = 12.8 } -- 100 points to the metre, with the origin at 640, 338
world:box { kind = "static", color = "#00ff00" }
world:sphere { pos = { 0, 2 }, vel = { 0.001, 0 } }
lob.on("key", function(event)
  local pointer = lob.pointer()
  if event.key ~= "i" or not pointer then return end
  print(("t=%.9f at %.2f %.2f way %.2f"):format(world.time, pointer.pos.x, pointer.pos.y, pointer.direction.x))
end)
print "started"
world:run(1000)
END
open play scene.lua
claim "the scene is drawn" eventually shows 620 338 00FF00
xdotool mousemove 840 238
claim "the pointer is over the right place" eventually reports "at 2.00 1.00 way -?0.00"
xdotool key space r
claim "R runs the script again" eventually test "$(sleep 0.5 && grep -c started out)" = 2
xdotool key space sleep 0.3 mousemove 841 238
paused=$(world_time)
sleep 0.4
claim "Space pauses" is_later_by "$paused" 0
xdotool key period
claim "a step is a sixtieth of a second" eventually is_later_by "$paused" 1/60
claim "a paused window uses no processor time" eventually is_idle
drag 300 500 500 500
claim "dragging pans" eventually shows 820 338 00FF00
xdotool mousemove 840 338 click --repeat 4 4
claim "the wheel zooms about the pointer" eventually shows 930 330 00FF00
drag 300 500 420 500 3
claim "dragging with the right button orbits" eventually reports "way 0.50"
xdotool key s f
claim "S and F bring the view back" eventually shows 620 338 00FF00
xdotool key m
claim "M is the dark theme" eventually shows 1090 490 14181E

cat >lesson.lua <<'END'
local lob = require "lob"
local gun = lob.launcher { angle = 30, speed = 15 }
local planet = lob.param("planet", "earth", { choices = lob.planets })
local air = lob.param("air", false)
lob.camera { center = { 4, 1 }, width = 10.32 } -- 100 points to the metre, with the launcher at 116, 438
print("answer", lob.ask("Which?", { "this", "that" }))
local world = lob.world { gravity = lob.planets[planet] }
world:ground()
world:sphere { name = "=篮球", pos = gun.pos + { 0, 0.1 }, vel = gun.vel, rolling = 5, friction = 5 }
world:run(0.3)
print(("height %.0f angle %g speed %g %s %s"):format(gun.height, gun.angle, gun.speed, planet, air))
END
open play lesson.lua
eventually shows 640 400 FAFBFD
xdotool key 2
claim "a question waits for its answer" eventually said $'answer\tthat'
eventually said "angle 30"
xdotool mousemove 1240 82 click 1 sleep 0.2 type 55
xdotool key Return
claim "a typed value reruns the script" eventually last_said "angle 55 speed 15"
xdotool key Right
claim "an arrow key nudges the slider" eventually last_said "angle 56"
drag 1150 154 1270 154
claim "a slider drags" eventually last_said "speed 30"
xdotool key Tab Right Tab Return
claim "Tab reaches a choice and a switch" eventually last_said "moon true"
xdotool key Escape key w
claim "the arcs are saved, with text that is no formula" eventually saved lesson-1.csv "'=篮球,0,0,0.1,0"
claim "earlier runs are among them, labelled" saved lesson-1.csv '"30°, 15 m/s, earth, air off"'
xdotool key p
claim "a picture is saved" eventually test -s lesson-1.png
xdotool key v a n c d e u g o t k question sleep 0.5 key question l sleep 0.5 key l g e n sleep 0.5
claim "every tool draws without an error" test ! -s err
xdotool key v a c d u o t k
drag 300 696 190 696
claim "scrubbing back pauses" eventually is_idle

echo 'return "#00ff00"' >paint.lua
cat >live.lua <<'END'
local lob = require "lob"
lob.camera { center = { 0, 0 }, width = 10.32 }
local world = lob.world()
world:box { kind = "static", color = require "paint", name = "crate" }
print("size", lob.param("size", 1, { min = 0, max = 9, step = 1 }))
END
open play live.lua
eventually shows 516 338 00FF00
xdotool key Tab Right Escape
eventually said $'size\t2'
drag 300 500 500 500
echo 'return "#ff0000"' >paint.lua
claim "saving a module reruns the script, and keeps the camera" eventually shows 716 338 FF0000
claim "and the controls" last_said $'size\t2'
xdotool type --delay 40 '`print(world:bodies()[1].name)'
xdotool key Return Escape
claim "the console sees the live world" eventually said crate
printf 'local lob = require "lob" lob.param("size", 1, { max = 1 })\nlob.world():sphere { restitution = 1 }\n' >live.lua
claim "a broken save is reported" eventually grep -qF "live.lua:2" err
claim "over the last good scene" shows 716 338 FF0000
echo 'print "mended"' >live.lua
claim "the window stays, and runs the mended script" eventually said mended
xdotool key ctrl+q
claim "Ctrl+Q quits" wait "$pid"

echo 'print "looping" while true do pcall(function() while true do end end) end' >loop.lua
open play loop.lua
eventually said looping
xdotool key Escape
claim "Esc stops an endless loop" eventually grep -qF "loop.lua:1: stopped by hand" err
echo 'require("lob").on("frame", function() print "again" while true do end end)' >loop.lua
eventually said again
echo 'print "out of it"' >loop.lua
claim "so does saving the script, even in a handler" eventually said "out of it"
echo 'print "once more" while true do end' >loop.lua
eventually said "once more"
xdotool key ctrl+q
wait "$pid"
claim "and so does quitting" test $? = 1

cat >toss.lua <<'END'
local lob = require "lob"
local world = lob.world()
world:ground()
lob.camera { center = { 0, 2 }, width = 12 }
lob.on("press", function(pointer)
  local ball = world:sphere { pos = pointer.pos, vel = { math.random(), 0 } }
  ball:on("hit", function(hit) print(("landed %a %a"):format(hit.time, hit.pos.x)) end)
end)
END
open play toss.lua --record toss.txt --seed 5
xdotool sleep 0.5 mousemove 500 300 click 1
eventually said landed
xdotool key ctrl+q
wait "$pid"
claim "a recorded play replays bit for bit" test "$("$lob" run toss.lua --replay toss.txt)" = "$(grep landed out)"

open play lessons/2_range_and_angle
eventually is_idle
xdotool type 60
xdotool key Return
claim "a number is typed as an answer" eventually said "You said: 60°"
eventually is_idle
claim "nothing is revealed before the throw" test "$(grep -c lands\ at out)" = 0
xdotool mousemove 950 45 click 1
claim "the Fire button fires" eventually said "30° lands"

cat >gun.lua <<'END'
local lob = require "lob"
lob.camera { center = { 4, 1 }, width = 10.32 } -- the launcher is at 116, 438
print("angle", lob.launcher({ angle = 0, speed = 15 }).angle)
END
open play gun.lua
eventually is_idle
drag 231 438 100 300
claim "dragging the launcher aims it" eventually last_said "angle.90"

# Keys are pressed by their places: 58 is M and 49 the key under Escape.
for layout in ru gr de fr; do
  setxkbmap "$layout"
  open play scene.lua
  eventually shows 620 338 00FF00
  xdotool key "$([[ $layout == fr ]] && echo 47 || echo 58)"
  claim "M is the dark theme under the $layout layout" eventually shows 1090 490 14181E
  xdotool key 49
  claim "and the console opens" eventually shows 1200 650 1D232B
done
setxkbmap us

open play basketball
eventually said "in!"
xdotool mousemove 300 400 click 1
claim "a click shoots the basketball" eventually awk '/^From/ { n++ } END { exit n < 2 }' out
open play artillery
eventually said "on target"
xdotool mousemove 600 560 click 1
claim "a click fires the gun at that spot" eventually last_said "yaw -6.*on target"
open play grenade
eventually said "Went off"
sleep 2
drag 500 300 500 120
claim "letting go throws the grenade" eventually awk '/Went off/ { n++ } END { exit n < 2 }' out
open play hit_faces
eventually said "beam:"
sleep 1.5
xdotool mousemove 400 300 sleep 0.2 click 1
claim "the mouse aims at the pillar" eventually last_said "pillar"

open
eventually is_idle
xdotool key Right Right Return
claim "the gallery opens an example" eventually titled 1_dropped_and_fired
xdotool key Escape
claim "Escape goes back" eventually test "$(sleep 0.5 && xdotool getwindowname "$window")" = lob
finish
