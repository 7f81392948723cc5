"""The forms that one pattern takes: its phases and its orientations."""

from __future__ import annotations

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
    # The cells that stand for a strobing pattern come back only in the same parity.
    times = 2 if pattern._cells.rule().strobes() and period % 2 else 1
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
    if pattern._cells.rule().has_marks() and pattern.advance(period) != pattern.shift(x, y):
        raise InvalidInputError("the pattern cannot run backward, because its marks do not repeat")
    laps = -(-generations // period)
    earlier = pattern.advance(laps * period - generations, progress=progress).shift(-laps * x, -laps * y)
    generation = pattern.generation - generations
    return earlier.with_generation(max(generation, generation % 2 if pattern._cells.rule().strobes() else 0))


def turns_of(pattern: Pattern) -> list[int]:
    rule = pattern._cells.rule()
    return [turn for turn in range(len(SYMMETRIES)) if rule.has_symmetry(turn)]


def turned(pattern: Pattern, turn: int) -> Pattern:
    return pattern._edited(_core.turn(pattern._cells, turn))


def _live(pattern: Pattern) -> Pattern:
    """Without the cells that are mere marks."""
    return pattern._edited(_core.live_cells(pattern._cells)) if pattern._cells.rule().has_marks() else pattern


def canonical(pattern: Pattern, progress: ProgressOption) -> Pattern:
    strobes = pattern._cells.rule().strobes()
    period, _ = _find_motion(pattern, progress) or (1, None)
    least = None
    smallest: list[Pattern] = []
    for phase in phases(pattern, period):
        for form in _live(phase).orientations():
            _, _, width, height = form.bounds or (0, 0, 0, 0)
            size = form.generation % 2 if strobes else 0, form.population, height, width
            if least is None or size < least:
                least, smallest = size, []
            if size == least:
                smallest.append(form)
    first = min(smallest, key=lambda form: [(y, x, state) for (x, y), state in form._each_cell()])
    return pattern._wrap(first._cells.with_generation(first.generation % 2 if strobes else 0))


def replaced(pattern: Pattern, old: Pattern, new: Pattern) -> Pattern:
    if not old:
        raise InvalidInputError("there are no cells to look for")
    rule = pattern._cells.rule()
    # The two may lie anywhere, and must not wrap round as they are advanced.
    open_rule = rule.without_grid()
    old, new = (pattern._wrap(part._cells.with_rule(open_rule).with_generation(pattern.generation))
                for part in (old, new))
    period, _ = _find_motion(old, None, _MOST_PHASES_TO_FIND) or (1, None)
    tried = set()
    found = put = pattern._wrap(_core.EMPTY.with_rule(rule).with_generation(pattern.generation))
    for old_phase, new_phase in zip(phases(old, period), phases(new, period)):
        if rule.strobes() and (old_phase.generation - old.generation) % 2:
            continue
        for turn in turns_of(pattern):
            form = turned(_live(old_phase), turn)
            if (shape := form.at_origin()) in tried:
                continue
            tried.add(shape)
            if offsets := pattern._wrap(finish(_core.offsets_of_copies(pattern._cells, form._cells))):
                found |= form.convolve(offsets)
                put |= turned(new_phase, turn).convolve(offsets)
    return pattern - found | put
