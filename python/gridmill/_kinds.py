"""The kinds for lists and arrays of puzzles.

A kind stands for the container that the caller passed. It hands the rows to the native half, and puts the
results into the same sort of container.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Grids
from ._spelling import has_objects, is_chat, is_integer, is_missing, is_nested

Words = Sequence[str | None]
SIDES = (4, 6, 8, 9, 10, 12, 14, 15, 16, 25, 36)
"""The sides that are recognised without being named."""


def is_uniform(codes: Any) -> bool:
    """Whether all rows have one word, as statuses mostly do. Repeating it is quicker than looking each up."""
    return len(codes) > 0 and bool(np.min(codes) == np.max(codes))


def object_array(words: Words, codes: Any) -> Any:
    """An array of objects with the word for each code."""
    if not is_uniform(codes):
        return np.array(words, dtype=object).take(codes)
    array = np.empty(len(codes), object)
    array.fill(words[codes[0]])
    return array


def one_size(grids: Grids) -> NDArray[np.uint8]:
    """The cells of all the grids as a flat array. It raises ValueError if their sizes differ."""
    if grids.bounds:
        raise ValueError("puzzles of mixed sizes do not fit in one array")
    return grids.take_numpy()


def nested_lists(grids: Grids, is_flat: bool) -> list[Any]:
    """A list for each grid, of its cells if `is_flat` and otherwise of its rows."""
    if bounds := grids.bounds:
        each = np.split(grids.take_numpy(), bounds[1:-1])
        rows = [(row if is_flat else row.reshape(math.isqrt(len(row)), -1)).tolist() for row in each]
    else:
        shape = (grids.width,) if is_flat else (grids.side, grids.width // grids.side)
        rows = grids.take_numpy().reshape(-1, *shape).tolist()
    return [row if is_present else None for row, is_present in zip(rows, grids.is_present(), strict=True)]


class Strings:
    """A list of strings, and the base of the other kinds."""

    as_lists = True
    """Whether the native half returns numbers as lists, and not as NumPy arrays."""
    as_numbers = False
    """Whether the grids are numbers, and not text."""
    size: int | None = None
    """The side of the grids, if the container's shape tells it."""
    series: Any = None
    """The pandas Series that the rows come from, if any. Other columns must have its index."""

    def __init__(self, rows: Any) -> None:
        self.rows = rows

    def taken(self, positions: NDArray[np.int64]) -> Strings:
        """The kind for results whose rows belong to the rows at these positions."""
        return self

    def grids(self, grids: Grids, name: str) -> Any:
        return grids.to_list()

    def words(self, words: Words, codes: Any, name: str) -> Any:
        return [words[code] for code in codes]

    def values(self, values: Any, name: str) -> Any:
        return values

    def ratings(self, ratings: Any, name: str) -> Any:
        if self.as_lists:
            ratings = [None if math.isnan(rating) else rating for rating in ratings]
        return self.values(ratings, name)


class One(Strings):
    """A single puzzle, whose results are single values."""

    def __init__(self, inner: Strings) -> None:
        self.inner = inner
        self.rows = inner.rows
        self.as_numbers = inner.as_numbers
        self.size = inner.size

    def taken(self, positions: NDArray[np.int64]) -> Strings:
        return _Listed(self.inner)

    def grids(self, grids: Grids, name: str) -> Any:
        return self.inner.grids(grids, name)[0]

    def words(self, words: Words, codes: Any, name: str) -> Any:
        return words[codes[0]]

    def values(self, values: Any, name: str) -> Any:
        return values[0]


class _Listed(Strings):
    """The kind for several results of a single puzzle. Grids are like the puzzle, and values are lists."""

    def __init__(self, inner: Strings) -> None:
        self.inner = inner
        self.rows = inner.rows

    def grids(self, grids: Grids, name: str) -> Any:
        return self.inner.grids(grids, name)


class ObjectArray(Strings):
    """A NumPy array of strings, with one dimension."""

    as_lists = False

    def grids(self, grids: Grids, name: str) -> Any:
        return np.array(grids.to_list(), dtype=object)

    def words(self, words: Words, codes: Any, name: str) -> Any:
        return object_array(words, codes)


