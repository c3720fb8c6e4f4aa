"""A wide table with totals, reduced to what a room can take in at once."""

from exports.document import NOTHING, Table
from exports.printing import lines_in
from prose.segments import Cite, Prose


def digest_of(table: Table) -> Table | None:
    """Each row's name and what describes it, the figures that are totalled, and its last word."""
    last = len(table.headers) - 1
    if not (table.wide and table.total and all(len(row) == last + 1 for row in [*table.rows, table.total])):
        return None
    columns: list[list[Prose]] = []
    for index, (header, *cells, total) in enumerate(
        zip(table.headers, *table.rows, table.total, strict=True)
    ):
        if index and total:
            columns += _totalled(header, cells, total)
        elif index in (0, 1, last):  # a header lists what its cells stack
            columns.append([lines_in(header, ",")[0], *(lines_in(cell)[0] for cell in cells), total])
    headers, *rows, totals = map(list, zip(*columns, strict=True))
    return Table(headers=headers, rows=rows, total=totals)


def _totalled(header: Prose, cells: list[Prose], total: Prose) -> list[list[Prose]]:
    """A column for each thing that the total counts, as in "90 leads". Bare figures stay stacked."""

    def counted(cell: Prose, noun: str) -> Prose:
        lines = (line for line in lines_in(cell) if _noun_of(line) == noun)
        figures = (segment for line in lines for segment in line.segments if isinstance(segment, Cite))
        return Prose.joined("\n", figures) or Prose.of(NOTHING)

    return [
        [Prose.of(noun[:1].upper(), noun[1:]) or header, *(counted(cell, noun) for cell in [*cells, total])]
        for noun in dict.fromkeys(map(_noun_of, lines_in(total)))
    ]


def _noun_of(line: Prose) -> str:
    return line.spell(lambda _: "").strip()
