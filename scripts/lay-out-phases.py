"""Replaces an oscillator or a spaceship with all of its phases, in rows."""

import math

import lifescope as ls

tab = ls.current_tab()
try:
    phases = [phase.at_origin() for phase in tab.pattern.phases()]
except ls.InvalidInputError:
    raise SystemExit("Open an oscillator or a spaceship first.")

pitch = 6 + 2 * max(max(phase.bounds[2:]) // 2 if phase.bounds else 0 for phase in phases)
columns = math.ceil(math.sqrt(len(phases)))
sheet = ls.Pattern(tab.pattern.rule)
for number, phase in enumerate(phases):
    sheet |= phase.shift(number % columns * pitch, number // columns * pitch)
tab.pattern = sheet
tab.fit()
tab.show(f"Phases: {len(phases)}.")
