"""A fitted grid as a native table."""

from dataclasses import replace

from exports.inks import OUTCOMES
from exports.office.measuring import ems
from exports.office.text import runs_leftwards
from exports.printing import lines_in, pieces
from exports.slides.cells import CELL_MARGIN, is_bold
from exports.slides.drawing import HAIRLINE, WASH, fill
from exports.slides.room import Room
from exports.slides.slide import Grid, Row
from exports.slides.typesetting import Run, Typesetter
from prose.segments import Prose

UNSTYLED = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # Office's "No Style, No Grid"
DIGIT_SPACE = "\N{FIGURE SPACE}"


class TableWriter:
    def __init__(self, grid: Grid, setter: Typesetter, room: Room) -> None:
        self.grid, self.room, self.emu = grid, room, setter.canvas.emu
        self.setter = replace(setter, joins_figures=False)
        self.is_mirrored = runs_leftwards(setter.language)
        self.marks = [
            max((self._mark(line) for row in grid.rows for line in lines_in(row.cells[column])), default=0)
            for column in range(len(grid.headers))
        ]

    def xml(self) -> str:
        grid, header = self.grid, Row(self.grid.headers)
        # Reversed here, because only some programs heed a table's own setting for right to left.
        order = range(len(grid.headers))[:: -1 if self.is_mirrored else 1]
        rows = "".join(
            f'<a:tr h="{self.emu(height)}">'
            + "".join(self._cell(row, column, row is header) for column in order)
            + "</a:tr>"
            for row, height in zip([header, *grid.rows], grid.heights, strict=True)
            if height
        )
        columns = "".join(f'<a:gridCol w="{self.emu(grid.widths[column])}"/>' for column in order)
        has_total = any(row.is_total for row in grid.rows)
        return (
            f'<a:tbl><a:tblPr firstRow="{any(grid.headers):d}" lastRow="{has_total:d}">'
            f"<a:tableStyleId>{UNSTYLED}</a:tableStyleId></a:tblPr>"
            f"<a:tblGrid>{columns}</a:tblGrid>{rows}</a:tbl>"
        )

    def _mark(self, line: Prose) -> float:
        """The width of the one that ends it."""
        return ems(pieces(self.room.sheet, line)[-1].mark) if line else 0

    def _cell(self, row: Row, column: int, is_header: bool) -> str:
        grid, emu, is_outcome = self.grid, self.emu, bool(row.outcome) and column == 1
        colour = "tx2" if is_header else OUTCOMES[row.outcome] if is_outcome else "tx1"
        is_numeric, text = grid.is_numeric[column] and not self.is_mirrored, ""
        for number, line in enumerate(lines_in(self.room.sheet.current(row.cells[column]))):
            run = Run(line, not number if is_header else is_bold(row, grid, column, number), colour)
            if is_numeric and len(line.segments) == 1:  # so that digits line up, and not marks
                run = run._replace(
                    after_mark=DIGIT_SPACE * round((self.marks[column] - self._mark(line)) / ems("0"))
                )
            text += self.setter.paragraph(run, size=grid.size, align="end" if is_numeric else "start")
        sides = "".join(f'<a:ln{side} w="0"><a:noFill/></a:ln{side}>' for side in "LR")
        weight, shade = (1.5, "accent1") if is_header else (0.75, HAIRLINE)
        side, above, anchor = emu(CELL_MARGIN), emu(grid.padding), "b" if is_header else "t"
        return (
            f'<a:tc><a:txBody><a:bodyPr/>{text}</a:txBody><a:tcPr marL="{side}" marR="{side}" '
            f'marT="{above}" marB="{above}" anchor="{anchor}">{sides}'
            f'<a:lnB w="{emu(weight)}">{fill(shade)}</a:lnB>{fill(WASH) if row.is_total else "<a:noFill/>"}'
            "</a:tcPr></a:tc>"
        )
