"""Threads, signals and forks."""

import multiprocessing
import signal
import subprocess
import sys

import pytest

import gridmill

ENDLESS = [
    "count(['.' * 81] * 4, limit=2**62)",
    "generate(4, min_guesses=10**6)",
    "canon(gridmill.generate(1, seed=1).solutions * 10**6)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_other_threads_run_and_ctrl_c_stops_the_call(call):
    script = f"""
import threading, gridmill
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
