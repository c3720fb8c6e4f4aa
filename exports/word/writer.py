"""A manuscript's paragraphs, lists, boxes and grids as Word's paragraphs and tables."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import assert_never

from exports.office.text import is_right_to_left, kept_in_order, runs_leftwards
from exports.paged import manuscript as page
from exports.paged.manuscript import CELL_GAP, Drawing, Span, Text, words_of
from exports.word.drawings import bars
from exports.word.styles import BOXES, CELLS, CHARACTERS, PARAGRAPHS
from exports.word.xml import rgb, safe, twips, val, w

LEFTWARDS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
HAS_LEFTWARDS = re.compile(f"[{LEFTWARDS}]")
# From one letter of another script to the last that follows it with no right-to-left letter between.
RIGHTWARDS = re.compile(f"([^\\W{LEFTWARDS}](?:[^{LEFTWARDS}]*[^\\W{LEFTWARDS}])?%?)")
HEAD_ROW, TOTAL_ROW, NO_BANDS = 0x20, 0x40, 0x600  # which parts of its style a table takes


class Writer:
    def __init__(self, language: str, link_to: Callable[[str], str]) -> None:
        self.language, self.right_to_left, self.link_to = language, runs_leftwards(language), link_to
        self.ordered_lists = 0
        self.numbers = count(1)  # of bookmarks and drawings

    def paragraph(
        self, style: str, text: Text, *, before: str = "", after: str = "", anchor: str = ""
    ) -> str:
        """`before` and `after` are properties that Word wants before and after the direction."""
        is_turned = is_right_to_left(words_of(text), self.language)
        direction = val("bidi", int(is_turned)) * (is_turned or self.right_to_left)
        runs = self.runs(text)
        return w("p", w("pPr", val("pStyle", style), before, direction, after), self.marked(anchor, runs))

    def runs(self, text: Text) -> str:
        is_turned = is_right_to_left(words_of(text), self.language)
        return "".join(self._linked(span, "".join(_runs(span, is_turned))) for span in text)

    def marked(self, anchor: str, content: str) -> str:
        if not anchor:
            return content
        number = next(self.numbers)
        return w("bookmarkStart", id=number, name=anchor) + content + w("bookmarkEnd", id=number)

    def matter(self, matter: page.Matter, spare: float = 0) -> str:
        """`spare` is what prose leaves free of a turned page's width."""
        narrowed = w("ind", right=twips(spare)) if spare else ""
        match matter:
            case page.Paragraph():
                return self.paragraph(PARAGRAPHS[matter.style], matter.text, after=narrowed)
            case page.Listing():
                self.ordered_lists += matter.ordered
                number = 2 + self.ordered_lists if matter.ordered else 1
                listed = w("numPr", val("ilvl", 0), val("numId", number))
                style = "ListNumber" if matter.ordered else "ListBullet"
                return "".join(
                    self.paragraph(style, item, before=listed, after=narrowed) for item in matter.items
                )
            case page.Box():
                return "".join(
                    self.paragraph(BOXES[matter.tone], t, after=narrowed) for t in matter.paragraphs
                )
            case page.Grid():
                return self._table(matter) + w("p", w("pPr", val("pStyle", "AfterTable")))
            case _:
                assert_never(matter)

    def _linked(self, span: Span, runs: str) -> str:
        if span.target.startswith("#"):
            return w("hyperlink", runs, anchor=span.target[1:])
        return (
            f'<w:hyperlink r:id="{self.link_to(span.target)}">{runs}</w:hyperlink>' if span.target else runs
        )

    def _table(self, grid: page.Grid) -> str:
        has_head, has_total = grid.rows[0].kind == "head", grid.rows[-1].kind == "total"
        properties = w(
            "tblPr",
            val("tblStyle", "ChartTable" if grid.style == "chart" else "RuledTable"),
            w("bidiVisual") * self.right_to_left,
            w("tblW", w=twips(sum(grid.widths)), type="dxa"),
            w("tblLayout", type="fixed"),
            w("tblLook", val=f"{HEAD_ROW * has_head | TOTAL_ROW * has_total | NO_BANDS:04X}"),
        )
        columns = w("tblGrid", *(w("gridCol", w=twips(width)) for width in grid.widths))
        return w("tbl", properties, columns, *(self._row(grid, index) for index in range(len(grid.rows))))

    def _row(self, grid: page.Grid, index: int) -> str:
        row, following = grid.rows[index], grid.rows[index + 1 : index + 2]
        is_whole = grid.heights[index] <= page.TALLEST_WHOLE
        is_kept = is_whole and any(
            grid.is_small or row.kind == "head" or f.kind == "total" for f in following
        )
        place = (("top", "bottom"), ("center", "top"))[grid.style == "chart"][row.kind == "head"]
        kept, style, anchor, cells = w("keepNext") * is_kept, CELLS[grid.style], row.anchor, []
        for cell, width, at_end, inset in zip(row.cells, grid.widths, grid.at_end, grid.insets, strict=True):
            lines = []
            gap = w("tcMar", w("left", w=twips(inset + CELL_GAP / 2), type="dxa")) * bool(inset)
            for line in cell or [[]]:
                if isinstance(line, Drawing):
                    drawn = bars(self.numbers, line, width - CELL_GAP - 1, mirrored=self.right_to_left)
                    lines.append(w("p", w("pPr", val("pStyle", style), kept), drawn))
                    continue
                # Word counts sides from where a paragraph's own lines start.
                is_contrary = is_right_to_left(words_of(line), self.language) != self.right_to_left
                aligned = val("jc", "right") * (at_end != is_contrary)
                lines.append(self.paragraph(style, line, before=kept, after=aligned, anchor=anchor))
                anchor = ""
            cells.append(
                w("tc", w("tcPr", w("tcW", w=twips(width), type="dxa"), gap, val("vAlign", place)), *lines)
            )
        whole = w("cantSplit") * is_whole  # Word would cut off one that is taller than a page
        return w("tr", w("trPr", whole, w("tblHeader") * (row.kind == "head")), *cells)


def _runs(span: Span, is_turned: bool) -> Iterator[str]:
    """Word takes a run's direction from its properties, not from its letters."""
    style = val("rStyle", CHARACTERS[span.role]) if span.role in CHARACTERS else ""
    style += val("color", rgb(span.colour)) if span.colour else ""
    has_leftwards = HAS_LEFTWARDS.search(span.text)
    if is_turned and not has_leftwards and (span.is_figure or span.role == "mark"):
        stretches = [(kept_in_order(span.text), False)]
    elif not (is_turned or has_leftwards):
        stretches = [(span.text, False)]
    else:
        stretches = [(text, not index % 2) for index, text in enumerate(RIGHTWARDS.split(span.text)) if text]
    for text, leftwards in stretches:
        lines = (f'<w:t xml:space="preserve">{safe(line)}</w:t>' for line in text.split("\n"))
        properties = style + w("rtl") * leftwards
        yield w("r", w("rPr", properties) if properties else "", w("br").join(lines))
