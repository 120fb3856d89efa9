"""A quick test of whether some columns could be maps of regions or cages.

The library decides whether they are, but asking it costs more than a small call does. This test lets ids,
hashes and lists of tokens pass without that cost.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence

_CELL_COUNTS = frozenset(side * side for side in range(4, 17))
_LONGEST_MAP = 2000
"""No map has more characters than this, even as a 16x16 list with separators."""
_ROWS_TRIED = 3
"""The library wants most of the first five values to be maps, so one of the first three is."""
_WORD = re.compile(r"[^\s,;|/\[\]()\"']+")


def may_have_layouts(samples: list[list[str]]) -> bool:
    """Whether any column could hold regions, or cages whose totals another column holds."""
    first_texts = [text for sample in samples for text in sample[:_ROWS_TRIED] if len(text) <= _LONGEST_MAP]
    words_of_texts = [_WORD.findall(text) for text in first_texts]
    numbers_of_totals = {len(words) for words in words_of_texts if words and words[0][0].isdigit()}
    for text, words in zip(first_texts, words_of_texts, strict=True):
        # A cell's label is a word or a character.
        for labels in (words, text, "".join(words)):
            if len(labels) in _CELL_COUNTS and _may_be_map(labels, numbers_of_totals):
                return True
    return False


def _may_be_map(labels: Sequence[str], numbers_of_totals: set[int]) -> bool:
    side = math.isqrt(len(labels))
    sizes = Counter(labels).values()
    may_be_regions = all(size == side for size in sizes)
    may_be_cages = len(sizes) < len(labels) and len(sizes) in numbers_of_totals
    return may_be_regions or may_be_cages
