"""What a script sees of the window, as Lifescope's own values."""

from __future__ import annotations

import math
import operator
from typing import final

from ._errors import InvalidInputError
from ._geometry import Rect, checked_area
from ._pattern import Pattern, _cells_of
from ._scripting.layers import View as View
from ._scripting.session import session


@final
class Tab:
    """The current tab of the window that runs the script. With no window, it is the script's own.

    What is set shows when the script ends, or on `update`.
    """

    __slots__ = ()

    @property
    def pattern(self) -> Pattern:
        """The cells, with their rule and generation."""
        return Pattern._wrap(session.contents.cells, session.contents.provenance)

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        _cells_of(pattern)
        contents = session.contents
        contents.edit(pattern._on_grid())
        # Cropping and combining lose the name and the comments, which the tab should not.
        if pattern.name or pattern.author or pattern.comments:
            contents.provenance = contents.provenance._replace(name=pattern.name, author=pattern.author,
                                                               comments=pattern.comments)

    @property
    def selection(self) -> Rect | None:
        """The selected rectangle, if there is one."""
        return session.contents.selection

    @selection.setter
    def selection(self, area: tuple[int, int, int, int] | None) -> None:
        if area is not None:
            x, y, width, height = checked_area(area, least_side=1)
            area = Rect(operator.index(x), operator.index(y), width, height)
            session.contents.check_area(area)
        session.contents.selection = area

    @property
    def view(self) -> View:
        """Where the window is looking."""
        return session.view

    @view.setter
    def view(self, view: tuple[int, int, float]) -> None:
        x, y, zoom = view
        if not math.isfinite(zoom):
            raise InvalidInputError("the zoom must be a finite number")
        session.layer.look(View(operator.index(x), operator.index(y), min(max(zoom, -4300), 7)))

    def fit(self, area: tuple[int, int, int, int] | None = None) -> None:
        """Sets the view to show that rectangle, or else the whole pattern."""
        session.fit(session.contents.bounds if area is None else checked_area(area, least_side=1))

    def update(self) -> None:
        """Shows what has been set so far."""
        session.update()

    def show(self, message: object) -> None:
        """Puts a message in the status bar, or with no window on standard error."""
        session.host.show(str(message))

    def ask(self, prompt: str, default: str = "") -> str:
        """Asks the user for some text. If they cancel, the script ends."""
        session.update()
        return session.host.ask_text(str(prompt), str(default), "")

    def command(self, name: str, /, **arguments: bool | int | str) -> dict[str, bool | int | str]:
        """Runs one of the window's own commands, such as "edit.random_fill", and gives its results.

        "commands.list" gives them all. It raises Error if there is no window.
        """
        given = {key: value if isinstance(value, (bool, str)) else operator.index(value)
                 for key, value in arguments.items()}
        session.update(last=True)
        results = session.host.run_command(name, given)
        session.begin(session.host)
        return results


def current_tab() -> Tab:
    """It stands for whichever tab is current."""
    return Tab()


def enable_golly() -> None:
    """Makes `import golly` and `import glife` work, as in a notebook. They act on `current_tab()`."""
    from ._scripting.running import install_golly

    install_golly()
