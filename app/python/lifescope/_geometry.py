from typing import Literal, NamedTuple, get_args

from ._errors import InvalidInputError, within


class Point(NamedTuple):
    """A cell, or the offset between two cells."""

    x: int
    y: int


class Rect(NamedTuple):
    """The cells from (x, y) up to but not including (x + width, y + height)."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column past it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past it."""
        return self.y + self.height


def checked_area(area: tuple[int, int, int, int], least_side: int = 0) -> Rect:
    x, y, width, height = area
    return Rect(x, y, within("the width", width, least_side), within("the height", height, least_side))


# In the order of lifescope::Symmetry.
Symmetry = Literal["identity", "flip_left_right", "flip_top_bottom", "rotate_180", "transpose", "rotate_clockwise",
                   "rotate_anticlockwise", "anti_transpose", "rotate_120_clockwise", "rotate_120_anticlockwise",
                   "flip_falling_30", "flip_rising_60"]
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)


def symmetry_number(symmetry: Symmetry) -> int:
    if not isinstance(symmetry, str) or symmetry not in SYMMETRIES:
        raise InvalidInputError(f"no symmetry {symmetry!r}; they are {', '.join(SYMMETRIES)}")
    return SYMMETRIES.index(symmetry)
