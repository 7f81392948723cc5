"""Runs a Golly or Lifescope script with no window."""

import argparse
import builtins
import os
import sys
import warnings
from pathlib import Path

from . import _core
from ._errors import Error
from ._geometry import Rect
from ._jobs import finish
from ._scripting.host import Host, ScriptExit, printable
from ._scripting.running import explain, install_golly, run_file
from ._scripting.session import session
from ._sources import load
from ._tab import current_tab


def _area(text: str) -> Rect:
    try:
        area = Rect(*map(int, text.split(",")))
    except (TypeError, ValueError):
        raise argparse.ArgumentTypeError("write four whole numbers, as in -5,-5,10,10") from None
    if area.width < 1 or area.height < 1:
        raise argparse.ArgumentTypeError("the width and the height must be at least 1")
    return area


def _read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m lifescope", description=__doc__, allow_abbrev=False)
    parser.add_argument("script", type=Path, metavar="SCRIPT")
    parser.add_argument("--open", type=Path, metavar="PATTERN", help="start with this pattern, and not an empty grid")
    parser.add_argument("--select", type=_area, metavar="X,Y,W,H", help="start with this selection")
    parser.add_argument("--answer", action="append", default=[], metavar="TEXT",
                        help="the reply to the script's next question")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="save the pattern if the script succeeds")
    # argparse would take a value such as -5,-5,10,10 for an option.
    words = iter(sys.argv[1:])
    return parser.parse_args([f"{word}={value}" if word in ("--select", "--answer")
                              and (value := next(words, None)) is not None else word for word in words])


def _run_script(script: Path) -> bool:
    try:
        run_file(script)
    except ScriptExit:
        pass
    except SystemExit as exit:
        if exit.code not in (None, 0):
            raise
    except Exception as error:
        sys.stdout.flush()
        print(printable(explain(error)[1]), end="", file=sys.stderr)
        return False
    return True


def _run(arguments: argparse.Namespace) -> bool:
    output = arguments.output and arguments.output.absolute()
    if not arguments.script.exists() or arguments.script.is_dir():
        raise Error(f"there is no script {str(arguments.script)!r}")
    if arguments.script.suffix.lower() in (".lua", ".rle", ".mc"):
        raise Error(f"{str(arguments.script)!r} is not a Python script; a pattern goes after --open")
    if output and output.suffix.lower() not in (".png", ".gif"):
        finish(_core.check_replaceable(output))
    host = Host(arguments.answer, os.getcwd())
    session.begin(host)
    install_golly()
    if arguments.answer:
        builtins.input = lambda prompt="": host.ask_text(str(prompt), "", "")
    tab = current_tab()
    if arguments.open:
        session.open(load(arguments.open))
    tab.selection = arguments.select
    if not _run_script(arguments.script):
        return False
    if host.answers:
        host.show(f"Warning: the script did not ask for the answer {host.answers[0]!r}")
    if output:
        tab.pattern.save(output)
    return True


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {printable(str(message))}\n"
    try:
        sys.exit(0 if _run(_read_arguments()) else 1)
    except Error as error:
        sys.exit(f"lifescope: {error}")
    except KeyboardInterrupt:
        # Python then tidies up and dies of the signal, as a shell expects.
        sys.excepthook = lambda *_: None
        raise


if __name__ == "__main__":
    main()
