"""Run a job on the puzzles in a Dask data frame, partition by partition.

Each function returns the frame with the job's columns added, lazily. A name that the frame already has gets
the prefix `gridmill_`. Other keywords go to the function of the same name in `gridmill`. Rules in the frame's
other columns, such as `regions`, `cages`, `sums` and `rules`, are obeyed.

Dask runs one task on each of a worker's threads, so one thread a task already fills the cores. Raise
`threads` only for workers that were started with fewer threads than they have cores.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

import gridmill

from ._conversions import reading_of
from ._fields import LAYOUTS
from ._options import Options, checked
from ._spelling import LOST_DIGITS

__all__ = ["canon", "check", "count", "explain", "rate", "solve"]

_SAMPLE_ROWS = 100
_RATINGS = ("er", "ep", "ed", "technique", "status")


def solve(
    frame: Any, column: str = "puzzle", *, first: bool = False, threads: int = 1, **options: Any
) -> Any:
    """Add `solution` and `status`, and `guesses` if they are asked for."""
    added = {"solution": "solutions", "status": "status"}
    if options.get("guesses"):
        added["guesses"] = "guesses"
    return _add(frame, [column], gridmill.solve, added, {"first": first, "threads": threads, **options})


def count(frame: Any, column: str = "puzzle", *, threads: int = 1, **options: Any) -> Any:
    """Add `count`, `limit_reached` and `status`."""
    return _add(
        frame,
        [column],
        gridmill.count,
        {"count": "counts"} | _same("limit_reached", "status"),
        {"threads": threads, **options},
    )


def check(
    frame: Any, column: str = "puzzle", answer: str | None = None, *, threads: int = 1, **options: Any
) -> Any:
    """Add `passed` and `reasons`, and with `answer` each row's scores."""
    scores = () if answer is None else ("valid", "blanks", "blanks_correct", "givens", "givens_kept")
    columns = [column] if answer is None else [column, answer]
    return _add(
        frame, columns, gridmill.check, _same("passed", "reasons", *scores), {"threads": threads, **options}
    )


def canon(frame: Any, column: str = "puzzle", *, threads: int = 1, **options: Any) -> Any:
    """Add `canonical`."""
    return _add(frame, [column], gridmill.canon, {"canonical": "puzzles"}, {"threads": threads, **options})


def rate(frame: Any, column: str = "puzzle", *, threads: int = 1, **options: Any) -> Any:
    """Add `er`, `ep`, `ed`, `technique` and `status`."""
    return _add(frame, [column], gridmill.rate, _same(*_RATINGS), {"threads": threads, **options})


def explain(frame: Any, column: str = "puzzle", *, threads: int = 1, **options: Any) -> Any:
    """Add the columns that `rate` adds, and `steps` as JSON text."""
    return _add(frame, [column], gridmill.explain, _same(*_RATINGS, "steps"), {"threads": threads, **options})


def _same(*names: str) -> dict[str, str]:
    """Maps new columns to the result's attributes of the same names."""
    return {name: name for name in names}


@dataclass(frozen=True)
class _Work:
    """What is done to each partition."""

    job: Callable[..., Any]
    columns: list[str]
    """The column of puzzles, and then that of the answers if the job takes one."""
    layouts: dict[str, str]
    """The column that each of the keywords `regions`, `cages` and `sums` names."""
    added: dict[str, str]
    """The attribute of the job's result that goes into each new column."""
    options: dict[str, Any]
    lost_zeros: bool
    """Whether the puzzles were read as integers, and so need their leading zeros back."""


def _require_strings(frame: Any, column: str, size: object) -> None:
    if column not in frame.columns:
        raise ValueError(f"there is no column {column!r}; the columns are {list(frame.columns)}")
    kind = frame.dtypes[column].kind
    if kind == "f":
        raise TypeError(LOST_DIGITS)
    # Only a 4x4 puzzle fits in a 64-bit integer.
    may_be_integers = kind in "iu" and size == 4
    if kind not in "OU" and not may_be_integers:
        raise TypeError(f"expected a column of strings, not of {frame.dtypes[column]}; read it as dtype=str")


