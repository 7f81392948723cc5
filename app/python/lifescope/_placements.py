"""What Pattern.try_placements finds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, get_args

from ._analysis import counts_from
from ._geometry import SYMMETRIES, Point, Symmetry

if TYPE_CHECKING:
    from ._pattern import Pattern

# In the orders of lifescope::PasteMode and lifescope::Outcome::Kind.
PasteMode = Literal["or", "xor", "copy", "and"]
PASTE_MODES: tuple[PasteMode, ...] = get_args(PasteMode)
_KINDS: tuple[Literal["settles", "grows", "unknown"], ...] = ("settles", "grows", "unknown")


@dataclass(frozen=True)
class Placement:
    """One way to put a part down: turned, with its middle at `cell`, and then advanced by `phase`."""

    cell: Point
    symmetry: Symmetry
    phase: int
    settles_at: int | None
    # Puts the part down, and adds the pattern if told to.
    _put_down: Callable[[Placement, bool], Pattern] = field(repr=False, compare=False)

    @property
    def part(self) -> Pattern:
        """The part alone, in its place."""
        return self._put_down(self, False)

    @property
    def together(self) -> Pattern:
        """The pattern with the part in place."""
        return self._put_down(self, True)


@dataclass(frozen=True, repr=False)
class Reaction:
    """One result, as in "2 blocks and a glider", and every placement that gives it, nearest first.

    `reacts` is whether the two do anything together that they would not do apart. One that survives
    is as it would have been alone, if perhaps only between one reaction and the next.

    `made` counts the objects at the end that the pattern alone would not have had there, a surviving
    part too. Those that it would have had are `destroyed` or have `survived`. All three have the keys of
    Census.counts, and a traffic light or a honey farm is one object. `events` tells what happens, as in
    "Deletes the boat; the glider turns northeast".
    """

    summary: str
    kind: Literal["settles", "grows", "unknown"]
    reacts: bool
    leaves_nothing: bool
    part_survives: bool
    pattern_survives: bool
    placements: tuple[Placement, ...]
    made: Counter[str] = field(hash=False)
    destroyed: Counter[str] = field(hash=False)
    survived: Counter[str] = field(hash=False)
    events: str = ""

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Reaction: {self}, in {len(self.placements):,} placement{'s' * (len(self.placements) != 1)}>"


def reaction_from(found: dict[str, Any], put_down: Callable[[Placement, bool], Pattern]) -> Reaction:
    placements = tuple(Placement(Point(*cell), SYMMETRIES[symmetry], phase, settles_at, put_down)
                       for cell, symmetry, phase, settles_at in found["placements"])
    counts: dict[str, Any] = {name: counts_from(found[name]) for name in ("made", "destroyed", "survived")}
    return Reaction(**(found | counts | {"kind": _KINDS[found["kind"]], "placements": placements}))
