"""The selection and the clipboard. Golly's edits treat every cell as a square, and every state as a plain number."""

from __future__ import annotations

import os
import re

from .. import _core
from .._errors import Error
from .._geometry import Rect, Symmetry, symmetry_number
from .._jobs import finish
from .._rule import bare
from .._scripting.session import session
from ._calls import area_from, change, command, list_of, selected
from ._cell_lists import Cells, list_from
from ._cells import put
from ._control import with_states_of

_MOST_RANDOM_CELLS = 2 ** 28
_SIZE_IN_HEADER = re.compile(r"^\s*x\s*=\s*([0-9]+)\s*,\s*y\s*=\s*([0-9]+)", re.MULTILINE)
_POSITION = re.compile(r"^(#CXRLE.*?) Pos=\S*", re.MULTILINE)


def _cropped(area: Rect) -> _core.Snapshot:
    return finish(_core.crop(session.contents.cells, area))


def _without(area: Rect, cells: _core.Snapshot) -> _core.Snapshot:
    return finish(_core.fill(cells, area, 0))


def _overlay(below: _core.Snapshot, above: _core.Snapshot) -> None:
    """Makes the two the pattern."""
    contents = session.contents
    both = finish(_core.union(bare(below), bare(above)))
    contents.edit(both.with_rule(contents.rule).with_generation(below.generation()))


def _moved(cells: _core.Snapshot, x: int, y: int) -> _core.Snapshot:
    return finish(_core.shift(cells, (x, y)))


@change
def select(area: list[int], /) -> None:
    """Selects [x, y, width, height], or nothing with []."""
    session.contents.selection = area_from(area) if area else None


@command
def getselrect() -> list[int]:
    """The selection's [x, y, width, height], or []."""
    return list_of(session.contents.selection, "selection")


@change
def shrink(remove_if_empty: int = False, /) -> None:
    """Shrinks the selection to its cells."""
    if bounds := _cropped(selected()).bounds():
        session.contents.selection = Rect(*bounds)
    elif remove_if_empty:
        session.contents.selection = None


@change
def clear(outside: int, /) -> None:
    """Kills the cells inside the selection (0), or outside it (1)."""
    area = selected()
    session.contents.edit(_cropped(area) if outside else _without(area, session.contents.cells))


def _random_cells(area: Rect, outcomes: bytes) -> _core.Snapshot:
    """Each cell takes one of `outcomes`. It leaves the script's own random numbers alone."""
    table, unfair = (outcomes * 256)[:256], bytes(range(256 - 256 % len(outcomes), 256))
    states = bytearray()
    while missing := area.width * area.height - len(states):
        states += os.urandom(missing).translate(table, unfair)
    return finish(_core.from_array(memoryview(states), area)).with_rule(session.contents.rule)


@change
def randfill(percent: int, /) -> None:
    """Replaces the selected cells with random ones."""
    if not 1 <= percent <= 100:
        raise Error("the percentage must be from 1 to 100")
    area, contents = selected(), session.contents
    if area.width * area.height > _MOST_RANDOM_CELLS:
        raise Error(f"the selection may have up to {_MOST_RANDOM_CELLS:,} cells")
    soup = _random_cells(area, b"\1" * percent + b"\0" * (100 - percent))
    if contents.states > 2 and contents.algorithm in ("RuleLoader", "JvN"):
        soup = finish(_core.intersection(_random_cells(area, bytes(range(1, contents.states))), soup))
    _overlay(_without(area, contents.cells), contents.within_grid(soup))


def _turn_onto(target: Rect, turn: Symmetry) -> None:
    area, number = selected(), symmetry_number(turn)
    session.contents.check_area(target)
    box = finish(_core.turn(finish(_core.fill(_core.EMPTY, area, 1)), number)).bounds() or area
    turned = _moved(finish(_core.turn(bare(_cropped(area)), number)), target.x - box[0], target.y - box[1])
    _overlay(_without(target, _without(area, session.contents.cells)), turned)
    session.contents.selection = target


