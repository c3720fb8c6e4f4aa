"""What goes under a slide's title: points, headline figures or the contents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from accounts.branding.slide_templates import Box
from exports.document import Labelled
from exports.inks import OUTCOMES
from exports.office.measuring import LINE_HEIGHT
from exports.office.text import runs_leftwards
from exports.printing import lines_in
from exports.slides.cells import CELL_MARGIN
from exports.slides.drawing import MUTED, WASH
from exports.slides.gists import gist
from exports.slides.room import HEAD_GAP, HEADLINES_HEIGHT, POINT_GAP, Room, separator
from exports.slides.slide import NO_TEXT, Contents, Grid, Point, Points, Row
from exports.slides.typesetting import Run, Typesetter
from prose.segments import Prose
from provenance.sheet import Sheet

BULLET = '<a:buFont typeface="Arial"/><a:buChar char="•"/>'
NUMBER_COLUMN = 56
MOST_HEADLINES, TILE_GAP, LONGEST_LABEL = 5, 12, 44


@dataclass(frozen=True)
class Bodies:
    setter: Typesetter
    room: Room
    as_argued: Sheet

    @property
    def is_mirrored(self) -> bool:
        return runs_leftwards(self.setter.language)

    def within(self, area: Box, box: Box) -> Box:
        """From the right of the area, in a language that starts there."""
        return (
            box._replace(left=2 * area.left + area.width - box.left - box.width) if self.is_mirrored else box
        )

    def listed(self, body: Points, link: Callable[[str], str]) -> str:
        numbers = (
            f'<a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPeriod" startAt="{body.first_number}"/>'
        )
        bullet = {"bullets": BULLET, "numbers": numbers}.get(body.style, "")
        return "".join(
            self._setter_for(point).paragraph(
                Run(point.head, True, OUTCOMES.get(point.outcome, "tx2")),
                Run(Prose.of(separator(point, body.style), point.text), link=point.url and link(point.url)),
                size=body.size,
                before=body.size * POINT_GAP * bool(index),
                bullet=bullet,
            )
            for index, point in enumerate(body.points)
        )

    def column(self, point: Point, size: float) -> str:
        setter = self._setter_for(point)
        head = setter.paragraph(Run(point.head, True, "tx2"), size=size)
        lines = lines_in(setter.sheet.current(point.text))
        return head + "".join(
            setter.paragraph(Run(line), size=size, before=size * HEAD_GAP) for line in lines
        )

    def _setter_for(self, point: Point) -> Typesetter:
        return replace(self.setter, sheet=self.as_argued) if point.is_quoted else self.setter

    def headlines(self, figures: Sequence[Labelled]) -> str:
        canvas, body, sheet = self.setter.canvas, self.room.body, self.room.sheet
        figures, height = figures[:MOST_HEADLINES], HEADLINES_HEIGHT - 16
        width = (body.width + TILE_GAP) / max(len(figures), 3) - TILE_GAP
        widest = max(
            self.room.width(sheet.figures[f.value.figure].text, 1, True)
            + self.room.width(sheet.mark(f.value.figure), 0.7)
            for f in figures
        )
        size, tiles = min(28, (width - 30) / widest), []
        for index, figure in enumerate(figures):
            box = Box(body.left + index * (width + TILE_GAP), body.top + body.height - height, width, height)
            text = self.setter.paragraph(Run(Prose.of(figure.value), True, "tx2"), size=size)
            label = gist(sheet, figure.label, LONGEST_LABEL)
            text += self.setter.paragraph(Run(label, colour=MUTED), size=13 if width > 170 else 11, before=4)
            tiles.append(canvas.text_box(self.within(body, box), text, "t", WASH, canvas.insets(14, 16)))
        return "".join(tiles)

    def contents(self, body: Contents, area: Box) -> Grid:
        step = min(area.height / len(body.entries), 44)
        longest = max(self.room.width(self.room.as_set(title), 1) for title, _ in body.entries)
        size = min(18, step / 1.75, (area.width - NUMBER_COLUMN - 2 * CELL_MARGIN) / max(longest, 1))
        rows = [Row([title, Prose.of(str(number))]) for title, number in body.entries]
        grid = Grid(
            [NO_TEXT] * 2, rows, [False, True], size=size, padding=(step - size * LINE_HEIGHT) / 2 - 0.5
        )
        return replace(
            grid, widths=[area.width - NUMBER_COLUMN, NUMBER_COLUMN], heights=[0, *[step] * len(rows)]
        )

    def key_to_marks(self, body: Contents, title: str) -> str:
        lines = (
            self.setter.paragraph(
                Run(Prose.of(f"{sign}  "), True, "tx2"), Run(Prose.of(meaning)), size=14, before=10
            )
            for sign, meaning in body.key_to_marks.items()
        )
        return self.setter.paragraph(Run(Prose.of(title), True, "tx2"), size=16) + "".join(lines)
