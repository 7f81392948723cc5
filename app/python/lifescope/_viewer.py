"""Opening a pattern in the desktop viewer."""

import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from ._errors import MissingFileError


def open_in_viewer(name: str, save: Callable[[Path], None]) -> None:
    program = shutil.which("lifescope")
    if program is None:
        raise MissingFileError("the viewer is not installed: no program called lifescope is on the PATH")
    folder = Path(tempfile.mkdtemp(prefix="lifescope-"))
    file = folder / ((re.sub(r"[^\w ]+", " ", name)[:40].strip() or "pattern") + ".mc")
    try:
        save(file)
        as_saved = file.stat().st_mtime_ns
        # Its own session keeps it open after the script ends, and after Ctrl+C.
        viewer = subprocess.Popen([program, file], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                                  start_new_session=True)
    except BaseException:
        shutil.rmtree(folder)
        raise

    def tidy_up() -> None:
        viewer.wait()
        # The user may have saved their work there.
        if list(folder.glob("*")) == [file] and file.stat().st_mtime_ns == as_saved:
            shutil.rmtree(folder)

    threading.Thread(target=tidy_up, daemon=True).start()
