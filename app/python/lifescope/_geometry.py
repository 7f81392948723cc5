from typing import Literal, NamedTuple, get_args

from ._errors import InvalidInputError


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


# In the order of lifescope::Symmetry.
Symmetry = Literal["identity", "flip_left_right", "flip_top_bottom", "rotate_180", "transpose", "rotate_clockwise",
                   "rotate_anticlockwise", "anti_transpose"]
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)


def symmetry_number(symmetry: Symmetry) -> int:
    if not isinstance(symmetry, str) or symmetry not in SYMMETRIES:
        raise InvalidInputError(f"no symmetry {symmetry!r}; they are {', '.join(SYMMETRIES)}")
    return SYMMETRIES.index(symmetry)
