"""What the functions return. Each column is of the input's own kind, with a row for each of its rows."""

import importlib
import reprlib
from dataclasses import MISSING, dataclass, field, fields
from typing import Any

from ._call import Outcome
from ._pictures import as_html

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxdict = 3
_SHORT.maxlevel = 3
_SHORT.maxstring = _SHORT.maxother = 90


_NOT_COLUMNS = ("seed", "errors", "groups", "valid_answer_share", "kept_givens_share", "blank_accuracy")
_SINGULAR = {
    "puzzles": "puzzle",
    "solutions": "solution",
    "counts": "count",
    "prompts": "prompt",
    "rows": "row",
}


def _for_pandas(values: Any) -> Any:
    """Turns a column of any kind into one that a pandas data frame takes."""
    if hasattr(values, "to_pylist"):
        return values.to_pylist()
    if hasattr(values, "to_numpy") and not hasattr(values, "index"):
        return values.to_list() if hasattr(values, "to_list") else values
    return list(values) if getattr(values, "ndim", 1) > 1 else values


class _Result:
    """What all results with rows share: `to_pandas`, and how they are shown."""

    def _columns(self: Any) -> dict[str, Any]:
        """The columns of the data frame, by their names."""
        columns: dict[str, Any] = {}
        is_one = isinstance(self.status, str)
        for each in fields(self):
            value = getattr(self, each.name)
            if each.name == "ratings" and value is not None:
                for name, column in value._columns().items():
                    columns.setdefault(name, column)
            elif each.name == "fields" and value is not None:
                own_names = set(columns)
                for name, column in value.items():
                    columns[f"input_{name}" if name in own_names else name] = _for_pandas(column)
            elif each.name not in _NOT_COLUMNS and (value is not None or each.default is MISSING):
                columns[_SINGULAR.get(each.name, each.name)] = [value] if is_one else _for_pandas(value)
        return columns

    def to_pandas(self: Any) -> Any:
        """A data frame with a row for each of the result's. If any is malformed, `error` says why."""
        frame = importlib.import_module("pandas").DataFrame(self._columns())
        if self.errors:
            frame["error"] = [self.errors.get(row) for row in range(len(frame))]
        return frame

    def _repr_html_(self) -> str | None:
        return as_html(self)

    def __repr__(self: Any) -> str:
        def short(value: Any) -> str:
            is_column = hasattr(value, "__len__") and not isinstance(value, str | list | dict)
            return f"<{type(value).__name__} of {len(value)}>" if is_column else _SHORT.repr(value)

        values = ((each.name, getattr(self, each.name)) for each in fields(self))
        shown = ", ".join(f"{name}={short(value)}" for name, value in values if value is not None)
        return f"{type(self).__name__}({shown})"


@dataclass(frozen=True, eq=False, repr=False)
class Solved(_Result):
    """The result of `solve` and `list_solutions`."""

    solutions: Any
    """A solution for each row. Where there is none: a null, or zeros in a NumPy array."""
    status: Any
    """`unique`, `multiple`, `unsolvable`, `unknown` or `malformed`. With `first`, a solution is `solved`."""
    errors: dict[int, str] = field(default_factory=dict)
    """Why each malformed row could not be read, by its position in the result."""
    guesses: Any = None
    """With `guesses`: how often the search had to guess. -1 if malformed."""
    rows: Any = None
    """From `list_solutions`: the position of each row's puzzle in the input."""


@dataclass(frozen=True, eq=False, repr=False)
class Counted(_Result):
    """The result of `count`."""

    counts: Any
    """The number of solutions, up to the limit. It is -1 if the row is malformed or unknown."""
    status: Any
    """Each row's status, with the values of `Solved.status`."""
    errors: dict[int, str] = field(default_factory=dict)
    """Why each malformed row could not be read, by its position in the result."""
    limit_reached: Any = None
    """Whether the count stopped at the limit."""


@dataclass(frozen=True, eq=False, repr=False)
class Prompted(_Result):
    """The result of `prompt`."""

    prompts: Any
    """Each puzzle in words. A row that is malformed or unknown has a null."""
    status: Any
    """`ok` or `malformed`. It is `unknown` if rules that cannot be read leave the puzzle unsettled."""
    errors: dict[int, str] = field(default_factory=dict)
    """Why each malformed row could not be read, by its position in the result."""


@dataclass(frozen=True)
class Group:
    """The totals of `check` for the rows that share a value. The shares are as in `Checked`."""

    rows: int
    passed: int
    valid_answer_share: float | None
    kept_givens_share: float | None
    blank_accuracy: float | None


