"""A snapshot as HTML. A figure leads to its entry on the same page, since a client has no chains."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.safestring import SafeString

from exports.document import Card
from exports.html.blocks import DocumentWriter
from exports.html.cards import CardWriter
from exports.html.elements import element
from exports.html.figures import LONGEST_UNBROKEN, Figures
from exports.printing import entries_in
from portal.models import Confirmation, Publication
from portal.snapshots import Snapshot
from prose.numerals import numeral


def value_text(confirmation: Confirmation) -> str:
    return numeral(confirmation.value, confirmation.unit, "en")


def assumed_text(confirmation: Confirmation) -> str:
    return numeral(confirmation.assumed, confirmation.unit, "en")


class PublishedFigures(Figures):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.edition)
        self.snapshot = snapshot

    def link(self, ref: str) -> SafeString:
        entries = entries_in(self.sheet.mark(ref))
        entry = next((entry for entry in entries if entry in self.snapshot.cards), None)
        kind = "figure" + " long" * (len(self.sheet.figures[ref].text) > LONGEST_UNBROKEN)
        return element(
            "a" if entry else "span", self.marked(ref), class_=kind, href=entry and f"#entry-{entry}"
        )


class PublishedCards(CardWriter):
    def __init__(
        self, snapshot: Snapshot, publication: Publication | None = None, given: Iterable[Confirmation] = ()
    ) -> None:
        """With no `publication` there is nothing to answer, as in a preview."""
        super().__init__(PublishedFigures(snapshot), snapshot.document.words, {}, may_record=False)
        self.snapshot, self.publication = snapshot, publication
        self.given = {confirmation.ref: confirmation for confirmation in given}

    def sections(self) -> SafeString:
        return DocumentWriter(self).sections()

    def card(self, card: Card) -> SafeString:
        name = [element("span", card.ref, class_="ref"), " ", self.figures.prose(card.statement)]
        value = element("p", self.figures.marked(card.ref), class_="value")
        heading = element("header", element("h4", name, dir="auto"), value)
        parts = (heading, self.case(card), self._answer(card.ref))
        return element("article", parts, class_="card", id=f"entry-{card.ref}")

    def _answer(self, ref: str) -> SafeString | None:
        if not (self.publication and self.snapshot.is_assumption(ref)):
            return None
        address = reverse("portal-assumption", args=[self.publication.id, ref])
        link = element("a", "Confirm or correct", href=address, class_="button small")
        if not (given := self.given.get(ref)):
            return element("footer", link, lang="en")
        said = "You confirmed this" if given.agrees else f"You told us: {value_text(given)}"
        return element("footer", link, element("span", said, class_="tag good"), lang="en")
