import sys
from pathlib import Path

from accounts.errors import Refused
from briefs.reading import LARGEST_FILE_BYTES, read_file


def read_argument(name: str) -> str:
    """The brief in the file that a command names."""
    return read_file(*open_argument(name, LARGEST_FILE_BYTES))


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
