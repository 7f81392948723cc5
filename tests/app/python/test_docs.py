"""The examples in the docs print what they say, and the names have their docstrings and types."""

import ast
import contextlib
import doctest
import inspect
import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lifescope as ls


@pytest.fixture
def elsewhere(root, tmp_path, monkeypatch):
    shutil.copy(root / "patterns/sir-robin.rle", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def shown_by(source, names):
    """What a notebook's cell prints, and then the value of its last line."""
    body = ast.parse(source).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(ast.Module(body, []), "example", "exec"), names)
        value = eval(compile(ast.fix_missing_locations(ast.Expression(last)), "example", "eval"), names)
    return printed.getvalue() + ("" if value is None else repr(value))


def test_the_notebook_shows_what_it_finds(root, elsewhere):
    names = {}
    for cell in json.loads((root / "docs/rare-oscillator.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code":
            outputs = [output.get("text") or output["data"]["text/plain"] for output in cell["outputs"]]
            assert shown_by("".join(cell["source"]), names) == "".join(map("".join, outputs))
    assert ls.load(elsewhere / "find.rle").identify().apgcode == names["rarest"].apgcode


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/searching.md"])
def test_each_print_of_a_page_gives_what_its_comment_says(root, elsewhere, page):
    names = {}
    for block in blocks(root / page, "python"):
        promised = [line.partition("  # ")[2] for line in block.splitlines() if "print(" in line]
        assert shown_by(block + "pass", names).splitlines() == promised
    assert "ls" in names


def test_each_command_in_the_docs_prints_what_is_below_it(root, elsewhere):
    (elsewhere / "patterns").symlink_to(root / "patterns")
    environment = os.environ | {"PATH": os.environ["LIFESCOPE_BIN_DIR"] + os.pathsep + os.environ["PATH"]}
    commands = 0
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        assert not any("lifescope-cli" in block for block in blocks(page, "sh")), f"{page} shows no output"
        for example in "".join(blocks(page, "console")).split("$ lifescope-cli")[1:]:
            arguments, _, promised = example.partition("\n")
            done = subprocess.run("lifescope-cli" + arguments, shell=True, env=environment, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            assert (done.returncode, done.stdout) == (0, promised), arguments
            commands += 1
    assert commands >= 10


def test_the_rule_file_in_the_docs_burns_its_fuse(root):
    text, = re.findall(r"```\n(@RULE.*?)```", (root / "docs/rules.md").read_text(), re.DOTALL)
    assert list(ls.parse("x = 4, y = 1\nB3A!\n" + text).advance(2).cells().values()) == [3, 3, 2, 1]


def test_the_examples_in_docstrings_hold():
    results = [doctest.testmod(module) for name, module in list(sys.modules.items()) if name.startswith("lifescope")]
    assert sum(result.attempted for result in results) >= 5 and not any(result.failed for result in results)


def test_every_public_name_has_a_docstring():
    things = [getattr(ls, name) for name in ls.__all__ if name != "Symmetry"]
    members = [member for thing in things if inspect.isclass(thing) for name, member in vars(thing).items()
               if name[0] != "_" and (inspect.isfunction(member) or isinstance(member, property))]
    assert [thing for thing in things + members if not thing.__doc__] == []


def test_the_stub_has_the_names_of_the_compiled_part():
    def public(names):
        return {name for name in names if name[0] != "_"}

    stub = ast.parse(Path(ls.__file__).with_name("_core.pyi").read_text()).body
    values = [node.target.id for node in stub if isinstance(node, ast.AnnAssign) and node.value is None]
    assert public(values + [node.name for node in stub if hasattr(node, "name")]) == public(vars(ls._core))
    for node in stub:
        if isinstance(node, ast.ClassDef):
            assert {method.name for method in node.body} == public(vars(getattr(ls._core, node.name)))
