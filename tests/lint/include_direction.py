"""Checks that includes point only the way that docs/architecture.md shows."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each folder may include only those before it.
CORE = ["base", "lattice", "rules", "store", "tree", "kernels", "board", "engine", "formats", "library",
        "analysis", "search", "words", "render"]
APPS = ["editing", "documents", "workspace", "cli", "python", "viewer"]
# Further bans. The build itself keeps the apps from core's private headers.
UNRELATED = {("store", "lattice"), ("store", "rules"), ("formats", "kernels"), ("formats", "board"),
             ("formats", "engine"), ("python", "cli"), ("viewer", "cli"), ("viewer", "python")}

# The folder that each public header belongs to. Universe is also the handle by which readers and
# builders reach the store, so it counts as part of the tree.
PUBLIC = {header + ".h": folder for folder, headers in {
    "base": "big_int geometry",
    "lattice": "lattice",
    "rules": "grid isotropic rule",
    "tree": "cell_array pattern_builder snapshot universe",
    "engine": "simulation",
    "formats": "formats pattern_file script_words soup",
    "library": "library",
    "analysis": "analysis foresight ports",
    "search": "placements questions soup_search",
    "words": "words",
    "render": "export rasterizer viewport",
}.items() for header in headers.split()}

# Standard C++ headers have no extension. Of those that do, these are libraries and not the system.
LIBRARY_HEADER = re.compile(r"(boost|hwy|CLI|nlohmann|pybind11)/.*|cadical\.hpp|"
                            r"(utf8|zip|zlib|png|gif_lib|md5|sha2|emmintrin)\.h")


def is_system_header(header: str) -> bool:
    return header == "csignal" or ("." in header and not LIBRARY_HEADER.fullmatch(header))


def fault_in_quoted_include(folder: str, header: str, from_public: bool) -> str | None:
    first, _, rest = header.partition("/")
    to_public = first == "lifescope"
    target = PUBLIC[rest] if to_public else first
    order = CORE + APPS
    if target not in order:
        return None
    if from_public and not to_public:
        return "a public header may not include the private"
    allowed = order.index(target) <= order.index(folder) and (folder, target) not in UNRELATED
    return None if allowed else f"{folder} may not include"


def faults_in(file: Path, parts: tuple[str, ...]) -> Iterator[str]:
    from_public = parts[0] == "include"
    folder = PUBLIC[file.name] if from_public else parts[0]
    for bracket, header in re.findall(r'^#include ([<"])(.+)[>"]', file.read_text(), re.MULTILINE):
        if bracket == '"':
            if fault := fault_in_quoted_include(folder, header, from_public):
                yield f"{file}: {fault} {header}"
        elif header.startswith("Q") and folder != "viewer":
            yield f"{file}: only the viewer may use Qt, but this includes {header}"
        elif is_system_header(header) and parts[:2] not in (("base", "posix"), ("base", "windows")):
            yield f"{file}: system calls go through base/platform.h, but this includes {header}"


def main(root: Path) -> None:
    faults = [fault for top in (root / "core", root / "app") for file in sorted(top.rglob("*"))
              if file.suffix in (".h", ".cc") for fault in faults_in(file, file.relative_to(top).parts)]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
