"""Every kind of container goes in, and the same kind comes out."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import gridmill

COLUMNS = {
    "list": list,
    "objects": lambda rows: np.array(rows, dtype=object),
    "pandas object": lambda rows: pd.Series(rows, dtype=object),
    "pandas python": lambda rows: pd.Series(rows, dtype="string[python]"),
    "pandas arrow": lambda rows: pd.Series(rows, dtype="string[pyarrow]"),
    "pandas ArrowDtype": lambda rows: pd.Series(rows, dtype=pd.ArrowDtype(pa.string())),
    "pandas category": lambda rows: pd.Series(rows, dtype="category"),
    "polars": lambda rows: pl.Series(rows, dtype=pl.String),
    "polars category": lambda rows: pl.Series(rows, dtype=pl.Categorical),
    "arrow": lambda rows: pa.array(rows, pa.string()),
    "arrow large": lambda rows: pa.array(rows, pa.large_string()),
    "arrow view": lambda rows: pa.array(rows, pa.string_view()),
    "arrow slice": lambda rows: pa.array([None, "x", *rows], pa.string())[2:],
    "arrow chunks": lambda rows: pa.chunked_array([rows[:1], [], rows[1:]], pa.string()),
}


def as_list(column):
    values = column.to_pylist() if hasattr(column, "to_pylist") else list(column)
    return [None if pd.isna(value) else value for value in values]


def digits(rows):
    return np.array([[0 if cell == "." else int(cell) for cell in row] for row in rows])


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
def test_bad_rows_keep_their_places(make, easy):
    puzzles, solutions = easy
    column = make([None, "oops", "1" * 81, *puzzles])
    result = gridmill.solve(column, threads=3)
    assert type(result.solutions) is type(column)
    assert as_list(result.solutions) == [None, None, None, *solutions]
    assert as_list(result.status) == ["malformed", "malformed", "unsolvable"] + ["unique"] * len(puzzles)
    assert getattr(result.solutions, "type", None) == getattr(column, "type", None)


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
def test_every_job_takes_every_kind(make, easy):
    column, nothing = make([easy[0][0], None]), make([])
    assert as_list(gridmill.count(column).counts) == [1, -1]
    assert as_list(gridmill.check(column, make(easy[1][:2])).passed) == [True, False]
    assert as_list(gridmill.shuffle(column, copies=2).status) == ["ok", "ok", "malformed", "malformed"]
    for job in (gridmill.canon, gridmill.minimize, gridmill.shuffle):
        assert [grid is None for grid in as_list(job(column).puzzles)] == [False, True]
        assert as_list(job(nothing).puzzles) == []


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "u4", "i4", "u8", "i8"])
@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_arrays_keep_their_shape_and_type(dtype, shape, easy):
    puzzles, solutions = (digits(rows[:60]).astype(dtype).reshape(-1, *shape)[::-2] for rows in easy)
    result = gridmill.solve(np.asfortranarray(puzzles))
    assert result.solutions.dtype == puzzles.dtype
    assert np.array_equal(result.solutions, solutions)
    assert (result.status == "unique").all()


@pytest.mark.parametrize("value", [265, 256, -1, -247, 10, 2**32 + 5])
def test_a_value_out_of_range_is_never_wrapped(value):
    puzzles = np.zeros((2, 81), np.int64)
    puzzles[0, 40] = value
    result = gridmill.solve(puzzles)
    assert result.status.tolist() == ["malformed", "multiple"]
    assert not result.solutions[0].any()


def test_a_masked_cell_is_malformed():
    assert gridmill.solve(np.ma.masked_equal(np.eye(1, 81, dtype=int), 1)).status.tolist() == ["malformed"]


def test_one_string_gives_one_result(easy):
    result = gridmill.solve(easy[0][0], first=True)
    assert (result.solutions, result.status) == (easy[1][0], "solved")
    assert gridmill.solve("\ud800").status == "malformed"
    assert gridmill.count(easy[0][0]).counts == 1


def test_pandas_keeps_its_index(easy):
    column = pd.Series(easy[0][:2], index=["b", "a"])
    assert gridmill.solve(column).solutions.to_dict() == {"b": easy[1][0], "a": easy[1][1]}
    assert gridmill.shuffle(column, copies=2).puzzles.index.tolist() == ["b", "b", "a", "a"]


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        (np.zeros((2, 80), int), ValueError, "shape"),
        (np.zeros((9, 9), int), ValueError, "shape"),
        (np.zeros((2, 81)), TypeError, "integers"),
        ([[0] * 81], TypeError, "sequence of list"),
        (pd.Series([4.3e78]), TypeError, "dtype=str"),
        (pd.DataFrame({"puzzle": ["."]}), TypeError, "DataFrame"),
        (pl.Series([1]), TypeError, "strings"),
        (pa.array([1]), TypeError, "strings"),
        (None, TypeError, "NoneType"),
    ],
)
def test_a_wrong_shape_or_type_is_named(puzzles, error, message):
    with pytest.raises(error, match=message):
        gridmill.solve(puzzles)


@pytest.mark.parametrize(
    ("blocked", "column"),
    [
        ("pandas polars pyarrow dask", "['.' * 81]"),
        ("pyarrow", "__import__('pandas').Series(['.' * 81], dtype='string')"),
        ("pyarrow pandas", "__import__('polars').Series(['.' * 81])"),
    ],
)
def test_the_other_libraries_are_optional(blocked, column):
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({blocked.split()}))\n"
        f"import gridmill; print(gridmill.solve({column}).status[0])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "multiple\n"
