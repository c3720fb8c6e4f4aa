"""From what a person gives to the text of a brief."""

import re
import unicodedata

from accounts.errors import Refused
from briefs.fields import LONGEST_SETTLEMENT

LONGEST_BRIEF = 200_000  # characters: some seventy pages, and a quarter of a hosted model's context
LARGEST_FILE_BYTES = 4 * LONGEST_BRIEF

SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a Word, PowerPoint or zip file",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"{\\rtf": "a rich-text file",
}
ENCODINGS = ["utf-8", "windows-1252"]  # for a file with no byte-order mark
DOS_END_OF_FILE = "\x1a"
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


def read_file(content: bytes, name: str) -> str:
    return tidy(decode(content, name, LARGEST_FILE_BYTES), name)


def decode(content: bytes, name: str, largest_bytes: int) -> str:
    """Any text file, with every line where it was."""
    for signature, kind in SIGNATURES.items():
        if content.startswith(signature):
            raise Refused(f"{name} is {kind}, not plain text. Save it as text, or paste its words.")
    if len(content) > largest_bytes:
        raise Refused(f"{name} is too large: the limit is {largest_bytes:,} bytes.")
    from bs4 import UnicodeDammit

    reading = UnicodeDammit(content, user_encodings=ENCODINGS)
    text = (reading.unicode_markup or "").rstrip(DOS_END_OF_FILE)
    if text and reading.contains_replacement_characters:
        raise Refused(f"{name} is binary, not text. Save it as UTF-8 text.")
    if control := CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        fault = f"line {line} holds the control character U+{ord(control[0]):04X}"
        raise Refused(f"{name} is binary, not text: {fault}. Save it as plain UTF-8 text.")
    return text


def tidy(text: str, name: str = "The brief") -> str:
    if CONTROL.search(text):
        raise Refused(f"{name} holds control characters, so it is binary, not text.")
    text = "\n".join(unicodedata.normalize("NFC", text).removeprefix("\ufeff").splitlines()).strip()
    if not text:
        raise Refused(f"{name} is empty. One line will do: what is sold, where, the budget and the goal.")
    if len(text) > LONGEST_BRIEF:
        raise Refused(f"{name} has {len(text):,} characters, and the limit is {LONGEST_BRIEF:,}.")
    return text


def tidy_remark(text: str, what: str, longest: int = LONGEST_SETTLEMENT) -> str:
    if not text.strip():
        raise Refused(f"{what} is empty.")
    if len(text := tidy(text, what)) > longest:
        raise Refused(f"{what} has at most {longest:,} characters.")
    return text
