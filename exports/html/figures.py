"""Prose as HTML: each figure carries its mark and links to its chain, at the values in view."""

from functools import cached_property
from html import escape
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import SafeString

from exports.editions import Edition
from exports.html.elements import element, joined
from exports.printing import LONGEST_UNBROKEN, typeset
from prose.segments import Prose
from provenance.figures import NO_GUESS_MARK

KIND_OF_MARK = {
    "¶": "supplied",
    "†": "grounded",
    "§": "debated",
    "‡": "synthesis",
    "?": "dangling",
    NO_GUESS_MARK: "planned",
}


def mark_element(mark: str) -> SafeString | None:
    return element("span", mark, class_=f"mark {KIND_OF_MARK[mark[0]]}") if mark else None


class Figures:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.sheet = edition, edition.sheet
        self._chains = reverse("chain", args=[edition.run.id, "-"]).removesuffix("-/")  # reversed only once
        self._links: dict[str, SafeString] = {}

    @cached_property
    def levers(self) -> dict[str, str]:
        """The name of each figure that has one, by its id."""
        document = self.edition.document
        return document.lever_names() if document else {}

    @cached_property
    def changed(self) -> list[tuple[str, str]]:
        """Each figure that the what-if sets: its id, and its name if it has one."""
        return [(ref, self.levers.get(ref, "")) for ref in self.edition.changes]

    @cached_property
    def values(self) -> dict[str, str]:
        """The what-if in view, as an address holds it."""
        return {self.levers.get(ref, ref): f"{value:f}" for ref, value in self.edition.changes.items()}

    @cached_property
    def query(self) -> str:
        parameters = {"scenario": self.edition.scenario} if self.edition.scenario else self.values
        return f"?{urlencode(parameters)}" if parameters else ""

    def quoted(self, prose: Prose) -> SafeString:
        """A speaker's words, at the values that they spoke of."""
        return self._as_argued.prose(prose)

    @cached_property
    def _as_argued(self) -> "Figures":
        return type(self)(self.edition.as_argued()) if self.edition.changes else self

    def prose(self, prose: Prose) -> SafeString:
        segments = typeset(self.sheet, prose).segments
        parts = [escape(s) if isinstance(s, str) else self.link(s.figure) for s in segments]
        return SafeString("".join([*parts, self.after(prose) or ""]))

    def after(self, prose: Prose) -> SafeString | None:
        """What a page sets at the end of this very passage, such as a link."""
        return None

    def link(self, ref: str) -> SafeString:
        if ref not in self._links:
            self._links[ref] = self._link(ref)
        return self._links[ref]

    def _link(self, ref: str) -> SafeString:
        address = f"{self._chains}{ref}/{self.query}"
        return element("a", self.marked(ref), class_=self.kind(ref), href=address, data_figure=ref)

    def kind(self, ref: str) -> str:
        figure = self.sheet.figures[ref]
        traits = {"moved": self.has_moved(ref), "long": len(figure.text) > LONGEST_UNBROKEN}
        traits["void"] = figure.value is None and not figure.name
        return " ".join(["figure", *filter(traits.get, traits)])

    def marked(self, ref: str) -> SafeString:
        return joined([self.sheet.figures[ref].text, mark_element(self.sheet.mark(ref))])

    def has_moved(self, ref: str) -> bool:
        return self.sheet.figures[ref].text != self.edition.original.figures[ref].text
