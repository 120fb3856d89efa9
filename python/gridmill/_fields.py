"""Choosing the columns beside the puzzles that may hold their rules.

Copying every column of a wide table would be slow, so this module leaves out those that cannot matter. The
library decides what the others say.
"""

from __future__ import annotations

from collections.abc import Mapping, Sized
from typing import Any

from . import _native
from ._frames import refuse_other_index
from ._kinds import One, Strings
from ._layouts import may_have_layouts
from ._spelling import is_integer, is_nested
from ._tables import columns_of, first_present, first_values, is_column, text_of, texts

LAYOUTS = ("regions", "cages", "sums")

_SAMPLE_ROWS = 100
"""The library looks at this many rows to decide what a column holds."""
_MOST_CELLS = 16 * 16
_IN_EVERY_PROMPT = "<answer></answer>"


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
        elif _may_say_something(first):
            first_of_others[name] = first

    others = _without_copies(first_of_others, [puzzles.rows, *keywords.values()])
    samples = {name: _sample(columns[name], first) for name, first in others.items()}
    if may_have_layouts(list(samples.values())):
        _refuse_unnamed_layouts({name: columns[name] for name in others} | rules | keywords)
    for name, sample in samples.items():
        # A tag such as `rules=diagonal` counts in any column, and a prompt shows if rules have been lost.
        if any("rules=" in text or _IN_EVERY_PROMPT in text for text in sample):
            rules[name] = columns[name]
    # A label matters only beside rules that cannot be read.
    return rules | labels if rules else {}


def _may_hold_text(column: Any) -> bool:
    """Whether a column's type allows for text or lists. pandas reads digits as integers, so those do."""
    kind = getattr(getattr(column, "dtype", None), "kind", "O")
    return kind in "OUSTiu" and isinstance(column, Sized) and is_column(column)


def _may_say_something(value: Any) -> bool:
    """Whether a value of a column with an ordinary name could be a tag, a map or the totals of cages."""
    if is_nested(value):
        return len(value) <= _MOST_CELLS
    if is_integer(value):
        # A map of a 4x4 grid has 16 digits.
        return int(value) >= 10**15
    return isinstance(value, str | bytes)


def _has_keys(value: Any) -> bool:
    """Whether a value is a dictionary or the JSON of one, inside which there may be rules."""
    if isinstance(value, str | bytes):
        return text_of(value).startswith("{")
    return isinstance(value, Mapping)


def _without_copies(first_values_by_name: dict[str, Any], passed: list[Any]) -> dict[str, Any]:
    """Leaves out the columns that the caller has also passed as the puzzles or with a keyword."""
    if not first_values_by_name:
        return {}
    known = {text_of(first_present(column)) for column in passed if isinstance(column, Sized)}
    return {name: first for name, first in first_values_by_name.items() if text_of(first) not in known}


def _sample(column: Any, first: Any) -> list[str]:
    """Some of a column's first texts. Lists and numbers are slow to convert, so one stands for them all."""
    if not isinstance(first, str | bytes):
        return [text_of(first)]
    return [text for text in texts(first_values(column, _SAMPLE_ROWS)) if text]


def _refuse_unnamed_layouts(columns: dict[str, Any]) -> None:
    """Raises ValueError, as the command stops, if a column with another name looks like regions or cages."""
    sized = {name: column for name, column in columns.items() if isinstance(column, Sized)}
    rows = min(_SAMPLE_ROWS, *map(len, sized.values()))
    _native.refuse_unnamed_layouts(
        [(name, texts(first_values(column, rows))) for name, column in sized.items()]
    )
