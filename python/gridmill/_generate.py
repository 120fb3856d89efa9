"""Making new puzzles."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._call import Outcome
from ._fields import keyword_columns
from ._files import Kind
from ._frames import kind_named
from ._options import Options, checked, drawn, integer, rating_text
from ._results import Puzzles, rated

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _ends(name: str, ends: Any) -> tuple[Any, Any]:
    """The lowest and the highest value of an option that is one number, a pair or a range."""
    if isinstance(ends, range) and ends.step == 1:
        return ends.start, ends.stop - 1
    if not isinstance(ends, tuple | list):
        return ends, ends
    if len(ends) != 2:
        raise ValueError(f"{name} must be one number, or the lowest and the highest")
    return ends[0], ends[1]


def generate(
    n: int,
    *,
    seed: int | None = None,
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    min_guesses: int = 0,
    rating: float | tuple[float, float] | None = None,
    level: str | None = None,
    technique: str | None = None,
    pattern: str | None = None,
    kind: Kind = "list",
    threads: int | None = None,
    **options: Unpack[Options],
) -> Puzzles:
    """Generate `n` puzzles that have one solution: minimal ones, or with `clues` clues.

    `clues` and `rating` may each be a lowest and a highest value. `symmetry` is none, rotate180, rotate90,
    mirror, flip, diagonal or antidiagonal. `level` is easy, medium, hard or expert, and stands for a range
    of ratings. `technique` names the hardest step, as `rate` does. `pattern` has an x for each clue and a dot
    for each blank. A request that is impossible or out of reach raises ValueError.

    >>> generate(5, seed=1, kind="numpy").solutions.shape
    (5, 81)
    """
    wanted = kind_named(kind, range(integer("n", n, 0)))
    seed = drawn(seed)
    native = checked(options, threads) | {
        "seed": seed,
        "symmetry": symmetry,
        "level": level,
        "technique": technique,
        "pattern": pattern,
        "as_lists": wanted.as_lists,
    }
    if keyword_columns(native) or native.get("fields") is not None:
        raise TypeError("generate takes only the names of rules, not columns of rules")
    if native.get("any_size"):
        raise ValueError("generate makes puzzles of one size; call it once for each size")
    native["min_guesses"] = integer("min_guesses", min_guesses, 0, 2**32 - 1)
    if clues is not None:
        fewest, most = _ends("clues", clues)
        native["fewest_clues"] = None if fewest is None else integer("clues", fewest, 0)
        native["most_clues"] = None if most is None else integer("clues", most, 0)
    lowest, highest = _ends("rating", rating)
    native["lowest_rating"] = rating_text(lowest)
    native["highest_rating"] = rating_text(highest)
    native["grids"] = [("puzzle", wanted.as_numbers), ("solution", wanted.as_numbers)]
    done = Outcome(_native.generate(n, native), wanted)
    status = done.status()
    ratings = None if rating is None and level is None and technique is None else rated(done, status)
    # Killers and jigsaws come as texts that hold their rules, so those need no name beside them.
    asked: Any = native.get("rules") or ()
    names = [name for name in asked if name not in ("killer", "jigsaw", "classic")]
    if "rules" in done.columns:
        rules = done.words("rules")
    else:
        rules = wanted.words([",".join(names)], np.zeros(n, np.intp), "rules") if names else None
    return Puzzles(done.grids("puzzle"), status, done.grids("solution"), seed, ratings=ratings, rules=rules)
