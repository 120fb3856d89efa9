"""Every type that pyarrow writes comes out exact in every format, or the run stops and names the column."""

import csv
import json
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyarrow import feather

import gridmill

SMALL = "1..4..1..3..4..3"
MEMBERS = [pa.array([7]), pa.array(["a"])]
NULL_CATEGORY = pa.DictionaryArray.from_arrays(pa.array([1], pa.int8()), pa.array(["a", None]))

# A column of one value, and that value in JSON.
VALUES = [
    (pa.array([None]), "null"),
    (pa.array([True]), "true"),
    (pa.array([-(2**63)]), "-9223372036854775808"),
    (pa.array([2**64 - 1], pa.uint64()), "18446744073709551615"),
    (pa.array(np.array([1.5], np.float16)), "1.5"),
    (pa.array([float("inf")], pa.float32()), "Infinity"),
    (pa.array([float("-inf")]), "-Infinity"),
    (pa.array([float("nan")]), "NaN"),
    (pa.array([0.1 + 0.2]), "0.30000000000000004"),
    (pa.array([Decimal("-1.50")], pa.decimal32(5, 2)), "-1.50"),
    (pa.array([Decimal("0.05")], pa.decimal64(12, 2)), "0.05"),
    (pa.array([Decimal("1200")], pa.decimal128(5, -2)), "1200"),
    (pa.array([Decimal("1" * 45 + ".25")], pa.decimal256(50, 2)), "1" * 45 + ".25"),
    *((pa.array(["é\n"], kind), '"é\\n"') for kind in [pa.string(), pa.large_string(), pa.string_view()]),
    *((pa.array([b"ab"], kind), '"ab"') for kind in [pa.binary(), pa.binary_view(), pa.binary(2)]),
    (pa.array([b"\xff\0"], pa.large_binary()), '"\\\\xff00"'),
    (pa.array([5], pa.timestamp("s")), '"1970-01-01T00:00:05"'),
    (pa.array([5], pa.timestamp("s", "Asia/Seoul")), '"1970-01-01T00:00:05Z"'),
    (pa.array([5], pa.timestamp("ns", "UTC")), '"1970-01-01T00:00:00.000000005Z"'),
    (pa.array([5], pa.timestamp("s")).dictionary_encode(), '"1970-01-01T00:00:05"'),
    (pa.array([5], pa.date32()), '"1970-01-06"'),
    (pa.array([86_400_000], pa.date64()), '"1970-01-02"'),
    (pa.array([5], pa.time32("s")), '"00:00:05"'),
    (pa.array([5], pa.time64("ns")), '"00:00:00.000000005"'),
    (pa.array([5], pa.duration("s")), '"PT5S"'),
    (pa.array([5], pa.duration("ns")), '"PT0.000000005S"'),
    (pa.array([(14, 3, 0)], pa.month_day_nano_interval()), '"14 mons 3 days"'),
    (pa.array([[1, None]], pa.large_list(pa.int8())), "[1,null]"),
    (pa.array([[1, 2]], pa.list_view(pa.int8())), "[1,2]"),
    (pa.array([[1, 2]], pa.list_(pa.int8(), 2)), "[1,2]"),
    (pa.array([{}], pa.struct([])), "{}"),
    (pa.array([[(1, "a")]], pa.map_(pa.int32(), pa.string())), '{"1":"a"}'),
    (pa.array(["a"]).dictionary_encode(), '"a"'),
    (pa.array([True]).dictionary_encode(), "true"),
    (pa.array([Decimal("1.5")]).dictionary_encode(), "1.5"),
    (pa.array([b""], pa.binary(0)), '""'),
    (NULL_CATEGORY, "null"),
    (pa.RunEndEncodedArray.from_arrays([1], ["a"]), '"a"'),
    (pa.UnionArray.from_sparse(pa.array([1], pa.int8()), MEMBERS), '"a"'),
    (pa.UnionArray.from_dense(pa.array([0], pa.int8()), pa.array([0], pa.int32()), MEMBERS), "7"),
]


def nested(column, text):
    """The value inside a list inside a struct."""
    lists = pa.ListArray.from_arrays([0, 1], column)
    return pa.StructArray.from_arrays([lists], ["a"]), f'{{"a":[{text}]}}'


CASES = [pytest.param(*case, id=str(case[0].type)) for case in VALUES + [nested(*case) for case in VALUES]]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(column, name="in.arrow"):
    table = pa.table({"puzzle": [SMALL], "x": column})
    (feather.write_feather if name.endswith(".arrow") else pq.write_table)(table, name)
    return name


def as_json(name):
    gridmill.convert(name, "out.jsonl")
    return Path("out.jsonl").read_text("utf-8").split('"x":', 1)[1].removesuffix("}\n")


@pytest.mark.parametrize(("column", "text"), CASES)
def test_a_value_is_exact_in_text(column, text):
    plain = None if text == "null" else json.loads(text) if text.startswith('"') else text
    assert as_json(write(column)) == text
    assert gridmill.read("in.arrow").fields["x"] == [plain]
    gridmill.convert("in.arrow", "out.csv")
    with open("out.csv", encoding="utf-8", newline="") as table:
        assert next(csv.DictReader(table))["x"] == (plain or "")


