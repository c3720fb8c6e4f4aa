"""One planned slide onto a page: its layout chosen, and its placeholders filled."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml

from accounts.branding.slide_templates import Box, Layout, Template
from exports.document import Chart
from exports.editions import Edition
from exports.office.charts import chart_xml, data_workbook
from exports.office.plots import plot_of
from exports.slides.bodies import Bodies
from exports.slides.drawing import NAMESPACES, NO_INSETS, WASH, Canvas
from exports.slides.framing import Framer
from exports.slides.placeholders import reference_to
from exports.slides.room import CARD_MARGIN, Room
from exports.slides.slide import Contents, Cover, Grid, Points, Slide, Statement
from exports.slides.tables import TableWriter
from exports.slides.typesetting import Run, Typesetter
from prose.segments import Prose

TALLEST_BAR = 62
CHART = 'xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"'


class Painter:
    def __init__(self, edition: Edition, words: Mapping[str, str], template: Template, room: Room) -> None:
        self.sheet, self.words, self.template, self.room = edition.sheet, words, template, room
        self.scale, self.language = template.emu_per_point, edition.delivered.language
        self.canvas = Canvas(self.scale, template.deck.slide_width / self.scale)
        self.setter = Typesetter(self.canvas, self.sheet, self.language)
        self.bodies = Bodies(self.setter, room, edition.original)
        self.framer = Framer(edition, words, self.setter, room)

    def add(self, slide: Slide, number: int) -> Any:
        layout, deck = self._layout_for(slide), self.template.deck
        link, page = deck.part.add_slide(
            layout.source
        )  # unlike `slides.add_slide`, with no empty placeholders
        deck.element.get_or_add_sldIdLst().add_sldId(link)
        shapes = [
            *self.framer.head(slide, layout),
            *self._body(slide, layout, page),
            *self.framer.foot(slide, layout, number),
        ]
        page.element.cSld.spTree.extend(parse_xml(f"<p:spTree {NAMESPACES}>{''.join(shapes)}</p:spTree>"))
        return page

    def write_notes(self, page: Any, lines: list[str]) -> None:
        setter = replace(self.setter, joins_figures=False)
        paragraphs = "".join(setter.paragraph(Run(Prose.of(line)), before=6) for line in lines)
        notes = page.notes_slide.element.cSld.spTree
        index = "1"
        for empty in notes.xpath("p:sp[.//p:ph[@type='body']]"):
            index = str(empty.ph_idx)
            notes.remove(empty)
        shape = self.canvas.filled("Notes", f'<p:ph type="body" idx="{index}"/>', paragraphs)
        notes.extend(parse_xml(f"<p:spTree {NAMESPACES}>{shape}</p:spTree>"))

    def _layout_for(self, slide: Slide) -> Layout:
        match slide.body:
            case Cover():
                return self.template.cover
            case Statement():
                return self.template.divider
            case Points(style="columns", points=points) if len(points) in self.template.columns:
                return self.template.columns[len(points)]
        return self.template.content

    def _body(self, slide: Slide, layout: Layout, page: Any) -> Iterator[str]:
        area, body = self.room.area(slide), slide.body
        slot = layout.bodies[0] if layout.bodies else None
        holder = reference_to(slot) if slot and slot.kind == "obj" else ""  # a body holds only text
        match body:
            case Cover():
                yield from self.framer.cover(body, layout)
            case Contents():
                yield from self._contents(slide, body, holder, area)
            case Points(style="columns"):
                yield from self._columns(slide, body, layout)
            case Points():
                text = self.bodies.listed(
                    body,
                    lambda url: page.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True),
                )
                if text:
                    yield self._text(layout, area, text)
                if body.headlines:
                    yield self.bodies.headlines(body.headlines)
            case Grid():
                yield self._table(body, slide.title, holder, area)
            case Statement():
                pass
            case _:
                yield self._chart(body, page, holder, area)

    def _text(self, layout: Layout, area: Box, paragraphs: str) -> str:
        slot = layout.bodies[0]
        if area == self.room.body:
            return self.canvas.filled("Content", reference_to(slot), paragraphs, settings='numCol="1"')
        return self.canvas.filled("Content", reference_to(slot), paragraphs, area, f'{NO_INSETS} numCol="1"')

    def _table(self, grid: Grid, about: Prose, holder: str, area: Box) -> str:
        xml = TableWriter(grid, self.setter, self.room).xml()
        return self.canvas.frame(
            "table", self.sheet.spell(about), holder, area._replace(height=sum(grid.heights)), xml
        )

    def _contents(self, slide: Slide, body: Contents, holder: str, area: Box) -> Iterator[str]:
        left = self.bodies.within(area, area._replace(width=area.width * 0.55))
        yield self._table(self.bodies.contents(body, left), slide.title, holder, left)
        if not body.key_to_marks:
            return
        box = Box(area.left + area.width * 0.6, area.top, area.width * 0.4, 0)
        lines = [
            self.room.height([(Prose.of("M  ", line), False)], 14, box.width - 40) + 10
            for line in body.key_to_marks.values()
        ]
        box = self.bodies.within(area, box._replace(height=sum(lines) + 60))
        yield self.canvas.text_box(
            box, self.bodies.key_to_marks(body, self.words["legend"]), "t", WASH, self.canvas.insets(20, 20)
        )

    def _columns(self, slide: Slide, body: Points, layout: Layout) -> Iterator[str]:
        count = max(len(body.points), 2)
        cells = [self.bodies.within(self.room.body, box) for box in self.room.cells(slide, count)]
        if len({round(box.top) for box in cells}) == 1:  # one row of cards is only as tall as it need be
            tallest = max(
                self.room.point_height(p, "columns", body.size, cells[0].width) for p in body.points
            )
            cells = [
                box._replace(height=min(box.height, max(tallest + 12, box.height * 0.7))) for box in cells
            ]
        slots = list(layout.bodies) if len(layout.bodies) == count else []
        for point, box in zip(body.points, cells, strict=False):
            text, insets = self.bodies.column(point, body.size), self.canvas.insets(CARD_MARGIN, CARD_MARGIN)
            if slots:
                slot = min(slots, key=lambda s: abs(s.box.left - box.left) + abs(s.box.top - box.top))
                slots.remove(slot)
                yield self.canvas.filled(
                    "Content", reference_to(slot), text, box, f'{insets} anchor="t"', WASH
                )
            else:
                yield self.canvas.text_box(box, text, "t", WASH, insets)
            yield self.canvas.panel(box._replace(height=2.5), "accent2")

    def _chart(self, chart: Chart, page: Any, holder: str, area: Box) -> str:
        plot = plot_of(chart, self.sheet)
        bars = len(plot.categories) + plot.has_legend
        size = self.canvas.hundredths(14 if bars <= 7 else 12 if bars <= 12 else 10) / 100
        xml = chart_xml(plot, self.language, size)
        data = SimpleNamespace(xml_bytes=lambda _: xml, xlsx_blob=data_workbook(plot))
        content = f'<c:chart {CHART} r:id="{page.part.add_chart_part(None, data)}"/>'
        box = area._replace(height=min(area.height, max(bars, 2) * TALLEST_BAR))
        return self.canvas.frame("chart", self.sheet.spell(chart.title), holder, box, content)
