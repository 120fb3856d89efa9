"""The command reads the files that other tools write, and they read its own."""

import datetime
import decimal
import json
import zipfile

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROWS = 600


@pytest.fixture(scope="module")
def grids(easy):
    return easy[0][:ROWS], easy[1][:ROWS]


def cells(grid):
    return [0 if cell == "." else int(cell) for cell in grid]


def nested(grid):
    return np.reshape(cells(grid), (9, 9)).tolist()


SPELLINGS = {
    "text": (pa.string(), str),
    "large text": (pa.large_string(), str),
    "dictionary": (pa.dictionary(pa.int32(), pa.string()), str),
    "binary": (pa.binary(), str.encode),
    "list": (pa.list_(pa.int64()), cells),
    "large list": (pa.large_list(pa.uint8()), cells),
    "fixed list": (pa.list_(pa.int8(), 81), cells),
    "floats": (pa.list_(pa.float32()), cells),
    "nested": (pa.list_(pa.list_(pa.int32())), nested),
    "null blanks": (pa.list_(pa.int16()), lambda grid: [cell or None for cell in cells(grid)]),
    "rows of text": (pa.list_(pa.string()), lambda grid: [grid[at : at + 9] for at in range(0, 81, 9)]),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_column_type_is_solved_and_shuffled_in_its_type(command, grids, tmp_path, spelling):
    kind, spell = SPELLINGS[spelling]
    columns = [pa.array([spell(grid) for grid in column], kind) for column in grids]
    source, shuffled = tmp_path / "in.parquet", tmp_path / "out.parquet"
    pq.write_table(pa.table(columns[::-1], names=["answer", "question"]), source, row_group_size=250)
    assert command(f"solve {source} --to lines") == grids[1]

    command(f"shuffle {source} --seed 1 --copies 2 -o {shuffled}")
    assert pq.read_schema(shuffled).types == pq.read_schema(source).types
    assert command(f"dedup --exact {shuffled} --to lines") == command("shuffle --seed 1 --copies 2", grids[0])
    assert command(f"check {shuffled} --to lines") == []


@pytest.mark.parametrize("codec", ["snappy", "zstd", "gzip", "lz4"])
def test_files_of_pyarrow_polars_and_duckdb(command, grids, tmp_path, codec):
    table = pa.table({"id": range(ROWS), "puzzle": grids[0]})
    path = tmp_path / "in.parquet"
    for write in (
        lambda: pq.write_table(table, path, compression=codec),
        lambda: pl.from_arrow(table).write_parquet(path, compression=codec),
        lambda: duckdb.from_arrow(table).write_parquet(str(path), compression=codec),
    ):
        write()
        assert command(f"solve {path} --to lines") == grids[1]


def test_brotli_pages(command, grids, tmp_path):
    pq.write_table(pa.table({"puzzle": grids[0]}), tmp_path / "in.parquet", compression="brotli")
    assert command(f"solve {tmp_path}/in.parquet --to lines") == grids[1]


def test_other_columns_keep_their_types_and_values(command, grids, tmp_path):
    moment = datetime.datetime(2024, 5, 6, 7, 8, tzinfo=datetime.timezone.utc)
    table = pa.table(
        {
            "when": [moment, None],
            "puzzle": [grids[0][0], None],
            "price": [decimal.Decimal("1.50"), None],
            "meta": [{"tags": ["a", 'b"'], "n": 1}, None],
            "status": [True, False],
        }
    )
    source, solved = tmp_path / "in.parquet", tmp_path / "out.parquet"
    pq.write_table(table, source)
    command(f"solve {source} -o {solved}")
    assert pq.read_table(solved).select(table.column_names) == table
    added = [(grids[1][0], "unique"), (None, "malformed")]
    assert pl.read_parquet(solved).select("solution", "gridmill_status").rows() == added
    assert duckdb.sql(f"select solution, gridmill_status from '{solved}'").fetchall() == added

    first = json.loads(command(f"solve {source} --to jsonl")[0])
    assert [first[key] for key in ("meta", "price", "input_status")] == [
        {"tags": ["a", 'b"'], "n": 1},
        1.5,
        True,
    ]
    assert command(f"solve {source}")[2] == ",,,,false,,malformed"


def test_shards_split_by_rows(command, grids, tmp_path):
    path = tmp_path / "in.parquet"
    pq.write_table(pa.table({"puzzle": grids[0]}), path, row_group_size=100)
    shards = [command(f"minimize {path} --seed 1 --to lines --shard {number}/4") for number in range(1, 5)]
    assert [len(shard) for shard in shards] == [150] * 4
    assert [line for shard in shards for line in shard] == command("minimize --seed 1", grids[0])


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "values", "table"])
def test_json_from_pandas(command, grids, tmp_path, orient):
    path = tmp_path / "in.json"
    pd.DataFrame({"level": 3, "solution": grids[1], "quiz": grids[0]}).to_json(path, orient=orient)
    assert command(f"solve {path} --to lines") == grids[1]


def test_numpy_files(command, grids, tmp_path):
    puzzles, solutions = (np.array([nested(grid) for grid in column]) for column in grids)
    np.save(tmp_path / "in.npy", np.asfortranarray(puzzles.astype(">f4")))
    command(f"solve {tmp_path}/in.npy -o {tmp_path}/out.npy")
    np.testing.assert_array_equal(
        np.load(tmp_path / "out.npy"), solutions.reshape(-1, 81).astype("u1"), strict=True
    )

    np.savez_compressed(tmp_path / "in.npz", x=puzzles + 1, y=solutions + 1, name=np.array(["é,"] * ROWS))
    rows = command(f"check {tmp_path}/in.npz --token-offset 1 --all --to jsonl")
    assert {(row["valid"], row["name"]) for row in map(json.loads, rows)} == {(True, "é,")}


def test_a_zip_member_in_deflate64(command, grids, tmp_path):
    # Deflate data with no longest match is Deflate64 too, so only the method's number has to change.
    path = tmp_path / "in.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "\n".join(grids[0]))
    data = bytearray(path.read_bytes())
    data[8] = data[data.rindex(b"PK\x01\x02") + 10] = 9
    path.write_bytes(data)
    assert command(f"solve {path}") == grids[1]
