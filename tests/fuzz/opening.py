from contextlib import nullcontext, suppress

from django.utils.module_loading import import_string

from accounts.errors import Refused
from exports.files import TYPES
from exports.look import look_of
from tests.web.visiting import address, visitor

PAGES = ("", "replay/", "revisions/", "scenarios/")


def assert_it_opens(agency, run, *, in_every_type):
    browser, edition = visitor(agency.owner), agency.edition(run.id)
    for page in ("/", "/runs/", *(address(run, rest) for rest in PAGES)):
        assert browser.get(page).status_code < 500
    if edition.document:
        assert browser.get(address(run, "document/")).status_code == 200
        look = look_of(agency.id)
        for kind in TYPES.values() if in_every_type else [TYPES["json"]]:
            # A PDF is refused for letters that no font here has.
            with nullcontext() if kind.is_heavy else agency.owner.tenant(), suppress(Refused):
                assert import_string(kind.renderer)(edition, look)
