"""Choosing the columns beside the puzzles that may hold their rules.

Copying every column of a wide table would be slow, so this module leaves out those that cannot matter. The
library decides what the others say.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sized
from typing import Any

from . import _native
from ._frames import refuse_other_index
from ._kinds import One, Strings
from ._spelling import is_integer, is_nested
from ._tables import columns_of, first_present, first_values, is_column, text_of, texts

LAYOUTS = ("regions", "cages", "sums")

_SAMPLE_ROWS = 100
"""The library looks at this many rows to decide what a column holds."""
_CELL_COUNTS = frozenset(side * side for side in range(4, 17))
_LONGEST_MAP = 2000
"""No map of regions or cages has more characters, even as a 16x16 list with separators."""
_WORD = re.compile(r"\w+")


def keyword_columns(options: dict[str, Any]) -> dict[str, Any]:
    """The columns that the keywords `regions`, `cages`, `sums` and `rules` give, by their names."""
    columns = {name: options[name] for name in LAYOUTS if options.get(name) is not None}
    if options.get("column_of_rules") is not None:
        columns["rules"] = options["column_of_rules"]
    return columns


def rule_fields(
    puzzles: Strings, table: Any, keywords: dict[str, Any], table_name: str = "fields"
) -> list[tuple[str, list[str]]]:
    """The name and the texts of each column that bears on the rules, from a table and from keywords."""
    if table is None and not keywords:
        return []
    columns = {} if table is None else columns_of(table, table_name)
    if isinstance(puzzles, One):
        # The values beside a single puzzle are single values too.
        keywords = {name: [value] for name, value in keywords.items()}
        if isinstance(table, Mapping):
            columns = {name: [value] for name, value in columns.items()}
    for name, column in keywords.items():
        _require_column(name, column)
    chosen = _choose(columns, puzzles, keywords) | keywords
    refuse_other_index(puzzles.series, chosen)
    return [(name, texts(column)) for name, column in chosen.items()]


def _require_column(name: str, column: Any) -> None:
    if not is_column(column):
        raise TypeError(f"{name} must be a column with a value for each puzzle, not {type(column).__name__}")


def _choose(columns: dict[str, Any], puzzles: Strings, keywords: dict[str, Any]) -> dict[str, Any]:
    """The columns of a table that may hold rules, and with them any labels."""
    rules: dict[str, Any] = {}
    labels: dict[str, Any] = {}
    first_of_others: dict[str, Any] = {}
    for name, column in columns.items():
        meaning = _native.meaning_of(name)
        if meaning == "rules" or isinstance(column, Mapping):
            _require_column(name, column)
            rules[name] = column
            continue
        first = first_present(column) if _may_hold_text(column) else None
        if _has_keys(first):
            rules[name] = column
        elif meaning == "label":
            labels[name] = column
        elif isinstance(first, str | bytes) or is_nested(first) or _is_long_integer(first):
            first_of_others[name] = first

    if first_of_others:
        # The table may also have the puzzles themselves, and the columns that the keywords name.
        passed = [column for column in (puzzles.rows, *keywords.values()) if isinstance(column, Sized)]
        known = {text_of(first_present(column)) for column in passed}
        others = {
            name: columns[name] for name, first in first_of_others.items() if text_of(first) not in known
        }
        _refuse_unnamed_layouts(others, rules | keywords)
        rules |= {name: column for name, column in others.items() if _has_tags(column, first_of_others[name])}
    # A label matters only beside rules that cannot be read.
    return rules | labels if rules else {}


def _may_hold_text(column: Any) -> bool:
    """Whether a column's type allows for text or lists. pandas reads digits as integers, so those do."""
    kind = getattr(getattr(column, "dtype", None), "kind", "O")
    return kind in "OUSTiu" and isinstance(column, Sized) and is_column(column)


def _is_long_integer(value: Any) -> bool:
    """Whether a number has enough digits for a 4x4 grid."""
    return is_integer(value) and int(value) >= 10**15


def _has_keys(value: Any) -> bool:
    """Whether a value is a dictionary or the JSON of one, inside which there may be rules."""
    if isinstance(value, str | bytes):
        return text_of(value).startswith("{")
    return isinstance(value, Mapping)


def _has_tags(column: Any, first: Any) -> bool:
    """Whether a column of text may have tags such as `rules=diagonal`."""
    if not isinstance(first, str | bytes):
        return False
    return any("rules=" in text for text in texts(first_values(column, _SAMPLE_ROWS)))


def _may_be_map(value: Any) -> bool:
    """Whether a value has a character, a word or an item for each cell of a grid."""
    text = text_of(value)
    if not min(_CELL_COUNTS) <= len(text) <= _LONGEST_MAP:
        return False
    words = _WORD.findall(text)
    return not _CELL_COUNTS.isdisjoint((len(text), len(words), sum(map(len, words))))


def _refuse_unnamed_layouts(others: dict[str, Any], named: dict[str, Any]) -> None:
    """Raises ValueError, as the command stops, if one of the other columns looks like regions or cages."""

    def may_hold_maps(column: Any) -> bool:
        # A few rows are tried, since the first may be damaged, and the column may start with missing values.
        return any(map(_may_be_map, first_values(column, 3))) or _may_be_map(first_present(column))

    if any(map(may_hold_maps, others.values())):
        columns = {name: column for name, column in (others | named).items() if isinstance(column, Sized)}
        rows = min(_SAMPLE_ROWS, *map(len, columns.values()))
        sample = [(name, texts(first_values(column, rows))) for name, column in columns.items()]
        _native.refuse_unnamed_layouts(sample)
