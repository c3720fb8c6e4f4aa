"""A manuscript as the HTML that xhtml2pdf lays out. Every word is escaped, and none can name a file."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import assert_never

from django.utils.safestring import SafeString

from exports.html.elements import Content, element
from exports.office.text import is_right_to_left, runs_leftwards
from exports.paged import manuscript as page
from exports.paged.manuscript import CELL_GAP, Drawing, Span, Text, plain, words_of
from exports.pdf.adjustments import FEW_LINES
from exports.pdf.letters import Letters

LEFT_TO_RIGHT, RIGHT_TO_LEFT = "\N{LEFT-TO-RIGHT MARK}", "\N{RIGHT-TO-LEFT MARK}"
UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")  # Chinese and Japanese break between any two letters
LINE_BREAK = SafeString("<br/>")
HEADING_HEIGHT = 36
TAGS = {"heading": "h2"}


def data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


class Markup:
    def __init__(self, letters: Letters, language: str) -> None:
        self.letters, self.language, self.right_to_left = letters, language, runs_leftwards(language)

    def text(
        self, tag: str, text: Text, class_: str = "", *, at_end: bool | None = None, **attributes: object
    ) -> SafeString:
        """It is aligned by its own direction, unless `at_end` says how by the document's."""
        is_turned = is_right_to_left(words_of(text), self.language)
        classes = f"{class_} unspaced" if UNSPACED.search(plain(text)) else class_
        direction = None if is_turned == self.right_to_left else "rtl" if is_turned else "ltr"
        if direction and at_end is not None:
            attributes["align"] = "left" if at_end == self.right_to_left else "right"
        spans = (self._span(span, is_turned) for span in text)
        return element(tag, spans, class_=classes or None, dir=direction, **attributes)

    def flow(self, matters: Sequence[page.Matter], landscape: bool = False) -> Iterator[Content]:
        """No heading is left at the foot of a page, and no small grid is split."""
        follows_kept = False
        for matter, following in zip_longest(matters, matters[1:]):
            is_kept = _leads(matter) and (_leads(following) or _is_small_grid(following))
            if is_guarded := _leads(matter) and not is_kept:
                yield room_for(
                    _room_needed_above(following),
                    gap=0 if follows_kept else 4 if _is(matter, "subheading") else 8,
                )
            more = {"measured": landscape, "kept": is_kept, "guarded": is_guarded}
            more["ends"] = not _is(following, "quote", "attribution") and _is(matter, "quote")
            more["kept"] |= _is(following, "attribution")
            yield self.matter(matter, "".join(f" {name}" for name in more if more[name]))
            follows_kept = is_kept

    def matter(self, matter: page.Matter, more: str = "") -> SafeString:
        match matter:
            case page.Paragraph():
                return self.text(
                    TAGS.get(matter.style, "p"),
                    matter.text,
                    matter.style + more,
                    at_end=False if _leads(matter) else None,
                )
            case page.Listing():
                kinds = [
                    "kept" * (left == 1) for left in reversed(range(len(matter.items)))
                ]  # the last is never alone
                items = (
                    element("li", self.text("p", *each)) for each in zip(matter.items, kinds, strict=True)
                )
                return element("ol" if matter.ordered else "ul", items, class_=more)
            case page.Box():
                paragraphs = (
                    self.text("p", text, "next" * bool(n)) for n, text in enumerate(matter.paragraphs)
                )
                return element("div", paragraphs, class_=f"box {matter.tone}{more}")
            case page.Grid():
                return self._grid(matter)
            case _:
                assert_never(matter)

    def _span(self, span: Span, is_turned: bool) -> Content:
        words = self.letters.printable(span.text)
        if (
            is_turned and span.role == "mark"
        ):  # it follows its figure, on the left, and reads as it is written
            words = f"{RIGHT_TO_LEFT}{LEFT_TO_RIGHT}{words}{LEFT_TO_RIGHT}{RIGHT_TO_LEFT}"
        content: Content = [part for line in words.split("\n") for part in (LINE_BREAK, line)][1:]
        style = f"color:{span.colour}" if span.colour else None
        if span.role == "words" and not (style or span.target):
            return content
        tag = "a" if span.target or span.role == "mark" else "span"
        return element(tag, content, class_=span.role, style=style, href=span.target or None)

    def _grid(self, grid: page.Grid) -> SafeString:
        def row(row: page.Row) -> SafeString:
            cells = []
            for index, (cell, width) in enumerate(zip(row.cells, grid.widths, strict=True)):
                kinds = {row.kind: True, "end": grid.at_end[index], "first": not index}
                kinds["inset"] = bool(grid.insets[index])
                kinds["last"] = index == len(grid.widths) - 1
                at_end = grid.at_end[index]
                content = [self._line(line, width, "next" * bool(n), at_end) for n, line in enumerate(cell)]
                anchor = element("a", name=row.anchor) if row.anchor and not index else None
                classes = " ".join(filter(kinds.get, kinds))
                cells.append(
                    element("td", anchor, _unwrapped(content), class_=classes, width=f"{width:.1f}pt")
                )
            return element("tr", cells)

        groups = groupby(grid.rows, key=lambda each: each.kind == "head")
        parts = [element("thead" if is_head else "tbody", map(row, rows)) for is_head, rows in groups]
        return element(
            "table", parts, class_=grid.style + " whole" * grid.is_small, width=f"{sum(grid.widths):.1f}pt"
        )

    def _line(self, line: Text | Drawing, column_width: float, class_: str, at_end: bool) -> SafeString:
        if not isinstance(line, Drawing):
            return self.text("div", line, class_, at_end=at_end)
        width, height = round(column_width - CELL_GAP), line.height
        rectangles = (
            element("rect", fill=colour, **dict(zip(("x", "y", "width", "height"), box, strict=True)))
            for colour, box in line.boxes(width, mirrored=self.right_to_left)
        )
        picture = element("svg", rectangles, xmlns="http://www.w3.org/2000/svg", width=width, height=height)
        return element("div", image("image/svg+xml", picture.encode(), width, height), class_="drawing")


def _unwrapped(lines: list[SafeString]) -> Content:
    """A cell's only line needs no plain <div>, and each element takes time to style."""
    if len(lines) == 1 and lines[0].startswith("<div>"):
        return SafeString(lines[0].removeprefix("<div>").removesuffix("</div>"))
    return lines


def room_for(points: int, gap: int) -> Content:
    """Turns the page if less is left. Keeping a heading with a long table would turn it far too soon."""
    return [element("pdf:spacer", height=f"{height}pt") for height in (gap, points, -points) if height]


def _room_needed_above(matter: page.Matter | None) -> int:
    """For a heading, and a few lines or a table's first row."""
    first_rows = matter.heights[:2] if isinstance(matter, page.Grid) else [FEW_LINES]
    return HEADING_HEIGHT + round(sum(FEW_LINES if row > page.TALLEST_WHOLE else row for row in first_rows))


def _is(matter: page.Matter | None, *styles: page.Style) -> bool:
    return isinstance(matter, page.Paragraph) and matter.style in styles


def _leads(matter: page.Matter | None) -> bool:
    return _is(matter, "heading", "subheading", "caption", "key", "speaker", "fold")


def _is_small_grid(matter: page.Matter | None) -> bool:
    return isinstance(matter, page.Grid) and matter.is_small


def image(media_type: str, content: bytes, width: float, height: float) -> SafeString:
    address = data_address(media_type, content)
    return SafeString(f'<img src="{address}" style="width:{width:.1f}pt;height:{height:.1f}pt"/>')
