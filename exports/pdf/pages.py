"""The PDF's pages as HTML: cover, contents, chapters and the foot of each page."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from string import Template

from django.utils.safestring import SafeString

from exports.html.elements import Content, element
from exports.inks import INK, MUTED, WARN
from exports.look import Look
from exports.paged import manuscript as page
from exports.paged.manuscript import Span, Text, plain
from exports.paged.palette import LINK, RULE, Palette
from exports.pdf.letters import Letters
from exports.pdf.markup import Markup, data_address, image, room_for

STYLESHEET = Template(Path(__file__).with_name("print.css").read_text(encoding="utf-8"))
ROOM_FOR_A_CHAPTER = 170
MOST_ROOMY_CONTENTS = 18  # sections: more are set closer, to stay on one page
LONGEST_NAME_IN_FOOT = 40
PAGE_NUMBER = SafeString("<pdf:pagenumber></pdf:pagenumber>")


class Pages:
    def __init__(self, manuscript: page.Manuscript, look: Look, palette: Palette) -> None:
        self.manuscript, self.look, self.palette = manuscript, look, palette
        self.letters = Letters([look.agency, *map(plain, manuscript.texts())], look.font)
        self.markup = Markup(self.letters, manuscript.language)

    def whole(self) -> str:
        """With blanks for the page numbers in its contents."""
        blanks = [""] * len(self.manuscript.chapters)
        return self._html(self._cover(), self._contents(blanks), self._chapters())

    def front(self, first_pages: Sequence[int]) -> str:
        return self._html(self._cover(), self._contents(list(map(str, first_pages))))

    def _html(self, *content: Content) -> str:
        printable = self.letters.printable
        head = [
            element("title", printable(plain(self.manuscript.title))),
            element("meta", name="author", content=printable(self.look.agency)),
            element("style", SafeString(self._stylesheet())),
        ]
        feet = [self._foot("upright", page.TEXT_WIDTH), self._foot("turned", page.LANDSCAPE_WIDTH)]
        direction = "rtl" if self.manuscript.right_to_left else "ltr"
        body = element("body", feet, content, dir=direction)
        return element("html", element("head", head), body, lang=self.manuscript.language, dir=direction)

    def _stylesheet(self) -> str:
        others = {f"other{n}": font for n, font in enumerate(self.letters.other_fonts)}
        start, end = ("right", "left") if self.manuscript.right_to_left else ("left", "right")
        return STYLESHEET.substitute(
            asdict(self.palette),
            ink=INK,
            muted=MUTED,
            rule=RULE,
            link=LINK,
            raw_accent=self.look.accent,
            start=start,
            end=end,
            band_height=370 if len(self.manuscript.notices) < 3 else 290,
            contents_gap=7 if len(self.manuscript.chapters) <= MOST_ROOMY_CONTENTS else 2.5,
            title_leading=1.45 if self.manuscript.right_to_left else 1.14,
            title_size=self.manuscript.title_size,
            serif=", ".join(["text", "label", "naskh", *others]),
            sans=", ".join(["label", "text", "naskh", *others]),
            other_fonts="\n".join(
                f'@font-face {{ font-family: {name}; src: url("{data_address("font/ttf", font)}"); }}'
                for name, font in others.items()
            ),
            boxes="\n".join(
                f".{tone} {{ background-color: {ground}; border-{start}: 2.5pt solid {edge}; }}"
                for tone, (ground, edge) in self.palette.boxes.items()
            ),
        )

    def _cover(self) -> Content:
        text, manuscript = self.markup.text, self.manuscript
        look = self.look
        logo = image("image/png", look.logo, *look.logo_size(*page.LOGO_WITHIN)) if look.logo else None
        titles = [text("p", manuscript.title, "title"), text("p", manuscript.subtitle, "subtitle")]
        return [
            _table("masthead", [element("td", logo or text("div", [Span(look.agency)], at_end=False))]),
            _table("band", [element("td", titles)]),
            element("div", map(self.markup.matter, manuscript.notices), class_="notices"),
        ]

    def _contents(self, first_pages: Sequence[str]) -> Content:
        if not self.manuscript.contents_title:
            return None
        rows = []
        for chapter, first_page in zip(self.manuscript.chapters, first_pages, strict=True):
            cells: list[Text] = [
                [Span(chapter.number, colour=self.palette.accent)],
                [span._replace(target=f"#{chapter.anchor}") for span in chapter.title],
                [Span(first_page, "aside")],
            ]
            rows.append(page.Row([[cell] for cell in cells]))
        number_width = 28 if any(chapter.number for chapter in self.manuscript.chapters) else 5
        widths: list[float] = [number_width, page.TEXT_WIDTH - number_width - 40, 40]
        return [
            _next_page("upright"),
            self.markup.text("p", [Span(self.manuscript.contents_title)], "contents-title"),
            element(
                "div",
                self.markup.matter(page.Grid(rows, widths, [False, False, True])),
                class_="contents",
            ),
        ]

    def _chapters(self) -> Content:
        content: list[Content] = []
        was_landscape = None
        for chapter in self.manuscript.chapters:
            if chapter.landscape != was_landscape:
                content.append(_next_page("turned" if chapter.landscape else "upright"))
            else:
                content.append(room_for(ROOM_FOR_A_CHAPTER, gap=24))
            was_landscape = chapter.landscape
            content.append(
                self.markup.text("h1", chapter.heading(self.palette.accent), at_end=False, id=chapter.anchor)
            )
            content += self.markup.flow(chapter.matter, chapter.landscape)
        return content

    def _foot(self, name: str, width: int) -> SafeString:
        text, manuscript = self.markup.text, self.manuscript
        who = [
            Span(page.clipped(self.look.agency, LONGEST_NAME_IN_FOOT), "strong"),
            Span(f" · {manuscript.running_title}"),
        ]
        cells = [
            element(
                "td",
                text("div", who, at_end=False),
                class_="first",
                width=f"{width - 40 - min(4.4 * len(manuscript.stamp), 150):.0f}pt",
            ),
            element(
                "td",
                text("div", [Span(manuscript.stamp, "strong", colour=WARN)], at_end=True),
                class_="end",
            ),
            element("td", PAGE_NUMBER, class_="end last", width="24pt"),
        ]
        return element("div", _table("foot", cells), id=f"foot_{name}")


def _table(name: str, cells: Content) -> SafeString:
    return element("table", element("tr", cells), class_=name)


def _next_page(template: str) -> SafeString:
    return element("pdf:nextpage", name=template)
