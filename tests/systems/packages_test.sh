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

installed=''
offered='clang-15 clang-16 clang-19' # As in Debian 12 and Ubuntu 24.04.
expect 16 "$(lint_clang)"
offered='clang-17 clang-19' # Debian 13.
expect 17 "$(lint_clang)"
offered='clang-14 clang-15' # Ubuntu 22.04.
expect 15 "$(lint_clang)"
offered='b c'
expect 'b c' "$(install 'a|b' 'c|' 'd|' 2>/dev/null)"
installed='b' offered='a b c'
expect 'c' "$(install 'a|b' c 2>/dev/null)"
expect 'This system has none of these packages: x y' "$(install 'x|y' 2>&1 || true)"
