"""Checks for what would tie the code to one compiler, one system or one speed of machine."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple


class Ban(NamedTuple):
    pattern: str
    advice: str
    allowed_in: tuple[str, ...]


CODE_BANS = [
    Ban(r"__builtin_|__attribute__|__asm__|__int128|__restrict|\[\[gnu::|#pragma GCC|__(GNUC|SSE2|x86_64|aarch64)__",
        "a compiler's own features go in base/compiler.h", ("core/base/compiler.h",)),
    Ban(r"\blong\b|\b\d+U?L\b|\bsto(l|ul)\(|\bstrto(l|ul)\(",
        "a long has only 32 bits on Windows", ()),
    Ban(r"\.(string|native)\(\)", "use PathToUtf8, since a path is not made of chars on Windows",
        ("core/base/posix/", "core/base/windows/")),
]
# Limits are counted in work. AnalysisOptions::time_limit stops a search from outside it.
CLOCK_BANS = [Ban(r"Stopwatch|::now\(", "no answer may depend on a clock", ("core/search/driver.cc",))]
CMAKE_BANS = [Ban(r"[\s(:,]-([WOfgm]|std=)[\w=-]", "flags go in cmake/CompilerFlags.cmake",
                  ("cmake/CompilerFlags.cmake",))]


def faults_in(root: Path, files: Iterable[Path], ignored: str, bans: list[Ban]) -> Iterator[str]:
    for file in sorted(files):
        name = file.relative_to(root).as_posix()
        for number, line in enumerate(file.read_text().splitlines(), 1):
            for ban in bans:
                if not name.startswith(ban.allowed_in) and re.search(ban.pattern, re.sub(ignored, "", line)):
                    yield f"{name}:{number}: {ban.advice}"


def main(root: Path) -> None:
    code = [file for top in ("core", "app") for file in (root / top).rglob("*") if file.suffix in (".h", ".cc")]
    cmake = [root / "CMakeLists.txt", *root.glob("cmake/*.cmake"), root / "tests/CMakeLists.txt",
             *(file for top in ("core", "app") for file in (root / top).rglob("CMakeLists.txt"))]
    answering = [file for file in code if file.relative_to(root).parts[1] in ("analysis", "search")]
    faults = [*faults_in(root, answering, r"//.*", CLOCK_BANS),
              *faults_in(root, code, r'"(\\.|[^"])*"|//.*', CODE_BANS),
              *faults_in(root, cmake, r"#.*", CMAKE_BANS)]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
