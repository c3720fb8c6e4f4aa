"""What a reply must not hold, for each caller."""

import re
from io import BytesIO
from zipfile import ZipFile, is_zipfile

from django.http import FileResponse

from tests.walk.scene import AGENCY_WORD, CLIENT_WORD, DRAFT_WORD, STAFF_WORD

EVERY_WORD = (AGENCY_WORD, STAFF_WORD, CLIENT_WORD, DRAFT_WORD)
KEPT_FROM = {
    "stranger": EVERY_WORD,
    "rival": EVERY_WORD,
    "operator": (STAFF_WORD, CLIENT_WORD, DRAFT_WORD),
    "limited member": (CLIENT_WORD, DRAFT_WORD),
    "second client": (STAFF_WORD, CLIENT_WORD, DRAFT_WORD),
    "client": (STAFF_WORD, DRAFT_WORD),
}
COST = r"\$\s?\d|_usd|\bUSD\b"  # no brief here is in dollars


def secrets_from(caller, scene):
    """As patterns."""
    words = KEPT_FROM.get(caller.name, ())
    ids = (
        [str(id_) for id_ in scene.of_client.values() if len(str(id_)) == 36] if CLIENT_WORD in words else []
    )
    spending = [COST, *map(re.escape, scene.models)] if caller.name in ("client", "second client") else []
    return [*words, *ids, *spending]


def found_in(text, patterns):
    return {pattern for pattern in patterns if re.search(pattern, text, re.IGNORECASE)}


def all_text_of(response):
    """Its headers too, and the parts of an office file. A stream is read in test_live.py."""
    parts = [response.serialize_headers(), _body_of(response)]
    if is_zipfile(file := BytesIO(parts[-1])):
        with ZipFile(file) as archive:
            parts[-1:] = map(archive.read, archive.namelist())
    is_picture = response.get("Content-Type", "").startswith("image/")
    return b"\n".join(parts[:1] if is_picture else parts).decode(errors="replace")


def _body_of(response):
    if not isinstance(response, FileResponse):
        return b"" if response.streaming else response.content
    if not hasattr(response, "body"):  # it can be read only once
        response.body = response.getvalue()
    return response.body
