"""The memory and the threads that all of a process's patterns share."""

from typing import NamedTuple

from . import _core
from ._errors import warn_of, within
from ._jobs import finish


class Memory(NamedTuple):
    """In bytes. What is used includes remembered results, which give way when room is needed."""

    used: int
    budget: int


def configure(*, memory: str | None = None, threads: int | None = None) -> None:
    """Sets the budget, as in "512M" or "4G", and the most threads for one call, where 0 is all cores.

    At first the budget is half of the machine's memory. No result depends on either.
    """
    if not isinstance(memory, (str, type(None))):
        raise TypeError('memory must be a size such as "512M" or "4G"')
    finish(_core.configure(memory, None if threads is None else within("threads", threads, 0, 256)))


def memory() -> Memory:
    """How much of the budget is in use."""
    return Memory(*finish(_core.memory()))


def release_memory() -> None:
    """Forgets the remembered results, and gives what no pattern needs back to the system."""
    finish(_core.release_memory())


warn_of(_core.startup_warnings())
