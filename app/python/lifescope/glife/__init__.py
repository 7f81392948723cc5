"""Patterns and rectangles as Golly's scripts expect them. A star import also gives golly, sys and time."""

import sys  # noqa: F401
import time  # noqa: F401
from collections.abc import Sequence as _Sequence
from typing import Any as _Any

from lifescope import golly

_Matrix = tuple[int, int, int, int]
_Move = tuple[int, int, _Matrix]

inside, outside = 0, 1
left_right, top_bottom, up_down = 0, 1, 1
clockwise, anticlockwise = 0, 1
draw, pick, select, move, zoomin, zoomout = "Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"

identity, flip = (1, 0, 0, 1), (-1, 0, 0, -1)
flip_x, flip_y = (-1, 0, 0, 1), (1, 0, 0, -1)
swap_xy, swap_xy_flip = (0, 1, 1, 0), (0, -1, -1, 0)
rcw, rccw = (0, -1, 1, 0), (0, 1, -1, 0)


class rect(list[int]):
    """[x, y, width, height] or [], with names for its sides. `right` and `bottom` are inside it."""

    def __init__(self, R: _Sequence[int] = ()) -> None:
        super().__init__(R)
        self.empty = not self
        if self.empty:
            return
        if len(self) != 4:
            raise TypeError("a rect is [] or [x, y, width, height]")
        self.x, self.y, self.wd, self.ht = self.left, self.top, self.width, self.height = self
        if min(self.wd, self.ht) < 1:
            raise ValueError("the width and the height of a rect must be at least 1")
        self.right, self.bottom = self.x + self.wd - 1, self.y + self.ht - 1

    def visible(self) -> int:
        """Whether all of it is in view."""
        return golly.visrect([self.x, self.y, self.wd, self.ht])


class pattern(list[int]):
    """A list of cells. `a + b` joins two, `p[n]` is generation n, and `p(x, y, A)` is turned by A and then moved."""

    def __init__(self, P: list[int] | str = "", x0: int = 0, y0: int = 0, A: _Matrix = identity) -> None:
        """Takes a list as it is, or text as `golly.parse` does."""
        if not isinstance(P, (list, str)):
            raise TypeError("a pattern is made from a list or a str")
        super().__init__(golly.parse(P, x0, y0, *A) if isinstance(P, str) else P)

    def __add__(self, other: _Any) -> "pattern":  # type: ignore[override]
        return pattern(golly.join(self, other))

    def __getitem__(self, generations: _Any) -> _Any:
        return self.evolve(generations)

    def __call__(self, x: int, y: int, A: _Matrix = identity) -> "pattern":
        return pattern(golly.transform(self, x, y, *A))

    def evolve(self, N: int) -> "pattern":
        """Generation N, under the current rule."""
        if N < 0:
            raise ValueError("a pattern cannot evolve backward")
        return pattern(golly.evolve(self, N)) if N else self

    def translate(self, x: int, y: int) -> "pattern":
        """Moved right and down."""
        return self(x, y)

    def apply(self, A: _Matrix) -> "pattern":
        """Turned about (0, 0)."""
        return self(0, 0, A)

    def put(self, x: int = 0, y: int = 0, A: _Matrix = identity) -> None:
        """Adds it to the current layer."""
        golly.putcells(self, x, y, *A)

    def display(self, title: str = "untitled", x: int = 0, y: int = 0, A: _Matrix = identity) -> None:
        """Shows it alone."""
        golly.new(title)
        self.put(x, y, A)
        golly.fit()

    def save(self, fn: str, desc: str | None = None) -> None:
        """Writes it as RLE."""
        golly.store(self, fn)


def load(fn: str) -> pattern:
    """The cells of a file, from (0, 0)."""
    return pattern(golly.load(fn))


def rule(s: str = "B3/S23") -> None:
    """Sets the rule."""
    golly.setrule(s)


def description(s: str) -> None:
    """Prints each line as a comment of a pattern file."""
    print("\n".join(f"#D {line}" for line in s.split("\n")))


def compose(S: _Move, T: _Move) -> _Move:
    """The (x, y, matrix) that does S and then T."""
    (x, y, (xx, xy, yx, yy)), (right, down, matrix) = S, T
    xx, yx, xy, yy = golly.transform([xx, yx, xy, yy], 0, 0, *matrix)
    x, y = golly.transform([x, y], right, down, *matrix)
    return x, y, (xx, xy, yx, yy)


def getminbox(patt: list[int]) -> rect:
    """The least rectangle round the listed cells."""
    numbers = list(patt)
    stride = 2 + len(numbers) % 2
    del numbers[len(numbers) // stride * stride:]
    xs, ys = numbers[::stride], numbers[1::stride]
    return rect([min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1])


def validint(s: str) -> bool:
    """Whether it is a whole number, perhaps with a sign and commas."""
    digits = s.replace(",", "")
    return digits[digits.startswith(("+", "-")):].isdigit()


def getposint() -> tuple[int, int]:
    """The cell in the middle of the view."""
    x, y = map(int, golly.getpos())
    return x, y


def setposint(x: int, y: int) -> None:
    """Brings that cell to the middle of the view."""
    golly.setpos(str(x), str(y))


def getstring(prompt: str) -> str:
    """Asks for some text."""
    return golly.getstring(prompt)
