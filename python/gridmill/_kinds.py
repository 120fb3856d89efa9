"""The containers that puzzles come in. Each kind hands its rows over, and wraps results alike."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Grids

Codes = NDArray[np.integer[Any]]

EXPECTED = (
    "a string, a list of strings, an integer NumPy array of shape (n, 81) or (n, 9, 9), "
    "or a pandas, Polars or PyArrow column of strings"
)


class Strings:
    """A list of strings, and the base of the other kinds."""

    def __init__(self, rows: Any) -> None:
        self.rows = rows

    def repeated(self, copies: int) -> Strings:
        """The kind for results with several rows for each of these."""
        return self

    def grids(self, grids: Grids, name: str) -> Any:
        return grids.to_list()

    def words(self, words: Sequence[str], codes: Codes, name: str) -> Any:
        return _take(words, codes).tolist()

    def values(self, values: NDArray[Any], name: str) -> Any:
        return values.tolist()


class OneString(Strings):
    def repeated(self, copies: int) -> Strings:
        return self if copies == 1 else Strings(self.rows)

    def grids(self, grids: Grids, name: str) -> Any:
        return grids.to_list()[0]

    def words(self, words: Sequence[str], codes: Codes, name: str) -> Any:
        return words[codes[0]]

    def values(self, values: NDArray[Any], name: str) -> Any:
        return values.item()


class ObjectArray(Strings):
    def grids(self, grids: Grids, name: str) -> Any:
        return np.array(grids.to_list(), dtype=object)

    def words(self, words: Sequence[str], codes: Codes, name: str) -> Any:
        return _take(words, codes)

    def values(self, values: NDArray[Any], name: str) -> Any:
        return values


class NumberArray(ObjectArray):
    def __init__(self, array: NDArray[Any]) -> None:
        if array.dtype.kind not in "iu":
            raise TypeError(f"expected an array of integers, not of {array.dtype}")
        if array.shape[1:] not in ((81,), (9, 9)):
            raise ValueError(f"expected an array of shape (n, 81) or (n, 9, 9), not {array.shape}")
        self.shape, self.dtype = array.shape[1:], array.dtype
        if np.ma.is_masked(array):
            array = np.ma.filled(array, 10)  # Not a digit, so the row is malformed.
        super().__init__(np.require(array, array.dtype.newbyteorder("="), ["C", "A", "E"]).reshape(-1, 81))

    def grids(self, grids: Grids, name: str) -> Any:
        numbers = grids.take_numpy().view(self.rows.dtype)
        return numbers.reshape(-1, *self.shape).astype(self.dtype, copy=False)


class ArrowColumn(Strings):
    def __init__(self, column: Any) -> None:
        self.pa = importlib.import_module("pyarrow")
        self.is_chunked = isinstance(column, self.pa.ChunkedArray)
        self.type = column.type
        super().__init__(column if self.is_chunked else self.pa.chunked_array([column]))

    def _wrap(self, array: Any) -> Any:
        return self.pa.chunked_array([array]) if self.is_chunked else array

    def grids(self, grids: Grids, name: str) -> Any:
        type_name = str(self.type)
        array = self.pa.array(grids.take_arrow(type_name))
        return self._wrap(array.cast(self.type) if type_name == "string_view" else array)

    def words(self, words: Sequence[str], codes: Codes, name: str) -> Any:
        return self._wrap(self.pa.array(words).take(codes))

    def values(self, values: NDArray[Any], name: str) -> Any:
        return self._wrap(self.pa.array(values))


class PolarsSeries(Strings):
    def grids(self, grids: Grids, name: str) -> Any:
        return sys.modules["polars"].Series(grids.take_arrow("string_view")).alias(name)

    def words(self, words: Sequence[str], codes: Codes, name: str) -> Any:
        return sys.modules["polars"].Series(name, words).gather(codes)

    def values(self, values: NDArray[Any], name: str) -> Any:
        return sys.modules["polars"].Series(name, values)


class PandasSeries(Strings):
    def __init__(self, series: Any) -> None:
        self.series, self.pd = series, sys.modules["pandas"]
        if series.dtype.kind in "iufb" and series.notna().any():
            raise TypeError(f"expected a column of strings, not of {series.dtype}; read it with dtype=str")
        is_text = isinstance(series.dtype, self.pd.StringDtype | self.pd.ArrowDtype)
        self.dtype = series.dtype if is_text and series.dtype.kind in "OU" else object
        is_arrow = is_text and getattr(series.dtype, "storage", "pyarrow") != "python"
        if is_arrow:
            self.inner: Strings = ArrowColumn(importlib.import_module("pyarrow").array(series))
        else:
            self.inner = Strings(series.tolist())
        super().__init__(self.inner.rows)

    def repeated(self, copies: int) -> Strings:
        return self if copies == 1 else PandasSeries(self.series.repeat(copies))

    def _wrap(self, data: Any, name: str, dtype: Any = None) -> Any:
        return self.pd.Series(data, index=self.series.index, name=name, dtype=dtype, copy=False)

    def grids(self, grids: Grids, name: str) -> Any:
        return self._wrap(self.inner.grids(grids, name), name, self.dtype)

    def words(self, words: Sequence[str], codes: Codes, name: str) -> Any:
        return self._wrap(self.inner.words(words, codes, name), name, self.dtype)

    def values(self, values: NDArray[Any], name: str) -> Any:
        return self._wrap(values, name)


def _take(words: Sequence[str], codes: Codes) -> NDArray[np.object_]:
    return np.array(words, dtype=object).take(codes)


def _is_a(value: object, module: str, *names: str) -> bool:
    """Tests for an optional library's types without importing it."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, name) for name in names))


def _checked(rows: list[Any]) -> list[Any]:
    """A few odd rows are malformed, but a list of nothing else is a mistake."""
    if not any(isinstance(row, str | bytes) for row in rows):
        for row in rows:
            if row is not None and not (isinstance(row, float) and row != row):
                raise TypeError(f"expected {EXPECTED}, not a sequence of {type(row).__name__}")
    return rows


def kind_of(puzzles: object) -> Strings:
    if isinstance(puzzles, str):
        return OneString([puzzles])
    if isinstance(puzzles, list | tuple):
        return Strings(_checked(list(puzzles)))
    if isinstance(puzzles, np.ndarray):
        is_text = puzzles.ndim == 1 and puzzles.dtype.kind in "OUST"
        return ObjectArray(_checked(puzzles.tolist())) if is_text else NumberArray(puzzles)
    if _is_a(puzzles, "pandas", "Series"):
        return PandasSeries(puzzles)
    if _is_a(puzzles, "polars", "Series"):
        return PolarsSeries(puzzles)
    if _is_a(puzzles, "pyarrow", "Array", "ChunkedArray"):
        return ArrowColumn(puzzles)
    raise TypeError(f"expected {EXPECTED}, not {type(puzzles).__name__}")


def kind_named(name: str, rows: int) -> Strings:
    """A kind for results that have no input to follow."""
    if name == "list":
        return Strings([])
    if name == "numpy":
        return NumberArray(np.empty((0, 81), np.uint8))
    if name == "pandas":
        return PandasSeries(importlib.import_module(name).Series(index=range(rows), dtype="string"))
    if name == "polars":
        return PolarsSeries(importlib.import_module(name).Series())
    if name == "arrow":
        return ArrowColumn(importlib.import_module("pyarrow").array([]))
    raise ValueError(f"kind must be list, numpy, pandas, polars or arrow, not {name!r}")
