"""`python -m lifescope`, and the scripts that come with it."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PRELOAD

import lifescope as ls

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def start(tmp_path):
    started = []

    def popen(script, *arguments, stdin=subprocess.DEVNULL):
        if not isinstance(script, Path):
            (tmp_path / "folder").mkdir(exist_ok=True)
            (tmp_path / "folder/it's.py").write_bytes(script if isinstance(script, bytes) else script.encode())
            script = "folder/it's.py"
        # A shell's background job ignores SIGINT, and so would its children.
        started.append(subprocess.Popen(
            [sys.executable, "-m", "lifescope", script, *arguments], cwd=tmp_path, text=True, stdin=stdin,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=os.environ | PRELOAD | {"XDG_DATA_HOME": str(tmp_path)},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)))
        return started[-1]

    yield popen
    for process in started:
        process.kill()


@pytest.fixture
def run(start):
    def finished(*arguments, **options):
        process = start(*arguments, **options)
        printed, said = process.communicate(timeout=240)
        return process.returncode, printed, said
    return finished


@pytest.mark.parametrize("script", sorted((ROOT / "tests/data/scripts").glob("*.py")), ids=lambda path: path.stem)
def test_a_script_prints_what_it_does_in_golly(run, script):
    answers = json.loads(found[1]) if (found := re.search("# answers: (.*)", script.read_text())) else []
    status, printed, said = run(script, *(word for answer in answers for word in ("--answer", answer)))
    assert (status, printed) == (0, script.with_suffix(".out").read_text())
    assert said == ("ran 12\ntwo\nlines\nWarning: a warning\nfinished early\n" if answers else "")


def test_the_pattern_and_the_selection_go_in_and_the_result_comes_out(run, tmp_path, glider):
    glider.with_info(name="Mine").save(tmp_path / "in.rle")
    script = "import golly as g, os\ng.clear(0)\nprint(__name__, os.path.basename(os.getcwd()), g.getstring('?'))"
    assert run(script, "--open", "in.rle", "--select", "-5,-5,9,6", "--answer", "-1 0", "-o", "out.rle") == (
        0, "builtins folder -1 0\n", "")
    assert (ls.load(tmp_path / "out.rle"), ls.load(tmp_path / "out.rle").name) == (glider[0:3, 1:3], "Mine")


def test_a_failure_names_the_line_and_leaves_the_output_alone(run, tmp_path):
    (tmp_path / "out.rle").write_text("3o!")
    status, _, said = run("import golly as g\ng.show('\\x1b[2J')\ng.clear(0)\n", "-o", "out.rle")
    assert (status, re.findall(r'File ".*/(.*)", line (\d+)', said)) == (1, [("it's.py", "3")])
    assert said.startswith("\\x1b[2J\n") and said.endswith("RuntimeError: clear error: there is no selection\n")
    assert (tmp_path / "out.rle").read_text() == "3o!"


@pytest.mark.parametrize("arguments, cause", [(["-o", "out.doc"], "out.doc"), (["-o", "no/out.rle"], "no/out.rle"),
                                              (["--open", "none.rle"], "none.rle"), (["--select", "1,2"], "four")])
def test_a_wrong_argument_is_found_before_the_script_runs(run, arguments, cause):
    status, printed, said = run("print('ran')", *arguments)
    assert (status != 0, printed, cause in said, "Traceback" in said) == (True, "", True, False)


@pytest.mark.parametrize("script, is_old", [("print 'x'", True), ("for x in xrange(3): pass", True),
                                            ("if 1 <> 2: pass", True), ("print(1", False)])
def test_python_2_is_named(run, script, is_old):
    status, _, said = run(script)
    assert (status, "Python 2" in said) == (1, is_old)


def test_a_glife_beside_the_script_wins_however_the_script_was_saved(run, tmp_path):
    (tmp_path / "folder/glife").mkdir(parents=True)
    (tmp_path / "folder/glife/__init__.py").write_text("import golly\nown = golly.getrule()")
    assert run("\ufeffimport glife\r\nprint(glife.own, 'é')\r\n".encode()) == (0, "B3/S23 é\n", "")


def test_a_terminal_is_asked_once_the_answers_run_out(run):
    ours, theirs = pty.openpty()
    os.write(ours, b"typed\n\n\x04")
    assert run("import golly as g\nwhile True: print(g.getstring('Word?', 'usual'))", "--answer", "given",
               stdin=theirs)[:2] == (0, "given\ntyped\nusual\n")


def test_ctrl_c_ends_an_endless_script(start):
    # ThreadSanitizer holds a signal back until the next call of the C library, so the loop makes one.
    process = start("import time\ntry:\n  print(flush=True)\n  while True: time.time()\nfinally: print('tidied')")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60), process.returncode) == (("tidied\n", ""), -signal.SIGINT)


def test_a_notebook_can_import_golly(script):
    assert script("""
        ls.enable_golly()
        from glife.base import *
        glider.put()
        print(ls.current_tab().pattern.identify().name, golly.getpop())""") == "Glider 5\n"


def test_the_first_script_in_the_docs_says_what_it_promises(run, tmp_path):
    ours, theirs = re.findall(r"```python\n(.*?)```", (ROOT / "docs/scripting.md").read_text(), re.DOTALL)[:2]
    assert run(ours, "-o", "ours.rle") == run(theirs, "-o", "theirs.rle") == (0, "", "116 cells\n")
    assert ls.load(tmp_path / "ours.rle") == ls.load(tmp_path / "theirs.rle")


@pytest.fixture
def example(run, tmp_path):
    def result(name, pattern, *answers):
        pattern.save(tmp_path / "in.rle")
        status, printed, said = run(ROOT / f"scripts/{name}.py", "--open", "in.rle", "-o", "out.rle",
                                    *(f"--answer={answer}" for answer in answers))
        assert status == 0, said
        return ls.load(tmp_path / "out.rle"), printed + said
    return result


def test_the_examples_do_their_jobs(example, glider):
    synthesis = glider | ls.library("Block").shift(9, 8)
    assert example("rewind-ships", synthesis, 41)[0].advance(41) == synthesis
    assert example("lay-out-phases", ls.library("Pulsar"))[0].census().counts() == {"Pulsar": 3}
    assert re.search("B36/S23 .*period 4", example("nearby-rules", glider)[1])
    assert example("census-sheet", ls.parse("b2o$2o$bo!"))[0][:-1, :].census().counts().total() == 7
    best, said = example("find-methuselah", glider, 50)
    assert said.endswith(f" {best.census().settles_at:,}.\n")
