"""Times `solve`, `catalyse` and `synthesise` on problems with known answers, and fails on any other answer."""

import json
import sys
from pathlib import Path

from measure import print_heading, print_row, run_once, warmed_median

PATTERNS = {
    "word": "o3b3ob3ob3o$o4bo2bo3bo$o4bo2b2o2b2o$o4bo2bo3bo$3ob3obo3b3o!",
    "line": "14o!",
    "pi": "3o$obo$obo!",
    "pair": "b2o$obo$o2bo4bo$b2o5b2o$2bo4bo2bo$8bobo$8b2o!",
}
# Each has a label, its arguments, and how its best solution's summary starts, if it has one.
PROBLEMS = (
    ("a grandparent of the word LIFE", "solve parent {word} --generations 2", ""),
    ("its parent from 3 generations earlier", "solve parent {word} --generations 3", ""),
    ("no still life of 33 cells with a line of 14", "solve stable {line} --most-cells 33", None),
    ("period 4 in 6 by 6", "solve periodic --size 6x6 --period 4", ""),
    ("no period 3 in 6 by 6", "solve periodic --size 6x6 --period 3", None),
    ("a c/3 ship in 16 by 6", "solve periodic --size 16x6 --period 3 --move 0,1", ""),
    ("4 pairs of blocks or eaters for period 83", "catalyse {pair} --with block --with eater --count 4 --symmetric",
     "Oscillator, period 83"),
    ("6 eaters for a pi of period 88", "catalyse {pi} --with eater --count 6", "Oscillator, period 88"),
    ("gliders for the eater", "synthesise eater --gliders 3", "2 gliders"),
    ("gliders for the tub", "synthesise tub --gliders 3", "3 gliders"),
)


def is_known_answer(output: str, best: str | None) -> bool:
    answer = json.loads(output)
    if best is None:
        return bool(answer["outcome"] == "none")
    return any(solution["summary"].startswith(best) for solution in answer["solutions"][:1])


def seconds_to_find(command: list[str], best: str) -> float:
    """The time of the shortest run that has it, among limits that rise by a tenth."""
    limit = 0.02
    while not is_known_answer((sample := run_once([*command, "--time-limit", str(limit)])).output, best):
        limit *= 1.1
    return sample.seconds


def time_searches(cli: str, scratch: Path, flags: list[str], repeats: int) -> None:
    scratch.mkdir(parents=True, exist_ok=True)
    for name, cells in PATTERNS.items():
        (scratch / f"{name}.rle").write_text(cells)
    files = {name: scratch / f"{name}.rle" for name in PATTERNS}
    print_heading("Searches", "Problem", "Whole search", "Found within")
    for label, arguments, best in PROBLEMS:
        command = [cli, *(word.format(**files) for word in arguments.split()), "--json", *flags]
        sample = warmed_median(command, repeats)
        if not is_known_answer(sample.output, best):
            sys.exit(f"{label}: that is not the known answer")
        print_row(label, f"{sample.seconds:.2f} s", f"{seconds_to_find(command, best):.2f} s" if best else "")
