"""Checks that includes point only the way that docs/architecture.md shows."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# For each folder of core, the others that it may include.
CORE: dict[str, set[str]] = {
    "base": set(),
    "rules": {"base"},
    "store": {"base"},
    "tree": {"base", "rules", "store"},
    "engine": {"base", "rules", "store", "tree"},
    "formats": {"base", "rules", "store", "tree"},
    "analysis": {"base", "rules", "store", "tree", "engine", "formats"},
    "soups": {"base", "rules", "store", "tree", "engine", "analysis"},
    "render": {"base", "rules", "store", "tree", "engine", "formats", "analysis"},
}
APPS: dict[str, set[str]] = {"explorer": set(), "cli": set(), "python": set(), "viewer": {"explorer"}}

# The apps are the library's first users, so they get its public headers. They also get these, which
# are too incidental to be promised to every later release.
PRIVATE_HEADERS_FOR_APPS = {
    "base/clock.h", "base/geometry.h", "base/numbers.h", "base/path_text.h", "base/status.h", "base/text.h",
    "base/platform.h",     # Signals, threads, terminals and saving.
    "analysis/library.h",  # The built-in patterns.
    "analysis/wording.h",  # The sentences that both programs show.
    "analysis/foresight.h", "analysis/placements.h",  # Their results are partly sentences too.
    "formats/script_words.h",  # The reader obeys part of a LifeViewer script, and the viewer the rest.
    "render/export.h",     # PNG and GIF, which would add two dependencies to the library.
}

# The folder that each public header belongs to. Universe is also the handle by which readers and
# builders reach the store, so it counts as part of the tree.
PUBLIC = {
    "big_int.h": "base", "geometry.h": "base", "grid.h": "rules", "rule.h": "rules",
    "snapshot.h": "tree", "pattern_builder.h": "tree", "cell_array.h": "tree",
    "universe.h": "tree", "simulation.h": "engine",
    "pattern_file.h": "formats", "formats.h": "formats", "analysis.h": "analysis",
    "soup_search.h": "soups", "viewport.h": "render", "rasterizer.h": "render",
}

# Standard C++ headers have no extension. Of those that do, these are libraries and not the system.
LIBRARY_HEADER = re.compile(r"(hwy|CLI|nlohmann|pybind11)/.*|(gmp|zip|zlib|png|gif_lib|emmintrin)\.h")


def is_system_header(header: str) -> bool:
    return header == "csignal" or ("." in header and not LIBRARY_HEADER.fullmatch(header))


def fault_in_quoted_include(folder: str, header: str, from_public: bool) -> str | None:
    first, _, rest = header.partition("/")
    to_public = first == "lifescope"
    target = PUBLIC[rest] if to_public else first
    if target not in CORE | APPS:
        return None
    if from_public and not to_public:
        return "a public header may not include the private"
    if folder in APPS and target in CORE:
        return None if to_public or header in PRIVATE_HEADERS_FOR_APPS else "an app may not include the private"
    return None if target == folder or target in (CORE | APPS)[folder] else f"{folder} may not include"


def faults_in(file: Path, parts: tuple[str, ...]) -> Iterator[str]:
    from_public = parts[0] == "include"
    folder = PUBLIC[file.name] if from_public else parts[0]
    for bracket, header in re.findall(r'^#include ([<"])(.+)[>"]', file.read_text(), re.MULTILINE):
        if bracket == '"':
            if fault := fault_in_quoted_include(folder, header, from_public):
                yield f"{file}: {fault} {header}"
        elif header.startswith("Q") and folder != "viewer":
            yield f"{file}: only the viewer may use Qt, but this includes {header}"
        elif is_system_header(header) and parts[:2] != ("base", "posix"):
            yield f"{file}: system calls go through base/platform.h, but this includes {header}"


def main(root: Path) -> None:
    faults = [fault for top in (root / "core", root / "app") for file in sorted(top.rglob("*"))
              if file.suffix in (".h", ".cc") for fault in faults_in(file, file.relative_to(top).parts)]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
