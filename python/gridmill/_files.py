"""Reading and converting any file that the command reads."""

from __future__ import annotations

import glob
import json
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._call import Outcome
from ._frames import kind_named
from ._options import Options, checked, integer
from ._results import Puzzles

if TYPE_CHECKING:
    from typing_extensions import Unpack

Kind = Literal["list", "numpy", "pandas", "polars", "arrow"]
Path = str | os.PathLike[str]
"""A file, a folder or a pattern."""


class FileOptions(Options, total=False):
    """The command's flags for reading. `layout` is its `--from`."""

    layout: str
    delimiter: str
    encoding: str
    column: str | int
    answer: str | int
    member: str
    with_filename: bool


def paths_in(value: object) -> list[Any]:
    """The files, folders or patterns that a value names, if it is paths and not puzzles."""

    def is_path(item: object) -> bool:
        if not isinstance(item, str):
            return isinstance(item, os.PathLike)
        # A row of blanks such as ".." is no folder.
        if item.strip(".") != "" and os.path.exists(item):
            return True
        return "*" in item and next(glob.iglob(item, recursive=True), None) is not None

    items = list(value) if isinstance(value, list | tuple | set) else [value]
    return items if any(map(is_path, items[:100])) else []


def checked_for_files(
    paths: Path | Sequence[Path], threads: int | None, options: FileOptions
) -> dict[str, Any]:
    """Checks the options for reading files, and returns them in the form that the native half takes."""
    own = {
        name: str(value)
        for name, value in options.items()
        if name not in Options.__optional_keys__ and value is not None
    }
    if unknown := own.keys() - FileOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    shared: Options = {name: value for name, value in options.items() if name in Options.__optional_keys__}  # type: ignore[assignment]
    native = checked(shared, threads)
    native |= own | {"with_filename": options.get("with_filename"), "grids": []}
    if native.get("cages") is not None or native.get("sums") is not None:
        raise TypeError("a file takes no cages or sums; it must have columns with those names")
    if native.get("column_of_rules") is not None or native.get("fields") is not None:
        raise TypeError("a file's rules for each row are in its own columns; rules takes names for every row")
    native["regions"] = None if native.get("regions") is None else str(native["regions"])
    native["sources"] = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if "delimiter" in own:
        native["delimiter"] = ord(own["delimiter"])
    return native


def _batches(
    path: Path | Sequence[Path], size: int, kind: Kind, threads: int | None, options: FileOptions
) -> Iterator[Puzzles]:
    """Reads batches of `size` rows. The last batch has fewer rows, and may have none."""
    like = kind_named(kind, range(0))
    native = checked_for_files(path, threads, options)
    native["grids"] = [("puzzle", like.as_numbers), ("answer", like.as_numbers)]
    native["as_lists"] = like.as_lists
    reader = _native.Reader(native)
    start = 0
    try:
        while True:
            columns = reader.take(size)
            wanted = kind_named(kind, range(start, start + columns["len"]))
            batch = Outcome(columns, wanted)
            answers = batch.grids("answer", "solution") if "answer" in columns else None
            fields = {
                name: wanted.words(words, codes, name) for name, (words, codes) in columns["fields"].items()
            }
            yield Puzzles(batch.grids("puzzle"), batch.status(), answers, errors=batch.errors, fields=fields)
            if columns["len"] < size:
                return
            start += size
    finally:
        reader.close()


def read(
    path: Path | Sequence[Path],
    *,
    kind: Kind = "list",
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Puzzles:
    """Read the puzzles, any answers and the other columns of files, folders or patterns."""
    [whole] = _batches(path, sys.maxsize, kind, threads, options)
    return whole


def read_batches(
    path: Path | Sequence[Path],
    batch_size: int = 100_000,
    *,
    kind: Kind = "list",
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Iterator[Puzzles]:
    """Read a file `batch_size` rows at a time, in flat memory."""
    batches = _batches(path, integer("batch_size", batch_size, 1), kind, threads, options)
    return (batch for batch in batches if len(batch.status) > 0)


def convert(
    source: Path | Sequence[Path], target: Path, *, threads: int | None = None, **options: Unpack[FileOptions]
) -> int:
    """Write records in the format that the target's ending names, all or nothing, and give their number."""
    native = checked_for_files(source, threads, options) | {"wants_stats": True}
    stats = json.loads(_native.convert(target, native)["stats"])
    if stats["malformed"]:
        warnings.warn(
            f"{stats['malformed']} records are malformed; see gridmill.read(...).errors", stacklevel=2
        )
    if stats["written_without_rules"]:
        warnings.warn("this format cannot store rules, so only the givens were written", stacklevel=2)
    if stats["unlabelled"]:
        warnings.warn(f"{stats['unlabelled']} records have no solution, so zeros were written", stacklevel=2)
    return int(stats["written"])
