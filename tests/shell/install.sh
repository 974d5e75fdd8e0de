#!/usr/bin/env bash
# Each way to install, away from the checkout. The argument is the program, in its build folder.
source=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/shell/check.sh
source "$(dirname "$0")/check.sh"
build=$(dirname "$lob")
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

# 20 m/s at 45° under 10 m/s² carries 40 m.
echo 'print(("%.9f m"):format(require("lob").fly { speed = 20, angle = 45, gravity = 10 }.range))' >throw.lua
throws() { [[ $("$@" throw.lua 2>err) == "40.000000000 m" ]]; }
quietly() { "$@" >out 2>err; }
module_throws() { LUA_CPATH="$1/lib/lua/5.4/?.so" throws lua5.4; }
needs_no_window() { ldd "$1/lib/lua/5.4/lob.so" >out && ! grep -qi -e sdl -e libedit out; }
completes() {
  # shellcheck source=/dev/null
  source "$1/share/bash-completion/completions/lob"
  COMP_WORDS=(lob render --fp) COMP_CWORD=2
  _lob lob --fp
  [[ ${COMPREPLY[*]} == --fps ]]
}

check_prefix() {
  claim "$1: the program throws" throws "$1/bin/lob" run
  claim "$1: so does the module" module_throws "$PWD/$1"
  claim "$1: which needs no SDL" needs_no_window "$1"
  claim "$1: an example runs" quietly "$1/bin/lob" run "$1/share/lob/examples/basketball.lua"
  claim "$1: the man page has the flags" grep -qF -- --time-limit <(MANWIDTH=200 man --warnings -l "$1/share/man/man1/lob.1" 2>err)
  claim "$1: and no warnings" test ! -s err
  claim "$1: bash completes a flag" completes "$1"
  claim "$1: the desktop entry is valid" quietly desktop-file-validate "$1/share/applications/lob.desktop"
  claim "$1: the type definitions are there" grep -q "class lob.World" "$1/share/lob/types/lob.lua"
}

# A repository of the files as they are now, committed or not.
git init -q origin
(cd "$source" && tar -c --exclude=./build --exclude=./.git .) | tar -x -C origin
git -C origin add -A
git -C origin -c user.name=test -c user.email=test commit -q -m "The files"

git clone -q "file://$PWD/origin" clone
quietly cmake -S clone -B clone/build -DCMAKE_BUILD_TYPE=None && quietly cmake --build clone/build --parallel 2
claim "a clone builds and installs" quietly cmake --install clone/build --prefix "$PWD/prefix"
rm -rf clone
check_prefix prefix

claim "CPack makes a .deb" quietly cpack --config "$build/CPackConfig.cmake" -B "$PWD/package"
claim "that asks for SDL" grep -q libsdl2 <(dpkg-deb --field package/lob_*.deb Depends)
dpkg-deb --extract package/lob_*.deb root
check_prefix root/usr

sed "s|git+file://.|git+file://$PWD/origin|" origin/lob-dev-1.rockspec >lob-dev-1.rockspec
claim "LuaRocks builds the module from a git URL" quietly env HOME="$PWD" luarocks --lua-version 5.4 --tree "$PWD/rocks" install lob-dev-1.rockspec
rm -rf origin
claim "and it throws" module_throws "$PWD/rocks"
claim "alone" test ! -e rocks/bin/lob
finish
