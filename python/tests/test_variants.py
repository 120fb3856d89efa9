import numpy as np
import pandas as pd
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


CLASSIC_SOLVED = "1234341221434321"


def test_reward_obeys_rules_in_any_column():
    for columns in ({"cages": [CAGES], "sums": [SUMS]}, {"metadata": [{"cages": CAGES, "sums": SUMS}]}):
        assert gridmill.reward(completions=[SOLVED], puzzle=["." * 16], **columns) == [1.0]
        assert gridmill.reward(completions=[CLASSIC_SOLVED], puzzle=["." * 16], **columns)[0] < 0.5


def test_reward_goes_by_the_label_where_rules_cannot_be_read():
    columns = {"puzzle": ["." * 16] * 2, "rules": ["Corners are odd."] * 2}
    replies = [SOLVED, CLASSIC_SOLVED]
    rewards = gridmill.reward(completions=replies, solution=[SOLVED] * 2, **columns)
    assert [reward == 1 for reward in rewards] == [True, False]
    with pytest.warns(UserWarning), pytest.raises(ValueError, match="no label to judge by"):
        gridmill.reward(completions=replies, **columns)


def test_a_puzzle_with_unreadable_rules_is_unknown_and_a_warning_names_the_field():
    for job in (gridmill.solve, gridmill.count, gridmill.check):
        with pytest.warns(UserWarning, match="'ruleset'"):
            assert job(["." * 16], fields={"ruleset": ["Corners are odd."]}).status == ["unknown"]


def test_a_column_of_rules_has_a_value_for_each_row():
    rules = pd.Series(["diagonal", None, "antiknight"])
    assert list(gridmill.count(pd.Series(["." * 16] * 3), rules=rules).counts) == [48, 288, 24]
    with pytest.raises(ValueError, match="different indexes"):
        gridmill.count(pd.Series(["." * 16] * 3), rules=rules[::-1])


def test_generated_puzzles_have_their_rules_in_a_frame():
    frame = gridmill.generate(3, seed=1, rules="diagonal").to_pandas()
    assert list(gridmill.solve(frame.puzzle, fields=frame).solutions) == list(frame.solution)


def test_generated_puzzles_with_drawn_clues_name_their_rules():
    made = gridmill.generate(2, seed=1, size=6, rules=["thermo", "antiking"])
    assert made.rules == ["antiking,thermo"] * 2
    assert gridmill.solve(made.puzzles).solutions == made.solutions


def test_a_level_gives_puzzles_with_its_ratings():
    assert all(2.6 <= rating <= 5.4 for rating in gridmill.generate(5, seed=1, level="hard").ratings.er)
