"""Dropping copies, and puzzles that another set has."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ._call import run
from ._fields import rule_fields
from ._files import paths_in
from ._frames import kind_of
from ._kinds import Strings
from ._options import Options, alike, checked
from ._results import Puzzles
from ._tables import columns_of, is_table

if TYPE_CHECKING:
    from typing_extensions import Unpack

_BARE_GRIDS = (
    "the puzzles have rules for each row, but against is bare grids, which would never match a variant; "
    'give against its rules as a table, such as against=frame or against={"puzzle": grids, "rules": names}, '
    "or pass what gridmill.read returns"
)


@dataclass(frozen=True)
class _Others:
    """The puzzles of `against`, when they are in memory."""

    puzzles: Strings
    fields: list[tuple[str, list[str]]] = field(default_factory=list)
    """The columns that bear on their rules."""
    is_whole: bool = False
    """Whether they came as whole records, so that one without rules is known to be classic."""


def dedup(
    puzzles: object,
    *,
    against: object | None = None,
    by: Literal["puzzle", "solution"] | None = None,
    exact: bool = False,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Puzzles:
    """Keep the first of each class of equivalent puzzles, or with `exact` of identical ones.

    A puzzle that is like one in `against` is dropped too. `against` is more puzzles, a table with puzzles
    and their rules, a result of `read`, or files, folders and patterns. Unless `by` says otherwise, 9x9
    puzzles are compared with those by their solutions.

    >>> dedup(["1" + "." * 80, "." * 80 + "7", "12" + "." * 79]).rows.tolist()
    [0, 2]
    """
    native = checked(options, threads) | alike(by, exact) | {"wants_rows": True}
    against = list(against) if isinstance(against, Iterator) else against
    native["paths"] = paths_in(against)
    kind = kind_of(puzzles, native)
    if against is None or native["paths"]:
        done = run("dedup", kind, native, "puzzle")
    else:
        others = _others(against, getattr(puzzles, "name", None), native)
        native["against_fields"] = others.fields
        done = run("dedup", kind, native, "puzzle", against=others.puzzles.rows)
        has_rules_by_row = done.columns["has_rule_fields"] and "variants" in done.columns
        if has_rules_by_row and _are_bare_grids(others, native):
            raise ValueError(_BARE_GRIDS)
    done = done.by_rows()
    if unread := done.columns["malformed_in_files"]:
        warnings.warn(f"{unread} malformed rows of against were ignored", stacklevel=2)
    return Puzzles(done.grids("puzzle"), done.status(), errors=done.errors, rows=done.columns["rows"])


def _others(against: Any, name_of_puzzles: object, native: dict[str, Any]) -> _Others:
    if isinstance(against, Puzzles):
        kind = kind_of(against.puzzles, native)
        keywords = {} if against.rules is None else {"rules": against.rules}
        is_from_a_file = against.fields is not None
        return _Others(kind, rule_fields(kind, None, keywords), is_whole=is_from_a_file or bool(keywords))
    if not is_table(against):
        return _Others(kind_of(against, native))
    columns = columns_of(against, "against")
    name = str(name_of_puzzles) if str(name_of_puzzles) in columns else "puzzle"
    if name not in columns:
        raise ValueError(f"against needs a column named 'puzzle'; its columns are {list(columns)}")
    kind = kind_of(columns.pop(name), native)
    return _Others(kind, rule_fields(kind, columns, {}, "against"), is_whole=True)


def _are_bare_grids(others: _Others, native: dict[str, Any]) -> bool:
    """Whether nothing says what rules the others have, neither a table nor their own text."""
    if others.is_whole:
        return False
    if others.puzzles.as_numbers:
        return True
    how_to_read = ("threads", "size", "any_size", "box", "alphabet", "extract")
    options = {name: native.get(name) for name in how_to_read}
    return "variants" not in run("read", others.puzzles, options, "puzzle").columns
