"""Solve the puzzles in a Dask data frame, partition by partition."""

from __future__ import annotations

from typing import Any

import gridmill

__all__ = ["solve"]


def solve(frame: Any, column: str = "puzzle", *, first: bool = False, threads: int = 1) -> Any:
    """Return `frame` with the columns `solution` and `status` added, lazily.

    A name that the frame already has gets the prefix `gridmill_`. Dask runs one task on each of a
    worker's threads, so one thread a task already fills the cores. Raise `threads` only for workers
    that were started with fewer threads than they have cores.
    """
    if column not in frame.columns:
        raise ValueError(f"there is no column {column!r}; the columns are {list(frame.columns)}")
    if frame.dtypes[column].kind not in "OU":
        raise TypeError(f"expected a column of strings, not of {frame.dtypes[column]}; read it as dtype=str")
    names = [_free_name(name, frame.columns) for name in ("solution", "status")]
    return frame.map_partitions(_solve_partition, column, names, first, threads)


def _free_name(name: str, columns: Any) -> str:
    taken = {str(column).lower() for column in columns}
    while name in taken:
        name = f"gridmill_{name}"
    return name


def _solve_partition(partition: Any, column: str, names: list[str], first: bool, threads: int) -> Any:
    # One string type for every partition, even one with no solution in it.
    result = gridmill.solve(partition[column].astype("string[pyarrow]"), first=first, threads=threads)
    return partition.assign(**{names[0]: result.solutions.array, names[1]: result.status.array})
