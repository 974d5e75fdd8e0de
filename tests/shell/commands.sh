#!/usr/bin/env bash
# The command line, with no display.
# shellcheck source=tests/shell/check.sh
source "$(dirname "$0")/check.sh"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

mkdir class
echo 'return "beside"' >class/helper.lua
echo 'local lob = require "lob" table = 1 print(require "helper", lob.param("n", 2, {max = 9}) * 2, lob.param("on", false))' >class/params.lua
echo 'print(math.random(1e9))' >random.lua
printf '\xef\xbb\xbflocal lob = require "lob"\r\n\r\nlob.world():sphere{radius = -1}\r\n' >bad.lua

claim "run finds modules beside the script" gives 0 $'beside\t4\tfalse' run class/params.lua
claim "--set changes numbers and switches" gives 0 $'beside\t7.0\ttrue' run --set n=3.5 class/params.lua --set=on=true
claim "a bare file runs where there is no display" gives 0 beside class/params.lua
claim "a value out of range is refused" gives 1 "n must be a number of at most 9" run class/params.lua --set n=10
claim "a stray --set is refused" gives 2 "it has n, on" run class/params.lua --set m=1
claim "a script's error names its line" gives 1 "bad.lua:3: sphere: radius must be above 0, got -1" run bad.lua
printf 'local list = { {}, {} }\ntable.sort(list)\n' >sort.lua
claim "and so does one within a function of Lua's own" gives 1 "sort.lua:2: attempt to compare" run sort.lua
printf 'require("lob").world():spawn(function()\n  math.min({}, {})\nend)\n' >task.lua
claim "even in a task" gives 1 "task.lua:2: attempt to compare" run task.lua
claim "a missing file is named" gives 1 "nothing.lua" run nothing.lua
claim "an unknown flag gets a suggestion" gives 2 "use --seed" run random.lua --sede 3
claim "an unknown command gets a suggestion" gives 2 "use render" rendr
claim "play says that there is no display" gives 1 "no display" play random.lua
claim "--help lists the commands" gives 0 "lob new NAME" --help
claim "--version gives the version" gives 0 "lob 0." --version
claim "help takes a command" gives 0 "--trust" help run
claim "each command has help" gives 0 "--ground-speed" solve --help
claim "random numbers repeat" test "$("$lob" run random.lua)" = "$("$lob" run random.lua)"
claim "--seed changes them" test "$("$lob" run random.lua)" != "$("$lob" run random.lua --seed 1)"

# Dropped 5 m under 10 m/s², an elastic ball lands at 1, 3 and 5 s, and is never stepped.
cat >bounces.lua <<'END'
local lob = require "lob"
local world = lob.world { gravity = 10 }
world:ground()
local ball = world:sphere { pos = { 0, 5.5 }, radius = 0.5, bounce = 1 }
world:run(6)
print(ball.pos)
assert(not lob.param("fail", false), "it went wrong")
while lob.param("hang", false) do end
END
"$lob" run bounces.lua >plain.out 2>plain.err
"$lob" run bounces.lua --profile >profile.out 2>profile.err
claim "--profile leaves standard output as it is" cmp -s plain.out profile.out
claim "there is no profile without the flag" test ! -s plain.err
claim "--profile counts the impacts" grep -Eq '^impacts +3$' profile.err
claim "--profile counts no steps for a free ball" grep -Eq '^body steps +0$' profile.err
claim "--profile explains each of nine phases" test "$(grep -Ec '%  [A-Za-z]' profile.err)" = 9
claim "--profile's shares make a whole" test "$(awk '/%/ { sum += $3 } END { printf "%.0f", sum }' profile.err)" = 100
claim "--profile keeps a script's error" gives 1 "bounces.lua:7: it went wrong" run bounces.lua --profile --set fail=true
claim "--profile reports after an error" grep -Eq '^impacts +3$' err
claim "--profile keeps the time limit" gives 1 "time limit" run bounces.lua --profile --set hang=true --time-limit 0.2
claim "--profile reports after a limit" grep -Eq '^impacts +3$' err

