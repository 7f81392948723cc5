"""Random starting patterns, and what many of them settle into. docs/soups.md has the details."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import _core
from ._analysis import ObjectCount, fields_of_object
from ._errors import warn_of, within
from ._jobs import ProgressOption, finish
from ._pattern import Pattern
from ._rule import LIFE, Rule, RuleOption, unwrap_rule, wrap_rule

_MOST_SOUPS = 2 ** 63 - 1


@dataclass(frozen=True)
class SoupFind(ObjectCount):
    """One kind of object from a search. `first_soup` is the lowest number of a soup that made one."""

    first_soup: int


@dataclass(frozen=True, repr=False)
class SoupSearch:
    """The objects of so many soups, rarest first. Iterating gives `finds`.

    `undecided` counts the soups that grew or did not settle. `first_undecided` numbers up to 16.
    """

    seed: str
    symmetry: str
    rule: Rule
    soups: int
    finds: tuple[SoupFind, ...] = field(repr=False)
    undecided: int
    first_undecided: tuple[int, ...]

    def soup(self, number: int) -> Pattern:
        """The soup of this search that has that number."""
        return soup(self.seed, number, symmetry=self.symmetry, rule=self.rule)

    def __iter__(self) -> Iterator[SoupFind]:
        return iter(self.finds)

    def __len__(self) -> int:
        return len(self.finds)

    def __repr__(self) -> str:
        return (f"<SoupSearch: {len(self.finds):,} kinds of object in {self.soups:,} {self.symmetry} soups "
                f"of {self.rule}, seed {self.seed!r}>")


def _seed_text(seed: str | int) -> str:
    return seed if isinstance(seed, str) else str(operator.index(seed))


def soup(seed: str | int, number: int = 0, *, symmetry: str = "C1", rule: RuleOption = LIFE) -> Pattern:
    """A square of 16 by 16 cells, half full, copied as `symmetry` says, such as "D8_1".

    The same arguments give the same cells in every release, and as the command line does.
    """
    number = within("number", number, 0, _MOST_SOUPS)
    return Pattern._wrap(finish(_core.soup(_seed_text(seed), str(symmetry), unwrap_rule(rule), number)))


def search_soups(soups: int, *, seed: str | int | None = None, symmetry: str = "C1", rule: RuleOption = LIFE,
                 progress: ProgressOption = None) -> SoupSearch:
    """Takes the census of soups 0 to `soups` - 1, on every core. Without a seed, it picks one.

    If memory runs out, it warns and returns what it has found. After Ctrl+C, the
    KeyboardInterrupt has that as its attribute `search`.
    """
    seed_text = _seed_text(secrets.randbits(32) if seed is None else seed)
    core_rule = unwrap_rule(rule)

    def search_from(tally: _core.FoundSoups) -> SoupSearch:
        done, found, undecided, first_undecided, failure = tally
        warn_of([f"the search ended after {done:,} soups: {failure}"] if failure else [], frames_inside=2)
        finds = tuple(SoupFind(**fields_of_object(kind, Pattern._wrap)) for kind in found)
        return SoupSearch(seed_text, symmetry, wrap_rule(core_rule), done, finds, undecided, tuple(first_undecided))

    job = _core.search_soups(seed_text, str(symmetry), core_rule, within("soups", soups, 1, _MOST_SOUPS))
    try:
        return search_from(finish(job, progress))
    except KeyboardInterrupt as interrupt:
        # Not a subclass, with which a script would exit as if it had failed and not been interrupted.
        if job.wait(0) and not job.failure():
            setattr(interrupt, "search", search_from(job.result()))
        raise