@pytest.mark.parametrize("target", ["out.parquet", "out.arrow"])
@pytest.mark.parametrize(("column", "text"), CASES)
def test_a_value_comes_back_from_a_typed_format(column, text, target):
    gridmill.convert(write(column), target)
    assert as_json(target) == text


@pytest.mark.parametrize(("column", "text"), CASES)
def test_pyarrow_reads_gridmill_s_parquet_as_it_reads_its_own(column, text):
    try:
        own = pq.read_table(write(column, "in.parquet"))["x"]
    except (pa.ArrowException, OSError):
        pytest.skip("pyarrow cannot put this type into Parquet")
    assert as_json("in.parquet") == text
    for source in ["in.parquet", write(column)]:
        gridmill.convert(source, "out.parquet")
        assert repr(pq.read_table("out.parquet")["x"].to_pylist()) == repr(own.to_pylist()), source


@pytest.mark.parametrize(
    ("column", "target"),
    [
        (pa.array([2**62], pa.timestamp("ms")), "out.csv"),
        (pa.array([[2**62]], pa.list_(pa.timestamp("ms", "UTC"))), "out.jsonl"),
        (pa.array([2**62], pa.duration("s")), "out.csv"),
        (pa.array([2**31 - 1], pa.date32()), "out.csv"),
        (pa.array([2**62], pa.timestamp("s")), "out.parquet"),
        (pa.array([(1, 2, 3)], pa.month_day_nano_interval()), "out.parquet"),
    ],
)
def test_a_value_that_a_format_cannot_hold_stops_the_run(column, target):
    with pytest.raises(ValueError, match=r"in\.arrow:1: column 'x' cannot be written exactly"):
        gridmill.convert(write(column), target)


@pytest.mark.parametrize("with_filename", [False, True])
def test_a_value_with_no_text_does_not_stop_a_run_to_parquet(with_filename):
    column = pa.array([[2**62]], pa.list_(pa.timestamp("ms")))
    gridmill.convert(write(column, "in.parquet"), "out.parquet", with_filename=with_filename)
    assert pq.read_table("out.parquet")["x"].equals(pq.read_table("in.parquet")["x"])


def test_an_interval_from_duckdb_keeps_its_months():
    row = f"select '{SMALL}' as puzzle, [interval '14 months 3 days 2 hours'] as x"
    duckdb.sql(f"copy ({row}) to 'in.parquet'")
    assert as_json("in.parquet") == '["14 mons 3 days 2 hours"]'
    gridmill.convert("in.parquet", "out.parquet")
    assert duckdb.sql("select x::text from 'out.parquet'").fetchall() == [
        ("['1 year 2 months 3 days 02:00:00']",)
    ]


def test_a_binary_puzzle_is_written_as_its_text():
    feather.write_feather(pa.table({"puzzle": [SMALL.encode()]}), "in.arrow")
    gridmill.convert("in.arrow", "out.csv")
    assert Path("out.csv").read_text() == f"puzzle\n{SMALL}\n"


def test_a_tensor_is_read_in_the_order_of_its_permutation():
    stored = gridmill.to_array([SMALL]).reshape(4, 4).T.flatten().tolist()
    kind = pa.fixed_shape_tensor(pa.uint8(), [4, 4], permutation=[1, 0])
    tensors = pa.ExtensionArray.from_storage(kind, pa.array([stored], pa.list_(pa.uint8(), 16)))
    pq.write_table(pa.table({"puzzle": tensors}), "in.parquet")
    gridmill.convert("in.parquet", "out.arrow")
    written = feather.read_table("out.arrow")["puzzle"].combine_chunks()
    assert np.array_equal(written.to_numpy_ndarray(), tensors.to_numpy_ndarray())
    assert gridmill.read("in.parquet").puzzles == [SMALL]
    assert gridmill.to_text(tensors) == [SMALL]


def test_convert_does_not_overwrite_a_file_of_its_source_folder():
    Path("data").mkdir()
    for name in ["a.txt", "b.txt"]:
        Path("data", name).write_text(SMALL)
    for source in ["data", "data/*.txt"]:
        with pytest.raises(ValueError, match="also an input"):
            gridmill.convert(source, "data/a.txt")


def test_convert_keeps_the_mode_and_the_link_of_its_target() -> None:
    Path("in.txt").write_text(SMALL)
    Path("real.txt").write_text("old")
    Path("real.txt").chmod(0o600)
    Path("link.txt").symlink_to("real.txt")
    gridmill.convert("in.txt", "link.txt")
    assert Path("real.txt").read_text().strip() == SMALL
    assert Path("real.txt").stat().st_mode & 0o777 == 0o600


def test_a_failed_convert_leaves_its_target_and_no_draft() -> None:
    Path("in.csv").write_text(f"puzzle\n{SMALL}\n")
    Path("out.txt").write_text("old")
    with pytest.raises(ValueError, match="no column"):
        gridmill.convert("in.csv", "out.txt", column="missing")
    assert Path("out.txt").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.txt"]
