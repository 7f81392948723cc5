#!/usr/bin/env bash
# Installs into a scratch folder, then uses the command line from there, and builds docs/example
# against it.
# usage: install_test.sh BUILD_DIR SOURCE_DIR
set -euo pipefail
build=$1 source=$2 scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$build" --prefix "$scratch/usr" >/dev/null
"$scratch/usr/bin/lifescope-cli" identify "$scratch/usr/share/lifescope/patterns/sir-robin.rle" | grep "Sir Robin"
test -f "$scratch/usr/lib/python3/dist-packages/lifescope/glife/base.py"
cmake -S "$source/docs/example" -B "$scratch/example" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/usr" \
  -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON
cmake --build "$scratch/example"
"$scratch/example/example" | grep -x "Glider at x = 25000000000000000000"
