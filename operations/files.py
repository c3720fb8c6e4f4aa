"""Writing a file that holds everything: for its owner's eyes, and whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from accounts.errors import Refused


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """An older file of that name stays until the new one is complete."""
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not an ordinary file. Name a file to write.")
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
            try:
                yield draft
                draft.flush()
                os.fsync(draft.fileno())
                Path(draft.name).replace(path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from error
