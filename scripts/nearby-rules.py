"""Prints the rules, up to two digits away from a Life-like one, in which the pattern is a spaceship or oscillates."""

import itertools
import re

import lifescope as ls

pattern = ls.current_tab().pattern
notation = re.fullmatch(r"B(\d*)/S(\d*)", str(pattern.rule))
if not notation:
    raise SystemExit("This needs a rule such as B3/S23.")

own = {"B" + count for count in notation[1]} | {"S" + count for count in notation[2]}
choices = [f"B{count}" for count in range(2, 9)] + [f"S{count}" for count in range(9)]
for changes in [*itertools.combinations(choices, 1), *itertools.combinations(choices, 2)]:
    digits = sorted(own ^ set(changes))
    rule = "/".join(letter + "".join(digit[1] for digit in digits if digit[0] == letter) for letter in "BS")
    found = pattern.with_rule(rule).identify(max_generations=200, brief=True)
    if found.kind in ("spaceship", "oscillator"):
        print(f"{rule:14} {found}")
