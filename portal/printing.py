"""A snapshot as HTML. A figure leads to its entry on the same page, since a client has no chains."""

from collections.abc import Iterable

from django.urls import reverse

from exports.editions import wording_of
from exports.html.elements import Content, element
from exports.html.still import StillCards, StillFigures
from portal.models import Confirmation, Publication
from portal.snapshots import Snapshot
from prose.numerals import numeral


def value_text(confirmation: Confirmation) -> str:
    return numeral(confirmation.value, confirmation.unit, "en")


def assumed_text(confirmation: Confirmation) -> str:
    return numeral(confirmation.assumed, confirmation.unit, "en")


class PublishedCards(StillCards):
    def __init__(
        self, snapshot: Snapshot, publication: Publication | None = None, given: Iterable[Confirmation] = ()
    ) -> None:
        """With no `publication` there is nothing to answer, as in a preview."""
        edition = snapshot.edition
        super().__init__(StillFigures(edition), wording_of(edition).phrases, {}, may_record=False)
        self.snapshot, self.publication = snapshot, publication
        self.given = {confirmation.ref: confirmation for confirmation in given}

    def tools(self, ref: str) -> Content:
        if not (self.publication and self.snapshot.is_assumption(ref)):
            return None
        address = reverse("portal-assumption", args=[self.publication.id, ref])
        link = element("a", "Confirm or correct", href=address, class_="button small")
        if not (given := self.given.get(ref)):
            return element("footer", link, lang="en")
        said = "You confirmed this" if given.agrees else f"You told us: {value_text(given)}"
        return element("footer", link, element("span", said, class_="tag good"), lang="en")
