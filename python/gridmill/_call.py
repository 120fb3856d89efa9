"""One call into the library: its rows on the way in, and its columns on the way out."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from . import _native
from ._fields import LAYOUTS, fields_in, texts
from ._frames import refuse_other_index
from ._kinds import One, Strings, Words
from ._spelling import Speller


class Outcome:
    """A finished run's columns, which it gives in the caller's kind."""

    __slots__ = ("columns", "errors", "kind")

    def __init__(self, columns: dict[str, Any], kind: Strings) -> None:
        self.columns, self.kind = columns, kind
        self.errors: dict[int, str] = columns["errors"]

    def by_rows(self) -> Outcome:
        """The outcome of a job that drops or repeats rows. A pandas index then follows those rows."""
        return Outcome(self.columns, self.kind.taken(self.columns["rows"]))

    def _column(self, name: str, dtype: type) -> Any:
        """A run with no rows has no columns."""
        if name in self.columns:
            return self.columns[name]
        return [] if self.kind.as_lists else np.empty(0, dtype)

    def grids(self, name: str, label: str | None = None, kind: Strings | None = None) -> Any:
        grids = self.columns.get(name) or _native.Grids(self.kind.size or 9)
        kind, variants = (
            kind or self.kind,
            [each for each in self.columns.get("variants", ()) if each[0] == name],
        )
        if not variants:
            return kind.grids(grids, label or name)
        if kind.as_numbers:
            raise ValueError("an array has no room for a variant's rules; use strings")
        texts = grids.to_list()
        for _, row, text in variants:
            texts[row] = text
        return kind.words(texts, np.arange(len(texts)), label or name)

    def values(self, name: str, dtype: type = np.int64) -> Any:
        return self.kind.values(self._column(name, dtype), name)

    def ratings(self, name: str) -> Any:
        return self.kind.ratings(self._column(name, np.float64), name)

    def coded(self, name: str) -> tuple[Words, Any]:
        words, codes = self.columns.get(name) or ([None], self._column(name, np.uint32))
        return words, codes

    def words(self, name: str) -> Any:
        return self.kind.words(*self.coded(name), name)

    def status(self) -> Any:
        return self.kind.words(_native.STATUSES, self._column("status", np.uint8), "status")


def run(
    task: str,
    kind: Strings,
    options: dict[str, Any],
    grids: str | None = None,
    answers: Strings | None = None,
    against: object | None = None,
    prompts: list[str] | None = None,
) -> Outcome:
    """Runs a task. `grids` names the column of grids that is wanted."""
    wanted = [(grids, options.get("as_numbers", kind.as_numbers))] if grids else []
    options["grids"] = [*wanted, ("answer", answers.as_numbers)] if answers and grids else wanted
    if kind.as_numbers:
        options["size"] = options.get("size") or kind.size
        options["any_size"] = options.get("any_size") and not kind.size
        options["alphabet"] = options.get("alphabet") or "numbers"
    options["as_lists"], options["spell"] = kind.as_lists, Speller(options.get("size"))
    fields = fields_in(options)
    refuse_other_index(kind.series, **fields)
    options["fields"] = [(name, texts(column, isinstance(kind, One))) for name, column in fields.items()]
    if prompts is not None:
        options["fields"].append(("prompt", prompts))
    columns = _native.run_task(task, kind.rows, answers and answers.rows, against, options)
    if any(options.get(name) is not None for name in LAYOUTS):
        # The caller has the rules already.
        columns.pop("variants", None)
    warn_of_unknown(columns)
    return Outcome(columns, kind)


def warn_of_unknown(columns: dict[str, Any]) -> None:
    if field := columns.get("unknown_field"):
        warnings.warn(
            f"some puzzles are unknown, since the field {field!r} may hold rules that gridmill cannot read; "
            'if there are no further rules, pass rules="classic"',
            stacklevel=4,
        )
