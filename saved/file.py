"""The file: gzipped JSON that holds the run's rows, table by table."""

import gzip
import zlib
from io import BytesIO
from typing import Any

from pydantic import BaseModel, ValidationError

from accounts.errors import Refused
from saved.tables import RUN

VERSION = 1
SUFFIX, MEDIA_TYPE = "obelus", "application/gzip"
LARGEST_MB, LARGEST_UNPACKED_MB = 10, 50  # each over twenty times the longest example
LARGEST_BYTES = LARGEST_MB * 2**20
MOST_ROWS = 50_000  # an hour of streamed text is 18,000 events
MOST_PEOPLE = 100
MOST_VALUES = 1_000_000  # sixteen times the longest example's. Parsed, each takes up to 300 bytes
NOT_A_SAVED_RUN = "This is not a saved run. Choose a .obelus file, made with Save on a run's page."

Row = dict[str, Any]


class Heading(BaseModel):
    obelus_run: int


class SavedRun(Heading):
    client: str = ""
    people: dict[str, str]  # the address of each person that a row names, by id
    tables: dict[str, list[Row]]

    @property
    def run(self) -> Row:
        return self.tables[RUN][0]

    def packed(self) -> bytes:
        return gzip.compress(self.model_dump_json().encode(), mtime=0)


def unpack(content: bytes) -> SavedRun:
    if len(content) > LARGEST_BYTES:
        raise Refused(f"A saved run has at most {LARGEST_MB} MB.")
    try:
        text = gzip.GzipFile(fileobj=BytesIO(content)).read(LARGEST_UNPACKED_MB * 2**20 + 1)
    except (OSError, EOFError, zlib.error):
        is_gzip = content.startswith(b"\x1f\x8b")
        raise Refused(
            "This file is damaged or cut short. Save it again." if is_gzip else NOT_A_SAVED_RUN
        ) from None
    if len(text) > LARGEST_UNPACKED_MB * 2**20:
        raise Refused(f"A saved run unpacks to at most {LARGEST_UNPACKED_MB} MB.")
    if sum(map(text.count, (b",", b"[", b"{"))) > MOST_VALUES:  # one of these stands before every value
        raise Refused(f"A saved run has at most {MOST_VALUES:,} values.")
    try:
        if Heading.model_validate_json(text).obelus_run > VERSION:
            raise Refused("A later Obelus saved this run. Upgrade this one to load it.")
        saved = SavedRun.model_validate_json(text)
    except ValidationError:
        raise Refused(NOT_A_SAVED_RUN) from None
    if len(saved.tables.get(RUN, ())) != 1:
        raise Refused(NOT_A_SAVED_RUN)
    if sum(map(len, saved.tables.values())) > MOST_ROWS or len(saved.people) > MOST_PEOPLE:
        raise Refused(f"A saved run has at most {MOST_ROWS:,} rows, and names at most {MOST_PEOPLE} people.")
    return saved
