import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import lifescope as ls

# Python needs ThreadSanitizer loaded first, but a shell cannot run with it.
PRELOAD = {"LD_PRELOAD": os.environ.pop("LD_PRELOAD", "")}


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[3]


@pytest.fixture
def cli():
    def run(*arguments):
        program = Path(os.environ["LIFESCOPE_BIN_DIR"]) / "lifescope-cli"
        return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, check=True).stdout
    return run


@pytest.fixture
def script():
    """Runs code in another interpreter, which must end cleanly and say nothing on standard error."""
    def run(code):
        done = subprocess.run([sys.executable, "-c", "import lifescope as ls\n" + textwrap.dedent(code)],
                              capture_output=True, text=True, timeout=240, env=os.environ | PRELOAD)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout
    return run


@pytest.fixture
def sanitized():
    """A sanitizer has memory of its own, and is slow."""
    return "TSAN_OPTIONS" in os.environ


@pytest.fixture
def glider():
    return ls.parse("bo$2bo$3o!")
