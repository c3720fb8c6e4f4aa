"""What each chart block plots.

Every one is stacked horizontal bars with no scale: each number on it is a label that carries its mark.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from exports import document as tree
from exports.charting import FunnelScale, TornadoScale, size_of
from exports.printing import typeset
from prose.segments import Cite, Prose
from provenance.sheet import Sheet

LONGEST_CATEGORY = 50  # characters: more would leave the bars little room
LABEL_ROOM = 0.3  # of the longest bar, kept beside it for its label
SMALLEST_LABELLED = 0.13  # of the longest bar: a label does not fit inside a shorter piece
PHASE_FILLS = ("tx2", "accent2", "accent6", "accent4", "accent3", "accent5")


class Series(NamedTuple):
    name: str
    values: list[float]
    fill: str = ""  # a colour of the theme. Without one it only makes room for its labels
    labels: tuple[str, ...] = ()
    labels_at: str = "inBase"


@dataclass(frozen=True)
class Plot:
    categories: list[str]
    series: list[Series]
    has_legend: bool = False
    starts_at: float = 0  # above zero, its scale is logarithmic


def plot_of(chart: tree.Chart, sheet: Sheet) -> Plot:
    def said(*cites: Cite | None) -> str:
        return "  ·  ".join(sheet.marked(cite.figure) for cite in cites if cite)

    def size(cite: Cite | None) -> float:
        return size_of(sheet, cite)

    title = sheet.spell(chart.title)
    match chart:
        case tree.Bars():
            bars = [(bar.label, size(bar.value), said(bar.value)) for bar in chart.bars]
        case tree.Shares():
            bars = [(part.label, size(part.value), said(part.value, part.share)) for part in chart.parts]
        case tree.Funnel():
            return _funnel(chart, sheet)
        case tree.Flighting():
            longest = max((sum(map(size, flight.amounts)) for flight in chart.flights), default=0)
            series = []
            for index, period in enumerate(chart.periods):
                amounts = [flight.amounts[index] for flight in chart.flights]
                labels = tuple(said(a) if size(a) > longest * SMALLEST_LABELLED else "" for a in amounts)
                fill = PHASE_FILLS[index % len(PHASE_FILLS)]
                series.append(Series(sheet.spell(period.name), list(map(size, amounts)), fill, labels, "ctr"))
            return Plot([_category(sheet, flight.label) for flight in chart.flights], series, has_legend=True)
        case tree.Tornado():
            return _tornado(chart, sheet)
        case _:
            assert_never(chart)
    sizes = [length for _, length, _ in bars]
    room = [max(sizes, default=0) * LABEL_ROOM * 1.6 or 1] * len(bars)
    return Plot(
        [_category(sheet, label) for label, _, _ in bars],
        [Series(title, sizes, "tx2"), Series(" ", room, labels=tuple(label for _, _, label in bars))],
    )


def key_of(chart: tree.Chart, sheet: Sheet, words: Mapping[str, str]) -> Prose:
    """What belongs to the chart as a whole, for its caption."""
    match chart:
        case tree.Tornado():
            return Prose.of(words["forecast"], " ", chart.result, " · ", words["goal"], " ", chart.target)
        case tree.Funnel(target=target):
            goal = target and Prose.of(words["goal"], " ", target)
            return Prose.joined(
                " · ", [goal or "", words["logarithmic"] * FunnelScale.of(sheet, chart).is_logarithmic]
            )
    return Prose.of()


def _funnel(chart: tree.Funnel, sheet: Sheet) -> Plot:
    scale, sizes = FunnelScale.of(sheet, chart), [size_of(sheet, stage.value) for stage in chart.stages]
    reach = (scale.widest / scale.starts_at) ** LABEL_ROOM if scale.is_logarithmic else 1 + LABEL_ROOM
    labels = tuple(
        sheet.spell(Prose.of(stage.value, Prose.of("  ·  ↓ ", stage.rate) if stage.rate else ""))
        for stage in chart.stages
    )
    room = Series(" ", [scale.widest * reach - size for size in sizes], labels=labels)
    categories = [_category(sheet, stage.label) for stage in chart.stages]
    return Plot(categories, [Series(sheet.spell(chart.title), sizes, "tx2"), room], starts_at=scale.starts_at)


def _tornado(chart: tree.Tornado, sheet: Sheet) -> Plot:
    """A bar changes colour where it passes the target."""
    scale = TornadoScale(sheet, chart)
    ends, value = list(map(scale.worst_and_best, chart.swings)), scale.value
    lows, highs, target = [value(e[0]) for e in ends], [value(e[1]) for e in ends], value(chart.target)
    room = (max(highs, default=0) - min(lows, default=0)) * LABEL_ROOM or 1
    start, spans = min(lows, default=0) - room, list(zip(lows, highs, strict=True))
    worst, best = (tuple(sheet.marked(pair[side].figure) for pair in ends) for side in (0, 1))
    goal = sheet.marked(chart.target.figure)
    return Plot(
        [_category(sheet, Prose.of(swing.entry, "  ", swing.statement)) for swing in chart.swings],
        [
            Series(" ", [low - start for low in lows], labels=worst, labels_at="inEnd"),
            Series(f"< {goal}", [max(min(high, target) - low, 0) for low, high in spans], "accent2"),
            Series(f"≥ {goal}", [max(high - max(low, target), 0) for low, high in spans], "tx2"),
            Series("  ", [room] * len(ends), labels=best),
        ],
        has_legend=True,
    )


def _category(sheet: Sheet, label: Prose) -> str:
    words = sheet.spell(typeset(sheet, label)).split()
    kept = [word for index, word in enumerate(words) if len(" ".join(words[: index + 1])) <= LONGEST_CATEGORY]
    return " ".join(kept) + "…" * (kept != words)
