"""What analysis finds. docs/analysis.md defines each figure. One that does not apply is None."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._errors import InvalidInputError
from ._geometry import Point, Rect
from ._rule import Rule, wrap_rule

if TYPE_CHECKING:
    from ._pattern import Pattern

_Seen = Literal["separate objects", "steady growth", "quadratic growth"]


@dataclass(frozen=True)
class Emission:
    """The objects of one kind that a Source makes in a period, and where any ships among them head."""

    name: str | None
    apgcode: str | None
    count: int
    headings: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """A machine that makes a pattern grow steadily. `place` is roughly where it, or its front, is."""

    summary: str
    kind: Literal["gun", "puffer", "rake"]
    period: int
    displacement: Point
    speed: str | None
    heading: str | None
    emits: tuple[Emission, ...]
    place: Rect

    def __str__(self) -> str:
        return self.summary


@dataclass(frozen=True, repr=False, kw_only=True)
class _Verdict:
    summary: str
    settles_at: int | None
    grows_quadratically: bool
    sources: tuple[Source, ...]
    generations_searched: int
    already_settled: bool = False
    seen: _Seen | None = None
    seen_at: int | None = None


@dataclass(frozen=True, repr=False)
class Identity(_Verdict):
    """What a pattern is. `growth` is the cells that it gains in each period.

    `rule_range` is the least and the greatest isotropic rule in which it has just the same phases.

    If `already_settled`, `settles_at` is just the pattern's own generation. `seen` is what an unknown
    pattern was doing at generation `seen_at`, which could not be proved to last.
    """

    kind: Literal["empty", "still life", "oscillator", "spaceship", "settles", "growing", "quadratic", "unknown"]
    name: str | None
    apgcode: str | None
    period: int | None
    displacement: Point | None
    speed: str | None
    heading: str | None
    mod: int | None
    least_population: int | None
    greatest_population: int | None
    heat: float | None
    volatility: float | None
    growth: int | None
    rule_range: tuple[Rule, Rule] | None = None

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Identity: {self}>"


@dataclass(frozen=True)
class ObjectCount:
    """One kind of object. `title` is its name, or else a description. `example` is one of them."""

    title: str
    count: int
    name: str | None
    apgcode: str | None
    example: Pattern = field(repr=False)


@dataclass(frozen=True, repr=False)
class Census(_Verdict):
    """The objects that a pattern settles into, commonest first. Iterating gives `objects`.

    For a pattern that grows steadily, they are those clear of its `sources` at generation `ash_at`.
    If both `settles_at` and `ash_at` are None, nothing was counted. `seen` and the like are as in Identity.
    """

    objects: tuple[ObjectCount, ...]
    ash_at: int | None
    grows: bool
    _keys: tuple[str, ...] = ()

    def counts(self) -> Counter[str]:
        """How many there are of each, in the order of `objects`. It is empty if the pattern dies out.

        An object goes by its name, or else its apgcode. If no apgcode holds its cells, it goes by its
        title and a digest of them, so that the counts of several censuses can be added.
        Raises InvalidInputError if nothing was counted.
        """
        if self.settles_at is None and self.ash_at is None:
            raise InvalidInputError(f"nothing was counted: {self.summary}")
        return Counter({key: kind.count for key, kind in zip(self._keys, self.objects, strict=True)})

    def __iter__(self) -> Iterator[ObjectCount]:
        return iter(self.objects)

    def __len__(self) -> int:
        return len(self.objects)

    def __repr__(self) -> str:
        rows = [f"{kind.count:8,}  {kind.title:24}  {kind.apgcode or ''}".rstrip() for kind in self.objects]
        return "\n".join([self.summary, *map(str, self.sources), *rows])


@dataclass(frozen=True)
class Matches:
    """The copies of an object: how many, the bounds of up to 10,000, and a pattern of them all.

    It is true if there are any. Iterating gives `places`.
    """

    count: int
    places: tuple[Rect, ...] = field(repr=False)
    pattern: Pattern = field(repr=False)

    def __bool__(self) -> bool:
        return self.count != 0

    def __iter__(self) -> Iterator[Rect]:
        return iter(self.places)


def _changed(fields: dict[str, Any], **changes: Any) -> dict[str, Any]:
    return fields | changes


def _source_from(found: dict[str, Any]) -> Source:
    emits = tuple(Emission(**_changed(one, headings=tuple(one["headings"]))) for one in found["emits"])
    return Source(**_changed(found, displacement=Point(*found["displacement"]), place=Rect(*found["place"]),
                             emits=emits))


def identity_from(found: dict[str, Any]) -> Identity:
    return Identity(**_changed(found, displacement=found["displacement"] and Point(*found["displacement"]),
                               rule_range=found["rule_range"] and tuple(map(wrap_rule, found["rule_range"])),
                               sources=tuple(map(_source_from, found["sources"]))))


def _key_of(kind: dict[str, Any]) -> str:
    if kind["key"] in (kind["apgcode"], kind["name"]):
        return str(kind["name"] or kind["key"])
    return f"{kind['title']} #{hashlib.blake2s(kind['key'].encode(), digest_size=8).hexdigest()}"


def counts_from(found: list[dict[str, Any]]) -> Counter[str]:
    return Counter({_key_of(kind): kind["count"] for kind in found})


def census_from(found: dict[str, Any], wrap: Callable[[_core.Snapshot], Pattern]) -> Census:
    objects = tuple(ObjectCount(kind["title"], kind["count"], kind["name"], kind["apgcode"], wrap(kind["example"]))
                    for kind in found["objects"])
    return Census(**_changed(found, objects=objects, sources=tuple(map(_source_from, found["sources"])),
                             _keys=tuple(map(_key_of, found["objects"]))))
