"""Turning the items of a list that are not text into the text that the cell parser reads."""

from __future__ import annotations

import json
import math
import numbers
from collections.abc import Mapping, Set
from typing import Any

EXPECTED = (
    "a string, a list of strings or of lists, an integer array of shape (n, 81) or (n, 9, 9) or the like, "
    "or a pandas, Polars or PyArrow column"
)
LOST_DIGITS = "expected strings, but these are floats, which have lost their digits; read them with dtype=str"

# An integer with fewer digits than this is an id or a count, and cannot even be a 4x4 puzzle.
FEWEST_DIGITS = 8


def is_integer(item: object) -> bool:
    return isinstance(item, numbers.Integral) and not isinstance(item, bool)


def is_missing(item: object) -> bool:
    is_nan = isinstance(item, numbers.Real) and not is_integer(item) and math.isnan(item)
    return item is None or is_nan or type(item).__name__ in ("NAType", "NaTType")


def is_nested(item: object) -> bool:
    return isinstance(item, list | tuple) or getattr(item, "ndim", 0) > 0


def has_objects(item: Any) -> bool:
    """Whether an item is a dictionary or a list of them, as a chat and the blocks of a reply are."""
    first = item[0] if is_nested(item) and len(item) > 0 else item
    return isinstance(first, Mapping)


def is_chat(item: Any) -> bool:
    """Whether an item is a message or a block of a reply, or a list of them."""
    first = item[0] if is_nested(item) and len(item) > 0 else item
    return isinstance(first, Mapping) and not {"role", "from", "type"}.isdisjoint(first)


def as_json(item: Any) -> str:
    return json.dumps(_as_lists(item), ensure_ascii=False, skipkeys=True, default=_as_plain)


def _as_plain(item: Any) -> Any:
    """Converts what JSON has no type for. Anything unknown, such as an image in a message, becomes null."""
    if isinstance(item, Set):
        return sorted(item, key=str)
    if isinstance(item, bytes):
        # Bytes that are not text, such as those of an image, say nothing about a puzzle.
        return item.decode() if item.isascii() else None
    return item.tolist() if hasattr(item, "tolist") else None


def _cells_of_integers(rows: list[Any], size: int | None) -> int:
    """Guesses the number of cells in grids that were read as integers and lost their leading zeros."""
    texts = [str(row) for row in rows if is_integer(row)]
    longest = max(map(len, texts))
    highest_digit = int(max(map(max, texts)))
    if longest < FEWEST_DIGITS and not _has_text(rows):
        raise TypeError("expected strings, but these are small integers")
    fitting = (side for side in (4, 6, 8) if longest <= side * side and highest_digit <= side)
    return (size or next(fitting, 9)) ** 2


def _has_text(rows: list[Any]) -> bool:
    return any(isinstance(row, str | bytes) for row in rows)


class Speller:
    """Gives the native half the text for an item of a list that is not a string.

    An item that cannot be a grid gets a text that is malformed. If no item of its list can be a grid, the
    caller has passed the wrong thing, and TypeError is raised.
    """

    __slots__ = ("cells_of_list", "lists_with_grids", "size")

    def __init__(self, size: int | None) -> None:
        self.size = size
        # Both of these are keyed by the `id` of a list, so that each list is searched only once.
        self.cells_of_list: dict[int, int] = {}
        self.lists_with_grids: set[int] = set()

    def __call__(self, item: Any, rows: list[Any]) -> str:
        if is_missing(item):
            return ""
        if is_chat(item) or (is_nested(item) and has_objects(item)):
            return as_json(item)
        if is_nested(item):
            return str(_as_lists(item))
        if is_integer(item):
            return self._with_leading_zeros(item, rows)
        self._require_some_grid(item, rows)
        return as_json(item) if isinstance(item, Mapping) else repr(item)

    def _with_leading_zeros(self, number: int, rows: list[Any]) -> str:
        if id(rows) not in self.cells_of_list:
            self.cells_of_list[id(rows)] = _cells_of_integers(rows, self.size)
        return str(number).zfill(self.cells_of_list[id(rows)]) if number >= 0 else str(number)

    def _require_some_grid(self, item: Any, rows: list[Any]) -> None:
        if id(rows) in self.lists_with_grids:
            return
        if not any(isinstance(row, str | bytes) or is_integer(row) or is_nested(row) for row in rows):
            wrong_kind = f"expected {EXPECTED}, not a sequence of {type(item).__name__}"
            raise TypeError(LOST_DIGITS if isinstance(item, float) else wrong_kind)
        self.lists_with_grids.add(id(rows))


def _as_lists(item: Any) -> Any:
    item = item.tolist() if hasattr(item, "tolist") else item
    return [_as_lists(inner) for inner in item] if isinstance(item, list | tuple) else item
