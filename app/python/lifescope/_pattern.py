from __future__ import annotations

import functools
import operator
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, final, overload

from . import _core, _forms
from ._analysis import Census, Identity, Matches, census_from, identity_from
from ._errors import FileError, InvalidInputError, TooLargeError, warn_of, within
from ._geometry import Rect, Symmetry, checked_area, symmetry_number
from ._jobs import ProgressOption, finish
from ._picture import Picture, framing
from ._placements import PASTE_MODES, PasteMode, Placement, Reaction, reaction_from
from ._rule import LIFE, Rule, RuleOption, bare, shift_onto_grid, unwrap_rule, wrap_rule
from ._settings import resources
from ._viewer import open_in_viewer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

_LONGEST_SEARCH = 2 ** 62
_CELLS_IN_PIECE = 10_000
_ODD_SHIFT = "that shift would turn every triangle over, or split every block of a Margolus rule"


class Provenance(NamedTuple):
    """What a pattern's file said of it. `partial` is whether that file held more than was kept."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    file: Path | None = None
    partial: bool = False

    def period_hints(self) -> list[str]:
        file_name = os.fsencode(self.file.name).decode(errors="replace") if self.file else ""
        return [self.name, file_name, *self.comments]


_NO_PROVENANCE = Provenance()


@final
class Pattern:
    """Cells, with a rule and a generation. It never changes: each method returns a new one.

    `Pattern(rule)` is empty; `load`, `parse`, `library`, `soup`, `from_cells` and `from_numpy` make
    others. Time and memory go by a pattern's distinct parts, not by its cells.

    `a | b`, `a & b`, `a - b` and `a ^ b` treat patterns as sets of live cells. `b` is first converted to
    the rule of `a`, whose generation the result has. Where both have a cell, `|` takes its state from
    `b`, and `^` has none, whatever the states. `a <= b` is whether `b` has a cell wherever `a` does.

    Patterns are equal if they have the same rule and the same states in the same places. The
    generation does not count, except for its parity under a rule that strobes, alternates or has blocks.
    """

    __slots__ = ("_cells", "_provenance")
    _cells: _core.Snapshot
    _provenance: Provenance

    def __new__(cls, rule: RuleOption = LIFE) -> Pattern:
        return Pattern._wrap(_core.EMPTY.with_rule(unwrap_rule(rule)))

    @staticmethod
    def _wrap(cells: _core.Snapshot, provenance: Provenance = _NO_PROVENANCE) -> Pattern:
        pattern = object.__new__(Pattern)
        pattern._cells = cells
        pattern._provenance = provenance
        return pattern

    def _edited(self, job: _core.Job[_core.Snapshot], progress: ProgressOption = None) -> Pattern:
        return Pattern._wrap(finish(job, progress), self._provenance)

    def _on_grid(self, rule: _core.Rule | None = None) -> _core.Snapshot:
        """The cells, moved if need be onto that rule's grid or their own. The user's call calls it."""
        rule = rule or self._cells.rule()
        shift = shift_onto_grid(self.bounds, rule) if any(rule.grid_size()) else (0, 0)
        if shift == (0, 0):
            return self._cells
        x, y = map(_core.short_form, shift)
        warn_of([f"the pattern was moved by ({x}, {y}) onto the grid of {rule.notation()}"], frames_inside=2)
        return finish(_core.shift(self._cells, shift))

    # Facts.

    @property
    def rule(self) -> Rule:
        """The rule, with its grid."""
        return wrap_rule(self._cells.rule())

    @property
    def generation(self) -> int:
        """How far it has been run, counting from the generation that its file gave."""
        return self._cells.generation()

    @property
    def population(self) -> int:
        """The cells in any state but 0."""
        return self._cells.population()

    @property
    def bounds(self) -> Rect | None:
        """The least rectangle round those cells, or None if there are none."""
        bounds = self._cells.bounds()
        return bounds and Rect(*bounds)

    @property
    def name(self) -> str:
        """The name in its file. Like `author` and `comments`, it is lost by cropping or combining."""
        return self._provenance.name

    @property
    def author(self) -> str:
        """The author that its file gave."""
        return self._provenance.author

    @property
    def comments(self) -> tuple[str, ...]:
        """The lines of comment in its file."""
        return self._provenance.comments

    def cells(self) -> dict[tuple[int, int], int]:
        """The state of each live cell (x, y), in reading order. There may be up to 20 million."""
        return dict(self._each_cell())

    def _each_cell(self) -> Iterator[tuple[tuple[int, int], int]]:
        listed = finish(_core.list_cells(self._cells))
        for first in range(0, self.population, _CELLS_IN_PIECE):
            yield from listed.piece(first, _CELLS_IN_PIECE)

    # Running and editing.

    def advance(self, generations: int = 1, *, progress: ProgressOption = None) -> Pattern:
        """The pattern that many generations later. One that is off its grid is first moved onto it.

        A still life, an oscillator or a spaceship can also go back, though its `generation` stops at 0, and
        any mere marks stay where they are. Under a reversible Margolus rule any pattern can, and past 0.
        """
        if generations < 0 and not self._cells.rule().is_reversible():
            return _forms.rewound(self, -operator.index(generations), progress)
        return self._edited(_core.advance(self._on_grid(), generations), progress)

    def shift(self, x: int, y: int) -> Pattern:
        """Moved right by `x` and down by `y`. On triangles their sum must be even, and on blocks both."""
        if self._cells.rule().allowed_shift((x, y)) != (x, y):
            raise InvalidInputError(_ODD_SHIFT)
        return self._edited(_core.shift(self._cells, (x, y)))

    def at_origin(self) -> Pattern:
        """Moved so that its bounds start at (0, 0), or a cell further if triangles or blocks need that.

        Two patterns of one shape are then equal.
        """
        bounds = self.bounds
        return self.shift(*self._cells.rule().allowed_shift((-bounds.x, -bounds.y))) if bounds else self

    def turn(self, symmetry: Symmetry) -> Pattern:
        """Rotated or flipped about the cell (0, 0), as in "rotate_clockwise" or "flip_left_right".

        Hexagons and triangles rotate by 60 degrees, and have four more turns. A state that points is
        re-aimed. It warns if the rule lacks that symmetry.
        """
        number = symmetry_number(symmetry)
        turned = self._edited(_core.turn(self._cells, number))
        if not self._cells.rule().has_symmetry(number):
            warn_of([f"the pattern may not survive the turn: {self.rule} lacks that symmetry"])
        return turned

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """The cells in that rectangle, where they are."""
        return Pattern._wrap(finish(_core.crop(self._cells, checked_area((x, y, width, height)))))

    def paint(self, cells: Iterable[tuple[int, int]], state: int = 1) -> Pattern:
        """With those (x, y) cells in `state`. State 0 erases."""
        return self._edited(_core.paint(self._cells, list(cells), self._checked_state(state)))

    def fill(self, x: int, y: int, width: int, height: int, state: int = 1) -> Pattern:
        """With all of that rectangle in `state`, however large it is."""
        return self._edited(_core.fill(self._cells, checked_area((x, y, width, height)), self._checked_state(state)))

    def in_state(self, state: int) -> Pattern:
        """Only the cells that are in `state`."""
        return Pattern._wrap(finish(_core.cells_in_state(self._cells, self._checked_state(state, least=1))))

    def with_rule(self, rule: RuleOption) -> Pattern:
        """Under another rule, and moved onto its grid if need be.

        A state that has no place in that rule becomes 1 if it was alive, and otherwise 0, with a warning.
        """
        core_rule = unwrap_rule(rule)
        cells = self._on_grid(core_rule)
        changed = self._edited(_core.change_rule(cells, core_rule))
        if not changed._cells.has_same_cells(cells):
            warn_of([f"some states of {self.rule} have no place in {changed.rule}, so any live cells in them "
                     "were put in state 1, and the others were left out"])
        return changed

    def with_generation(self, generation: int) -> Pattern:
        """The same cells, with the count of generations set."""
        return Pattern._wrap(self._cells.with_generation(within("generation", generation, 0)), self._provenance)

    def with_info(self, *, name: str | None = None, author: str | None = None,
                  comments: str | Iterable[str] | None = None) -> Pattern:
        """With the text that a saved file will hold. Whatever is not given stays."""
        lines = comments.splitlines() if isinstance(comments, str) else comments
        old = self._provenance
        new = old._replace(name=old.name if name is None else name, author=old.author if author is None else author,
                           comments=old.comments if lines is None else tuple(lines))
        if not all(isinstance(text, str) for text in (new.name, new.author, *new.comments)):
            raise TypeError("a name, an author and each comment must be a str")
        return Pattern._wrap(self._cells, new)

    def _checked_state(self, state: int, least: int = 0) -> int:
        rule = self._cells.rule()
        return within(f"a state of {rule.notation()}", state, least, rule.states() - 1)

    # Analysis.

    def identify(self, *, max_generations: int | None = None, period: int | None = None, brief: bool = False,
                 progress: ProgressOption = None) -> Identity:
        """What the pattern is: its kind, period, speed and name.

        Without `max_generations` the search ends after 200,000 generations, or at a limit of work.
        `period` is one to try first. `brief` leaves out the figures that need every phase, which take longest.
        """
        period = None if period is None else within("period", period, 1, _core.LONGEST_GIVEN_PERIOD)
        job = _core.identify(self._cells, _search_limit(max_generations), period, self._provenance.period_hints(),
                             brief)
        return identity_from(finish(job, progress))

    def census(self, *, max_generations: int | None = None, progress: ProgressOption = None) -> Census:
        """Runs the pattern until it settles, and counts the objects that are left."""
        found = finish(_core.quick_census(self._cells)) if max_generations is None and not progress else None
        if found is None:
            job = _core.census(self._cells, _search_limit(max_generations), self._provenance.period_hints())
            found = finish(job, progress)
        return census_from(found, Pattern._wrap)

    def object_at(self, x: int, y: int, *, radius: int = 3) -> Pattern:
        """The still life, oscillator or spaceship within `radius` of that cell. It is empty if there is none."""
        return Pattern._wrap(finish(_core.object_at(self._cells, (x, y), within("radius", radius, 0, 64))))

    def find_all(self, wanted: Pattern) -> Matches:
        """Every copy of `wanted` that no other cell touches, in any orientation and phase."""
        count, places, cells = finish(_core.find_all(self._cells, _cells_of(wanted)))
        return Matches(count, tuple(Rect(*place) for place in places), Pattern._wrap(cells))

    def replace(self, old: Pattern, new: Pattern) -> Pattern:
        """With `new` in place of each copy of `old` that `find_all` would find.

        Give the two as they should lie against each other. `new` is turned and advanced as each copy is.
        """
        wanted, wanted_instead = (Pattern._wrap(finish(_core.fit_to_join(_cells_of(part), self._cells)))
                                  for part in (old, new))
        return Pattern._wrap(_forms.replaced(self, wanted, wanted_instead)._cells, self._provenance)

    def convolve(self, offsets: Pattern) -> Pattern:
        """A copy of this pattern moved by each (x, y) of `offsets`. Only one of the two may pass 100,000 cells."""
        job = _core.convolve(self._cells, _cells_of(offsets))
        allowed = self._cells.rule().allowed_shift
        if allowed((1, 0)) != (1, 0) and any(allowed((x, y)) != (x, y) for x, y in offsets):
            raise InvalidInputError(_ODD_SHIFT)
        return Pattern._wrap(finish(job))

    def objects(self) -> list[Pattern]:
        """Its still lifes, oscillators and spaceships where they are now, in reading order.

        Any other cells come in clusters, so that together the parts have every live cell.
        """
        return [Pattern._wrap(part) for part in finish(_core.objects(self._on_grid()))]

    def phases(self, *, progress: ProgressOption = None) -> list[Pattern]:
        """One period of a still life, an oscillator or a spaceship, starting with the pattern itself."""
        return list(_forms.phases(self, _forms.motion_of(self, "has phases", progress)[0]))

    def orientations(self) -> list[Pattern]:
        """Its distinct images, each `at_origin()`, under the turns that its rule has. Its own is first.

        Like `canonical`, it leaves any grid behind, and joins up what lies across the edge of a plain torus.
        """
        return _forms.orientations(self)

    def canonical(self, *, progress: ProgressOption = None) -> Pattern:
        """One form that is the same for every place and orientation, and for every phase if it is periodic."""
        return _forms.canonical(self, progress)

    def try_placements(self, part: Pattern, x: int, y: int, *, radius: int = 12, phases: bool = False,
                       orientations: bool = False, mode: PasteMode = "or", patience: float = 1.0,
                       progress: ProgressOption = None) -> list[Reaction]:
        """Puts the middle of `part` on each cell within `radius` of (x, y), and groups what happens.

        It can also try the other `phases` and `orientations` of the part. In the paste `mode` "or", it
        skips a placement that touches the pattern from the start. It gives up on one after the work of
        about `patience` seconds, which is counted and so the same on any machine.
        """
        cells = _cells_of(part)
        if not part:
            raise InvalidInputError("the part to place is empty")
        if not 0 < patience <= 10 ** 6:
            raise InvalidInputError("patience must be above 0, and at most 1,000,000 seconds")
        if mode not in PASTE_MODES:
            raise InvalidInputError(f"no paste mode {mode!r}; they are {', '.join(PASTE_MODES)}")
        job = _core.try_placements(self._cells, cells, (x, y), within("radius", radius, 0, 1000), phases,
                                   orientations, PASTE_MODES.index(mode), patience)
        put_down = functools.partial(self._put_down, part, mode)
        return [reaction_from(found, put_down) for found in finish(job, progress)]

    def _put_down(self, part: Pattern, mode: PasteMode, placement: Placement, together: bool) -> Pattern:
        job = _core.place(self._cells, part._cells, placement.cell, symmetry_number(placement.symmetry),
                          placement.phase, PASTE_MODES.index(mode) if together else None)
        return self._edited(job) if together else self._wrap(finish(job))

    # Ways out.

    def save(self, path: str | os.PathLike[str], *, progress: ProgressOption = None) -> None:
        """Saves as the extension says: .rle, .mc, .cells or .lif, each also with .gz, or .png or .gif.

        A format in which it would evolve differently is refused. It warns if the position or the
        generation is left out. After a failure, an older file is untouched.
        """
        file = Path(path)
        name, author, comments, source, partial = self._provenance
        if partial and source and source.exists() and file.exists() and file.samefile(source):
            raise FileError(f"{str(file)!r} holds more than can be saved, so it is not overwritten; "
                            "choose another name")
        if file.suffix.lower() == ".png":
            self.picture().save(file)
        elif file.suffix.lower() == ".gif":
            self.animation(progress=progress).save(file)
        else:
            warn_of(finish(_core.save(file, self._cells, name, author, comments), progress))

    def to_text(self, format: Literal["rle", "macrocell", "mc", "plaintext", "cells", "life106", "lif"] = "rle") -> str:
        """The text of a file. It refuses and warns as `save` does."""
        text, warnings = finish(_core.to_text(str(format), self._cells, self.name, self.author, self.comments, None))
        warn_of(warnings)
        return text

    def to_numpy(self, area: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states in `area`, which is (x, y, width, height) or else the bounds, as `array[y, x]`."""
        import numpy as np  # It takes longer to import than all the rest.

        x, y, width, height = (self.bounds or (0, 0, 0, 0)) if area is None else checked_area(area)
        if max(width * height, width, height) > resources().memory_budget:
            raise TooLargeError(f"an array of {_core.short_form(width)} by {_core.short_form(height)} cells would "
                                "be larger than the memory budget; ask for a smaller area")
        states = np.empty((height, width), dtype=np.uint8)
        finish(_core.copy_to_array(self._cells, (x, y, width, height), states.data))
        return states

    def picture(self, *, area: tuple[int, int, int, int] | None = None, size: tuple[int, int] | None = None,
                light: bool = False) -> Picture:
        """A PNG of `area`, or else of the whole pattern. Without a `size` in pixels, it has one that suits."""
        return Picture("png", finish(_core.png(self._cells, framing(area, size, light))))

    def animation(self, frames: int | None = None, *, step: int | None = None, follow: bool = True,
                  area: tuple[int, int, int, int] | None = None, size: tuple[int, int] | None = None,
                  light: bool = False, progress: ProgressOption = None) -> Picture:
        """A GIF of so many frames, `step` generations apart, which can `follow` a spaceship.

        With neither given, a ship or an oscillator gets one seamless period, and all else 100 frames.
        The other options are those of `picture`.
        """
        frames = None if frames is None else within("frames", frames, 1, _core.MAX_FRAMES)
        step = None if step is None else within("step", step, 1)
        job = _core.gif(self._cells, framing(area, size, light), frames, step, bool(follow))
        return Picture("gif", finish(job, progress))

    def view(self) -> None:
        """Opens a copy in the desktop viewer, which must be on the PATH, and returns at once."""
        open_in_viewer(self.name, self.save)

    # Python's protocols.

    def _combined(self, other: Pattern,
                  combine: Callable[[_core.Snapshot, _core.Snapshot], _core.Job[_core.Snapshot]]) -> Pattern:
        return Pattern._wrap(finish(combine(self._cells, other._cells)))

    def __or__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        ours, theirs = self._cells.rule(), other._cells.rule()
        if theirs.states() > ours.states():
            warn_of([f"the right side was converted from {other.rule} to {self.rule}, which has fewer states"])
        elif theirs.states() > 2 and theirs.family() != ours.family():
            warn_of([f"the right side was converted from {other.rule} to {self.rule}, whose states are not alike"])
        return self._combined(other, _core.union)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combined(other, _core.intersection) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combined(other, _core.difference) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return (self | other) - (self & other) if isinstance(other, Pattern) else NotImplemented

    def __le__(self, other: Pattern) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return not self - other

    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...

    @overload
    def __getitem__(self, key: tuple[slice, slice]) -> Pattern: ...

    def __getitem__(self, key: tuple[int, int] | tuple[slice, slice]) -> int | Pattern:
        """`pattern[x, y]` is a state, and `pattern[left:right, top:bottom]` a crop.

        A negative number is a place like any other, and does not count from the end.
        """
        x, y = key if isinstance(key, tuple) and len(key) == 2 else (None, None)
        if isinstance(x, slice) and isinstance(y, slice):
            bounds = self.bounds or Rect(0, 0, 0, 0)
            (left, width), (top, height) = _span(x, bounds.x, bounds.width), _span(y, bounds.y, bounds.height)
            return self.crop(left, top, width, height)
        if x is None or y is None or isinstance(x, slice) or isinstance(y, slice):
            raise TypeError("write pattern[x, y] or pattern[left:right, top:bottom]")
        return self._cells.state_at((x, y))

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return self._cells.state_at(cell) != 0

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return (cell for cell, _ in self._each_cell())

    def __bool__(self) -> bool:
        return not self._cells.is_empty()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        rule = self._cells.rule()
        return (rule.acts_like(other._cells.rule()) and self._cells.has_same_cells(other._cells)
                and (self.generation - other.generation) % rule.phases() == 0)

    def __hash__(self) -> int:
        return self._cells.hash()

    def __repr__(self) -> str:
        number = _core.short_form
        bounds, population = self.bounds, self.population
        size = f" in {number(bounds.width)} x {number(bounds.height)}" if bounds else ""
        return (f"<Pattern{f' {self.name!r}' if self.name else ''}: {number(population)} "
                f"cell{'s' * (population != 1)}{size}, {self.rule}, generation {number(self.generation)}>")

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_numpy().astype("uint8" if dtype is None else dtype, copy=False)

    def _repr_png_(self) -> bytes:
        return self.picture().data

    def __reduce__(self) -> tuple[Callable[..., Pattern], tuple[Any, ...]]:
        x, y, _, _ = self.bounds or (0, 0, 0, 0)
        text = text_of_cells(finish(_core.shift(self._cells, (-x, -y))))
        return unpickle_pattern, (text, x, y, self.rule, self.generation, self.name, self.author, self.comments)

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __copy__(self) -> Pattern:
        return self


