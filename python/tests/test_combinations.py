"""Records with known rules, labels, replies and awkward values go through random formats, jobs and folders.

Each comes out whole or the run fails, and Python and Dask give the command's results.
"""

import csv
import json
import random
import subprocess
import sysconfig
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyarrow import feather

import gridmill
import gridmill.dask

ROUNDS = 120
PROGRAM = Path(sysconfig.get_path("scripts"), "gridmill")
INPUTS = ["csv", "tsv", "jsonl", "json", "parquet", "arrow"]
OUTPUTS = [*INPUTS, "txt"]
JOBS = [
    "convert",
    "solve",
    "count",
    "check --all --answer solution",
    "score",
    "dedup --exact",
    "split --exact --seed 1",
]
NOTES = ['say "hi", twice', "two\nlines", "naïve ✓", " padded ", "007", "tab\there"]
SERIALS = [2**53 + 1, -(2**63), 0, 7]


def run(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments), "-q"], capture_output=True, text=True)


def objects(*arguments):
    ran = run(*arguments, "--to", "jsonl")
    return ran.returncode, [json.loads(line) for line in ran.stdout.splitlines()]


@pytest.fixture(scope="module")
def pools():
    """Sound 6x6 puzzles under each kind of rule. Without their rules, the variants have other solutions."""

    def made(seed, *flags):
        return objects("generate", "-n", 130, "--size", 6, "--seed", seed, *flags)[1]

    kinds = ["diagonal", "killer", "jigsaw", "killer,diagonal"]
    return [made(0), *(made(seed, "--rules", rules) for seed, rules in enumerate(kinds, 1))]


def draw_records(dice, pools):
    """Up to three kinds of record, one after another. Half the time, the second starts after the sample."""
    records = []
    for index, pool in enumerate(dice.sample(pools, dice.randint(1, 3))):
        count = 110 if index == 0 and dice.random() < 0.5 else dice.randint(2, 9)
        for made in dice.sample(pool, count):
            is_right = dice.random() < 0.5
            classic = gridmill.solve(made["puzzle"], smallest=True).solutions
            wrong = classic if classic and classic != made["solution"] else "I give up."
            records.append(
                made
                | {"response": f"<think>{made['solution']}</think>{made['solution'] if is_right else wrong}"}
                | {"key": f"r{len(records)}", "note": dice.choice(NOTES), "serial": dice.choice(SERIALS)}
            )
    return records


def is_right(record):
    return record["response"].endswith(record["solution"])


def write(path, records):
    names = list(dict.fromkeys(name for record in records for name in record))
    ending = path.suffix[1:]
    if ending in ("csv", "tsv"):
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, names, delimiter="," if ending == "csv" else "\t")
            writer.writeheader()
            writer.writerows(records)
    elif ending == "jsonl":
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
    elif ending == "json":
        path.write_text(json.dumps(records, indent=1))
    else:
        table = pa.table({name: [record.get(name) for record in records] for name in names})
        (pq.write_table if ending == "parquet" else feather.write_feather)(table, path)


def read(path):
    """Reads an output without gridmill."""
    ending = path.suffix[1:]
    if ending in ("csv", "tsv"):
        with path.open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="," if ending == "csv" else "\t"))
    if ending == "jsonl":
        return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    if ending == "json":
        return json.loads(path.read_text(encoding="utf-8"))
    return (pq.read_table if ending == "parquet" else feather.read_table)(path).to_pylist()


def write_inputs(dice, folder, records):
    """Gives the arguments for one file, for a folder of parts, or for files of several formats."""
    folder.mkdir()
    shape = dice.choice(["file", "folder", "merge"])
    cuts = [] if shape == "file" else sorted({dice.randrange(1, len(records)) for _ in range(2)})
    usual = dice.choice(INPUTS)
    paths = []
    for start, end in zip([0, *cuts], [*cuts, len(records)], strict=True):
        paths.append(folder / f"{len(paths)}.{dice.choice(INPUTS) if shape == 'merge' else usual}")
        write(paths[-1], records[start:end])
    return [folder] if shape == "folder" else paths


def assert_whole(records, job, output):
    if output.suffix != ".txt":
        rows = read(output)
        for name in ("key", "note", "serial", "response"):
            assert [str(row[name]) for row in rows] == [str(record[name]) for record in records]
        if job == "score":
            assert [str(row["valid"]).lower() == "true" for row in rows] == list(map(is_right, records))
    # Lines have no puzzle where a job gives only a solution or a count.
    if output.suffix != ".txt" or job not in ("solve", "count"):
        status, solved = objects("solve", output)
        expected = [record["solution"] for record in records]
        assert status != 0 or [row["solution"] for row in solved] == expected
        return status == 0
    lines = output.read_text().split()
    assert lines == [record["solution"] if job == "solve" else "1" for record in records]
    return True


def assert_python_agrees(records, inputs):
    status, solved = objects("solve", *inputs)
    if status != 0:
        return
    expected = [row["solution"] for row in solved]
    assert gridmill.solve(gridmill.read(inputs, answer="solution").puzzles).solutions == expected
    frame = pd.DataFrame(records, dtype=object).drop(columns="serial")
    by_dask = gridmill.dask.solve(dd.from_pandas(frame, 3)).compute(scheduler="synchronous")
    is_read = by_dask.status != "malformed"
    assert list(by_dask.gridmill_solution[is_read]) == list(pd.Series(expected)[is_read])
    for part in (records[:8], records[-8:]):
        columns = {name: [record.get(name) for record in part] for name in frame.columns}
        rewards = gridmill.reward(completions=columns.pop("response"), **columns)
        assert [reward == 1 for reward in rewards] == list(map(is_right, part))


def test_each_record_comes_out_whole_or_the_run_fails(pools, tmp_path):
    whole = 0
    for seed in range(ROUNDS):
        dice = random.Random(seed)
        records = draw_records(dice, pools)
        inputs = write_inputs(dice, tmp_path / str(seed), records)
        job, output = dice.choice(JOBS), tmp_path / f"{seed}.{dice.choice(OUTPUTS)}"
        lines = ["--to", "lines"] if output.suffix == ".txt" else []
        print("seed", seed, job, *inputs, output)
        if run(*job.split(), *inputs, "-o", output, *lines).returncode == 0:
            whole += assert_whole(records, job, output)
        if seed % 4 == 0:
            assert_python_agrees(records, inputs)
    assert whole > 0.7 * ROUNDS
