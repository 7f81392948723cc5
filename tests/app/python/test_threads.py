"""Long calls beside other threads, signals, forks and the end of the process."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import lifescope as ls

# It fills the plane with chaos, so it can be run for as long as a test needs.
CHAOS = ls.soup("chaos", rule="B34/S34")


class Enough(Exception):
    pass


def test_threads_get_the_answers_of_one():
    shared = ls.library("Acorn")

    def work(number):
        mixed = ls.soup("threads", number) | shared.shift(40, 0)
        for _ in range(30):
            mixed = mixed.advance(3)
        return mixed.advance(500), hash(mixed), mixed.to_numpy().tobytes(), shared.advance(number).population

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(120))) == list(map(work, range(120)))


def test_a_long_call_holds_up_no_other(glider):
    started, answered = threading.Event(), threading.Event()

    def progress(_):
        started.set()
        if answered.is_set():
            raise Enough

    with ThreadPoolExecutor(1) as pool:
        endless = pool.submit(CHAOS.advance, 10 ** 9, progress=progress)
        assert started.wait(60)
        try:
            assert glider.advance(4000) == glider.shift(1000, 1000)
            with pytest.raises(ls.Error, match="another call is running"):
                ls.configure(threads=1)
        finally:
            answered.set()
        assert isinstance(endless.exception(), Enough)


@pytest.fixture
def ctrl_c_is_heard():
    """A process that a shell starts in the background ignores it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("call, unit", [
    (partial(CHAOS.advance, 10 ** 9), "generations"),
    (partial(CHAOS.identify, max_generations=10 ** 9), "generations"),
    (partial(CHAOS.census, max_generations=10 ** 9), "generations"),
    (partial(ls.search_soups, 10 ** 12), "soups"),
    (partial(ls.library("Glider").try_placements, ls.library("Block"), 0, 0, radius=999), "placements"),
])
def test_ctrl_c_stops_a_long_call(call, unit, glider, ctrl_c_is_heard):
    seen = []

    def progress(latest):
        seen.append(latest)
        assert glider.advance(100).population == 5
        if len(seen) == 1:
            threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()

    with pytest.raises(KeyboardInterrupt):
        call(progress=progress)
    assert seen[0].unit == unit and 0 <= seen[0].done < seen[0].total
    assert glider.advance(400).population == 5


def test_an_interrupted_search_keeps_its_finds():
    def progress(latest):
        if latest.done > 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        ls.search_soups(10 ** 12, progress=progress)
    assert caught.value.search.soups > 10 and caught.value.search.finds


def test_progress_can_be_a_line_that_is_erased(capsys):
    ls.search_soups(6000, seed=1, progress=True)
    shown = capsys.readouterr().err
    assert " of 6,000 soups" in shown and shown.endswith(" \r")


def test_a_forked_child_goes_on_with_its_parents_patterns(script):
    assert script("""
        import multiprocessing
        ls.configure(threads=2)
        ash = ls.library("Acorn").advance(10 ** 5)
        def population(generations):
            return ash.advance(generations).population
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(population, [10 ** 6, 10 ** 7]), pool.apply(ls.Pattern.advance, (ash, 2)) == ash.advance(2))
        """) == "[633, 633] True\n"


def test_a_forked_child_can_drop_its_parents_failures(script):
    assert script("""
        import multiprocessing
        failures = []
        for _ in range(3):
            try:
                ls.parse("not a pattern")
            except ls.Error as error:
                failures.append(error)
        def work():
            ls.library("Acorn").advance(1000)
            failures.clear()
        child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
        child.start()
        child.join(60)
        print(child.exitcode)
        """) == "0\n"


def test_many_threads_give_their_memory_back(script):
    assert script("""
        import numpy as np
        from concurrent.futures import ThreadPoolExecutor
        ls.configure(memory=256 << 20)
        soup = ls.from_numpy(np.random.default_rng(1).integers(0, 2, (1500, 1500)))
        with ThreadPoolExecutor(16) as pool:
            kept = list(pool.map(lambda x: soup.shift(x, 1).advance(2).crop(x, 0, 9, 9), range(100)))
        ls.release_memory()
        print(len({part.at_origin() for part in kept}), ls.resources().memory_used < 32 << 20)
        """) == "1 True\n"


def test_many_threads_keep_to_a_small_budget(script, sanitized):
    settled, rise = script(f"""
        import resource
        from concurrent.futures import ThreadPoolExecutor
        ls.configure(memory="32M")
        pattern = ls.parse("3o$obo$obo!") if {sanitized} else ls.library("Lidka")
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        with ThreadPoolExecutor(48) as pool:
            print(*set(pool.map(lambda _: pattern.census().settles_at, range(48))))
        print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) >> 10)
        """).split()
    assert int(settled) > 100
    assert sanitized or int(rise) <= 32 + 52


def test_a_call_that_waits_its_turn_can_be_stopped_and_holds_up_no_brief_one(script):
    assert script(f"""
        import signal, threading
        ls.configure(memory="64M", threads=1)
        chaos = ls.parse({CHAOS.to_text()!r})
        running = threading.Semaphore(0)
        def endless():
            first = iter([running.release])
            chaos.advance(10 ** 9, progress=lambda _: next(first, lambda: None)())
        for _ in range(2):
            threading.Thread(target=endless, daemon=True).start()
            running.acquire()
        print(chaos.shift(1, 0).population == chaos.population)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        try:
            chaos.advance(100)
        except KeyboardInterrupt:
            print("stopped")
        """) == "True\nstopped\n"


@pytest.mark.parametrize("attempt", range(5))
def test_the_process_can_end_while_daemon_threads_work(script, attempt):
    assert script(f"""
        import threading, time
        def short_calls():
            while True:
                ls.soup("daemon").advance(100).population
        def long_call():
            ls.parse({CHAOS.to_text()!r}).advance(10 ** 9)
        for work in (long_call, short_calls, short_calls):
            threading.Thread(target=work, daemon=True).start()
        time.sleep({attempt} / 20)
        print("done")
        """) == "done\n"


def test_a_thread_may_have_the_least_stack(script):
    assert script("""
        import threading
        deep = ls.library("Glider").shift(2 ** 4000, 0) | ls.library("Block")
        threading.stack_size(64 << 10)
        thread = threading.Thread(target=lambda: print(deep.advance(8).turn("transpose").population, deep == deep))
        thread.start()
        """) == "9 True\n"
