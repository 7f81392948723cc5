"""Files and folders. A name that is not absolute starts from the script's folder."""

from __future__ import annotations

import contextlib
import gzip
import os
import sys
from pathlib import Path

from .. import _core, _sources
from .._errors import Error, FileError
from .._jobs import finish
from .._pattern import Provenance
from .._scripting.host import ScriptExit
from .._scripting.running import run_file
from .._scripting.session import session
from ._calls import change, command
from ._cell_lists import Cells, list_from
from ._view import option

_GOLLY_FOLDER = Path("/usr/share/golly")


def _run_inner_script(path: Path) -> None:
    folder, imports, arguments = os.getcwd(), list(sys.path), sys.argv
    try:
        run_file(path)
    except ScriptExit:
        pass
    finally:
        os.chdir(folder)
        sys.path[:], sys.argv = imports, arguments


@change
def open(name: str, remember: int = False, /) -> None:
    """Replaces the pattern with the one in a file. A Python file is run."""
    path = Path(name)
    if path.suffix.lower() in (".lua", ".pl"):
        raise Error(f"Lifescope runs only Python scripts, and not {name!r}")
    if path.suffix.lower() == ".py" and path.is_file():
        return _run_inner_script(path)
    session.open(_sources.load(path))
    if ".mc" in path.suffixes and session.contents.algorithm == "QuickLife":
        session.contents.choose_algorithm("HashLife")


def _at_origin(cells: _core.Snapshot) -> _core.Snapshot:
    x, y, _, _ = cells.bounds() or (0, 0, 0, 0)
    return finish(_core.shift(cells, (-x, -y)))


@command
def load(name: str, /) -> list[int]:
    """The cells of a file, moved so that their bounds start at (0, 0)."""
    return list_from(_at_origin(_sources.load(name)._cells))


def _write(name: str, format: str, cells: _core.Snapshot, provenance: Provenance) -> None:
    """Scripts read these files by their lines, so the first says where the cells are just when Golly's would."""
    rule = cells.rule()
    is_rle = format.startswith("rle")
    if is_rle and not (option("savexrle") or any(rule.grid_size()) or cells.generation() % rule.phases()):
        cells = _at_origin(cells).with_generation(0)
    text, _ = finish(_core.to_text(format.removesuffix(".gz"), cells, *provenance[:3], None))
    if is_rle and option("savexrle") and not text.startswith("#CXRLE"):
        text = "#CXRLE Pos=0,0\n" + text
    finish(_core.save_bytes(name, gzip.compress(text.encode(), mtime=0) if format.endswith(".gz") else text.encode()))


@command
def save(name: str, format: str, remember: int = False, /) -> None:
    """Writes the pattern as "rle", "rle.gz", "mc" or "mc.gz", and names the layer after the file."""
    contents, path = session.contents, Path(name).absolute()
    if format.lower() not in ("rle", "rle.gz", "mc", "mc.gz"):
        raise Error(f"there is no format {format!r}; they are rle, rle.gz, mc and mc.gz")
    if contents.provenance.partial and contents.provenance.file == path:
        raise FileError(f"{name!r} holds more than can be saved, so it is not overwritten; choose another name")
    _write(name, format.lower(), contents.cells, contents.provenance)
    if contents.provenance.file != path:
        contents.restarts += 1  # The window's Save must no longer go to the old file.
    contents.provenance, contents.given_name = contents.provenance._replace(file=path, partial=False), path.name


@command
def store(cells: list[int], name: str, ignored: object = None, /) -> None:
    """Writes a list as RLE, in the current rule."""
    pattern = Cells.of(cells).as_pattern().with_generation(session.contents.settled.generation())
    _write(name, "rle", pattern, Provenance())


@command
def getpath() -> str:
    """The pattern's file, or ""."""
    return str(session.contents.provenance.file or "")


@command
def getinfo() -> str:
    """The name, the author and the comments, as RLE has them."""
    name, author, comments, _, _ = session.contents.provenance
    lines = [f"#N {name}"] * bool(name) + [f"#O {author}"] * bool(author) + [f"#C {line}" for line in comments]
    return "".join(line + "\n" for line in lines)


def _stand_in_for_golly(folder: Path) -> Path:
    """Scripts look in Golly's own folder for its patterns, and also write there, which the system would refuse."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("Patterns", "Rules"):
        if (_GOLLY_FOLDER / name).is_dir():
            with contextlib.suppress(FileExistsError):
                (folder / name).symlink_to(_GOLLY_FOLDER / name)
    return folder


@command
def getdir(name: str, /) -> str:
    """The folder "app", "data", "temp", "rules", "files" or "download", with a separator at its end."""
    name = "files" if name in ("patterns", "scripts") else name
    data = _core.user_folder()
    if name in session.folders:
        folder = Path(session.folders[name])
    elif name == "temp":
        folder = Path(session.host.temporary_folder())
    elif name in ("app", "files"):
        folder = _stand_in_for_golly(data / "golly")
    elif name in ("data", "rules", "download"):
        folder = data if name == "data" else data / name
    else:
        raise Error(f"there is no folder {name!r}; they are app, data, temp, rules, files and download")
    folder.mkdir(parents=True, exist_ok=True)
    return os.path.join(folder, "")


@command
def setdir(name: str, path: str, /) -> None:
    """Chooses the folder "rules", "files" or "download", until the script ends."""
    name = "files" if name == "patterns" else name
    if name not in ("rules", "files", "download"):
        raise Error(f"only rules, files and download can be set, and not {name!r}")
    if not os.path.isdir(path):
        raise Error(f"there is no folder {path!r}")
    session.folders[name] = os.path.abspath(path)


@command
def appdir() -> str:
    """The old spelling of getdir("app")."""
    return getdir("app")


@command
def datadir() -> str:
    """The old spelling of getdir("data")."""
    return getdir("data")


def _ask_path(title: str, kind: str, types: str, folder: str, name: str) -> str:
    session.update()
    # Golly's types alternate between a title and its patterns.
    parts = types.split("|")
    filters = ";;".join(f"{label.partition('(')[0].strip()} ({patterns.replace(';', ' ')})"
                        for label, patterns in zip(parts[::2], parts[1::2]))
    return session.host.ask_path(title, kind, filters, os.path.join(folder, name))


@command
def opendialog(title: str = "Choose a file", types: str = "All files (*)|*", folder: str = "", name: str = "",
               must_exist: int = True, /) -> str:
    """Asks for a file, or if `types` is "dir" for a folder. Cancelling gives ""."""
    if types == "dir":
        chosen = _ask_path(title, "folder", "", folder, "")
        return chosen and os.path.join(chosen, "")
    return _ask_path(title, "existing" if must_exist else "any", types, folder, name)


@command
def savedialog(title: str = "Choose where to save", types: str = "All files (*)|*", folder: str = "", name: str = "",
               overwrite_unasked: int = False, /) -> str:
    """Asks for a file to write. Cancelling gives ""."""
    return _ask_path(title, "overwrite" if overwrite_unasked else "save", types, folder, name)
