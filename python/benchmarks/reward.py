"""Time one call of `gridmill.reward` on 8 completions of about 10 kB, as a trainer makes it.

usage: python python/benchmarks/reward.py
"""

import statistics
import timeit
from functools import partial

import gridmill

CALLS = 100

made = gridmill.generate(1, seed=1)
reasoning = "Row 3 lacks 1, 4 and 7. Column 5 already has a 4, so that cell must be 7.\n" * 135
prompts = [[{"role": "user", "content": f"Solve this Sudoku: {made.puzzles[0]}"}]] * 8
completions = [[{"role": "assistant", "content": f"{reasoning}<answer>{made.solutions[0]}</answer>"}]] * 8
call = partial(gridmill.reward, prompts=prompts, completions=completions)
assert call() == [1.0] * 8
print(f"{statistics.median(timeit.repeat(call, number=CALLS, repeat=15)) / CALLS * 1e3:.2f} ms")
