from contextlib import suppress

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
        with agency.owner.tenant():
            for kind in TYPES.values() if in_every_type else [TYPES["json"]]:
                with suppress(Refused):  # as a PDF is, for letters that no font here has
                    assert import_string(kind.renderer)(edition, look_of(agency.id))
