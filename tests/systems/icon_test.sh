#!/usr/bin/env bash
# Starts the viewer on the present display, and fails unless its window has an icon. Qt draws none,
# and says nothing, if its SVG plugin is missing. The display must have no window manager, which
# would supply an icon of its own.
# usage: icon_test.sh COMMAND...
set -euo pipefail
scratch=$(mktemp -d)
XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch "$@" &
viewer=$!
trap 'kill $viewer; wait $viewer || true; rm -rf "$scratch"' EXIT
window=$(timeout 120 xdotool search --sync --onlyvisible --name Lifescope | sed -n 1p)
pixels=$(xprop -id "$window" -notype 32c _NET_WM_ICON | tr ',' '\n' | sort -u | wc -l)
# A blank icon has one colour.
((pixels > 8)) || { echo "The window has no icon." >&2 && exit 1; }
echo "The window has an icon."
