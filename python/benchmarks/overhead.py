"""Time `gridmill.solve` on a million puzzles against the Rust library, in alternation.

usage: python python/benchmarks/overhead.py [THREADS]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

import gridmill

ROOT = Path(__file__).resolve().parents[2]
PUZZLES = 1_000_000
ROUNDS = 15


def load(name: str) -> list[str]:
    lines = [line[:81] for line in (ROOT / "datasets" / name).read_text().splitlines() if len(line) >= 81]
    puzzles: list[str] = gridmill.shuffle(lines, copies=PUZZLES // len(lines) + 1, seed=1).puzzles
    return puzzles[:PUZZLES]


def seconds(work: Callable[[Any], object], column: object) -> float:
    started = time.perf_counter()
    _result = work(column)  # Freeing it is not timed.
    return time.perf_counter() - started


def compare(name: str, threads: int) -> None:
    puzzles = load(name)
    digits = np.frombuffer("".join(puzzles).replace(".", "0").encode(), np.uint8).reshape(-1, 81) - ord("0")
    inputs = {
        "NumPy uint8": digits,
        "NumPy int64": digits.astype(np.int64),
        "PyArrow": pa.array(puzzles),
        "Polars": pl.Series(puzzles),
        "pandas": pd.Series(puzzles, dtype="string[pyarrow]"),
        "list": puzzles,
    }
    # What NumPy and PyArrow themselves take to convert these two kinds, there and back.
    conversions: dict[str, Callable[[Any], object]] = {
        "NumPy int64": lambda array: array.astype(np.uint8).astype(np.int64),
        "list": lambda texts: pa.array(texts).to_pylist(),
    }
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(puzzles))
        file.flush()
        library = [str(ROOT / "target/release/examples/time_solve"), file.name, str(threads)]
        for label, column in inputs.items():
            rounds = []
            for _ in range(ROUNDS):
                rust = float(subprocess.check_output(library, stderr=subprocess.DEVNULL))
                python = seconds(partial(gridmill.solve, threads=threads), column)
                conversion = seconds(conversions[label], column) if label in conversions else 0.0
                rounds.append((rust, conversion, python, python / (rust + conversion)))
            rust, conversion, python, ratio = map(statistics.median, zip(*rounds, strict=True))
            print(
                f"{name:12} {label:12} Rust {rust:.3f} s  conversion {conversion:.3f} s  "
                f"Python {python:.3f} s  ratio to their sum {ratio:.2f}"
            )


if __name__ == "__main__":
    subprocess.run(["cargo", "build", "--release", "--example", "time_solve"], cwd=ROOT, check=True)
    for dataset in ("easy.csv", "minimal.txt"):
        compare(dataset, int(sys.argv[1]) if len(sys.argv) > 1 else 1)
