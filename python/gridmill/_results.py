"""What the functions return. Each column is of the input's own kind, with a row for each of its rows."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Solved:
    """The result of `solve`."""

    solutions: Any
    """A solution for each row. Where there is none: a null, or zeros in a NumPy array."""
    status: Any
    """`unique`, `multiple`, `unsolvable` or `malformed`. With `first`, `solved` replaces the first two."""


@dataclass(frozen=True, eq=False)
class Counted:
    """The result of `count`."""

    counts: Any
    """The number of solutions, which is the limit if there are at least that many. -1 if malformed."""
    status: Any
    """As in `Solved`."""


@dataclass(frozen=True, eq=False)
class Checked:
    """The result of `check`. The three scores are None without answers."""

    passed: Any
    """Whether the row has no reason to fail."""
    reasons: Any
    """Why the row fails, joined by `+`, or the empty string."""
    status: Any
    """The puzzle's status, as in `Solved`."""
    valid_answer_share: float | None
    """The share of answers that solve their puzzles."""
    kept_givens_share: float | None
    """The share of clues that the answers have in place."""
    blank_accuracy: float | None
    """The share of blank cells that the answers have right."""


@dataclass(frozen=True, eq=False)
class Puzzles:
    """The result of `canon`, `shuffle`, `minimize` and `generate`."""

    puzzles: Any
    """The new puzzles. Where there is none: a null, or zeros in a NumPy array."""
    status: Any
    """As in `Solved`. `canon` and `shuffle` solve nothing, and say `ok` or `malformed`."""
    solutions: Any = None
    """From `generate`, and from `shuffle` when it is given solutions."""
    seed: int | None = None
    """The seed that was given or drawn."""
