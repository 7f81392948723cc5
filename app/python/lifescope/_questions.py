"""Asking for a pattern. docs/searching.md says just what each search covers."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from . import _core
from ._errors import InvalidInputError, warn_of, within
from ._geometry import checked_area
from ._jobs import ProgressOption, finish
from ._pattern import Pattern, _cells_of
from ._rule import LIFE, RuleOption
from ._sources import library, parse

# In the order of lifescope::Puzzle::Kind.
_PARENT, _STABLE, _PERIODIC = range(3)


@dataclass(frozen=True)
class Solution:
    """`pattern` is the whole, in place, and `summary` says what it does, as in "Oscillator, period 88".

    `parts` counts its catalysts or gliders. At `generation` the target has been made, or the
    catalysts are all whole again. `period` is that of an oscillator or a gun that catalysts make.
    """

    pattern: Pattern
    summary: str
    kind: Literal["solves", "synthesises", "oscillates", "grows", "emits", "dies", "leaves", "goes on"]
    parts: int
    generation: int
    period: int | None


@dataclass(frozen=True, repr=False)
class Answer:
    """The solutions, best first. It can be indexed and iterated, and is true if it has any.

    "none" means that the whole space has been searched, and `message` then says what that was. An
    answer of `catalyse` or `synthesise` can be saved, resumed, and added to one for another share.
    """

    outcome: Literal["found", "none", "stopped"]
    message: str
    solutions: tuple[Solution, ...]
    _text: str | None = field(default=None, compare=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the search, which `load_answer` and the command line read."""
        finish(_core.save_bytes(Path(path), _text_of(self).encode()))

    def __add__(self, other: Answer) -> Answer:
        if not isinstance(other, Answer):
            return NotImplemented
        return _answer_from(finish(_core.merge_answers(_text_of(self), _text_of(other))))

    def __getitem__(self, index: int) -> Solution:
        return self.solutions[index]

    def __iter__(self) -> Iterator[Solution]:
        return iter(self.solutions)

    def __len__(self) -> int:
        return len(self.solutions)

    def __repr__(self) -> str:
        return f"<Answer: {self.message}>"


def _text_of(answer: Answer) -> str:
    if not isinstance(answer, Answer):
        raise TypeError(f"expected an Answer, not {type(answer).__name__}")
    if answer._text is None:
        raise InvalidInputError("only a search for catalysts or a synthesis can be kept")
    return answer._text


def _answer_from(found: dict[str, Any]) -> Answer:
    solutions = tuple(Solution(**one | {"pattern": Pattern._wrap(one["pattern"]), "period": one["period"] or None})
                      for one in found["solutions"])
    return Answer(found["outcome"], found["message"], solutions, found["text"])


def _await(job: _core.Job[dict[str, Any]], progress: ProgressOption) -> Answer:
    try:
        found = finish(job, progress)
    except KeyboardInterrupt as interrupt:
        if job.wait(0) and not job.failure():
            setattr(interrupt, "answer", _answer_from(job.result()))
        raise
    if found["failure"]:
        warn_of([f"the search ended early: {found['failure']}"], frames_inside=2)
    return _answer_from(found)


def _count(name: str, value: int) -> int:
    """Core has the real limits, and says what they are."""
    return min(within(name, value, 0), 2 ** 30)


def _optional_count(name: str, value: int | None) -> int | None:
    return None if value is None else _count(name, value)


def _optional_cells(pattern: Pattern | None) -> _core.Snapshot:
    return _core.EMPTY if pattern is None else _cells_of(pattern)


def _seconds(time_limit: float | None) -> float | None:
    if time_limit is not None and not time_limit > 0:
        raise InvalidInputError("time_limit must be above 0")
    return time_limit


def _part_cells(part: Pattern | str) -> _core.Snapshot:
    if isinstance(part, str):
        part = parse(part) if re.match(r"xs\d+_|.*!", part, re.DOTALL) else library(part)
    return _cells_of(part)


def _manner(time_limit: float | None, share: tuple[int, int] | None,
            resume: Answer | None) -> tuple[float | None, tuple[int, int] | None, str | None]:
    if share is not None and (not isinstance(share, (tuple, list)) or len(share) != 2):
        raise TypeError("share must be a pair, as in (2, 8)")
    return (_seconds(time_limit), share and (_count("share", share[0]), _count("share", share[1])),
            None if resume is None else _text_of(resume))