def _add(
    frame: Any, columns: list[str], job: Callable[..., Any], added: dict[str, str], options: dict[str, Any]
) -> Any:
    """Adds a job's results to a frame. `added` maps each new column to an attribute of the result."""
    for column in columns:
        _require_strings(frame, column, options.get("size"))
    if checked({"rules": options.get("rules")}, None).get("column_of_rules") is not None:
        raise ValueError("rules takes names for every row; put each row's own in a column named rules")
    options = dict(options)
    keywords = {name: options.pop(name) for name in LAYOUTS if options.get(name) is not None}
    if not all(isinstance(name, str) and name in frame.columns for name in keywords.values()):
        raise ValueError(f"{' and '.join(keywords)} must name columns of the frame")
    named = {_free_name(name, frame.columns): field for name, field in added.items()}
    sample = _sample(frame, columns[0])
    puzzles = sample[columns[0]]
    lost_zeros = _lost_zeros(puzzles)
    if len(sample):
        shared: Any = {
            name: options[name] for name in options.keys() & Options.__optional_keys__ - {"progress"}
        }
        # The rules take part, because a jigsaw's givens say nothing about the boxes of the other rows.
        shared |= _rules_of(sample, columns, keywords)
        options = {**reading_of(_as_integers(puzzles) if lost_zeros else puzzles, shared), **options}
    work = _Work(job, columns, keywords, named, options, lost_zeros)
    return frame.map_partitions(_run, work, meta=_run(frame._meta, work))


def _free_name(name: str, columns: Any) -> str:
    taken = {str(column).lower() for column in columns}
    while name in taken:
        name = f"gridmill_{name}"
    return name


def _sample(frame: Any, column: str) -> Any:
    """The first rows with puzzles, wherever the partitions end. They settle how all the others are read."""
    sample = frame._meta
    for partition in frame.partitions:
        first = partition.map_partitions(_first_rows, column, meta=frame._meta).compute()
        sample = pd.concat([sample, first]) if len(sample) else first
        if len(sample) >= _SAMPLE_ROWS:
            break
    return _first_rows(sample, column)


def _first_rows(rows: Any, column: str) -> Any:
    return rows.dropna(subset=[column]).head(_SAMPLE_ROWS)


def _rules_of(rows: Any, columns: list[str], layouts: dict[str, str]) -> dict[str, Any]:
    """The keywords that give a job the columns which may hold the rules of some rows."""
    named = {keyword: rows[column] for keyword, column in layouts.items()}
    return named | {"fields": rows.drop(columns=[*columns, *layouts.values()])}


def _lost_zeros(texts: Any) -> bool:
    """Whether puzzles have lost their leading zeros, because pandas read integers and Dask made them text."""
    if texts.dtype != "string":
        return False
    return bool(texts.str.len().nunique() > 1 and texts.str.fullmatch("[1-9][0-9]{7,80}").all())


def _as_integers(texts: Any) -> Any:
    def restored(text: Any) -> Any:
        return int(text) if isinstance(text, str) and text.isdecimal() and len(text) <= 81 else text

    return pd.Series([restored(text) for text in texts], texts.index, dtype=object)


def _run(partition: Any, work: _Work) -> Any:
    puzzles, *answers = (partition[column] for column in work.columns)
    if work.lost_zeros:
        puzzles = _as_integers(puzzles)
    rules = _rules_of(partition, work.columns, work.layouts)
    result = work.job(puzzles, *answers, **rules, **work.options)
    added = {}
    for name, field in work.added.items():
        values = getattr(result, field)
        if isinstance(values, list):
            values = pd.Series([json.dumps(steps) for steps in values], dtype=object)
        if values.dtype.kind in "OU":
            # Every partition must have the same string type, even an empty one.
            values = values.astype("string[pyarrow]")
        added[name] = values.array
    return partition.assign(**added)
