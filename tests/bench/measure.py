"""Runs whole processes side by side, and measures their time and peak memory."""

import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sample:
    seconds: float
    mebibytes: float
    output: str


def run_once(command: Sequence[str]) -> Sample:
    # GNU time is small. A child of this interpreter would inherit its peak memory.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", peak.name, *command],
                              capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
        return Sample(seconds, int(peak.read()) / 1024, done.stdout)


def seconds_within(command: Sequence[str], limit: float) -> float:
    """It is infinite if the command fails, or is still going at the limit."""
    start = time.perf_counter()
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=limit)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return math.inf
    return time.perf_counter() - start


def warmed_median(command: Sequence[str], repeats: int) -> Sample:
    """A first run is left out. A virtual machine hands its idle memory back, and is slow to get it again."""
    run_once(command)
    samples = [run_once(command) for _ in range(repeats)]
    return Sample(statistics.median(s.seconds for s in samples),
                  statistics.median(s.mebibytes for s in samples), samples[0].output)


def side_by_side(commands: Sequence[Sequence[str]], repeats: int) -> list[Sample]:
    return [warmed_median(command, repeats) for command in commands]


def our_population(sample: Sample) -> int:
    return int(json.loads(sample.output.splitlines()[-1])["population"])


def golly_population(sample: Sample) -> int:
    return int(re.findall(r"^[\d,]+: ([\d,]+)$", sample.output, re.MULTILINE)[-1].replace(",", ""))


def geometric_mean(values: Iterable[float]) -> float:
    return math.exp(statistics.mean(map(math.log, values)))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print("|" + "---|" * len(columns))


def cached(path: Path, make: Callable[[Path], object]) -> Path:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        make(path)
    return path
