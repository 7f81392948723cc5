"""Asking for parents, still lifes, oscillators, catalysts and syntheses."""

import pickle

import pytest

import lifescope as ls


def test_each_puzzle_is_solved():
    word = ls.parse("3o$o!").shift(9, 9)
    parent = ls.solve_parent(word, 2)[0].pattern
    assert parent.advance(2) == word
    off = ls.from_cells([(9, 11)])
    still = ls.solve_stable(word, off=off)[0].pattern
    assert still.advance(1) == still and word <= still and not still & off
    assert ls.solve_periodic((4, 4), 4, move=(1, -1))[0].pattern.identify().name == "Glider"
    none = ls.solve_periodic((3, 3), 3)
    assert (none.outcome, bool(none)) == ("none", False) and "3 by 3" in none.message
    assert pickle.loads(pickle.dumps(none)) == none


def test_a_search_is_shared_saved_and_resumed(tmp_path):
    glider = ls.library("glider")
    whole = ls.catalyse(glider, 1, parts=["xs7_178c"])
    assert ("dies", 1) in [(solution.kind, solution.parts) for solution in whole]
    first, second = (ls.catalyse(glider, 1, parts="eater", share=(index, 2)) for index in (1, 2))
    first.save(tmp_path / "first.json")
    loaded = ls.load_answer(tmp_path / "first.json")
    for total in (first + second, ls.catalyse(glider, 1, parts="eater", resume=loaded)):
        assert (first.outcome, total.outcome, len(total)) == ("stopped", "found", len(whole))
    with pytest.raises(ls.InvalidInputError, match="another kind"):
        ls.synthesise(glider, resume=first)


def test_gliders_make_and_destroy():
    pond = ls.library("pond")
    made = ls.synthesise(pond)[0]
    assert made.parts == 2 and made.pattern.advance(made.generation) == pond
    assert not ls.synthesise(None, 1, start=ls.library("block"))[0].pattern.advance(99)


def test_ctrl_c_keeps_what_has_been_found():
    def interrupt(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        ls.solve_parent(ls.parse("12o$12o$12o!"), margin=3, fewest=True, progress=interrupt)
    assert (caught.value.answer.outcome, len(caught.value.answer)) == ("stopped", 1)


def test_a_wrong_question_raises():
    with pytest.raises(ls.InvalidInputError, match="two states"):
        ls.solve_periodic((5, 5), 2, rule="BriansBrain")
    with pytest.raises(ls.TooLargeError):
        ls.solve_periodic((900, 900), 2)
    with pytest.raises(ls.InvalidInputError, match="can be kept"):
        ls.solve_periodic((3, 3), 2).save("never.json")
    with pytest.raises(TypeError):
        ls.catalyse("pi", 1)
