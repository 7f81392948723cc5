from __future__ import annotations

import functools
import os
from collections.abc import Callable
from typing import Union, final

from . import _core
from ._errors import InvalidInputError, warn_of, within
from ._geometry import Rect
from ._jobs import finish

# In the order of lifescope::Rule::Family.
_FAMILIES = ("two-state", "Generations", "History", "Super", "Investigator", "Larger than Life", "table", "Margolus")


@final
class Rule:
    """How cells change, and the grid that they live on. As an argument, its notation will do.

    >>> Rule("HighLife:T30,20")
    Rule('B36/S23:T30,20')

    A rule file is looked for in `folder`, then among the user's own, Lifescope's and Golly's.
    Two rules are equal if they act alike.
    """

    __slots__ = ("_rule",)
    _rule: _core.Rule

    def __new__(cls, notation: str, *, folder: str | os.PathLike[str] = ".") -> Rule:
        if not isinstance(notation, str):
            raise TypeError(f"a rule must be a str or a Rule, not {type(notation).__name__}")
        if notation.rstrip().endswith("!"):
            raise InvalidInputError("that looks like the cells of a pattern, not a rule; use parse()")
        rule = finish(_core.parse_rule(notation, os.fspath(folder)))
        warn_of(rule.warnings())
        return wrap_rule(rule)

    @property
    def family(self) -> str:
        """"two-state", "Generations", "History", "Super", "Investigator", "Larger than Life", "table" or "Margolus"."""
        return _FAMILIES[self._rule.family()]

    @property
    def states(self) -> int:
        """From 2 to 256. State 0 is the background."""
        return self._rule.states()

    @property
    def range(self) -> int:
        """The furthest that anything can travel in one generation."""
        return self._rule.range()

    @property
    def is_hexagonal(self) -> bool:
        """Whether cells are hexagons, each row lying half a cell to the left of the one above."""
        return self._rule.is_hexagonal()

    @property
    def is_reversible(self) -> bool:
        """Whether every pattern has just one past, as under many Margolus rules."""
        return self._rule.is_reversible()

    @property
    def grid_size(self) -> tuple[int | None, int | None]:
        """The width and the height of the grid. None is infinite."""
        width, height = self._rule.grid_size()
        return width or None, height or None

    @property
    def grid(self) -> Rect | None:
        """Where a finite grid lies, which is round (0, 0). None if either side is infinite."""
        width, height = self._rule.grid_size()
        return Rect(*grid_corner(self._rule), width, height) if width and height else None

    def state_name(self, state: int) -> str | None:
        """What the state means, as in "Electron head", if that is known."""
        return self._rule.state_name(within("state", state, 0, self.states - 1)) or None

    def state_colour(self, state: int) -> str:
        """The rule's own colour for the state, as in "#ff8000"."""
        return f"#{self._rule.state_colour(within('state', state, 0, self.states - 1)) & 0xFFFFFF:06x}"

    def __str__(self) -> str:
        return self._rule.notation()

    def __repr__(self) -> str:
        return f"Rule({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rule):
            return NotImplemented
        return self._rule.acts_like(other._rule)

    def __hash__(self) -> int:
        return hash((self._rule.hash_of_table(), self.states, self.range, self.grid_size))

    def __reduce__(self) -> tuple[Callable[[str], Rule], tuple[str]]:
        return unpickle_rule, (text_of_rule(self._rule),)


RuleOption = Union[Rule, str]


def wrap_rule(rule: _core.Rule) -> Rule:
    wrapped = object.__new__(Rule)
    wrapped._rule = rule
    return wrapped


def unwrap_rule(rule: RuleOption) -> _core.Rule:
    return (rule if isinstance(rule, Rule) else Rule(rule))._rule


def grid_corner(rule: _core.Rule) -> tuple[int, int]:
    """The first cell of the grid. It is 0 along a side that is infinite."""
    width, height = rule.grid_size()
    return -(width // 2), -(height // 2)


def shift_onto_grid(bounds: Rect | None, rule: _core.Rule) -> tuple[int, int]:
    """What puts those bounds on the rule's grid. It raises if they do not fit."""
    if bounds is None:
        return 0, 0
    shift = rule.shift_onto_grid(bounds)
    if shift is None:
        left, top = grid_corner(rule)
        raise InvalidInputError(
            f"a pattern of {_core.short_form(bounds.width)} by {_core.short_form(bounds.height)} does not fit the "
            f"grid of {rule.notation()}, which starts at ({left}, {top}); crop it, or choose a larger grid")
    return shift


@functools.cache
def _rule_of_all_states() -> _core.Rule:
    return unwrap_rule("//256")


def bare(cells: _core.Snapshot) -> _core.Snapshot:
    """The same states under a rule that gives them no meaning: with no grid, no marks and square cells."""
    return cells.with_rule(LIFE._rule if cells.rule().states() == 2 else _rule_of_all_states()).with_generation(0)


def text_of_rule(rule: _core.Rule) -> str:
    """An empty pattern's file, which also holds a rule file that may be found nowhere else."""
    return finish(_core.to_text("rle", _core.EMPTY.with_rule(rule), "", "", [], None))[0]


def unpickle_rule(text: str) -> Rule:
    """Stored pickles name this function, so it may not move."""
    return wrap_rule(finish(_core.parse(text, None, True))[0].rule())


LIFE = wrap_rule(_core.EMPTY.rule())
