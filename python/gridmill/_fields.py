"""The columns beside the puzzles that may hold their rules. The library decides what each one says."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import _native
from ._spelling import as_json, is_missing

LAYOUTS = ("regions", "cages", "sums")


def is_column_of_rules(rules: Any) -> bool:
    """Whether the keyword `rules` has a value for each row, and not names that hold for every row."""
    if rules is None or isinstance(rules, str | set | frozenset):
        return False
    if not isinstance(rules, list | tuple):
        return True
    are_words = all(isinstance(name, str) and name.isalpha() for name in rules)
    return not are_words or len(set(rules)) < len(rules)


def columns_in(table: Any) -> dict[str, Any]:
    """The columns of a dictionary, a data frame or an Arrow table that may bear on a puzzle's rules."""
    names = getattr(table, "column_names", None) or getattr(table, "columns", table)
    meanings = {name: _native.meaning_of(name) for name in names if isinstance(name, str)}
    rules = [name for name, meaning in meanings.items() if meaning == "rules" or _has_keys(table[name])]
    labels = [name for name, meaning in meanings.items() if meaning == "label"]
    # A label matters only beside rules that cannot be read.
    return {name: table[name] for name in rules + labels} if rules else {}


def _has_keys(column: Any) -> bool:
    """Whether a column holds dictionaries or their JSON, inside which there may be rules."""
    if isinstance(column, str | Mapping):
        rows: Any = [column]
    elif getattr(getattr(column, "dtype", None), "kind", "O") in "OU" and hasattr(column, "__len__"):
        rows = column
    else:
        return False
    first = next((row for row in map(_plain, rows) if not is_missing(row)), None)
    return isinstance(first, Mapping) or isinstance(first, str) and first.startswith("{")


def fields_in(options: dict[str, Any]) -> dict[str, Any]:
    """Each column that the keywords give, by its name."""
    fields = {} if options.get("fields") is None else columns_in(options["fields"])
    fields |= {name: options[name] for name in LAYOUTS if options.get(name) is not None}
    if options.get("column_of_rules") is not None:
        fields["rules"] = options["column_of_rules"]
    return fields


def texts(column: Any, is_one: bool) -> list[str]:
    """A column's values as a file would hold them: text as it is, and anything else as JSON."""

    def text(row: Any) -> str:
        if isinstance(row, str):
            return row
        return "" if is_missing(row) else as_json(row)

    return [text(_plain(row)) for row in ([column] if is_one else column)]


def _plain(row: Any) -> Any:
    """Arrow and Polars give their own types for a value and for a list."""
    if hasattr(row, "as_py"):
        return row.as_py()
    return row.to_list() if hasattr(row, "to_list") else row
