"""Pictures of a plan: how its money is split, when it is spent, and what comes of it."""

from collections.abc import Mapping
from datetime import date

from django.utils.safestring import SafeString

from exports.charting import FunnelScale, size_of
from exports.document import Flight, Flighting, Funnel, Shares
from exports.html.charts import chart, drawing, label
from exports.html.elements import Content, element
from exports.html.figures import Figures

TINTS = 8  # in charts.css
THINNEST = 0.07  # of a row, so that a small amount is still seen to be there


def shares(figures: Figures, block: Shares) -> SafeString:
    sizes = [size_of(figures.sheet, part.value) for part in block.parts]
    whole = sum(sizes) or 1
    ribbon = (
        _rect(sum(sizes[:n]) / whole, size / whole, class_=_tint(n), height="100%")
        for n, size in enumerate(sizes)
    )
    rows = (
        element(
            "li",
            label(figures, part.label),
            element("span", figures.link(part.share.figure), class_="end"),
            element("span", figures.link(part.value.figure), class_="end"),
            class_=_tint(n),
        )
        for n, part in enumerate(block.parts)
    )
    total = element("span", figures.link(block.whole.figure))
    return chart("shares", [element("span", figures.prose(block.title)), total], drawing(ribbon), rows=rows)


def flighting(figures: Figures, block: Flighting) -> SafeString:
    """Time runs along, and height is spend per day, so that a block's area is its money."""
    first = min(period.starts for period in block.periods)
    days = max((period.starts - first).days + period.days for period in block.periods)

    def place(day: date) -> float:
        return (day - first).days / days

    def daily(flight: Flight) -> list[float]:
        amounts = zip(flight.amounts, block.periods, strict=True)
        return [size_of(figures.sheet, amount) / period.days if amount else 0 for amount, period in amounts]

    spans = [(place(period.starts), period.days / days) for period in block.periods]
    peak = max((rate for flight in block.flights for rate in daily(flight)), default=0) or 1

    def row(number: int, flight: Flight) -> SafeString:
        shapes: list[Content] = [_rect(*span, class_="phase", height="100%") for span in spans]
        for span, amount, rate in zip(spans, flight.amounts, daily(flight), strict=True):
            if amount and rate:
                height, tip = (
                    max(rate / peak, THINNEST),
                    element("title", figures.sheet.marked(amount.figure)),
                )
                shapes.append(_rect(*span, tip, y=f"{1 - height:.2%}", height=f"{height:.2%}"))
        return element("li", label(figures, flight.label), drawing(shapes), class_=_tint(number))

    numbers = (
        element("text", str(n), x=f"{start + length / 2:.2%}", y="70%")
        for n, (start, length) in enumerate(spans, 1)
    )
    axis = element("li", element("span", class_="label"), drawing(numbers), class_="axis", aria_hidden="true")
    phases = (
        element("li", element("strong", figures.prose(p.name), dir="auto"), figures.prose(p.dates))
        for p in block.periods
    )
    rows = [*(row(n, flight) for n, flight in enumerate(block.flights)), axis]
    return chart("flighting", figures.prose(block.title), rows=rows, below=element("ol", phases))


def funnel(figures: Figures, block: Funnel, words: Mapping[str, str]) -> SafeString:
    sizes = [size_of(figures.sheet, stage.value) for stage in block.stages]
    target, scale = size_of(figures.sheet, block.target), FunnelScale.of(figures.sheet, block)

    def bar(size: float, **attributes: object) -> SafeString:
        width = scale.width(size)
        return _rect((1 - width) / 2, width, rx=3, **attributes)

    rows = []
    for stage, size in zip(block.stages, sizes, strict=True):
        goal = bar(target, class_="target", height="100%") if target and stage is block.stages[-1] else None
        rate = element("small", figures.link(stage.rate.figure)) if stage.rate else None
        value = element("span", figures.link(stage.value.figure), rate, class_="end")
        rows.append(
            element("li", label(figures, stage.label), drawing(bar(size, y="12%", height="76%"), goal), value)
        )
    key: list[Content] = [element("small", words["logarithmic"])] * scale.is_logarithmic
    if block.target:
        key.append(element("span", words["goal"], " ", figures.link(block.target.figure), class_="target"))
    caption = [element("span", figures.prose(block.title)), element("span", key, class_="key")]
    return chart("funnel", caption, rows=rows)


def _rect(start: float, width: float, *inside: Content, **attributes: object) -> SafeString:
    return element("rect", inside, x=f"{start:.2%}", width=f"{width:.2%}", **attributes)


def _tint(number: int) -> str:
    return f"tint-{number % TINTS}"
