"""The pipes between a script's process and the window that started it. Each message is a line of JSON."""

from __future__ import annotations

import _thread
import json
import os
import queue
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from .._errors import Error
from .host import Value

_SECONDS_TO_END = 0.5


class Channel:
    """Takes over standard input and output. What the script prints joins standard error, for the console."""

    def __init__(self) -> None:
        self._from_window, self._to_window = open(os.dup(0), "rb"), open(os.dup(1), "wb")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = open(2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False)
        self.orders: queue.SimpleQueue[dict[str, str]] = queue.SimpleQueue()
        self.events: deque[str] = deque()
        self._replies: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        self._turn = threading.RLock()
        self._can_be_interrupted = False
        self._stop_is_due = False
        if hasattr(os, "setsid"):
            os.setsid()  # A stop then reaches the script's own children, and nothing else.
            signal.pthread_sigmask(signal.SIG_SETMASK, [])  # The window blocks some, and that is inherited.
        signal.signal(signal.SIGINT, self._stop)
        threading.Thread(target=self._listen, daemon=True).start()

    def _stop(self, *_: object) -> None:
        self._stop_is_due = not self._can_be_interrupted
        if self._can_be_interrupted:
            raise KeyboardInterrupt

    @contextmanager
    def interruptible(self, allowed: bool) -> Iterator[None]:
        """While it is not allowed, a stop waits, so that the two sides never disagree on what was done."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        before, self._can_be_interrupted = self._can_be_interrupted, allowed
        try:
            if self._stop_is_due:
                self._stop()
            yield
        finally:
            self._can_be_interrupted = before
        if self._stop_is_due:
            self._stop()

    def _listen(self) -> None:
        for line in self._from_window:
            message = json.loads(line)
            if "event" in message:
                self.events.append(message["event"])
            elif "run" in message:
                self._stop_is_due = False
                self.orders.put(message["run"])
            elif "stop" in message:
                _interrupt()
            else:
                self._replies.put(message)
        # The window has gone.
        _interrupt()
        time.sleep(_SECONDS_TO_END)
        os._exit(1)

    def send(self, command: str, arguments: Mapping[str, Value], *, wants_reply: bool = False) -> None:
        # A number goes as a list of its digits' text, since JSON's own are inexact.
        packed = {name: value if isinstance(value, (bool, str)) else [str(value)] for name, value in arguments.items()}
        line = json.dumps({"command": command, "arguments": packed, "wants_reply": wants_reply}) + "\n"
        with self.interruptible(False), self._turn:
            self._to_window.write(line.encode())
            self._to_window.flush()

    def ask(self, command: str, /, **arguments: Value) -> dict[str, Any]:
        """Runs a command of the window's workspace, and gives its results."""
        with self.interruptible(False), self._turn:
            self.send(command, arguments, wants_reply=True)
            reply = self._replies.get()
        if "error" in reply:
            raise Error(reply["error"])
        return {name: int(value[0]) if isinstance(value, list) else value for name, value in reply["results"].items()}


def _interrupt() -> None:
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGINT)
    else:
        _thread.interrupt_main()
