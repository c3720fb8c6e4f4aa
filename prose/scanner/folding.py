"""Reduce text to plain characters, so that no way of typing a number hides it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

FRACTION_SLASH = "⁄"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Superscripts on the end of a word or figure are a footnote or a unit (claim¹, m²), unless a figure goes on.
FOOTNOTE = re.compile(
    rf"(?<=[^\s{SUPERSCRIPTS}$€£(])(?<![{SUPERSCRIPTS}][.,])[{SUPERSCRIPTS}]{{1,2}}+(?![\d%{SUPERSCRIPTS}])"
)
POWER_OF_TEN = re.compile(r"(?<=(?<![\d.,])10)")
LOOKALIKES = dict(zip("٫٬٪،؟∕’✕‐‑‒º", ".,%,?/'×--–°", strict=True))
# Markdown's emphasis, Arabic's stretching stroke, and letters that are drawn as nothing.
UNSEEN = "*`ـ\u115f\u1160\u3164\uffa0"
UNSEEN_CATEGORIES = ("Cf", "Mn", "Me", "Cc")
# Characters that stand for themselves are taken a stretch at a time, and any other by itself.
STRETCH = re.compile(r"[\t-\r -)+-_a-~]+|.", re.DOTALL)


@dataclass(frozen=True)
class Folded:
    text: str
    origins: Sequence[int]  # for each character, the index of the one that it came from

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start], self.origins[end - 1] + 1


def fold(source: str) -> Folded:
    characters: list[str] = []
    origins: list[int] = []
    footnote_end, after_unseen = 0, False
    for stretch in STRETCH.finditer(source):
        index, end = stretch.span()
        character = source[index]
        plain = _plain(character)
        previous = characters[-1] if characters else " "
        if character in SUPERSCRIPTS and POWER_OF_TEN.match(source, index):
            plain = "^" + plain
        elif character in SUPERSCRIPTS and (note := FOOTNOTE.match(source, index)):
            footnote_end = note.end()
        if index < footnote_end:
            plain = " "
        elif character == "*" and previous.isdigit() and source[index + 1 : index + 2].isdigit():
            plain = "*"
        elif after_unseen and previous.isalpha() and plain.isdigit():
            plain = " " + plain  # or a hidden gap would make a name of the two
        after_unseen = not plain
        characters.extend(plain)
        origins.extend([index] * len(plain))
        characters.extend(source[index + 1 : end])
        origins.extend(range(index + 1, end))
    return Folded("".join(characters), origins)


def _plain(character: str) -> str:
    if character in UNSEEN:
        return ""
    if " " <= character <= "~" or character in "\t\n\r\v\f":
        return character
    if character in LOOKALIKES:
        return LOOKALIKES[character]
    if unicodedata.category(character) in UNSEEN_CATEGORIES:
        return ""
    if (digit := unicodedata.digit(character, None)) is not None:
        return str(digit)
    plain = unicodedata.normalize("NFKC", character)
    if len(plain) > 1 and FRACTION_SLASH in plain:
        return f" {plain} "  # 2½ is not 21/2
    # A ligature of several words would share one source character between two figures.
    return character if len(plain) > 1 and " " in plain else plain
