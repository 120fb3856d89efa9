import numpy as np
import pytest

import gridmill

CAGES, SUMS, SOLVED = "ABCDAEEDFFGGFHGG", [4, 4, 2, 5, 5, 9, 10, 1], "3421123443122143"


def test_rules_hold_for_an_array():
    made = gridmill.generate(20, seed=1, rules="diagonal", kind="numpy")
    assert np.array_equal(gridmill.solve(made.puzzles, rules=["diagonal"]).solutions, made.solutions)
    assert "multiple" in gridmill.solve(made.puzzles).status


def test_killers_are_generated_and_solved_as_strings():
    made = gridmill.generate(5, seed=1, rules="killer")
    assert made.puzzles[0].startswith(".Cage~")
    assert gridmill.solve(made.puzzles).solutions == made.solutions


def test_cages_stand_beside_the_puzzles():
    result = gridmill.check(["." * 16] * 2, [SOLVED, "1234341221434321"], cages=[CAGES] * 2, sums=[SUMS] * 2)
    assert list(result.valid) == [True, False]
    assert "answer_breaks_cage" in result.reasons[1]


def test_a_file_gives_its_rules_with_its_puzzles(tmp_path):
    path = tmp_path / "killer.csv"
    path.write_text(f'cages,sums\n{CAGES},"{",".join(map(str, SUMS))}"\n')
    assert gridmill.solve(gridmill.read(path).puzzles).solutions == [SOLVED]


def test_unknown_rules_and_unfit_jobs_are_refused():
    assert "Zigzag" in gridmill.solve([".Thermo~R1C1~R1C2", ".Zigzag~R1C1"]).errors[1]
    with pytest.raises(ValueError, match="rules must be one of"):
        gridmill.solve("." * 16, rules="zigzag")
    with pytest.raises(ValueError, match="variant"):
        gridmill.canon(["." * 16], rules="diagonal")
