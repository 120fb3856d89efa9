"""The jobs on a dataset as a whole."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Literal

from . import _native
from ._call import run
from ._files import FileOptions, checked_for_files, paths_in
from ._frames import kind_beside, kind_of, refuse_other_index
from ._options import Options, alike, checked, drawn, integer, rating_text
from ._results import Described, Split

if TYPE_CHECKING:
    from typing_extensions import Unpack


def split(
    puzzles: object,
    shares: Mapping[str, float] | None = None,
    *,
    seed: int | None = None,
    by: Literal["puzzle", "solution"] | None = None,
    exact: bool = False,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Split:
    """Name the set that each puzzle belongs to. Equivalent puzzles get the same set, in any dataset.

    `shares` defaults to 0.8 for train, and 0.1 each for val and test. Unless `by` says otherwise, 9x9
    puzzles with equivalent solutions get the same set too.

    >>> len(set(split(["1" + "." * 80, "." * 80 + "7"], {"a": 0.5, "b": 0.5}).split))
    1
    """
    native = checked(options, threads) | alike(by, exact) | {"seed": drawn(seed)}
    native["shares"] = None if shares is None else list(shares.items())
    done = run("split", kind_of(puzzles, native), native)
    return Split(done.words("split"), done.status(), native["seed"], done.errors)


def describe(
    puzzles: object,
    solutions: object | None = None,
    *,
    sample: int = 1000,
    max: float | None = 9.0,
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Described:
    """Say what a dataset is: a column of puzzles with any `solutions`, or files, folders and patterns.

    It rates a `sample` of the puzzles, and gives up on those above `max`.

    >>> describe(["1" + "." * 80, "." * 80 + "7"]).distinct_classes
    1
    """
    own = {"sample": integer("sample", sample, 0), "max": rating_text(max), "wants_stats": True}
    if paths := paths_in(puzzles):
        if solutions is not None:
            raise TypeError("with a file, name the column of solutions with the keyword answer")
        columns = _native.run_on_files("describe", checked_for_files(paths, threads, options) | own)
    else:
        native = checked(options, threads) | own
        kind = kind_of(puzzles, native)
        refuse_other_index(puzzles, {"solutions": solutions})
        answers = None if solutions is None else kind_beside(solutions, kind, native)
        columns = run("describe", kind, native, answers=answers).columns
    stats = json.loads(columns["stats"])
    stats["clues"] = {int(clues): count for clues, count in stats["clues"].items()}
    stats["ratings"] = {float(rating): count for rating, count in stats["ratings"].items()}
    return Described(**{each.name: stats[each.name] for each in fields(Described)})
