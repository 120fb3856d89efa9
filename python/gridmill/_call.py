"""One call into the library: its rows on the way in, and its columns on the way out."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from . import _native
from ._fields import LAYOUTS, keyword_columns, rule_fields
from ._kinds import Strings, Words
from ._options import mixes_classic
from ._spelling import Speller


class Outcome:
    """The columns of a finished run. Its methods return them in the caller's kind of container."""

    __slots__ = ("columns", "errors", "kind")

    def __init__(self, columns: dict[str, Any], kind: Strings) -> None:
        self.columns = columns
        self.kind = kind
        self.errors: dict[int, str] = columns["errors"]

    def by_rows(self) -> Outcome:
        """The outcome of a job that drops or repeats rows. A pandas index then follows those rows."""
        return Outcome(self.columns, self.kind.taken(self.columns["rows"]))

    def _column(self, name: str, dtype: type) -> Any:
        """A column of numbers. A run with no rows has no columns, so an empty one is made for it."""
        if name in self.columns:
            return self.columns[name]
        return [] if self.kind.as_lists else np.empty(0, dtype)

    def grids(self, name: str, label: str | None = None, kind: Strings | None = None) -> Any:
        """The column of grids `name`. A Series of them is called `label`, if that is given."""
        kind = kind or self.kind
        label = label or name
        grids = self.columns.get(name) or _native.Grids(self.kind.size or 9)
        variants = {row: text for column, row, text in self.columns.get("variants", ()) if column == name}
        # A caller who has passed regions or cages as columns has the rules already, and gets plain grids.
        if not variants or self.columns.get("has_layout_keywords"):
            return kind.grids(grids, label)
        if kind.as_numbers:
            raise ValueError("an array cannot store a variant's rules; use strings instead")
        texts = grids.to_list()
        for row, text in variants.items():
            texts[row] = text
        return kind.words(texts, np.arange(len(texts)), label)

    def values(self, name: str, dtype: type = np.int64) -> Any:
        return self.kind.values(self._column(name, dtype), name)

    def ratings(self, name: str) -> Any:
        return self.kind.ratings(self._column(name, np.float64), name)

    def coded(self, name: str) -> tuple[Words, Any]:
        """The distinct words of a column of text, and each row's index in them."""
        words, codes = self.columns.get(name) or ([None], self._column(name, np.uint32))
        return words, codes

    def words(self, name: str) -> Any:
        words, codes = self.coded(name)
        return self.kind.words(words, codes, name)

    def status(self) -> Any:
        return self.kind.words(_native.STATUSES, self.columns["status"], "status")


def run(
    task: str,
    kind: Strings,
    options: dict[str, Any],
    grids: str | None = None,
    answers: Strings | None = None,
    against: object | None = None,
    prompts: list[str] | None = None,
) -> Outcome:
    """Runs a task on the rows of `kind`. `grids` names the column of grids that is wanted, if any is."""
    options = options | {"grids": [], "as_lists": kind.as_lists}
    if grids:
        options["grids"].append((grids, options.get("as_numbers", kind.as_numbers)))
        if answers:
            options["grids"].append(("answer", answers.as_numbers))
    if kind.as_numbers:
        options["size"] = options.get("size") or kind.size
        options["any_size"] = options.get("any_size") and not kind.size
        options["alphabet"] = options.get("alphabet") or "numbers"
    options["spell"] = Speller(options.get("size"))

    keywords = keyword_columns(options)
    if "rules" in keywords:
        _check_length_of_rules(keywords["rules"], len(kind.rows))
    fields = rule_fields(kind, options.get("fields"), keywords)
    options["fields"] = fields if prompts is None else [*fields, ("prompt", prompts)]

    columns = _native.run_task(task, kind.rows, answers and answers.rows, against, options)
    columns["has_rule_fields"] = bool(fields)
    columns["has_layout_keywords"] = not keywords.keys().isdisjoint(LAYOUTS)
    if field := columns["unknown_field"]:
        warnings.warn(
            f"some puzzles are unknown, since the field {field!r} may hold rules that gridmill cannot read; "
            'if there are no further rules, pass rules="classic"',
            stacklevel=3,
        )
    if count := columns["past_effort"]:
        warnings.warn(
            f"the search met too many dead ends in {count} of the puzzles, so their status is unknown; "
            "allow more with the keyword effort",
            stacklevel=3,
        )
    return Outcome(columns, kind)


def _check_length_of_rules(rules: Any, puzzles: int) -> None:
    if isinstance(rules, list | tuple) and len(rules) != puzzles and mixes_classic(rules):
        raise ValueError(
            "a list of rules that has classic beside other names must have one entry for each puzzle, "
            f"but its length is {len(rules)} and that of the puzzles is {puzzles}"
        )
