"""The arithmetic of charts, so that each has the same shape on a screen, a page and a slide."""

from dataclasses import dataclass
from math import floor, log, log10

from exports.document import Funnel, Swing, Tornado
from prose.segments import Cite
from provenance.sheet import Sheet

LINEAR_DOWN_TO = 1 / 40  # of a funnel's widest stage: a narrower one would be a hairline
MARGIN = 0.02  # of a tornado's scale, so that a line at either end is not cut in half


def size_of(sheet: Sheet, cite: Cite | None) -> float:
    """A figure with no value, or below zero, takes no room."""
    return max(float(sheet.value(cite.figure) or 0), 0) if cite else 0


@dataclass(frozen=True)
class FunnelScale:
    widest: float
    starts_at: float  # zero, unless it is logarithmic

    @classmethod
    def of(cls, sheet: Sheet, chart: Funnel) -> "FunnelScale":
        sizes = [size_of(sheet, cite) for cite in (*(stage.value for stage in chart.stages), chart.target)]
        widest = max(*sizes, 1)
        least = min(filter(None, sizes), default=widest)
        # From the power of ten below the least, and not from one, so that a missed target still looks missed.
        return cls(widest, 10 ** floor(log10(least / 2)) if least / widest < LINEAR_DOWN_TO else 0)

    @property
    def is_logarithmic(self) -> bool:
        return bool(self.starts_at)

    def width(self, size: float) -> float:
        """As a fraction of the widest."""
        if self.is_logarithmic and size:
            return log(size / self.starts_at, self.widest / self.starts_at)
        return size / self.widest


class TornadoScale:
    def __init__(self, sheet: Sheet, chart: Tornado) -> None:
        self.sheet, self.expected = sheet, chart.result
        ends = (end for swing in chart.swings for end in (swing.at_low, swing.at_high))
        values = list(map(self.value, (chart.result, chart.target, *ends)))
        self.least, self.spread = min(values), max(values) - min(values) or 1

    def value(self, cite: Cite) -> float:
        """An end that has no result stays at the expected one."""
        known = self.sheet.value(cite.figure)
        return float((self.sheet.value(self.expected.figure) or 0) if known is None else known)

    def place(self, cite: Cite) -> float:
        """As a fraction of the scale."""
        return MARGIN + (self.value(cite) - self.least) / self.spread * (1 - 2 * MARGIN)

    def worst_and_best(self, swing: Swing) -> list[Cite]:
        return sorted((swing.at_low, swing.at_high), key=self.value)
