"""Waiting for a call into the engine, which runs on a thread of its own unless it is brief."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar, Union

from . import _core
from ._errors import ERROR_OF_STATUS, Error

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True)
class Progress:
    """How far a call has got. `total` is None if the end is not known."""

    done: int
    total: int | None
    unit: str

    def __str__(self) -> str:
        if self.unit == "percent":
            return f"{self.done}%"
        of_total = "" if self.total is None else f" of {_core.short_form(self.total)}"
        return f"{_core.short_form(self.done)}{of_total} {self.unit}"


ProgressOption = Union[bool, None, Callable[[Progress], object]]


class _ProgressLine:
    """Rewrites one line of standard error, as a terminal and a notebook both can."""

    def __init__(self) -> None:
        self._width = 0

    def __call__(self, progress: Progress) -> None:
        text = str(progress)
        print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
        self._width = len(text)

    def erase(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)


@contextmanager
def showing(progress: ProgressOption) -> Iterator[Callable[[Progress], object] | None]:
    """Gives the function that the option stands for, if any."""
    line = _ProgressLine()
    try:
        show = line if progress is True else progress or None
        if show is not None and not callable(show):
            raise TypeError("progress must be True or a function")
        yield show
    finally:
        line.erase()


def _watch(job: _core.Job[T], progress: ProgressOption) -> None:
    shown = None
    try:
        with showing(progress) as show:
            has_ended = False
            while not has_ended:
                has_ended = job.wait(_SECONDS_BETWEEN_LOOKS)
                if show and not (has_ended and progress is True) and (latest := job.progress()) and latest != shown:
                    show(Progress(*latest))
                    shown = latest
    except BaseException:
        job.stop()
        while not job.wait(_SECONDS_BETWEEN_LOOKS):
            pass
        raise


def finish(job: _core.Job[T], progress: ProgressOption = None) -> T:
    """Waits for the result. An exception meanwhile, such as Ctrl+C's, stops the job."""
    if not job.was_brief():
        _watch(job, progress)
    if failure := job.failure():
        status, message = failure
        raise ERROR_OF_STATUS.get(status, Error)(message)
    return job.result()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_core.after_fork)
