"""Times the Python module from the inside, for bench.py, which puts it on the path."""

import random
import statistics
import sys
import time
import timeit

import numpy as np

import lifescope as ls
from measure import print_row

SMALL_CALLS = ("robin.advance(1)", "robin.advance(64)", "robin.advance(128)", "robin.shift(500, 3)",
               "robin.turn('transpose')", "robin | glider", "robin == glider", "hash(robin)", "glider.to_numpy()")


def time_calls() -> None:
    names = {"robin": ls.library("Sir Robin"), "glider": ls.library("Glider")}
    for call in SMALL_CALLS:
        seconds = statistics.median(timeit.repeat(call, globals=names, number=5000, repeat=5)) / 5000
        print_row("`" + call.replace("|", "\\|") + "`", f"{seconds * 1e6:.1f} µs")
    rules = ["B3" + "".join(random.sample("ceaiknjqry", 6)) + "4" + "".join(random.sample("ceaiknjqrytwz", 3))
             + "/S2" + "".join(random.sample("ceaikn", 4)) + "3" for _ in range(2000)]
    start = time.perf_counter()
    for notation in rules:
        names["glider"].with_rule(notation).advance(32)
    print_row("`glider.with_rule(rule).advance(32)`, in a new isotropic rule",
              f"{(time.perf_counter() - start) / len(rules) * 1e6:.0f} µs")
    for rule in map(ls.Rule, ("Life", "//256")):
        samples = []
        # A fresh array each time, so that none of its squares is known yet.
        for seed in range(5):
            array = np.random.default_rng(seed).integers(0, rule.states, (4096, 4096), dtype=np.uint8)
            start = time.perf_counter()
            pattern = ls.from_numpy(array, rule=rule)
            middle = time.perf_counter()
            back = pattern.to_numpy((0, 0, 4096, 4096))
            samples.append((middle - start, time.perf_counter() - middle))
            if not np.array_equal(array, back):
                sys.exit("the array did not come back")
        for way, times in zip(("from_numpy", "to_numpy"), zip(*samples)):
            print_row(f"`{way}`, 4096x4096 in {rule.states} states", f"{statistics.median(times) * 1e3:.0f} ms")


def time_run(file: str, generations: str, mebibytes: str) -> None:
    """Prints the seconds to load and run the file, and the population."""
    start = time.perf_counter()
    ls.configure(memory=mebibytes)
    population = ls.load(file, marks=False).advance(int(generations)).population
    print(time.perf_counter() - start, population)


def time_censuses(soups: str) -> None:
    start = time.perf_counter()
    for number in range(int(soups)):
        ls.soup("bench", number).census()
    print(time.perf_counter() - start)


if __name__ == "__main__":
    if len(sys.argv) == 2:
        time_censuses(sys.argv[1])
    elif sys.argv[1:]:
        time_run(*sys.argv[1:])
    else:
        time_calls()
