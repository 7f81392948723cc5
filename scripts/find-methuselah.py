"""Tries small random patterns, and shows the one that lives longest. Esc keeps the best so far."""

import random

import lifescope as ls

tab = ls.current_tab()
tries = int(tab.ask("How many patterns of 9 cells should be tried?", "20000"))
square = [(x, y) for x in range(6) for y in range(6)]
rule = tab.pattern.rule
longest = -1
for _ in range(tries):
    seed = ls.from_cells(random.sample(square, 9), rule=rule)
    life = seed.census().settles_at
    if life is not None and life > longest:
        longest = life
        tab.pattern = seed
        tab.fit()
        tab.show(f"This one settles at generation {life:,}.")
        tab.update()
