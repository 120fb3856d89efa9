"""Threads, signals and forks."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

import gridmill

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there are no signals or forks")

ENDLESS = [
    "count(['.' * 81] * 4, limit=2**62)",
    "generate(4, min_guesses=10**6)",
    "rate(['1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1'] * 9)",
    "count('.' * 256, limit=2**62)",
    "canon(gridmill.generate(1, seed=1).solutions * 10**7)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_other_threads_run_and_ctrl_c_stops_the_call(call):
    script = f"""
import signal, threading, gridmill
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, print, ["another thread ran"], {{"flush": True}}).start()
try:
    gridmill.{call}
except KeyboardInterrupt:
    print("interrupted, then", gridmill.solve("." * 81).status)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "another thread ran\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0] == "interrupted, then multiple\n"
        finally:
            child.kill()


def test_it_works_after_a_fork(easy):
    puzzles, solutions = easy
    assert gridmill.solve(puzzles, threads=2).solutions == solutions
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(gridmill.solve, [puzzles] * 4).get(timeout=60)
    assert [result.solutions for result in results] == [solutions] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="threads are counted in /proc")
def test_no_thread_outlives_its_call(easy, tmp_path):
    def working():
        """A thread that has been joined is listed for a moment longer, with the kernel's PF_EXITING flag."""
        count, exiting = 0, 0x4
        for task in os.listdir("/proc/self/task"):
            with contextlib.suppress(OSError), open(f"/proc/self/task/{task}/stat") as stat:
                flags = int(stat.read().rpartition(")")[2].split()[6])
                count += not flags & exiting
        return count

    (tmp_path / "in.txt").write_text("\n".join(easy[0] * 20))
    before = working()
    for _ in range(20):
        gridmill.solve(easy[0], threads=8)
        assert working() <= before
    next(gridmill.read_batches(tmp_path / "in.txt", 10, threads=8))
    assert working() <= before


def test_an_iterator_that_crosses_a_fork_raises(easy, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(easy[0] * 20))
    batches = gridmill.read_batches(tmp_path / "in.txt", 1000)
    next(batches)

    def read_on():
        with pytest.raises(RuntimeError, match="before a fork"):
            list(batches)

    child = multiprocessing.get_context("fork").Process(target=read_on, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert len(list(batches)) == 99
