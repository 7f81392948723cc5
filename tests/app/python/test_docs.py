"""The code in the docs runs, and the names have their docstrings and types."""

import ast
import doctest
import inspect
import json
import re
import shutil
import sys
from pathlib import Path

import pytest

import lifescope as ls


@pytest.fixture
def elsewhere(root, tmp_path, monkeypatch):
    shutil.copy(root / "patterns/sir-robin.rle", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_notebook_finds_what_it_shows(root, elsewhere):
    cells = json.loads((root / "docs/rare-oscillator.ipynb").read_text())["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert ls.load(elsewhere / "find.rle").identify().apgcode == names["rarest"].apgcode
    assert names["rarest"].apgcode in json.dumps([cell.get("outputs") for cell in cells])


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_a_page_run(root, elsewhere, page):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL):
        exec(block, names)
    assert names["robin"].name == "Sir Robin"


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
