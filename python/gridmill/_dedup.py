"""Dropping copies, and puzzles that another set has."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from ._call import run
from ._files import paths_in
from ._frames import kind_of
from ._options import Options, alike, checked
from ._results import Puzzles

if TYPE_CHECKING:
    from typing_extensions import Unpack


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
    done = run("dedup", kind_of(puzzles, native), native, "puzzle", against=others).by_rows()
    if unread := done.columns["malformed_in_files"]:
        warnings.warn(f"{unread} malformed rows of against were not compared with", stacklevel=2)
    return Puzzles(done.grids("puzzle"), done.status(), errors=done.errors, rows=done.columns["rows"])
