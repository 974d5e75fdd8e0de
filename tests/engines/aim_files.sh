#!/usr/bin/env bash
# Usage: aim_files.sh LOB. Lays out a project for each engine round what `lob code` prints.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
lob=$(realpath "$1")
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
cd "$HOME"
mkdir love unity flat own bullet

"$lob" code love >love/aim.lua
cp "$here/love_main.lua" love/main.lua
echo 'function love.conf(t) for _, name in ipairs { "window", "graphics", "audio", "joystick" } do t.modules[name] = false end end' >love/conf.lua

"$lob" code unity >unity/Aim.cs
mcs -warnaserror -out:unity/run.exe unity/Aim.cs "$here/Unity.cs"

for project in flat own bullet; do
  "$lob" code godot >$project/aim.gd
  cp "$here/run.gd" $project
  printf '[application]\nconfig/name="%s"\n[physics]\n' $project >$project/project.godot
done
echo '3d/physics_engine="GodotPhysics"' >>own/project.godot

"$lob" run --trust "$here/aim_files.lua" "${@:2}"
