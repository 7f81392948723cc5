"""What Lifescope raises. Each error is also the built-in one that a reader would expect."""

import operator
import warnings
from collections.abc import Iterable


class Error(Exception):
    """Any failure that Lifescope reports. Every pattern is still valid after one."""


class InvalidInputError(Error, ValueError):
    """A file, a rule or an argument is wrong."""


class TooLargeError(Error, OverflowError):
    """The pattern is past a limit, such as that of a file format."""


class OutOfMemoryError(Error, MemoryError):
    """The work does not fit the budget; see `configure`."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


class LifescopeWarning(UserWarning):
    """Something was left out or changed, as in reading or saving a file."""


ERROR_OF_STATUS: dict[str, type[Error]] = {
    "INVALID_ARGUMENT": InvalidInputError,
    "DATA_LOSS": InvalidInputError,
    "FAILED_PRECONDITION": InvalidInputError,
    "UNIMPLEMENTED": InvalidInputError,
    "OUT_OF_RANGE": TooLargeError,
    "RESOURCE_EXHAUSTED": OutOfMemoryError,
    "NOT_FOUND": MissingFileError,
    "PERMISSION_DENIED": FileError,
    "UNAVAILABLE": FileError,
}


def within(name: str, value: int, least: int, most: int | None = None) -> int:
    value = operator.index(value)
    if value < least or (most is not None and value > most):
        allowed = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise InvalidInputError(f"{name} must be {allowed}")
    return value


def warn_of(messages: Iterable[str], frames_inside: int = 1) -> None:
    """`frames_inside` counts the calls between the user's code and this one."""
    for message in messages:
        warnings.warn(message, LifescopeWarning, stacklevel=2 + frames_inside)
