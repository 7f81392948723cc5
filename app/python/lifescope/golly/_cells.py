"""Reading and writing the cells of the current layer."""

from __future__ import annotations

from .. import _core
from .._errors import Error
from .._jobs import finish
from .._pattern import Provenance
from .._scripting.layers import FIRST_VIEW, MOST_PENDING_CELLS
from .._scripting.session import session
from ._calls import area_from, change, command, list_of, text_of
from ._cell_lists import Cells, list_from


def getcell(x: int, y: int, /) -> int:
    """The state of a cell."""
    contents = session.contents
    if type(x) is not int or type(y) is not int or (contents.is_bounded and not contents.has_cell(x, y)):
        return _getcell(x, y)
    state = contents.pending.get((x, y))
    return contents.settled.state_of(x, y) if state is None else state


def setcell(x: int, y: int, state: int, /) -> None:
    """Puts a cell in a state."""
    contents = session.contents
    if (type(x) is int and type(y) is int and type(state) is int and 0 <= state < contents.states
            and (not contents.is_bounded or contents.has_cell(x, y))
            and len(contents.pending) < MOST_PENDING_CELLS and not session.updates_itself):
        contents.pending[x, y] = state
    else:
        _setcell(x, y, state)


# Scripts call those two by the million, so they leave only what is unusual to these.

@command
def _getcell(x: int, y: int, /) -> int:
    session.contents.check_cell(x, y)
    return session.contents.cells.state_of(x, y)


@change
def _setcell(x: int, y: int, state: int, /) -> None:
    put(Cells([x], [y], [state]), "copy")


def _states_put(cells: Cells, mode: str) -> list[int]:
    """What each cell becomes, in a mode that looks at what is there."""
    contents = session.contents
    states = []
    earlier: dict[tuple[int, int], int] = {}
    for cell, given in zip(zip(cells.xs, cells.ys), cells.each_state()):
        old = earlier[cell] if cell in earlier else getcell(*cell)
        if mode == "or":
            new = given or old
        elif mode == "and":
            new = old if old == given else 0
        elif cells.states is None:
            new = int(old == 0)
        else:
            new = old ^ given if old ^ given < contents.states else old
        earlier[cell] = new
        states.append(new)
    return states


def put(cells: Cells, mode: str) -> None:
    contents = session.contents
    cells.check()
    states = cells.each_state()
    if mode == "not":
        states = [0] * len(states) if cells.states is None else [contents.states - 1 - state for state in states]
    elif mode in ("and", "xor") or (mode == "or" and 0 in states):
        states = _states_put(cells, mode)
    elif mode not in ("or", "copy"):
        raise Error(f"there is no mode {mode!r}; they are and, copy, not, or and xor")
    contents.pending.update(zip(zip(cells.xs, cells.ys), states))
    if len(contents.pending) >= MOST_PENDING_CELLS:
        contents.settle()


@change
def putcells(cells: list[int], x0: int = 0, y0: int = 0, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1,
             mode: str = "or", /) -> None:
    """Puts down cells that are moved as by `transform`. The mode is "or", "xor", "and", "copy" or "not"."""
    put(Cells.of(cells).moved(x0, y0, axx, axy, ayx, ayy), mode.lower())


@command
def getcells(area: list[int], /) -> list[int]:
    """The live cells in [x, y, width, height], row by row."""
    return list_from(finish(_core.crop(session.contents.cells, area_from(area)))) if area else []


@command
def hash(area: list[int], /) -> int:
    """A number that is the same for the same cells in any rectangle."""
    box = area_from(area)
    listed = finish(_core.list_cells(finish(_core.crop(session.contents.cells, box))))
    return listed.golly_hash((box.x, box.y), session.contents.states > 2)


@command
def getrect() -> list[int]:
    """The pattern's [x, y, width, height], or [] if it is empty."""
    return list_of(session.contents.bounds, "pattern")


@command
def getpop(separator: object = "\0", /) -> str:
    """The population."""
    return text_of(session.contents.cells.population(), separator)


@command
def empty() -> int:
    """1 if there are no cells, and else 0."""
    return int(session.contents.cells.is_empty())


@change
def new(name: str, /) -> None:
    """Starts an empty pattern in the same rule. With "" it keeps its name."""
    contents = session.contents
    contents.given_name = name or contents.name
    contents.restart(_core.EMPTY.with_rule(contents.rule), Provenance())
    session.layer.look(FIRST_VIEW)
    session.layer.cursor = "Draw"