def solve_parent(pattern: Pattern, generations: int = 1, *, margin: int = 2, free: Pattern | None = None,
                 most_cells: int | None = None, fewest: bool = False, answers: int = 1,
                 time_limit: float | None = None, progress: ProgressOption = None) -> Answer:
    """Patterns within `margin` of this one's bounds that become exactly it, but for the cells of `free`.

    Like the other searches, it stops after `time_limit` seconds with what it has found. After Ctrl+C,
    the exception has that as its attribute `answer`.
    """
    return _await(_core.solve(_PARENT, _cells_of(pattern), None, _count("margin", margin),
                              _count("generations", generations), (0, 0), "C1", _core.EMPTY, _optional_cells(free),
                              _optional_count("most_cells", most_cells), fewest, _count("answers", answers),
                              _seconds(time_limit)), progress)


def solve_stable(pattern: Pattern, *, margin: int = 4, off: Pattern | None = None, most_cells: int | None = None,
                 fewest: bool = False, answers: int = 1, time_limit: float | None = None,
                 progress: ProgressOption = None) -> Answer:
    """Still lifes within `margin` of this pattern's bounds that have its live cells, and none of `off`."""
    return _await(_core.solve(_STABLE, _cells_of(pattern), None, _count("margin", margin), 1, (0, 0), "C1",
                              _optional_cells(off), _core.EMPTY, _optional_count("most_cells", most_cells), fewest,
                              _count("answers", answers), _seconds(time_limit)), progress)


def solve_periodic(size: tuple[int, int], period: int, *, move: tuple[int, int] = (0, 0), symmetry: str = "C1",
                   rule: RuleOption = LIFE, on: Pattern | None = None, off: Pattern | None = None,
                   most_cells: int | None = None, fewest: bool = False, answers: int = 1,
                   time_limit: float | None = None, progress: ProgressOption = None) -> Answer:
    """Oscillators or spaceships of exactly that period, whose generations 0 to `period` lie in a box of that size.

    The box has its corner at (0, 0), or on a bounded grid its middle. Generation 0 has the cells of `on`, and
    none of `off`.
    """
    blank = _cells_of(Pattern(rule))
    width, height = size
    x, y = (-(width // 2), -(height // 2)) if any(blank.rule().grid_size()) else (0, 0)
    return _await(_core.solve(_PERIODIC, _optional_cells(on).with_rule(blank.rule()),
                              checked_area((x, y, width, height)), None, _count("period", period), move,
                              str(symmetry), _optional_cells(off), _core.EMPTY,
                              _optional_count("most_cells", most_cells), fewest, _count("answers", answers),
                              _seconds(time_limit)), progress)


def catalyse(pattern: Pattern, count: int, *, parts: Iterable[Pattern | str] = (), symmetric: bool = False,
             wait: int = 40, most_cells: int | None = None, share: tuple[int, int] | None = None,
             resume: Answer | None = None, time_limit: float | None = None,
             progress: ProgressOption = None) -> Answer:
    """Places for up to `count` still lifes that change what the pattern does, and recover.

    `parts` may be apgcodes or names in the library, and are by default its common catalysts. `share=(2, 8)`
    does the second of eight shares, and `resume` is an answer that was stopped.
    """
    given = [parts] if isinstance(parts, (str, Pattern)) else parts
    cells = [_part_cells(part) for part in given]
    return _await(_core.catalyse(_cells_of(pattern), cells, _count("count", count), symmetric, _count("wait", wait),
                                 _optional_count("most_cells", most_cells), *_manner(time_limit, share, resume)),
                  progress)


def synthesise(target: Pattern | None, gliders: int = 3, *, start: Pattern | None = None, wait: int | None = None,
               share: tuple[int, int] | None = None, resume: Answer | None = None,
               time_limit: float | None = None, progress: ProgressOption = None) -> Answer:
    """The fewest gliders, up to so many, that make exactly `target`, or turn `start` into it. None is nothing."""
    return _await(_core.synthesise(_optional_cells(target), _optional_cells(start), _count("gliders", gliders),
                                   _optional_count("wait", wait), *_manner(time_limit, share, resume)), progress)


def load_answer(path: str | os.PathLike[str]) -> Answer:
    """Reads a search that `Answer.save` or the command line's `--keep` has written."""
    return _answer_from(finish(_core.load_answer(Path(path))))