cat >burst.lua <<'END'
local world = require("lob").world { planar = true }
world:ground()
for side = -1.6, 1.6, 3.2 do world:box { pos = { side, 10 }, size = { 0.2, 20, 1.4 }, kind = "static" } end
for _ = 1, 110 do world:box { pos = { 0, 0.5 }, size = { 0.2, 0.2, 0.2 } } end
world:run(0.5)
END
"$lob" run burst.lua --profile 2>profile.err
claim "boxes made at one point take under three steps a frame" \
  test "$(awk '/^body steps/ { print $3 }' profile.err)" -lt $((3 * 110 * 30))

cat >barrels.lua <<'END'
local lob = require "lob"
local world, heights = lob.world(), {}
for j = 1, 41 do
  heights[j] = {}
  for i = 1, 61 do heights[j][i] = math.abs(i - 31) * 0.3 + 0.5 * math.sin(0.4 * i) * math.cos(0.3 * j) end
end
world:terrain { heights = heights, size = { 60, 1, 40 } }
for i = 1, 8 do
  world:cylinder { pos = { -20, 10, 2 * i - 9 }, rot = lob.rot({ 0, 1, 0 }, 10 * i), radius = 0.3, length = 0.9, bounce = 0.2 }
end
world:run(6)
END
"$lob" run barrels.lua --profile 2>profile.err
claim "barrels that bounce down a hill never reach the cap on impacts" \
  test "$(awk '/^impacts +[0-9]+$/ { print $2 }' profile.err)" -lt 4096

cat >press.lua <<'END'
local world = require("lob").world()
world:ground()
local last
for x = 0, 1 do
  local ball = world:sphere { pos = { x, 0.25 }, radius = 0.25, bounce = 0.5 }
  if last then world:rope { a = last, b = ball } end
  last = ball
end
world:box { kind = "kinematic", pos = { 0, 1.1 }, size = { 3, 1, 3 }, vel = { 0, -1 }, rot = 10 }
world:run(0.5)
END
"$lob" run press.lua --profile 2>profile.err
claim "bouncy balls under a press take under 20 steps and impacts a frame" \
  test "$(awk '/^jobs/ { print $2 }' profile.err)" -lt $((20 * 30))

# 8 m in 2 s under 10 m/s² needs (4, 10).
throw=(solve --from "-1,2" --to "7,2" --time 2 --gravity 10)
claim "solve prints the shot" gives 0 "vel    4, 10, 0 m/s" "${throw[@]}"
claim "solve prints JSON" gives 0 '"vel": [4, 10, 0]' "${throw[@]}" --json
claim "solve says what would work" gives 1 "needs 31.3 m/s" solve --to 100,0 --speed 30
claim "solve refuses two picks" gives 2 "speed and time" "${throw[@]}" --speed 3
claim "solve refuses a bad vector" gives 2 "to must be a vector" solve --to 1,x
# Semi-implicit Euler needs g·dt/2 more.
claim "Unity's code has its correction" gives 0 "new Vector3(4f, 10.1f, 0f)" "${throw[@]}" --code unity
claim "a shot beyond the engine's speed limit is refused" gives 1 "speed limit is 120" solve --to 2000,0 --angle 45 --code love
claim "Godot's ticks are whole" gives 2 "whole number of ticks" "${throw[@]}" --code godot --dt 0.03
claim "code names the engines that it has" gives 2 "unity, godot, love" code unreal
claim "LÖVE's code is in pixels, with y down" gives 0 "setLinearVelocity(120, -302.5)" "${throw[@]}" --code love
claim "Godot's code is 3D, or 2D with --pixels" gives 0 "Vector2(40, -101)" "${throw[@]}" --code godot --pixels 10 --damping 0 --dt 0.02

