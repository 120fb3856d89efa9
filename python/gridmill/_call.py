"""One call into the library: its options on the way in, and its columns on the way out."""

from __future__ import annotations

import operator
import secrets
import sys
import warnings
from collections.abc import Callable
from typing import Any, Literal, TypedDict

import numpy as np

from . import _native
from ._fields import LAYOUTS, fields_in, is_column_of_rules, texts
from ._frames import refuse_other_index
from ._kinds import One, Strings, Words
from ._results import Rated
from ._spelling import Speller


class Options(TypedDict, total=False):
    """What every function takes besides its own arguments."""

    size: int | Literal["any"] | None
    """The cells in a row, or "any" for mixed sizes. By default it is detected."""
    box: str | None
    """A box's rows and columns, such as "3x2"."""
    alphabet: str | None
    """The symbols for the digits, such as "0-9A-F"."""
    extract: bool
    """Take grids out of prose: the last one with blanks in a puzzle, and a reply's answer."""
    token_offset: int
    """What arrays add to each cell: 1 where a blank is the token 1."""
    rules: Any
    """Rules for every puzzle, such as "diagonal" or ["diagonal", "antiknight"], or a column of them."""
    fields: Any
    """The table that the puzzles are a column of. Any rules in its other columns are obeyed."""
    regions: Any
    """A column with each cell's jigsaw region. For a file, that column's name or number."""
    cages: Any
    """A column with each cell's cage."""
    sums: Any
    """A column with the totals of those cages."""
    progress: bool | Callable[[int, int], object]
    """Show progress on standard error, or call this with the rows that are done and their total."""


def integer(name: str, value: int, least: int, most: int = 2**63 - 1) -> int:
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def drawn(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else integer("seed", seed, 0, 2**64 - 1)


def rating_text(rating: float | None) -> str | None:
    return None if rating is None else str(round(float(rating), 6))


def alike(by: str | None, exact: bool) -> dict[str, bool]:
    """The options that say which puzzles count as the same."""
    if by not in (None, "puzzle", "solution"):
        raise ValueError(f"by must be puzzle or solution, not {by!r}")
    return {"exact": exact, "by_puzzle": by == "puzzle", "by_solution": by == "solution"}


class _Progress:
    def __init__(self) -> None:
        self.shown = -1

    def __call__(self, done: int, total: int | None) -> None:
        """The total of a file is not known."""
        if (done := done if total is None else min(done, total)) != self.shown:
            self.shown = done
            text = f"{done:,}" if total is None else f"{done:,} of {total:,}"
            print(f"\r{text} puzzles", end="\n" if done == total else "", file=sys.stderr, flush=True)


def checked(options: Options, threads: int | None) -> dict[str, Any]:
    """The options as the native half takes them."""
    native: dict[str, Any] = {
        **options,
        "threads": 0 if threads is None else integer("threads", threads, 1, 4096),
    }
    if options:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        integer("token_offset", options.get("token_offset", 0), 0, 200)
        if options.get("size") == "any":
            native |= {"size": None, "any_size": True}
        integer("size", native.get("size") or 9, 4, 16)
        if isinstance(rules := options.get("rules"), str):
            native["rules"] = rules.replace(",", " ").split()
        elif is_column_of_rules(rules):
            native |= {"rules": None, "column_of_rules": rules}
        progress = options.get("progress")
        native["progress"] = progress if callable(progress) else _Progress() if progress else None
    return native


class Outcome:
    """A finished run's columns, which it gives in the caller's kind."""

    __slots__ = ("columns", "errors", "kind")

    def __init__(self, columns: dict[str, Any], kind: Strings) -> None:
        self.columns, self.kind = columns, kind
        self.errors: dict[int, str] = columns["errors"]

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

    def coded(self, name: str) -> tuple[Words, Any]:
        words, codes = self.columns.get(name) or ([None], self._column(name, np.uint32))
        return words, codes

    def words(self, name: str) -> Any:
        return self.kind.words(*self.coded(name), name)

    def status(self) -> Any:
        return self.kind.words(_native.STATUSES, self._column("status", np.uint8), "status")

    def readable(self, word: str = "ok") -> Any:
        """The status of a job that solves nothing."""
        codes = np.zeros(self.columns["len"], np.uint8)
        codes[list(self.errors)] = 1
        return self.kind.words([word, "malformed"], codes.tolist() if self.kind.as_lists else codes, "status")

    def rated(self, status: Any, steps: Any = None) -> Rated:
        er, ep, ed = (self.kind.ratings(self._column(name, np.float64), name) for name in ("er", "ep", "ed"))
        return Rated(er, ep, ed, self.words("technique"), status, self.errors, steps)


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
