#!/usr/bin/env bash
# Drives the real program with real keys, mouse and signals under Xvfb.
# usage: xvfb-run real_window_test.sh BIN_DIR PATTERNS_DIR [SCENARIO...]
set -euo pipefail
bin=$1 patterns=$2 scratch=$(mktemp -d) viewer=
shift 2
export XDG_RUNTIME_DIR=$scratch QT_QPA_PLATFORM=xcb LC_ALL=C.UTF-8
# GTK must not start a session bus, or look for services on the user's.
export DBUS_SESSION_BUS_ADDRESS=disabled: NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory
unset QT_QPA_PLATFORMTHEME XDG_CURRENT_DESKTOP
openbox --sm-disable --startup "touch $scratch/ready" &>/dev/null &
manager=$!
trap 'kill $manager; kill -KILL $viewer 2>/dev/null || true; rm -rf "$scratch"' EXIT

fail() {
  echo "$scenario: $* (title: $(xdotool getactivewindow getwindowname))" >&2
  exit 1
}
wait_until() {
  for _ in $(seq 1200); do
    "$@" &>/dev/null && return
    sleep 0.05
  done
  fail "never happened: $*"
}
title_is() { [[ $(xdotool getactivewindow getwindowname) == "$1"* ]]; }
recovery_copy() { compgen -G "$XDG_DATA_HOME/lifescope/recovery/*.mc"; }
# file_has FILE JSON
file_has() { "$bin/lifescope-cli" info "$1" --json | grep -q "$2" || fail "$1 lacks $2"; }
# launch TITLE COMMAND...
launch() {
  "${@:2}" &
  viewer=$!
  wait_until title_is "$1"
  # On a busy machine a window is called active before it takes clicks and keys.
  sleep 1
}
has_ended() { ! kill -0 "$viewer"; }
quit() {
  xdotool key ctrl+q
  wait_until has_ended
  wait "$viewer"
}
# click X Y, in the active window. Negative numbers count from the right and the bottom.
click() {
  local WINDOW X Y WIDTH HEIGHT SCREEN
  eval "$(xdotool getactivewindow getwindowgeometry --shell)"
  xdotool mousemove --window "$WINDOW" $(($1 < 0 ? WIDTH + $1 : $1)) $(($2 < 0 ? HEIGHT + $2 : $2)) click 1
}
# Qt's file dialog loses an Enter that comes as its completer gets the list of a folder.
enter_closes() {
  xdotool key Return
  for _ in $(seq 100); do
    title_is "$1" || return 0
    sleep 0.05
  done
  return 1
}
# answer KEY DIALOG TEXT TITLE_AFTERWARDS
answer() {
  xdotool key "$1"
  wait_until title_is "$2"
  xdotool type "$3"
  enter_closes "$2" || enter_closes "$2" || fail "Enter did not close $2"
  wait_until title_is "$4"
}

work_is_offered_after_a_kill() {
  launch "Untitled " "$bin/lifescope"
  answer ctrl+o "Open Pattern" "$patterns/sir-robin.rle" "sir-robin.rle "
  answer ctrl+g "Go to Generation" 1e12 "sir-robin.rle "
  xdotool key space space BackSpace
  # Generation 10^12 + 1 has 291 cells; the click adds one, far from them.
  click 90 300
  wait_until title_is "sir-robin.rle*"
  wait_until recovery_copy
  kill -KILL "$viewer"
  wait "$viewer" 2>/dev/null || true

  launch "Untitled " "$bin/lifescope"
  xdotool key alt+o
  wait_until title_is "Sir Robin*"
  answer ctrl+s "Save Pattern" "$home/rescued.mc" "rescued.mc "
  quit
  file_has "$home/rescued.mc" '"generation":"1000000000001","population":"292"'
  if recovery_copy; then fail "the copy outlived the save"; fi
}

a_signal_just_after_an_edit_leaves_a_copy() {
  local signal status
  for signal in TERM HUP INT; do
    # A shell starts its background commands with SIGINT ignored.
    launch "Untitled " env --default-signal "$bin/lifescope"
    click 300 300
    wait_until title_is "Untitled*"
    if [[ $signal == HUP ]]; then
      xdotool key ctrl+g
      wait_until title_is "Go to Generation"
    fi
    kill "-$signal" "$viewer"
    wait_until has_ended
    status=0
    wait "$viewer" || status=$?
    ((status == 128 + $(kill -l "$signal"))) || fail "SIG$signal gave exit status $status"
    recovery_copy >/dev/null || fail "SIG$signal left no copy"
    file_has "$(recovery_copy)" '"population":"1"'
    rm -r "$XDG_DATA_HOME"
  done
}

losing_the_display_leaves_a_copy() {
  launch "Untitled " "$bin/lifescope"
  click 300 300
  wait_until title_is "Untitled*"
  xdotool getactivewindow windowkill
  wait_until has_ended
  recovery_copy >/dev/null || fail "there is no copy"
  file_has "$(recovery_copy)" '"population":"1"'
}

