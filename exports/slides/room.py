"""The room that a template leaves on a slide, and how much of it some text takes. Lengths are in points."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil

from accounts.branding.slide_templates import Box
from exports.office.measuring import LINE_HEIGHT, ems, lines_of
from exports.printing import unbroken
from exports.slides.slide import Point, Points, Slide
from prose.segments import Prose
from provenance.sheet import Sheet

BODY, NOTICE = Box(56, 126, 848, 362), Box(380, 436, 524, 84)
GUTTER, CARD_MARGIN = 16, 16
MARK_SCALE = 0.7  # raised type is about two thirds of the size
LEDE_SIZE, LEDE_GAP = 16, 14
HEADLINES_HEIGHT = 112
POINT_GAP = 0.8  # these three are times the size of the type
HEAD_GAP = 0.45
BULLET_INDENT = 1.5
NARROWEST_COLUMN = 230


@dataclass(frozen=True)
class Room:
    sheet: Sheet
    body: Box
    slack: float  # text is taken to be this much wider than in Arial
    columns: dict[int, list[Box]] = field(default_factory=dict)
    notice: Box | None = None  # on the cover
    _figures: dict[str, str] = field(default_factory=dict)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return ems(text, bold) * size * self.slack

    def as_set(self, prose: Prose) -> str:
        """For measuring: each figure is one word, and its mark is digits of the same width."""
        return self.sheet.current(prose).spell(self._figure)

    def _figure(self, ref: str) -> str:
        if ref not in self._figures:
            mark = "0" * ceil(ems(self.sheet.mark(ref)) * MARK_SCALE / ems("0"))
            self._figures[ref] = unbroken(self.sheet.figures[ref].text) + mark
        return self._figures[ref]

    def height(self, runs: Iterable[tuple[Prose, bool]], size: float, width: float) -> float:
        """Of one paragraph."""
        return self.height_as_set(((self.as_set(prose), bold) for prose, bold in runs), size, width)

    def height_as_set(self, runs: Iterable[tuple[str, bool]], size: float, width: float) -> float:
        return lines_of(runs, max(width / size / self.slack, 1)) * size * LINE_HEIGHT

    def lede_height(self, lede: Prose) -> float:
        return self.height([(lede, False)], LEDE_SIZE, self.body.width) + LEDE_GAP if lede else 0

    def area(self, slide: Slide) -> Box:
        """What the lede and the headline figures leave."""
        above = self.lede_height(slide.lede)
        below = HEADLINES_HEIGHT if isinstance(slide.body, Points) and slide.body.headlines else 0
        return self.body._replace(top=self.body.top + above, height=self.body.height - above - below)

    def cells(self, slide: Slide, count: int) -> list[Box]:
        """For points side by side, in reading order."""
        if count in self.columns and not slide.lede:
            return self.columns[count]
        return cells_in(self.area(slide), count)

    def point_height(self, point: Point, style: str, size: float, width: float) -> float:
        if style == "columns":
            width -= 2 * CARD_MARGIN
            head = self.height([(point.head, True)], size, width)
            head += size * HEAD_GAP * (1 + self.as_set(point.text).count("\n"))
            return CARD_MARGIN * 1.7 + head + self.height([(point.text, False)], size, width)
        indent = 0 if style == "plain" else size * BULLET_INDENT
        runs = [(point.head, True), (Prose.of(separator(point, style), point.text), False)]
        return self.height(runs, size, width - indent) + size * POINT_GAP


def own_room(sheet: Sheet) -> Room:
    """Of the deck that Obelus draws for an agency with no template."""
    return Room(sheet, BODY, 1.03, {count: cells_in(BODY, count) for count in (2, 3, 4, 6)}, NOTICE)


def separator(point: Point, style: str) -> str:
    """Between a point's head and its text."""
    if not (point.head and point.text):
        return ""
    return (
        "\n" if point.is_quoted or point.url or style == "numbers" or "\n" in point.text.spell(str) else " "
    )


def cells_in(area: Box, count: int) -> list[Box]:
    across = min(2 if count == 4 else count, 3, max(int(area.width // NARROWEST_COLUMN), 2))
    down = ceil(count / across)
    width, height = (
        (area.width - GUTTER * (across - 1)) / across,
        (area.height - GUTTER * (down - 1)) / down,
    )
    return [
        Box(
            area.left + i % across * (width + GUTTER),
            area.top + i // across * (height + GUTTER),
            width,
            height,
        )
        for i in range(count)
    ]
