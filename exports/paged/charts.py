"""Each kind of chart as a grid of labels, rectangles and figures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import assert_never

from exports import document as tree
from exports.charting import FunnelScale, TornadoScale, size_of
from exports.inks import INK, MUTED
from exports.paged.manuscript import Cell, Drawing, Grid, Matter, Paragraph, Row, Shape, Span, Text
from exports.paged.palette import WASH, Palette
from exports.paged.spans import Speller
from prose.segments import Cite, Prose

FIGURE_WIDTH = 92
THINNEST = 0.004  # a small amount is still seen to be more than none
GAP = Span("\N{NO-BREAK SPACE}" * 6 + " ")


@dataclass(frozen=True)
class Charts:
    spell: Speller
    words: Mapping[str, str]
    palette: Palette
    room: float

    def matter(self, chart: tree.Chart) -> Iterator[Matter]:
        if not (drawn := self._drawn(chart))[1].rows:
            return
        key, grid = drawn
        yield Paragraph(self.spell(chart.title), "caption")
        if key:
            yield Paragraph(key, "key")
        yield grid

    def _drawn(self, chart: tree.Chart) -> tuple[Text, Grid]:
        match chart:
            case tree.Bars():
                return [], self._bars([(bar, []) for bar in chart.bars])
            case tree.Shares():
                return self.spell(chart.whole), self._bars([(p, [p.share]) for p in chart.parts])
            case tree.Funnel():
                return self._funnel(chart)
            case tree.Flighting():
                return [], self._flighting(chart)
            case tree.Tornado():
                return self._tornado(chart)
            case _:
                assert_never(chart)

    def _bars(self, bars: list[tuple[tree.Labelled, list[Cite]]]) -> Grid:
        largest = max((self._size(bar.value) for bar, _ in bars), default=0) or 1
        rows: list[list[Cell]] = [
            [
                self.spell.cell(bar.label),
                [Drawing([_bar(self.palette.heading, 0, self._size(bar.value) / largest)])],
                *map(self.spell.cell, [*others, bar.value]),
            ]
            for bar, others in bars
        ]
        return self._grid(rows, [None, *[50] * len(bars[0][1]), FIGURE_WIDTH] if bars else [None])

    def _funnel(self, chart: tree.Funnel) -> tuple[Text, Grid]:
        scale = FunnelScale.of(self.spell.sheet, chart)
        rows: list[list[Cell]] = []
        for stage in chart.stages:
            half = max(scale.width(self._size(stage.value)), THINNEST) / 2
            colour = self.palette.heading if stage is chart.stages[-1] else self.palette.pale
            rate = self.spell.cell(Prose.of("↓ ", stage.rate), "aside") if stage.rate else []
            drawing = Drawing([Shape(colour, 0.5 - half, 0.5 + half, 0.05, 0.95)])
            rows.append([self.spell.cell(stage.label), [drawing], rate, self.spell.cell(stage.value)])
        key = self.spell(Prose.of(self.words["goal"], " ", chart.target)) if chart.target else []
        if scale.is_logarithmic:
            key += [GAP] * bool(key) + [Span(self.words["logarithmic"])]
        return key, self._grid(rows, [None, 66, FIGURE_WIDTH])

    def _flighting(self, chart: tree.Flighting) -> Grid:
        """A block's width is its days and its depth the spend on each, so its area is the money."""

        def daily(amount: Cite, period: tree.Period) -> float:
            return self._size(amount) / period.days

        spends = [list(zip(flight.amounts, chart.periods, strict=True)) for flight in chart.flights]
        most = max((daily(a, period) for spend in spends for a, period in spend if a), default=0) or 1

        def block(amount: Cite | None, period: tree.Period) -> Cell:
            if amount is None:
                return []
            top = 1 - max(0.8 * daily(amount, period) / most, 0.03)
            shapes = [Shape(WASH, 0, 1, 0.2, 1), Shape(self.palette.heading, 0, 1, top, 1)]
            return [Drawing(shapes, 20), self.spell(amount)]

        head = [[], *(self.spell.cell(p.name) + self.spell.cell(p.dates, "aside") for p in chart.periods)]
        rows = [
            Row([self.spell.cell(flight.label), *(block(*each) for each in spend)])
            for flight, spend in zip(chart.flights, spends, strict=True)
        ]
        days, room = sum(period.days for period in chart.periods), self.room * 0.76
        spans = [max(period.days / days * room, 70) for period in chart.periods]  # room for its figure
        widths = [self.room - room, *(span * room / sum(spans) for span in spans)]
        return Grid([Row(head, "head"), *rows] if rows else [], widths, [False] * len(widths), "chart")

    def _tornado(self, chart: tree.Tornado) -> tuple[Text, Grid]:
        scale = TornadoScale(self.spell.sheet, chart)
        place = scale.place
        now, target = place(chart.result), place(chart.target)
        half = 1.2 / self.room  # of a line about a point wide
        lines = [Shape(INK, now - half, now + half, 0, 1)]
        lines += [Shape(INK, target - half, target + half, top, top + 0.16) for top in (0, 0.28, 0.56, 0.84)]
        rows: list[list[Cell]] = []
        for swing in chart.swings:
            worst, best = scale.worst_and_best(swing)
            misses = Shape(self.palette.accent, place(worst), min(place(best), target))
            meets = Shape(self.palette.pale, max(place(worst), target), place(best))
            name = Span(swing.entry, "strong", self.spell.target(swing.entry), MUTED)
            rows.append(
                [
                    [[name, Span(" "), *self.spell(swing.statement)]],
                    self.spell.cell(worst),
                    [Drawing([bar for bar in (misses, meets) if bar.left < bar.right] + lines)],
                    self.spell.cell(best),
                ]
            )
        key = [
            *self.spell(Prose.of("| ", self.words["forecast"], " ", chart.result)),
            GAP,
            *self.spell(Prose.of("¦ ", self.words["goal"], " ", chart.target)),
            GAP,
            Span("■ ", colour=self.palette.accent),
            Span(self.words["fails"]),
        ]
        return key, self._grid(rows, [72, None, 72], label_share=0.36)

    def _grid(self, rows: list[list[Cell]], others: list[int | None], label_share: float = 0.27) -> Grid:
        """After the labels, the drawing takes what the columns of figures leave."""
        label = self.room * label_share
        left = self.room - label - sum(filter(None, others))
        widths = [label, *(width or left for width in others)]
        return Grid(list(map(Row, rows)), widths, [False, *map(bool, others)], "chart")

    def _size(self, cite: Cite) -> float:
        return size_of(self.spell.sheet, cite)


def _bar(colour: str, left: float, right: float) -> Shape:
    return Shape(colour, left, max(right, left + THINNEST) if right > left else left)
