"""How much room text takes in the theme's font, since Office lays a file out only when it is opened."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from unicodedata import category, east_asian_width, normalize

from reportlab.pdfbase.pdfmetrics import getFont

OTHER_LETTER_EMS = 0.62  # a little above the mean of Arial's Greek, Cyrillic and Arabic
LINE_HEIGHT = 1.2  # times the size of the type
UNBROKEN = re.compile(r"\n|[^ \n]+ *| +")


@cache
def _character_ems(character: str, bold: bool) -> float:
    if category(character) in ("Mn", "Cf"):
        return 0
    if east_asian_width(character) in "WF":
        return 1
    code = normalize("NFD", character)[0].encode("cp1252", "ignore")
    widths = getFont("Helvetica-Bold" if bold else "Helvetica").widths  # Arial was drawn to these
    return float(widths[code[0]] / 1000) if code else OTHER_LETTER_EMS * (1.2 if character.isupper() else 1)


@lru_cache(maxsize=2**15)
def ems(text: str, bold: bool = False) -> float:
    """Its width, in multiples of the size of the type."""
    return sum(_character_ems(character, bold) for character in text)


def lines_of(runs: Iterable[tuple[str, bool]], width_ems: float) -> int:
    """How many lines these runs, each bold or not, wrap to."""
    lines, used = 1, 0.0
    for text, bold in runs:
        for width, with_spaces in _words_ems(text, bold):
            if width is None:
                lines, used = lines + 1, 0
                continue
            if used and used + width > width_ems:
                lines, used = lines + 1, 0
            broken = int(width // width_ems)  # a word longer than the line
            lines, used = lines + broken, used + with_spaces - broken * width_ems
    return lines


@lru_cache(maxsize=1024)  # the same text is tried at several widths
def _words_ems(text: str, bold: bool) -> list[tuple[float | None, float]]:
    """Each word's width, without and with the spaces after it. A line break has none."""
    words = UNBROKEN.findall(text)
    return [(None if word == "\n" else ems(word.rstrip(), bold), ems(word, bold)) for word in words]
