"""The jobs. Each checks its arguments, runs the library's job of its name, and wraps the columns."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _native
from ._call import Options, Outcome, alike, checked, drawn, integer, rating_text, run
from ._fields import fields_in
from ._files import Kind, paths_in
from ._frames import kind_beside, kind_named, kind_of, refuse_other_index
from ._kinds import One
from ._results import Counted, Puzzles, Rated, Solved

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
    words = ["malformed", "unsolvable", "solved" if limit == 1 else "unique", "multiple", "unknown"]
    counts = np.asarray(done.columns.get("count", []), np.int64)
    codes = np.where(counts < 0, words.index("unknown"), counts.clip(max=2) + 1)
    codes[list(done.errors)] = words.index("malformed")
    status = done.kind.words(words, codes, "status")
    reached = (counts == limit).tolist() if done.kind.as_lists else counts == limit
    return Counted(done.values("count"), status, done.errors, done.kind.values(reached, "limit_reached"))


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
    done = _by_rows(run("count", kind_of(puzzles, native), native, "solution"))
    return Solved(done.grids("solution"), done.status(), done.errors, rows=done.columns["rows"])


def neighbours(
    puzzles: object, *, remove: int = 1, add: int = 1, threads: int | None = None, **options: Unpack[Options]
) -> Puzzles:
    """Give each puzzle with one solution that is made by removing `remove` clues and adding `add`, as a row.

    >>> len(neighbours(generate(1, seed=1, clues=81).puzzles, add=0).puzzles)
    81
    """
    native = checked(options, threads) | {
        "remove": integer("remove", remove, 0, 81),
        "add": integer("add", add, 0, 81),
        "wants_rows": True,
    }
    done = _by_rows(run("neighbours", kind_of(puzzles, native), native, "neighbour"))
    return Puzzles(done.grids("neighbour"), done.status(), errors=done.errors, rows=done.columns["rows"])


def _by_rows(done: Outcome) -> Outcome:
    """Fits the results of a job that drops or repeats rows."""
    done.kind = done.kind.taken(done.columns["rows"])
    return done


def canon(puzzles: object, *, threads: int | None = None, **options: Unpack[Options]) -> Puzzles:
    """Give each puzzle's minimal lexicographic form, which all equivalent puzzles share.

    >>> canon("7" + "." * 80).puzzles[-3:]
    '..1'
    """
    native = checked(options, threads)
    done = run("canon", kind_of(puzzles, native), native, "canonical")
    return Puzzles(done.grids("canonical"), done.readable(), errors=done.errors)


def dedup(
    puzzles: object,
    *,
    against: object | None = None,
    by: Literal["puzzle", "solution"] | None = None,
    exact: bool = False,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Puzzles:
    """Keep the first of each class of equivalent puzzles, or with `exact` of identical ones.

    Those that are like one in `against` go too. That is more puzzles, or files, folders and patterns.
    Unless `by` says otherwise, 9x9 puzzles are compared with those by their solutions.

    >>> dedup(["1" + "." * 80, "." * 80 + "7", "12" + "." * 79]).rows.tolist()
    [0, 2]
    """
    native = checked(options, threads) | alike(by, exact) | {"wants_rows": True}
    against = list(against) if isinstance(against, Iterator) else against
    native["paths"] = paths_in(against)
    others = None if against is None or native["paths"] else kind_of(against, native).rows
    done = _by_rows(run("dedup", kind_of(puzzles, native), native, "puzzle", against=others))
    if unread := done.columns["malformed_in_files"]:
        warnings.warn(f"{unread} malformed rows of against were not compared with", stacklevel=2)
    return Puzzles(done.grids("puzzle"), done.readable(), errors=done.errors, rows=done.columns["rows"])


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
    """Give `copies` equivalent puzzles for each row in turn, drawn uniformly, and `solutions` alike.

    With `keep_original`, each row itself comes before its copies.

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
    refuse_other_index(puzzles, solutions=solutions)
    answers = None if solutions is None else kind_beside(solutions, kind, native)
    done, moved = run("shuffle", kind, native, "puzzle", answers), None
    if native["wants_rows"]:
        done, answers = _by_rows(done), answers and answers.taken(done.columns["rows"])
    if answers:
        moved = done.grids("answer", "solution", answers)
    return Puzzles(done.grids("puzzle"), done.readable(), moved, native["seed"], done.errors)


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

    >>> rate(generate(1, seed=1, clues=60).puzzles).er
    [1.2]
    """
    native = checked(options, threads) | {"max": rating_text(max)}
    done = run("rate", kind_of(puzzles, native), native)
    return done.rated(done.status())


def explain(
    puzzles: object, *, max: float | None = None, threads: int | None = None, **options: Unpack[Options]
) -> Rated:
    """As `rate`, with each puzzle's steps.

    >>> len(explain(generate(1, seed=1, clues=60).puzzles[0]).steps)
    21
    """
    native = checked(options, threads) | {"max": rating_text(max)}
    done = run("explain", kind_of(puzzles, native), native)
    texts, codes = done.coded("steps")
    steps = [json.loads(texts[code] or "null") for code in codes]
    return done.rated(done.status(), steps[0] if isinstance(done.kind, One) else steps)


def _ends(name: str, ends: Any) -> tuple[Any, Any]:
    if isinstance(ends, range) and ends.step == 1:
        return ends.start, ends.stop - 1
    if isinstance(ends, tuple | list) and len(ends) != 2:
        raise ValueError(f"{name} must be one number, or the lowest and the highest")
    return (ends[0], ends[1]) if isinstance(ends, tuple | list) else (ends, ends)


def generate(
    n: int,
    *,
    seed: int | None = None,
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    min_guesses: int = 0,
    rating: float | tuple[float, float] | None = None,
    technique: str | None = None,
    pattern: str | None = None,
    kind: Kind = "list",
    threads: int | None = None,
    **options: Unpack[Options],
) -> Puzzles:
    """Generate `n` puzzles that have one solution: minimal ones, or with `clues` clues.

    `clues` and `rating` may each be a lowest and a highest value. `symmetry` is none, rotate180, rotate90,
    mirror, flip, diagonal or antidiagonal. `technique` names the hardest step, as `rate` does. `pattern` has
    an x for each clue and a dot for each blank. A request that is impossible or out of reach raises
    ValueError.

    >>> generate(5, seed=1, kind="numpy").solutions.shape
    (5, 81)
    """
    wanted, seed = kind_named(kind, range(integer("n", n, 0))), drawn(seed)
    native = checked(options, threads) | {
        "seed": seed,
        "symmetry": symmetry,
        "technique": technique,
        "pattern": pattern,
        "as_lists": wanted.as_lists,
    }
    if fields_in(native):
        raise TypeError("generate takes the names of rules, and no columns")
    if native.get("any_size"):
        raise ValueError("puzzles are generated in one size; call once for each")
    native["min_guesses"] = integer("min_guesses", min_guesses, 0, 2**32 - 1)
    native["fewest_clues"], native["most_clues"] = (
        None if end is None else integer("clues", end, 0) for end in _ends("clues", clues)
    )
    native["lowest_rating"], native["highest_rating"] = map(rating_text, _ends("rating", rating))
    native["grids"] = [("puzzle", wanted.as_numbers), ("solution", wanted.as_numbers)]
    done = Outcome(_native.generate(n, native), wanted)
    status = done.readable("unique")
    ratings = None if rating is None and technique is None else done.rated(status)
    asked: Any = native.get("rules") or ()
    names = [name for name in asked if name not in ("killer", "jigsaw", "classic")]
    rules = wanted.words([",".join(names)], np.zeros(n, np.intp), "rules") if names else None
    return Puzzles(done.grids("puzzle"), status, done.grids("solution"), seed, ratings=ratings, rules=rules)


def _converted(puzzles: object, as_numbers: bool, options: Options) -> Any:
    native = checked(options, None) | {"as_numbers": as_numbers}
    kind = kind_of(puzzles, native)
    done = run("read", kind, native, "puzzle")
    for row, cause in done.errors.items():
        raise ValueError(f"row {row}: {cause}")
    grids = done.grids("puzzle", kind=kind_named("numpy" if as_numbers else "list", range(0)))
    return grids[0] if isinstance(kind, One) else grids


def to_array(puzzles: object, **options: Unpack[Options]) -> Any:
    """Give grids as a `uint8` array with a row for each. One that is unreadable raises ValueError.

    >>> to_array("1..4..1..3..4..3", token_offset=1)[:4].tolist()
    [2, 1, 1, 5]
    """
    return _converted(puzzles, True, options)


def to_text(puzzles: object, **options: Unpack[Options]) -> Any:
    """Give grids as a list of strings. One that is unreadable raises ValueError.

    >>> to_text([[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]])
    '1..4..1..3..4..3'
    """
    return _converted(puzzles, False, options)


def reading_of(puzzles: object, options: Options) -> Options:
    """The options that make other rows be read in the size and alphabet that these are."""
    native = checked(options, 1) | {"wants_reading": True}
    box, alphabet = run("read", kind_of(puzzles, native), native).columns["reading"]
    size: Options = {"box": box} if box else {"size": "any"}
    return size if alphabet in ("1-9", "numbers from 0") else {**size, "alphabet": alphabet}
