"""Random starting patterns, and what many of them settle into. docs/soups.md has the details."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from . import _core
from ._analysis import ObjectCount
from ._errors import InvalidInputError, warn_of, within
from ._executors import DaskClient, tallies_of_parts
from ._jobs import Progress, ProgressOption, finish, showing
from ._pattern import Pattern
from ._rule import LIFE, Rule, RuleOption, unwrap_rule, wrap_rule

_MOST_SOUPS = 2 ** 63 - 1


class SoupId(NamedTuple):
    """One soup. As text it is the id that Catagolue shows."""

    seed: str
    number: int

    def __str__(self) -> str:
        return f"{self.seed}{self.number}"


class SoupBatch(NamedTuple):
    """So many soups in a row, and the number of every one that passed a limit."""

    seed: str
    first: int
    soups: int
    undecided: tuple[int, ...]


@dataclass(frozen=True)
class SoupFind(ObjectCount):
    """One kind of find. `samples` are up to 10 soups that made one, and `first_soup` is the first one's number.

    For growth, or a tag such as "methuselah_25k", `example` is that soup and `period` is None.
    """

    first_soup: int
    samples: tuple[SoupId, ...] = field(default=(), repr=False)
    kind: Literal["still life", "oscillator", "spaceship", "linear growth", "irregular growth", "methuselah",
                  "diehard", "megasized"] | None = None
    period: int | None = None


@dataclass(frozen=True, repr=False)
class SoupSearch:
    """The finds of so many soups, rarest first. Iterating gives `finds`, and `+` adds two searches.

    `undecided` counts the soups that passed a limit. `first_undecided` numbers up to 16, and `batches` all.
    `seed` is that of the first batch.
    """

    seed: str
    symmetry: str
    rule: Rule
    soups: int
    finds: tuple[SoupFind, ...] = field(repr=False)
    undecided: int
    first_undecided: tuple[int, ...]
    batches: tuple[SoupBatch, ...] = ()
    _tally: _core.Tally | None = field(default=None, compare=False)

    def soup(self, number: int | SoupId) -> Pattern:
        """The soup of this search that has that number or id."""
        self._core_tally()
        if not isinstance(number, SoupId):
            if self.batches[-1].seed != self.seed:
                raise InvalidInputError("this search has several seeds, so give one of a find's `samples`")
            number = SoupId(self.seed, number)
        return soup(*number, symmetry=self.symmetry, rule=self.rule)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the tally, which `load_search`, the command line and the viewer all read."""
        finish(_core.save_bytes(Path(path), finish(_core.format_tally(self._core_tally())).encode()))

    def haul(self) -> str:
        """The text in which apgsearch would log this search."""
        return finish(_core.format_haul(self._core_tally()))

    def _core_tally(self) -> _core.Tally:
        if self._tally is None:
            raise InvalidInputError("this search was made by release 2, whose soups were not Catagolue's")
        return self._tally

    def __add__(self, other: SoupSearch) -> SoupSearch:
        if not isinstance(other, SoupSearch):
            return NotImplemented
        return _search_from(finish(_core.merge_tallies(self._core_tally(), other._core_tally())))

    def __radd__(self, zero: int) -> SoupSearch:
        """For `sum`, which starts with 0."""
        if not isinstance(zero, int) or zero != 0:
            return NotImplemented
        return self

    def __reduce_ex__(self, protocol: Any) -> str | tuple[Any, ...]:
        if self._tally is None:
            return super().__reduce_ex__(protocol)
        return _search_from_text, (finish(_core.format_tally(self._tally)),)

    def __iter__(self) -> Iterator[SoupFind]:
        return iter(self.finds)

    def __len__(self) -> int:
        return len(self.finds)

    def __repr__(self) -> str:
        return (f"<SoupSearch: {len(self.finds):,} kinds of object in {self.soups:,} {self.symmetry} soups "
                f"of {self.rule}, seed {self.seed!r}>")


def _search_from(tally: _core.Tally) -> SoupSearch:
    found = tally.fields()
    for kind in found["finds"]:
        del kind["key"]
        kind.update(example=Pattern._wrap(kind["example"]), samples=tuple(map(SoupId._make, kind["samples"])))
    finds = tuple(SoupFind(**kind) for kind in found["finds"])
    batches = tuple(SoupBatch(seed, first, soups, tuple(undecided))
                    for seed, first, soups, undecided in found["batches"])
    return SoupSearch(batches[0].seed, found["symmetry"], wrap_rule(found["rule"]), found["soups"], finds,
                      found["undecided"], tuple(found["first_undecided"]), batches, tally)


