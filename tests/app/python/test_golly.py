"""Golly's functions, called in this process."""

import gzip
import random
from pathlib import Path

import pytest

import lifescope as ls
from lifescope import glife
from lifescope import golly as g
from lifescope._scripting.host import Host
from lifescope._scripting.session import session
from lifescope.glife import base
from lifescope.glife.text import make_text

TAB = ls.current_tab()


@pytest.fixture(autouse=True)
def afresh(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    session.__init__()


def inside(cell, area):
    return 0 <= cell[0] - area[0] < area[2] and 0 <= cell[1] - area[1] < area[3]


def edit_at_random(chance, model, states):
    """Makes one edit with golly, and gives the same edit of a dictionary."""
    area = x, y, width, height = [chance.randint(least, 7) for least in (-7, -7, 1, 1)]
    g.select(area)
    within = {cell: state for cell, state in model.items() if inside(cell, area)}
    without = {cell: state for cell, state in model.items() if cell not in within}
    choice, way = chance.randrange(6), chance.randrange(2)
    if choice == 0:
        drawn = {(chance.randint(-9, 9), chance.randint(-9, 9)): chance.randrange(states) for _ in range(40)}
        for cell, state in drawn.items():
            g.setcell(*cell, state)
        return model | drawn
    if choice == 1:
        g.clear(way)
        return within if way else without
    if choice == 2:
        g.flip(way)
        return without | {(a, 2 * y + height - 1 - b) if way else (2 * x + width - 1 - a, b): state
                          for (a, b), state in within.items()}
    if choice == 3:
        g.rotate(way)
        left, top, _, _ = turned = g.getselrect()
        assert turned[2:] == [height, width] and abs(2 * left + height - 2 * x - width) <= 1
        return {cell: state for cell, state in without.items() if not inside(cell, turned)} | {
            (left + b - y, top + width - 1 - (a - x)) if way else (left + height - 1 - (b - y), top + a - x): state
            for (a, b), state in within.items()}
    g.copy()
    mode = chance.choice(["or", "xor", "and", "copy"])
    g.paste(x + 3, y - 2, mode)
    for a in range(x, x + width):
        for b in range(y, y + height):
            old, new = model.get((a + 3, b - 2), 0), within.get((a, b), 0)
            model[a + 3, b - 2] = {"or": new or old, "xor": old ^ new if old ^ new < states else old,
                                   "and": old * (old == new), "copy": new}[mode]
    return model


@pytest.mark.parametrize("rule", ["B3/S23", "LifeHistory", "B2/S34H", "JvN29", "B3/S23:T60,60"])
def test_edits_match_a_dictionary(rule):
    chance, model = random.Random(rule), {}
    g.setrule(rule)
    for _ in range(150):
        model = {cell: state for cell, state in edit_at_random(chance, model, g.numstates()).items() if state}
        cell = chance.randint(-9, 9), chance.randint(-9, 9)
        assert g.getcell(*cell) == model.get(cell, 0)
        assert TAB.pattern.cells() == model


def test_more_cells_than_can_wait_are_all_set():
    for x in range(60_000):
        g.setcell(x, x % 7, 1)
    assert (g.getpop(), g.getrect()) == ("60000", [0, 0, 60_000, 7])


@pytest.mark.parametrize("call, error", [
    ("g.putcells((0, 0))", TypeError), ("g.setcell(0.0, 0, 1)", TypeError), ("g.getcell(0, '0')", TypeError),
    ("g.show(5)", TypeError), ("g.run(numgens=1)", TypeError), ("g.run()", TypeError), ("g.setgen(5)", TypeError),
    ("g.putcells([0.5, 0])", TypeError), ("g.getpop('ab')", TypeError), ("g.setcell(0, 0, 2)", RuntimeError),
    ("g.putcells([0, 0, 2])", RuntimeError), ("g.putcells([0, 0], 0, 0, 1, 0, 0, 1, 'nor')", RuntimeError),
    ("g.getcell(5, 0)", RuntimeError), ("g.setcell(0, -6, 1)", RuntimeError), ("g.select([0, 0, 6, 1])", RuntimeError),
    ("g.getcells([1, 2])", RuntimeError), ("g.hash([])", RuntimeError), ("g.evolve([], -1)", RuntimeError),
    ("g.evolve([9, 9], 1)", RuntimeError), ("g.paste(0, 0, 'or')", RuntimeError), ("g.randfill(0)", RuntimeError),
    ("g.setlayer(1)", RuntimeError), ("g.dellayer()", RuntimeError), ("g.setalgo('Fast')", RuntimeError),
    ("g.getoption('loud')", RuntimeError), ("g.setcursor('Pen')", RuntimeError), ("g.getdir('home')", RuntimeError),
    ("g.open('missing.rle')", RuntimeError), ("g.save('a.rle', 'png')", RuntimeError),
    ("g.help('page.html')", RuntimeError), ("g.open('other.lua')", RuntimeError), ("g.doevent('hum')", RuntimeError),
    ("g.setgen('1e3')", RuntimeError), ("g.parse('99999999999o')", RuntimeError)])
def test_wrong_arguments_raise_what_golly_raises_and_change_nothing(call, error):
    g.setrule("B3/S23:P10,10")
    with pytest.raises(error, match=call[2:call.index("(")] if call != "g.getpop('ab')" else "separator"):
        eval(call)
    assert g.empty()


def test_a_copy_keeps_its_empty_border():
    g.putcells([2, 1, 3, 1, 2, 2])
    g.select([0, 0, 6, 4])
    g.cut()
    assert (g.getclipstr(), g.getclip(), g.empty()) == (
        "x = 6, y = 4, rule = B3/S23\n$2b2o$2bo!\n", [6, 4, 2, 1, 3, 1, 2, 2], 1)
    g.setclipstr("#CXRLE Pos=50,50\nx = 2, y = 1, rule = B3/S23:T8,8\nbo!")
    assert g.getclip() == [2, 1, 1, 0]


def test_only_one_side_of_the_selection_advances():
    g.putcells(g.parse("3o7b3o!"))
    g.select([-1, -1, 5, 3])
    g.advance(0, 1)
    assert g.getcells(g.getrect()) == [1, -1, 1, 0, 10, 0, 11, 0, 12, 0, 1, 1]
    g.advance(1, 3)
    assert (g.getcells(g.getrect()), g.getgen()) == ([1, -1, 11, -1, 1, 0, 11, 0, 1, 1, 11, 1], "0")


def test_a_random_fill_has_its_density_and_leaves_the_scripts_numbers_alone():
    random.seed(1)
    before = random.getstate()
    g.setrule("WireWorld")
    g.select([0, 0, 500, 500])
    g.randfill(30)
    assert 73_000 < int(g.getpop()) < 77_000 and set(g.getcells([0, 0, 40, 40])[2::3]) == {1, 2, 3}
    assert random.getstate() == before


def test_reset_brings_back_the_step():
    g.putcells(g.parse("3o!"))
    g.run(3)
    g.setstep(2)
    g.reset()
    assert (g.getgen(), g.getstep()) == ("0", 0)


def test_a_clone_shares_its_pattern_but_not_its_view():
    g.setmag(1)
    g.clone()
    g.setmag(-3)
    g.setcell(0, 0, 1)
    g.movelayer(0, 1)
    assert (g.getlayer(), g.getpop(), g.getmag()) == (1, "1", 1)


def test_fit_shows_all_and_no_more():
    for side in (1, 41, 700, 10 ** 6):
        g.putcells([-5, 0, side, side])
        g.fit()
        assert g.visrect(g.getrect())
        g.setmag(g.getmag() + 2)
        assert side == 1 or not g.visrect(g.getrect())


def test_a_rule_that_a_script_writes_is_found_and_found_again_when_it_changes():
    for state in (1, 2):
        Path(g.getdir("rules") + "Paint.rule").write_text(
            f"@RULE Paint\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,{state}\n")
        g.setrule("Paint")
        assert g.evolve([0, 0], 1) == [0, 0, 1, 0, 1, state, 0]


def test_a_rule_that_came_in_a_file_can_be_put_back():
    TAB.pattern = ls.parse("x = 1, y = 1, rule = Own\no!\n@RULE Own\n@TABLE\nn_states:2\nneighborhood:vonNeumann\n"
                           "symmetries:none\n0,1,0,0,0,1\n")
    g.setrule("Life")
    g.setrule("Own")
    assert g.evolve([0, 0], 1) == [0, 0, 0, 1]


def test_saving_keeps_the_comments_and_never_costs_a_second_pattern():
    Path("a.rle").write_text("#C Mine\nx = 3, y = 1\n3o!\n")
    g.open("a.rle")
    g.save("b.gz", "rle.gz")
    assert gzip.open("b.gz", "rt").read() == "#CXRLE Pos=0,0\n#C Mine\nx = 3, y = 1, rule = B3/S23\n3o!\n"
    assert (g.getinfo(), g.getname()) == ("#C Mine\n", "b.gz")
    Path("two.rle").write_text("x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n")
    with pytest.warns(ls.LifescopeWarning):
        g.open("two.rle")
    with pytest.raises(RuntimeError, match="holds more"):
        g.save("two.rle", "rle")


def test_questions_take_the_answers_and_then_their_defaults(tmp_path):
    session.begin(Host(["no", "found.rle", "maybe"], "/start"))
    assert (g.query("Go on?", ""), g.savedialog()) == ("No", "/start/found.rle")
    with pytest.raises(RuntimeError, match="maybe"):
        g.query("Go on?", "")
    assert (g.query("Go on?", "", "Do"), g.getstring("Size?", "12"), g.opendialog()) == ("Do", "12", "")


def test_the_app_folder_is_the_users_own_and_has_gollys_patterns(tmp_path):
    assert Path(g.getdir("app")).is_relative_to(tmp_path)
    assert g.load(g.getdir("app") + "Patterns/Life/Miscellaneous/twinprimes.rle")


def test_what_has_no_effect_is_remembered():
    assert (g.setoption("opacity", 500), g.getoption("opacity")) == (80, 100)
    assert (g.setcursor("Move"), g.getcursor()) == ("Draw", "Move")
    g.setrule("//4")
    g.setcolors([0, 0, 0, 200, 100, 0])
    assert g.getcolors()[4:] == [1, 0, 0, 0, 2, 100, 50, 0, 3, 200, 100, 0]


def test_the_objects_of_base_are_what_their_names_say():
    def found(cells):
        return ls.from_cells(zip(list(cells)[::2], list(cells)[1::2])).identify(brief=True)

    assert [found(cells).period for cells in (base.loaf, base.blocker, base.galaxy, base.spider, base.dart,
                                              base.heavyweight_volcano)] == [1, 8, 8, 5, 3, 5]
    assert found(base.glider).displacement == (-1, -1) and found(base.rabbits).settles_at == 17331


def test_every_character_has_its_own_shape_and_large_letters_are_still():
    assert len({tuple(make_text(chr(code), "mono")) for code in range(32, 127)}) == 95
    assert glife.getminbox(make_text("HH", "mono")) == [0, 0, 11, 7]
    letters = make_text("".join(map(chr, range(32, 127))))
    assert letters[1] == g.evolve(letters, 0)
