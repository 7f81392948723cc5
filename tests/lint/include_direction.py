"""Checks that includes between modules point only the way that docs/architecture.md shows."""

import re
import sys
from pathlib import Path

MAY_INCLUDE: dict[str, set[str]] = {
    "base": set(),
    "tree": {"base"},
    "engine": {"base", "tree"},
    "render": {"base", "tree"},
    "formats": {"base", "tree", "engine"},
    "run": {"base", "tree", "engine", "formats"},
    "analysis": {"base", "tree", "engine", "formats"},
    "picture": {"base", "tree", "engine", "render", "analysis"},
}
CORE = set(MAY_INCLUDE)
MAY_INCLUDE |= {"cli": CORE, "viewer": CORE}

# The module that implements each public header.
PUBLIC = {"big_int.h": "base", "geometry.h": "base", "rule.h": "base", "snapshot.h": "tree",
          "universe.h": "engine", "pattern_file.h": "formats", "analysis.h": "analysis"}


def faults_in(file: Path, folder: str) -> list[str]:
    public = folder == "include"
    module = PUBLIC[file.name] if public else folder
    faults = []
    for header in re.findall(r'^#include [<"](.+)[>"]', file.read_text(), re.MULTILINE):
        first, _, rest = header.partition("/")
        target = PUBLIC[rest] if first == "lifescope" else first
        if header.startswith("Q") and module != "viewer":
            faults.append(f"{file}: only the viewer may use Qt, but this includes {header}")
        elif public and first in MAY_INCLUDE:
            faults.append(f"{file}: a public header includes the private {header}")
        elif target in MAY_INCLUDE and target != module and target not in MAY_INCLUDE[module]:
            faults.append(f"{file}: {module} may not include {header}")
    return faults


def main(root: Path) -> None:
    faults = [fault for top in (root / "core", root / "app") for file in sorted(top.rglob("*"))
              if file.suffix in (".h", ".cc") for fault in faults_in(file, file.relative_to(top).parts[0])]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