launch_with_gtk() {
  dialog=
  launch "$1" env QT_QPA_PLATFORMTHEME=gtk3 "$bin/lifescope" "${@:2}"
}
# A dialog of GTK's may linger for a while after it has been answered.
new_dialog_is() {
  local window
  window=$(xdotool getactivewindow) && [[ $window != "$dialog" ]] &&
    [[ $(xdotool getwindowname "$window") == "$1"* ]] && dialog=$window
}
# GTK's dialog drops keys that come while it is still filling its list.
wait_for_gtk_dialog() {
  wait_until new_dialog_is "$1"
  sleep 1
}

gtk_asks_before_replacing_a_file() {
  echo '3o!' | tee "$home/precious.rle" "$home/precious.png" >"$home/open.rle"
  launch_with_gtk "open.rle " "$home/open.rle"
  local title
  for title in "Save Pattern" "Export Picture"; do
    if [[ $title == Save* ]]; then
      xdotool key ctrl+shift+s
    else
      xdotool key ctrl+e
      wait_until title_is "Picture Options"
      click -50 -28
    fi
    wait_for_gtk_dialog "$title"
    xdotool key ctrl+a type precious
    xdotool key Return
    wait_until title_is "Replace"
    xdotool key Escape
    wait_for_gtk_dialog "$title"
    xdotool key Escape
    wait_until title_is "open.rle "
  done
  quit
  [[ $(cat "$home"/precious.{rle,png}) == $'3o!\n3o!' ]] || fail "a file was replaced"
}

gtk_saves_in_the_chosen_format() {
  echo '3o!' >"$home/open.rle"
  launch_with_gtk "open.rle " "$home/open.rle"
  xdotool key ctrl+shift+s
  wait_for_gtk_dialog "Save Pattern"
  # This replaces the name but not the suggested ".rle". The list of formats is above the buttons.
  xdotool type chosen
  click -50 -70
  sleep 0.5
  xdotool key Down Return
  sleep 0.5
  click -50 -22
  wait_until title_is "chosen.mc "
  quit
  file_has "$home/chosen.mc" '"format":"macrocell"'
}

a_name_that_is_not_utf8_is_opened_and_saved() {
  local file=$home/$'caf\xe9.rle'
  echo '3o!' >"$file"
  launch "caf" "$bin/lifescope" "$file"
  click 90 300
  wait_until title_is "caf�.rle*"
  xdotool key ctrl+s
  wait_until title_is "caf�.rle "
  quit
  file_has "$file" '"population":"4"'
}

a_small_stack_limit_does_no_harm() {
  launch "glider.rle " prlimit --stack=$((256 << 10)) "$bin/lifescope" "$patterns/spaceships/glider.rle"
  answer ctrl+g "Go to Generation" 1e1199 "glider.rle "
  xdotool key space m
  answer ctrl+shift+s "Save Pattern" "$home/far.mc" "far.mc "
  quit
  file_has "$home/far.mc" '0001","population":"5"'
}

marks_are_drawn_run_and_saved() {
  printf 'x = 3, y = 1, rule = LifeHistory:T40,30\nCAA!\n' >"$home/marked.rle"
  launch "marked.rle " "$bin/lifescope" "$home/marked.rle"
  xdotool key 4
  click 450 300
  wait_until title_is "marked.rle*"
  xdotool key space ctrl+s
  wait_until title_is "marked.rle "
  [[ $(tail -n 1 "$home/marked.rle") == *D*DAB* ]] || fail "the marks were not saved"
  xdotool key alt+j
  wait_until title_is "marked.rle*"
  xdotool key ctrl+s
  wait_until title_is "marked.rle "
  quit
  grep -q 'x = 1, y = 3, rule = B3/S23:T40,30' "$home/marked.rle" || fail "History stayed on"
}

# These keys differ from older ones only by Shift or Ctrl, which only a real keymap can confuse.
two_tabs_are_built_by_key_and_both_recovered() {
  echo 'bo$2bo$3o!' >"$home/ship.rle"
  launch "ship.rle " "$bin/lifescope" "$home/ship.rle"
  xdotool key ctrl+a ctrl+c ctrl+space ctrl+space ctrl+space ctrl+space shift+Left ctrl+s
  wait_until grep -q 'Pos=0,1' "$home/ship.rle"
  xdotool key shift+Down ctrl+t ctrl+v
  wait_until title_is "Untitled "
  sleep 0.5
  # The second drop is in Xor mode, and a generation on.
  xdotool key Return shift+m ctrl+v
  sleep 0.5
  xdotool key space Return
  wait_until title_is "Untitled*"
  sleep 0.5
  kill "$viewer"
  wait_until has_ended
  launch "Untitled " "$bin/lifescope"
  xdotool key alt+o
  wait_until title_is "Untitled*"
  sleep 0.5
  answer ctrl+s "Save Pattern" "$home/one.rle" "one.rle "
  xdotool key ctrl+w
  wait_until title_is "Untitled*"
  answer ctrl+s "Save Pattern" "$home/two.rle" "two.rle "
  quit
  [[ $(tail -qn 1 "$home"/{one,two}.rle | sort | xargs) == 'bo$2bo$3o! bo$o$o$bo!' ]] || fail "$(cat "$home"/{one,two}.rle)"
}

