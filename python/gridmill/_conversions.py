"""Converting grids between text and numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._call import run
from ._frames import kind_named, kind_of
from ._kinds import One
from ._options import Options, checked

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _converted(puzzles: object, as_numbers: bool, options: Options) -> Any:
    native = checked(options, None) | {"as_numbers": as_numbers}
    kind = kind_of(puzzles, native)
    done = run("read", kind, native, "puzzle")
    if done.errors:
        row = min(done.errors)
        raise ValueError(f"row {row}: {done.errors[row]}")
    grids = done.grids("puzzle", kind=kind_named("numpy" if as_numbers else "list", range(0)))
    return grids[0] if isinstance(kind, One) else grids


def to_array(puzzles: object, **options: Unpack[Options]) -> Any:
    """Give grids as a `uint8` array with a row for each. An unreadable grid raises ValueError.

    >>> to_array("1..4..1..3..4..3", token_offset=1)[:4].tolist()
    [2, 1, 1, 5]
    """
    return _converted(puzzles, True, options)


def to_text(puzzles: object, **options: Unpack[Options]) -> Any:
    """Give grids as a list of strings. An unreadable grid raises ValueError.

    >>> to_text([[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]])
    '1..4..1..3..4..3'
    """
    return _converted(puzzles, False, options)


def reading_of(puzzles: object, options: Options) -> Options:
    """Detects the size and alphabet of some puzzles, as options that make other rows be read alike."""
    native = checked(options, 1) | {"wants_reading": True}
    box, alphabet = run("read", kind_of(puzzles, native), native).columns["reading"]
    size: Options = {"box": box} if box else {"size": "any"}
    return size if alphabet in ("1-9", "numbers from 0") else {**size, "alphabet": alphabet}
