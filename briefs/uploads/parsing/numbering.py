"""The numbers that Office draws beside list items, and does not store."""

import re
from collections import defaultdict
from string import ascii_lowercase

from briefs.uploads.parsing.package import Element, Part, value

BULLET = "-"
ROMAN = dict(m=1000, cm=900, d=500, cd=400, c=100, xc=90, l=50, xl=40, x=10, ix=9, v=5, iv=4, i=1)  # noqa: C408


def numeral(number: int, style: str) -> str:
    """`style` is Word's, as "upperRoman", or PowerPoint's, as "romanUcPeriod"."""
    style, text = style.lower(), str(number)
    if "roman" in style:
        text = ""
        for letters, worth in ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    elif "letter" in style or "alpha" in style:
        text = ascii_lowercase[(number - 1) % 26] * ((number - 1) // 26 + 1)
    return text.upper() if "upper" in style or "uc" in style else text


class WordLists:
    def __init__(self, document: Part) -> None:
        def by(attribute: str, kind: str, tag: str) -> dict[str, Element]:
            return {
                found.get(attribute, ""): found
                for part in document.of_kind(kind)
                for found in part.root.findall(tag)
            }

        self._lists = by("numId", "numbering", "num")
        self._schemes = by("abstractNumId", "numbering", "abstractNum")
        self._styles = by("styleId", "styles", "style")
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)  # by scheme, then level
        self._begun: set[tuple[str, int]] = set()

    def label(self, paragraph: Element) -> str:
        """Counts the paragraph, so ask once for each, in order."""
        name, depth = self._inherited(paragraph, "numId"), int(self._inherited(paragraph, "ilvl") or 0)
        if (level := self._level(name, depth)) is None:
            return ""
        counts = self._counts[value(self._lists[name], "abstractNumId")]
        restart = value(self._lists[name], f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (name, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else int(value(level, "start") or 1)
        self._begun.add((name, depth))
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]

        def number_at(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            above = self._level(name, at)
            return numeral(counts.get(at, int(value(above, "start") or 1)), value(above, "numFmt"))

        is_bullet = value(level, "numFmt") == "bullet"
        label = BULLET if is_bullet else re.sub(r"%(\d)", number_at, value(level, "lvlText"))
        return f"{'  ' * depth}{label} " if label else ""

    def _level(self, name: str, depth: int) -> Element | None:
        if name not in self._lists:
            return None
        own = self._lists[name].find(f"lvlOverride/lvl[@ilvl='{depth}']")
        scheme = self._schemes.get(value(self._lists[name], "abstractNumId"))
        return own if own is not None or scheme is None else scheme.find(f"lvl[@ilvl='{depth}']")

    def _inherited(self, paragraph: Element, setting: str) -> str:
        found, style, seen = value(paragraph, f"pPr/numPr/{setting}"), value(paragraph, "pPr/pStyle"), set()
        while not found and style in self._styles and style not in seen:
            seen.add(style)
            found = value(self._styles[style], f"pPr/numPr/{setting}")
            style = value(self._styles[style], "basedOn")
        return found