def text_of_cells(cells: _core.Snapshot) -> str:
    """Macrocell without the pattern's own rule, in which it would be moved onto its grid."""
    return finish(_core.to_text("macrocell", bare(cells), "", "", [], None))[0]


def unpickle_pattern(text: str, x: int, y: int, rule: Rule, generation: int, name: str, author: str,
                     comments: tuple[str, ...]) -> Pattern:
    """Stored pickles name this function, so it may not move."""
    cells = finish(_core.shift(finish(_core.parse(text, None, True))[0], (x, y)))
    return Pattern._wrap(cells.with_rule(rule._rule).with_generation(generation), Provenance(name, author, comments))


def _cells_of(pattern: Pattern) -> _core.Snapshot:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"expected a Pattern, not {type(pattern).__name__}")
    return pattern._cells


def _search_limit(max_generations: int | None) -> int | None:
    return None if max_generations is None else min(within("max_generations", max_generations, 1), _LONGEST_SEARCH)


def _span(part: slice, first: int, length: int) -> tuple[int, int]:
    """The start and the length of a slice, whose open ends are those of the bounds."""
    if part.step is not None:
        raise InvalidInputError("a slice of a pattern cannot have a step")
    start = first if part.start is None else operator.index(part.start)
    stop = first + length if part.stop is None else operator.index(part.stop)
    return start, max(stop - start, 0)
