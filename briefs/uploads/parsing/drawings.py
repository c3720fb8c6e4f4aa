"""What Word and PowerPoint share: text in shapes, charts and diagrams."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal, InvalidOperation

from briefs.uploads.parsing.marks import raised
from briefs.uploads.parsing.numbering import BULLET, numeral
from briefs.uploads.parsing.package import Element, Part, value
from briefs.uploads.parsing.parsed import lines_of, row_of
from briefs.uploads.parsing.symbols import with_signs

DAY_ZERO = date(1899, 12, 30)  # of a spreadsheet's dates
DIGITS_KEPT = 15  # what a spreadsheet shows of a binary fraction
LARGE_PICTURE_AREA = 12 * 914_400**2  # 12 square inches: more than a logo, and room for a pasted table


def text_of(body: Element | None) -> str:
    lines: list[str] = []
    counts: dict[int, int] = {}
    for paragraph in () if body is None else body.iter("p"):
        if not (line := _line(paragraph)).strip():
            continue
        depth, label = int(value(paragraph, "pPr", "lvl") or 0), ""
        style = value(paragraph, "pPr/buAutoNum", "type")
        counts = {at: count for at, count in counts.items() if at < depth + bool(style)}
        if style:
            counts[depth] = counts.get(depth, int(value(paragraph, "pPr/buAutoNum", "startAt") or 1) - 1) + 1
            label = numeral(counts[depth], style) + (") " if "Paren" in style else ". ")
        elif paragraph.find("pPr/buChar") is not None:
            label = f"{BULLET} "
        lines.append("  " * depth + label + line)
    return "\n".join(lines)


def _line(paragraph: Element) -> str:
    line = ""
    for run in paragraph:
        text = "\n" if run.tag == "br" else "".join(piece.text or "" for piece in run.iter("t"))
        text = with_signs(text, value(run, "rPr/sym", "typeface"))
        if run.get("type") != "slidenum":
            is_raised = value(run, "rPr", "baseline").lstrip("0")[:1].isdigit()
            line += raised(text, line) if is_raised else text
    return line


def graphic(element: Element, part: Part) -> str:
    """The chart or the diagram that a `chart` or `relIds` element refers to."""
    if chart := part.linked(element.get("r_id")):
        return lines_of(["[Chart]", *_chart(chart.root)])
    if diagram := part.linked(element.get("r_dm")):
        return lines_of(["[Diagram]", *_diagram(diagram.root)])
    return ""


def is_large(extent: Element | None) -> bool:
    return extent is not None and int(extent.get("cx", 0)) * int(extent.get("cy", 0)) >= LARGE_PICTURE_AREA


def _chart(chart: Element) -> Iterator[str]:
    """A row for each series, in which each value stands beside its category."""
    for title in chart.iter("title"):
        yield text_of(title.find("tx")) or title.findtext(".//v") or ""
    for series in chart.iter("ser", "series"):
        data = chart.find(f".//data[@id='{int(value(series, 'dataId') or -1)}']")  # as newer charts keep it
        source = series if data is None else data
        names = _points(next(source.iterchildren("cat", "xVal", "strDim"), None))
        values = _points(next(source.iterchildren("val", "yVal", "numDim"), None))
        cells = [f"{names[at]}: {shown}" if at in names else shown for at, shown in values.items()]
        yield row_of([*filter(None, [series.findtext("tx//v")]), *cells])


def _points(axis: Element | None) -> dict[int, str]:
    points: dict[int, str] = {}
    if axis is not None:
        pattern = axis.findtext(".//formatCode") or value(axis, "lvl", "formatCode")
        for point in axis.iter("pt"):
            at, text = int(point.get("idx", 0)), point.findtext("v") or point.text or ""
            shown = _formatted(text, point.get("formatCode", pattern)) if pattern else text
            points[at] = f"{shown} {points.get(at, '')}".strip()  # outer categories come later
    return dict(sorted(points.items()))


def _formatted(text: str, pattern: str) -> str:
    """A stored 0.35 is the 35% that the chart shows, and 46388 is a day."""
    try:
        number = Decimal(f"{Decimal(text):.{DIGITS_KEPT}g}").normalize()
    except InvalidOperation:
        return text
    codes = re.sub(r'"[^"]*"|\[[^]]*]|\\.', "", pattern.partition(";")[0])
    if re.search("yy|mmm|d[/.-]|[/.-]d", codes):
        return str(DAY_ZERO + timedelta(int(number)))
    if "%" in codes:
        return f"{(number * 100).normalize():f}%"
    currency = re.search(r"(?<!\[)\$|[€£¥₹]", pattern)
    return f"{currency[0]}{number:,f}" if currency else f"{number:f}"


def _diagram(model: Element) -> Iterator[str]:
    """Its boxes as an outline, each under the one that it hangs from."""
    texts = {point.get("modelId"): text_of(point.find("t")) for point in model.iter("pt")}
    links = [link for link in model.iter("cxn") if link.get("type", "parOf") == "parOf"]
    links.sort(key=lambda link: int(link.get("srcOrd", 0)))

    def outline(point: str | None, depth: int) -> Iterator[str]:
        if point not in texts:
            return
        if text := texts.pop(point):
            yield f"{'  ' * depth}{BULLET} {row_of([text])}"
        for link in links:
            if link.get("srcId") == point:
                yield from outline(link.get("destId"), depth + bool(text))

    for point in [value(model, ".//pt[@type='doc']", "modelId"), *texts]:
        yield from outline(point, 0)
