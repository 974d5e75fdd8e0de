# shellcheck shell=bash
# What the shell tests share. They run in an empty folder, with the program's path as their argument.
lob=$(realpath "$1")
export lob
folder=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$folder"' EXIT
cd "$folder" || exit 1
passed=0 failed=0

# claim TEXT COMMAND...
claim() {
  if "${@:2}"; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    echo "FAILED $1"
    tail -qn 2 out err 2>/dev/null
  fi
}

eventually() {
  for _ in $(seq 200); do
    "$@" && return 0
    sleep 0.1
  done
  return 1
}

# gives STATUS TEXT ARGUMENTS...: TEXT is on standard output if the status is 0, and on standard error if not.
gives() {
  "$lob" "${@:3}" >out 2>err
  (($? == $1)) && [[ $(<"$( (($1 == 0)) && echo out || echo err)") == *"$2"* ]]
}

# colour_at PICTURE X Y, as RRGGBB
colour_at() {
  convert "$1" -alpha off -depth 8 -format "%[hex:p{$2,$3}]" info:
}

finish() {
  echo "$passed passed, $failed failed"
  ((failed == 0))
}
