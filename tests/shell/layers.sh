#!/usr/bin/env bash
# Includes point up this list only, each outside library stays in its own layers, and no Lua modules require each other
# in a circle.
cd "$(dirname "$0")/../../core" || exit 1
engine=(math flight aim collide solver model dynamics world)
layers=(platform "${engine[@]}" draw bind app)
status=0

fail() {
  echo "FAILED $1"
  status=1
}

# forbid REASON PATTERN FOLDER...
forbid() {
  if grep -rnE "$2" "${@:3}"; then fail "$1"; fi
}

for i in "${!layers[@]}"; do
  forbid "${layers[i]} includes by a relative path" '#include "\.\./' "${layers[i]}"
  for later in "${layers[@]:i+1}"; do
    forbid "${layers[i]} includes $later" "#include \"$later/" "${layers[i]}"
  done
done
[[ $(printf '%s/\n' "${layers[@]}" | sort) == "$(printf '%s\n' */)" ]] || fail "a folder is in no layer"

standard='(assert|ctype|errno|float|inttypes|limits|locale|math|setjmp|std[a-z]+|string)\.h'
libraries='(immintrin|cminpack|libqhull_r/[a-z_]+|lua|lauxlib|lualib|lopcodes|SDL[a-z_]*|stb_[a-z_]+|gif_lib|fribidi)\.h|lvm\.c'
if grep -rn '#include <' "${layers[@]:1}" | grep -vE "#include <($standard|$libraries)>"; then
  fail "system headers are only for platform"
fi
if grep -n '#include <' platform/*.h | grep -vE "#include <$standard>"; then
  fail "platform's own headers must suit any system"
fi
forbid "POSIX calls are only for platform" '\b(realpath|fileno|fdopen|popen|mkstemp|fork)\(' "${layers[@]:1}"
forbid "Lua is only for bind and app" '#include <(lua|lauxlib)' platform "${engine[@]}" draw
forbid "SDL is only for draw and app" '#include <SDL' platform "${engine[@]}" bind
if grep -rnE '#include (<SDL|"[a-z]+/desktop/)' --exclude-dir=desktop .; then fail "SDL is only for the desktop"; fi
if grep -rnE '#include (<emscripten|"[a-z]+/web/)' --exclude-dir=web .; then fail "the page is only for the web"; fi
forbid "the module must not draw" '#include "draw/' bind
forbid "the module has no fonts and no prompt" '#include "platform/(font_lookup|line_editor)' "${engine[@]}" bind
forbid "the core never prints or exits" '\b(printf|puts|exit|abort)\(|\bstd(out|err)\b' "${engine[@]}" draw
forbid "the solver knows no world" '\bWorld' solver

# Each line is a module and one that it requires, at its top or inside a function.
requires() {
  grep -roE "require[ (]*[\"']lob[a-z_.]*" lob |
    sed -E "s/\.lua:require[ (]*[\"']/ /; s,/,.,g; s/ lob$/ lob.init/"
}
cd ../scripts || exit 1
[[ $(requires) == *"lob.init lob.session"* ]] || fail "no requires were found"
requires | tsort >/dev/null || fail "Lua modules require each other in a circle"
exit $status
