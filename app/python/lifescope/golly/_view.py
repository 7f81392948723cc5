"""The view, and the options and colours of Golly's own window. Most of those are only remembered."""

from __future__ import annotations

import math

from .._errors import Error
from .._scripting.layers import ALGORITHMS
from .._scripting.session import session
from ._calls import area_from, change, command, number_from, selected, text_of

_GREATEST_MAGNIFICATION = 5
_LEAST_MAGNIFICATION = -4300
_CURSORS = ("Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")
# The usual value of each, its least and its greatest.
_OPTIONS = {
    "boldspacing": (10, 2, 1000), "maxdelay": (2000, 0, 5000), "mindelay": (250, 0, 5000), "opacity": (80, 1, 100),
    "showbuttons": (2, 0, 4),
    **dict.fromkeys("restoreview savexrle showboldlines showcellborders showeditbar showfiles showgrid showpopulation "
                    "showprogress showscrollbars showstatusbar showtoolbar switchlayers synccursors".split(),
                    (1, 0, 1)),
    **dict.fromkeys("autofit fullscreen hashing hyperspeed showallstates showexact showhashinfo showicons showlayerbar "
                    "showoverlay showpatterns showscripts showtimeline smartscale stacklayers swapcolors syncviews "
                    "tilelayers".split(), (0, 0, 1)),
}
_COLOURS = {"border": (128, 128, 128), "paste": (255, 0, 0), "select": (75, 175, 0),
            **dict.fromkeys([*ALGORITHMS, "hashing", "nothashing"], (255, 255, 255))}


@change
def setpos(x: str, y: str, /) -> None:
    """Brings that cell to the middle of the view."""
    across, down = number_from(x), number_from(y)
    session.contents.check_cell(across, down)
    session.layer.look(session.view._replace(x=across, y=down))


@command
def getpos(separator: object = "\0", /) -> tuple[str, str]:
    """The cell in the middle of the view."""
    x, y, _ = session.view
    return text_of(x, separator), text_of(y, separator)


@change
def setmag(magnification: int, /) -> None:
    """Makes a cell 2 ** magnification pixels across."""
    zoom = min(max(magnification, _LEAST_MAGNIFICATION), _GREATEST_MAGNIFICATION)
    session.layer.look(session.view._replace(zoom=zoom))


@command
def getmag() -> int:
    """The magnification, rounded down."""
    return math.floor(session.view.zoom)


@change
def fit() -> None:
    """Shows the whole pattern."""
    session.fit(session.contents.bounds)


@change
def fitsel() -> None:
    """Shows the whole selection."""
    session.fit(selected())


@command
def visrect(area: list[int], /) -> int:
    """1 if all of [x, y, width, height] is in view, and else 0."""
    box, (x, y, zoom) = area_from(area), session.view
    reaches = max(x - box.x, box.right - 1 - x), max(y - box.y, box.bottom - 1 - y)
    return int(all(math.log2(2 * reach + 1) + zoom <= math.log2(pixels)
                   for reach, pixels in zip(reaches, session.host.view_size)))


@command
def setview(width: int, height: int, /) -> None:
    """Sets the size of the view in pixels, if there is no window."""
    session.host.view_size = max(width, 1), max(height, 1)


@command
def getview(layer: int = -1, /) -> tuple[int, int]:
    """The size of the view in pixels."""
    session.host.refresh_view(session.layer)
    return session.host.view_size


@command
def update() -> None:
    """Shows what the script has done so far."""
    session.update()


@command
def autoupdate(on: int, /) -> None:
    """Has each change shown at once, which is slow."""
    session.updates_itself = bool(on)


@command
def setcursor(name: str, /) -> str:
    """Remembers the name of a tool, and gives the last one."""
    if name not in _CURSORS:
        raise Error(f"there is no cursor {name!r}; they are {', '.join(_CURSORS)}")
    before, session.layer.cursor = session.layer.cursor, name
    return before


@command
def getcursor() -> str:
    """The name that `setcursor` was last given."""
    return session.layer.cursor


def option(name: str) -> int:
    if name == "drawingstate":
        state = session.options[name] if name in session.options else session.host.drawing_state()
        return min(state, session.contents.states - 1)
    if name not in _OPTIONS:
        raise Error(f"there is no option {name!r}")
    return session.options.get(name, _OPTIONS[name][0])


@command
def getoption(name: str, /) -> int:
    """The value of one of Golly's options."""
    return option(name)


@command
def setoption(name: str, value: int, /) -> int:
    """Gives the old value. Only "autofit", "drawingstate" and "savexrle" have any effect."""
    before = option(name)
    _, least, greatest = _OPTIONS.get(name, (1, 0, session.contents.states - 1))
    session.options[name] = int(value != 0) if greatest == 1 else min(max(value, least), greatest)
    if name == "drawingstate" and session.contents.states > 2:
        session.update()
        session.host.set_drawing_state(session.options[name])
    return before


def _colour_of_state(state: int) -> tuple[int, int, int]:
    contents = session.contents
    red, green, blue = (contents.rule.state_colour(state) & 0xFFFFFF).to_bytes(3, "big")
    return contents.colours.get(state, (red, green, blue))


@command
def getcolors(state: int = -1, /) -> list[int]:
    """[state, red, green, blue], for one state or for each."""
    if state != -1:
        session.contents.check_state(state)
    states = range(session.contents.states) if state == -1 else [state]
    return [number for one in states for number in (one, *_colour_of_state(one))]


@command
def setcolors(numbers: list[int], /) -> None:
    """Remembers colours as `getcolors` gives them, where state -1 is all live ones; or a gradient of six numbers."""
    contents = session.contents
    live = range(1, contents.states)
    if not numbers:
        contents.colours.clear()
    elif len(numbers) == 6:
        for state in live:
            red, green, blue = (first + (last - first) * (state - 1) // max(len(live) - 1, 1)
                                for first, last in zip(numbers[:3], numbers[3:]))
            contents.colours[state] = red, green, blue
    elif len(numbers) % 4:
        raise Error("the list must have 6 numbers, or 4 for each state")
    else:
        for state, red, green, blue in zip(*[iter(numbers)] * 4):
            if state != -1:
                contents.check_state(state)
            contents.colours.update(dict.fromkeys(live if state == -1 else [state], (red, green, blue)))


def _state_named(colour: str) -> int | None:
    return 0 if colour == "deadcells" else 1 if colour.startswith("livecells") else None


def _colour_named(name: str) -> tuple[int, int, int]:
    if (state := _state_named(name)) is not None:
        return _colour_of_state(state)
    if name not in _COLOURS:
        raise Error(f"there is no colour {name!r}")
    return session.colours.get(name, _COLOURS[name])


@command
def getcolor(name: str, /) -> tuple[int, int, int]:
    """One of the colours of Golly's window."""
    return _colour_named(name)


@command
def setcolor(name: str, red: int, green: int, blue: int, /) -> tuple[int, int, int]:
    """Remembers it, and gives the old one."""
    before = _colour_named(name)
    if (state := _state_named(name)) is None:
        session.colours[name] = red, green, blue
    else:
        session.contents.colours[state] = red, green, blue
    return before
