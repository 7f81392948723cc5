"""Golly's lists of cells: x, y pairs, or if the length is odd, x, y, state triples with any 0 that makes it so."""

from __future__ import annotations

import re
from typing import NamedTuple

from .. import _core
from .._errors import Error
from .._jobs import finish
from .._scripting.layers import painted
from .._scripting.session import session
from ._calls import command

_CELLS_IN_PIECE = 100_000
_LONGEST_LIST = 20_000_000
_RUN = re.compile(r"([0-9]*)([p-y][A-X]|[^0-9])")


class Cells(NamedTuple):
    """A list, by its columns. Pairs have no states."""

    xs: list[int]
    ys: list[int]
    states: list[int] | None

    @staticmethod
    def of(numbers: list[int]) -> Cells:
        if len(numbers) % 2 == 0:
            return Cells(numbers[::2], numbers[1::2], None)
        end = len(numbers) // 3 * 3
        return Cells(numbers[:end:3], numbers[1:end:3], numbers[2:end:3])

    def each_state(self) -> list[int]:
        return [1] * len(self.xs) if self.states is None else self.states

    def as_list(self) -> list[int]:
        stride = 2 if self.states is None else 3
        numbers = [0] * (stride * len(self.xs))
        numbers[::stride], numbers[1::stride] = self.xs, self.ys
        if self.states is None:
            return numbers
        numbers[2::3] = self.states
        return _padded(numbers)

    def moved(self, x0: int, y0: int, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1) -> Cells:
        def along(start: int, of_x: int, of_y: int) -> list[int]:
            if of_x and of_y:
                return [start + x * of_x + y * of_y for x, y in zip(self.xs, self.ys)]
            column, factor = (self.xs, of_x) if of_x else (self.ys, of_y)
            return column if (start, factor) == (0, 1) else [start + place * factor for place in column]

        return Cells(along(x0, axx, axy), along(y0, ayx, ayy), self.states)

    def check(self) -> None:
        """That they suit the current rule and its grid."""
        contents = session.contents
        if contents.is_bounded:
            for x, y in zip(self.xs, self.ys):
                contents.check_cell(x, y)
        for state in set(self.states or ()):
            contents.check_state(state)

    def as_pattern(self) -> _core.Snapshot:
        self.check()
        return painted(_core.EMPTY.with_rule(session.contents.rule),
                       dict(zip(zip(self.xs, self.ys), self.each_state())))


def _padded(triples: list[int]) -> list[int]:
    return triples + [0] if triples and len(triples) % 2 == 0 else triples


def list_from(pattern: _core.Snapshot) -> list[int]:
    """In reading order, on which scripts rely."""
    listed, with_states = finish(_core.list_cells(pattern)), pattern.rule().states() > 2
    numbers: list[int] = []
    for first in range(0, listed.size(), _CELLS_IN_PIECE):
        numbers += listed.numbers(first, _CELLS_IN_PIECE, with_states)
    return _padded(numbers) if with_states else numbers


def _from_picture(text: str) -> Cells:
    rows = filter(None, (re.sub(r"[^.*]", "", line) for line in text.split("\n")))
    places = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"]
    return Cells([x for x, _ in places], [y for _, y in places], None)


def _state_of(symbol: str) -> int:
    """0 for anything but a live cell."""
    if "A" <= symbol[-1] <= "X":
        return ord(symbol[-1]) - ord("A") + 1 + 24 * (ord(symbol[0]) - ord("o")) * (len(symbol) - 1)
    return int("o" <= symbol <= "y")


def _from_runs(text: str) -> Cells:
    """This cannot be the reader of files: scripts count on the cells as written, whatever else is there."""
    xs: list[int] = []
    ys: list[int] = []
    states: list[int] = []
    x = y = 0
    for digits, symbol in _RUN.findall(text.partition("!")[0]):
        count = int(digits or 1) or 1
        if symbol == "$":
            x, y = 0, y + count
        elif symbol in "b.":
            x += count
        elif state := _state_of(symbol):
            if len(xs) + count > _LONGEST_LIST:
                raise Error(f"a list may have up to {_LONGEST_LIST:,} cells")
            xs += range(x, x + count)
            ys += [y] * count
            states += [state] * count
            x += count
    return Cells(xs, ys, states if re.search(r"[.p-yA-X]", text) else None)


@command
def parse(text: str, x0: int = 0, y0: int = 0, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1, /) -> list[int]:
    """The cells of RLE with no header, or of a picture in . and *, moved as by `transform`."""
    return (_from_picture if "*" in text else _from_runs)(text).moved(x0, y0, axx, axy, ayx, ayy).as_list()


@command
def transform(cells: list[int], x0: int, y0: int, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1,
              /) -> list[int]:
    """Sends each (x, y) to (x0 + x * axx + y * axy, y0 + x * ayx + y * ayy)."""
    return Cells.of(cells).moved(x0, y0, axx, axy, ayx, ayy).as_list()


@command
def join(first: list[int], second: list[int], /) -> list[int]:
    """One list after the other. It has states if either does."""
    if len(first) % 2 == len(second) % 2 == 0:
        return first + second
    a, b = Cells.of(first), Cells.of(second)
    return Cells(a.xs + b.xs, a.ys + b.ys, a.each_state() + b.each_state()).as_list()


@command
def evolve(cells: list[int], generations: int, /) -> list[int]:
    """Runs the cells alone, under the current rule."""
    if generations < 0:
        raise Error("the number of generations is negative")
    return list_from(finish(_core.advance(Cells.of(cells).as_pattern(), generations)))
