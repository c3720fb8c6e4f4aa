import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

PIPED_WIDTH = 10_000  # one row to a line, for grep


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Cells are text, never markup, and a narrow terminal folds them instead of cutting a figure short."""
    table = Table(
        *(Column(header, overflow="fold") for header in headers), box=box.SIMPLE_HEAD, show_edge=False
    )
    for row in rows:
        table.add_row(*row)
    width = None if sys.stdout.isatty() else PIPED_WIDTH
    Console(width=width, highlight=False, markup=False, emoji=False).print(table)
