#!/usr/bin/env bash
# The script guard, the limits, and Ctrl-C. Scripts are in class/ and run from desk/; private/ is neither.
# shellcheck source=tests/shell/check.sh
source "$(dirname "$0")/check.sh"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

mkdir -p class/.git class/data classy desk private
for file in private/notes.lua classy/notes.lua class/.git/notes.lua class/.notes class/data/open.lua; do
  echo 'return "read"' >"$file"
done
convert -size 2x2 xc:red private/photo.png
ln -s ../private/notes.lua class/link.lua
ln -s ../private class/door
ln -s ../private/new.txt class/dangling
ln -s data/open.lua class/alias.lua
lua5.4 -e 'io.open("class/compiled.lua", "wb"):write(string.dump(load "return 1")):close()'
cd desk || exit 1

# script STATUS TEXT CODE FLAGS...
script() {
  echo "local lob = require 'lob' $3" >../class/s.lua
  gives "$1" "$2" run ../class/s.lua "${@:4}"
}

while read -r code; do
  claim "refused: $code" script 1 "--trust" "$code"
  claim "with its line" grep -q "s.lua:1:" err
done <<'END'
os.execute "true"
io.popen "true"
package.loadlib("../private/none.so", "*")
os.tmpname()
io.open "../private/notes.lua"
io.open "../classy/notes.lua"
io.open("../private/new.txt", "w")
io.open "../class/.notes"
io.open "../class/.git/notes.lua"
io.open(".profile", "w")
io.open "../class/data/../../private/notes.lua"
io.open "../class/link.lua"
io.open "../class/door/notes.lua"
io.open("../class/dangling", "w")
io.lines "../private/notes.lua"
io.input "../private/notes.lua"
io.output "../private/new.txt"
os.remove "../private/notes.lua"
os.rename("../private/notes.lua", "mine")
os.rename("../class/data/open.lua", "../private/new.txt")
os.rename("../class/data", "../class/moved")
dofile "../private/notes.lua"
loadfile "../private/notes.lua"
require "link"
package.path = "../private/?.lua" require "notes"
package.loaded.io.open "../private/notes.lua"
lob.read "../private/notes.lua"
lob.sound "link.lua"
lob.image "door/photo.png"
lob.world():box { image = "../private/photo.png" }
lob.sweep({ speed = 1 }):csv "../private/new.txt"
lob.plot { x = { 1, 2 }, y = { 1, 2 }, file = "../private/new.svg" }
debug.getregistry()
debug.getupvalue(io.open, 1)
debug.getupvalue(getmetatable(lob.solve { to = { 1, 0 } }).__tostring, 1)
debug.setmetatable(lob.vec(1, 2), {})
debug.setuservalue(lob.world(), 1)
debug.getlocal(2, 1)
debug.sethook()
END
claim "nothing private was made or changed" test "$(echo ../private/* .[a-z]*)" = "../private/notes.lua ../private/photo.png .[a-z]*"
claim "the library's inner modules are not there" script 1 "module 'lob.system' not found" 'require "lob.system"'
claim "the methods of files are sealed" script 0 "string" 'print(type(getmetatable(io.stdout)))'
claim "a binary chunk is not loaded" script 1 "binary chunk" 'assert(load(string.dump(function() end), "x", "b"))'
claim "nor required" script 1 "binary chunk" 'require "compiled"'
claim "nor done" script 1 "binary chunk" 'dofile "../class/compiled.lua"'
claim "nor run" gives 1 "binary chunk" run ../class/compiled.lua

claim "its own folder is open" script 0 "read read" 'print(dofile "../class/data/open.lua" .. " " .. require "alias")'
claim "and the working directory" script 0 "kept" \
  'io.open("a", "w"):write("kept"):close() assert(os.rename("a", "./b")) print(io.lines "b"()) assert(os.remove "b")'
claim "a missing file is still just missing" script 0 "No such file" 'print(io.open "none/such")'
claim "the rest of Lua's library stays" script 0 "x 7 stack traceback" \
  'local x = load("return y", "c", "t", { y = 7 })() print(table.concat({ debug.getlocal(1, 2) }, " ") .. " " .. debug.traceback())'
claim "and so do its errors' lines" script 1 "s.lua:1: cannot resume dead" 'local once = coroutine.wrap(os.time) once() once()'
claim "changing that library does not upset lob's" script 0 "shot:" 'table.move, math.max, io.open = nil print(lob.solve { to = { 3, 0 } })'
claim "a file named by a flag may be anywhere" script 0 "" 'lob.record { a = 1 }' --csv ../classy/rows.csv
claim "--trust lifts the guard" script 0 "read 1 ran" \
  'print(require "link" .. " " .. load(string.dump(load "return 1"))() .. " " .. io.popen("echo ran"):read())' --trust

