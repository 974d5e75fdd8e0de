#!/usr/bin/env bash
# Every lob command in the manual's shell blocks runs, and every link between its pages leads somewhere.
source=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/shell/check.sh
source "$(dirname "$0")/check.sh"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

cp -r "$source/tests" .
cat >throw.lua <<'END'
local lob = require "lob"
local gravity = lob.planets[lob.param("planet", "earth")]
lob.record { range = lob.fly { speed = lob.param("speed", 10), angle = 45, gravity = gravity }.range }
END
awk 'BEGIN { print "t,x,y"; for (t = 0; t < 1; t += 0.1) print t "," 3 * t - t * t / 9 "," 5 * t - 4.9 * t * t }' >toss.csv
runs() { HOME=$folder PATH=$(dirname "$lob"):$PATH bash -o pipefail -c "$1" >out 2>err </dev/null; }

while read -r line; do
  claim "$line" runs "$line"
done < <(sed -n '/^...sh$/,/^...$/p' "$source"/README.md "$source"/docs/*.md | grep -E '^(parallel .*)?lob ')

for page in "$source"/README.md "$source"/docs/*.md; do
  while read -r link; do
    claim "$page links to $link" test -e "$(dirname "$page")/$link"
  done < <(grep -oP '\]\(\K[^)#:]+(?=[)#])' "$page")
done
finish
