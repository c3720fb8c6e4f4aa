"""Choices that xhtml2pdf offers no CSS for. The PDF's tests notice if a release of it undoes one."""

from typing import Any

import arabic_reshaper
from reportlab import rl_config
from xhtml2pdf import parser, tables
from xhtml2pdf.parser import CSSCollect
from xhtml2pdf.tags import pisaTagA
from xhtml2pdf.xhtml2pdf_reportlab import PmlParagraph, PmlTable

from exports.paged.manuscript import TALLEST_WHOLE

FEW_LINES = 56  # points


class _RunningOn(PmlTable):  # type: ignore[misc]
    """A tall row starts where it falls and runs on, where it would have left the page part empty."""

    def _flowsAt(self, room: float) -> bool:  # noqa: N802
        index = self._getFirstPossibleSplitRowPosition(room, ignoreSpans=1)
        is_tall = self._repeatCount() <= index < self._nrows and self._rowHeights[index] > TALLEST_WHOLE
        return bool(is_tall and room - sum(self._rowHeights[:index]) > FEW_LINES / 2)

    def _splitInsideRow(self, width: float, room: float) -> Any:  # noqa: N802
        self.splitByRow = False  # or it breaks before the row too, and repeats the headings in mid-page
        parts = super()._splitInsideRow(width, room)
        for table in (self, *parts):
            table.splitByRow, table.hAlign = True, self.hAlign  # or a narrow table's parts are centred
        return parts


class _Link(pisaTagA):  # type: ignore[misc]
    """A mark is raised without a <sup> around it, which would be one element in seven to style."""

    def start(self, context: Any) -> None:
        super().start(context)
        if self.node.getAttribute("class") == "mark":
            context.frag.super = 1


def _styles_of(node: Any, context: Any) -> Any:
    """xhtml2pdf shares styles only among siblings, so it would match every rule again in each cell.

    This holds while print.css selects by nothing but the tags and classes of an element and its ancestors.
    """
    own = node.tagName, node.getAttribute("class"), node.getAttribute("style")
    node.lineage = getattr(node.parentNode, "lineage", None), own
    if node.lineage not in context.cssAttrCache:
        context.cssAttrCache[node.lineage] = CSSCollect(node, context)
    node.cssAttrs = context.cssAttrCache[node.lineage]
    return node.cssAttrs


def adjust() -> None:
    parser.pisaTagA, parser.CSSCollect = _Link, _styles_of
    rl_config.useA85 = False  # its streams need not be ASCII, which is slow to make and a quarter longer
    tables.PmlTable = _RunningOn
    PmlParagraph.allowWidows = False
    arabic_reshaper.default_reshaper.configuration["delete_harakat"] = "no"  # one tells Amman from Oman
