"""The workbook, as openpyxl reads it and as LibreOffice recalculates it."""

import shutil
import subprocess
from dataclasses import replace
from decimal import Decimal
from io import BytesIO

import pytest
from openpyxl import load_workbook

from exports.document import Heading, Table, row
from exports.workbook.book import render
from prose.segments import Cite, Prose
from provenance.figures import Figure, Origin
from provenance.register import Register
from tests.exports.conftest import LOOK, finished_run
from tests.exports.documents import marked_figures, paragraph, with_blocks


@pytest.fixture
def strategy(database):
    return finished_run("strategy")[1]


def opened(edition, values=True):
    return load_workbook(BytesIO(render(edition, LOOK)), data_only=values)


def cells_of(book):
    return {(page.title, c.coordinate): c.value for page in book for line in page.iter_rows() for c in line}


def test_every_figure_is_there_with_its_mark_and_every_entry_with_its_case(edition):
    texts = set(cells_of(opened(edition)).values())
    assert marked_figures(edition) <= texts
    cards = [card for block in edition.document.blocks() for card in getattr(block, "cards", ())]
    assert {edition.sheet.spell(text) for c in cards for text in (c.statement, c.basis, c.if_wrong)} <= texts
    assert {edition.sheet.spell(notice.text) for notice in edition.notices()} <= texts


def test_the_plan_is_numbers_with_marks_beside_them_computed_where_they_stand(strategy):
    values, formulas = opened(strategy), opened(strategy, values=False)
    page = values["What to buy"]
    column = next(cell.column for cell in page[5] if cell.value == "impressions")
    line = next(line for line in range(6, page.max_row) if page.cell(line, column).value)
    impressions, mark = page.cell(line, column), page.cell(line, column + 1)
    assert f"{impressions.value:,.0f}{mark.value}" in marked_figures(strategy)
    assert "Assumptions" in formulas["What to buy"].cell(line, column).value
    assert (impressions.number_format, page.freeze_panes) == ("#,##0", "B6")
    assert all(page["A2"].value == "Model-written example" for page in values)


def test_text_stays_text(strategy):
    hostile = ["=1+1", "+SUM(A1)", "@x", "{=1}", "<r><t>x</t></r>", "http://example.com", "bell\x07"]
    live = Prose.of('="a"&SORT(', Cite(figure="A1"), ") ", "long " * 200)
    table = Table(
        headers=row("=name", "=b"),
        rows=[*(row(text, text) for text in hostile), row("live", live), row("rate", Cite(figure="A1"))],
    )
    book = opened(with_blocks(strategy, Heading(text=Prose.of("=['a/b']" * 9)), table), values=False)
    page = book.worksheets[2]
    for text, (cell, _) in zip(hostile, page["A5:B11"], strict=True):
        assert (cell.data_type, cell.value.strip(), cell.hyperlink) == ("s", text.strip("\x07"), None)
    assert page["A5"].quotePrefix
    assert page["B12"].value.startswith('="=""a""&SORT"&"("&')
    assert max(map(len, page["B12"].value.split('"&"'))) < 255


def test_a_document_that_cites_nothing_gives_none_of_the_register_away(strategy):
    book = opened(with_blocks(strategy, paragraph("Come and ride.")), values=False)
    assert book.sheetnames == ["Summary", "Text"]
    assert book["Text"]["A5"].value == "Come and ride."
    assert not [value for value in cells_of(book).values() if value and "†" in str(value)]


def with_a_range(edition, *refs):
    """Stated ranges, which count at their midpoints until a value is typed over them."""
    register = Register("en", "EUR")
    for ref in refs:
        stated = {"text": "EUR 5-8", "value": Decimal(5), "high": Decimal(8), "unit": "EUR"}
        register.add(Figure(ref=ref, origin=Origin.STATED, **stated))
    sums = [
        register.derive(formula.format(ref), "EUR") for ref in refs for formula in ("{0} + {0}", "high({})")
    ]
    bare = with_blocks(edition, Table(headers=row("Sum", "Value"), rows=[row("Sum", cite) for cite in sums]))
    return replace(bare, sheet=register, original=register)


def what_ifs():
    """Each is a format, a what-if to export, and values to type into the workbook."""
    strategy = finished_run("strategy")[1]
    sheet, budget = strategy.sheet, strategy.document.levers["budget"].figure
    cpl = "D15"  # what a sign-up costs through employers
    replaced = next(ref for ref in strategy.document.twins if ref in sheet.entries)
    yield strategy, {}, {cpl: 19, "A1": Decimal("28.5"), budget: 280_001}
    yield strategy, {}, {replaced: 9, cpl: 0}  # its twin follows, and a sum has no result
    yield strategy, {replaced: 4}, {budget: 1_234_567}
    yield with_a_range(strategy, "B90", "B91"), {}, {"B90": 7}
    for name in ("evaluate", "council", "campaign"):
        edition = finished_run(name)[1]
        stated = edition.sheet.refs_of(Origin.STATED)
        refs = [*edition.sheet.entries, *stated]
        yield edition, {}, {ref: edition.sheet.value(ref) * Decimal("0.83") for ref in refs}


def test_libreoffice_recalculates_it_to_the_values_of_a_what_if(database, tmp_path):
    if not (office := shutil.which("soffice")):
        pytest.skip("LibreOffice is not on the PATH")
    expected = []
    for number, (edition, exported, values) in enumerate(what_ifs()):
        book = opened(edition.what_if(exported), values=False)  # saved by openpyxl, it keeps no results
        inputs = {line[0].value: line[2] for line in book["Assumptions"].iter_rows()}
        typed = {ref: value for ref, value in values.items() if ref in inputs}
        for ref, value in typed.items():
            inputs[ref].value = float(value) / (100 if edition.sheet.figures[ref].unit == "%" else 1)
        book.save(tmp_path / f"{number}.xlsx")
        expected.append((edition, edition.what_if(exported | typed)))
    profile, files = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", list(tmp_path.glob("*.xlsx"))
    command = [office, profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "out", *files]
    subprocess.run(command, check=True, capture_output=True, timeout=180)

    for number, (edition, what_if) in enumerate(expected):
        book, sheet = load_workbook(tmp_path / "out" / f"{number}.xlsx", data_only=True), what_if.sheet
        listed = {
            ref: (value, text)
            for ref, _, value, _, _, text, _ in book["Workings"].iter_rows(5, values_only=True)
        }
        assert marked_figures(what_if) <= {text for _, text in listed.values()}
        assert any(
            sheet.value(ref) != edition.sheet.value(ref) for ref in listed if sheet.figures[ref].formula
        )
        for ref, (value, text) in listed.items():
            exact, scale = sheet.value(ref), 100 if sheet.figures[ref].unit == "%" else 1
            assert value == ("n/a" if exact is None else pytest.approx(float(exact) / scale)), (number, ref)
            assert text == sheet.marked(ref), (number, ref)
        summary = {line[0]: line[1:3] for line in book["Summary"].iter_rows(values_only=True)}
        for check in what_if.document.checks():
            outcome = what_if.document.words[check.outcome(sheet)]
            assert summary[sheet.spell(check.says)] == (outcome, sheet.spell(check.finding(sheet)))
        assert "Model-written example · What-if" in book["Summary"]["A2"].value
        assert not [
            cell for page in book for line in page.iter_rows() for cell in line if cell.data_type == "e"
        ]
    assert expected[0][1].flipped()
