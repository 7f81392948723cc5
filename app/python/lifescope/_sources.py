"""Where patterns come from: files, text, the library, lists of cells and arrays."""

from __future__ import annotations

import difflib
import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from . import _core
from ._errors import InvalidInputError, warn_of
from ._jobs import ProgressOption, finish
from ._pattern import Pattern, Provenance
from ._rule import LIFE, Rule, RuleOption, grid_corner, unwrap_rule

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def _pattern_from(loaded: _core.Loaded, file: Path | None = None) -> Pattern:
    cells, name, author, comments, warnings, partial = loaded
    warn_of(warnings, frames_inside=2)
    return Pattern._wrap(cells, Provenance(name, author, tuple(comments), file, partial))


def load(path: str | os.PathLike[str], *, rule: RuleOption | None = None, marks: bool = True, zip_entry: str = "",
         progress: ProgressOption = None) -> Pattern:
    """Reads a file in any format, plain, gzipped or in a zip.

    `rule` replaces the file's own. Without `marks`, a History or Super pattern becomes its live
    cells under the plain rule. `zip_entry` chooses among the patterns of a zip.
    """
    file = Path(path)
    if isinstance(rule, str):
        rule = Rule(rule, folder=file.parent)
    job = _core.load(file, None if rule is None else unwrap_rule(rule), marks, zip_entry)
    return _pattern_from(finish(job, progress), file.absolute())


def parse(text: str | bytes, *, rule: RuleOption | None = None, marks: bool = True) -> Pattern:
    """Reads the text of a file, bare RLE, an apgcode or a soup's address. The options are those of `load`.

    >>> parse("bo$2bo$3o!").identify().name
    'Glider'
    """
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"text must be a str or bytes, not {type(text).__name__}")
    return _pattern_from(finish(_core.parse(text, None if rule is None else unwrap_rule(rule), marks)))


@functools.cache
def _library_texts() -> dict[str, str]:
    return dict(_core.library_files())


@functools.cache
def _library_names_by_casefold() -> dict[str, str]:
    return {known.casefold(): known for known in _library_texts()}


def library_names() -> list[str]:
    """The names that `library` knows."""
    return sorted(_library_texts(), key=str.casefold)


def library(name: str) -> Pattern:
    """One of the built-in patterns, such as "Gosper glider gun". Case does not matter."""
    names = _library_names_by_casefold()
    wanted = str.casefold(name)
    if wanted not in names and f"{wanted} 1" in names:
        wanted += " 1"
    if wanted not in names:
        near = [known for known in names if wanted in known][:3] or difflib.get_close_matches(wanted, names)
        advice = f"try {' or '.join(repr(names[known]) for known in near)}" if near else "see library_names()"
        raise InvalidInputError(f"the library has no {name!r}; {advice}")
    return parse(_library_texts()[names[wanted]])


def from_cells(cells: Iterable[tuple[int, int]] | Mapping[tuple[int, int], int], *,
               rule: RuleOption = LIFE) -> Pattern:
    """A pattern of those (x, y) cells in state 1, or in the states that a mapping gives them."""
    pattern = Pattern(rule)
    if not isinstance(cells, Mapping):
        return pattern.paint(cells)
    by_state: dict[int, list[tuple[int, int]]] = {}
    for cell, state in cells.items():
        by_state.setdefault(state, []).append(cell)
    for state, in_state in by_state.items():
        pattern = pattern.paint(in_state, state)
    return pattern


def from_numpy(array: ArrayLike, *, rule: RuleOption = LIFE, corner: tuple[int, int] | None = None) -> Pattern:
    """A pattern whose cell (x, y), counted from `corner`, is in the state `array[y, x]`.

    The corner is (0, 0) unless given, or on a bounded grid the grid's own.
    """
    import numpy as np  # It takes longer to import than all the rest.

    core_rule = unwrap_rule(rule)
    given = np.asarray(array)
    if given.ndim != 2:
        raise InvalidInputError(f"the array must have 2 dimensions, not {given.ndim}")
    if given.dtype.kind not in "buif" or (given.dtype.kind == "f" and (given != np.floor(given)).any()):
        raise InvalidInputError("the array must hold whole numbers or booleans")
    if given.size and not 0 <= given.min() <= given.max() < core_rule.states():
        raise InvalidInputError(f"{core_rule.notation()} has states 0 to {core_rule.states() - 1}, "
                                f"but the array holds {given.min()} to {given.max()}")
    x, y = grid_corner(core_rule) if corner is None else corner
    height, width = given.shape
    cells = finish(_core.from_array(np.ascontiguousarray(given, dtype=np.uint8).data, (x, y, width, height)))
    return Pattern._wrap(cells.with_rule(core_rule))
