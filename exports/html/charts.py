"""Charts. Only the bars are SVG: labels stay HTML, so that they wrap, and figures keep their links."""

from collections.abc import Mapping

from django.utils.safestring import SafeString

from exports.charting import TornadoScale, size_of
from exports.document import Bars, Swing, Tornado
from exports.html.elements import Content, element
from exports.html.figures import Figures
from prose.segments import Prose


def chart(
    kind: str, caption: Content, above: Content = None, *, rows: Content, below: Content = None
) -> SafeString:
    parts = (element("figcaption", caption), above, element("ul", rows), below)
    return element("figure", parts, class_=f"chart {kind}")


def drawing(*shapes: Content) -> SafeString:
    return element("svg", shapes, aria_hidden="true")


def label(figures: Figures, text: Prose) -> SafeString:
    return element("span", element("bdi", figures.prose(text)), class_="label")


def bars(figures: Figures, block: Bars) -> SafeString:
    sizes = [size_of(figures.sheet, bar.value) for bar in block.bars]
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
    scale = TornadoScale(figures.sheet, block)
    now, target = scale.place(block.result), scale.place(block.target)

    def stretch(kind: str, start: float, end: float) -> SafeString | None:
        x, width = f"{start:.2%}", f"{end - start:.2%}"
        return element("rect", class_=kind, x=x, width=width, y="28%", height="44%") if start < end else None

    def line(kind: str, place: float) -> SafeString:
        return element("line", class_=kind, x1=f"{place:.2%}", x2=f"{place:.2%}", y2="100%")

    def row(swing: Swing) -> SafeString:
        worst, best = scale.worst_and_best(swing)
        low, high = scale.place(worst), scale.place(best)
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
