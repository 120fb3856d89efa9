"""Every kind of container goes in, and the same kind comes out."""

import io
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
    "pandas array": lambda rows: pd.array(rows, dtype="string[pyarrow]"),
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


def test_a_masked_cell_is_a_blank(easy):
    masked = np.ma.masked_array(digits(easy[1][:3]), digits(easy[0][:3]) == 0)
    for puzzles in (masked, list(masked), pd.Series(list(masked))):
        assert gridmill.to_text(puzzles) == easy[0][:3]
    assert gridmill.to_text(masked + 1, token_offset=1) == easy[0][:3]
    assert gridmill.to_text(list(masked[0].reshape(9, 9))) == easy[0][0]


def test_tokens_that_outgrow_their_type_are_refused():
    with pytest.raises(ValueError, match="does not fit in int8"):
        gridmill.solve(np.full((1, 81), 120, np.int8), token_offset=120)


def test_series_with_different_indexes_are_not_paired(easy):
    puzzles, solutions = (pd.Series(rows[:3]) for rows in easy)
    for job in (gridmill.check, gridmill.shuffle):
        with pytest.raises(ValueError, match="different indexes"):
            job(puzzles, solutions[::-1])
    with pytest.raises(ValueError, match="different indexes"):
        gridmill.check(puzzles, solutions, group_by=solutions[::-1])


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
        (np.zeros((18, 9), int), ValueError, "shape"),
        (np.zeros((2, 81)), TypeError, "integers"),
        ([{}], TypeError, "sequence of dict"),
        ([4.3e78], TypeError, "dtype=str"),
        (pl.Series([4.3e78]), TypeError, "dtype=str"),
        (pa.array([4.3e78]), TypeError, "dtype=str"),
        (np.eye(2, 81, dtype=int) * 9 + 1, ValueError, "token_offset"),
        (["Solve this: " + "1" * 81], ValueError, "extract"),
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


def lists(rows, shape=(81,)):
    return [None if row is None else digits([row]).reshape(shape).tolist() for row in rows]


LISTS = {
    "flat": (list, (81,)),
    "nested": (list, (9, 9)),
    "pandas": (pd.Series, (81,)),
    "polars": (pl.Series, (81,)),
    "polars nested": (pl.Series, (9, 9)),
    "arrow": (pa.array, (81,)),
    "arrow nested": (pa.array, (9, 9)),
    "arrow fixed": (lambda rows: pa.array([rows[0], *rows], pa.list_(pa.int8(), 81))[1:], (81,)),
}


@pytest.mark.parametrize(("make", "shape"), LISTS.values(), ids=LISTS)
@pytest.mark.parametrize("missing", [[], [None]])
def test_lists_of_numbers_come_back_as_such(make, shape, missing, easy):
    puzzles, solutions = (lists([*rows[:9], *missing], shape) for rows in easy)
    solved = gridmill.solve(make(puzzles)).solutions
    assert type(solved) is type(make(puzzles))
    assert getattr(solved, "to_pylist", getattr(solved, "to_list", lambda: solved))() == solutions


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_a_single_grid_gives_a_single_result(shape, easy):
    puzzle, solution = (digits(rows[:1]).reshape(shape) for rows in easy)
    assert np.array_equal(gridmill.solve(puzzle).solutions, solution)
    assert gridmill.solve(puzzle.tolist()).solutions == solution.tolist()
    assert gridmill.check(puzzle, solution).valid is True
    assert gridmill.shuffle(puzzle, solution, copies=2).solutions.shape == (2, *shape)


@pytest.mark.parametrize("protocol", [["__array__"], ["__dlpack__", "__dlpack_device__"]])
def test_tensors(protocol, easy):
    puzzles, solutions = (digits(rows[:3]) for rows in easy)

    def forwarded(name):
        return lambda _, *arguments, **keywords: getattr(puzzles, name)(*arguments, **keywords)

    tensor = type("Tensor", (), {name: forwarded(name) for name in protocol})()
    assert np.array_equal(gridmill.solve(tensor).solutions, solutions)


def test_integers_get_their_leading_zeros_back(easy):
    text = "puzzle\n" + "\n".join(easy[0][:50]).replace(".", "0")
    integers = pd.Series([int(row) for row in text.split()[1:]], dtype=object)
    for column in (integers, pd.read_csv(io.StringIO(text))["puzzle"], integers.tolist()):
        assert as_list(gridmill.solve(column).solutions) == easy[1][:50]
        assert gridmill.check(column, [int(row) for row in easy[1][:50]]).valid_answer_share == 1
    for make in (pd.Series, pl.Series, pa.array):
        assert as_list(gridmill.solve(make([140432014020000])).solutions) == ["2143432114323214"]


@pytest.mark.parametrize(
    "column",
    [pl.Series([None, None]), pa.nulls(2), [pd.NA, np.nan], pd.Series([pd.NA] * 2), pd.Series([np.nan] * 2)],
)
def test_a_column_of_nulls_is_malformed(column):
    result = gridmill.solve(column)
    assert as_list(result.status) == ["malformed"] * 2
    assert result.errors == {0: "the puzzle is missing", 1: "the puzzle is missing"}


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
def test_ratings_and_kept_rows_in_every_kind(make, easy):
    column = make([easy[0][0], None, easy[0][0]])
    assert as_list(gridmill.rate(column, max=1.0).er) == [None] * 3
    assert as_list(gridmill.rate(column, max=1.0).technique) == ["above_max", None, "above_max"]
    assert as_list(gridmill.dedup(column).puzzles) == [easy[0][0], None]


@pytest.mark.parametrize("column", [list, pd.Series, pl.Series, pa.array, digits])
def test_a_large_result_has_a_short_repr(column, easy):
    assert len(repr(gridmill.check(column(easy[0]), easy[1]))) < 600
    assert len(repr(gridmill.solve(column(easy[0])))) < 600


@pytest.mark.parametrize("wrap", [list, pd.Series, pl.Series, pa.array])
@pytest.mark.parametrize("as_numbers", [False, True])
def test_sizes_may_be_mixed(wrap, as_numbers):
    made = [gridmill.generate(2, seed=1, size=size) for size in (4, 9, 6)]

    def spelt(grids):
        return [[int(cell) for cell in grid.replace(".", "0")] if as_numbers else grid for grid in grids]

    solutions = gridmill.solve(wrap([*spelt(grid for each in made for grid in each.puzzles), None])).solutions
    found = (
        solutions.to_pylist()
        if wrap is pa.array
        else solutions.to_list()
        if hasattr(solutions, "to_list")
        else solutions
    )
    assert found[:6] == spelt(grid for each in made for grid in each.solutions)
    assert pd.isna(found[6])


def test_another_size_further_down_needs_the_keyword():
    puzzles = gridmill.generate(120, seed=1, clues=50).puzzles + gridmill.generate(1, seed=1, size=4).puzzles
    assert gridmill.solve(puzzles).errors == {120: 'this looks like a 4x4 puzzle; pass size="any"'}
    assert gridmill.solve(puzzles, size="any").status[120] == "unique"
    with pytest.raises(ValueError, match="mixed sizes"):
        gridmill.to_array(puzzles, size="any")
