#!/usr/bin/env bash
# Measures the client in software at 1280 by 720. Needs xvfb and xdotool.
# usage: bench/frames.sh [PROGRAM]
set -euo pipefail

program=$(realpath "${1:-build/release/phalanx}")
if [[ -z ${PHALANX_OWN_DISPLAY:-} ]]; then
  PHALANX_OWN_DISPLAY=1 LIBGL_ALWAYS_SOFTWARE=1 \
    exec xvfb-run -a -s '-screen 0 1280x720x24' "$0" "$program"
fi
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
export XDG_CONFIG_HOME=$folder XDG_DATA_HOME=$folder

# Two blocks of COLUMNS by ROWS that charge each other.
battle() {
  local columns=$1 rows=$2
  local width=$((columns * 48)) depth=$((rows * 48))
  local middle=$((800 + depth / 2)) right=$((800 + width + 600))
  cat <<TOML
rules = "massive"
player = [{}, {}]
map = { size = [$(((right + width + 800) / 32)), $(((depth + 1600) / 32))], fog = false }
unit = [
  { name = "a", type = "pikeman", owner = 0, at = [800, 800], count = $((columns * rows)), columns = $columns, spacing = [48, 48] },
  { name = "b", type = "pikeman", owner = 1, at = [$right, 800], count = $((columns * rows)), columns = $columns, spacing = [48, 48] },
]
command = [
  { tick = 0, player = 0, order = "attack_move", units = "a", at = [$((right + width)), $middle] },
  { tick = 0, player = 1, order = "attack_move", units = "b", at = [800, $middle] },
]
TOML
}

# Runs the program with the other arguments, and presses KEY in its window.
measure() {
  local title=$1 key=$2
  shift 2
  "$program" "$@" --frame-times >/dev/null 2>"$folder/said" &
  timeout 30 xdotool search --sync --onlyvisible --name Phalanx windowfocus sleep 1 key "$key" || :
  wait $! || { cat "$folder/said" >&2; exit 1; }
  echo "$title: $(tail -n 1 "$folder/said")"
}

"$program" run skirmish --bots all --ticks 4400 --record "$folder/skirmish.phx" >/dev/null
battle 50 100 >"$folder/10000.toml"
battle 200 250 >"$folder/100000.toml"

measure "skirmish, a grown base" BackSpace \
  replay watch "$folder/skirmish.phx" --seat 0 --from 4000 --ticks 4400
measure "10,000 units, whole map" Home play "$folder/10000.toml" --ticks 400
measure "100,000 units, whole map" Home play "$folder/100000.toml" --ticks 400
