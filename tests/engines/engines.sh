#!/usr/bin/env bash
# Usage: engines.sh LOB PEER. Godot writes settings under the home folder, so it is given one of its own.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
cd "$HOME"
"$1" run --trust "$here/engines.lua" --set peer="$2" --set folder="$here"
