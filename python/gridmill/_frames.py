"""The columns of PyArrow, Polars and pandas as kinds, and telling which kind a value is."""

from __future__ import annotations

import copy
import importlib
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._kinds import (
    NumberArray,
    One,
    Strings,
    Words,
    is_uniform,
    nested_lists,
    object_array,
    of_array,
    of_list,
    of_rows,
    one_size,
)
from ._native import Grids
from ._spelling import EXPECTED, LOST_DIGITS


class ArrowColumn(Strings):
    """A PyArrow array or chunked array."""

    as_lists = False

    def __init__(self, column: Any) -> None:
        self.pa = importlib.import_module("pyarrow")
        self.is_chunked = isinstance(column, self.pa.ChunkedArray)
        self.type = column.type
        self.as_numbers = self.pa.types.is_nested(column.type)
        if self.pa.types.is_floating(self.type) and column.null_count < len(column):
            raise TypeError(LOST_DIGITS)
        if self.pa.types.is_integer(self.type) or self.pa.types.is_floating(self.type):
            self.rows = column.to_pylist()
        else:
            self.rows = column if self.is_chunked else self.pa.chunked_array([column])

    def _wrap(self, array: Any) -> Any:
        return self.pa.chunked_array([array]) if self.is_chunked else array

    def grids(self, grids: Grids, name: str) -> Any:
        if not self.as_numbers:
            return self._wrap(self.pa.array(grids.take_arrow(str(self.type))))
        is_flat = not self.pa.types.is_nested(self.type.value_type)
        if grids.bounds:
            return self._wrap(self.pa.array(nested_lists(grids, is_flat), self.type))
        items = self.pa.array(grids.take_numpy())
        width = grids.width
        if not is_flat:
            items = self.pa.FixedSizeListArray.from_arrays(items, grids.side)
            width = grids.side
        lists = self.pa.FixedSizeListArray.from_arrays(items, width, mask=self.pa.array(~grids.is_present()))
        return self._wrap(lists.cast(self.type))

    def words(self, words: Words, codes: Any, name: str) -> Any:
        array = self.pa.array(words, self.pa.string())
        if is_uniform(codes):
            return self._wrap(self.pa.repeat(array[int(codes[0])], len(codes)))
        return self._wrap(array.take(codes))

    def values(self, values: Any, name: str) -> Any:
        return self._wrap(self.pa.array(values, from_pandas=True))


class PolarsSeries(Strings):
    as_lists = False

    def __init__(self, series: Any) -> None:
        self.pl = sys.modules["polars"]
        self.dtype = series.dtype
        self.as_numbers = series.dtype.is_nested()
        if series.null_count() == len(series) and not self.as_numbers:
            self.rows: Any = [None] * len(series)
        elif series.dtype in (self.pl.Categorical, self.pl.Enum):
            # Polars 1.5 exports the codes without their dictionary.
            self.rows = series.cast(self.pl.String)
        elif series.dtype.is_numeric() or series.dtype == self.pl.Object:
            self.rows = series.to_list()
        else:
            self.rows = series

    def grids(self, grids: Grids, name: str) -> Any:
        if not self.as_numbers:
            return self.pl.Series(grids.take_arrow("string_view")).alias(name)
        is_flat = not self.dtype.inner.is_nested()
        if grids.bounds:
            return self.pl.Series(name, nested_lists(grids, is_flat), self.dtype)
        numbers = grids.take_numpy().reshape((-1, grids.width) if is_flat else (-1, grids.side, grids.side))
        if len(numbers) > 0:
            lists = self.pl.Series(name, numbers).cast(self.dtype)
        else:
            lists = self.pl.Series(name, [], self.dtype)
        is_present = self.pl.Series(grids.is_present())
        return self.pl.select(self.pl.when(is_present).then(lists).alias(name)).to_series()

    def words(self, words: Words, codes: Any, name: str) -> Any:
        series = self.pl.Series(name, words, self.pl.String)
        return series.new_from_index(int(codes[0]), len(codes)) if is_uniform(codes) else series.gather(codes)

    def values(self, values: Any, name: str) -> Any:
        return self.pl.Series(name, values, nan_to_null=True)


