"""Raised text. Run together with a figure, a footnote's mark would make it ten times too large."""

import re

# After a figure, other letters are marks too: a raised b must not turn £5 into £5b.
ORDINAL_OR_SIGN = re.compile(r"(?:st|nd|rd|th|er|re|ère|ème|e|o|a|º|ª)?\W*", re.IGNORECASE)
UNIT_OF_LENGTH = re.compile(r"(?:\b|\d)[ckm]?m\Z|\bft\Z")
MONEY_AT_END = re.compile(r"(?:[$€£¥]|\b[A-Z]{3})\s?[\d.,]+\s?m\Z")
POWERS = {"2": "²", "3": "³"}


def raised(text: str, before: str) -> str:
    """How to write it after `before`: 1st and m² as they are, and a number as a note's mark."""
    if ORDINAL_OR_SIGN.fullmatch(text) or not re.search(r"\d", before[-1:] + text):
        return text
    if not before.strip():
        return f"[{text.strip()}] "
    if text in POWERS and UNIT_OF_LENGTH.search(before) and not MONEY_AT_END.search(before):
        return POWERS[text]
    return f" [{text.strip()}]" + " " * text.endswith(" ")
