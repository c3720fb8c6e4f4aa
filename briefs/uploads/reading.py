"""From the files that a person gives to the text of one brief. No database, and no model."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import PurePosixPath, PureWindowsPath

from accounts.errors import Refused
from briefs.reading import CONTROL, read_file, tidy
from briefs.uploads import limits
from briefs.uploads.isolation import parse_apart
from briefs.uploads.parsing.kinds import is_document, refuse_other_kinds
from briefs.uploads.parsing.parsed import Unreadable, lines_of, listed

ACCEPTED = ".pdf,.docx,.pptx,.txt,.md,.markdown"  # for a file input's `accept`
BLANK_LINES = re.compile(r"\n{3,}")
WITHOUT_A_MODEL = "Run it through OCR, paste its words, or start a run with a real model, which reads scans."


@dataclass(frozen=True)
class ReadFile:
    name: str
    content: bytes
    text: str
    scans: Sequence[int] = ()
    notes: Sequence[str] = ()  # warnings other than of scans
    is_all_scans: bool = False


@dataclass(frozen=True)
class Read:
    text: str
    warnings: list[str]
    files: list[ReadFile]
    title: str  # a file's name, where the text opens with a mark of ours and so would make a poor one


def read_files(files: Sequence[tuple[str, bytes]]) -> Read:
    """Raises Refused for a file that cannot be read, and for scans alone."""
    read = read_each(files)
    refuse_scans_alone(read)
    return joined("", read, model_reads_scans=False)


def read_each(files: Sequence[tuple[str, bytes]]) -> list[ReadFile]:
    if len(files) > limits.MOST_FILES:
        raise Refused(f"A brief has at most {limits.MOST_FILES} files, not {len(files)}. Leave some out.")
    for name, content in files:
        _refuse_over(limits.LARGEST_UPLOAD_BYTES, len(content), f"{_plain(name)} is")
    _refuse_over(limits.LARGEST_TOTAL_BYTES, sum(len(content) for _, content in files), "Together they are")
    read: list[ReadFile] = []
    for name, content in files:
        read.append(_read(_unlike([file.name for file in read], _plain(name)), content))
    return read


def refuse_scans_alone(files: Sequence[ReadFile]) -> None:
    if files and all(file.is_all_scans for file in files):
        pages = "; ".join(f"{listed('page', file.scans)} of {file.name}" for file in files)
        raise Refused(f"There is no text to read, only scanned images: {pages}. {WITHOUT_A_MODEL}")


def joined(typed: str, files: Sequence[ReadFile], *, model_reads_scans: bool) -> Read:
    """A lone file is its text and no more, so that it reads as it would if pasted."""
    is_alone = len(files) == 1 and not typed.strip()
    parts = [file.text if is_alone else f"[File: {file.name}]\n{file.text}" for file in files]
    warnings = [note for file in files for note in file.notes]
    warnings += [scan_warning(file.name, file.scans, model_reads_scans) for file in files if file.scans]
    text = tidy("\n\n".join([typed.strip(), *parts]))
    title = PurePosixPath(files[0].name).stem if files and text.startswith("[") else ""
    return Read(text, warnings, list(files), title)


def scan_warning(name: str, pages: Sequence[int], model_reads_scans: bool) -> str:
    outlook = "A model reads scans when a run starts." if model_reads_scans else WITHOUT_A_MODEL
    return f"{name} has scanned images that were not read: {listed('page', pages)}. {outlook}"


def unread_mark(name: str, page: int) -> str:
    """Stands in the brief where a scan's words belong, until a model or a person replaces it."""
    return f"[Page {page} of {name} is a scanned image, and has not been read.]"


def _read(name: str, content: bytes) -> ReadFile:
    if not is_document(content):
        try:
            refuse_other_kinds(content, PurePosixPath(name).suffix.lower())
        except Unreadable as refusal:
            raise Refused(f"{name} {refusal}") from None
        return ReadFile(name, content, read_file(content, name))
    parsed = parse_apart(name, content)
    pages = [
        lines_of([page, unread_mark(name, number)]) if number in parsed.scans else page
        for number, page in enumerate(parsed.pages, 1)
    ]
    text = BLANK_LINES.sub("\n\n", CONTROL.sub("", "\n\n".join(pages)))
    notes = [f"{name} {warning}" for warning in parsed.warnings]
    if notes and not text.strip():
        raise Refused(" ".join([f"{name} has no text.", *notes]))
    is_all_scans = bool(parsed.scans) and not any(page.strip() for page in parsed.pages)
    return ReadFile(name, content, tidy(text, name), parsed.scans, notes, is_all_scans)


def _refuse_over(most_bytes: int, size: int, subject: str) -> None:
    if size > most_bytes:
        raise Refused(
            f"{subject} too large: the limit is {most_bytes // limits.MEGABYTE} MB. {limits.LIGHTEN}"
        )


def _plain(name: str) -> str:
    """Without folders, and without characters that would break a line or disguise the name's ending."""
    last = unicodedata.normalize("NFC", PureWindowsPath(name).name)
    plain = " ".join("".join(filter(str.isprintable, last)).split()) or "file"
    return plain if len(plain) <= limits.LONGEST_NAME else f"…{plain[1 - limits.LONGEST_NAME :]}"


def _unlike(taken: Sequence[str], name: str) -> str:
    path = PurePosixPath(name)
    numbered = (f"{path.stem}_v{number}{path.suffix}" for number in count(2))
    return name if name not in taken else next(other for other in numbered if other not in taken)
