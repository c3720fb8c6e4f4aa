"""Fits a table to slides. A wide one is split by columns, each part led by the rows' names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from exports.document import Paragraph
from exports.printing import lines_in
from exports.slides.cells import ROW_MARGIN, extents_of, row_height, shared_out
from exports.slides.fitting import pages_of
from exports.slides.gists import gist, length_of
from exports.slides.room import Room
from exports.slides.slide import NO_TEXT, Grid, Row, Slide
from prose.segments import Prose

SIZES = (18, 16, 14, 13, 12)
LONGEST_CELL, LONGEST_HEADER, LONGEST_NAME = 280, 70, 60  # characters
NARROWEST_LINE = 11  # ems: if a column of words cannot have this, the table is split
READABLE_LINES = (22, 18, 15, 12)  # what each may then have; the first way with the fewest slides is taken
MOST_ROWS = 12
MOST_AIR = 7  # points added above and below, where there is room


def fitted_grid(slide: Slide, grid: Grid, room: Room) -> Iterator[Slide]:
    headers = [gist(room.sheet, header, LONGEST_HEADER) for header in grid.headers]
    cut = [Paragraph(text=full) for full, kept in zip(grid.headers, headers, strict=True) if full != kept]
    grid, height = replace(grid, headers=headers), room.area(slide).height
    splits = dict.fromkeys(_column_groups(grid, room, line) for line in READABLE_LINES)
    ways = (
        [page for columns in split for page in _pages(_narrowed(grid, columns, room), room, height)]
        for split in splits
    )
    shortest: list[Grid] = min(ways, key=len)
    for number, body in enumerate(shortest):
        notes = [block for row in body.rows for block in row.notes]
        if number:
            yield replace(slide, body=body, lede=NO_TEXT, notes=notes)
        else:
            yield replace(slide, body=body, notes=[*slide.notes, *cut, *notes])


def _column_groups(grid: Grid, room: Room, line_ems: float) -> tuple[range, ...]:
    """Of the columns after the first, those that share a slide."""
    size, count, width = SIZES[-1], len(grid.headers), room.body.width
    if count <= 2 or _is_comfortable(grid, room, size):
        return (range(1, count),)
    wanted = [extent.within(size * line_ems) for extent in extents_of(grid, room, size)]
    groups = pages_of(wanted[1:], width - min(wanted[0], width / 5), count)
    return tuple(range(group.start + 1, group.stop + 1) for group in groups)


def _is_comfortable(grid: Grid, room: Room, size: float) -> bool:
    line = size * (NARROWEST_LINE + size - SIZES[-1])  # larger type is not worth narrow columns
    return sum(extent.within(line) for extent in extents_of(grid, room, size)) <= room.body.width


def _narrowed(grid: Grid, others: range, room: Room) -> Grid:
    columns = [0, *others]
    rows = [replace(row, cells=[row.cells[index] for index in columns]) for row in grid.rows]
    for row in rows if others.start > 1 else ():
        row.cells[0], row.notes = _name_of(row, room), []
    if len(columns) < len(grid.headers):
        rows = [row for row in rows if not row.is_total or any(row.cells[1:])]
    has_names = all(length_of(lines_in(row.cells[0])[0]) <= LONGEST_NAME for row in rows)
    return Grid([grid.headers[i] for i in columns], rows, [grid.is_numeric[i] for i in columns], has_names)


def _name_of(row: Row, room: Room) -> Prose:
    return gist(room.sheet, lines_in(row.cells[0])[0], LONGEST_NAME)


def _pages(grid: Grid, room: Room, height: float) -> list[Grid]:
    """In the largest type that takes no more slides than the smallest. A cell too long for any is cut."""
    characters = LONGEST_CELL
    while True:
        short = replace(grid, rows=[_shortened(row, grid.headers, characters, room) for row in grid.rows])
        best = _at_size(short, room, height, SIZES[-1])
        if max(sum(page.heights) for page in best) <= height or characters < 20:
            break
        characters //= 2
    for size in reversed(SIZES[:-1]):
        larger = _at_size(short, room, height, size)
        is_too_wide = not _is_comfortable(short, room, size)
        if is_too_wide or len(larger) > len(best) or max(sum(page.heights) for page in larger) > height:
            break
        best = larger
    spare = min((height - sum(page.heights)) / len(page.heights) / 2 for page in best)
    air = max(min(spare * 0.7, MOST_AIR), 0)
    return [replace(p, padding=p.padding + air, heights=[h and h + 2 * air for h in p.heights]) for p in best]


def _at_size(grid: Grid, room: Room, height: float, size: float) -> list[Grid]:
    widths = shared_out(extents_of(grid, room, size), room.body.width)
    grid = replace(grid, size=size, padding=size * ROW_MARGIN, widths=widths)
    head = row_height(Row(grid.headers, is_total=True), grid, room) if any(grid.headers) else 0
    heights = [row_height(row, grid, room) for row in grid.rows]
    pages = (slice(page.start, page.stop) for page in pages_of(heights, height - head, MOST_ROWS))
    return [replace(grid, rows=grid.rows[page], heights=[head, *heights[page]]) for page in pages]


def _shortened(row: Row, headers: Sequence[Prose], characters: int, room: Room) -> Row:
    cells = [gist(room.sheet, cell, characters) for cell in row.cells]
    notes = [
        Paragraph(lead=Prose.of(_name_of(row, room), " · ", header, ":"), text=full)
        for header, full, kept in zip(headers, row.cells, cells, strict=True)
        if kept != room.sheet.current(full)
    ]
    return replace(row, cells=cells, notes=[*notes, *row.notes])
