"""Solve, count, audit, rate and prepare millions of Sudoku puzzles on every core.

`puzzles` is one grid or a column of them: text, lists or arrays of integers, in a list, a NumPy array, a
tensor, or a pandas, Polars, PyArrow or Hugging Face column. Results come back in the same kind. A bad or null
row is `malformed` and keeps its place. `threads` defaults to all available cores, and never changes a result.
Every function also takes `size`, `box`, `alphabet`, `extract`, `token_offset` and `progress`, and for
variants `rules`, `regions`, `cages` and `sums`.
"""

from . import _native
from ._conversions import to_array, to_text
from ._datasets import describe, split
from ._dedup import dedup
from ._files import convert, read, read_batches
from ._generate import generate
from ._jobs import canon, count, explain, list_solutions, minimize, neighbours, prompt, rate, shuffle, solve
from ._pictures import draw
from ._results import Checked, Counted, Described, Group, Prompted, Puzzles, Rated, Solved, Split
from ._scores import check, reward, score

__version__ = _native.VERSION
__all__ = [
    "Checked",
    "Counted",
    "Described",
    "Group",
    "Prompted",
    "Puzzles",
    "Rated",
    "Solved",
    "Split",
    "canon",
    "check",
    "convert",
    "count",
    "dedup",
    "describe",
    "draw",
    "explain",
    "generate",
    "list_solutions",
    "minimize",
    "neighbours",
    "prompt",
    "rate",
    "read",
    "read_batches",
    "reward",
    "score",
    "shuffle",
    "solve",
    "split",
    "to_array",
    "to_text",
]