# Pickles hold this name.
def _search_from_text(text: str) -> SoupSearch:
    return _search_from(finish(_core.parse_tally(text)))


def load_search(path: str | os.PathLike[str]) -> SoupSearch:
    """Reads a tally that `SoupSearch.save`, the command line or the viewer has written."""
    return _search_from(finish(_core.load_tally(Path(path))))


def _seed_text(seed: str | int) -> str:
    return seed if isinstance(seed, str) else str(operator.index(seed))


def soup(seed: str | int, number: int = 0, *, symmetry: str = "C1", rule: RuleOption = LIFE) -> Pattern:
    """A square of 16 by 16 cells, half full, copied as `symmetry` says, such as "D8_1".

    It is the soup that Catagolue has for that seed and number.
    """
    number = within("number", number, 0, _MOST_SOUPS)
    return Pattern._wrap(finish(_core.soup(_seed_text(seed), str(symmetry), unwrap_rule(rule), number)))


def _search_here(job: _core.Job[_core.Tally], progress: ProgressOption) -> SoupSearch:
    try:
        tally = finish(job, progress)
    except KeyboardInterrupt as interrupt:
        # Not a subclass, with which a script would exit as if it had failed and not been interrupted.
        if job.wait(0) and not job.failure():
            setattr(interrupt, "search", _search_from(job.result()))
        raise
    if tally.failure():
        warn_of([f"the search ended after {tally.soups():,} soups: {tally.failure()}"], frames_inside=2)
    return _search_from(tally)


def _search_on(executor: Executor | DaskClient, start: SoupSearch, end: int, progress: ProgressOption) -> SoupSearch:
    tally = start._core_tally()
    seed, first, done, _ = start.batches[0]
    parts = tallies_of_parts(executor, seed, start.symmetry, start.rule, range(first + done, end))
    try:
        with closing(parts), showing(progress) as show:
            for part in parts:
                tally = finish(_core.merge_tallies(tally, part))
                if show:
                    show(Progress(tally.soups(), end - first, "soups"))
    except BaseException as failure:
        setattr(failure, "search", _search_from(tally))
        raise
    return _search_from(tally)


def _check_resumes(resume: SoupSearch, seed: str, first: int, soups: int) -> None:
    batch = resume.batches[0]
    for differs, cause in ((len(resume.batches) > 1, "is the sum of several; search anew, and add the two"),
                           (batch.seed != seed, f"has the seed {batch.seed!r}"),
                           (batch.first != first, f"has its first soup at {batch.first:,}"),
                           (batch.soups > soups, f"has {batch.soups:,} soups already")):
        if differs:
            raise InvalidInputError(f"the search to resume {cause}")


def search_soups(soups: int, *, seed: str | int | None = None, symmetry: str | None = None,
                 rule: RuleOption | None = None, first: int | None = None, resume: SoupSearch | None = None,
                 executor: Executor | DaskClient | None = None, progress: ProgressOption = None) -> SoupSearch:
    """Takes the census of so many soups: by default C1 soups of Life, from number 0 on, with a new seed.

    It runs on every core, or else on `executor`, which may also be a Dask Client. The result is the same.
    `resume` is an unfinished search, which gives the defaults. Its soups are not run again.

    If memory runs out, it warns and returns what it has found. After Ctrl+C, or any failure of the
    executor, the exception has that as its attribute `search`.
    """
    soups = within("soups", soups, 1, _MOST_SOUPS)
    if resume is not None and not isinstance(resume, SoupSearch):
        raise TypeError(f"resume must be a SoupSearch, not {type(resume).__name__}")
    so_far = None if resume is None else resume._core_tally()
    usual = resume.batches[0] if resume is not None else SoupBatch(_core.new_soup_seed(), 0, 0, ())
    seed_text = usual.seed if seed is None else _seed_text(seed)
    start = usual.first if first is None else within("first", first, 0, _MOST_SOUPS)
    if resume is not None:
        _check_resumes(resume, seed_text, start, soups)
        symmetry = resume.symmetry if symmetry is None else symmetry
        rule = resume.rule if rule is None else rule

    def search(count: int) -> _core.Job[_core.Tally]:
        return _core.search_soups(seed_text, "C1" if symmetry is None else str(symmetry),
                                  unwrap_rule(LIFE if rule is None else rule), start, count, None, so_far)

    if executor is None:
        return _search_here(search(soups), progress)
    # A search of no soups checks the arguments.
    return _search_on(executor, _search_from(finish(search(0))), start + soups, progress)
