#!/usr/bin/env bash
# Tries the build for Windows in a fresh Wine prefix, which has nothing of MinGW's.
# usage: xvfb-run wine_test.sh WINDOWS_FOLDER ZIP INSTALLER CLI_TESTS [core|cli|signals|viewer|installer]...
set -euo pipefail
windows=$1 zip=$2 installer=$3 cli_tests=$4 scratch=$(mktemp -d)
shift 4
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset WINEPATH TMPDIR
openbox --sm-disable &>/dev/null &
manager=$!
trap 'wineserver -k || true; wineserver -w; kill $manager; rm -rf "$scratch"' EXIT

drive=$WINEPREFIX/drive_c
profile=$drive/users/$(id -un)
programs="$drive/Ünpacked here/Lifescope"
mkdir "$WINEPREFIX" "$scratch/bin"
wineserver -p
wineboot --init &>/dev/null
wine winecfg -v win10
unzip -q "$zip" -d "$(dirname "$programs")"
ln -s /usr/share/golly "$drive/Program Files/Golly"
printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$programs/lifescope-cli.exe" >"$scratch/bin/lifescope-cli"
chmod +x "$scratch/bin/lifescope-cli"
PATH=$scratch/bin:$PATH

fail() {
  echo "$scenario: $*" >&2
  import -window root "$windows/failure.png"
  exit 1
}
wait_until() {
  for _ in $(seq 300); do
    "$@" &>/dev/null && return
    sleep 0.1
  done
  fail "never happened: $*"
}
# Wine does not give the keys back when a file dialog closes.
activate() { xdotool search --onlyvisible --name "^$1" windowactivate --sync; }
# On a busy machine a window is called active before it takes keys.
await_window() { wait_until activate "$1" && sleep 2; }
# answer KEY DIALOG TEXT TITLE_AFTERWARDS
answer() {
  xdotool key "$1"
  await_window "$2"
  xdotool key Home shift+End
  xdotool type "$3"
  xdotool key Return
  await_window "$4"
}
has_no_window() { ! xdotool search --onlyvisible --name Lifescope; }
quit() { xdotool key ctrl+q && wait_until has_no_window; }
# file_has FILE JSON
file_has() { lifescope-cli info "$1" --json | grep -q "$2" || fail "$1 lacks $2"; }

core() { ctest --output-on-failure --no-tests=error -j "$(nproc)" --test-dir "$windows/build"; }

# The tests of Linux drive the program for Windows, but for those about signals, limits, links and modes.
cli() {
  local skipped
  skipped=$(grep -v '^#' "$(dirname "$0")/not_under_wine.txt" | paste -sd :)
  LIFESCOPE_TEST_BIN=$scratch/bin "$cli_tests" --gtest_brief=1 "--gtest_filter=-$skipped"
  cd "$scratch"
  lifescope-cli convert glider "Ж生 🚀.rle"
  file_has "Ж生 🚀.rle" '"population":"5"'
  mkdir parts
  for part in 1 2; do lifescope-cli search --soups 5 --seed $part -o "parts/Ж-$part.json" >/dev/null; done
  lifescope-cli merge 'parts\Ж-*.json' --json | grep -q '"soups":"\?10\b' || fail "a wildcard was not expanded"
  [[ $(lifescope-cli merge 'none-*.json' 2>&1) == *'no file matches'* ]] || fail "a wildcard matched nothing in silence"
  lifescope-cli info glider --kernel avx2 >/dev/null || ! grep -qw avx2 /proc/cpuinfo
}

# Wine never says that a console is closing, so a test of core sends that event itself.
signals() {
  cd "$scratch"
  local run='lifescope-cli run acorn --rule Seeds --to 1e9 --step 1e9 --memory 256 -o'
  { wait_until grep -q generation typed.log && sleep 1 && printf '\003' && wait_until test -f typed.mc; } |
    script -qfc "$run typed.mc" typed.log >/dev/null || true
  file_has typed.mc '"generation":"[1-9]'
}

viewer() {
  wine "$programs/lifescope.exe" "C:\\Ünpacked here\\Lifescope\\patterns\\sir-robin.rle" &
  await_window "sir-robin.rle "
  xdotool key v Return
  sleep 3
  import -window root "$windows/window.png"
  xdotool key Escape
  answer ctrl+g "Go to Generation" 6e12 "sir-robin.rle"
  answer ctrl+shift+s "Save Pattern" 'C:\flown.mc' "flown.mc "
  quit
  file_has "$drive/flown.mc" '"generation":"6000000000000","population":"282"'
  [[ -f $profile/AppData/Local/lifescope/settings.ini ]] || fail "no settings are in the profile"

  wine "$programs/lifescope.exe" &
  await_window "Untitled "
  answer ctrl+o "Open Pattern" 'C:\flown.mc' "flown.mc "
  xdotool key space ctrl+s
  sleep 2
  file_has "$drive/flown.mc" '"generation":"6000000000001"'
  xdotool mousemove 300 300 click 1
  wait_until compgen -G "$profile/AppData/Roaming/lifescope/recovery/*.mc"
  wine taskkill /f /im lifescope.exe >/dev/null
  wait_until has_no_window
}

installer() {
  local installed=$profile/AppData/Local/Programs/Lifescope
  class_of() { wine reg query "HKCU\\Software\\Classes\\$1" /ve; }
  wine reg add 'HKCU\Software\Classes\.mc' /ve /d Other.Program /f >/dev/null
  wine winecfg -v win81
  ! wine "$installer" /S && [[ ! -e $installed ]] || fail "it was installed on Windows 8"
  wine winecfg -v win10
  mkdir "$drive/mine"
  echo mine >"$drive/mine/README.md"
  ! wine "$installer" /S '/D=C:\mine' && [[ $(cat "$drive/mine/"*) == mine ]] || fail "a file was replaced"
  wine "$installer" /S '/D=C:\first'
  wine "$installer" /S "/D=$(winepath -w "$installed")"
  [[ ! -e $drive/first ]] || fail "the copy in another folder is left"
  ! lifescope-cli convert block "$installed/patterns/sir-robin.rle" 2>/dev/null || fail "an example can be saved over"
  wine "$installer" /S
  diff -r -x uninstall.exe "$programs" "$installed"
  [[ $(class_of .rle) == *Lifescope.Pattern* && $(class_of .mc) == *Lifescope.Pattern* ]] || fail "no association"
  # Wine's Explorer reads only the classes of the machine, where Windows lays the user's over those.
  wine reg copy 'HKCU\Software\Classes' 'HKLM\Software\Classes' /s /f >/dev/null
  cp "$programs/patterns/spaceships/glider.rle" "$installed/patterns/my own.rle"
  wine start /unix "$installed/patterns/my own.rle"
  await_window "my own.rle "
  ! wine "$installer" /S || fail "it was upgraded while it ran"
  quit
  wine "$installed/uninstall.exe" /S
  is_forgotten() { ! wine reg query 'HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Lifescope'; }
  wait_until is_forgotten
  [[ $(cd "$installed" && find . -type f) == './patterns/my own.rle' ]] || fail "the wrong files are left"
  [[ -f $profile/AppData/Local/lifescope/settings.ini ]] || fail "the settings are gone"
  [[ $(class_of .mc) == *Other.Program* ]] || fail "the earlier association is lost"
  ! wine reg query 'HKCU\Software\Classes\.rle' &>/dev/null || fail "an empty key is left"
}

(($#)) || set -- core cli signals viewer installer
for scenario in "$@"; do
  "$scenario"
  echo "$scenario: passed"
done
