#!/usr/bin/env bash
# Includes point up this list only, and each outside library stays in its own layers.
cd "$(dirname "$0")/../../core" || exit 1
layers=(platform math flight aim collide solver model dynamics world draw bind app)
status=0

# forbid REASON PATTERN FOLDER...
forbid() {
  if grep -rnE "$2" "${@:3}"; then
    echo "FAILED $1"
    status=1
  fi
}

for i in "${!layers[@]}"; do
  for later in "${layers[@]:i+1}"; do
    forbid "${layers[i]} includes $later" "#include \"(\.\./|$later/)" "${layers[i]}"
  done
done
forbid "Lua is only for bind and app" '#include <(lua|lauxlib)' "${layers[@]:0:6}"
forbid "SDL is only for draw and app" '#include <SDL' "${layers[@]:0:5}" bind
forbid "the module must not draw" '#include "draw/' bind
forbid "the core never prints or exits" '\b(printf|puts|exit|abort)\(|\bstd(out|err)\b' "${layers[@]:0:6}"
[[ $(printf '%s/\n' "${layers[@]}" | sort) == "$(printf '%s\n' */)" ]] || { echo "FAILED a folder is in no layer" && status=1; }
exit $status
