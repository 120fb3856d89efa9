import random

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import gridmill

SMALL, SOLVED = "1..4..1..3..4..3", "1234341223414123"
MADE = gridmill.generate(4, seed=1)


def chat(*turns):
    return [{"role": role, "content": content} for role, content in turns]


def test_score_gives_the_grid_that_it_judged():
    replies = [f"<answer>{SOLVED}</answer>", f"<think>{SOLVED}</think>No.", None, f"Given {SMALL}, I stop."]
    scored = gridmill.score([SMALL] * 4, replies)
    assert scored.extracted == [SOLVED, None, None, None]
    assert scored.valid == [True, False, False, False]
    assert scored.valid_answer_share == 0.25


def test_strict_takes_only_marked_answers():
    assert gridmill.score([SMALL] * 2, [SOLVED, rf"$\boxed{{{SOLVED}}}$"], strict=True).valid == [False, True]


@pytest.mark.parametrize("column", [list, pd.Series, pa.array, pl.Series])
def test_puzzles_and_replies_may_be_chats(column):
    example = f"For {SMALL} say {SOLVED}."
    chats = [
        chat(("system", example), ("user", f"Solve {puzzle}"), ("assistant", "Hm."), ("assistant", solution))
        for puzzle, solution in zip(MADE.puzzles, MADE.solutions, strict=True)
    ]
    assert gridmill.score(column(chats), column(chats)).valid_answer_share == 1
    assert gridmill.score(chats[0], chats[0]).extracted == MADE.solutions[0]


def test_arrays_are_scored_as_they_are():
    puzzles = gridmill.to_array(MADE.puzzles)
    solutions = gridmill.to_array(MADE.solutions)
    assert np.array_equal(gridmill.score(puzzles, solutions).extracted, solutions)


def test_reward_is_called_as_trl_calls_it():
    wrong = "1234341223414213"
    replies = [SOLVED, wrong, SMALL, f"<answer>{SMALL}</answer>", "No idea."]
    expected = [1.0, 0.5 * 8 / 10, 0.0, 0.0, 0.0]
    extra = {"completion_ids": [[1]] * 5, "trainer_state": None, "size": [9] * 5}
    assert gridmill.reward(prompts=[f"Solve {SMALL}."] * 5, completions=replies, **extra) == expected
    assert gridmill.reward(prompts=["Solve it."] * 5, completions=replies, puzzle=[SMALL] * 5) == expected
    prompts = [chat(("system", f"Like {MADE.puzzles[0]}"), ("user", f"Solve {SMALL}"))] * 5
    assert gridmill.reward(prompts=prompts, completions=[chat(("assistant", r)) for r in replies]) == expected


def test_reward_takes_mixed_sizes():
    puzzles, solutions = [*MADE.puzzles, SMALL], [*MADE.solutions, SOLVED]
    assert gridmill.reward(prompts=puzzles, completions=solutions) == [1.0] * 5


def test_no_reply_makes_reward_raise():
    pieces = [
        "<answer>",
        "</think>",
        "\\boxed{",
        "\ud800",
        "\0",
        "[",
        "{",
        "|",
        "1",
        "12 ",
        "\n",
        "\\",
        '"',
        "é",
    ]
    draw = random.Random(1)
    texts = ["".join(draw.choices(pieces, k=draw.randrange(60))) for _ in range(500)]
    odd = [None, 7, 0.5, b"\xff", [], {}, [None], chat(("assistant", None)), "1" * 3_000_000]
    for reply in [*texts, *(chat(("assistant", text)) for text in texts), *odd]:
        assert 0 <= gridmill.reward(completions=[reply], puzzle=[SMALL])[0] <= 0.5


def test_a_prompt_without_a_puzzle_raises():
    with pytest.raises(ValueError, match="row 1"):
        gridmill.reward(prompts=[SMALL, "Hello there."], completions=[SOLVED, SOLVED])


def test_a_prompt_in_any_column_shows_that_rules_have_been_lost():
    made = gridmill.generate(1, seed=1, size=6, rules="diagonal")
    prompts = gridmill.prompt(made.puzzles, rules="diagonal").prompts
    classic = gridmill.list_solutions(made.puzzles, limit=2).solutions
    wrong = [next(grid for grid in classic if grid != made.solutions[0])]
    chats = [[{"role": "user", "content": prompts[0]}]]
    for beside in ({"prompt": prompts}, {"question": prompts}, {"messages": chats}):
        columns = {"puzzle": made.puzzles, "solution": made.solutions, **beside}
        assert gridmill.reward(completions=wrong, **columns) != [1.0]
        assert gridmill.reward(completions=made.solutions, **columns) == [1.0]
