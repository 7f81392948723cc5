"""Messages, questions, keys and clicks."""

from __future__ import annotations

import sys

from .._errors import Error
from .._scripting.host import ScriptExit
from .._scripting.session import session
from ._calls import command

_CHARACTER_OF_KEY = {"space": " ", "tab": "\t", "return": "\r", "delete": "\b", "left": "\x1c", "right": "\x1d",
                     "up": "\x1e", "down": "\x1f"}
_KEY_OF_CHARACTER = {character: key for key, character in _CHARACTER_OF_KEY.items()}
_EVENTS = ("key", "kup", "click", "mup", "zoomin", "zoomout", "file", "oclick", "ozoomin", "ozoomout")


@command
def show(message: str, /) -> None:
    """Puts a message in the status bar."""
    session.host.show(message)


@command
def error(message: str, /) -> None:
    """The same as `show`."""
    session.host.show(message)


@command
def stderr(message: str, /) -> None:
    """Writes to standard error."""
    sys.stderr.write(message)


@command
def note(message: str, can_cancel: int = True, /) -> None:
    """Shows a message, and waits. Cancelling ends the script."""
    session.update()
    session.host.tell(message, is_warning=False, can_cancel=bool(can_cancel))


@command
def warn(message: str, can_cancel: int = True, /) -> None:
    """The same, as a warning."""
    session.update()
    session.host.tell(message, is_warning=True, can_cancel=bool(can_cancel))


@command
def query(question: str, detail: str, yes: str = "Yes", no: str = "No", cancel: str = "Cancel", /) -> str:
    """Offers two or three buttons, and gives the label of the one that is chosen."""
    session.update()
    return session.host.ask_choice(question, detail, [yes, no, cancel] if cancel else [yes, no])


@command
def getstring(prompt: str, default: str = "", title: str = "", /) -> str:
    """Asks for some text. Cancelling ends the script."""
    session.update()
    return session.host.ask_text(prompt, default, title)


@command
def exit(message: str = "", /) -> None:
    """Ends the script, by raising KeyboardInterrupt."""
    if message:
        session.host.show(message)
    raise ScriptExit


@command
def getevent(divert: int = True, /) -> str:
    """The next key or click, or "". From the first call on they go to the script, until getevent(False)."""
    session.host.divert_events(bool(divert))
    return session.host.next_event()


@command
def doevent(event: str, /) -> None:
    """Has the window act on an event, if that would only move the view."""
    if event:
        if event.partition(" ")[0] not in _EVENTS:
            raise Error(f"{event!r} is not an event")
        session.update()
        session.host.pass_event(event)


@command
def getkey() -> str:
    """The next character that was typed, or ""."""
    while event := getevent():
        kind, key, *rest = event.split(" ")
        if kind == "key" and len(character := _CHARACTER_OF_KEY.get(key, key)) == 1:
            return character.upper() if "shift" in rest[0] else character
        doevent(event)
    return ""


@command
def dokey(character: str, /) -> None:
    """Does `doevent` for a character from `getkey`."""
    if key := character[:1]:
        doevent(f"key {_KEY_OF_CHARACTER.get(key, key.lower())} {'shift' if key.isupper() else 'none'}")


@command
def getxy() -> str:
    """The cell under the pointer as "x y", or ""."""
    return session.host.cell_under_pointer()


@command
def check(on: int, /) -> None:
    """Does nothing: a script can always be stopped."""


@command
def os() -> str:
    """"Linux", "Mac" or "Windows"."""
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")


@command
def sound(action: str | None = None, file: str = "", volume: object = 1.0, /) -> int:
    """Gives 0, by which Golly says that there is no sound."""
    return 0


@command
def help(file: str, /) -> None:
    """Lifescope has no window for help."""
    raise Error("Lifescope cannot do golly.help, since it has no window for HTML")