convert -size 8x8 xc:'#ff00ff' sprite.png
convert -size 3x2 xc:black -fill white -draw 'line 1,0 1,1' hill.png
cat >scene.lua <<'END'
local lob = require "lob"
local world = lob.world()
lob.camera { center = { 0, 0 }, width = 8 }
world:box { pos = { -2, 0 }, kind = "static", color = "#00ff00", name = "<抛体 & co>" }
world:box { pos = { 2, 0 }, kind = "static", image = "sprite.png" }
world:sphere { pos = { 0, 0 }, radius = 0.3, color = "#ff0000" }
world:run(0.5)
END
echo 'local world = require("lob").world() world:terrain{image = "hill.png", size = {4, 3, 2}} print(world:raycast({-1, 9}, {0, -1}).point.y)' >hill.lua
head -c 40 sprite.png >torn.png
claim "terrain rises with an image's brightness" gives 0 "1.5" run hill.lua
claim "a damaged image is named" gives 1 "torn.png" run <(echo 'require("lob").image("torn.png")')

"$lob" render scene.lua -o now.png --size 800x400 --time 0
"$lob" render scene.lua -o end.png --size 800x400 --theme dark
claim "a picture has the size asked for" test "$(identify -format %wx%h now.png)" = 800x400
claim "bodies are where the camera puts them" test "$(colour_at now.png 200 200) $(colour_at now.png 600 200) $(colour_at now.png 390 210)" = "00FF00 FF00FF FF0000"
claim "by the end the ball has fallen g/8" test "$(colour_at end.png 390 330)" = FF0000
"$lob" render scene.lua -o scene.svg
claim "text stays text in SVG" grep -qF '>&lt;抛体 &amp; co&gt;</text>' scene.svg
"$lob" render scene.lua -o scene.gif --fps 10 --size 200x100
claim "a GIF has a frame for each tenth of a second" test "$(identify scene.gif | wc -l)" = 6
claim "a picture that can't be written is an error" gives 1 "no/such.png" render scene.lua -o no/such.png
claim "a failed render leaves no file" gives 1 "bad.lua:3" render bad.lua -o bad.gif
claim "nor half of one" test -z "$(find . -name 'bad.gif*')"

cat >throw.lua <<'END'
local lob = require "lob"
local speed, gravity = lob.param("speed", 10), lob.param("gravity", 10)
assert(speed ~= 13, "unlucky")
print "noise"
lob.record { height = lob.fly { vel = { 0, speed }, gravity = gravity }.apex.y, note = "=1+1" }
END
claim "records are shown at the end" gives 0 "5  =1+1" run throw.lua
"$lob" run throw.lua --csv rows.csv >/dev/null
claim "--csv writes them, and text is never a formula" test "$(cat rows.csv)" = $'height,note\n5,\'=1+1'
grid=(sweep throw.lua --vary speed=10:30:3 --vary "gravity=10,5")
claim "a sweep's rows are v²/2g, in order" test "$("$lob" "${grid[@]}" | cut -d , -f 1-3 | xargs)" = \
  "speed,gravity,height 10,10,5 10,5,10 20,10,20 20,5,40 30,10,45 30,5,90"
claim "shards spread by GNU parallel add up to the whole" test "$("$lob" "${grid[@]}" --jobs 1)" = \
  "$(HOME=$folder parallel --will-cite -k "$lob" "${grid[@]}" --shard {}/4 ::: 1 2 3 4 2>/dev/null | awk 'NR == 1 || !/^speed/')"
claim "a run that fails is reported" gives 1 "speed=13: throw.lua:3: unlucky" sweep throw.lua --vary speed=12:14:3
claim "and the others are kept" test "$(cut -d , -f 1 out | xargs)" = "speed 12 14"
cat >runs.lua <<'END'
local lob = require "lob"
local n = lob.param("n", 0)
lob.runs = (lob.runs or 0) + 1
print "noise"
if n == 2 and lob.param("exits", false) then os.exit(0) end
lob.record { runs = lob.runs, exits = lob.param("exits", false), text = "a\nb" }
END
claim "no run of a sweep sees what another left, and what it prints is dropped" \
  test "$("$lob" sweep runs.lua --vary n=1:8:8 --jobs 1 | grep -c ',false,1,"a$\|^b"$\|noise')" = 16
