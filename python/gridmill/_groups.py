"""The totals of `check` for each value of a column."""

from typing import Any

import numpy as np

from ._results import Checked, Group


def totals(scores: Checked, labels: Any) -> dict[Any, Group]:
    """The groups in order of first appearance. Missing labels make one group, `None`."""

    def numbers(column: Any) -> Any:
        return np.atleast_1d(np.asarray(column, np.int64))

    passed = numbers(scores.passed)
    labels = np.atleast_1d(np.asarray(labels, object))
    if labels.shape != passed.shape:
        raise ValueError(f"group_by must have one value for each of the {len(passed)} rows")
    codes: dict[Any, int] = {}
    members = np.array([codes.setdefault(_label(label), len(codes)) for label in labels], np.intp)

    def sums(column: Any) -> list[int]:
        # A malformed row's counts are -1.
        return [int(total) for total in np.bincount(members, numbers(column).clip(0), len(codes))]

    def shares(parts: Any, wholes: Any) -> list[float | None]:
        if parts is None:
            return [None] * len(codes)
        return [
            part / whole if whole else None for part, whole in zip(sums(parts), sums(wholes), strict=True)
        ]

    answered = None if scores.givens is None else numbers(scores.givens) >= 0
    groups = map(
        Group,
        sums(np.ones_like(passed)),
        sums(passed),
        shares(scores.valid, answered),
        shares(scores.givens_kept, scores.givens),
        shares(scores.blanks_correct, scores.blanks),
    )
    return dict(zip(codes, groups, strict=True))


def _label(label: Any) -> Any:
    # NaN differs from itself, and `pd.NA` is neither equal nor unequal.
    equal = label == label
    return label if equal is True or equal is np.True_ else None
