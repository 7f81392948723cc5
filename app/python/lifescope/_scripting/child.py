"""The process that the window starts, for one script or for its console."""

from __future__ import annotations

import builtins
import codeop
import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote_to_bytes

import lifescope

from .channel import Channel
from .host import Host, ScriptExit
from .running import explain, install_golly, run_file, run_source
from .session import session
from .window import Window


class _Console:
    def __init__(self) -> None:
        self._names = {"__name__": "__console__", "g": sys.modules["golly"], "ls": lifescope,
                       "tab": lifescope.current_tab(), "exit": sys.exit, "quit": sys.exit}  # The usual two close stdin.
        self._compile = codeop.CommandCompiler()
        self.unfinished: list[str] = []

    def enter(self, text: str) -> None:
        lines, self.unfinished = [*self.unfinished, text], []
        # Several lines at once were pasted.
        if code := self._compile("\n".join(lines), "console", "exec" if "\n" in text else "single"):
            exec(code, self._names)
        else:
            self.unfinished = lines


def _run(channel: Channel, code: Callable[[], None]) -> str:
    """Says how it failed, if it did. Whatever it has done is shown all the same."""
    failure = traceback = ""
    try:
        with channel.interruptible(True):
            code()
    except ScriptExit:
        pass
    except KeyboardInterrupt:
        session.host.show("The script was stopped.")
    except SystemExit as exit:
        if exit.code not in (None, 0):
            failure = f"The script ended with the status {exit.code}." if isinstance(exit.code, int) else str(exit.code)
    except BaseException as error:
        failure, traceback = explain(error)
    sys.stdout.flush()
    channel.send("script.ending", {"traceback": traceback})
    try:
        session.update(last=True)
    except lifescope.Error as error:
        return f"What the script made could not be shown: {error}"
    return failure


def _path_from(text: str) -> str:
    return os.fsdecode(unquote_to_bytes(text))


def main() -> None:
    channel = Channel()
    install_golly()
    console = _Console()
    builtins.input = lambda prompt="": session.host.ask_text(str(prompt), "", "")
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: setattr(session, "host", Host()))
    order = channel.orders.get()
    window = Window(channel, _path_from(order["temporary"]))
    while True:
        session.begin(window)
        if "path" in order:
            code = functools.partial(run_file, Path(_path_from(order["path"])))
        elif "text" in order:
            code = functools.partial(run_source, order["text"], "clipboard")
        else:
            code = functools.partial(console.enter, order["line"])
        failure = _run(channel, code)
        channel.send("script.end", {"failure": failure, "unfinished": bool(console.unfinished)})
        if "line" not in order:
            return
        order = channel.orders.get()
        window.forget_events()
