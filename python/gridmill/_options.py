"""The keywords that every function takes, and the checks on their values."""

from __future__ import annotations

import operator
import secrets
import sys
from collections.abc import Callable, Set
from typing import Any, Literal, TypedDict

from ._tables import text_of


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
    effort: int | Literal["unlimited"]
    """The dead ends that one puzzle may meet before it is given up as unknown."""
    progress: bool | Callable[[int, int], object]
    """Show progress on standard error, or call this with the rows that are done and their total."""


def integer(name: str, value: int, least: int, most: int = 2**63 - 1) -> int:
    """Checks that the option `name` is an integer in a range, and returns it as a Python `int`."""
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def drawn(seed: int | None) -> int:
    """The given seed, or a random one."""
    return secrets.randbits(64) if seed is None else integer("seed", seed, 0, 2**64 - 1)


def rating_text(rating: float | None) -> str | None:
    """A rating as the text that the library parses. Rounding hides the errors of float arithmetic."""
    return None if rating is None else str(round(float(rating), 6))


def alike(by: str | None, exact: bool) -> dict[str, bool]:
    """The options that say which puzzles count as the same."""
    if by not in (None, "puzzle", "solution"):
        raise ValueError(f"by must be 'puzzle' or 'solution', not {by!r}")
    return {"exact": exact, "by_puzzle": by == "puzzle", "by_solution": by == "solution"}


class _Progress:
    """Shows on standard error how many puzzles are done."""

    def __init__(self) -> None:
        self.shown = -1

    def __call__(self, done: int, total: int | None) -> None:
        """`total` is `None` for a file, whose rows are not counted in advance."""
        if total is not None:
            done = min(done, total)
        if done == self.shown:
            return
        self.shown = done
        text = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        print(f"\r{text} puzzles", end="\n" if done == total else "", file=sys.stderr, flush=True)


def checked(options: Options, threads: int | None) -> dict[str, Any]:
    """Checks the options, and returns them in the form that the native half takes."""
    native: dict[str, Any] = dict(options)
    native["threads"] = 0 if threads is None else integer("threads", threads, 1, 4096)
    if not options:
        return native
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    integer("token_offset", options.get("token_offset", 0), 0, 200)
    if options.get("size") == "any":
        native |= {"size": None, "any_size": True}
    integer("size", native.get("size") or 9, 4, 36)
    if "effort" in options:
        effort = options["effort"]
        native["effort"] = effort if isinstance(effort, str) else str(integer("effort", effort, 0))

    rules = options.get("rules")
    native["rules"] = _names_for_every_row(rules)
    if native["rules"] is None:
        native["column_of_rules"] = rules

    progress = options.get("progress")
    if not callable(progress):
        native["progress"] = _Progress() if progress else None
    return native


def _names_for_every_row(rules: Any) -> list[str] | None:
    """The names in the keyword `rules`, or `None` if it has an entry for each puzzle."""
    if rules is None:
        return []
    if isinstance(rules, str | bytes):
        return text_of(rules).replace(",", " ").split()
    if isinstance(rules, Set):
        return sorted(map(text_of, rules))
    if not isinstance(rules, list | tuple):
        return None
    if not all(isinstance(name, str | bytes) and name.isalpha() for name in rules):
        return None
    names = [text_of(name) for name in rules]
    # Nobody would name a rule twice for one puzzle, or call it classic and a variant at once.
    if len(set(names)) < len(names) or mixes_classic(names):
        return None
    return names


def mixes_classic(rules: Any) -> bool:
    """Whether a list has `classic` and another entry, as `["diagonal", "classic"]` does."""
    if not isinstance(rules, list | tuple):
        return False
    names = {text_of(name).lower() for name in rules}
    return "classic" in names and len(names) > 1
