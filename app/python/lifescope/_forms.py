"""The forms that one pattern takes: its phases and its orientations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _core
from ._errors import InvalidInputError, TooLargeError
from ._geometry import SYMMETRIES, Point
from ._jobs import ProgressOption, finish

if TYPE_CHECKING:
    from ._pattern import Pattern

_MOST_PHASES = 1_000_000
_MOST_PHASES_TO_FIND = 1000  # As for find_all.


def _find_motion(pattern: Pattern, progress: ProgressOption, longest: int | None = None) -> tuple[int, Point] | None:
    identity = pattern.identify(max_generations=longest, brief=True, progress=progress)
    if identity.kind not in ("empty", "still life", "oscillator", "spaceship"):
        return None
    period = identity.period or 1
    # The rule must come back to its phase too.
    times = 1 + period % pattern._cells.rule().phases()
    x, y = identity.displacement or (0, 0)
    return period * times, Point(x * times, y * times)


def motion_of(pattern: Pattern, ability: str, progress: ProgressOption) -> tuple[int, Point]:
    """The period and the displacement."""
    if motion := _find_motion(pattern, progress):
        return motion
    raise InvalidInputError(f"only a still life, an oscillator or a spaceship {ability}, and this is not found to "
                            "be one")


def phases(pattern: Pattern, period: int) -> Iterator[Pattern]:
    if period > _MOST_PHASES:
        raise TooLargeError(f"the period, {period:,}, is past the limit of {_MOST_PHASES:,} phases")
    for _ in range(period):
        yield pattern
        pattern = pattern.advance()


def rewound(pattern: Pattern, generations: int, progress: ProgressOption) -> Pattern:
    period, (x, y) = motion_of(pattern, "can run backward", progress)
    laps = -(-generations // period)
    earlier = pattern.advance(laps * period - generations, progress=progress).shift(-laps * x, -laps * y)
    if pattern._cells.rule().has_marks():
        earlier = pattern._wrap((pattern - _live(pattern) | _live(earlier))._cells, pattern._provenance)
    generation = pattern.generation - generations
    return earlier.with_generation(max(generation, generation % pattern._cells.rule().phases()))


def _in_the_open(pattern: Pattern) -> Pattern:
    """Triangles and blocks are counted from the corner of a grid, so they may have to move as they leave it."""
    cells = finish(_core.shift(pattern._cells, pattern._cells.rule().origin()))
    return pattern._wrap(cells.with_rule(cells.rule().without_grid()), pattern._provenance)


def _off_its_grid(pattern: Pattern) -> Pattern:
    """On the unbounded plane. A torus is cut open along its widest gaps, so that an object stays whole."""
    rule = pattern._cells.rule()
    if not any(rule.grid_size()):
        return pattern
    if pattern and re.search(r":T\d+,\d+$", rule.notation()):
        for axis, side in enumerate(rule.grid_size()):
            if side:
                lines = sorted({cell[axis] for cell in pattern})
                _, cut = max((after - before, after) for before, after in zip([lines[-1] - side, *lines], lines))
                part = pattern[:, :cut] if axis else pattern[:cut, :]
                moved = finish(_core.shift(part._cells, (0, side) if axis else (side, 0)))
                pattern = pattern - part | pattern._wrap(moved)
    return _in_the_open(pattern)


def orientations(pattern: Pattern) -> list[Pattern]:
    pattern = _off_its_grid(pattern)
    return list(dict.fromkeys(_turned(pattern, turn).at_origin() for turn in _turns_of(pattern)))


def _turns_of(pattern: Pattern) -> list[int]:
    rule = pattern._cells.rule()
    return [turn for turn in range(len(SYMMETRIES)) if rule.has_symmetry(turn)]


def _turned(pattern: Pattern, turn: int) -> Pattern:
    return pattern._edited(_core.turn(pattern._cells, turn))


def _live(pattern: Pattern) -> Pattern:
    """Without the cells that are mere marks."""
    return pattern._edited(_core.live_cells(pattern._cells)) if pattern._cells.rule().has_marks() else pattern


def canonical(pattern: Pattern, progress: ProgressOption) -> Pattern:
    pattern = _off_its_grid(pattern)
    beat = pattern._cells.rule().phases()
    period, _ = _find_motion(pattern, progress) or (1, None)
    least = None
    smallest: list[Pattern] = []
    for phase in phases(pattern, period):
        for form in _live(phase).orientations():
            _, _, width, height = form.bounds or (0, 0, 0, 0)
            size = form.generation % beat, form.population, height, width
            if least is None or size < least:
                least, smallest = size, []
            if size == least:
                smallest.append(form)
    first = min(smallest, key=lambda form: [(y, x, state) for (x, y), state in form._each_cell()])
    return pattern._wrap(first._cells.with_generation(first.generation % beat))


def replaced(pattern: Pattern, old: Pattern, new: Pattern) -> Pattern:
    if not old:
        raise InvalidInputError("there are no cells to look for")
    own_rule = pattern._cells.rule()
    right, down = own_rule.origin()
    # The two may lie anywhere, and must not wrap round as they are advanced.
    pattern, old, new = (_in_the_open(pattern._wrap(part._cells.with_generation(pattern.generation)))
                         for part in (pattern, old, new))
    rule = pattern._cells.rule()
    period, _ = _find_motion(old, None, _MOST_PHASES_TO_FIND) or (1, None)
    tried = set()
    found = put = pattern._wrap(_core.EMPTY.with_rule(rule).with_generation(pattern.generation))
    for old_phase, new_phase in zip(phases(old, period), phases(new, period)):
        if (old_phase.generation - old.generation) % rule.phases():
            continue
        for turn in _turns_of(pattern):
            form = _turned(_live(old_phase), turn)
            if (shape := form.at_origin()) in tried:
                continue
            tried.add(shape)
            if offsets := pattern._wrap(finish(_core.offsets_of_copies(pattern._cells, form._cells))):
                found |= form.convolve(offsets)
                put |= _turned(new_phase, turn).convolve(offsets)
    return pattern._wrap(finish(_core.shift((pattern - found | put)._cells, (-right, -down))).with_rule(own_rule))
