"""Measures Lifescope beside bgolly, and prints Markdown tables. Fails if their populations differ."""

import argparse
import csv
import json
import math
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from generated import blocks_as_rle, soup_as_plaintext, soup_field_as_life106, streams_as_life106
from measure import (cached, geometric_mean, golly_population, our_population,
                     print_heading, print_row, run_once, seconds_within, side_by_side, warmed_median)
from searches import time_searches

HERE = Path(__file__).resolve().parent
SECTIONS = ("workloads", "choice", "streams", "chaos", "typed", "period", "memory", "loading", "rules", "families",
            "margolus", "analysis", "soups", "searches", "python", "scripts", "frames", "looks", "building")
# More than any workload needs, so that neither program collects garbage.
AMPLE_MIB = 8000
SOUPS_IN_ROW = 32
# QuickLife holds every cell, and would take longer to read more than HashLife takes to run them.
MOST_CELLS_FOR_QUICKLIFE = 20_000_000


@dataclass(frozen=True)
class Run:
    file: Path
    generations: int
    algorithm: str = "HashLife"
    rule: str | None = None
    mebibytes: int = AMPLE_MIB
    # Both programs report after this many generations. None reports only at the end.
    step: int | None = None
    population: int | None = None


def read_list(path: Path) -> list[dict[str, str]]:
    with path.open() as table:
        return list(csv.DictReader(table, delimiter="\t"))


def short_name(file: str) -> str:
    return Path(file).name.split(".")[0]