@dataclass(frozen=True, eq=False, repr=False)
class Checked(_Result):
    """The result of `check` and `score`. Scores are None without answers, and -1 with no verdict."""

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
    errors: dict[int, str] = field(default_factory=dict)
    """Why each malformed row could not be read, by its position in the result."""
    valid: Any = None
    """Whether the row's answer solves its puzzle."""
    blanks: Any = None
    """The number of the puzzle's blank cells, or 0 if it is unsolvable."""
    blanks_correct: Any = None
    """The number of blank cells that the answer has right."""
    givens: Any = None
    """The number of the puzzle's clues."""
    givens_kept: Any = None
    """The number of clues that the answer has in place."""
    groups: dict[Any, Group] | None = None
    """With `group_by`: the totals for each of its values."""
    extracted: Any = None
    """From `score`: the grid that was judged. Where there is none: a null, or zeros in a NumPy array."""


@dataclass(frozen=True, eq=False, repr=False)
class Rated(_Result):
    """The result of `rate` and `explain`. A missing rating is a null, or NaN in NumPy and pandas."""

    er: Any
    """The highest rating of any step."""
    ep: Any
    """The highest rating up to the first step that places a digit."""
    ed: Any
    """The rating of the first step."""
    technique: Any
    """The name of the hardest step, or `above_max`."""
    status: Any
    """Each row's status, with the values of `Solved.status`."""
    errors: dict[int, str] = field(default_factory=dict)
    """Why each malformed row could not be read, by its position in the result."""
    steps: Any = None
    """From `explain`: a list with each row's list of steps, as the command's JSON has them."""


def rated(done: Outcome, status: Any, steps: Any = None) -> Rated:
    """The ratings that a run has found."""
    er, ep, ed = (done.ratings(name) for name in ("er", "ep", "ed"))
    return Rated(er, ep, ed, done.words("technique"), status, done.errors, steps)


@dataclass(frozen=True, eq=False, repr=False)
class Puzzles(_Result):
    """The result of the functions that give puzzles."""

    puzzles: Any
    """The new puzzles. Where there is none: a null, or zeros in a NumPy array."""
    status: Any
    """One of the values of `Solved.status`. A function that solves nothing says `ok` or `malformed`."""
    solutions: Any = None
    """From `generate`, from `shuffle` when it is given solutions, and from `read` if the file has answers."""
    seed: int | None = None
    """The seed that was given or drawn."""
    errors: dict[int, str] = field(default_factory=dict)
    """Why each malformed row could not be read, by its position in the result."""
    rows: Any = None
    """From `dedup` and `neighbours`: the position in the input that each row comes from."""
    ratings: Rated | None = None
    """From `generate` with `rating`, `level` or `technique`."""
    fields: dict[str, Any] | None = None
    """From `read`: the file's other columns, as text."""
    rules: Any = None
    """From `generate`: each puzzle's rules by name, as in the command's column `rules`, if it has one."""


@dataclass(frozen=True, eq=False, repr=False)
class Split(_Result):
    """The result of `split`."""

    split: Any
    """The name of each row's set, or `malformed`."""
    status: Any
    """`ok` or `malformed`."""
    seed: int
    """The seed that was given or drawn."""
    errors: dict[int, str] = field(default_factory=dict)
    """Why each malformed row could not be read, by its position in the result."""


@dataclass(frozen=True)
class Described:
    """The result of `describe`. Each figure is the one of its name in the command's statistics JSON."""

    puzzles: int
    unique: int
    multiple: int
    unsolvable: int
    malformed: int
    unknown: int
    sizes: dict[str, int]
    clues: dict[int, int]
    distinct: int
    distinct_classes: int | None
    distinct_solutions: int
    distinct_solution_classes: int | None
    answers: int
    valid_answers: int
    rating_sample: int
    ratings: dict[float, int]
    above_max: int

    def to_pandas(self) -> Any:
        """A data frame with a `count` for each `figure`, and for each `value` of sizes, clues and ratings."""
        rows: list[tuple[str, Any, int | None]] = []
        for name, figure in vars(self).items():
            if isinstance(figure, dict):
                rows.extend((name, value, count) for value, count in figure.items())
            else:
                rows.append((name, None, figure))
        pandas = importlib.import_module("pandas")
        frame = pandas.DataFrame(rows, columns=["figure", "value", "count"], dtype=object)
        return frame.astype({"count": "Int64"})
