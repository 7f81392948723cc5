"""A soup search that is spread over the workers of an executor or a Dask cluster."""

from __future__ import annotations

import math
from collections.abc import Generator
from concurrent.futures import Executor, Future
from itertools import islice
from typing import Any, Protocol

from . import _core
from ._errors import OutOfMemoryError
from ._jobs import finish
from ._rule import Rule, unwrap_rule

_LARGEST_PART = 200_000
_MOST_PARTS_WAITING = 2048


class DaskClient(Protocol):
    def get_executor(self, **options: Any) -> Executor: ...


def _search_part(seed: str, symmetry: str, rule: Rule, numbers: range) -> str:
    """Runs in a worker, on one thread, since it is the executor that says how many to use."""
    tally = finish(_core.search_soups(seed, symmetry, unwrap_rule(rule), numbers.start, len(numbers), 1, None))
    if tally.failure():
        raise OutOfMemoryError(tally.failure())
    return finish(_core.format_tally(tally))


def tallies_of_parts(executor: Executor | DaskClient, seed: str, symmetry: str, rule: Rule,
                     numbers: range) -> Generator[_core.Tally, None, None]:
    """Gives them in order, so that those so far are always of soups in a row. Closing it cancels the rest."""
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)
    if not isinstance(executor, Executor):
        raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask Client, not {executor!r}")
    # A larger search has both more parts, for more workers, and larger ones, which cost less to start.
    size = min(max(10 * math.isqrt(len(numbers)), 1), _LARGEST_PART)
    parts = (numbers[start:start + size] for start in range(0, len(numbers), size))
    waiting: list[Future[str]] = []
    try:
        while True:
            for part in islice(parts, _MOST_PARTS_WAITING - len(waiting)):
                waiting.append(executor.submit(_search_part, seed, symmetry, rule, part))
            if not waiting:
                return
            yield finish(_core.parse_tally(waiting[0].result()))
            del waiting[0]
    finally:
        for future in waiting:
            future.cancel()
