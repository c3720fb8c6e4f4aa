"""An entry of the register, with what the agency has since found out about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.template.defaultfilters import date
from django.urls import reverse
from django.utils.safestring import SafeString

from exports.document import Card
from exports.html.elements import Content, element
from exports.html.figures import Figures
from exports.html.what_if import what_if_form
from provenance.facts import fact_text
from provenance.models import Fact


@dataclass
class CardWriter:
    figures: Figures
    words: Mapping[str, str]
    findings: Mapping[str, Fact]
    may_record: bool

    @cached_property
    def _document_address(self) -> str:
        return reverse("document", args=[self.figures.edition.run.id])

    @cached_property
    def _finding_address(self) -> tuple[str, str, str]:
        """Reversed only once, for any entry."""
        return reverse("finding", args=[self.figures.edition.run.id, "A0"]).rpartition("A0")

    def card(self, card: Card) -> SafeString:
        name = element(
            "h4", element("span", card.ref, class_="ref"), " ", self._prose("span", card, "statement")
        )
        heading = element("header", name, element("p", self.figures.link(card.ref), class_="value"))
        parts = (heading, self.case(card), self.tools(card.ref))
        return element("article", parts, class_="card", id=f"entry-{card.ref}")

    def tools(self, ref: str) -> Content:
        form = what_if_form(self.figures, ref, f"{self._document_address}#entry-{ref}")
        return element("footer", form, self.record_link(ref))

    def case(self, card: Card) -> SafeString:
        """All but its statement and value. What follows from it, and its test, come first."""

        def pair(field: str, content: Content = None) -> SafeString:
            said = element("dd", content) if content else self._prose("dd", card, field)
            return element("div", element("dt", self.words[field]), said, class_=field)

        fields = [
            *map(pair, ("if_wrong", "validate_by", "range")),
            pair("confidence", f"{card.confidence}/100"),
        ]
        history = pair("history") if card.history else None
        return element(
            "div", self._finding(card.ref), element("dl", fields, pair("basis"), history), class_="case"
        )

    def record_link(self, ref: str) -> SafeString | None:
        if not self.may_record:
            return None
        before, _, after = self._finding_address
        address = f"{before}{ref}{after}"
        return element("a", "Record the real value", href=address, class_="record", lang="en")

    def _finding(self, ref: str) -> SafeString | None:
        if not (fact := self.findings.get(ref)):
            return None
        by = f"{fact.author.email}, {date(fact.recorded_at, 'j M Y')}" + ", since retired" * bool(
            fact.retired_at
        )
        return element(
            "p",
            element("strong", f"{fact.get_kind_display()}: {fact_text(fact)}."),
            [" ", element("bdi", fact.source), " ", element("small", by)],
            class_=f"finding {fact.kind}",
            lang="en",
        )

    def _prose(self, tag: str, card: Card, field: str) -> SafeString:
        return element(tag, self.figures.prose(getattr(card, field)), dir="auto")
