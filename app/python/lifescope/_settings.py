"""The memory and the threads that all of a process's patterns share."""

from dataclasses import dataclass

from . import _core
from ._errors import warn_of, within
from ._jobs import finish


@dataclass(frozen=True)
class Resources:
    """Memory is in bytes. What is used includes remembered results, which give way when room is needed."""

    memory_used: int
    memory_budget: int
    threads: int


def configure(*, memory: int | str | None = None, threads: int | None = None) -> None:
    """Sets the budget, in bytes or as in "4G", and the most threads for one call, where 0 is all cores.

    At first the budget is half of the machine's memory. No result depends on either. It raises Error
    if another thread is in a call.
    """
    size = finish(_core.parse_memory_size(memory)) if isinstance(memory, str) else memory
    finish(_core.configure(None if size is None else within("the bytes of memory", size, 2 ** 20, 2 ** 60),
                           None if threads is None else within("threads", threads, 0, 256)))


def resources() -> Resources:
    """The settings, and how much of the budget is in use."""
    return Resources(*finish(_core.resources()))


def release_memory() -> None:
    """Forgets the remembered results, and gives what no pattern needs back to the system."""
    finish(_core.release_memory())


warn_of(_core.startup_warnings())
