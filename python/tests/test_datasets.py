"""Whole datasets: other tools read what gridmill writes, and gridmill reads what they write."""

import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import datasets
import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.feather as feather
import pyarrow.parquet as pq
import pytest

import gridmill


@pytest.fixture
def table(easy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    puzzles, solutions = (column[:300] for column in easy)
    levels = ["easy"] * 200 + ["very hard"] * 100
    return pa.table(
        {"id": range(300), "puzzle": puzzles, "solution": solutions, "level": levels, "year": [2020] * 300}
    )


def test_a_folder_that_pyarrow_partitioned_is_read_as_duckdb_reads_it(table, command):
    pq.write_to_dataset(table, "data", partition_cols=["level", "year"])
    command("convert data -o all.parquet")
    assert pq.read_table("all.parquet") == table
    assert duckdb.sql("from 'all.parquet'").fetchall() == duckdb.sql("from 'data/**/*.parquet'").fetchall()
    assert gridmill.read("data").fields["level"] == table["level"].to_pylist()
    assert len(gridmill.read("data/level=e*").puzzles) == 200
    assert gridmill.dedup(table["puzzle"], against="data/**/*.parquet").rows.tolist() == []
    with pytest.raises(FileNotFoundError):
        gridmill.read("data/*.csv")


def test_parts_are_read_back_in_order(table, command):
    pq.write_table(table, "in.parquet")
    command("convert in.parquet --to parquet -o parts/ --rows-per-file 128")
    assert pq.read_table("parts") == table
    assert [pq.read_metadata(f"parts/part-00000{part}.parquet").num_rows for part in range(3)] == [
        128,
        128,
        44,
    ]


@pytest.mark.parametrize("compression", ["uncompressed", "lz4", "zstd"])
def test_feather_goes_in_and_out(table, command, compression):
    feather.write_feather(table, "in.feather", compression=compression, chunksize=7)
    command("convert in.feather -o out.arrow")
    command("convert in.feather -o out.arrows")
    assert feather.read_table("out.arrow") == table
    assert pa.ipc.open_stream("out.arrows").read_all() == table


def test_views_and_categories_keep_their_values(table, command):
    frame = pl.from_arrow(table).with_columns(pl.col("level").cast(pl.Categorical))
    frame.write_ipc("in.arrow")
    command("solve in.arrow -o out.arrow")
    assert pl.read_ipc("out.arrow").select(frame.columns).rows() == frame.rows()


def test_what_hugging_face_saved_is_read(table):
    datasets.Dataset(table).save_to_disk("saved", num_shards=3)
    datasets.load_from_disk("saved").map(lambda row: row)
    assert gridmill.read("saved").solutions == table["solution"].to_pylist()


def test_columns_merge_into_types_that_hold_them_all(table, command):
    pq.write_table(table.slice(0, 1).cast(table.schema.set(0, pa.field("id", pa.int8()))), "a.parquet")
    other = {"ID": [0.5], "board": table["puzzle"][:1], "year": ["old"], "tags": [[1]]}
    pq.write_table(pa.table(other), "b.parquet")
    command("convert a.parquet b.parquet -o out.parquet")
    merged = pq.read_table("out.parquet").to_pydict()
    assert (merged["id"], merged["year"], merged["tags"]) == ([0, 0.5], ["2020", "old"], [None, [1]])
    assert merged["puzzle"] == table["puzzle"][:1].to_pylist() * 2
    assert merged["solution"][1] is None


def test_convert_gives_json_its_types_and_numpy_its_arrays(table, tmp_path):
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in table.to_pylist()))
    assert gridmill.convert("in.jsonl", "out.parquet") == 300
    assert pq.read_table("out.parquet") == table
    gridmill.convert(["out.parquet"], "out.npz")
    assert gridmill.to_text(np.load("out.npz")["solution"]) == table["solution"].to_pylist()
    with pytest.raises(ValueError, match="also an input"):
        gridmill.convert("in.jsonl", "in.jsonl")
    with pytest.raises(FileNotFoundError):
        gridmill.convert("missing.csv", "out.csv")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.npz", "out.parquet"]


def test_split_agrees_with_the_command(easy, command):
    puzzles = [*easy[0][:200], "oops"]
    sides = [
        line.split()[-1] for line in command("split --seed 3 --shares a=0.5,b=0.5 --by solution", puzzles)
    ]
    assert gridmill.split(puzzles, {"a": 0.5, "b": 0.5}, seed=3, by="solution").split == sides


def test_describe_takes_columns_or_files(table):
    pq.write_table(table, "in.parquet")
    found = gridmill.describe(table["puzzle"], table["solution"], sample=10)
    assert found == gridmill.describe("in.parquet", sample=10)
    assert (found.distinct, found.valid_answers, sum(found.clues.values())) == (300, 300, 300)
    assert found.to_pandas().query("figure == 'ratings'")["count"].sum() == 10


def test_shuffle_keeps_the_original(easy):
    puzzles = gridmill.to_text(easy[0][:3])
    assert gridmill.shuffle(puzzles, copies=2, keep_original=True, seed=1).puzzles[::3] == puzzles


@pytest.mark.parametrize("kind", [list, np.array, pa.array, pl.Series])
def test_a_result_becomes_a_data_frame(easy, kind):
    frame = gridmill.solve(kind([easy[0][0], "oops"])).to_pandas()
    assert list(frame) == ["solution", "status", "error"]
    assert (frame["solution"][0], frame["status"][1]) == (easy[1][0], "malformed")


def test_every_result_has_a_frame_with_its_rows(easy):
    made = gridmill.generate(2, seed=1, kind="numpy", rating=(1, 3))
    assert list(made.to_pandas())[:4] == ["puzzle", "status", "solution", "er"]
    for job in (gridmill.count, gridmill.check, gridmill.explain, gridmill.split, gridmill.dedup):
        assert len(job(made.puzzles).to_pandas()) == 2
        assert len(job(easy[0][0]).to_pandas()) == 1


def assert_has_groups_for_training(folder, originals):
    """Each group is one original puzzle with its copies, in tokens, and each row is a puzzle of its own."""
    arrays = {path.stem.removeprefix("all__"): np.load(path) for path in folder.glob("all__*.npy")}
    inputs, bounds = arrays["inputs"], arrays["group_indices"]
    assert json.loads((folder / "dataset.json").read_text())["total_groups"] == len(bounds) - 1 == originals
    assert gridmill.check(inputs, arrays["labels"], token_offset=1).valid_answer_share == 1
    assert gridmill.dedup(inputs, token_offset=1).rows.tolist() == bounds[:-1].tolist()
    assert arrays["puzzle_indices"].tolist() == list(range(bounds[-1] + 1))
    assert arrays["puzzle_identifiers"].tolist() == [0] * len(inputs)


def test_the_guide_s_queries_and_its_script_run_on_its_sets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    guide = (Path(__file__).parents[2] / "docs/datasets.md").read_text()
    commands, queries, script = (
        "".join(re.findall(f"```{kind}\n(.*?)```", guide, re.DOTALL)) for kind in ("sh", "sql", "python")
    )
    subprocess.run(["bash", "-ec", commands], check=True, capture_output=True)
    exec(script, {})
    assert_has_groups_for_training(Path("sudoku-hrm/train"), pq.read_metadata("train.parquet").num_rows)
    assert_has_groups_for_training(Path("sudoku-hrm/test"), pq.read_metadata("sets/test.parquet").num_rows)
    duckdb.sql(queries)
    assert pq.read_metadata("sample.parquet").num_rows == 100
    assert pq.read_table("by-clues.parquet")["filename"][0].as_py() == "downloads/second.jsonl"
