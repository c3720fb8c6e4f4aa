import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from accounts.errors import Refused
from briefs.uploads.limits import LARGEST_UPLOAD_BYTES

FILE_HELP = "a PDF, DOCX, PPTX, text or Markdown file, or - for standard input"


def open_files(names: Iterable[str]) -> list[tuple[str, bytes]]:
    """The files of a brief that a command names, as an upload would bring them."""
    opened = (open_argument(name, LARGEST_UPLOAD_BYTES) for name in names)
    return [(name, content) for content, name in opened]


def open_argument(name: str, largest_bytes: int) -> tuple[bytes, str]:
    """The bytes of a file, or of standard input for `-`, and what to call it in a message."""
    enough = largest_bytes + 1  # to see that it is too large, without reading it all
    if name == "-":
        return sys.stdin.buffer.read(enough), "Standard input"
    try:
        with Path(name).open("rb") as file:
            return file.read(enough), name
    except OSError as error:
        raise Refused(f"Cannot read {name}: {error.strerror}.") from None


def add_output_argument(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="default: standard output")


def write_output(name: str, content: bytes) -> None:
    if name == "-":
        sys.stdout.buffer.write(content)
        return
    try:
        Path(name).write_bytes(content)
    except OSError as error:
        raise Refused(f"Cannot write {name}: {error.strerror}.") from None
