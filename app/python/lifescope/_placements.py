"""What Pattern.try_placements finds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from . import _core
from ._geometry import SYMMETRIES, Point, Symmetry, symmetry_number
from ._jobs import finish

if TYPE_CHECKING:
    from ._pattern import Pattern

# In the order of lifescope::Outcome::Kind.
_KINDS: tuple[Literal["settles", "grows", "unknown"], ...] = ("settles", "grows", "unknown")


@dataclass(frozen=True)
class Placement:
    """One way to put a part down: turned, with its middle at `cell`, and then advanced by `phase`."""

    cell: Point
    symmetry: Symmetry
    phase: int
    settles_at: int | None
    _pattern: Pattern = field(repr=False)
    _part: Pattern = field(repr=False)

    @property
    def part(self) -> Pattern:
        """The part alone, in its place."""
        return self._pattern._wrap(finish(_core.place(self._pattern._cells, self._part._cells, self.cell,
                                                      symmetry_number(self.symmetry), self.phase)))

    @property
    def together(self) -> Pattern:
        """The pattern with the part in place."""
        return self._pattern | self.part


@dataclass(frozen=True, repr=False)
class Reaction:
    """One result, as in "2 blocks and a glider", and every placement that gives it, nearest first.

    `reacts` is whether the two do anything together that they would not do apart. One that survives
    is as it would have been alone, if perhaps only between one reaction and the next.
    """

    summary: str
    kind: Literal["settles", "grows", "unknown"]
    reacts: bool
    leaves_nothing: bool
    part_survives: bool
    pattern_survives: bool
    placements: tuple[Placement, ...]

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Reaction: {self}, in {len(self.placements):,} placement{'s' * (len(self.placements) != 1)}>"


def reactions_from(found: list[_core.FoundReaction], pattern: Pattern, part: Pattern, start: Point) -> list[Reaction]:
    def nearness(placement: Placement) -> tuple[int, Point, int, int]:
        """A full order, since threads find the placements in any."""
        x, y = placement.cell
        distance = (x - start.x) ** 2 + (y - start.y) ** 2
        return distance, placement.cell, symmetry_number(placement.symmetry), placement.phase

    reactions = []
    for summary, kind, reacts, leaves_nothing, part_survives, pattern_survives, places in found:
        placements = (Placement(Point(*cell), SYMMETRIES[symmetry], phase, settles_at, pattern, part)
                      for cell, symmetry, phase, settles_at in places)
        reactions.append(Reaction(summary, _KINDS[kind], reacts, leaves_nothing, part_survives, pattern_survives,
                                  tuple(sorted(placements, key=nearness))))
    return sorted(reactions, key=lambda reaction: nearness(reaction.placements[0]))
