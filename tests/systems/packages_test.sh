#!/usr/bin/env bash
# Checks which packages ./dev chooses, with stand-ins for apt that offer only some.
# usage: packages_test.sh SOURCE_DIR
set -euo pipefail
source "$1/tools/packages.sh"

dpkg-query() { [[ " $installed " == *" $4 "* ]] && echo 'install ok installed'; }
apt-cache() { [[ " $offered " == *" $2 "* ]] && echo '  Candidate: 1.0' || echo '  Candidate: (none)'; }
apt-get() { echo lists; }
as_root() { [[ $* != *install* ]] || echo "${*:8}"; }
command() { [[ $2 == apt-get ]]; }

expect() {
  [[ $1 == "$2" ]] || { echo "With $offered: expected '$1', got '$2'" >&2 && exit 1; }
}
svg() { install "${build_packages[@]}" 2>/dev/null | tr ' ' '\n' | grep svg | xargs; }

installed=''
offered='qt6-svg-dev libqt6svg6-dev clang-15 clang-16 clang-19' # As in Debian 12 and Ubuntu 24.04.
expect 'qt6-svg-dev 16' "$(svg) $(lint_clang)"
offered='qt6-svg-dev qt6-svg-plugins clang-17 clang-19' # Debian 13.
expect 'qt6-svg-dev qt6-svg-plugins 17' "$(svg) $(lint_clang)"
offered='libqt6svg6-dev clang-14 clang-15' # Ubuntu 22.04.
expect 'libqt6svg6-dev 15' "$(svg) $(lint_clang)"
installed='b' offered='a b c'
expect 'c' "$(install 'a|b' c 2>/dev/null)"
expect 'This system has none of these packages: x y' "$(install 'x|y' 2>&1 || true)"