@change
def flip(top_to_bottom: int, /) -> None:
    """Flips the selection left to right (0), or top to bottom (1)."""
    _turn_onto(selected(), "flip_top_bottom" if top_to_bottom else "flip_left_right")


@change
def rotate(anticlockwise: int, /) -> None:
    """Turns the selection a quarter clockwise (0), or anticlockwise (1)."""
    x, y, width, height = selected()
    lean = (width - 1) // 2 - (height - 1) // 2
    _turn_onto(Rect(x + lean, y - lean, height, width), "rotate_anticlockwise" if anticlockwise else "rotate_clockwise")


@change
def advance(outside: int, generations: int, /) -> None:
    """Runs only what is inside the selection (0), or outside it (1). The generation stays."""
    area, cells = selected(), session.contents.cells
    inside, rest = _cropped(area), _without(area, cells)
    for _ in range(generations):
        if outside:
            rest = _without(area, finish(_core.advance(rest, 1)))
        else:
            inside = finish(_core.crop(finish(_core.advance(inside, 1)), area))
    _overlay(rest.with_generation(cells.generation()), inside)


@command
def copy() -> None:
    """Puts the selection on the clipboard, as RLE."""
    area, contents = selected(), session.contents
    parity = contents.cells.generation() % contents.rule.phases()
    cells = _moved(_cropped(area), -area.x, -area.y).with_generation(parity)
    text, _ = finish(_core.to_text("rle", cells, "", "", [], (0, 0, area.width, area.height)))
    session.host.set_clipboard(text.removeprefix("#CXRLE Pos=0,0\n"))


@change
def cut() -> None:
    """Copies the selection, and clears it."""
    selected()
    copy()
    clear(0)


def _on_clipboard() -> tuple[_core.Snapshot, int, int]:
    """The cells from (0, 0), with any empty border that the text gives them, and the width and the height."""
    text = session.host.clipboard()
    if not text.strip():
        raise Error("there is no pattern on the clipboard")
    header = _SIZE_IN_HEADER.search(text)
    if header:
        # The cells must come just as they are written, and not be moved onto a grid.
        rule, line_end, rest = text[header.end():].partition("\n")
        text = _POSITION.sub(r"\1", text[:header.end()]) + rule.partition(":")[0] + line_end + rest
    cells = finish(_core.parse(text, None, True))[0]
    x, y, width, height = cells.bounds() or (0, 0, 0, 0)
    if header and min(x, y) >= 0:
        return cells, max(int(header[1]), x + width), max(int(header[2]), y + height)
    return _moved(cells, -x, -y), width, height


@command
def getclip() -> list[int]:
    """The clipboard's width and height, and then its cells."""
    cells, width, height = _on_clipboard()
    return [width, height, *list_from(cells)]


@change
def paste(x: int, y: int, mode: str, /) -> None:
    """Puts the clipboard's corner at (x, y). The mode is "or", "xor", "and" or "copy"."""
    contents, mode = session.contents, mode.lower()
    if mode not in ("and", "copy", "or", "xor"):
        raise Error(f"there is no mode {mode!r}; they are and, copy, or and xor")
    contents.check_cell(x, y)
    cells, width, height = _on_clipboard()
    pasted = contents.within_grid(_moved(with_states_of(cells, contents.rule), x, y))
    area = Rect(x, y, width, height)
    if mode == "xor":
        put(Cells.of(list_from(pasted)), mode)
    elif mode == "and":
        kept = finish(_core.intersection(bare(_cropped(area)), bare(pasted)))
        _overlay(_without(area, contents.cells), kept)
        if contents.states > 2:
            put(Cells.of(list_from(pasted)), mode)
    else:
        _overlay(_without(area, contents.cells) if mode == "copy" else contents.cells, pasted)


@command
def getclipstr() -> str:
    """The text on the clipboard."""
    return session.host.clipboard()


@command
def setclipstr(text: str, /) -> None:
    """Puts any text on the clipboard."""
    session.host.set_clipboard(text)
