"""From an edition to its manuscript."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import assert_never, cast

from exports import document as tree
from exports.editions import Edition, wording_of
from exports.inks import OUTCOMES
from exports.office.labels import notice_labels
from exports.office.text import runs_leftwards
from exports.paged import manuscript as page
from exports.paged.charts import Charts
from exports.paged.columns import settle, widths_for
from exports.paged.manuscript import Box, Grid, Listing, Matter, Paragraph, Row, Span, Text, plain
from exports.paged.palette import Palette
from exports.paged.spans import Speller, anchor_of, lines_of
from exports.printing import CARD_FIELDS, address_of, figure_columns
from prose.segments import Prose

LANDSCAPE_FROM_COLUMNS = 8
DENSE_FROM_COLUMNS = 6
FULL_WIDTH_FROM_COLUMNS = 5
CONTENTS_FROM_SECTIONS = 4
LONGEST_RUNNING_TITLE = 60
SIGNS = {"holds": "✓", "fails": "✗", "unknown": "–"}


def manuscript_of(edition: Edition, palette: Palette) -> page.Manuscript:
    document, notices = edition.delivered, edition.notices()
    listed = {
        card.ref for block in document.blocks() if isinstance(block, tree.Cards) for card in block.cards
    }
    spell = Speller(edition.sheet, listed)
    chapters = []
    for index, section in enumerate(document.sections):
        landscape = any(map(_needs_landscape, tree.unfolded(section.blocks)))
        composer = _Composer(edition, spell, palette, page.LANDSCAPE_WIDTH if landscape else page.TEXT_WIDTH)
        matter = [each for block in section.blocks for each in composer.block(block)]
        settle([each for each in matter if isinstance(each, Grid)])
        number, title = str(section.number or ""), _in_one_line(spell(section.title))
        chapters.append(page.Chapter(f"section_{index}", number, title, landscape, matter))
    title = _in_one_line(spell(document.title))
    return page.Manuscript(
        title=title,
        subtitle=spell(Prose.joined(" · ", [document.subtitle, edition.scenario])),
        language=document.language,
        right_to_left=runs_leftwards(document.language),
        notices=[Box("alarm" if n.kind == "held" else "notice", [spell(n.text)]) for n in notices],
        running_title=page.clipped(plain(title), LONGEST_RUNNING_TITLE),
        stamp=" · ".join(notice_labels(edition, wording_of(edition).phrases).values()),
        contents_title=document.words["contents"] if len(chapters) >= CONTENTS_FROM_SECTIONS else "",
        chapters=chapters,
    )


def _needs_landscape(block: tree.Block) -> bool:
    """Its whole section then turns, so that no page is left half empty before it or after."""
    is_wide = isinstance(block, tree.Table) and (block.wide or len(block.headers) >= LANDSCAPE_FROM_COLUMNS)
    return is_wide or isinstance(block, tree.Cards)


def _in_one_line(text: Text) -> Text:
    return [span._replace(text=span.text.replace("\n", " ")) for span in text]


@dataclass(frozen=True)
class _Composer:
    edition: Edition
    spell: Speller
    palette: Palette
    room: float

    def block(self, block: tree.Block) -> Iterator[Matter]:  # noqa: C901  # one case for each kind of block
        match block:
            case tree.Heading():
                yield Paragraph(_in_one_line(self.spell(block.text)), "heading")
            case tree.Paragraph(lead=lead) if lead and not block.text:
                yield Paragraph(self.spell(lead), "subheading")
            case tree.Paragraph():
                yield from map(Paragraph, lines_of(self.led(block)))
            case tree.Items():
                yield Listing(list(map(self.led, block.items)), block.ordered)
            case tree.Table():
                yield from [self.table(block)] if block.headers else []
            case tree.Quote():
                yield from self.quote(block)
            case tree.Callout():
                yield Box(
                    block.tone, [line for each in block.paragraphs for line in lines_of(self.led(each))]
                )
            case tree.Checks():
                yield from [self.checks(block)] if block.checks else []
            case tree.Cards():
                yield from [self.register(block)] if block.cards else []
            case tree.Sources():
                yield Listing(list(map(self.source, block.links)))
            case tree.Fold():
                yield Paragraph(self.spell(block.summary), "fold")
                yield from (each for inner in block.blocks for each in self.block(inner))
            case tree.Bars() | tree.Shares() | tree.Flighting() | tree.Funnel() | tree.Tornado():
                words = wording_of(self.edition).phrases
                yield from Charts(
                    self.spell,
                    words,
                    self.palette,
                    self.room if isinstance(block, tree.Tornado | tree.Flighting) else self.measure,
                ).matter(block)
            case _:
                assert_never(block)

    @property
    def measure(self) -> float:
        return min(self.room, page.LANDSCAPE_MEASURE)

    @property
    def as_argued(self) -> Speller:
        return replace(self.spell, sheet=self.edition.original)

    def led(self, paragraph: tree.Paragraph) -> Text:
        lead = [*self.spell(paragraph.lead, "strong"), Span(" ")] if paragraph.lead else []
        return lead + self.spell(paragraph.text)

    def quote(self, block: tree.Quote) -> Iterator[Paragraph]:
        spell = self.as_argued if block.by else self.spell
        if block.by and block.voice:
            yield Paragraph(spell(block.by), "speaker")
        yield from (
            Paragraph(line, "speech" if block.voice else "quote") for line in lines_of(spell(block.text))
        )
        if block.by and not block.voice:
            yield Paragraph(spell(block.by), "attribution")

    def source(self, link: tree.Link) -> Text:
        address = address_of(link)
        title = [
            s if s.role == "mark" else s._replace(target=address) for s in self.spell(link.title, "link")
        ]
        called = [Span(f"[{link.ref}] ", "strong")] if link.ref else []
        excerpt = self.as_argued(Prose.of("\n“", link.excerpt, "”")) if link.excerpt else []
        return [*called, *title, Span("\n" * bool(title) + link.url, "aside", address), *excerpt]

    def checks(self, block: tree.Checks) -> Grid:
        sheet, rows = self.edition.sheet, []
        for check in block.checks:
            outcome = check.outcome(sheet)
            sign, colour = SIGNS[outcome], OUTCOMES[outcome]
            label = Span(f"{sign} {self.edition.delivered.words.get(outcome, '')}", "strong", colour=colour)
            said = tree.Paragraph(lead=Prose.of(check.says, "."), text=check.finding(sheet))
            rows.append(Row([[[label]], [self.led(said)]]))
        return Grid(rows, [66, self.measure - 66], [False, False], "checks")

    def table(self, block: tree.Table) -> Grid:
        def cells(row: list[Prose]) -> list[page.Cell]:
            filled = [*map(self.spell.cell, row), *([] for _ in block.headers)]
            return filled[: max(len(row) for row in [block.headers, *block.rows])]

        rows = [Row(cells(block.headers), "head"), *(Row(cells(row)) for row in block.rows)]
        names = [row.cells[0] for row in rows[1:] if row.cells[0]]
        are_described = all(len(name) > 1 for name in names)
        for name in names * are_described:
            name[0] = [s._replace(role="strong") if s.role == "words" else s for s in cast(Text, name[0])]
        rows += [Row(cells(block.total), "total")] if block.total else []
        at_end = [False, *figure_columns(block)[1:]]
        at_end += [False] * (len(rows[0].cells) - len(at_end))
        is_narrow = len(at_end) < FULL_WIDTH_FROM_COLUMNS and not block.wide
        return self.grid(rows, at_end, self.measure if is_narrow else self.room)

    def register(self, block: tree.Cards) -> Grid:
        fields = [field for field in CARD_FIELDS if field != "history" or any(c.history for c in block.cards)]

        def cell(card: tree.Card, field: str) -> page.Cell:
            value = getattr(card, field)
            if field == "statement":
                return self.spell.cell(value) + self.spell.cell(self.edition.finding(card.ref), "strong")
            role: page.Role = "strong" if field in ("ref", "value") else "words"
            return self.spell.cell(f"{value}/100" if field == "confidence" else value, role)

        rows = [Row([self.spell.cell(self.edition.delivered.words[field]) for field in fields], "head")]
        rows += [
            Row([cell(card, field) for field in fields], anchor=anchor_of(card.ref)) for card in block.cards
        ]
        return self.grid(rows, [False] * len(fields), self.room)

    def grid(self, rows: list[Row], at_end: list[bool], room: float) -> Grid:
        grid = Grid(rows, [], at_end, "dense" if len(at_end) >= DENSE_FROM_COLUMNS else "table")
        grid.widths = widths_for(grid, rows, room)
        return grid
