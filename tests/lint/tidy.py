"""Runs clang-tidy on every translation unit of a build folder, or on those that match a word.

The lint preset joins all the sources of a target, so that the large library headers are read only
once. That also shows any two private names that would clash in some smaller batch.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CONFIG = Path(__file__).resolve().parents[2] / ".clang-tidy"


def is_clean(program: str, build: Path, file: str) -> bool:
    done = subprocess.run([program, "--quiet", f"--config-file={CONFIG}", "-p", str(build), file],
                          capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main(program: str, build: Path, word: str = "") -> None:
    files = sorted({entry["file"] for entry in json.loads((build / "compile_commands.json").read_text())
                    if word in entry["file"] and "qrc_" not in entry["file"]})  # Qt generates those.
    files.sort(key=lambda file: -Path(file).read_text().count("#include"))  # The longest start first.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda file: is_clean(program, build, file), files))
    print(f"clang-tidy: {sum(results)} of {len(results)} translation units are clean")
    sys.exit(0 if results and all(results) else 1)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), *sys.argv[3:])
