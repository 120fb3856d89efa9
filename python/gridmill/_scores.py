"""Judging answers: a dataset's labels, a model's replies, and rewards for training."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ._call import Outcome, run
from ._frames import kind_beside, kind_of, refuse_other_index
from ._kinds import One
from ._options import Options, checked
from ._results import Checked, Group
from ._spelling import as_json, has_objects, is_missing

if TYPE_CHECKING:
    from typing_extensions import Unpack

_NO_ANSWERS: Any = object()
_SCORES = ("blanks", "blanks_correct", "givens", "givens_kept")
_MOST_FOR_A_WRONG_ANSWER = 0.5


def check(
    puzzles: object,
    answers: object | None = _NO_ANSWERS,
    *,
    minimal: bool = False,
    group_by: object | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Checked:
    """Audit puzzles, and score the `answers` in the same positions if there are any.

    A puzzle must have one solution and, with `minimal`, no redundant clue. An answer must be a valid
    grid that keeps the givens: a missing or garbled one is wrong, not an error. `group_by` is a
    column of labels, such as difficulties, and `.groups` then has the totals for each.

    >>> check("." * 81, "1" * 81).reasons
    'multiple+answer_conflicts'
    """
    native = checked(options, threads)
    native["minimal"] = minimal
    kind = kind_of(puzzles, native)
    refuse_other_index(puzzles, {"answers": answers, "group_by": group_by})
    if answers is _NO_ANSWERS:
        answers = None
    elif isinstance(kind, One) and is_missing(answers):
        answers = ""
    labels = _number_groups(group_by, native)
    done = run("check", kind, native, answers=None if answers is None else kind_beside(answers, kind, native))
    return _audited(done, answers is not None, labels)


def score(
    puzzles: object,
    replies: object,
    *,
    strict: bool = False,
    group_by: object | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Checked:
    """Find the answer in each of a model's replies, and score it. `.extracted` has the grids.

    A puzzle may lie in a prompt, and both may be chat messages. With `strict`, only an answer in
    `<answer>` tags or a LaTeX box counts.

    >>> score("1004001003004003", "<think>Hmm.</think> It is 1234 3412 2341 4123.").valid
    True
    """
    return _scored(puzzles, replies, group_by, checked(options, threads) | {"strict": strict})


def _scored(
    puzzles: object,
    replies: object,
    group_by: object,
    native: dict[str, Any],
    prompts: list[str] | None = None,
) -> Checked:
    puzzles = _with_chats_listed(puzzles)
    replies = _with_chats_listed(replies)
    kind = kind_of(puzzles, native)
    refuse_other_index(puzzles, {"replies": replies, "group_by": group_by})
    if isinstance(kind, One) and is_missing(replies):
        replies = ""
    labels = _number_groups(group_by, native)
    done = run("score", kind, native, "extracted", kind_beside(replies, kind, native), prompts=prompts)
    return replace(_audited(done, True, labels), extracted=done.grids("extracted"))


def reward(
    prompts: Sequence[Any] | None = None,
    completions: Sequence[Any] = (),
    puzzle: Sequence[Any] | None = None,
    **columns: object,
) -> list[float]:
    """A reward function for TRL: 1 for a valid answer, else up to 0.5 by its share of right blanks.

    The puzzles are the dataset's column `puzzle`, or else lie in the prompts. The dataset's other columns
    give their rules. A puzzle that cannot be read, or whose answers cannot be judged, raises ValueError.
    So does a variant's prompt from `prompt` with no `puzzle` beside it, since its clues are only in words.

    >>> reward(prompts=["Solve 1004001003004003"] * 2, completions=["1234341223414123", "No idea."])
    [1.0, 0.0]
    """
    puzzles = prompts if puzzle is None else puzzle
    if puzzles is None:
        raise TypeError("the puzzles are missing; pass the keyword prompts or the keyword puzzle")
    # A trainer also passes its own state as keywords, and those are not columns.
    fields = {name: column for name, column in columns.items() if _has_rows(column, len(puzzles))}
    rules = None if "rules" in fields else columns.get("rules")
    scored = _scored(
        [_text(each) for each in puzzles],
        [_text(each) for each in completions],
        None,
        checked({"size": "any", "fields": fields, "rules": rules}, threads=1),
        None if prompts is None or puzzle is None else [_text(each) for each in prompts],
    )
    if scored.errors:
        row, cause = next(iter(scored.errors.items()))
        raise ValueError(f"row {row} has no readable puzzle: {cause}")
    if -1 in scored.blanks:
        row = scored.blanks.index(-1)
        raise ValueError(f"row {row} may have rules that gridmill cannot read, and has no label to judge by")
    rows = zip(scored.valid, scored.blanks_correct, scored.blanks, strict=True)
    return [
        1.0 if valid else _MOST_FOR_A_WRONG_ANSWER * right / max(blanks, 1) for valid, right, blanks in rows
    ]


def _has_rows(column: Any, rows: int) -> bool:
    return not isinstance(column, str | Mapping) and hasattr(column, "__len__") and len(column) == rows


def _with_chats_listed(column: Any) -> Any:
    """Turns a column of structs, which is how Arrow and Polars hold chat messages, into a list."""
    is_structs = "struct" in str(getattr(column, "type", None) or getattr(column, "dtype", "")).lower()
    if not is_structs:
        return column
    return column.to_pylist() if hasattr(column, "to_pylist") else column.to_list()


def _text(item: Any) -> str:
    if isinstance(item, str):
        return item
    if has_objects(item):
        return as_json(item)
    return str(item.tolist() if hasattr(item, "tolist") else item)


def _number_groups(group_by: object | None, native: dict[str, Any]) -> list[Any] | None:
    """Puts the number of each row's group into `native`, and returns the groups' labels in that order."""
    if group_by is None:
        return None
    labels = np.atleast_1d(np.asarray(group_by, object))
    if labels.ndim > 1:
        raise ValueError("group_by must have one value for each row")
    numbers: dict[Any, int] = {}
    group_of_row = [numbers.setdefault(_label_or_none(label), len(numbers)) for label in labels]
    native["group_of_row"] = np.array(group_of_row, np.uint32)
    return list(numbers)


def _label_or_none(label: Any) -> Any:
    """Turns every kind of missing label into `None`, so that they make one group."""
    # NaN differs from itself, and `pd.NA` is neither equal nor unequal to itself.
    equal = label == label
    return label if equal is True or equal is np.True_ else None


def _audited(done: Outcome, has_answers: bool, labels: list[Any] | None) -> Checked:
    scores = {}
    if has_answers:
        scores = {name: done.values(name) for name in _SCORES}
        scores["valid"] = done.values("valid", np.bool_)
    groups = None
    if labels is not None:
        groups = {
            label: Group(totals["rows"], totals["passed"], **totals["shares"])
            for label, totals in zip(labels, done.columns["groups"], strict=True)
        }
    return Checked(
        passed=done.values("passed", np.bool_),
        reasons=done.words("reasons"),
        status=done.status(),
        errors=done.errors,
        groups=groups,
        **done.columns["shares"],
        **scores,
    )
