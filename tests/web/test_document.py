import re

import pytest

from exports.document import Bars
from exports.html import charts
from exports.html.figures import Figures
from exports.printing import typeset
from exports.register_blocks import cited_in
from prose.segments import Prose, replace_prose
from provenance.figures import Origin
from tests.cast import BRIEF
from tests.web.visiting import SCRIPT, address, deciding_entry, text_of, words


def chain(reader, edition, ref):
    return reader.get(address(edition.run, f"figures/{ref}/"))


def first(edition, wanted):
    return next(figure for figure in edition.sheet.figures.values() if wanted(figure))


def test_the_page_holds_all_the_prose_and_links_every_figure_with_its_mark(edition, reader):
    response = reader.get(address(edition.run, "document/"))
    page, sections = words(response), edition.document.model_dump(mode="json")["sections"]
    unsaid = {
        check.if_fails if check.holds(edition.sheet) else check.if_holds
        for check in edition.document.checks()
    }
    prose = []
    replace_prose(sections, prose.append, lambda _: None)
    for text in set(prose) - unsaid:
        assert " ".join(edition.sheet.spell(typeset(edition.sheet, text)).split()) in page
    links = dict(re.findall(r'data-figure="([^"]+)">(.*?)</a>', response.text))
    assert links.keys() >= set(cited_in(edition.sheet, list(set(prose) - unsaid)))
    assert {ref: text_of(html) for ref, html in links.items()} == {r: edition.sheet.marked(r) for r in links}
    assert not re.search(r"<[^>]+ (style|on\w+)=|<style|<script(?![^>]+src=)", response.text)


def test_words_stay_text(edition):
    assert "<" not in Figures(edition).prose(Prose.of(SCRIPT))


def test_a_bar_is_as_long_as_its_figure(edition):
    lines = edition.result["media_plan"]["channels"]
    spend = Bars(title=Prose.of("Spend"), bars=[{"label": n["channel"], "value": n["amount"]} for n in lines])
    chart = charts.bars(Figures(edition), spend)
    bars = re.findall(r'<rect width="([\d.]+)%".*?data-figure="([^"]+)"', chart)
    largest = max(edition.sheet.value(ref) for _, ref in bars)
    assert len(bars) > 1
    for width, ref in bars:
        assert float(width) == pytest.approx(float(100 * edition.sheet.value(ref) / largest), abs=0.01)


def test_every_figure_has_a_chain(edition, reader):
    kinds = {(f.origin, re.sub(r"\d+", "", f.ref + f.formula)): f.ref for f in edition.sheet.figures.values()}
    for ref in kinds.values():
        assert edition.sheet.marked(ref) in words(chain(reader, edition, ref))
    assert "no figure C9999" in words(chain(reader, edition, "C9999"), 404)


def test_a_stated_figure_is_highlighted_in_the_brief(edition, reader):
    marked_up = BRIEF.replace("EUR 350k", "<mark>EUR 350k</mark>")
    assert marked_up in chain(reader, edition, edition.document.levers["budget"].figure).text


def test_an_entry_shows_who_raised_it_and_who_disputed_it(edition, reader):
    rival = next(entry for entry in edition.sheet.entries.values() if entry.supersedes and entry.turn)
    _, number, seat = rival.turn.split(".")
    name = seat.replace("_", " ").title()
    assert f"{name} raised it in round {number}" in words(chain(reader, edition, rival.ref))
    disputed = words(chain(reader, edition, rival.supersedes))
    assert f"{name} disputed it in round {number}" in disputed
    assert edition.sheet.marked(rival.ref) in disputed


def test_a_planned_figure_names_its_choice(edition, reader):
    share = first(edition, lambda figure: figure.field == "lines.0.share")
    page = words(chain(reader, edition, share.ref))
    assert "share of working media" in page
    assert "Lines → 1 → share" in page


def test_a_derived_figure_shows_its_working_and_links_its_inputs(edition, reader):
    quotient = first(edition, lambda figure: re.fullmatch(r"\w+\d / \w+\d", figure.formula))
    response = chain(reader, edition, quotient.ref)
    assert " ÷ ".join(map(edition.sheet.marked, quotient.inputs)) in words(response)
    assert all(f'figures/{ref}/"' in response.text for ref in quotient.inputs)


def test_the_sheets_own_questions_are_put_in_english(edition, reader):
    entry = deciding_entry(edition)
    value, low = edition.sheet.marked(entry), edition.sheet.marked(f"{entry}.low")
    when = first(edition, lambda figure: figure.formula.endswith(f", {entry}, {entry}.low)"))
    assert f"would be if {value} were {low}" in words(chain(reader, edition, when.ref))
    crossing = first(edition, lambda figure: re.fullmatch(rf"break_even\(.*, {entry}\)", figure.formula))
    assert f"The value that {value} would need" in words(chain(reader, edition, crossing.ref))


def test_a_dangling_figure_and_a_missing_section_say_so(agency, planner, simulator):
    simulator.rewrite("round.1.skeptic", lambda turn: turn.replace("ARGUMENT:", "ARGUMENT: {A999|77%} quit."))
    simulator.fail("section.roadmap", "refuse")
    edition = agency.run()
    dangling = first(edition, lambda figure: figure.origin is Origin.DANGLING)
    assert "A model cited A999, and this run has no such entry" in words(
        chain(planner, edition, dangling.ref)
    )
    page = words(planner.get(address(edition.run, "document/")))
    assert page.index("Partial:") < page.index("Contents") < page.index("This part could not be written")
