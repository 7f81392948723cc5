#!/usr/bin/env bash
# A prefetch that the compiler drops changes no result, so only the assembly can show it.
# usage: prefetch_test.sh COMPILER SOURCE_DIR
set -euo pipefail

assembly=$("$1" -O2 -S -o - -I "$2/core" -x c++ - <<'END'
#include "base/compiler.h"
LIFESCOPE_NOINLINE static void Fetch(const char* address) { LIFESCOPE_PREFETCH(address); }
void Use(const char* address) { Fetch(address); }
END
)
grep -Eq '^\s+(prefetch|prfm)' <<<"$assembly" || {
  echo "the compiler dropped a call to a function that only prefetches" >&2
  exit 1
}
