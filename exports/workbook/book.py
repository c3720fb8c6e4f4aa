"""Lays the sheets out, then writes them: each formula with its value, for readers that do not calculate."""

from io import BytesIO
from math import ceil
from typing import Any

from xlsxwriter import Workbook

from accounts.spreadsheets import FORMULA_STARTS
from exports.editions import Edition
from exports.look import Look
from exports.office.measuring import lines_of
from exports.office.text import cell_text, is_right_to_left, runs_leftwards, xml_safe
from exports.workbook import styles
from exports.workbook.formulas import differs, literal
from exports.workbook.grid import Cell, Live, Page, Place
from exports.workbook.inputs import inputs_page
from exports.workbook.summary import banner, summary_page
from exports.workbook.tables import table_pages
from exports.workbook.text import text_page
from exports.workbook.trials import trials_page
from exports.workbook.wiring import Wiring
from exports.workbook.workings import workings_page
from prose.segments import Cite, Prose
from prose.units import PERCENT

LONGEST_FORMULA, TALLEST_ROW = 8192, 409  # Excel's limits
POINTS_PER_CHARACTER, LINE_POINTS, ROW_PADDING = 5.25, 13, 8
CHARACTERS_PER_PRINTED_PAGE = 270  # across A4, at the smallest scale that can still be read
A4, PORTRAIT_COLUMNS = 9, 5


def render(edition: Edition, look: Look) -> bytes:
    wiring = Wiring(edition)
    tabs = ("summary", "inputs", "tables", "text", "workings", "trials")
    names = {tab: wiring.names.unique(wiring.words[f"tab_{tab}"]) for tab in tabs}
    tables = table_pages(wiring, names["tables"])
    inputs = inputs_page(wiring, names["inputs"])
    workings, trials = workings_page(wiring, names["workings"]), trials_page(wiring, names["trials"])
    prose = [page for page in [text_page(wiring, names["text"])] if page.cells]
    pages = [inputs, *tables, *prose, workings] if wiring.refs else [*prose, *tables]
    pages += [trials] * bool(wiring.answers)
    for page in pages:  # so a figure is computed in the first table that shows it
        wiring.claim_homes(page)
    with Workbook(file := BytesIO(), {"in_memory": True, "default_format_properties": styles.BASE}) as book:
        title = xml_safe(edition.sheet.spell(wiring.document.title))
        book.set_properties({"title": title, "author": xml_safe(look.agency)})
        writer = _Writer(wiring, book, look, banner(wiring, inputs))
        for page in (summary_page(wiring, names["summary"], look.agency, pages), *pages):
            colour = "#ffd966" if page is inputs else look.colour if page in tables else None
            writer.write(page, colour)
    return file.getvalue()


