"""Text as Office files need it: fit for XML, and with its direction stated."""

import re
from unicodedata import bidirectional

from prose.numerals import locale_for

NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
AS_SPACES = str.maketrans("\x0b\x0c\r", "   ")
LEFT_TO_RIGHT_MARK = "\u200e"


def xml_safe(text: str) -> str:
    """Without the control characters for which Office calls a file corrupt."""
    return NOT_IN_XML.sub("", text).translate(AS_SPACES)


def runs_leftwards(language: str) -> bool:
    return locale_for(language).text_direction == "rtl"


def is_right_to_left(text: str, language: str) -> bool:
    """By most of its letters, since a line of Arabic may open with a Latin name. A tie goes by language."""
    if text.isascii() and not runs_leftwards(language):
        return False
    kinds = list(map(bidirectional, text))
    leftwards, rightwards = kinds.count("R") + kinds.count("AL"), kinds.count("L")
    if runs_leftwards(language):
        return bool(leftwards) or not rightwards
    return leftwards > rightwards


def kept_in_order(figure: str) -> str:
    """Among right-to-left words, a figure and its mark would otherwise be shuffled."""
    return f"{LEFT_TO_RIGHT_MARK}{figure}{LEFT_TO_RIGHT_MARK}"


def cell_text(text: str) -> str:
    """XlsxWriter takes a string between these tags for XML of its own, and would not escape it."""
    text = xml_safe(text)
    return text + " " * text.endswith("</r>")
