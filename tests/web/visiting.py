"""Visiting pages as a member, and reading them as a person would."""

import re
from html import unescape

from django.test import Client

SCRIPT = "<script>alert(origin)</script><img src=x onerror=alert(name)>"


def visitor(actor=None, **options):
    from accounts.models import User

    client = Client(headers={"host": "localhost"}, **options)
    if actor:
        client.force_login(User.objects.get(pk=actor.user_id))
    return client


def words(response, status=200):
    assert response.status_code == status, response.text
    return text_of(response.text)


def text_of(html):
    inline = re.sub(r"</?(?:a|span|strong|bdi|mark)\b[^>]*>", "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", inline)).split())


def address(run, rest=""):
    return f"/runs/{run.id}/{rest}"


def deciding_entry(edition):
    """The id of a share that every expected result is multiplied by."""
    from exports.document import Tornado

    blocks = (block for section in edition.document.sections for block in section.blocks)
    return next(block for block in blocks if isinstance(block, Tornado)).swings[0].entry


def draft(text, afresh):
    speaker = {"seat": "brand", "name": "Brand", "place": 0}
    return {"round.1.brand": {"speaker": speaker, "text": text, "afresh": afresh}}


def serious_violations(page, part=None):
    """What axe finds in a browser's page, or in the part that a selector names."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page, context=part, options={"resultTypes": ["violations"]}).response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
