"""Raised text. Run together with a figure, a footnote's mark would make it ten times too large."""

import re

ORDINAL_OR_SIGN = re.compile(r"[^\d]*")
UNIT_OF_LENGTH = re.compile(r"(?:\b|\d)[ckm]?m\Z|\bft\Z")
MONEY_AT_END = re.compile(r"(?:[$€£¥]|\b[A-Z]{3})\s?[\d.,]+\s?m\Z")
POWERS = {"2": "²", "3": "³"}


def raised(text: str, before: str) -> str:
    """How to write it after `before`: 1st and m² as they are, and a number as a note's mark."""
    if ORDINAL_OR_SIGN.fullmatch(text):
        return text
    if not before.strip():
        return f"[{text.strip()}] "
    if text in POWERS and UNIT_OF_LENGTH.search(before) and not MONEY_AT_END.search(before):
        return POWERS[text]
    return f" [{text.strip()}]" + " " * text.endswith(" ")
