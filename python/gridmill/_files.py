"""Reading any file that the command reads."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from . import _native
from ._call import Options, Outcome, checked, integer
from ._frames import kind_named
from ._results import Puzzles

if TYPE_CHECKING:
    from typing_extensions import Unpack

Kind = Literal["list", "numpy", "pandas", "polars", "arrow"]


class FileOptions(Options, total=False):
    """The command's flags for reading. `layout` is its `--from`."""

    layout: str
    delimiter: str
    encoding: str
    column: str | int
    answer: str | int
    member: str


def _batches(
    path: str | os.PathLike[str], size: int, kind: Kind, threads: int | None, options: FileOptions
) -> Iterator[Puzzles]:
    """The last batch is short, or empty."""
    own = {
        name: str(value)
        for name, value in options.items()
        if name not in Options.__optional_keys__ and value is not None
    }
    if unknown := own.keys() - FileOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    shared: Options = {name: value for name, value in options.items() if name in Options.__optional_keys__}  # type: ignore[assignment]
    like = kind_named(kind, range(0))
    native = checked(shared, threads) | own
    native |= {"grids": [("puzzle", like.as_numbers), ("answer", like.as_numbers)], "as_lists": like.as_lists}
    if "delimiter" in own:
        native["delimiter"] = ord(own["delimiter"])
    reader, start = _native.Reader(path, native), 0
    try:
        while True:
            columns = reader.take(size)
            wanted = kind_named(kind, range(start, start + columns["len"]))
            batch = Outcome(columns, wanted)
            answers = batch.grids("answer", "solution") if "answer" in columns else None
            fields = {
                name: wanted.words(words, codes, name) for name, (words, codes) in columns["fields"].items()
            }
            yield Puzzles(
                batch.grids("puzzle"), batch.readable(), answers, errors=batch.errors, fields=fields
            )
            if columns["len"] < size:
                return
            start += size
    finally:
        reader.close()


def read(
    path: str | os.PathLike[str],
    *,
    kind: Kind = "list",
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Puzzles:
    """Read a file's puzzles, its answers if it has any, and its other columns."""
    [whole] = _batches(path, sys.maxsize, kind, threads, options)
    return whole


def read_batches(
    path: str | os.PathLike[str],
    batch_size: int = 100_000,
    *,
    kind: Kind = "list",
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Iterator[Puzzles]:
    """Read a file `batch_size` rows at a time, in flat memory."""
    batches = _batches(path, integer("batch_size", batch_size, 1), kind, threads, options)
    return (batch for batch in batches if len(batch.status) > 0)
