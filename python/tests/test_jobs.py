"""The functions agree with the command, and the manual's examples run."""

import doctest
import importlib
import json
import pkgutil
import re
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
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


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series, pa.array])
def test_totals_by_group(command, rows, easy, tmp_path, column):
    answers = [
        answer[:60] + "1" * 21 if row % 5 else answer for row, answer in enumerate(easy[1][: len(rows)])
    ]
    labels = ["abc"[row % 3] for row in range(len(rows))]
    table = ["puzzle,answer,model", *map(",".join, zip(rows, answers, labels, strict=True))]
    command(f"check --group-by model --stats-json {tmp_path / 'scores.json'}", table)
    expected = {
        label: gridmill.Group(
            totals["puzzles"],
            totals["puzzles"] - totals["failed"],
            *(totals[name] for name in ("valid_answer_share", "kept_givens_share", "blank_accuracy")),
        )
        for label, totals in json.loads((tmp_path / "scores.json").read_text())["groups"].items()
    }
    assert gridmill.check(column(rows), column(answers), group_by=column(labels)).groups == expected


def test_missing_labels_make_one_group(easy):
    groups = gridmill.check(easy[0][:4], group_by=[None, float("nan"), 7, pd.NA]).groups
    assert groups == {None: gridmill.Group(3, 3, None, None, None), 7: gridmill.Group(1, 1, None, None, None)}
    with pytest.raises(ValueError, match="each of the 4 rows"):
        gridmill.check(easy[0][:4], group_by="model")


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
        (lambda: gridmill.solve([], thread=1), TypeError, "thread"),
        (lambda: gridmill.canon("." * 64), ValueError, "8x8"),
        (lambda: gridmill.rate([], max=7.25), ValueError, "one decimal"),
        (lambda: gridmill.to_array(["?"]), ValueError, "row 0"),
        (lambda: gridmill.read("missing.csv"), FileNotFoundError, "missing.csv"),
        (lambda: gridmill.count([], limit=0), ValueError, "limit"),
        (lambda: gridmill.check(["."], []), ValueError, "differ in length"),
        (lambda: gridmill.shuffle(["."], []), ValueError, "differ in length"),
        (lambda: gridmill.shuffle(["."], copies=2**60), MemoryError, "not enough memory"),
    ],
)
def test_bad_options_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_docstrings():
    names = [module.name for module in pkgutil.iter_modules(gridmill.__path__)]
    results = [doctest.testmod(importlib.import_module(f"gridmill.{name}")) for name in names]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) >= 20


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    page = (Path(__file__).resolve().parents[2] / "docs/python.md").read_text()
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert set(names["dataset"]["status"]) == set(names["table"]["status"].to_pylist()) == {"unique"}
    assert gridmill.solve(names["dataset"]["puzzle"]).solutions == names["dataset"]["solution"][:]
    assert gridmill.check(names["inputs"], names["labels"], token_offset=1).valid_answer_share == 1
    assert names["rewards"] == [1.0, 0.0]
    assert names["scores"].valid_answer_share == 1


def test_an_unreadable_solution_makes_its_row_malformed(easy):
    result = gridmill.shuffle(easy[0][:2], ["oops", easy[1][1]])
    assert result.status == ["malformed", "ok"]
    assert (result.puzzles[0], result.solutions[0]) == (None, None)
    assert "solution" in result.errors[0]


def test_scores_guesses_and_causes_for_each_row(command, rows, easy):
    answers = [
        f"So: {answer.replace('1', '2', number % 2)}." for number, answer in enumerate(easy[1][: len(rows)])
    ]
    lines = command(
        "check --all --extract --to jsonl", ["puzzle,answer", *map(",".join, zip(rows, answers, strict=True))]
    )
    result = gridmill.check(rows, answers, extract=True)
    for name in ("blanks", "blanks_correct", "givens", "givens_kept"):
        assert getattr(result, name) == [-1 if value is None else value for value in field(lines, name)]
    assert result.valid == [bool(value) for value in field(lines, "valid")]
    assert result.errors == {100: json.loads(lines[100])["error"]}
    guesses = field(command("solve --guesses --to jsonl", rows), "guesses")
    assert gridmill.solve(rows, guesses=True).guesses == [-1 if value is None else value for value in guesses]


def test_rate_and_explain(command, rows):
    rows = [*rows[98:104], *gridmill.generate(20, seed=1).puzzles]
    lines, result = command("explain --max 7 --to jsonl", rows), gridmill.explain(rows, max=7)
    for name in ("er", "ep", "ed", "technique", "status", "steps"):
        assert getattr(result, name) == field(lines, name)
    assert gridmill.rate(rows, max=7).er == result.er


def test_dedup(easy, tmp_path):
    puzzles = easy[0][:20]
    rows = [*puzzles, *gridmill.shuffle(puzzles).puzzles]
    assert gridmill.dedup(rows).puzzles == puzzles
    assert len(gridmill.dedup(rows, exact=True).rows) == 40
    assert gridmill.dedup([*puzzles, *gridmill.minimize(puzzles).puzzles], by="solution").puzzles == puzzles
    (tmp_path / "test.txt").write_text("\n".join(rows[25:]))
    for against in (rows[25:], gridmill.to_array(rows[25:]), tmp_path / "test.txt"):
        assert gridmill.dedup(rows, against=against).rows.tolist() == [0, 1, 2, 3, 4]


