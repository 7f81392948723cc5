"""A script that times loops of golly's calls, for bench.py. It prints the seconds of one turn of each, as JSON."""

import json
import random
import statistics
import time
from collections.abc import Callable

import lifescope as ls
from lifescope import golly as g

SIDE = 300
random.seed(1)
SEEDS = [[(random.randrange(8), random.randrange(8)) for _ in range(20)] for _ in range(2000)]
LISTS = [[number for cell in cells for number in cell] for cells in SEEDS]


def nothing(x: int, y: int) -> None:
    pass


def over_square(call: Callable[[int, int], object]) -> int:
    for y in range(SIDE):
        for x in range(SIDE):
            call(x, y)
    return SIDE ** 2


def set_square() -> int:
    """It counts the cells too, so that none is left waiting."""
    g.new("")
    setcell = g.setcell
    for y in range(SIDE):
        for x in range(SIDE):
            setcell(x, y, x & 1)
    g.getpop()
    return SIDE ** 2


def run_with_golly() -> int:
    for cells in LISTS:
        g.new("")
        g.putcells(cells)
        g.run(100)
        g.getpop()
    return len(LISTS)


def run_with_module() -> int:
    for cells in SEEDS:
        ls.from_cells(cells).advance(100).population
    return len(SEEDS)


def seconds_of(loop: Callable[[], int]) -> float:
    start = time.perf_counter()
    turns = loop()
    return (time.perf_counter() - start) / turns


LOOPS = {"nothing": lambda: over_square(nothing), "setcell": set_square, "getcell": lambda: over_square(g.getcell),
         "golly": run_with_golly, "module": run_with_module}
rounds = [[seconds_of(loop) for loop in LOOPS.values()] for _ in range(5)]
print(json.dumps(dict(zip(LOOPS, map(statistics.median, zip(*rounds))))))
