"""The jobs that work on each puzzle by itself.

Each checks its arguments, runs the library's job of the same name, and wraps the columns.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import numpy as np

from . import _native
from ._call import run
from ._frames import kind_beside, kind_of, refuse_other_index
from ._kinds import One
from ._options import Options, checked, drawn, integer, rating_text
from ._results import Counted, Prompted, Puzzles, Rated, Solved, rated

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    puzzles: object,
    *,
    threads: int | None = None,
    first: bool = False,
    smallest: bool = False,
    guesses: bool = False,
    **options: Unpack[Options],
) -> Solved:
    """Solve each puzzle, and prove whether its solution is unique.

    `first` skips the proof. `smallest` picks the lexicographically smallest of several solutions.

    >>> solve("." * 81).status
    'multiple'
    """
    has_no_options = threads is None and not (options or first or guesses)
    if has_no_options and isinstance(puzzles, str) and (solution := _native.unique_solution(puzzles)):
        return Solved(solution, "unique")
    native = checked(options, threads) | {"first": first, "smallest": smallest, "guesses": guesses}
    done = run("solve", kind_of(puzzles, native), native, "solution")
    return Solved(
        done.grids("solution"), done.status(), done.errors, done.values("guesses") if guesses else None
    )


def count(
    puzzles: object, *, limit: int = 1_000_000, threads: int | None = None, **options: Unpack[Options]
) -> Counted:
    """Count each puzzle's solutions, stopping at `limit`.

    >>> count(["." * 81, "1" * 81], limit=10).counts
    [10, 0]
    """
    native = checked(options, threads) | {"limit": integer("limit", limit, 1)}
    done = run("count", kind_of(puzzles, native), native)
    return Counted(done.values("count"), done.status(), done.errors, done.values("limit_reached", np.bool_))


def list_solutions(
    puzzles: object, *, limit: int = 1000, threads: int | None = None, **options: Unpack[Options]
) -> Solved:
    """Give up to `limit` solutions of each puzzle in lexicographic order, each as a row.

    >>> len(list_solutions("." * 16).solutions)
    288
    """
    native = checked(options, threads) | {
        "limit": integer("limit", limit, 1),
        "list": True,
        "wants_rows": True,
    }
    done = run("count", kind_of(puzzles, native), native, "solution").by_rows()
    return Solved(done.grids("solution"), done.status(), done.errors, rows=done.columns["rows"])


def neighbours(
    puzzles: object, *, remove: int = 1, add: int = 1, threads: int | None = None, **options: Unpack[Options]
) -> Puzzles:
    """Give each puzzle with one solution that is made by removing `remove` clues and adding `add`, as a row.

    >>> from gridmill import generate
    >>> len(neighbours(generate(1, seed=1, clues=81).puzzles, add=0).puzzles)
    81
    """
    native = checked(options, threads) | {
        "remove": integer("remove", remove, 0, 81),
        "add": integer("add", add, 0, 81),
        "wants_rows": True,
    }
    done = run("neighbours", kind_of(puzzles, native), native, "neighbour").by_rows()
    return Puzzles(done.grids("neighbour"), done.status(), errors=done.errors, rows=done.columns["rows"])


def prompt(puzzles: object, *, threads: int | None = None, **options: Unpack[Options]) -> Prompted:
    """Put each puzzle into words for a model: its rules, its clues, its grid, and how to answer.

    >>> prompt("1..4..1..3..4..3").prompts.splitlines()[0]
    'Solve this 4x4 Sudoku.'
    """
    native = checked(options, threads)
    done = run("prompt", kind_of(puzzles, native), native)
    return Prompted(done.words("prompt"), done.status(), done.errors)


def canon(puzzles: object, *, threads: int | None = None, **options: Unpack[Options]) -> Puzzles:
    """Give each puzzle's minimal lexicographic form, which all equivalent puzzles share.

    >>> canon("7" + "." * 80).puzzles[-3:]
    '..1'
    """
    native = checked(options, threads)
    done = run("canon", kind_of(puzzles, native), native, "canonical")
    return Puzzles(done.grids("canonical"), done.status(), errors=done.errors)


def shuffle(
    puzzles: object,
    solutions: object | None = None,
    *,
    copies: int = 1,
    keep_original: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Puzzles:
    """Give `copies` equivalent puzzles for each row in turn, drawn uniformly.

    Any `solutions` are shuffled in the same way as their puzzles. With `keep_original`, each row
    itself comes before its copies.

    >>> len(shuffle(["12" + "." * 79], copies=3, seed=1).puzzles)
    3
    """
    native = checked(options, threads) | {
        "copies": integer("copies", copies, 1),
        "seed": drawn(seed),
        "keep_original": keep_original,
        "rows_of_each": copies + keep_original,
        "wants_rows": copies + keep_original > 1,
    }
    kind = kind_of(puzzles, native)
    refuse_other_index(puzzles, {"solutions": solutions})
    answers = None if solutions is None else kind_beside(solutions, kind, native)
    done = run("shuffle", kind, native, "puzzle", answers)
    if native["wants_rows"]:
        done = done.by_rows()
        if answers is not None:
            answers = answers.taken(done.columns["rows"])
    shuffled_solutions = None if answers is None else done.grids("answer", "solution", answers)
    return Puzzles(done.grids("puzzle"), done.status(), shuffled_solutions, native["seed"], done.errors)


def minimize(
    puzzles: object, *, seed: int | None = None, threads: int | None = None, **options: Unpack[Options]
) -> Puzzles:
    """Remove clues until none is redundant. A puzzle that is not `unique` gives no result.

    >>> minimize("." * 81).status
    'multiple'
    """
    native = checked(options, threads) | {"seed": drawn(seed)}
    done = run("minimize", kind_of(puzzles, native), native, "minimized")
    return Puzzles(done.grids("minimized"), done.status(), seed=native["seed"], errors=done.errors)


def rate(
    puzzles: object, *, max: float | None = None, threads: int | None = None, **options: Unpack[Options]
) -> Rated:
    """Rate each unique 9x9 puzzle on the scale of Sudoku Explainer 1.2.1, giving up above `max`.

    >>> from gridmill import generate
    >>> rate(generate(1, seed=1, clues=60).puzzles).er
    [1.2]
    """
    native = checked(options, threads) | {"max": rating_text(max)}
    done = run("rate", kind_of(puzzles, native), native)
    return rated(done, done.status())


def explain(
    puzzles: object, *, max: float | None = None, threads: int | None = None, **options: Unpack[Options]
) -> Rated:
    """Rate each puzzle as `rate` does, and also give the steps that solve it.

    >>> from gridmill import generate
    >>> len(explain(generate(1, seed=1, clues=60).puzzles[0]).steps)
    21
    """
    native = checked(options, threads) | {"max": rating_text(max)}
    done = run("explain", kind_of(puzzles, native), native)
    texts, codes = done.coded("steps")
    steps = [json.loads(texts[code] or "null") for code in codes]
    return rated(done, done.status(), steps[0] if isinstance(done.kind, One) else steps)
