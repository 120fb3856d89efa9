"""Pictures of puzzles, which notebooks show."""

from __future__ import annotations

import html
from itertools import islice
from typing import TYPE_CHECKING, Any

from ._call import run
from ._conversions import to_text
from ._frames import kind_of
from ._options import Options, checked
from ._spelling import is_missing

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_SHOWN = 6


class Picture(str):
    """The text of an SVG file."""

    def _repr_svg_(self) -> str:
        return str(self)


def draw(puzzle: object, answer: object | None = None, **options: Unpack[Options]) -> Picture:
    """Draw one puzzle, with any variant rules. An answer is filled in, and its wrong cells are marked.

    >>> draw("1..4..1..3..4..3")[:4]
    '<svg'
    """
    to_text(puzzle, **options)  # This raises ValueError if the puzzle is unreadable.
    native = checked(options, 1) | {"draws": True}
    answers = None if answer is None else kind_of(answer, native)
    done = run("convert" if answer is None else "check", kind_of(puzzle, native), native, answers=answers)
    return Picture(done.columns["picture"])


def as_html(result: Any) -> str | None:
    """HTML with pictures of a result's first grids above its text, or `None` if it has no grids."""
    columns = (getattr(result, name, None) for name in ("puzzles", "solutions", "extracted"))
    grids = next((column for column in columns if column is not None), None)
    if grids is None:
        return None
    rows = [grids] if isinstance(result.status, str) else islice(grids, MOST_SHOWN)
    try:
        cells = (row.as_py() if hasattr(row, "as_py") else row for row in rows)
        pictures = " ".join(draw(row) for row in cells if not is_missing(row))
    except ValueError:
        # A result does not know its alphabet or its token offset, so its grids may be unreadable here.
        return None
    return f"<div>{pictures}<pre>{html.escape(repr(result))}</pre></div>"
