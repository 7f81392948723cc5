"""What all of Golly's functions have in common."""

from __future__ import annotations

import functools
import operator
import reprlib
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from .._errors import Error
from .._geometry import Rect
from .._scripting.session import session

_P = ParamSpec("_P")
_T = TypeVar("_T")

_FARTHEST = 10 ** 9


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _numbers(value: Any) -> list[int]:
    # glife's pattern is a list whose indexing evolves it, so this must not index.
    if not isinstance(value, list):
        raise TypeError
    return list(map(operator.index, value))


# By the annotation of a parameter: how to take its argument, and what that must be.
_TAKERS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "int": (operator.index, "a whole number"),
    "str": (_text, "a str"),
    "list[int]": (_numbers, "a list of whole numbers"),
    "object": (lambda value: value, ""),
}


def command(function: Callable[_P, _T], *, shows: bool = False) -> Callable[_P, _T]:
    """Checks the types of the arguments, and raises a refusal as RuntimeError."""
    name = function.__name__.lstrip("_")
    takers = [_TAKERS[kind.removesuffix(" | None")] for parameter, kind in function.__annotations__.items()
              if parameter != "return"]
    unchecked: Callable[..., _T] = function

    @functools.wraps(function)
    def checked(*arguments: _P.args, **named: _P.kwargs) -> _T:
        taken = list(arguments)
        for place, (take, kind) in enumerate(takers[:len(taken)]):
            try:
                taken[place] = take(taken[place])
            except TypeError:
                raise TypeError(f"{name}() argument {place + 1} must be {kind}, "
                                f"not {reprlib.repr(taken[place])}") from None
        try:
            result = unchecked(*taken, **named)
            if shows and session.updates_itself:
                session.update()
        except Error as error:
            raise RuntimeError(f"{name} error: {error}") from None
        return result

    return checked


def change(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """A command whose effect `autoupdate` shows."""
    return command(function, shows=True)


def area_from(numbers: list[int]) -> Rect:
    if len(numbers) != 4:
        raise Error("a rectangle must be [x, y, width, height]")
    area = Rect(*numbers)
    if area.width < 1 or area.height < 1:
        raise Error("the width and the height must be at least 1")
    session.contents.check_area(area)
    return area


def list_of(area: Rect | None, what: str) -> list[int]:
    """Scripts loop over these, so Golly refuses one that reaches very far."""
    if area and max(-area.x, -area.y, area.right - 1, area.bottom - 1) > _FARTHEST:
        raise Error(f"the {what} reaches past {_FARTHEST:,} cells from the origin")
    return list(area or ())


def selected() -> Rect:
    if area := session.contents.selection:
        return area
    raise Error("there is no selection")


def number_from(text: str) -> int:
    """Any punctuation may come between the digits."""
    if any(map(str.isalpha, text)):
        raise Error(f"{text!r} is not a number")
    size = int("".join(filter(str.isdecimal, text)) or 0)
    return -size if text.lstrip().startswith("-") else size


def text_of(number: int, separator: object) -> str:
    if isinstance(separator, bytes):
        separator = separator.decode("latin-1")
    if not isinstance(separator, str) or len(separator) != 1:
        raise TypeError("the separator must be one character")
    return str(number) if separator == "\0" else f"{number:,}".replace(",", separator)
