"""Charts. Only the bars are SVG: labels stay HTML, so that they wrap, and figures keep their links."""

from collections.abc import Mapping
from decimal import Decimal

from django.utils.safestring import SafeString

from exports.document import Bars, Swing, Tornado
from exports.html.elements import Content, element
from exports.html.figures import Figures
from prose.segments import Cite, Prose

MARGIN = Decimal("0.02")  # of the scale, so that a line at either end is not cut in half


def chart(
    kind: str, caption: Content, above: Content = None, *, rows: Content, below: Content = None
) -> SafeString:
    parts = (element("figcaption", caption), above, element("ul", rows), below)
    return element("figure", parts, class_=f"chart {kind}")


def drawing(*shapes: Content) -> SafeString:
    return element("svg", shapes, aria_hidden="true")


def label(figures: Figures, text: Prose) -> SafeString:
    return element("span", element("bdi", figures.prose(text)), class_="label")


def size_of(figures: Figures, cite: Cite) -> float:
    """A figure with no value, or below zero, takes no room."""
    return max(float(figures.sheet.value(cite.figure) or 0), 0)


def bars(figures: Figures, block: Bars) -> SafeString:
    sizes = [size_of(figures, bar.value) for bar in block.bars]
    largest = max(sizes, default=0) or 1
    rows = [
        element(
            "li",
            label(figures, bar.label),
            drawing(element("rect", width=f"{size / largest:.2%}", height="100%", rx=2)),
            element("span", figures.link(bar.value.figure), class_="end"),
        )
        for bar, size in zip(block.bars, sizes, strict=True)
    ]
    return chart("bars", figures.prose(block.title), rows=rows)


def tornado(figures: Figures, block: Tornado, words: Mapping[str, str]) -> SafeString:
    def value(cite: Cite) -> Decimal:
        known = figures.sheet.value(cite.figure)
        return (figures.sheet.value(block.result.figure) or Decimal(0)) if known is None else known

    now, target = value(block.result), value(block.target)
    points = [now, target, *(value(end) for swing in block.swings for end in (swing.at_low, swing.at_high))]
    least, spread = min(points), max(points) - min(points) or 1

    def place(amount: Decimal) -> Decimal:
        return MARGIN + (amount - least) / spread * (1 - 2 * MARGIN)

    def stretch(kind: str, start: Decimal, end: Decimal) -> SafeString | None:
        x, width = f"{place(start):.2%}", f"{place(end) - place(start):.2%}"
        return element("rect", class_=kind, x=x, width=width, y="28%", height="44%") if start < end else None

    def line(kind: str, amount: Decimal) -> SafeString:
        return element("line", class_=kind, x1=f"{place(amount):.2%}", x2=f"{place(amount):.2%}", y2="100%")

    def row(swing: Swing) -> SafeString:
        worst, best = sorted((swing.at_low, swing.at_high), key=value)
        low, high = value(worst), value(best)
        name = element("a", swing.entry, class_="ref", href=f"#entry-{swing.entry}")
        return element(
            "li",
            element("span", name, " ", figures.prose(swing.statement), class_="label", dir="auto"),
            element("span", figures.link(worst.figure), class_="start"),
            drawing(
                stretch("misses", low, min(high, target)),
                stretch("meets", max(low, target), high),
                [line("now", now), line("target", target)],
            ),
            element("span", figures.link(best.figure), class_="end"),
        )

    key = [
        element("span", words[word], " ", figures.link(cite.figure), class_=kind)
        for kind, word, cite in (("now", "forecast", block.result), ("target", "goal", block.target))
    ]
    caption = [element("span", figures.prose(block.title)), element("span", key, class_="key")]
    return chart("tornado", caption, rows=map(row, block.swings))
