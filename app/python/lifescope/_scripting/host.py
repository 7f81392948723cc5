"""How a script reaches its user when there is no window."""

from __future__ import annotations

import functools
import os
import re
import sys
import tempfile
from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from .. import _core
from .._errors import Error
from .layers import Contents, Layer

Value = bool | int | str


class ScriptExit(KeyboardInterrupt):
    """The script has asked to end, or the user has cancelled one of its questions."""


def printable(text: str) -> str:
    """A terminal would obey these characters."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


class Host:
    """Messages go to standard error. Questions take the `answers`, then ask at a terminal, then take their default."""

    def __init__(self, answers: Iterable[str] = (), folder: str | None = None) -> None:
        self.answers = deque(answers)
        self._folder = folder or os.curdir  # What the names of files in answers start from.
        self._clipboard = ""
        self.view_size = 1000, 700

    def first_layers(self) -> tuple[list[Layer], int]:
        """Also gives the place of the current one."""
        return [Layer(Contents(_core.EMPTY))], 0

    def load(self, layer: Layer) -> None:
        """Fills in a layer of which only the name is known."""

    def update(self, layers: Sequence[Layer], current: Layer, *, last: bool = False) -> None:
        """Shows what the script has done so far."""

    def refresh_view(self, layer: Layer) -> None:
        """Takes up any panning by the user."""

    def run_command(self, name: str, arguments: Mapping[str, Value]) -> dict[str, Value]:
        raise Error(f"the command {name!r} needs the window; run this script from its Scripts menu")

    @functools.cached_property
    def _temporary(self) -> tempfile.TemporaryDirectory[str]:
        return tempfile.TemporaryDirectory(prefix="lifescope-")

    def temporary_folder(self) -> str:
        return self._temporary.name

    def clipboard(self) -> str:
        return self._clipboard

    def set_clipboard(self, text: str) -> None:
        self._clipboard = text

    def drawing_state(self) -> int:
        return 1

    def set_drawing_state(self, state: int) -> None:
        pass

    def show(self, message: str) -> None:
        if message.strip():
            sys.stdout.flush()
            print(printable(message), file=sys.stderr)

    def tell(self, message: str, *, is_warning: bool, can_cancel: bool) -> None:
        self.show(f"Warning: {message}" if is_warning else message)

    def ask_text(self, prompt: str, default: str, title: str) -> str:
        if self.answers:
            return self.answers.popleft()
        if not sys.stdin or not sys.stdin.isatty():
            self.show(f"{prompt} [{default}]")
            return default
        print(printable(f"{prompt} [{default}] " if default else f"{prompt} "), end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise ScriptExit
        return line.rstrip("\n") or default

    def ask_choice(self, question: str, detail: str, choices: Sequence[str]) -> str:
        answer = self.ask_text(f"{question}\n{detail}\n({', '.join(choices)})", choices[0], "")
        for choice in choices:
            if choice.casefold() == answer.strip().casefold():
                return choice
        raise Error(f"the answer {answer!r} is none of {', '.join(map(repr, choices))}")

    def ask_path(self, title: str, kind: str, types: str, start: str) -> str:
        """`kind` is "existing", "any", "folder", "save" or "overwrite". Cancelling gives ""."""
        answer = self.ask_text(title, "", "")
        return answer and os.path.abspath(os.path.join(self._folder, os.path.expanduser(answer)))

    def next_event(self) -> str:
        return ""

    def divert_events(self, diverted: bool) -> None:
        pass

    def pass_event(self, event: str) -> None:
        pass

    def cell_under_pointer(self) -> str:
        return ""
