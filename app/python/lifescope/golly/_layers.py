"""Layers, which are the window's tabs."""

from __future__ import annotations

import copy

from .. import _core
from .._errors import Error
from .._scripting.layers import Contents, Layer
from .._scripting.session import session
from ._calls import change, command

_MOST_LAYERS = 10


def _checked(place: int | None) -> int:
    if place is not None and not 0 <= place < len(session.layers):
        raise Error(f"there is no layer {place}")
    return session.place if place is None else place


def _add(contents: Contents) -> int:
    if len(session.layers) >= _MOST_LAYERS:
        raise Error(f"there may be up to {_MOST_LAYERS} layers")
    session.layers.insert(session.place + 1, Layer(contents, session.view, cursor=session.layer.cursor))
    session.choose(session.place + 1)
    return session.place


@change
def addlayer() -> int:
    """Goes to a new, empty layer in the same rule, after this one, and gives its place."""
    contents = Contents(_core.EMPTY.with_rule(session.contents.rule))
    contents.choose_algorithm(session.contents.algorithm)
    return _add(contents)


@change
def clone() -> int:
    """The same, with another view of this layer's own pattern."""
    return _add(session.contents)


@change
def duplicate() -> int:
    """The same, with a copy of this layer."""
    contents = copy.copy(session.contents)
    contents.pending, contents.colours = dict(contents.pending), dict(contents.colours)
    contents.given_name = contents.name
    return _add(contents)


@change
def dellayer() -> None:
    """Closes this layer, and goes to the one before."""
    if len(session.layers) == 1:
        raise Error("there is only one layer")
    del session.layers[session.place]
    session.choose(max(session.place - 1, 0))


@change
def movelayer(source: int, target: int, /) -> None:
    """Moves a layer to another place, and goes to it."""
    _checked(target)
    session.layers.insert(target, session.layers.pop(_checked(source)))
    session.choose(target)


@change
def setlayer(place: int, /) -> None:
    """Goes to a layer. The first is 0."""
    session.choose(_checked(place))


@command
def getlayer() -> int:
    """The place of this layer."""
    return session.place


@command
def numlayers() -> int:
    """How many layers there are."""
    return len(session.layers)


@command
def maxlayers() -> int:
    """How many a script may have."""
    return max(_MOST_LAYERS, len(session.layers))


@change
def setname(name: str, place: int | None = None, /) -> None:
    """Names that layer, or else this one."""
    contents = session.layer_at(_checked(place)).contents
    contents.given_name = name or contents.given_name


@command
def getname(place: int | None = None, /) -> str:
    """The name of that layer, or else of this one."""
    return session.layers[_checked(place)].contents.name
