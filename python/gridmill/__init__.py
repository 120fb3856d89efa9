"""Solve, count, audit and prepare millions of Sudoku puzzles on every core.

`puzzles` is always one of: a string of 81 cells, with `.` or `0` for blanks; a list of such strings;
an integer NumPy array of shape (n, 81) or (n, 9, 9), with 0 for blanks; or a pandas, Polars or PyArrow
column of strings. Results come back in the same kind. A bad or null row is `malformed` and keeps its
place. `threads` defaults to all available cores, and never changes a result.
"""

from __future__ import annotations

import operator
import secrets
from typing import Literal

import numpy as np

from . import _native
from ._kinds import NumberArray, kind_named, kind_of
from ._results import Checked, Counted, Puzzles, Solved

__version__ = _native.VERSION
__all__ = [
    "Checked",
    "Counted",
    "Puzzles",
    "Solved",
    "canon",
    "check",
    "count",
    "generate",
    "minimize",
    "shuffle",
    "solve",
]

_STATUSES = _native.STATUSES
_MALFORMED = _STATUSES.index("malformed")
_READABLE = ["malformed", "ok"]


def _integer(name: str, value: int, least: int, most: int = 2**63 - 1) -> int:
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def _threads(threads: int | None) -> int:
    return 0 if threads is None else _integer("threads", threads, 1, 4096)


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else _integer("seed", seed, 0, 2**64 - 1)


def solve(
    puzzles: object, *, threads: int | None = None, first: bool = False, smallest: bool = False
) -> Solved:
    """Solve each puzzle, and prove whether its solution is unique.

    `first` skips the proof. `smallest` picks the lexicographically smallest of several solutions.

    >>> solve("." * 81).status
    'multiple'
    """
    kind = kind_of(puzzles)
    solutions, codes = _native.solve(kind.rows, _threads(threads), first, smallest)
    return Solved(kind.grids(solutions, "solution"), kind.words(_STATUSES, codes, "status"))


def count(puzzles: object, *, limit: int = 1_000_000, threads: int | None = None) -> Counted:
    """Count each puzzle's solutions, stopping at `limit`.

    >>> count(["." * 81, "1" * 81], limit=10).counts
    [10, 0]
    """
    kind = kind_of(puzzles)
    counts = _native.count(kind.rows, _threads(threads), _integer("limit", limit, 1))
    words = ["malformed", "unsolvable", "solved" if limit == 1 else "unique", "multiple"]
    return Counted(kind.values(counts, "count"), kind.words(words, counts.clip(max=2) + 1, "status"))


def check(
    puzzles: object, answers: object | None = None, *, minimal: bool = False, threads: int | None = None
) -> Checked:
    """Audit puzzles, and score the `answers` in the same positions if there are any.

    A puzzle must have one solution and, with `minimal`, no redundant clue. An answer must be a valid
    grid that keeps the givens: an incomplete or garbled one is wrong, not an error.

    >>> check("." * 81, "1" * 81).reasons
    'multiple+answer_conflicts'
    """
    kind = kind_of(puzzles)
    answer_rows = None if answers is None else kind_of(answers).rows
    codes, bits, scores = _native.check(kind.rows, answer_rows, _threads(threads), minimal)
    names = list(enumerate(_native.REASONS))
    words = ["+".join(name for bit, name in names if set_ >> bit & 1) for set_ in range(1 << len(names))]
    reasons = np.where(codes == _MALFORMED, len(words), bits)
    return Checked(
        kind.values(reasons == 0, "passed"),
        kind.words([*words, "malformed"], reasons, "reasons"),
        kind.words(_STATUSES, codes, "status"),
        *scores,
    )


def canon(puzzles: object, *, threads: int | None = None) -> Puzzles:
    """Give each puzzle's minimal lexicographic form, which all equivalent puzzles share.

    >>> canon("7" + "." * 80).puzzles[-3:]
    '..1'
    """
    kind = kind_of(puzzles)
    forms, readable = _native.canon(kind.rows, _threads(threads))
    return Puzzles(kind.grids(forms, "canonical"), kind.words(_READABLE, readable.view(np.uint8), "status"))


def shuffle(
    puzzles: object,
    solutions: object | None = None,
    *,
    copies: int = 1,
    seed: int | None = None,
    threads: int | None = None,
) -> Puzzles:
    """Give `copies` equivalent puzzles for each row in turn, drawn uniformly, and `solutions` alike.

    >>> len(shuffle(["12" + "." * 79], copies=3, seed=1).puzzles)
    3
    """
    options = _threads(threads), _integer("copies", copies, 1), _seed(seed)
    kind = kind_of(puzzles)
    grids, readable = _native.shuffle(kind.rows, *options)
    shuffled_solutions = None
    if solutions is not None:
        solution_kind = kind_of(solutions)
        if len(solution_kind.rows) != len(kind.rows):
            raise ValueError("puzzles and solutions differ in length")
        alike, _ = _native.shuffle(solution_kind.rows, *options)
        shuffled_solutions = solution_kind.repeated(copies).grids(alike, "solution")
    kind = kind.repeated(copies)
    status = kind.words(_READABLE, readable.view(np.uint8).repeat(copies), "status")
    return Puzzles(kind.grids(grids, "puzzle"), status, shuffled_solutions, options[2])


def minimize(puzzles: object, *, seed: int | None = None, threads: int | None = None) -> Puzzles:
    """Remove clues until none is redundant. A puzzle that is not `unique` gives no result.

    >>> minimize("." * 81).status
    'multiple'
    """
    kind, seed = kind_of(puzzles), _seed(seed)
    grids, codes = _native.minimize(kind.rows, _threads(threads), seed)
    return Puzzles(kind.grids(grids, "minimized"), kind.words(_STATUSES, codes, "status"), seed=seed)


def generate(
    n: int,
    *,
    seed: int | None = None,
    clues: int | None = None,
    symmetry: str = "none",
    min_guesses: int = 0,
    kind: Literal["list", "numpy", "pandas", "polars", "arrow"] = "list",
    threads: int | None = None,
) -> Puzzles:
    """Generate `n` puzzles that have one solution: minimal ones, or with exactly `clues` clues.

    `symmetry` is none, rotate180, rotate90, mirror, flip, diagonal or antidiagonal. A request that is
    impossible or out of reach raises ValueError.

    >>> generate(5, seed=1, kind="numpy").solutions.shape
    (5, 81)
    """
    wanted, seed = kind_named(kind, _integer("n", n, 0)), _seed(seed)
    clues = None if clues is None else _integer("clues", clues, 0)
    request = seed, clues, symmetry, _integer("min_guesses", min_guesses, 0, 2**32 - 1)
    puzzles, solutions = _native.generate(n, request, _threads(threads), not isinstance(wanted, NumberArray))
    status = wanted.words(["unique"], np.zeros(n, np.uint8), "status")
    return Puzzles(wanted.grids(puzzles, "puzzle"), status, wanted.grids(solutions, "solution"), seed)