class NumberArray(ObjectArray):
    """A NumPy array of integers, with a grid in each row."""

    as_numbers = True

    def __init__(self, array: NDArray[Any], token_offset: int = 0) -> None:
        if array.dtype.kind not in "iu":
            raise TypeError(f"expected an array of integers, not of {array.dtype}")
        self.shape = array.shape[1:]
        self.dtype = array.dtype
        self.size = side_of(self.shape)
        if self.size is None:
            raise ValueError(
                f"expected an array of shape (n, 81) or (n, 9, 9) or the like, not {array.shape}"
            )
        if self.size + token_offset > np.iinfo(array.dtype).max:
            raise ValueError(
                f"with token_offset={token_offset}, the highest digit does not fit in {array.dtype}"
            )
        if isinstance(array, np.ma.MaskedArray):
            array = array.filled(token_offset)
        if not (array.flags.c_contiguous and array.flags.aligned and array.dtype.isnative):
            array = np.array(array, array.dtype.newbyteorder("="), order="C")
        self.rows = np.asarray(array).reshape(-1, self.size**2)

    def grids(self, grids: Grids, name: str) -> Any:
        numbers = one_size(grids).reshape(-1, *self.shape)
        return numbers.view(self.dtype) if self.dtype.itemsize == 1 else numbers.astype(self.dtype)


class NestedLists(Strings):
    """A list of grids that are lists of numbers, flat or in rows."""

    as_numbers = True

    def __init__(self, rows: list[Any], first: Any, token_offset: int) -> None:
        self.rows = rows
        self.is_flat = not any(map(is_nested, first))
        try:
            has_masks = any(isinstance(row, np.ma.MaskedArray) for row in rows)
            numbers = NumberArray(np.ma.stack(rows) if has_masks else np.array(rows), token_offset)
        except (TypeError, ValueError):
            return  # The rows do not make one array of integers, so each is read as text.
        self.rows = numbers.rows
        self.size = numbers.size

    def grids(self, grids: Grids, name: str) -> Any:
        return nested_lists(grids, self.is_flat)


def side_of(shape: tuple[int, ...]) -> int | None:
    """The side of a grid with this shape."""
    side = shape[0] if len(shape) == 2 else math.isqrt(math.prod(shape))
    return side if side in SIDES and shape in ((side, side), (side * side,)) else None


def _is_one_grid(array: NDArray[Any], options: dict[str, Any]) -> bool:
    if array.shape not in ((16, 16), (36, 36)):
        return side_of(array.shape) is not None
    # Such an array may be one puzzle, or as many smaller ones as it has rows.
    side = len(array)
    if options.get("size"):
        return bool(options["size"] == side)
    if array.dtype.kind not in "iu":
        return side == 16
    return bool(array.max() > math.isqrt(side) + options.get("token_offset", 0))


def of_array(array: NDArray[Any], options: dict[str, Any]) -> Strings:
    if array.ndim == 1 and array.dtype.kind in "OUST":
        return ObjectArray(array.tolist())
    token_offset = options.get("token_offset", 0)
    if _is_one_grid(array, options):
        return One(NumberArray(array[None], token_offset))
    return NumberArray(array, token_offset)


def of_rows(rows: list[Any], token_offset: int) -> Strings:
    """The kind of a list that has a grid in each item."""
    first = next((row for row in rows if not is_missing(row)), None)
    is_numbers = first is not None and is_nested(first) and not any(isinstance(item, str) for item in first)
    return NestedLists(rows, first, token_offset) if is_numbers else Strings(rows)


def _is_list_of_cells(items: list[Any]) -> bool:
    """Whether a list is a single grid, with a number for each cell."""
    return side_of((len(items),)) is not None and all(is_integer(cell) and cell < 256 for cell in items)


def _is_list_of_grid_rows(items: list[Any], options: dict[str, Any]) -> bool:
    """Whether a list is a single grid, with a list for each of its rows."""
    is_square = len(items) in SIDES and all(is_nested(row) and len(row) == len(items) for row in items)
    return is_square and not is_nested(items[0][0]) and _is_one_grid(np.array(items), options)


def of_list(rows: list[Any], options: dict[str, Any]) -> Strings:
    """The kind of a list, which may be many puzzles, a single grid or a single chat."""
    if is_chat(rows) and isinstance(rows[0], dict):
        return One(Strings([rows]))
    if not rows or isinstance(rows[0], str) or has_objects(rows[0]):
        return Strings(rows)
    token_offset = options.get("token_offset", 0)
    if _is_list_of_cells(rows) or _is_list_of_grid_rows(rows, options):
        grid = [row.filled(token_offset) if isinstance(row, np.ma.MaskedArray) else row for row in rows]
        return One(NestedLists([grid], grid, token_offset))
    return of_rows(rows, token_offset)
