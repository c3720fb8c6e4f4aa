"""A document that stands alone, with no chains and no what-if: a mark leads to its entry on the same page."""

from functools import cached_property

from django.utils.safestring import SafeString

from exports.document import Cards
from exports.html.cards import CardWriter
from exports.html.elements import Content, element
from exports.html.figures import Figures
from exports.printing import entries_in


class StillFigures(Figures):
    @cached_property
    def _listed(self) -> set[str]:
        groups = (block for block in self.edition.delivered.blocks() if isinstance(block, Cards))
        return {card.ref for group in groups for card in group.cards}

    def _link(self, ref: str) -> SafeString:
        entry = next((entry for entry in entries_in(self.sheet.mark(ref)) if entry in self._listed), None)
        return element(
            "a" if entry else "span",
            self.marked(ref),
            class_=self.kind(ref),
            href=entry and f"#entry-{entry}",
        )


class StillCards(CardWriter):
    def tools(self, ref: str) -> Content:
        return None
