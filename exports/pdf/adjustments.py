"""Three choices that xhtml2pdf offers no CSS for. The PDF's tests notice if a release of it undoes one."""

from typing import Any

import arabic_reshaper
from xhtml2pdf import tables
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


def adjust() -> None:
    tables.PmlTable = _RunningOn
    PmlParagraph.allowWidows = False
    arabic_reshaper.default_reshaper.configuration["delete_harakat"] = "no"  # one tells Amman from Oman