class _Writer:
    def __init__(self, wiring: Wiring, book: Any, look: Look, banner: Live) -> None:
        self.wiring, self.book, self.look, self.banner = wiring, book, look, banner
        self.styles, self.language = styles.styles_of(look), wiring.document.language
        self.formats: dict[tuple[str, str, bool, bool], Any] = {}
        self.moved, self.changed = book.add_format(styles.MOVED), book.add_format(styles.CHANGED)

    def write(self, page: Page, colour: str | None) -> None:
        tab = self.book.add_worksheet(page.name)
        page.cells[0, 0], page.cells[1, 0] = Cell(page.title, "title"), Cell(self.banner, "banner")
        heights = {0: 32.0}
        for (row, column), cell in page.cells.items():
            shown = self._write_cell(tab, Place(page, row, column), cell)
            room = sum(page.widths[column : column + cell.span]) * POINTS_PER_CHARACTER - 12
            wraps = row > 1 and isinstance(shown, str) and len(shown) > 6 and "mark" not in cell.style
            is_bold = "text" not in cell.style or "name" in cell.style
            lines = lines_of([(str(shown), is_bold)], room / styles.POINTS / 1.05) if wraps else 1
            heights[row] = max(heights.get(row, 0), lines * LINE_POINTS + ROW_PADDING)
        for row, height in heights.items():
            tab.set_row(row, min(height, TALLEST_ROW))
        for column, width in enumerate(page.widths):
            tab.set_column(column, column, width)
        self._set_up(tab, page)
        if colour:
            tab.set_tab_color(colour)

    def _set_up(self, tab: Any, page: Page) -> None:
        rows, columns = page.frozen
        tab.hide_gridlines(2)
        if runs_leftwards(self.language):
            tab.right_to_left()
        if rows:
            tab.freeze_panes(rows, columns)
        tab.repeat_rows(0, max(rows - 1, 1))
        if columns:
            tab.repeat_columns(0)
        tab.set_paper(A4)
        if rows or len(page.widths) > PORTRAIT_COLUMNS:
            tab.set_landscape()
        tab.set_margins(0.4, 0.4, 0.5, 0.7)
        tab.fit_to_pages(ceil(sum(page.widths) / CHARACTERS_PER_PRINTED_PAGE), 0)
        agency = xml_safe(self.look.agency)[:100].replace("&", "&&")
        tab.set_footer(f"&L&8 {agency}&R&8&A  &P / &N")

    def _write_cell(self, tab: Any, place: Place, cell: Cell) -> str | float:
        """Returns what it shows."""
        formula, shown = self._resolved(place, cell)
        _, row, column = place
        style = self._format(cell, shown)
        if cell.span > 1:
            tab.merge_range(row, column, row, column + cell.span - 1, "", style)
        if formula and len(formula) < LONGEST_FORMULA:
            tab.write_formula(
                row, column, f"={formula}", style, xml_safe(shown) if isinstance(shown, str) else shown
            )
        elif cell.link:
            tab.write_url(row, column, f"internal:'{cell.link.name}'!A1", style, cell_text(str(shown)))
        elif not isinstance(shown, str):
            tab.write_number(row, column, shown, style)
        elif "name" in cell.style and all(lines := cell_text(shown).partition("\n")):
            plain = self._format(Cell("", "text"), shown)
            tab.write_rich_string(row, column, style, lines[0], plain, f"\n{lines[2]}", style)
        elif shown:
            tab.write_string(row, column, cell_text(shown), style)
        else:
            tab.write_blank(row, column, None, style)
        self._add_rules(tab, place, cell)
        return shown

    def _resolved(self, place: Place, cell: Cell) -> tuple[str, str | float]:
        wiring = self.wiring
        match cell.content:
            case Live(formula=formula, value=value):
                return formula(place.page), value
            case Cite(figure=ref):
                return wiring.formula_at(ref, place), wiring.value(ref)
            case Prose() as prose:
                cited = set(prose.cited())
                is_live = cited and cited <= wiring.printed.keys()
                return wiring.sentence(prose, place.page) if is_live else "", wiring.sheet.spell(prose)
            case plain:
                return "", plain

    def _add_rules(self, tab: Any, place: Place, cell: Cell) -> None:
        area = (place.row, place.column) * 2
        if "outcome" in cell.style:
            for key, look in styles.OUTCOMES.items():
                rule = {"type": "cell", "criteria": "==", "value": literal(self.wiring.words[key])}
                tab.conditional_format(*area, rule | {"format": self.book.add_format(look)})
        if not isinstance(cell.content, Cite):
            return
        ref, is_input = cell.content.figure, cell.style == "input"
        moved = differs(place.seen_from(place.page), argued := self.wiring.argued(ref))
        tab.conditional_format(
            *area, {"type": "formula", "criteria": moved, "format": self.changed if is_input else self.moved}
        )
        if is_input and not isinstance(argued, str):  # what a what-if would refuse
            is_share = self.wiring.sheet.figures[ref].unit == PERCENT and argued <= 1
            bounds = {"minimum": 0 if argued >= 0 else -1e18, "maximum": 1 if is_share else 1e18}
            tab.data_validation(*area, {"validate": "decimal", "criteria": "between", **bounds})

    def _format(self, cell: Cell, shown: str | float) -> Any:
        text = shown if isinstance(shown, str) else ""
        # Excel keeps such text as text after an edit only if it has the prefix.
        looks_like_formula = text.lstrip().startswith(FORMULA_STARTS) and not isinstance(cell.content, Live)
        is_leftwards = bool(text) and "mark" not in cell.style and is_right_to_left(text, self.language)
        key = (cell.style, cell.number_format, looks_like_formula, is_leftwards)
        if key not in self.formats:
            look = styles.BASE | {k: v for name in cell.style.split() for k, v in self.styles[name].items()}
            look |= {"num_format": cell.number_format or "General", "quote_prefix": looks_like_formula}
            if is_leftwards:
                look |= {"reading_order": 2, "align": "right"}
            self.formats[key] = self.book.add_format(look)
        return self.formats[key]
