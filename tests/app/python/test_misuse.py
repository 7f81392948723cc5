"""Whatever a script does, it gets an answer or an exception, and the interpreter lives."""

import inspect
import random
import warnings

import numpy as np
import pytest

import lifescope as ls


@pytest.mark.parametrize("code, error, words", [
    ("ls.parse('x = 1, y = 1\\n3o$q!')", ValueError, "text:2"),
    ("ls.load('no such file.rle')", FileNotFoundError, "no such file.rle"),
    ("ls.library('sir robn')", ValueError, "try 'Sir Robin'"),
    ("ls.Rule('B9/S')", ValueError, "B9/S"),
    ("ls.Rule('\\x1b[31m')", ValueError, "^[^\x1b]*$"),
    ("ls.soup('a', symmetry='C3')", ValueError, "D8_1"),
    ("ls.from_numpy([[2]])", ValueError, "states 0 to 1"),
    ("ls.from_numpy([[-256]])", ValueError, "holds -256"),
    ("ls.from_numpy([[0.5]])", ValueError, "whole numbers"),
    ("ls.from_numpy([1])", ValueError, "2 dimensions"),
    ("ls.configure(memory='lots')", ValueError, "lots"),
    ("ls.library('Acorn').advance(-1)", ValueError, "backward"),
    ("glider.advance(10 ** 2000)", OverflowError, r"2\^4200"),
    ("glider.shift(2 ** 5000, 0)", OverflowError, r"2\^4200"),
    ("glider.paint([(0, 0)], 2)", ValueError, "from 0 to 1"),
    ("glider.turn('left')", ValueError, "rotate_clockwise"),
    ("glider.turn('flip_rising_60')", ValueError, "hexagons"),
    ("glider.crop(0, 0, -1, 1)", ValueError, "width"),
    ("ls.Pattern('3o!')", ValueError, "parse"),
    ("glider.find_all(ls.Pattern())", ValueError, "."),
    ("glider.save('a.txt')", ValueError, r"\.rle"),
    ("glider.save('no such folder/a.png')", OSError, "no such folder"),
    ("glider.to_text('pdf')", ValueError, "macrocell"),
    ("glider.picture(size=(0, 5))", ValueError, "width"),
])
def test_errors_name_their_cause(glider, code, error, words):
    with pytest.raises(error, match=words) as caught:
        eval(code)
    assert isinstance(caught.value, ls.Error)


@pytest.mark.parametrize("code, error, words", [
    ("glider.advance(1e6)", TypeError, "'float'"),
    ("glider.paint([(1, 2, 3)])", TypeError, "pair of integers"),
    ("glider | 3", TypeError, "unsupported"),
    ("glider[3]", TypeError, r"pattern\[x, y\]"),
    ("ls.soup(None)", TypeError, "NoneType"),
    ("glider.advance(100, progress='yes')", TypeError, "progress"),
    ("glider.shift(1 << 10 ** 7, 0)", OverflowError, "bits"),
    ("ls.Pattern.__new__(ls.Pattern, None)", TypeError, "str or a Rule"),
    ("type(glider._cells).__new__(type(glider._cells))", TypeError, "."),
])
def test_wrong_arguments_are_pythons_usual_errors(glider, code, error, words):
    with pytest.raises(error, match=words):
        eval(code)


def test_no_arguments_can_crash_it(glider, tmp_path, monkeypatch, sanitized):
    monkeypatch.chdir(tmp_path)
    warnings.simplefilter("ignore", ls.LifescopeWarning)
    patterns = [glider, ls.Pattern(), glider.shift(10 ** 50, 0), glider.with_rule("B3/S23:T8,8").shift(6, 0),
                ls.library("WireWorld clock"), glider.with_rule("LifeHistory"), glider.with_rule("B2/S34H")]
    values = [None, 0, 1, -1, 3, True, 2 ** 63, -2 ** 64, 10 ** 1300, 0.5, float("nan"), "", "a.rle", "a\0b", "\ud800",
              b"\xff", "Life", (), (1, 2), (0, 0, 2 ** 70, 0), [(0, 0)], {}, np.zeros((2, 2)), object(), *patterns[:4]]
    chance = random.Random(1)
    functions = [ls.load, ls.parse, ls.library, ls.soup, ls.from_cells, ls.from_numpy, ls.Rule, ls.Pattern]
    names = [name for name, _ in inspect.getmembers(ls.Pattern, inspect.isfunction)
             if name[0] != "_" and name != "view"]
    answers = 0
    calls = 500 if sanitized else 6000
    for _ in range(calls):
        pattern = chance.choice(patterns)
        function = chance.choice(functions + [getattr(pattern, name) for name in names])
        parameters = inspect.signature(function).parameters.values()
        arguments = {one.name: chance.choice(values) for one in parameters
                     if one.default is one.empty or chance.random() < 0.3}
        if "part" in arguments:
            arguments["radius"] = 0
        try:
            function(**arguments)
            answers += 1
        except (ls.Error, TypeError, ValueError, OverflowError):
            pass
    assert answers > calls // 6


def test_running_out_of_memory_loses_nothing(script):
    assert script("""
        import numpy as np
        ls.configure(memory="8M", threads=1)
        glider = ls.library("Glider")
        try:
            ls.from_numpy(np.random.default_rng(1).integers(0, 2, (12000, 12000), dtype=np.uint8))
        except MemoryError as error:
            print(type(error).__name__)
        ls.release_memory()
        print(ls.resources().memory_budget >> 20, glider.advance(400).population)
        """) == "OutOfMemoryError\n8 5\n"
