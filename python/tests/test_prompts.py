import numpy as np
import pandas as pd
import pytest

import gridmill

PUZZLE, SOLVED = "1..4..1..3..4..3", "1234341223414123"
THERMO = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3.~R1C4_4"


def test_every_kind_of_column_gets_the_same_prompt():
    prompt = gridmill.prompt(PUZZLE).prompts
    assert "Row 1: 1 . . 4\n" in prompt
    assert list(gridmill.prompt(gridmill.to_array([PUZZLE])).prompts) == [prompt]
    assert list(gridmill.prompt(np.array([PUZZLE], dtype=object)).prompts) == [prompt]
    assert gridmill.prompt(pd.Series([PUZZLE], index=[7])).to_pandas()["prompt"].to_dict() == {7: prompt}


def test_rules_beside_the_puzzles_are_stated():
    assert "Diagonals: " in gridmill.prompt(PUZZLE, rules="diagonal").prompts
    killer = gridmill.prompt("." * 16, cages="ABCDAEEDFFGGFHGG", sums=[4, 4, 2, 5, 5, 9, 10, 1])
    assert "- total 4: r1c1, r2c1\n" in killer.prompts


def test_a_malformed_or_unknown_row_has_no_prompt():
    with pytest.warns(UserWarning, match="unknown"):
        result = gridmill.prompt([PUZZLE, "oops", "." * 16], fields={"rules": ["", "", "Digits rise."]})
    assert result.status == ["ok", "malformed", "unknown"]
    assert result.prompts[1:] == [None, None]


def test_a_classic_prompt_is_enough_for_a_reward():
    assert gridmill.reward([gridmill.prompt(PUZZLE).prompts], [SOLVED]) == [1.0]


@pytest.mark.parametrize("puzzle", [THERMO, ".Shape~4x4.Cage~3~R1C1~R1C2"])
def test_a_variants_prompt_needs_its_puzzle_for_a_reward(puzzle):
    prompt = gridmill.prompt(puzzle).prompts
    for asked in (prompt, [{"role": "user", "content": f"Hello. {prompt}"}]):
        assert gridmill.reward([asked], [SOLVED], [puzzle]) == [1.0]
        assert gridmill.reward([asked], ["3214143223414123"], [puzzle]) < [1.0]
        with pytest.raises(ValueError, match="clues in words"):
            gridmill.reward([asked], [SOLVED])


def test_a_puzzle_that_has_lost_the_rules_of_its_prompt_gives_no_reward():
    prompt = gridmill.prompt("." * 16, rules="diagonal").prompts
    with pytest.warns(UserWarning), pytest.raises(ValueError, match="rules that gridmill cannot read"):
        gridmill.reward([prompt], [SOLVED], ["." * 16])
