import io
import json
import os
import pickle
import time
import zipfile

import pytest
from PIL import Image

import lifescope as ls


@pytest.mark.parametrize("file, family", [
    ("sir-robin", "two-state"), ("generations/star-wars-cruiser", "Generations"), ("hexagonal/period-3", "two-state"),
    ("marks/marked-r-pentomino", "History"), ("marks/coloured-gliders", "Super"), ("wolfram/rule-110", "two-state"),
    ("marks/gun-and-killers", "Investigator"), ("larger-than-life/bosco", "Larger than Life"),
    ("wireworld/xor-gate", "table"), ("von-neumann/ring-builder", "table"), ("grids/acorn-on-a-sphere", "two-state")])
def test_every_family_runs_as_on_the_command_line(root, cli, tmp_path, file, family):
    source = root / "patterns" / f"{file}.rle"
    after = ls.load(source).advance(333)
    summary = json.loads(cli("run", source, "--marks", "--to", "+333", "--json", "--output", tmp_path / "theirs.mc"))
    assert (after.rule.family, str(after.rule), str(after.population)) == (
        family, summary["rule"], summary["population"])
    assert after == ls.load(tmp_path / "theirs.mc") == pickle.loads(pickle.dumps(after))
    assert Image.open(io.BytesIO(after._repr_png_())).format == "PNG"


def test_the_library_holds_every_file(root):
    files = {ls.load(file) for file in (root / "patterns").rglob("*.rle")}
    assert {ls.library(name.upper()) for name in ls.library_names()} == files


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.mc.gz", "é 漢.rle", os.fsdecode(b"\xff.rle")], ids=ascii)
def test_a_saved_pattern_comes_back(glider, tmp_path, name):
    pattern = glider.advance(10 ** 30).with_info(name="Mine", author="Me", comments="one\ntwo")
    pattern.save(tmp_path / name)
    back = ls.load(str(tmp_path / name))
    assert (back, back.generation, back.name, back.author, back.comments) == (
        pattern, 10 ** 30, "Mine", "Me", ("one", "two"))
    assert back.identify().name == "Glider"


@pytest.mark.parametrize("format", ["rle", "macrocell", "plaintext", "life106"])
def test_text_comes_back(glider, format):
    assert ls.parse(glider.to_text(format).encode()).at_origin() == glider


def test_what_a_format_drops_is_a_warning_at_the_caller(glider, tmp_path):
    with pytest.warns(ls.LifescopeWarning, match="generation") as caught:
        glider.advance(4).save(tmp_path / "a.cells")
    assert caught[0].filename == __file__
    with pytest.raises(ls.InvalidInputError, match="cannot hold the rule"):
        glider.with_rule("HighLife").to_text("cells")


def test_options_of_reading(root, glider, tmp_path):
    marked = root / "patterns/marks/marked-r-pentomino.rle"
    assert str(ls.load(marked, marks=False).rule) == "B3/S23"
    assert ls.parse("xq4_153", rule="HighLife").rule == ls.Rule("B36/S23")
    with zipfile.ZipFile(tmp_path / "two.zip", "w") as archive:
        archive.writestr("a.rle", "3o!")
        archive.writestr("b.rle", glider.to_text())
    assert ls.load(tmp_path / "two.zip", zip_entry="b.rle") == glider


def test_a_file_that_held_more_is_not_overwritten(tmp_path):
    file = tmp_path / "two.rle"
    file.write_text(text := "x = 3, y = 1, rule = B3/S23\n3o!\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n")
    with pytest.warns(ls.LifescopeWarning):
        first = ls.load(file)
    with pytest.raises(ls.FileError, match="holds more"):
        first.advance(1).save(file)
    assert file.read_text() == text


def test_a_rule_file_travels_with_a_pickle(tmp_path):
    file = tmp_path / "Fade.rule"
    file.write_text("@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n")
    pickled = pickle.dumps(ls.from_cells([(0, 0)], rule=ls.Rule("Fade", folder=tmp_path)))
    file.unlink()
    assert pickle.loads(pickled).advance().cells() == {(0, 0): 2}


def test_a_stored_pickle_opens(root, glider):
    stored = pickle.loads((root / "tests/data/stored/v2/patterns.pickle").read_bytes())
    assert stored == [glider.advance(10 ** 20), ls.from_cells({(50, 0): 2}, rule="/2/3:T8,8"), ls.Rule("WireWorld")]
    assert (stored[0].generation, stored[0].name) == (10 ** 20, "Far")


def test_facts_of_a_rule():
    wire, torus = ls.Rule("WireWorld"), ls.Rule("B2/S34H:T30,0")
    assert (wire.states, wire.range, wire.state_name(1), wire.grid_size) == (4, 1, "Electron head", (None, None))
    assert len({wire.state_colour(state) for state in range(4)}) == 4
    assert torus.is_hexagonal and torus.grid_size == (30, None)
    assert len({ls.Rule("Life"), ls.Rule("23/3"), ls.Rule("HighLife")}) == 2


def test_a_picture_shows_the_cells(glider, tmp_path):
    image = Image.open(io.BytesIO(glider._repr_png_())).convert("L")
    cell = image.width // 7
    lit = {(x - 2, y - 2) for x in range(7) for y in range(7)
           if image.getpixel((x * cell + cell // 2, y * cell + cell // 2)) > 128}
    assert lit == set(glider)
    assert Image.open(io.BytesIO(glider.picture(area=(0, 0, 2, 5)).data)).size == (2 * cell, 5 * cell)
    glider.picture(size=(90, 50), light=True).save(tmp_path / "a.png")
    light = Image.open(tmp_path / "a.png").convert("L")
    assert light.size == (90, 50) and light.getpixel((3, 3)) > 200


def test_an_animation_loops_one_period(glider, tmp_path):
    ls.library("Sir Robin").save(tmp_path / "robin.gif")
    assert Image.open(tmp_path / "robin.gif").n_frames == 6
    following, fixed = (Image.open(io.BytesIO(glider.animation(9, step=5, follow=follow).data))
                        for follow in (True, False))
    assert following.n_frames == fixed.n_frames == 9 and following.width < fixed.width
    assert "image/gif" in glider.animation()._repr_html_()


def test_view_hands_the_viewer_a_copy(glider, tmp_path, monkeypatch):
    viewer = tmp_path / "lifescope"
    viewer.write_text(f'#!/bin/sh\n/bin/cp "$1" {tmp_path}/part && /bin/mv {tmp_path}/part {tmp_path}/seen.mc\n')
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ls.MissingFileError, match="not installed"):
        glider.view()
    viewer.chmod(0o755)
    glider.advance(10 ** 9).with_info(name="../odd/name").view()
    for _ in range(600):
        if not (tmp_path / "seen.mc").exists():
            time.sleep(0.1)
    assert ls.load(tmp_path / "seen.mc") == glider.advance(10 ** 9)
