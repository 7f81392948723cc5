"""A script's own copy of the tabs, which Golly calls layers."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import NamedTuple

from .. import _core
from .._errors import Error
from .._geometry import Rect
from .._jobs import finish
from .._pattern import Provenance
from .._rule import grid_corner

Cell = tuple[int, int]

MOST_PENDING_CELLS = 50_000
# Golly's algorithms, each with the base of its steps.
ALGORITHMS = {"QuickLife": 10, "HashLife": 8, "Generations": 8, "Larger than Life": 10, "JvN": 8, "Super": 8,
              "RuleLoader": 8}
# In the order of lifescope::Rule::Family.
_ALGORITHM_OF_FAMILY = ("QuickLife", "Generations", "Super", "Super", "Super", "Larger than Life", "RuleLoader")


class View(NamedTuple):
    """The cell in the middle of the window. A cell is 2 ** `zoom` pixels high."""

    x: int
    y: int
    zoom: float


FIRST_VIEW = View(0, 0, 4)


def painted(cells: _core.Snapshot, states: dict[Cell, int]) -> _core.Snapshot:
    for state, group in itertools.groupby(sorted(states, key=states.__getitem__), states.__getitem__):
        if state or not cells.is_empty():
            cells = finish(_core.paint(cells, list(group), state))
    return cells


class Contents:
    """A pattern with its past, and all else that a layer shares with its clones."""

    def __init__(self, cells: _core.Snapshot) -> None:
        self.given_name = ""
        self.algorithm = "QuickLife"
        self.colours: dict[int, tuple[int, int, int]] = {}
        # Single cells wait here until the whole pattern is wanted, since editing its tree costs far more.
        self.pending: dict[Cell, int] = {}
        self.restarts = 0
        self._take_rule(cells.rule())
        self.restart(cells, Provenance())

    def restart(self, cells: _core.Snapshot, provenance: Provenance) -> None:
        """Starts a pattern that has nothing to do with the last one."""
        self.restarts += 1
        self.provenance = provenance
        self.start = self.last_edit = cells
        self._take(cells)
        self.selection: Rect | None = None
        self.choose_algorithm(self.algorithm)

    def _take(self, cells: _core.Snapshot) -> None:
        self.pending.clear()
        self.settled = cells
        rule = cells.rule()
        if not rule.is_identical(self.rule):
            self._take_rule(rule)

    def _take_rule(self, rule: _core.Rule) -> None:
        self.rule = rule
        self.states = rule.states()
        self.width, self.height = rule.grid_size()
        self.left, self.top = grid_corner(rule)
        self.is_bounded = bool(self.width or self.height)
        self.colours = {}
        usual = _ALGORITHM_OF_FAMILY[rule.family()]
        if rule.notation().partition(":")[0] in ("JvN29", "Nobili32", "Hutton32"):
            usual = "JvN"
        if self.algorithm != usual and (self.algorithm, usual) != ("HashLife", "QuickLife"):
            self.choose_algorithm(usual)

    def choose_algorithm(self, name: str) -> None:
        self.algorithm = name
        self.base, self.exponent = ALGORITHMS[name], 0

    @property
    def step(self) -> int:
        return int(self.base ** max(self.exponent, 0))

    @property
    def name(self) -> str:
        file = self.provenance.file
        return self.given_name or (file.name if file else self.provenance.name) or "untitled"

    @property
    def cells(self) -> _core.Snapshot:
        if self.pending:
            self.settle()
        return self.settled

    def settle(self) -> None:
        self.edit(painted(self.settled, self.pending))

    @property
    def bounds(self) -> Rect | None:
        bounds = self.cells.bounds()
        return bounds and Rect(*bounds)

    def edit(self, cells: _core.Snapshot) -> None:
        if self.settled is self.start or cells.generation() <= self.start.generation():
            self.start = cells
        self.last_edit = cells
        self._take(cells)

    def arrive(self, cells: _core.Snapshot) -> None:
        """Takes a later generation."""
        self.settled = cells

    def has_cell(self, x: int, y: int) -> bool:
        return ((0 <= x - self.left < self.width or not self.width)
                and (0 <= y - self.top < self.height or not self.height))

    def check_cell(self, x: int, y: int) -> None:
        if not self.has_cell(x, y):
            raise Error(f"the cell ({x}, {y}) is outside the grid of {self.rule.notation()}")

    def check_area(self, area: Rect) -> None:
        self.check_cell(area.x, area.y)
        self.check_cell(area.right - 1, area.bottom - 1)

    def check_state(self, state: int) -> None:
        if not 0 <= state < self.states:
            raise Error(f"{self.rule.notation()} has states 0 to {self.states - 1}, and not {state}")

    def within_grid(self, cells: _core.Snapshot, rule: _core.Rule | None = None) -> _core.Snapshot:
        """Drops what is off the grid of that rule, or else of the present one."""
        rule = rule or self.rule
        if not any(rule.grid_size()) or not (bounds := cells.bounds()):
            return cells
        return finish(_core.crop(cells, rule.clip(bounds)))

    def clipped(self, area: Rect) -> Rect | None:
        """The part that is on the grid."""
        part = Rect(*self.rule.clip(area))
        return part if part.width else None


@dataclass(eq=False)
class Layer:
    contents: Contents
    view: View = FIRST_VIEW
    view_is_new: bool = True  # The window has yet to be told.
    cursor: str = "Draw"
    is_loaded: bool = True  # Otherwise the window has yet to be asked, and only the name is known.
    at_start: tuple[View, str, int, int] | None = None  # With the algorithm, the base and the exponent.

    def look(self, view: View) -> None:
        self.view, self.view_is_new = view, True
