"""Time `gridmill.solve` on a million puzzles against the Rust library, in alternation.

usage: python python/benchmarks/overhead.py [THREADS]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(puzzles))
        file.flush()
        library = [str(ROOT / "target/release/examples/time_solve"), file.name, str(threads)]
        for label, column in inputs.items():
            pairs = []
            for _ in range(ROUNDS):
                rust = float(subprocess.check_output(library, stderr=subprocess.DEVNULL))
                started = time.perf_counter()
                result = gridmill.solve(column, threads=threads)
                pairs.append((rust, time.perf_counter() - started))
                del result
            rust, python = (statistics.median(times) for times in zip(*pairs, strict=True))
            ratio = statistics.median(python / rust for rust, python in pairs)
            print(f"{name:12} {label:12} Rust {rust:.3f} s  Python {python:.3f} s  ratio {ratio:.2f}")


if __name__ == "__main__":
    subprocess.run(["cargo", "build", "--release", "--example", "time_solve"], cwd=ROOT, check=True)
    for dataset in ("easy.csv", "minimal.txt"):
        compare(dataset, int(sys.argv[1]) if len(sys.argv) > 1 else 1)
