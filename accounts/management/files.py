"""A file that a command reads or writes, where `-` is the standard stream."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from accounts.errors import Refused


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
