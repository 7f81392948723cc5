"""Runs a script's code as Golly would, and explains how it failed."""

from __future__ import annotations

import ast
import codeop
import importlib.abc
import importlib.machinery
import importlib.util
import linecache
import os
import re
import sys
import traceback
import types
from collections.abc import Sequence
from pathlib import Path

from .. import _core

_PACKAGE = Path(__file__).parent.parent
_COMPILERS = ast.__file__, codeop.__file__

_ONLY_IN_PYTHON_2 = re.compile(
    r"name '(xrange|unicode|unichr|raw_input|long|basestring|cmp|reduce|execfile|file|reload)' is not defined"
    r"|no attribute '(iteritems|iterkeys|itervalues|has_key|maxint|letters|izip|imap|decode|clock)'"
    r"|No module named '(cPickle|c?StringIO|Tkinter|urllib2|ConfigParser|Queue|sets)'"
    r"|Missing parentheses in call to|multiple exception types must be|leading zeros in decimal"
    r"|'(zip|map|filter|dict_keys|dict_values)' object is not subscriptable"
    r"|inconsistent use of tabs|parameters cannot be parenthesized")
_PYTHON_2_SYNTAX = re.compile(r"<>|`.+`|\b\d+L\b|\bur['\"]|\b(print|exec) +[^( =]|\braise \w+ *,|lambda *\(")


class _GlifeFinder(importlib.abc.MetaPathFinder):
    """It is asked last, so a glife beside the script wins."""

    def find_spec(self, name: str, path: Sequence[str] | None = None,
                  target: types.ModuleType | None = None) -> importlib.machinery.ModuleSpec | None:
        return importlib.util.spec_from_file_location(name, _PACKAGE / "glife/__init__.py") if name == "glife" else None


def install_golly() -> None:
    from .. import golly

    sys.modules["golly"] = golly
    if not any(isinstance(finder, _GlifeFinder) for finder in sys.meta_path):
        sys.meta_path.append(_GlifeFinder())
        sys.path.append(str(_core.user_folder() / "scripts"))


def _is_only_for_lifescope(tree: ast.Module) -> bool:
    imported = {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    imported |= {node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    packages = {name.partition(".")[0] for name in imported}
    return "lifescope" in packages and not packages & {"golly", "glife"}


def run_source(source: bytes | str, name: str) -> None:
    if isinstance(source, str):
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    tree = ast.parse(source, name)
    if _is_only_for_lifescope(tree):
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = name
    else:
        module = types.ModuleType("builtins")  # Golly's scripts test for this name.
    exec(compile(tree, name, "exec", dont_inherit=True), vars(module))


def run_file(path: Path) -> None:
    """The script's folder becomes the working one, and the first for imports."""
    path = path.absolute()
    source = path.read_bytes()
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]
    run_source(source, str(path))


def _advice_for(error: BaseException) -> str:
    if _ONLY_IN_PYTHON_2.search(str(error)) or (
            isinstance(error, SyntaxError) and _PYTHON_2_SYNTAX.search(error.text or "")):
        return "This looks like a Python 2 script. Lifescope runs Python 3, as Golly has since version 4.0."
    if isinstance(error, ModuleNotFoundError) and (error.name or "").startswith("glife."):
        return f"Lifescope's glife lacks {error.name}. Copy Golly's own glife folder into your scripts folder."
    return ""


def explain(error: BaseException) -> tuple[str, str]:
    """One line with the place and the cause, and a traceback through the user's own code."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [frame for frame in link.stack
                         if not Path(frame.filename).is_relative_to(_PACKAGE) and frame.filename not in _COMPILERS]
        link = link.__cause__ or link.__context__
    if isinstance(error, SyntaxError) and error.filename:
        file, line, cause = error.filename, error.lineno, error.msg
    else:
        file, line = (report.stack[-1].filename, report.stack[-1].lineno) if report.stack else ("", None)
        cause = str(error)
    place = f"{os.path.basename(file)}, line {line}: " if line else ""
    advice = _advice_for(error)
    summary = f"{place}{type(error).__name__}{': ' * bool(cause)}{cause}{'. ' * bool(advice)}{advice}"
    return summary, "".join(report.format()) + advice + "\n" * bool(advice)
