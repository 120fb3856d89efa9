"""The functions agree with the command, and the manual's examples run."""

import doctest
import json
import re
from pathlib import Path

import pytest

import gridmill


@pytest.fixture
def rows(easy):
    return [*easy[0][:100], "oops", "1" * 81, "." * 9 + easy[0][0][9:], "." * 81, *easy[0][100:300]]


def field(lines, name):
    return [json.loads(line)[name] for line in lines]


def test_solve_and_count(command, rows):
    for flag, options in [("", {}), ("--first", {"first": True}), ("--smallest", {"smallest": True})]:
        lines, result = command(f"solve --to jsonl {flag}", rows), gridmill.solve(rows, **options)
        assert (result.solutions, result.status) == (field(lines, "solution"), field(lines, "status"))
    counts = field(command("count --limit 500 --to jsonl", rows), "count")
    counted = gridmill.count(rows, limit=500)
    assert counted.counts == [-1 if count is None else count for count in counts]
    assert counted.status == gridmill.solve(rows).status


def test_canon_shuffle_and_minimize(command, rows):
    assert gridmill.canon(rows).puzzles == field(command("canon --to jsonl", rows), "canonical")
    shuffled = command("shuffle --seed 5 --copies 3 --to jsonl", rows)
    assert gridmill.shuffle(rows, seed=5, copies=3).puzzles == field(shuffled, "puzzle")
    minimized = command("minimize --seed 5 --to jsonl", rows)
    assert gridmill.minimize(rows, seed=5).puzzles == field(minimized, "minimized")


def test_solutions_are_shuffled_alike(easy):
    result = gridmill.shuffle(*easy, copies=2)
    assert gridmill.check(result.puzzles, result.solutions).valid_answer_share == 1
    assert gridmill.shuffle(easy[0], copies=2, seed=result.seed).puzzles == result.puzzles


def test_check(command, rows, easy, tmp_path):
    answers = [*easy[1][:50], "no idea", "?" + easy[1][51][1:], *easy[1][52 : len(rows)]]
    table = ["puzzle,answer", *map(",".join, zip(rows, answers, strict=True))]
    failing = command(f"check --to jsonl --stats-json {tmp_path / 'scores.json'}", table)
    result = gridmill.check(rows, answers)
    assert [reasons for reasons in result.reasons if reasons] == field(failing, "reasons")
    scores = json.loads((tmp_path / "scores.json").read_text())
    for name in ("valid_answer_share", "kept_givens_share", "blank_accuracy"):
        assert getattr(result, name) == scores[name]


@pytest.mark.parametrize("kind", ["list", "numpy", "pandas", "polars", "arrow"])
def test_generate(command, kind):
    expected = command("generate -n 20 --seed 4 --clues 30 --symmetry mirror")
    made = gridmill.generate(20, seed=4, clues=30, symmetry="mirror", kind=kind)
    as_text = (lambda row: "".join(map(str, row)).replace("0", ".")) if kind == "numpy" else str
    assert list(map(as_text, made.puzzles)) == expected
    assert gridmill.check(made.puzzles, made.solutions).valid_answer_share == 1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: gridmill.generate(1, clues=16), ValueError, "at least 17"),
        (lambda: gridmill.generate(1, symmetry="round"), ValueError, "rotate180"),
        (lambda: gridmill.solve([], threads=0), ValueError, "threads"),
        (lambda: gridmill.count([], limit=0), ValueError, "limit"),
        (lambda: gridmill.check(["."], []), ValueError, "differ in length"),
        (lambda: gridmill.shuffle(["."], []), ValueError, "differ in length"),
        (lambda: gridmill.shuffle(["."], copies=2**60), MemoryError, "no room"),
    ],
)
def test_bad_options_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_docstrings():
    failed, attempted = doctest.testmod(gridmill)
    assert (failed, attempted) == (0, 7)


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    page = (Path(__file__).resolve().parents[2] / "docs/python.md").read_text()
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert set(names["dataset"]["status"]) == set(names["table"]["status"].to_pylist()) == {"unique"}
    assert names["scores"].valid_answer_share == 1
