"""From what a person gives to the text of a brief."""

import re
import unicodedata

from charset_normalizer import from_bytes

from accounts.errors import Refused

LONGEST_BRIEF = (
    200_000  # characters: some seventy pages, and a quarter of the smallest hosted model's context
)
LARGEST_FILE_BYTES = 4 * LONGEST_BRIEF

SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a Word, PowerPoint or zip file",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"{\\rtf": "a rich-text file",
}
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


def read_file(content: bytes, name: str) -> str:
    for signature, kind in SIGNATURES.items():
        if content.startswith(signature):
            raise Refused(f"{name} is {kind}, not plain text. Save it as text, or paste its words.")
    if len(content) > LARGEST_FILE_BYTES:
        raise Refused(f"{name} is too large: a brief has at most {LONGEST_BRIEF:,} characters.")
    reading = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if reading is None or CONTROL.search(str(reading).rstrip("\x1a")):
        raise Refused(f"{name} is binary, not text. Save the brief as UTF-8 text.")
    return tidy(str(reading).rstrip("\x1a"), name)


def tidy(text: str, name: str = "The brief") -> str:
    if CONTROL.search(text):
        raise Refused(f"{name} holds control characters, so it is binary, not text.")
    text = "\n".join(unicodedata.normalize("NFC", text).removeprefix("\ufeff").splitlines()).strip()
    if not text:
        raise Refused(f"{name} is empty. One line will do: what is sold, where, the budget and the goal.")
    if len(text) > LONGEST_BRIEF:
        raise Refused(f"{name} has {len(text):,} characters, and the limit is {LONGEST_BRIEF:,}.")
    return text