a_changed_file_is_not_overwritten_unasked() {
  echo '3o!' >"$home/shared.rle"
  launch "shared.rle " "$bin/lifescope" "$home/shared.rle"
  click 90 300
  wait_until title_is "shared.rle*"
  echo '7o!' >"$home/shared.rle"
  xdotool key ctrl+s
  wait_until title_is "Lifescope"
  file_has "$home/shared.rle" '"population":"7"'
  xdotool key alt+o
  wait_until title_is "shared.rle "
  quit
  file_has "$home/shared.rle" '"population":"4"'
}

an_empty_clipboard_pastes_nothing() {
  printf '#C note\n3o!\n' >"$home/plain.rle"
  launch "plain.rle " "$bin/lifescope" "$home/plain.rle"
  xdotool key ctrl+v alt+5
  wait_until title_is "plain.rle "
  click -100 400
  xdotool key ctrl+v shift+Insert click 2
  xdotool key ctrl+End s ctrl+s
  wait_until grep -q '#C notes' "$home/plain.rle"
  quit
}

typing_in_the_details_leaves_the_cells_alone() {
  echo 'bo$2bo$3o!' >"$home/ship.rle"
  launch "ship.rle " "$bin/lifescope" "$home/ship.rle"
  xdotool key ctrl+a alt+5 type "my box"
  xdotool key Tab Tab ctrl+f ctrl+i ctrl+s
  wait_until grep -q '#N my box' "$home/ship.rle"
  quit
  [[ $(tail -n 1 "$home/ship.rle") == 'bo$2bo$3o!' ]] || fail "$(cat "$home/ship.rle")"
}

ctrl_c_ends_a_loop_unless_it_is_ignored() {
  # Bash goes on after Ctrl+C unless its command died of the signal.
  launch "Untitled " setsid env --default-signal bash -c '"$0"; touch "$1"' "$bin/lifescope" "$home/went_on"
  click 300 300
  wait_until title_is "Untitled*"
  kill -INT -- "-$viewer"
  wait_until has_ended
  [[ ! -e $home/went_on ]] || fail "the shell went on"
  file_has "$(recovery_copy)" '"population":"1"'
  rm -r "$XDG_DATA_HOME"

  launch "Untitled " env --ignore-signal=INT "$bin/lifescope"
  kill -INT "$viewer"
  answer ctrl+s "Save Pattern" "$home/alive.rle" "alive.rle "
  quit
}

a_pattern_too_large_for_its_grid_is_asked_about() {
  printf 'x = 9, y = 1, rule = B3/S23:T6,6\n9o!\n' >"$home/wide.rle"
  launch "Lifescope" "$bin/lifescope" "$home/wide.rle"
  xdotool key alt+g
  wait_until title_is "wide.rle "
  answer ctrl+shift+s "Save Pattern" "$home/whole.rle" "whole.rle "
  quit
  file_has "$home/whole.rle" '"population":"9"'
}

a_missing_display_is_explained() {
  { env -u DISPLAY "$bin/lifescope" || true; } 2>&1 | grep -q "cannot open a display" || fail "no message"
}

(($#)) || set -- work_is_offered_after_a_kill a_signal_just_after_an_edit_leaves_a_copy \
  losing_the_display_leaves_a_copy gtk_asks_before_replacing_a_file gtk_saves_in_the_chosen_format \
  a_name_that_is_not_utf8_is_opened_and_saved a_small_stack_limit_does_no_harm \
  marks_are_drawn_run_and_saved two_tabs_are_built_by_key_and_both_recovered \
  a_changed_file_is_not_overwritten_unasked \
  an_empty_clipboard_pastes_nothing \
  typing_in_the_details_leaves_the_cells_alone \
  ctrl_c_ends_a_loop_unless_it_is_ignored \
  a_pattern_too_large_for_its_grid_is_asked_about a_missing_display_is_explained
scenario=start
# Asking the X server would not do: it restarts whenever its last client leaves, which could cut off
# the window manager just as that is connecting.
wait_until test -e "$scratch/ready"
for scenario; do
  # GTK brings in many libraries with threads of their own, which ThreadSanitizer cannot see into,
  # and the sanitizer's own data overflows a small stack.
  [[ -z ${TSAN_OPTIONS:-} || ! $scenario =~ ^(gtk_|a_small_stack) ]] || continue
  home=$scratch/$scenario
  mkdir "$home"
  export XDG_CONFIG_HOME=$home/config XDG_DATA_HOME=$home/data XDG_CACHE_HOME=$home/cache
  "$scenario"
  echo "passed: $scenario"
done
