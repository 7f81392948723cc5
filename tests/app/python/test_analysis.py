import json
from collections import Counter

import pytest

import lifescope as ls


def test_a_spaceship_is_identified_far_away():
    found = ls.library("Sir Robin").advance(6 * 10 ** 100).identify()
    assert (found.kind, found.name, found.period, found.displacement.x, found.displacement.y, found.speed) == (
        "spaceship", "Sir Robin", 6, -1, -2, "(2,1)c/6 oblique")
    assert found.volatility is None and found.least_population == 282


def test_a_gun_has_a_source():
    gun = ls.library("Gosper glider gun")
    found = gun.identify()
    assert (found.kind, found.period, found.growth) == ("growing", 30, 5)
    (source,) = found.sources
    assert (source.kind, source.emits) == ("gun", (ls.Emission("Glider", "xq4_153", 1, ("southeast",)),))
    census = gun.census()
    assert census.grows and census.settles_at is None and list(census.counts()) == ["Glider"]


def test_limits_and_hints_reach_the_search():
    assert ls.library("Acorn").identify(max_generations=100).kind == "unknown"
    brief = ls.library("Pulsar").identify(period=6, brief=True)
    assert (brief.period, brief.heat) == (3, None)


def test_the_census_of_the_r_pentomino():
    census = ls.library("R-pentomino").census()
    assert census.settles_at == 1103
    assert census.counts() == {"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4, "Boat": 1, "Loaf": 1, "Ship": 1}
    assert all(kind.example.identify().apgcode == kind.apgcode for kind in census)
    assert "xs4_33" in repr(census)


def test_counts_keep_different_objects_apart():
    ship, boat, tie = (ls.parse(f"x = 0, y = 0, rule = 23/3/3\n{cells}!")
                       for cells in ("2A$A.A$.2A", ".A$A.A$.2A", ".2A$A2.A$.2A"))
    counts = (ship | tie.shift(10, 0) | tie.turn("rotate_clockwise").shift(20, 0)).census().counts()
    assert list(counts.values()) == [2, 1]
    assert all(key.startswith("Still life, 6 cells #") for key in counts)
    assert sorted((counts + (ship | boat.shift(10, 0)).census().counts()).values()) == [1, 2, 2]


def test_counts_tell_death_from_no_answer():
    assert ls.library("Diehard").census().counts() == {}
    with pytest.raises(ls.InvalidInputError, match="Not settled in 100 generations"):
        ls.library("Acorn").census(max_generations=100).counts()


def test_what_is_not_proved_is_only_seen():
    gun = ls.library("Gosper glider gun").with_rule("B3/S23:P20000000,0")
    found, census = gun.identify(), gun.census()
    assert (found.kind, found.growth, found.seen) == ("unknown", None, "steady growth") and found.seen_at > 10 ** 6
    assert not census.grows and (census.seen, census.seen_at) == (found.seen, found.seen_at)


def test_ash_does_not_say_when_it_settled():
    ash = ls.library("Acorn").advance(5300)
    assert str(ash.identify()) == "Already settled by generation 5,300"
    assert ash.identify().already_settled and ash.census().already_settled
    assert not ls.library("Acorn").identify().already_settled


def test_find_all_and_object_at(glider):
    ash = ls.library("R-pentomino").advance(2000)
    gliders = ash.find_all(glider)
    assert (gliders.count, gliders.pattern.population, (ash - gliders.pattern).population) == (6, 30, 86)
    assert gliders and not ash.find_all(ls.library("Pulsar")) and gliders.pattern <= ash and not ash <= glider
    x, y, _, _ = place = gliders.places[0]
    assert ash.object_at(x, y) == ash.crop(*place)
    assert not ash.object_at(10 ** 9, 0)


def test_each_placement_does_what_its_reaction_says(glider):
    block = ls.library("Block").at_origin()
    reactions = glider.try_placements(block, 10, 10, radius=3, patience=60)
    assert sum(len(reaction.placements) for reaction in reactions) == 49
    assert reactions[0].placements[0].cell == (10, 10)
    assert any(reaction.leaves_nothing for reaction in reactions)
    for reaction in reactions:
        for placement in reaction.placements:
            assert placement.part.at_origin() == block
            assert (not placement.together.advance(5000)) == reaction.leaves_nothing


def test_phases_and_orientations_are_tried(glider):
    reactions = ls.library("Block").try_placements(glider, 30, 0, radius=0, phases=True, orientations=True)
    assert len({placement.part.at_origin() for reaction in reactions for placement in reaction.placements}) == 16


def test_a_search_is_the_sum_of_its_soups(cli):
    search = ls.search_soups(60, seed="python", symmetry="C2_1")
    expected = Counter()
    for number in set(range(60)) - set(search.first_undecided):
        expected.update({kind.apgcode: kind.count for kind in search.soup(number).census()})
    assert {find.apgcode: find.count for find in search} == expected
    rarest = search.finds[0]
    assert rarest.apgcode in [kind.apgcode for kind in search.soup(rarest.first_soup).census()]
    theirs = json.loads(cli("search", "--soups", 60, "--seed", "python", "--symmetry", "C2_1", "--json"))
    assert {entry["apgcode"]: int(entry["count"]) for entry in theirs["objects"]} == expected
