"""Estimates as dots and their intervals as whiskers: in characters, and as a self-contained SVG."""

import math
import textwrap
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from debates.tournament.intervals import Estimate
from debates.tournament.report import METHOD, Report
from debates.tournament.standings import PAR, Standing, axis_for

Axis = tuple[float, float]

MARGIN, PLOT_WIDTH, FIGURES_WIDTH, ROW, LINE = 32, 380, 170, 24, 19  # pixels
CHARACTER_WIDTH = 7.2  # a generous average at this size, since nothing here can measure a font
MOST_TICKS = 8
STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f1d19; font-variant-numeric: tabular-nums }
.title { font-size: 20px; font-weight: 650 } .strong { font-weight: 650 } .end { text-anchor: end }
.muted { fill: #68635a } .caution { fill: #9a3324 } .tick { font-size: 11px; text-anchor: middle }
.grid { stroke: #e3ded2 } .par { stroke: #68635a; stroke-dasharray: 3 3 }
.whisker { stroke: #1f5a78; stroke-width: 2; stroke-linecap: round } circle { fill: #1f5a78 }
"""


def _along(axis: Axis, value: float) -> float:
    return (value - axis[0]) / (axis[1] - axis[0])


def whisker(row: Estimate, axis: Axis, par: float | None, width: int) -> str:
    def cell(value: float) -> int:
        return round(_along(axis, value) * (width - 1))

    cells = [" "] * width
    if row.low is not None and row.high is not None:
        low, high = cell(row.low), cell(row.high)
        cells[low : high + 1] = "─" * (high - low + 1)
        cells[low], cells[high] = "├", "┤"
    if par is not None:
        cells[cell(par)] = "┊" if cells[cell(par)] == " " else "┼"
    cells[cell(row.mean)] = "●"
    return "".join(cells)


def to_svg(report: Report) -> str:
    longest = max((len(label) for table in report.tables for label in table.rows), default=0)
    drawing = Drawing(plot_left=MARGIN + round(longest * CHARACTER_WIDTH) + MARGIN // 2)
    drawing.lines([f"Tournament results{' (simulated)' * report.simulated}"], "title")
    drawing.y += LINE // 3
    drawing.lines([f"{report.heading}."], "muted")
    drawing.lines(report.cautions(), "caution")
    for table in report.tables:
        drawing.panel(table, axis_for(table.unit, report.tables))
    drawing.y += LINE
    drawing.lines([METHOD], "muted")
    return drawing.finished()


class Drawing:
    """Drawn from the top down."""

    def __init__(self, plot_left: int) -> None:
        self.left, self.y = plot_left, MARGIN
        self.width = plot_left + PLOT_WIDTH + FIGURES_WIDTH + MARGIN
        self.svg = Element("svg", xmlns="http://www.w3.org/2000/svg")
        self._add("title", "Tournament results")
        self._add("style", STYLE)
        self._add("rect", width="100%", height="100%", fill="#fbf9f4")

    def lines(self, paragraphs: Iterable[str], style: str) -> None:
        for paragraph in paragraphs:
            for line in textwrap.wrap(paragraph, int((self.width - 2 * MARGIN) / CHARACTER_WIDTH)):
                self.y += LINE
                self._add("text", line, style, x=MARGIN, y=self.y)

    def panel(self, table: Standing, axis: Axis) -> None:
        def x(value: float) -> float:
            return round(self.left + _along(axis, value) * PLOT_WIDTH, 1)

        self.y += 2 * LINE
        heading = self._add("text", table.title, "strong", x=MARGIN, y=self.y)
        SubElement(heading, "tspan", {"class": "muted", "dx": "8", "font-weight": "400"}).text = table.measure
        top = self.y + ROW // 2
        bottom = top + ROW * len(table.rows)
        for tick in _ticks(table, axis):
            style = "par" if tick == PAR.get(table.unit) else "grid"
            self._add("line", "", style, x1=x(tick), x2=x(tick), y1=top, y2=bottom)
            written = table.written(tick).removesuffix(".0") if tick else "0"
            self._add("text", written, "tick muted", x=x(tick), y=bottom + 14)
        for place, (label, row) in enumerate(table.rows.items()):
            middle = top + ROW * place + ROW // 2
            if row.low is not None and row.high is not None:
                self._add("line", "", "whisker", x1=x(row.low), x2=x(row.high), y1=middle, y2=middle)
            self._add("circle", cx=x(row.mean), cy=middle, r=4.5)
            right, baseline = self.width - MARGIN, middle + 4
            self._add("text", label, x=MARGIN, y=baseline)
            self._add("text", table.written(row.mean), "strong end", x=right - 110, y=baseline)
            self._add("text", table.interval(row), "muted end", x=right, y=baseline)
        self.y = bottom + LINE

    def finished(self) -> str:
        width, height = str(self.width), str(self.y + MARGIN)
        self.svg.attrib |= {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
        return tostring(self.svg, encoding="unicode") + "\n"

    def _add(self, tag: str, text: str = "", style: str = "", **attributes: object) -> Element:
        element = SubElement(self.svg, tag, {name: str(value) for name, value in attributes.items()})
        element.text = text
        if style:
            element.set("class", style)
        return element


def _ticks(table: Standing, axis: Axis) -> list[float]:
    low, high = axis
    step = 0.25 if table.unit == "rate" else math.ceil((high - low) / MOST_TICKS)
    return [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