def test_ranges_of_clues_and_ratings(command):
    lines = command("generate -n 9 --seed 2 --clues 26-28 --rating 2.6-4.4 --to jsonl")
    made = gridmill.generate(9, seed=2, clues=(26, 28), rating=(2.6, 4.4))
    assert (made.puzzles, made.ratings.er) == (field(lines, "puzzle"), field(lines, "er"))


@pytest.mark.parametrize("size", [4, 6, 12, 16])
def test_other_sizes(command, size):
    made = gridmill.generate(16, seed=1, size=size, clues=size * size // 2)
    assert made.puzzles == command(f"generate -n 16 --seed 1 --size {size} --clues {size * size // 2}")
    assert gridmill.solve(made.puzzles).solutions == made.solutions
    tokens = gridmill.to_array(made.puzzles, token_offset=1).astype(np.int64)
    assert (
        gridmill.to_text(gridmill.solve(tokens, token_offset=1).solutions, token_offset=1) == made.solutions
    )
    shuffled = gridmill.shuffle(tokens, made.solutions, token_offset=1)
    assert all(gridmill.check(shuffled.puzzles, shuffled.solutions, token_offset=1).passed)


@pytest.mark.parametrize("ending", ["csv.gz", "parquet", "jsonl"])
def test_files_are_read_whole_and_in_batches(command, rows, tmp_path, ending):
    path = tmp_path / f"in.{ending}"
    command(f"solve -o {path}", ["id,puzzle", *(f"{number},{row}" for number, row in enumerate(rows))])
    whole = gridmill.read(path)
    assert whole.puzzles == [None if row == "oops" else row for row in rows]
    assert whole.solutions == gridmill.solve(rows).solutions
    assert whole.fields["id"] == [str(number) for number in range(len(rows))]
    batches = list(gridmill.read_batches(path, 101, kind="pandas"))
    assert [len(batch.puzzles) for batch in batches] == [101, 101, 101, 1]
    assert batches[3].puzzles.to_dict() == {303: rows[303]}
    assert list(batches[0].errors) == [100]
    assert gridmill.read(path, column="solution", kind="numpy").puzzles[0].all()


def test_progress(easy, capsys):
    gridmill.solve(easy[0], progress=True)
    assert capsys.readouterr().err.endswith("5,000 of 5,000 puzzles\n")


def test_dedup_against_several_paths(easy, tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path, puzzle in zip(paths, easy[0], strict=False):
        path.write_text(puzzle)
    for against in (paths, [str(path) for path in paths], tmp_path.glob("*.txt")):
        assert gridmill.dedup(easy[0][:3], against=against).rows.tolist() == [2]
    with pytest.raises(FileNotFoundError):
        gridmill.dedup(easy[0][:3], against=[str(paths[0]), "typo.txt"])
    with pytest.warns(UserWarning, match="1 malformed"):
        gridmill.dedup(easy[0][:3], against=[easy[0][0], "oops"])


@pytest.mark.parametrize("against", ["typo", ["typo.csv"], [], ["not a puzzle"]])
def test_dedup_against_nothing_raises(easy, against):
    with pytest.raises(ValueError, match="no puzzles here to compare with"):
        gridmill.dedup(easy[0][:3], against=against)


@pytest.mark.parametrize("reply", [None, float("nan"), pd.NA])
def test_a_missing_reply_fails(easy, reply):
    assert gridmill.check(easy[0][0], reply).passed is False
    assert gridmill.check(easy[0][0]).passed is True


def test_a_lone_surrogate_spoils_only_itself(easy):
    assert gridmill.check(easy[0][0], f"Done \ud83d {easy[1][0]}", extract=True).valid is True


def test_a_count_says_whether_it_reached_its_limit(easy):
    assert gridmill.count([easy[0][0], "." * 81], limit=5).limit_reached == [False, True]


def test_puzzles_are_made_to_order_and_have_neighbours():
    made = gridmill.generate(2, seed=1, technique="naked_pair", clues=26)
    assert made.ratings.technique == gridmill.rate(made.puzzles).technique == ["naked_pair"] * 2
    alike = gridmill.generate(1, seed=2, pattern=made.puzzles[0]).puzzles[0]
    assert [cell == "." for cell in alike] == [cell == "." for cell in made.puzzles[0]]
    near = gridmill.neighbours(made.puzzles)
    assert set(near.rows) == {0, 1}
    assert set(gridmill.solve(near.puzzles).status) == {"unique"}


def test_one_string_gives_what_a_list_of_it_does(easy):
    puzzle, solution = easy[0][0].replace(".", "0"), easy[1][0]
    from_zero = solution.translate(str.maketrans("123456789", "012345678"))
    blanks = [puzzle.replace("0", blank) for blank in "0.*_-x "]
    for text in [
        *blanks,
        puzzle.replace("0", ".", 5),
        solution,
        from_zero,
        "1" * 81,
        "." * 81,
        "\ud800" * 81,
    ]:
        one, listed = gridmill.solve(text), gridmill.solve([text])
        assert (one.solutions, one.status, one.errors) == (
            *listed.solutions,
            *listed.status,
            listed.errors,
        ), text
