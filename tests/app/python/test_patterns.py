"""Patterns as values, against a naive model: a dict of the live cells' states."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from conftest import PRELOAD

import lifescope as ls

TURNS = {
    "identity": lambda x, y: (x, y), "flip_left_right": lambda x, y: (-x, y),
    "flip_top_bottom": lambda x, y: (x, -y), "rotate_180": lambda x, y: (-x, -y),
    "transpose": lambda x, y: (y, x), "rotate_clockwise": lambda x, y: (-y, x),
    "rotate_anticlockwise": lambda x, y: (y, -x), "anti_transpose": lambda x, y: (-y, -x),
}


def scattered(chance, states, far):
    return {(far + chance.randint(-20, 20), chance.randint(-20, 20) - far): chance.randrange(1, states)
            for _ in range(chance.choice([0, 5, 600]))}


def next_generation(cells, born, survives, states):
    around = Counter((x + dx, y + dy) for (x, y), state in cells.items() if state == 1
                     for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    after = {cell: 1 for cell, count in around.items() if count in born and cell not in cells}
    after |= {cell: 1 if state == 1 and around[cell] in survives else state + 1 for cell, state in cells.items()}
    return {cell: state for cell, state in after.items() if state < states}


@pytest.mark.parametrize("seed", range(4 if PRELOAD["LD_PRELOAD"] else 24))
def test_edits_follow_the_model(seed):
    chance = random.Random(seed)
    states, rule = chance.choice([(2, "Life"), (4, "345/2/4"), (256, "//256")])
    far = chance.choice([0, 2 ** 63, -2 ** 124, 10 ** 90])
    a, b = scattered(chance, states, far), scattered(chance, states, far)
    p, q = ls.from_cells(a, rule=rule), ls.from_cells(b, rule=rule)
    assert (p.cells(), p.population, bool(p)) == (a, len(a), bool(a))
    assert list(p) == sorted(a, key=lambda cell: cell[::-1])
    assert (p | q).cells() == a | b
    assert (p & q).cells() == {cell: a[cell] for cell in a.keys() & b.keys()}
    assert (p - q).cells() == {cell: a[cell] for cell in a.keys() - b.keys()}
    assert (p ^ q).cells() == {cell: (a | b)[cell] for cell in a.keys() ^ b.keys()}
    assert p.shift(-far, 7).cells() == {(x - far, y + 7): state for (x, y), state in a.items()}
    for name, turn in TURNS.items():
        assert p.turn(name).cells() == {turn(*cell): state for cell, state in a.items()}
    inside = {(x, y): state for (x, y), state in a.items() if far - 3 <= x < far + 8 and y < -far}
    assert p[far - 3:far + 8, :-far].cells() == inside
    assert p.crop(far - 3, -far - 20, 11, 20).cells() == inside
    assert p.in_state(1).cells() == {cell: 1 for cell in a if a[cell] == 1}
    assert p.fill(far, -far, 2, 1, 0).cells() == {c: a[c] for c in a.keys() - {(far, -far), (far + 1, -far)}}
    assert all(p[cell] == a.get(cell, 0) and (cell in p) == (cell in a) for cell in b)
    if a:
        xs, ys = zip(*a)
        assert p.bounds == (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    assert pickle.loads(pickle.dumps(p)) == p


@pytest.mark.parametrize("generations", [0, 1, 64, 65])
@pytest.mark.parametrize("rule, born, survives, states",
                         [("B3/S23", {3}, {2, 3}, 2), ("B36/S23", {3, 6}, {2, 3}, 2), ("345/2/4", {2}, {3, 4, 5}, 4)])
def test_advance_follows_the_model(rule, born, survives, states, generations):
    cells = ls.soup("model", generations).cells()
    after = ls.from_cells(cells, rule=rule).advance(generations)
    for _ in range(generations):
        cells = next_generation(cells, born, survives, states)
    assert (after.cells(), after.generation) == (cells, generations)


@pytest.mark.parametrize("number", [0, -1, 2 ** 62, 2 ** 63 - 1, 2 ** 63, -2 ** 63, -2 ** 63 - 1, 2 ** 124, -2 ** 124,
                                    -2 ** 186 + 1, 7 ** 1400, -7 ** 1400], ids=lambda n: hex(n)[:20])
def test_integers_of_any_size_come_back_whole(glider, number):
    assert glider.shift(number, -number).bounds == (number, -number, 3, 3)
    assert pickle.loads(pickle.dumps(glider.shift(number, 2 ** 4190))).bounds.x == number
    assert glider.with_generation(abs(number) ** 9).generation == abs(number) ** 9


def test_equal_patterns_hash_alike(glider):
    assert glider.advance(4) == glider.shift(1, 1) != glider
    assert glider != glider.with_rule("HighLife") and glider != "glider"
    phases = {glider.advance(n).at_origin() for n in range(40)}
    assert len(phases) == 4 and ls.from_numpy(glider.to_numpy()) in phases
    soups = [ls.soup("hash", n).shift(x, 0) for n in range(100) for x in (0, 1, 2 ** 64)]
    assert len(set(map(hash, soups))) == 300
    squares = {ls.from_numpy(np.reshape([n >> i & 1 for i in range(12)], (3, 4))) for n in range(4096)}
    assert len(set(map(hash, squares))) == 4096
    assert len({hash(ls.Rule(f"B3/S{n}")) for n in range(9)}) == 9


def test_a_strobing_rule_tells_odd_generations_from_even(glider):
    even = glider.with_rule("B013/S23")
    assert even == even.with_generation(2) != even.with_generation(1)
    odd = even.advance(1).shift(100, 0)
    assert (even | odd).advance(3) == even.advance(3) | odd.advance(4)
    assert (ls.Pattern("B013/S23:T900,900") | odd).cells() == odd.advance(1).cells()


def test_a_pattern_cannot_be_changed(glider):
    for name in ("population", "generation", "rule", "name", "anything"):
        with pytest.raises(AttributeError):
            setattr(glider, name, 1)
    glider.cells().clear()
    glider.to_numpy()[:] = 0
    assert glider.population == 5 and copy.deepcopy(glider) == glider


def test_combining_takes_the_rule_of_the_first(glider):
    marked = glider.with_rule("LifeHistory").advance(8)
    assert marked.population > 5
    with pytest.warns(ls.LifescopeWarning, match="fewer states"):
        assert (ls.Pattern() | marked) == glider.advance(8)
    assert str((marked | glider).rule) == "LifeHistory"


@pytest.mark.parametrize("states, rule", [(2, "Life"), (3, "/2/3"), (256, "//256")])
@pytest.mark.parametrize("shape", [(1, 1), (0, 5), (33, 70), (300, 260)])
def test_arrays_go_in_and_out(states, rule, shape):
    array = np.random.default_rng(1).integers(0, states, shape)
    x, y = -10 ** 30 + 5, 31
    pattern = ls.from_numpy(array, rule=rule, corner=(x, y))
    assert pattern.cells() == {(x + int(j), y + int(i)): array[i, j] for i, j in zip(*np.nonzero(array))}
    assert np.array_equal(pattern.to_numpy((x - 2, y - 2, shape[1] + 4, shape[0] + 4)), np.pad(array, 2))


def test_any_array_of_whole_numbers_will_do(glider):
    rows = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    array = np.array(rows)
    for form in (rows, array == 1, array * 1.0, np.asfortranarray(array, np.uint8), array.astype(">u2"),
                 np.repeat(array.astype(np.uint8), 2, axis=1)[:, ::2]):
        assert ls.from_numpy(form) == glider
    assert glider.shift(np.int64(1), np.uint8(1)) == glider.advance(np.int32(4))
    assert ls.from_cells(np.argwhere(array.T)) == glider
    assert ls.Pattern().to_numpy().shape == (0, 0)


def test_an_array_fills_a_bounded_grid():
    full = np.ones((5, 6))
    torus = ls.from_numpy(full, rule="B3/S8:T6,5")
    assert torus.bounds == torus.rule.grid == (-3, -2, 6, 5) and np.array_equal(torus.advance(9), full)


def test_cells_off_the_grid_are_moved_or_refused(glider):
    off = glider.with_rule("Life:T9,9").shift(50, 0)
    for call in (lambda: off.advance(4), lambda: off.with_rule("Life:T9,9")):
        with pytest.warns(ls.LifescopeWarning, match="moved by") as caught:
            assert call().at_origin() == off.at_origin()
        assert caught[0].filename == __file__
    for call in (lambda: (off | off.shift(-50, 0)).advance(), lambda: glider.with_rule("Life:T2,9")):
        with pytest.raises(ls.InvalidInputError, match="does not fit"):
            call()


def test_another_rule_revives_no_dying_cell():
    stars = ls.parse("x = 4, y = 2, rule = 345/2/4\n2A2B$2C2A!")
    with pytest.warns(ls.LifescopeWarning, match="no place"):
        assert stars.with_rule("Life").cells() == stars.in_state(1).cells()
    with pytest.warns(ls.LifescopeWarning, match="converted"):
        assert (ls.Pattern("LifeHistory") | stars).cells() == stars.in_state(1).cells()


def test_triangles_stay_the_way_up_that_they_are():
    doomed = ls.parse("x = 0, y = 0, rule = R1,C0,S3-4,B4-6,NL\nob2o$ob2o!")
    with pytest.raises(ls.InvalidInputError, match="every triangle over"):
        doomed.shift(1, 0)
    for turn in ("flip_left_right", "flip_top_bottom", "rotate_clockwise", "flip_rising_60"):
        turned = doomed.turn(turn)
        assert turned.population == 6 and not turned.advance(2) and not turned.at_origin().advance(2)
        assert pickle.loads(pickle.dumps(turned)) == turned


def test_a_trillion_cells_cost_nothing():
    square = ls.Pattern().fill(0, 0, 10 ** 6, 10 ** 6)
    assert square.population == 10 ** 12 and "1,000,000,000,000 cells" in repr(square)
    with pytest.raises(ls.TooLargeError, match="smaller area"):
        square.to_numpy()
    with pytest.raises(ls.TooLargeError, match="crop it first"):
        square.cells()


def test_a_mere_mark_neither_replaces_nor_matches_a_live_cell():
    block = ls.parse("x = 2, y = 2, rule = LifeHistory\n2A$2A!")
    trail = ls.parse("x = 3, y = 2, rule = LifeHistory\n3B$3B!")
    assert (block | trail) == (trail | block) == ls.parse("x = 3, y = 2, rule = LifeHistory\n2AB$2AB!")
    assert block - trail == block and not block & trail and not block <= trail
    assert block ^ trail == block | trail
    assert not trail - trail and trail <= trail