def names_algorithms(path: Path) -> bool:
    """Whether the list is for the "families" section, and not for "workloads"."""
    return "algorithm" in read_list(path)[0]


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.cli = str(options.bin / "lifescope-cli")
        self.scratch: Path = options.bin.parent / "bench"
        self.golly: Path = options.golly
        self.list: Path = options.list
        self.corpus: Path = options.corpus or self.list.parent / "corpus"
        # Each of our columns is a label and its flags.
        self.columns = [(f"{kernel or ''} {threads} thread{'s' * (threads != '1')}".strip(),
                         ["--threads", threads] + (["--kernel", kernel] if kernel else []))
                        for kernel in options.kernels.split(",")
                        for threads in options.threads.split(",")]

    def generate(self, name: str, draft_suffix: str, text: Callable[[], str]) -> Path:
        def write(path: Path) -> None:
            draft = path.with_suffix(draft_suffix)
            draft.write_text(text())
            run_once([self.cli, "convert", str(draft), str(path)])
            draft.unlink()
        return cached(self.scratch / name, write)

    def soup(self, side: int) -> Path:
        return self.generate(f"soup{side}.rle", ".cells", lambda: soup_as_plaintext(side))

    def opposing_streams(self) -> Path:
        return self.generate("streams.mc", ".lif", lambda: streams_as_life106(1000))

    def locate(self, name: str) -> Path:
        if name.startswith("soup:"):
            return self.soup(int(name.removeprefix("soup:")))
        if name.startswith("golly/"):
            return self.golly / name.removeprefix("golly/")
        return self.list.parent / name

    def from_corpus(self, name: str) -> Path | None:
        if (self.corpus / name).exists():
            return self.corpus / name
        print(f"(no {name}: see --corpus)", file=sys.stderr)
        return None

    def corpus_soup(self, side: int) -> Path:
        path = self.corpus / f"soup{side}.rle.gz"
        return path if path.exists() else self.soup(side)

    def ours(self, run: Run, flags: Sequence[str]) -> list[str]:
        return [self.cli, "run", str(run.file), "--to", f"+{run.generations}", "--json",
                "--memory", str(run.mebibytes), *flags,
                *(["--step", str(run.step)] if run.step else []),
                *(["--rule", run.rule] if run.rule else [])]

    def compare_heading(self, title: str) -> None:
        print_heading(title, "Work", "bgolly", *(label for label, _ in self.columns), "Our memory")

    def info(self, file: Path, key: str) -> int:
        return int(json.loads(run_once([self.cli, "info", str(file), "--json"]).output)[key])

    def theirs(self, run: Run) -> list[str]:
        rules = run.file.parent if any(run.file.parent.glob("*.rule")) else self.golly.parent / "Rules"
        return ["bgolly", "-a", run.algorithm, "-M", str(run.mebibytes), "-s", f"{rules}/",
                "-m", str(self.info(run.file, "generation") + run.generations),
                *(["-i", str(run.step or run.generations)] if run.generations else []),
                *(["-r", run.rule] if run.rule else []), str(run.file)]

    def in_best_algorithm(self, run: Run) -> Run:
        """Changes HashLife for QuickLife if that is faster. It reads no macrocell file, so both programs get RLE."""
        if run.algorithm != "HashLife" or self.info(run.file, "population") > MOST_CELLS_FOR_QUICKLIFE:
            return run
        rle = cached(self.scratch / f"{short_name(run.file.name)}.quick.rle",
                     lambda path: run_once([self.cli, "convert", str(run.file), str(path)]))
        quick = replace(run, file=rle, algorithm="QuickLife")
        return quick if seconds_within(self.theirs(quick), run_once(self.theirs(run)).seconds) < math.inf else run

    def compare(self, label: str, run: Run) -> tuple[list[float], float]:
        """Prints a row, and returns each column's speed and the most memory of any, over bgolly's."""
        theirs, *mine = side_by_side([self.theirs(run), *(self.ours(run, flags) for _, flags in self.columns)],
                                     self.options.repeats)
        populations = {golly_population(theirs), *map(our_population, mine), run.population} - {None}
        if len(populations) != 1:
            sys.exit(f"{label}: the populations differ: {populations}")
        speeds = [theirs.seconds / sample.seconds for sample in mine]
        mebibytes = max(sample.mebibytes for sample in mine)
        memory = mebibytes / theirs.mebibytes
        print_row(label, f"{theirs.seconds:.2f} s", *(f"{speed:.1f}x" for speed in speeds),
                  f"{mebibytes:.0f} MiB, {memory:.2f}x")
        return speeds, memory

    def growth(self, label: str, generations: int, side: int) -> None:
        flags = self.columns[0][1]
        small, large = side_by_side([self.ours(Run(self.soup(n), generations), flags)
                                     for n in (side, round(side * 10 ** 0.5))], self.options.repeats)
        print(f"\n{label} of ten times the area of {side}x{side}: "
              f"{large.seconds / small.seconds:.1f} times the time ({large.seconds:.2f} s), "
              f"{large.mebibytes / small.mebibytes:.1f} times the memory ({large.mebibytes:.0f} MiB).")

    def compare_all(self, path: Path) -> None:
        self.compare_heading("Against HashLife, or the algorithm in brackets")
        results = []
        for label, listed in self.listed(path):
            run = self.in_best_algorithm(listed)
            results.append(self.compare(label + f" ({run.algorithm})" * (run.algorithm != "HashLife"), run))
        columns = list(zip(*(speeds for speeds, _ in results)))
        print_row("**Geometric mean**", "", *(f"**{geometric_mean(c):.1f}x**" for c in columns),
                  f"**{geometric_mean(memory for _, memory in results):.2f}x**")
        print_row("Least", "", *(f"{min(c):.1f}x" for c in columns), "")

    def listed(self, path: Path) -> Iterable[tuple[str, Run]]:
        """A row has `generations` or `log2_generations`, and may have an `algorithm`, a `step` and a `population`."""
        for row in read_list(path):
            if power := row.get("log2_generations"):
                generations, label = 2 ** int(power), f"{short_name(row['file'])} by 2^{power}"
            else:
                generations, label = int(row["generations"]), f"{short_name(row['file'])} by {row['generations']}"
            step = int(row.get("step") or generations)
            label += f" in steps of {step}" * (step < generations)
            yield label, Run(self.locate(row["file"]), generations, row.get("algorithm", "HashLife"),
                             step=step if step < generations else None,
                             population=int(row["population"]) if row.get("population") else None)

    def wine(self) -> None:
        print_heading("Under Wine", "Work", "Linux", "Wine", "Times as long")
        program = self.options.bin.parent / "windows/Lifescope/lifescope-cli.exe"
        ratios = []
        for label, run in self.listed(self.list):
            command = self.ours(run, [])
            linux, wine = side_by_side([command, ["wine", str(program), *command[1:]]], self.options.repeats)
            if our_population(linux) != our_population(wine):
                sys.exit(f"{label}: the populations differ")
            ratios.append(wine.seconds / linux.seconds)
            print_row(label, f"{linux.seconds:.2f} s", f"{wine.seconds:.2f} s", f"{ratios[-1]:.2f}")
        print_row("**Geometric mean**", "", "", f"**{geometric_mean(ratios):.2f}**")

    def workloads(self) -> None:
        self.compare_all(HERE / "workloads.tsv" if names_algorithms(self.list) else self.list)

    def families(self) -> None:
        self.compare_all(self.list if names_algorithms(self.list) else HERE / "families.tsv")

    def choice(self) -> None:
        """Each time is the least of its runs. A forced run is ended once it has clearly lost."""
        steppers = ("hashlife", "tiles", "streams")
        print_heading("The choice of stepper, beside each one forced", "Work", "Chosen", *steppers, "Over the best")
        for label, run in self.listed(self.list):
            command = self.ours(run, self.columns[-1][1])
            runs = range(1 + self.options.repeats)
            chosen = min(run_once(command).seconds for _ in runs)
            forced = [min(seconds_within([*command, "--stepper", stepper], 1.3 * chosen) for _ in runs)
                      for stepper in steppers]
            print_row(label, f"{chosen:.2f} s", *(f"{t:.2f} s" if t < math.inf else "slower" for t in forced),
                      f"{chosen / min(forced):.2f}" if min(forced) < math.inf else "faster than all")

    def chaos(self) -> None:
        self.compare_heading("Against QuickLife")
        soup = self.corpus_soup(2048)
        self.compare("soup2048 by 4096", Run(soup, 4096, "QuickLife"))
        self.compare("soup2048 by 1024, reporting each", Run(soup, 1024, "QuickLife", step=1))
        self.growth("Running a soup", 4096, 2048)

    def streams(self) -> None:
        self.compare_heading("Generated streams, against HashLife")
        self.compare("4,000 gliders by 2^17", Run(self.opposing_streams(), 2 ** 17))

    def typed(self) -> None:
        print_heading("Generations that people type", "Work", "Slowest of 5", "Next power of two", "Ratio")
        flags = self.columns[-1][1]
        for file, generations in ((self.soup(2048), 270), (self.opposing_streams(), 99_999),
                                  (self.locate("golly/HashLife/hexadecimal.mc.gz"), 35_328),
                                  (self.locate("golly/HashLife/metacatacryst.mc"), 10 ** 8),
                                  (self.from_corpus("caterpillar.mc.gz"), 270),
                                  (self.from_corpus("centipede.mc.gz"), 999),
                                  (self.from_corpus("waterbear.mc.gz"), 999),
                                  (self.from_corpus("gemini.mc.gz"), 35_328)):
            if file is None:
                continue
            usual = warmed_median(self.ours(Run(file, 1 << generations.bit_length()), flags), 5).seconds
            slowest = max(run_once(self.ours(Run(file, generations), flags)).seconds for _ in range(5))
            print_row(f"{short_name(file.name)} by {generations:,}", f"{slowest:.2f} s", f"{usual:.2f} s",
                      f"{slowest / usual:.2f}")

    def period(self) -> None:
        """Runs Gemini for its whole period, and fails unless it has only moved."""
        if not (gemini := self.from_corpus("gemini.mc.gz")):
            return
        self.scratch.mkdir(parents=True, exist_ok=True)
        result = self.scratch / "gemini.rle"
        corners, cells = [], []
        for generations in (0, 33_699_586):
            sample = run_once([*self.ours(Run(gemini, generations, mebibytes=8192), self.columns[-1][1]),
                               "--output", str(result)])
            bounds = json.loads(sample.output)["bounds"]
            corners.append((int(bounds["x"]), int(bounds["y"])))
            cells.append([line for line in result.read_text().splitlines() if not line.startswith("#")])
        result.unlink()
        moved = tuple(after - before for before, after in zip(*corners))
        if cells[0] != cells[1] or sorted(abs(d) for d in moved) != [1024, 5120]:
            sys.exit("Gemini does not come back after its period")
        print(f"\nGemini's whole period: {sample.seconds:.0f} s in {sample.mebibytes:.0f} MiB. "
              f"It has moved by {moved}.")

    def memory(self) -> None:
        self.compare_heading("In 60 MiB, against HashLife in the same")
        if pi := self.from_corpus("pi.mc.gz"):
            self.compare("pi by 2^27", Run(pi, 2 ** 27, mebibytes=60))
        self.compare("twinprimes by 2^19",
                     Run(self.locate("golly/Life/Miscellaneous/twinprimes.rle"), 2 ** 19, mebibytes=60))

    def loading(self) -> None:
        self.compare_heading("Loading RLE, against HashLife")
        if source := self.from_corpus("caterpillar.mc.gz"):
            rle = cached(self.scratch / "caterpillar.rle",
                         lambda path: run_once([self.cli, "convert", str(source), str(path)]))
            self.compare("caterpillar", Run(rle, 0))
        self.compare("soup4096", Run(self.soup(4096), 0))
        self.growth("Loading a soup", 0, 4096)

    def rules(self) -> None:
        self.compare_heading("Other rules, against HashLife")
        for rule in ("B36/S23", "B3/S2-i34q"):
            self.compare(f"soup1024 by 1024 in {rule}", Run(self.corpus_soup(1024), 1024, rule=rule))

    def margolus(self) -> None:
        """Golly's table marks the corner of each block, in a field that must be wider than the soup can spread."""
        self.compare_heading("Margolus soups, against the table that imitates the rule in RuleLoader")
        side, generations = 768, 512
        for rule, table in (("BBM", "BBM-Margolus-emulated"), ("HPP_Gas", "HPPMargolus_emulated")):
            soup = self.generate(f"{rule}{side}.mc", ".rle", lambda: blocks_as_rle(side, 0, rule))
            field = self.generate(f"{table}{side}.mc", ".rle", lambda: blocks_as_rle(side, generations + 2, table))
            result = self.scratch / "blocks.rle"
            golly = self.theirs(Run(field, generations, "RuleLoader"))
            theirs, *mine = side_by_side([golly, *(self.ours(Run(soup, generations), flags)
                                                   for _, flags in self.columns)], self.options.repeats)
            run_once([*golly[:-1], "-o", str(result), str(field)])
            runs = re.findall(r"(\d*)[CD]", result.read_text().partition(table)[2])
            if {sum(int(count or 1) for count in runs)} != set(map(our_population, mine)):
                sys.exit(f"{rule}: the populations differ")
            print_row(f"soup{side} by {generations} in {rule}", f"{theirs.seconds:.2f} s",
                      *(f"{theirs.seconds / sample.seconds:.1f}x" for sample in mine),
                      f"{mine[0].mebibytes:.0f} MiB, {mine[0].mebibytes / theirs.mebibytes:.2f}x")

    def analysis(self) -> None:
        print_heading("Finding a period", "Pattern", "Answer", "`identify --brief`", "Memory", "A plain run",
                      "Over that run")
        for name in ("waterbear", "caterloopillar-c17", "centipede", "caterpillar"):
            if not (file := self.from_corpus(f"{name}.mc.gz")):
                continue
            identify = [self.cli, "identify", str(file), "--brief", "--json"]
            answer = json.loads(run_once(identify).output)
            past = 2 << int(answer["period"]).bit_length()
            brief, plain = side_by_side([identify, self.ours(Run(file, past), [])], self.options.repeats)
            print_row(name, f"{answer['speed']}, period {answer['period']}", f"{brief.seconds:.2f} s",
                      f"{brief.mebibytes:.0f} MiB", f"{plain.seconds:.2f} s to {past}",
                      f"{brief.seconds / plain.seconds:.1f}")

    def soups(self) -> None:
        """The peer steps a field of soups that are too far apart to meet, so that it starts only once."""
        print_heading("Soup search", "Work", "Soups a second", "Over bgolly", "Memory")
        field = self.generate("soup_field.rle", ".lif", lambda: soup_field_as_life106(SOUPS_IN_ROW))
        search = [self.cli, "search", "--seed", "bench", "--json", "--soups"]
        threads = self.options.threads.split(",")
        theirs, *mine = side_by_side([["bgolly", "-a", "QuickLife", "-q", "-q", "-m", "2000", str(field)],
                                      *([*search, "20000", "--threads", n] for n in threads)], self.options.repeats)
        peer_rate = SOUPS_IN_ROW ** 2 / theirs.seconds
        print_row("bgolly's QuickLife, only stepping for 2,000 generations", f"{peer_rate:,.0f}", "", "")
        rows = [(f"20,000 soups on {n} thread{'s' * (n != '1')}", 20_000, sample) for n, sample in zip(threads, mine)]
        rows += [(f"{n:,} soups on every core", n, run_once([*search, str(n)])) for n in (100_000, 1_000_000)]
        rows += [(f"{n:,} soups of {rule} on 1 thread", n,
                  run_once([*search, str(n), "--threads", "1", "--rule", rule]))
                 for rule, n in (("B3/S2-i34q", 20_000), ("B36/S23", 2_000), ("345/2/4", 2_000))]
        for label, count, sample in rows:
            rate = count / sample.seconds
            print_row(label, f"{rate:,.0f}", f"{rate / peer_rate:.1f}x", f"{sample.mebibytes:.0f} MiB")
        loop = run_once([*self.python_script(), "20000"])
        rate = 20_000 / float(loop.output)
        print_row("`census()` of 20,000 soups in a Python loop", f"{rate:,.0f}", f"{rate / peer_rate:.1f}x",
                  f"{loop.mebibytes:.0f} MiB")

    def searches(self) -> None:
        time_searches(self.cli, self.scratch, self.columns[-1][1], self.options.repeats)

    def python_script(self) -> list[str]:
        return ["env", f"PYTHONPATH={self.scratch.parent / 'python'}", sys.executable, str(HERE / "python_calls.py")]

    def python(self) -> None:
        script = self.python_script()
        print_heading("Calls from Python", "Call", "Time")
        print(run_once(script).output, end="")
        print_heading("`load` and `advance`, beside the command line", "Work", "`lifescope-cli run`", "Python",
                      "Ratio")
        for run in (Run(self.soup(2048), 30_000), Run(self.locate("golly/HashLife/hexadecimal.mc.gz"), 200_000),
                    Run(self.locate("golly/Life/Miscellaneous/twinprimes.rle"), 10 ** 6)):
            pairs = []
            for _ in range(3 * self.options.repeats):
                theirs = run_once(self.ours(run, []))
                seconds, population = run_once([*script, str(run.file), str(run.generations),
                                                str(run.mebibytes)]).output.split()
                if int(population) != our_population(theirs):
                    sys.exit(f"{run.file}: the populations differ")
                pairs.append((theirs.seconds, float(seconds)))
            in_cli = statistics.median(pair[0] for pair in pairs)
            in_python = statistics.median(pair[1] for pair in pairs)
            print_row(f"{short_name(run.file.name)} by {run.generations:,}", f"{in_cli:.2f} s", f"{in_python:.2f} s",
                      f"{in_python / in_cli:.2f}")

    def scripts(self) -> None:
        print_heading("Scripts", "Turn of a loop", "With no window", "Beside", "In the window", "Over no window")
        script = str(HERE / "script_loops.py")
        alone = json.loads(run_once([*self.python_script()[:-1], "-m", "lifescope", script]).output)
        shown = json.loads(run_once(self.in_window("--script", sys.executable, script)).output)
        for label, loop, peer, peer_label in (("`setcell`", "setcell", "nothing", "an empty function"),
                                              ("`getcell`", "getcell", "nothing", "an empty function"),
                                              ("`new`, `putcells`, `run(100)`, `getpop`", "golly", "module",
                                               "the module's own calls")):
            print_row(label, f"{alone[loop] * 1e6:.2f} µs", f"{alone[loop] / alone[peer]:.1f}x {peer_label}",
                      f"{shown[loop] * 1e6:.2f} µs", f"{shown[loop] / alone[loop]:.2f}x")

    def frames(self) -> None:
        print_heading("Drawing a frame", "Pattern", "Window", "Engine", "Median", "99th percentile")
        for file in (self.locate("golly/HashLife/metapixel-galaxy.mc.gz"), self.from_corpus("caterpillar.mc.gz")):
            if file is not None:
                self.time_window(str(file))

    def looks(self) -> None:
        print_heading("A frame that is full of soup", "With", "Median", "Over one of Life")
        self.time_window("--looks")

    def building(self) -> None:
        print_heading("Building", "Work", "Median", "99th percentile")
        self.time_window("--building")

    def in_window(self, *arguments: str) -> list[str]:
        return ["xvfb-run", "-a", "-s", "-screen 0 4000x2400x24", "env", "QT_QPA_PLATFORM=xcb",
                str(self.options.bin / "frame_bench"), *arguments]

    def time_window(self, argument: str) -> None:
        subprocess.run(self.in_window(argument), check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("list", nargs="?", type=Path, default=HERE / "workloads.tsv",
                        help="a table like workloads.tsv, or like families.tsv")
    parser.add_argument("--only", help=f"any of {','.join(SECTIONS)}; default: all, "
                        "or only families for a list of that kind; or wine, after ./dev package windows")
    parser.add_argument("--threads", default="1,2", help="a column for each; default: %(default)s")
    parser.add_argument("--kernels", default="", help="a column for each, such as avx2,portable")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--corpus", type=Path, help="a folder with pi, caterpillar, caterloopillar-c17, centipede, "
                        "gemini and waterbear as .mc.gz; default: corpus/ beside the list")
    parser.add_argument("--golly", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--bin", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    usual = ("families",) if names_algorithms(options.list) else SECTIONS
    sections = options.only.split(",") if options.only else usual
    if unknown := set(sections) - {*SECTIONS, "wine"}:
        parser.error(f"no such section: {', '.join(unknown)}")
    bench = Bench(options)
    for section in sections:
        getattr(bench, section)()


if __name__ == "__main__":
    main()
