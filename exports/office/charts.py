"""A plot as a native Office chart, in the theme's colours, with its data behind it."""

import re
from html import escape
from io import BytesIO

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs

from exports.office.plots import Plot, Series
from exports.office.text import cell_text, runs_leftwards, xml_safe
from exports.office.theme import DRAWING

MARKS = re.compile(r"((?:[¶†§‡?][A-Z]\d+)+|=)")


def chart_xml(plot: Plot, language: str, points: float) -> bytes:
    """The chart's part, with text of this size. Whoever embeds it links `data_workbook` to it."""
    text = f'<a:defRPr sz="{points * 100:.0f}">{_fill("tx1")}</a:defRPr>'
    font = f"<c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr>{text}</a:pPr></a:p></c:txPr>"
    longest = max(map(sum, zip(*(series.values for series in plot.series), strict=True)), default=0) or 1
    unlisted = "".join(
        f'<c:legendEntry><c:idx val="{index}"/><c:delete val="1"/></c:legendEntry>'
        for index, series in enumerate(plot.series)
        if not series.fill
    )
    logarithmic = '<c:logBase val="10"/>' * bool(plot.starts_at)
    legend = f'<c:legend><c:legendPos val="b"/>{unlisted}<c:overlay val="0"/></c:legend>'
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>'
        f'<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" {DRAWING}>'
        '<c:roundedCorners val="0"/><c:chart><c:autoTitleDeleted val="1"/><c:plotArea><c:layout/>'
        '<c:barChart><c:barDir val="bar"/><c:grouping val="stacked"/><c:varyColors val="0"/>'
        f"{''.join(_series(plot, index, points) for index in range(len(plot.series)))}"
        '<c:gapWidth val="55"/><c:overlap val="100"/><c:axId val="1"/><c:axId val="2"/></c:barChart>'
        '<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="maxMin"/></c:scaling><c:delete val="0"/>'
        '<c:axPos val="l"/><c:majorTickMark val="none"/><c:minorTickMark val="none"/>'
        f'<c:tickLblPos val="nextTo"/><c:spPr><a:ln><a:noFill/></a:ln></c:spPr>{font}<c:crossAx val="2"/>'
        '<c:crosses val="autoZero"/><c:tickLblSkip val="1"/></c:catAx><c:valAx><c:axId val="2"/><c:scaling>'
        f'{logarithmic}<c:orientation val="{"maxMin" if runs_leftwards(language) else "minMax"}"/>'
        f'<c:max val="{longest}"/><c:min val="{plot.starts_at}"/></c:scaling><c:delete val="1"/>'
        '<c:axPos val="t"/><c:crossAx val="1"/><c:crosses val="autoZero"/>'
        '<c:crossBetween val="between"/></c:valAx>'
        f'<c:spPr><a:noFill/></c:spPr></c:plotArea>{legend * plot.has_legend}<c:plotVisOnly val="1"/>'
        f"</c:chart><c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>{font}</c:chartSpace>"
    ).encode()


def data_workbook(plot: Plot) -> bytes:
    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        page = book.add_worksheet("Sheet1")
        for row, category in enumerate(plot.categories, 1):
            page.write_string(row, 0, cell_text(category))
        for column, series in enumerate(plot.series, 1):
            page.write_string(0, column, cell_text(series.name))
            page.write_column(1, column, series.values)
    return file.getvalue()


def _series(plot: Plot, index: int, points: float) -> str:
    series, rows, column = plot.series[index], len(plot.categories), index + 1
    outline = f"<a:ln>{_fill('bg1')}</a:ln>" if series.fill else "<a:ln><a:noFill/></a:ln>"
    return (
        f'<c:ser><c:idx val="{index}"/><c:order val="{index}"/>'
        f"<c:tx>{_cells('str', xl_range_abs(0, column, 0, column), [series.name])}</c:tx>"
        f"<c:spPr>{_fill(series.fill, pale=bool(series.labels))}{outline}</c:spPr>"
        f'<c:invertIfNegative val="0"/>{_labels(series, points)}'
        f"<c:cat>{_cells('str', xl_range_abs(1, 0, rows, 0), plot.categories)}</c:cat>"
        f"<c:val>{_cells('num', xl_range_abs(1, column, rows, column), series.values)}</c:val></c:ser>"
    )


def _labels(series: Series, points: float) -> str:
    def shown(value: int) -> str:
        others = "".join(
            f'<c:show{what} val="0"/>' for what in ("CatName", "SerName", "Percent", "BubbleSize")
        )
        return f'<c:showLegendKey val="0"/><c:showVal val="{value}"/>{others}'

    def runs(label: str) -> str:
        return "".join(
            f'<a:r><a:rPr sz="{points * 100:.0f}" baseline="{index % 2 * 30_000}">{_fill("tx1")}</a:rPr>'
            f"<a:t>{escape(text)}</a:t></a:r>"
            for index, text in enumerate(MARKS.split(xml_safe(label)))
            if text
        )

    labels = "".join(
        f'<c:dLbl><c:idx val="{index}"/><c:tx><c:rich><a:bodyPr wrap="none"/><a:lstStyle/>'
        f'<a:p>{runs(label)}</a:p></c:rich></c:tx><c:dLblPos val="{series.labels_at}"/>{shown(1)}</c:dLbl>'
        for index, label in enumerate(series.labels)
        if label
    )
    return f"<c:dLbls>{labels}{shown(0)}</c:dLbls>" if labels else ""


def _cells(kind: str, place: str, values: list[str] | list[float]) -> str:
    points = "".join(
        f'<c:pt idx="{index}"><c:v>{escape(xml_safe(str(value)))}</c:v></c:pt>'
        for index, value in enumerate(values)
    )
    cache = f'<c:{kind}Cache><c:ptCount val="{len(values)}"/>{points}</c:{kind}Cache>'
    return f"<c:{kind}Ref><c:f>Sheet1!{place}</c:f>{cache}</c:{kind}Ref>"


def _fill(colour: str, pale: bool = False) -> str:
    """A pale fill can be written on, whatever the theme's colours."""
    alpha = '<a:alpha val="32000"/>' * pale
    return (
        f'<a:solidFill><a:schemeClr val="{colour}">{alpha}</a:schemeClr></a:solidFill>'
        if colour
        else "<a:noFill/>"
    )