class PandasSeries(Strings):
    as_lists = False

    def __init__(self, series: Any, token_offset: int = 0, is_bare: bool = False) -> None:
        """`is_bare` says that the caller passed a pandas array, so the results have no index either."""
        self.pd = sys.modules["pandas"]
        self.index = series.index
        self.is_bare = is_bare
        self.series = None if is_bare else series
        if series.dtype.kind == "f" and series.notna().any():
            raise TypeError(LOST_DIGITS)
        is_text = isinstance(series.dtype, self.pd.StringDtype | self.pd.ArrowDtype)
        self.dtype = series.dtype if is_text and series.dtype.kind in "OU" else object
        if is_text and getattr(series.dtype, "storage", "pyarrow") != "python":
            self.inner: Strings = ArrowColumn(importlib.import_module("pyarrow").array(series))
        else:
            self.inner = of_rows(series.tolist(), token_offset)
        self.rows = self.inner.rows
        self.as_numbers = self.inner.as_numbers
        self.size = self.inner.size

    def taken(self, positions: NDArray[np.int64]) -> Strings:
        taken = copy.copy(self)
        taken.index = self.index.take(positions)
        return taken

    def _wrap(self, data: Any, name: str, dtype: Any = None) -> Any:
        if isinstance(dtype, self.pd.ArrowDtype) and not isinstance(data, list):
            # Over 2 GiB, the text has a type with longer offsets.
            dtype = self.pd.ArrowDtype(data.type)
        series = self.pd.Series(data, index=self.index, name=name, dtype=dtype, copy=False)
        return series.array if self.is_bare else series

    def grids(self, grids: Grids, name: str) -> Any:
        return self._wrap(self.inner.grids(grids, name), name, self.dtype)

    def words(self, words: Words, codes: Any, name: str) -> Any:
        if isinstance(self.inner, ArrowColumn) and self.dtype is not object:
            return self._wrap(self.inner.words(words, codes, name), name, self.dtype)
        return self._wrap(object_array(words, codes), name, self.dtype)

    def values(self, values: Any, name: str) -> Any:
        return self._wrap(values, name)


def _is_a(value: object, module: str, *names: str) -> bool:
    """Tests for an optional library's types without importing it."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, name) for name in names))


def refuse_other_index(puzzles: Any, columns: Mapping[str, Any]) -> None:
    """Raises ValueError if a Series has another index than the puzzles.

    gridmill pairs rows by position, whereas a user of pandas expects them to be paired by label.
    """
    for name, column in columns.items():
        are_series = _is_a(puzzles, "pandas", "Series") and _is_a(column, "pandas", "Series")
        if are_series and len(column) == len(puzzles) and not column.index.equals(puzzles.index):
            raise ValueError(
                f"puzzles and {name} have different indexes; pass {name}.reindex(puzzles.index) to pair them "
                f"by label, or {name}.to_numpy() to pair them by position"
            )


def kind_of(puzzles: Any, options: dict[str, Any]) -> Strings:
    """The kind of the container that the caller has passed."""
    if isinstance(puzzles, str | bytes):
        return One(Strings([puzzles]))
    if isinstance(puzzles, list):
        return of_list(puzzles, options)
    if isinstance(puzzles, np.ndarray):
        return of_array(puzzles, options)
    if _is_a(puzzles, "pandas", "Series", "Index"):
        return PandasSeries(sys.modules["pandas"].Series(puzzles), options.get("token_offset", 0))
    if _is_a(puzzles, "pandas.api.extensions", "ExtensionArray"):
        return PandasSeries(
            sys.modules["pandas"].Series(puzzles), options.get("token_offset", 0), is_bare=True
        )
    if _is_a(puzzles, "polars", "Series"):
        return PolarsSeries(puzzles)
    if _is_a(puzzles, "pyarrow", "Array", "ChunkedArray"):
        return ArrowColumn(puzzles)
    if hasattr(puzzles, "columns") or hasattr(puzzles, "column_names") or isinstance(puzzles, Mapping):
        raise TypeError(f"expected one column, not a whole {type(puzzles).__name__}")
    if hasattr(puzzles, "__array__"):
        return of_array(np.asarray(puzzles), options)
    if hasattr(puzzles, "__dlpack__"):
        return of_array(np.from_dlpack(puzzles), options)
    if isinstance(puzzles, Sequence):
        # A Hugging Face column gives a slice far sooner than its items one by one, and in its own format.
        whole = puzzles[:] if type(puzzles).__module__.startswith("datasets") else list(puzzles)
        return kind_of(whole, options)
    raise TypeError(f"expected {EXPECTED}, not {type(puzzles).__name__}")


def kind_beside(answers: Any, puzzles: Strings, options: dict[str, Any]) -> Strings:
    """The kind of some answers. They are taken to have the size of their puzzles."""
    return kind_of(answers, options | {"size": puzzles.size} if puzzles.size else options)


def kind_named(name: str, rows: range) -> Strings:
    """A kind for results that have no input to follow."""
    if name == "list":
        return Strings([])
    if name == "numpy":
        return AnyArray(np.empty((0, 81), np.uint8))
    if name == "pandas":
        return PandasSeries(importlib.import_module(name).Series(index=rows, dtype="string"))
    if name == "polars":
        return PolarsSeries(importlib.import_module(name).Series())
    if name == "arrow":
        return ArrowColumn(importlib.import_module("pyarrow").array([]))
    raise ValueError(f"kind must be list, numpy, pandas, polars or arrow, not {name!r}")


class AnyArray(NumberArray):
    """A `uint8` array for results that have no input array. It is as wide as the grids turn out to be."""

    def grids(self, grids: Grids, name: str) -> Any:
        return one_size(grids).reshape(-1, grids.width)
