"""From Parquet to Parquet, the columns that gridmill does not use keep their types and values."""

import datetime
import decimal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import gridmill

PUZZLES = gridmill.generate(3, seed=1, clues=40).puzzles
LEVELS = pa.array(["easy", "unused", "medium", "hard"])
TIME = datetime.datetime(2024, 2, 29, 1, 2, 3)
NUMBERS = [pa.int8(), pa.int16(), pa.int32(), pa.int64(), pa.uint8(), pa.uint16(), pa.uint32(), pa.uint64()]

COLUMNS = [
    *(pa.array([1, None, 127], kind) for kind in [*NUMBERS, pa.float32(), pa.float64()]),
    pa.array(np.array([1.5, 0, np.inf], np.float16)),
    pa.array([None] * 3),
    pa.array([True, None, False]),
    *(pa.array(["é", None, ""], kind) for kind in [pa.string(), pa.large_string(), pa.string_view()]),
    *(pa.array([b"\xff\0", None, b"ab"], kind) for kind in [pa.binary(), pa.large_binary(), pa.binary(2)]),
    *(
        pa.array([TIME, None, TIME], pa.timestamp(unit, zone))
        for unit in ["s", "ms", "us", "ns"]
        for zone in [None, "Asia/Seoul"]
    ),
    *(pa.array([TIME.date(), None, TIME.date()], kind) for kind in [pa.date32(), pa.date64()]),
    *(
        pa.array([TIME.time(), None, TIME.time()], kind)
        for kind in [pa.time32("s"), pa.time32("ms"), pa.time64("ns")]
    ),
    pa.array([1, None, -5], pa.duration("ms")),
    *(
        pa.array([decimal.Decimal("1.50"), None, decimal.Decimal("-2")], kind)
        for kind in [pa.decimal128(5, 2), pa.decimal256(50, 2)]
    ),
    *(
        pa.array([[1, None], [3, 4], [5, 6]], kind)
        for kind in [pa.list_(pa.int8()), pa.large_list(pa.int8()), pa.list_(pa.int8(), 2)]
    ),
    pa.array([{"a": 1, "b": ["x"]}, None, {"a": None, "b": []}]),
    pa.array([[("k", 1)], None, []], pa.map_(pa.string(), pa.int8())),
    *(
        pa.DictionaryArray.from_arrays(pa.array([3, None, 0], pa.int8()), LEVELS, ordered=ordered)
        for ordered in [True, False]
    ),
    pa.array([7, None, 7]).dictionary_encode(),
    pa.array([b"0123456789abcdef", None, bytes(16)], pa.binary(16)).cast(pa.uuid()),
    pa.array(['{"a": 1}', None, "2"], pa.json_()),
]


def through(folder, job, **options):
    source, target = folder / "in.parquet", folder / "out.parquet"
    subprocess.run(
        [Path(sys.executable).with_name("gridmill"), *job.split(), source, "-qo", target], check=True
    )
    return pq.read_table(source, **options), pq.read_table(target, **options)


@pytest.mark.parametrize("job", ["solve", "shuffle --seed 1"])
def test_every_type_passes_through(tmp_path, job):
    names = [f"{number} {column.type}" for number, column in enumerate(COLUMNS)]
    pq.write_table(pa.table([pa.array(PUZZLES), *COLUMNS], ["puzzle", *names]), tmp_path / "in.parquet")
    before, after = through(tmp_path, job)
    assert [name for name in names if not after[name].equals(before[name])] == []


@pytest.mark.parametrize("index", [range(1000, 1012, 2), pd.RangeIndex(6, name="n"), list("abcdef")])
def test_a_frame_keeps_its_index_and_the_order_of_its_categories(tmp_path, index):
    levels = pd.Categorical(["hard", None, "easy"] * 2, ["easy", "medium", "hard"], ordered=True)
    frame = pd.DataFrame({"puzzle": [PUZZLES[0], *PUZZLES, *PUZZLES[:2]], "level": levels}, index)
    frame.to_parquet(tmp_path / "in.parquet", row_group_size=2)
    _, after = through(tmp_path, "dedup")
    pd.testing.assert_frame_equal(after.to_pandas(), frame.iloc[[0, 2, 3]])


def test_many_categories_and_rows_pass_through(tmp_path):
    names = pd.Categorical([None if row % 7 == 0 else f"n{row % 5000}" for row in range(60_000)])
    pd.DataFrame({"puzzle": PUZZLES * 20_000, "name": names}).to_parquet(tmp_path / "in.parquet")
    before, after = through(tmp_path, "solve")
    assert after["name"].to_pylist() == before["name"].to_pylist()


def test_a_far_date_from_spark_does_not_wrap(tmp_path):
    when = pa.array([datetime.datetime(9999, 12, 31)] * 3, pa.timestamp("us"))
    table = pa.table({"puzzle": PUZZLES, "when": when})
    pq.write_table(table, tmp_path / "in.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    assert through(tmp_path, "solve")[1]["when"].to_pylist() == when.to_pylist()


def test_labels_that_differ_from_the_solutions_in_one_row_keep_their_values(command, easy, tmp_path):
    puzzles, solutions = easy
    labels = [*solutions[:3000], solutions[0], *solutions[3001:]]
    rows = map(",".join, zip(puzzles, labels, strict=True))
    command(f"solve -o {tmp_path / 'out.parquet'}", ["puzzle,label", *rows])
    table = pq.read_table(tmp_path / "out.parquet")
    assert table["label"].to_pylist() == labels
    assert table["solution"].to_pylist() == solutions
