"""Searches that last, and that are spread over processes."""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import lifescope as ls
from conftest import PRELOAD

in_other_processes = pytest.mark.skipif(bool(PRELOAD["LD_PRELOAD"]), reason="a worker would lack the sanitizer")


def test_a_search_is_saved_resumed_added_and_pickled(tmp_path, cli):
    whole = ls.search_soups(50, seed="parts", first=5)
    ls.search_soups(20, seed="parts", first=5).save(tmp_path / "t.json")
    start = ls.load_search(tmp_path / "t.json")
    assert ls.search_soups(50, resume=start) == whole
    assert sum([ls.search_soups(30, seed="parts", first=25), start]) == whole == pickle.loads(pickle.dumps(whole))
    cli("search", "--soups", 50, "--first", 5, "-o", tmp_path / "t.json", "--haul", tmp_path / "haul.txt")
    assert ls.load_search(tmp_path / "t.json") == whole
    assert whole.haul() == (tmp_path / "haul.txt").read_text()
    for other in ({"seed": "other"}, {"first": 0}, {"symmetry": "D8_1"}, {"rule": "B36/S23"}):
        with pytest.raises(ls.InvalidInputError):
            ls.search_soups(50, **other, resume=start)
    with pytest.raises(ls.InvalidInputError, match="overlap"):
        whole + start


def test_every_sample_makes_its_find():
    search = ls.search_soups(12, seed="a") + ls.search_soups(12, seed="b")
    glider, = (find for find in search if find.name == "Glider")
    assert (glider.kind, glider.period, len(glider.samples)) == ("spaceship", 4, 10)
    for sample in glider.samples:
        assert search.soup(sample).census().counts()["Glider"] and ls.parse(f"C1/{sample}") == search.soup(sample)
    with pytest.raises(ls.InvalidInputError, match="several seeds"):
        search.soup(3)


def test_threads_of_an_executor_give_the_same_search():
    seen = []
    with ThreadPoolExecutor(2) as pool:
        search = ls.search_soups(250, seed="pool", symmetry="c2_1", first=3, executor=pool, progress=seen.append)
    assert search == ls.search_soups(250, seed="pool", symmetry="C2_1", first=3)
    assert [progress.done for progress in seen] == [150, 250]


def test_a_failure_keeps_the_soups_so_far():
    def interrupt(progress):
        raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt) as caught:
            ls.search_soups(250, seed="pool", executor=pool, progress=interrupt)
        assert caught.value.search.soups == 150
        assert ls.search_soups(250, resume=caught.value.search, executor=pool) == ls.search_soups(250, seed="pool")


@in_other_processes
def test_processes_give_the_same_search_in_any_rule():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for rule in ("Life", "23/3/3"):
            assert ls.search_soups(600, seed=1, rule=rule, executor=pool) == ls.search_soups(600, seed=1, rule=rule)


@in_other_processes
def test_a_dask_cluster_gives_the_same_search_though_a_worker_is_killed():
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster, \
            Client(cluster) as client:
        workers = set(client.run(os.getpid).values())
        killed_at = []

        def kill_one(progress):
            if not killed_at:
                os.kill(min(workers), signal.SIGKILL)
                killed_at.append(progress.done)

        search = ls.search_soups(20_000, seed="dask", executor=client, progress=kill_one)
        assert min(workers) not in client.run(os.getpid, on_error="ignore").values()
    assert killed_at[0] < 10_000
    assert search == ls.search_soups(20_000, seed="dask")


@in_other_processes
def test_dask_is_not_imported_unasked():
    code = "import sys, lifescope; lifescope.search_soups(1); sys.exit('distributed' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
