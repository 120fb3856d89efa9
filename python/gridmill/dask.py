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
    added = {"solution": "solutions", "status": "status"} | _same(
        "guesses" if options.get("guesses") else None
    )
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
    """As `rate`, with `steps` as JSON text."""
    return _add(frame, [column], gridmill.explain, _same(*_RATINGS, "steps"), {"threads": threads, **options})


def _same(*names: str | None) -> dict[str, str]:
    return {name: name for name in names if name}


def _add(
    frame: Any, columns: list[str], job: Callable[..., Any], added: dict[str, str], options: dict[str, Any]
) -> Any:
    """`added` has the result's field for each new column."""
    for column in columns:
        if column not in frame.columns:
            raise ValueError(f"there is no column {column!r}; the columns are {list(frame.columns)}")
        kind = frame.dtypes[column].kind
        if kind == "f":
            raise TypeError(LOST_DIGITS)
        if kind not in "OU" and not (kind in "iu" and options.get("size") == 4):
            raise TypeError(
                f"expected a column of strings, not of {frame.dtypes[column]}; read it as dtype=str"
            )
    if checked({"rules": options.get("rules")}, None).get("column_of_rules") is not None:
        raise ValueError("rules takes names for every row; put each row's own in a column named rules")
    options = dict(options)
    keywords = {name: options.pop(name) for name in LAYOUTS if options.get(name) is not None}
    if not all(isinstance(name, str) and name in frame.columns for name in keywords.values()):
        raise ValueError(f"{' and '.join(keywords)} must name columns of the frame")
    named = {_free_name(name, frame.columns): field for name, field in added.items()}
    sample = _sample(frame[columns[0]])
    lost_zeros = _lost_zeros(sample)
    if len(sample):
        shared: Any = {
            name: options[name] for name in options.keys() & Options.__optional_keys__ - {"progress"}
        }
        options = {**reading_of(_as_integers(sample) if lost_zeros else sample, shared), **options}
    arguments = columns, keywords, job, named, options, lost_zeros
    return frame.map_partitions(_run, *arguments, meta=_run(frame._meta, *arguments))


def _free_name(name: str, columns: Any) -> str:
    taken = {str(column).lower() for column in columns}
    while name in taken:
        name = f"gridmill_{name}"
    return name


def _sample(column: Any) -> Any:
    """The first puzzles, wherever the partitions end. They settle how all the others are read."""
    sample = column._meta
    for partition in column.partitions:
        first = partition.map_partitions(_first_rows, meta=column._meta).compute()
        sample = pd.concat([sample, first])
        if len(sample) >= _SAMPLE_ROWS:
            break
    return _first_rows(sample)


def _first_rows(column: Any) -> Any:
    return column.dropna().head(_SAMPLE_ROWS)


def _lost_zeros(texts: Any) -> bool:
    """Dask turns the integers that pandas has read back into text, without their leading zeros."""
    if texts.dtype != "string":
        return False
    return bool(texts.str.len().nunique() > 1 and texts.str.fullmatch("[1-9][0-9]{7,80}").all())


def _as_integers(texts: Any) -> Any:
    def restored(text: Any) -> Any:
        return int(text) if isinstance(text, str) and text.isdecimal() and len(text) <= 81 else text

    return pd.Series([restored(text) for text in texts], texts.index, dtype=object)


def _run(
    partition: Any,
    columns: list[str],
    keywords: dict[str, str],
    job: Callable[..., Any],
    named: dict[str, str],
    options: dict[str, Any],
    lost_zeros: bool,
) -> Any:
    puzzles, *answers = (partition[column] for column in columns)
    layouts = {keyword: partition[column] for keyword, column in keywords.items()}
    fields = partition.drop(columns=[*columns, *keywords.values()])
    result = job(
        _as_integers(puzzles) if lost_zeros else puzzles, *answers, fields=fields, **layouts, **options
    )
    added = {}
    for name, field in named.items():
        values = getattr(result, field)
        if isinstance(values, list):
            values = pd.Series([json.dumps(steps) for steps in values], dtype=object)
        # One string type for every partition, even one with nothing in it.
        added[name] = (values.astype("string[pyarrow]") if values.dtype.kind in "OU" else values).array
    return partition.assign(**added)
