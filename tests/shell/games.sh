#!/usr/bin/env bash
# Replays, sounds and `lob new`, with no display.
replays=$(realpath "$(dirname "$0")/../replays")
# shellcheck source=tests/shell/check.sh
source "$(dirname "$0")/check.sh"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

# Each was recorded in the window, with the game as it was in 0.1.0. What it must print follows from the game's rules.
claim "a replay in which a tower falls plays to its end" "$lob" run "$replays/slingshot.lua" --replay "$replays/slingshot.txt"
sed 's/,1\.3359375,/,1.45,/g' "$replays/slingshot.txt" >flatter.txt # that stone clips the roof; this one goes through
claim "a stone through the tower clears the level" gives 0 "Level 1 cleared" run "$replays/slingshot.lua" --replay flatter.txt
claim "an enemy of perfect skill wins the duel" gives 0 "You lose." run "$replays/duel.lua" --replay "$replays/duel.txt"
claim "the hint scores its ten points" gives 0 "Round 1: the right face, for 10 points" run "$replays/trick_shot.lua" --replay "$replays/trick_shot.txt"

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

# The map was exported by Tiled 1.8. Its tiles are 8 pixels a side, with a margin of 1 and a spacing of 2.
cp "$replays/../maps/"*.lua .
convert -size 8x8 xc:red xc:lime \( xc:blue -fill white -draw 'rectangle 0,0 3,3' \) -bordercolor none -border 1 +append tiles.png
cat >map.lua <<'END'
local lob = require "lob"
local world = lob.world()
local map = lob.map(lob.param("file", "level.lua"), { world = world })
lob.game { background = map.background }
lob.camera { center = { 3, 2 }, width = 6 }
local heights = {}
for i, x in ipairs { 0.5, 1.25, 2.25, 4.5 } do
  local found = world:raycast({ x, 2.2 }, { 0, -1 })
  heights[i] = found and ("%.2f"):format(found.point.y) or "hole"
end
local ramp, start = map.named.ramp, map.named.start
print(table.concat(heights, " "), #map.bodies, start.class, start.pos, ramp.rot, map.named.goal.class, map.named.ball.body.bounce)
END
wanted=$'1.00 1.25 1.75 hole\t6\tspawn\t(3.5, 2.5, 0)\t-30.0\tflag\t0.5'
claim "a Tiled map has its collision shapes, flipped with their tiles, and its objects" gives 0 "$wanted" render map.lua -o map.png --size 600x400
claim "and so has one whose tileset is apart" gives 0 "$wanted" run map.lua --set file=apart.lua
corners=$(for place in "25 25" "175 25" "225 75" "375 25" "525 25" "50 350" "450 350"; do colour_at map.png "${place% *}" "${place#* }"; done)
claim "its tiles are drawn flipped, on its background" test "$corners" = FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF0000102030
sed 's/\["solid"\] = true/["Solid"] = "true"/' level.lua >worded.lua
claim "a property may be text, in any case" gives 0 "$wanted" run map.lua --set file=worded.lua
sed 's/\["solid"\] = true/["solid"] = "false"/' level.lua >worded.lua
claim "and false is then false" gives 0 $'hole\t5' run map.lua --set file=worded.lua
sed 's/\["solid"\] = true/["kind"] = "loose"/' level.lua >worded.lua
claim "a bad property is placed" gives 1 "the object ramp of the layer" run map.lua --set file=worded.lua
sed '/name = "goal"/,/properties/ { s/gid = 3/gid = 2/; s/width = 8/width = 16/; s/{}/{ solid = true }/ }' level.lua >wedge.lua
echo 'local lob = require "lob" local world = lob.world() lob.map("wedge.lua", { world = world })
print(("%.3f"):format(world:raycast({ 5.5, 9 }, { 0, -1 }).point.y))' >probe.lua
# With its group's offset, the wedge rises from (5, 3) to (7, 4).
claim "a tile object has its tile's shape, stretched" gives 0 3.250 run probe.lua
rm t.lua
claim "a missing tileset is named" gives 1 "export that as t.lua" run map.lua --set file=apart.lua
sed 's/encoding = "lua"/encoding = "base64"/' level.lua >packed.lua
claim "so is a layer's format" gives 1 "Tile Layer Format" run map.lua --set file=packed.lua
echo 'print "ran" return {}' >code.lua
claim "a map can call nothing" gives 1 "damaged" run map.lua --set file=code.lua

cat >sprites.lua <<'END'
local lob = require "lob"
local atlas = lob.image("tiles.png", { smooth = false })
for i, looks in ipairs { {}, { flip = "x" }, { flip = "y" }, { rot = -90 }, { rot = 45, size = { 3000, 3000 }, behind = true } } do
  looks.image, looks.crop, looks.screen, looks.pos, looks.size = atlas, { 21, 1, 8, 8 }, true, { 100 * i - 50, 50 }, looks.size or { 100, 100 }
  lob.draw(looks)
end
END
"$lob" render sprites.lua -o sprites.png --size 1200x800 >out
corners=$(for place in "25 25" "175 25" "225 75" "375 25" "75 75"; do colour_at sprites.png "${place% *}" "${place#* }"; done)
claim "a sprite is cropped, flipped and turned, however large" test "$corners" = FFFFFFFFFFFFFFFFFFFFFFFF0000FF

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
