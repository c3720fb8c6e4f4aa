"""A document that is still being written: what is finished, and the shape of what is to come."""

from django.utils.safestring import SafeString

from exports import document as tree
from exports.html.blocks import DocumentWriter
from exports.html.elements import Content, element
from exports.html.figures import Figures
from exports.proofs import AWAITED

PLACEHOLDER_LINES = 4


def is_finished(section: tree.Section) -> bool:
    return bool(section.blocks) and not any(map(_is_gap, section.blocks))


class ProofFigures(Figures):
    def _link(self, ref: str) -> SafeString:
        if ref != AWAITED.ref:
            return super()._link(ref)
        why = "A new figure. It is printed once it has its place in the register."
        return element("span", element("span", why, class_="unseen"), class_="awaited", title=why, lang="en")


class ProofWriter(DocumentWriter):
    def body(self, section: tree.Section) -> Content:
        return super().body(section) if section.blocks else self._placeholder()

    def callout(self, callout: tree.Callout) -> SafeString:
        return self._placeholder() if _is_gap(callout) else super().callout(callout)

    def _placeholder(self) -> SafeString:
        says = element("p", "Still to come" if self.edition.run.is_active else "Not written", lang="en")
        return element("div", says, [element("span")] * PLACEHOLDER_LINES, class_="placeholder")


def _is_gap(block: tree.Block) -> bool:
    return isinstance(block, tree.Callout) and block.tone == "gap"
