import sys
from pathlib import Path

from accounts.errors import Refused
from briefs.reading import LARGEST_FILE_BYTES, read_file


def read_argument(name: str) -> str:
    """The text of the file that a command names, or of standard input for `-`."""
    enough = LARGEST_FILE_BYTES + 1  # to see that it is too large, without reading it all
    if name == "-":
        return read_file(sys.stdin.buffer.read(enough), "Standard input")
    try:
        with Path(name).open("rb") as file:
            return read_file(file.read(enough), name)
    except OSError as error:
        raise Refused(f"Cannot read {name}: {error.strerror}.") from None
