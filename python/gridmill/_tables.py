"""Taking the columns out of a table, and the values out of a column, whichever library they come from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from ._spelling import as_json, is_missing

_EXPECTED_TABLE = "a data frame, an Arrow table, a dictionary of columns or a list of dictionaries"


def is_table(value: Any) -> bool:
    """Whether a value has named columns, or is a list of records."""
    return isinstance(value, Mapping) or _is_records(value) or _column_names(value) is not None


def _is_records(value: Any) -> bool:
    if not isinstance(value, list | tuple):
        return False
    return isinstance(next((row for row in value if row is not None), None), Mapping)


def _column_names(table: Any) -> Any:
    """The names of the columns of an Arrow table, a dataset, a data frame or a structured array."""
    # A pandas object gives its own labels as attributes, so that one of them could pass for these.
    if hasattr(type(table), "iloc"):
        return table.columns if table.ndim == 2 else None
    for attribute in ("column_names", "columns"):
        if hasattr(table, attribute):
            return getattr(table, attribute)
    return getattr(getattr(table, "dtype", None), "names", None)


def columns_of(table: Any, keyword: str) -> dict[str, Any]:
    """A table's columns by their names. `keyword` is what an error calls the table."""
    if isinstance(table, Mapping):
        return {str(name): table[name] for name in table}
    if isinstance(table, list | tuple) and all(row is None or isinstance(row, Mapping) for row in table):
        records = [row or {} for row in table]
        keys = dict.fromkeys(key for record in records for key in record)
        return {str(key): [record.get(key) for record in records] for key in keys}
    names = _column_names(table)
    if names is None or not hasattr(table, "__len__"):
        raise TypeError(f"{keyword} must be {_EXPECTED_TABLE}, not {type(table).__name__}{_advice(table)}")
    return _index_columns(table) | {str(name): table[name] for name in names}


def _advice(table: Any) -> str:
    if isinstance(table, str) or hasattr(table, "__fspath__"):
        return "; to use a file's rules, read it with gridmill.read and pass its puzzles"
    if hasattr(type(table), "iloc"):
        return "; for one row of a data frame, pass row.to_dict() with a single puzzle"
    return ""


def _index_columns(table: Any) -> dict[str, Any]:
    """The named levels of a pandas index. In a file they would be columns like any other."""
    if not hasattr(type(table), "iloc"):
        return {}
    index = table.index
    return {
        str(name): index.get_level_values(level).to_series(index=index)
        for level, name in enumerate(index.names)
        if name is not None
    }


def is_column(value: object) -> bool:
    """Whether a value has an item for each row, in order."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)


def first_values(column: Any, rows: int) -> list[Any]:
    """The values of a column's first rows, as plain Python objects."""
    # Iterating over an Arrow, Polars or Hugging Face column is slow, and so is slicing one of pandas.
    is_sliced = hasattr(type(column), "slice") or type(column).__module__.startswith("datasets")
    return _plain_values(column[:rows] if is_sliced else islice(column, rows))


def first_present(column: Any) -> Any:
    """A column's first value that is not missing, or `None`."""
    first = first_values(column, 1)
    values = first if first and not is_missing(first[0]) else map(_plain, column)
    return next((value for value in values if not is_missing(value)), None)


def texts(column: Any) -> list[str]:
    """A column's values as a file would hold them."""
    return [value if isinstance(value, str) else text_of(value) for value in _plain_values(column)]


def text_of(value: Any) -> str:
    """A value as a file would hold it: text as it is, and lists, sets and dictionaries as JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if is_missing(value):
        return ""
    text = as_json(value)
    # An object that JSON cannot hold must not pass for a missing value.
    return str(value) if text == "null" else text


def _plain_values(column: Any) -> list[Any]:
    for method in ("to_pylist", "to_list"):
        if hasattr(type(column), method):
            return list(getattr(column, method)())
    return [value if isinstance(value, str) else _plain(value) for value in column]


def _plain(value: Any) -> Any:
    """Turns the types that Arrow and Polars have for a value and for a list into Python's."""
    if hasattr(value, "as_py"):
        return value.as_py()
    return value.to_list() if hasattr(value, "to_list") else value
