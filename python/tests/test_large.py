"""Grids over 16x16, and the bound on the effort that one puzzle may take."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import gridmill


@pytest.mark.parametrize(("side", "clues"), [(25, 400), (36, 900)])
def test_large_grids_are_solved_from_every_kind_of_container(side, clues):
    made = gridmill.generate(2, seed=1, size=side, clues=clues)
    assert gridmill.solve(made.puzzles).solutions == made.solutions
    assert list(gridmill.solve(pd.Series(made.puzzles)).solutions) == made.solutions
    assert gridmill.solve(pa.array(made.puzzles)).solutions.to_pylist() == made.solutions

    def as_array(texts):
        return np.array([text.replace(".", "0").split() for text in texts], dtype=int).reshape(-1, side, side)

    assert (gridmill.solve(as_array(made.puzzles)).solutions == as_array(made.solutions)).all()
    assert (gridmill.solve(as_array(made.puzzles)[0]).solutions == as_array(made.solutions)[0]).all()


def test_a_puzzle_past_its_effort_is_unknown_with_a_warning():
    [full] = gridmill.generate(1, seed=1, size=25, clues=625).puzzles
    hard = " ".join(
        word if (cell**2 + 7 * cell) % 101 < 45 else "." for cell, word in enumerate(full.split())
    )
    with pytest.warns(UserWarning, match="effort"):
        assert gridmill.solve([full, hard], effort=1).status == ["unique", "unknown"]
    assert gridmill.solve([hard], effort="unlimited").status == ["multiple"]
    with pytest.raises(ValueError, match="effort"):
        gridmill.solve([hard], effort="much")


def test_reward_finds_large_and_small_puzzles_in_one_batch():
    made = [
        gridmill.generate(1, seed=1, size=side, clues=clues)
        for side, clues in [(9, 30), (25, 330), (36, 800)]
    ]
    prompts = [f"Solve:\n{one.puzzles[0]}" for one in made]
    replies = [f"The answer is:\n{one.solutions[0]}" for one in made]
    assert gridmill.reward(prompts=prompts, completions=replies) == [1.0, 1.0, 1.0]
    assert gridmill.reward(prompts=prompts, completions=replies[1:] + replies[:1]) == [0.0, 0.0, 0.0]