claim "a run that ends its process is reported" gives 1 "n=2: it ended before" sweep runs.lua --vary n=1:8:8 --jobs 1 --set exits=true
claim "and the rest of its batch is run" test "$(grep -o '^[0-9]' out | xargs)" = "1 3 4 5 6 7 8"
cat >alone.lua <<'END'
require("lob.system").spawn = function() end
require "lob.cli.main" { "sweep", "runs.lua", "--vary", "n=1:8:8", "--trust" }
END
claim "a sweep gives the same where no process can be started" \
  test "$("$lob" run --trust alone.lua)" = "$("$lob" sweep runs.lua --vary n=1:8:8)"
claim "a sweep of no such parameter is refused" gives 2 "it has speed, gravity" sweep throw.lua --vary sped=1:2:2

# y = 4t - 5t², x = 3t
printf 'Toss\nx (cm);y (cm);t (s)\n0;0;0\n30;35;0,1\n60;60;0,2\n90;75;0,3\n120;80;0,4\n' >toss.csv
claim "fit reads a spreadsheet's file" gives 0 "gravity  10 " fit toss.csv -o fit.svg
claim "and draws the residuals" grep -q Residuals fit.svg
claim "fit prints JSON" gives 0 '"error": {"gravity": 0, ' fit toss.csv --json --gravity 10
sed -i 's/60;60/60;6O/' toss.csv
claim "a typo in the data is named" gives 1 "toss.csv, line 5: y is" fit toss.csv

claim "the prompt shows values" gives 0 "hit at 1 s: sphere 2 on the up face of ground 1" repl \
  < <(printf 'local w = lob.world{gravity = 10}\nw:ground()\nw:run_until(\nw:sphere{pos = {0, 5.1}}, "hit")\n')
terminal() { tmux -S "$folder/tmux" "$@"; }
on_screen() { terminal capture-pane -p | grep -qF -- "$1"; }
screen_has() { eventually on_screen "$1"; }
terminal new-session -d "HOME='$folder' '$lob' repl"
screen_has "lob>"
terminal send-keys "v = lob.dir" Tab "(0) * 7" Enter "v:len" Tab "() * 6" Enter
claim "Tab completes functions and methods" screen_has "42.0"
terminal send-keys Up BSpace 9 Enter
claim "the last line comes back to be edited" screen_has "63.0"
terminal kill-server

claim "the basketball goes in" gives 0 "in!" run basketball
claim "a long shot is raised to 45°" gives 0 "at 45.0°: in!" run basketball --set distance=12 --set at_least_45=true
claim "the shell reaches a raised target" gives 0 "on target after 1.500 s" run artillery --set on_the_tower=true
claim "the blast pushes crates" gives 0 "Went off" run grenade
claim "turned boxes name their faces" gives 0 "pillar: left face, code -1" run hit_faces
claim "and do under gravity" gives 0 "face, code" run hit_faces --set gravity=true
claim "the pendulum measures the bullet" gives 0 "flew at 400 m/s" run ballistic_pendulum
claim "two balls in, two balls out" gives 0 ": 0.00, 0.00, 0.00, 1." run newtons_cradle --set lifted=2
claim "the hoop is last" gives 0 "4. hoop" run rolling_race
claim "the pins fall" gives 0 " down." run bowling --set line=0.4
claim "the car gets over the hills" gives 0 " m in 10 s" run hill_car
claim "all three arrows stick" gives 0 "Arrow 3 sticks 1.5" run archery
claim "the fastest ball never lands" gives 0 "7.4 km/s it never lands" run newtons_cannon
claim "the preview is the throw" gives 0 "ended 0 m from" run crate_tower
claim "the pit fills" gives 0 "100 balls lie 0." run ball_pit --set balls=100
claim "every domino falls" gives 0 "80 of 80 dominoes fell" run domino_run
claim "the kick curls in" gives 0 "Goal!" run free_kick
claim "with no spin the wall blocks it" gives 0 "blocked by the wall" run free_kick --set side_spin=0
claim "the bank shot strikes from behind" gives 0 "Struck the right face" run bank_shot
claim "the turret never misses" test "$("$lob" run turret | grep -c ': hit')" = 3
finish
