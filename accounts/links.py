"""Links for a mail. Its reader may belong to several agencies, so each says which it is in."""

from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings

AGENCY_IN_LINK = "in-agency"


def link_to(path: str, organisation_id: UUID) -> str:
    """Empty outside production, where Obelus has no address that is sure to last."""
    parts = urlsplit(path)
    query = "&".join(filter(None, [parts.query, f"{AGENCY_IN_LINK}={organisation_id}"]))
    return settings.PUBLIC_URL and settings.PUBLIC_URL + parts._replace(query=query).geturl()