while read -r code; do
  claim "the time limit ends: $code" script 1 "time limit of 0.2 s" "local function loop() while true do end end $code" --time-limit 0.2
done <<'END'
loop()
while true do pcall(loop) end
while true do xpcall(loop, loop) end
while true do coroutine.resume(coroutine.create(loop)) end
while true do pcall(coroutine.wrap(function() pcall(coroutine.wrap(loop)) end)) end
local x <close> = setmetatable({}, { __close = loop }) loop()
setmetatable({}, { __gc = loop }) collectgarbage()
kept = setmetatable({}, { __gc = loop })
error(setmetatable({}, { __tostring = loop }))
string.rep("a", 60):find(string.rep("a*", 30) .. "b")
pcall(lob.fly, { force = loop }) print "outlasted"
local world = lob.world() world:every(1e-9, os.time) world:run(1e9)
local world = lob.world() world:ground() world:sphere { pos = { 0, 1 }, bounce = 1, trail = 0 } world:box { kind = "static" }:predict { duration = 1e9 }
lob.sweep { speed = lob.span(1, 900, 1e7), angle = 80, drag = 9, mass = 0.01 }
END
claim "and names the line" script 1 "s.lua:1: stopped at the time limit" 'repeat until false' --time-limit 0.2
while read -r code; do
  claim "the memory limit ends: $code" script 1 "memory limit of 64 MB" "$code" --memory-limit 64
done <<'END'
local list = {} while true do pcall(function() list[#list + 1] = { list } end) end
pcall(string.rep, "x", 1e9) print "outlasted"
local world = lob.world() for i = 1, 4e5 do world:sphere { pos = { i, 0 } } end print "outlasted"
END
claim "nothing outlasts it" test ! -s out
claim "garbage does not count" script 0 "done" 'for i = 1, 3e6 do local _ = { i } end print "done"' --memory-limit 1000
claim "the limit is 2048 MB unless given" script 1 "2048 MB" 'lob.sweep { speed = lob.span(1, 2, 5e7) }'
echo 'local n = require("lob").param("n", 1) while n == 2 do end require("lob").record { twice = 2 * n }' >loop.lua
echo 'local lob = require "lob" lob.record { n = lob.param("n", 0), ran = pcall(os.execute, "true") }' >starts.lua
claim "each run of a sweep is guarded" test "$("$lob" sweep starts.lua --vary n=1:8:8 --jobs 1 | grep -c false)" = 8
claim "each run of a sweep has its own limit" gives 1 "n=2: loop.lua:1: stopped" sweep loop.lua --vary n=1:3:3 --time-limit 0.3
claim "and the others are kept" test "$(xargs <out)" = "n,twice 1,2 3,6"
claim "the prompt goes on after a limit" gives 1 "time limit" repl --time-limit 0.2 < <(printf 'while true do end\n6 * 7\n')
claim "to its next line" grep -q 42 out
claim "too many rows are refused" script 1 "at most 50000000 rows" 'lob.sweep { speed = lob.span(1, 2, 1e4), angle = lob.span(1, 2, 1e4) }'
claim "too large a picture is refused" gives 2 "to 8192" render loop.lua -o big.png --size 9000x100
printf 'P5 9000 1 255 ' >wide.pgm
claim "too large an image is refused" script 1 "more than 8192" 'lob.image "wide.pgm"'
truncate -s 70M big.csv
claim "too large a data file is refused" gives 1 "larger than 64 MB" fit big.csv
claim "or replay" gives 1 "larger than 64 MB" run loop.lua --replay big.csv

# interrupt FILE ARGUMENTS...: Ctrl-C, once the command has begun to write FILE over an older one.
interrupt() {
  echo old >"$1"
  "$lob" "${@:2}" >out 2>err &
  eventually compgen -G "$1.*~" >/dev/null
  kill -INT $!
  wait $!
  (($? == 130)) && [[ $(echo "$1"*) == "$1" && $(<"$1") == old ]]
}
echo 'local world = require("lob").world() world:sphere {} world:run(100)' >fall.lua
echo 'require("lob").sweep { speed = require("lob").span(1, 9, 3e6), angle = 9 }:csv "rows.csv"' >rows.lua
claim "Ctrl-C leaves no half-written film" interrupt fall.gif render fall.lua -o fall.gif
claim "nor half a table" interrupt rows.csv run rows.lua
finish
