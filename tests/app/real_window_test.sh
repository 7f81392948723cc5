#!/usr/bin/env bash
# Drives the real program with real keys under Xvfb, kills it, and gets the work back.
# usage: xvfb-run real_window_test.sh BIN_DIR PATTERNS_DIR
set -euo pipefail
bin=$1 patterns=$2 home=$(mktemp -d) viewer=
export XDG_CONFIG_HOME=$home/config XDG_DATA_HOME=$home/data XDG_RUNTIME_DIR=$home QT_QPA_PLATFORM=xcb
unset DBUS_SESSION_BUS_ADDRESS QT_QPA_PLATFORMTHEME XDG_CURRENT_DESKTOP
openbox --sm-disable &>/dev/null &
manager=$!
trap 'kill $manager $viewer 2>/dev/null; rm -rf "$home"' EXIT

wait_until() {
  for _ in $(seq 600); do
    "$@" &>/dev/null && return
    sleep 0.1
  done
  echo "never happened: $* (title: $(xdotool getactivewindow getwindowname))" >&2
  exit 1
}
title_is() { [[ $(xdotool getactivewindow getwindowname) == "$1"* ]]; }
has_recovery_copy() { compgen -G "$XDG_DATA_HOME/lifescope/recovery/*.mc"; }
launch() {
  "$bin/lifescope" &
  viewer=$!
  wait_until title_is "Untitled "
}
# answer KEY DIALOG TEXT TITLE_AFTERWARDS
answer() {
  xdotool key "$1"
  wait_until title_is "$2"
  xdotool type "$3"
  xdotool key Return
  wait_until title_is "$4"
}

wait_until xdotool get_num_desktops
launch
answer ctrl+o "Open Pattern" "$patterns/sir-robin.rle" "sir-robin.rle "
answer ctrl+g "Go to Generation" 1e12 "sir-robin.rle "
xdotool key space space BackSpace
# Generation 10^12 + 1 has 291 cells; the click adds one, far from them.
xdotool mousemove --window "$(xdotool getactivewindow)" 90 300 click 1
wait_until title_is "sir-robin.rle*"
wait_until has_recovery_copy
kill -KILL "$viewer"
wait "$viewer" 2>/dev/null || true

launch
xdotool key alt+o
wait_until title_is "Sir Robin*"
answer ctrl+s "Save Pattern" "$home/rescued.mc" "rescued.mc "
xdotool key ctrl+q
wait "$viewer"
"$bin/lifescope-cli" info "$home/rescued.mc" --json | tee /dev/stderr |
  grep -q '"generation":"1000000000001","population":"292"'
if has_recovery_copy; then exit 1; fi

{ env -u DISPLAY "$bin/lifescope" || true; } 2>&1 | grep "cannot open a display"
