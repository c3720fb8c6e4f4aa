"""Names with a number in them, such as "Luvia 7". The brief shows them where grammar might not."""

import re
from collections.abc import Iterable

from prose.scanner import Quantity

NAME = re.compile(r"\b([^\W\d_]{2,30})[ \u00a0](\d{1,4})(?![.,]?\d)\b")


def numbered_names(text: str, figures: Iterable[Quantity]) -> frozenset[tuple[str, str]]:
    """Each capitalised word that is followed by a number which is none of the text's `figures`."""
    in_figures = {place for figure in figures for place in range(figure.start, figure.end)}
    return frozenset(
        (match[1], match[2])
        for match in NAME.finditer(text)
        if match[1][0].isupper() and match.start(2) not in in_figures
    )


def is_named(quantity: Quantity, text: str, names: frozenset[tuple[str, str]]) -> bool:
    before = text[max(0, quantity.start - 32) : quantity.start]
    word = re.search(r"([^\W\d_]+)[ \u00a0]$", before)
    return bool(word and (word[1], quantity.text) in names)
