"""Objects, phases, orientations, replacing and convolving, against sets of cells."""

import random

import pytest

import lifescope as ls

NAMES = ["Block", "Blinker", "Glider", "Beehive", "Eater 1", "Pulsar", "Loaf"]


def scattered(chance, count):
    """Objects in any phase and orientation, too far apart to touch."""
    return [chance.choice(chance.choice(ls.library(chance.choice(NAMES)).phases()).orientations())
            .shift(40 * (place % 5) + chance.randrange(9), 40 * (place // 5) + chance.randrange(9))
            for place in range(count)]


def union(parts, rule="Life"):
    return ls.from_cells({cell: state for part in parts for cell, state in part.cells().items()}, rule=rule)


@pytest.mark.parametrize("seed", range(3))
def test_objects_are_those_that_were_put_down_even_on_a_collision_course(seed):
    parts = scattered(random.Random(seed), 12)
    found = union(parts).objects()
    assert set(found) == set(parts)
    assert found == sorted(found, key=lambda part: (part.bounds.y, part.bounds.x))


@pytest.mark.parametrize("rule", ["Life", "LifeHistory", "B3/S23:T40,40", "23/3/4", "B2/S34H"])
def test_objects_of_an_active_pattern_share_out_its_live_cells(rule):
    pattern = ls.soup("parts", rule=rule).shift(-8, -8).advance(30)
    live = {cell: state for cell, state in pattern.cells().items() if state % 2 or rule != "LifeHistory"}
    parts = pattern.objects()
    assert union(parts, rule).cells() == live and sum(part.population for part in parts) == len(live) > 0
    assert {(part.rule, part.generation) for part in parts} == {(pattern.rule, 30)}


def test_a_pseudo_still_life_is_two_objects_and_nothing_is_none():
    assert [part.population for part in ls.parse("2ob2o$2ob2o!").objects()] == [4, 4]
    assert ls.Pattern().objects() == []


def test_phases_and_orientations_are_counted_once(glider):
    assert glider.phases() == [glider.advance(generations) for generations in range(4)]
    assert [len(ls.library(name).orientations()) for name in ("Block", "Blinker", "Loaf", "Glider")] == [1, 2, 4, 8]
    assert len(ls.parse("3o$o$3bo!", rule="B2/S34H").orientations()) == 12
    assert len(glider.with_rule("W110").orientations()) == 1
    with pytest.raises(ls.InvalidInputError, match="has phases"):
        ls.library("Acorn").phases()


def test_the_canonical_form_is_one_for_each_object():
    forms = [{turned.shift(7, -10 ** 30).canonical() for phase in ls.library(name).phases()
              for turned in phase.orientations()} for name in NAMES]
    assert list(map(len, forms)) == [1] * len(NAMES) and len(set.union(*forms)) == len(NAMES)
    acorn = ls.library("Acorn")
    assert acorn.turn("transpose").canonical() == acorn.canonical() != acorn.advance().canonical()
    marked = ls.library("Glider").with_rule("LifeHistory")
    assert marked.advance(9).canonical() == marked.canonical()


@pytest.mark.parametrize("generations", [1, 5, 6, 10 ** 40 + 1])
def test_going_back_undoes_going_forward(generations):
    for pattern in (ls.library("Sir Robin"), ls.library("Pulsar"), ls.parse("bo$2bo$3o!", rule="B3/S23:T8,8")):
        later = pattern.advance(generations)
        assert (later.advance(-generations), later.advance(-generations).generation) == (pattern, 0)
        assert pattern.advance(-generations).advance(generations) == pattern


def test_marks_stay_as_live_cells_go_back(glider):
    mark = ls.from_cells({(9, 9): 4}, rule="LifeHistory")
    assert (mark | glider).advance(-5) == mark | glider.advance(-5)


def test_an_object_has_one_form_wherever_it_is_on_a_torus(glider):
    torus = glider.with_rule("B3/S23:T10,8")
    assert {torus.advance(generations).canonical() for generations in range(50)} == {glider.canonical()}


def test_replace_turns_and_advances_what_it_puts(glider):
    tagged = glider | ls.parse("3o!").shift(8, 1)
    moves = [(turn, phase, 50 * place) for place, (turn, phase) in enumerate(
        [("identity", 0), ("rotate_clockwise", 1), ("flip_left_right", 0), ("rotate_180", 1)])]
    before, after = (union(part.advance(phase).turn(turn).shift(x, 3) for turn, phase, x in moves)
                     for part in (glider, tagged))
    bystander = ls.parse("bo$2bo$4o!").shift(0, 90)
    assert (before | bystander).replace(glider, tagged) == after | bystander
    assert before.replace(glider, ls.Pattern()) == ls.Pattern()
    with pytest.raises(ls.InvalidInputError, match="no cells"):
        before.replace(ls.Pattern(), glider)


@pytest.mark.parametrize("rule", ["Life", "//5"])
def test_convolve_is_a_copy_for_each_offset(rule):
    chance = random.Random(rule)
    for _ in range(20):
        stamp, offsets = ({(chance.randint(-50, 50), chance.randint(-50, 50)): chance.randrange(1, ls.Rule(rule).states)
                           for _ in range(chance.randrange(40))} for _ in range(2))
        wanted = {(x + right, y + down): state for (x, y), state in sorted(stamp.items(), key=lambda item: item[1])
                  for right, down in offsets}
        assert ls.from_cells(stamp, rule=rule).convolve(ls.from_cells(offsets, rule=rule)).cells() == wanted
    field = ls.Pattern().fill(0, 0, 10 ** 6, 10 ** 6)
    assert ls.parse("2o!").convolve(field).population == 10 ** 12 + 10 ** 6
    with pytest.raises(ls.TooLargeError):
        field.convolve(field)


@pytest.mark.parametrize("grid", ["", ":T0,10", ":T12,10"])
def test_a_reversible_rule_goes_back_past_the_start(grid):
    soup = ls.parse("ob2o$b2o$2obo!").with_rule("Critters" + grid)
    past = soup.advance(-101)
    assert soup.rule.is_reversible and not ls.Rule("Sand").is_reversible
    assert (past.generation, past.advance(101)) == (-101, soup)
    with pytest.raises(ls.InvalidInputError, match="block"):
        soup.shift(2, 1)
