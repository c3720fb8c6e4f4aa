"""A tournament's report, printed in a terminal."""

import sys
from collections import defaultdict

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from debates.tournament.chart import whisker
from debates.tournament.playing import unfinished
from debates.tournament.report import METHOD, Report, counted
from debates.tournament.standings import PAR, axis_for

NARROWEST_PLOT, WIDEST_PLOT, FIGURES_WIDTH = 15, 41, 25  # characters
PIPED_WIDTH = 120


def print_report(report: Report) -> None:
    width = None if sys.stdout.isatty() else PIPED_WIDTH
    console = Console(width=width, highlight=False, markup=False, emoji=False)
    console.print(report.heading, style="bold")
    for caution in report.cautions():
        console.print(caution, style="yellow")
    _print_tables(console, report)
    console.print("", *report.summary(), sep="\n")
    console.print(METHOD, style="dim")
    by_reason = defaultdict(list)
    for debate in unfinished(report.played):
        by_reason[f"{debate.status.capitalize()}. {debate.error}".strip()].append(debate)
    for reason, debates in by_reason.items():
        console.print(f"\n{counted(len(debates), 'debate')}: {reason}", style="yellow")
        for debate in (debate for debate in debates if debate.run_id):
            console.print(f"  {debate.run_id}  {debate.fixture.topic}", soft_wrap=True)


def _print_tables(console: Console, report: Report) -> None:
    longest = max((len(label) for table in report.tables for label in table.rows), default=0)
    plot = max(NARROWEST_PLOT, min(WIDEST_PLOT, console.width - longest - FIGURES_WIDTH))
    labels = max(1, min(longest, console.width - plot - FIGURES_WIDTH))
    for table in report.tables:
        axis = axis_for(table.unit, report.tables)
        grid = Table.grid(
            Column(width=labels, overflow="fold"),
            Column(width=5, justify="right", style="bold"),
            Column(width=14, justify="right", style="dim"),
            Column(width=plot, no_wrap=True),
            padding=(0, 2),
        )
        for label, row in table.rows.items():
            drawn = Text(whisker(row, axis, PAR.get(table.unit), plot), "cyan")
            grid.add_row(label, table.written(row.mean), table.interval(row), drawn)
        low, high = map(table.written, axis)
        grid.add_row("", "", "", Text(low + high.rjust(plot - len(low)), "dim"))
        console.print(Text.assemble("\n", (table.title, "bold"), (f": {table.measure}", "dim")), grid)
