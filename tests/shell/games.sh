#!/usr/bin/env bash
# Replays, sounds and `lob new`, with no display.
replays=$(realpath "$(dirname "$0")/../replays")
# shellcheck source=tests/shell/check.sh
source "$(dirname "$0")/check.sh"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

# Each was recorded in the window. What it must print follows from the game's rules.
claim "a replay in which a tower falls plays to its end" "$lob" run games/slingshot --replay "$replays/slingshot.txt"
sed 's/,1\.3359375,/,1.45,/g' "$replays/slingshot.txt" >flatter.txt # that stone clips the roof; this one goes through
claim "a stone through the tower clears the level" gives 0 "Level 1 cleared" run games/slingshot --replay flatter.txt
claim "an enemy of perfect skill wins the duel" gives 0 "You lose." run games/duel --replay "$replays/duel.txt"
claim "the hint scores its ten points" gives 0 "Round 1: the right face, for 10 points" run games/trick_shot --replay "$replays/trick_shot.txt"

cat >input.lua <<'END'
local lob = require "lob"
local world = lob.world { gravity = 0 }
world:box { pos = { 2, 0 }, vel = { 1, 0 }, name = "crate" }
lob.on("press", function(pointer) print(world.time, world:pick(pointer), lob.down "mouse left") end)
lob.on("key", function(event) print(event.key, lob.down "pad a", lob.axis "leftx", lob.axis "wheel", lob.param("n", 1)) end)
END
cat >input.txt <<'END'
lob replay 1
set name="n" value=4
frames count=4 advance=0.25 dt=0.25
press button="left" x=1 y=1 dx=0 dy=0 width=9 height=9 pos=3,0,0 origin=3,0,9 direction=0,0,-1
axis name="leftx" value=-0.5
wheel amount=2
key key="pad%20a"
end
END
claim "a replay's click comes at its time, and picks a body" gives 0 $'1.0\tcrate\ttrue' run input.lua --replay input.txt
claim "a controller's buttons and axes are events and state" gives 0 $'pad a\ttrue\t-0.5\t2\t4' run input.lua --replay input.txt
"$lob" render input.lua --replay input.txt -o input.gif --fps 4 --size 200x100 >out
claim "a replay makes a GIF" test "$(identify input.gif | wc -l)" -ge 5

damaged() { sed "$1" input.txt >damaged.txt && gives 1 "damaged.txt, line $2" run input.lua --replay damaged.txt; }
claim "a missing replay is named" gives 1 "nothing.txt" run input.lua --replay nothing.txt
claim "a replay cut short is refused" damaged '/^end/d' "7: it stops short"
claim "a later version is refused" damaged 's/replay 1/replay 2/' "1: it is a version 2"
claim "a bad number is refused" damaged 's/count=4/count=4x/' "3: can't read"
claim "a missing field is refused" damaged 's/ pos=3,0,0//' "4: press needs a proper pos"

# 8 kHz, 8 bits, four samples.
printf 'RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\4\0\0\0\x80\xff\x80\0' >tick.wav
head -c 45 tick.wav >torn.wav
echo 'local lob = require "lob" lob.sound(lob.param("file", "tick.wav")):play() print "played"' >sound.lua
claim "a sound is silent without a device" gives 0 played run sound.lua
claim "a damaged sound is named" gives 1 "sound.lua:1: sound: can't read torn.wav" run sound.lua --set file=torn.wav
claim "a missing sound is named" gives 1 "none.wav" run sound.lua --set file=none.wav

claim "new makes a folder" gives 0 "lob toss/main.lua" new toss
claim "whose script runs" gives 0 "shot: " run toss/main.lua
claim "with the type definitions" grep -q "class lob.World" toss/.lob/lob.lua
claim "new leaves an existing folder alone" gives 1 "exists" new toss
finish
