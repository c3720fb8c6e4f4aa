"""The deck, read as raw XML, and Gamma's cards, read by a Markdown parser."""

import re
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from zipfile import ZipFile

import pytest
from lxml import etree
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from PIL import ImageFont

from exports.document import Bars, Labelled, Notice, Paragraph, Quote, Table, row
from exports.slides import deck, gamma
from portal.selecting import snapshot_of
from prose.segments import Cite, Prose
from tests.exports.conftest import LOOK, finished_run
from tests.exports.documents import as_typed, long_winded, marked_figures, paragraph, with_blocks

EMU_PER_POINT = 12_700


class Opened:
    def __init__(self, edition, look=LOOK):
        self.zip = ZipFile(BytesIO(deck.render(edition, look)))
        self.slides, self.notes = self.parts("slides/slide"), self.parts("notesSlides/notesSlide")
        self.shown = ["\n".join(lines_of(slide)) for slide in self.slides]
        self.everything = "\n".join([*self.shown, *(line for part in self.notes for line in lines_of(part))])

    def parts(self, stem):
        names = [name for name in self.zip.namelist() if re.fullmatch(rf"ppt/{stem}\d+\.xml", name)]
        return [etree.fromstring(self.zip.read(name)) for name in sorted(names, key=lambda n: (len(n), n))]


def lines_of(element):
    for each in element.iterfind(".//{*}p"):
        texts = ("\n" if part.tag.endswith("}br") else part.text or "" for part in each.iter("{*}t", "{*}br"))
        yield as_typed("".join(texts).replace("\N{NO-BREAK SPACE}", " "))


def cards_of(edition):
    html = MarkdownIt("commonmark").enable("table").render(gamma.render(edition, LOOK).decode())
    return ["".join(etree.HTML(card).itertext()) for card in html.split("<hr />")]


@pytest.fixture
def strategy(database):
    return finished_run("strategy")[1]


def test_no_figure_mark_entry_or_notice_is_lost(edition):
    opened, cards = Opened(edition), cards_of(edition)
    assert len(cards) == len(opened.slides)
    entries = [card for block in edition.document.blocks() for card in getattr(block, "cards", ())]
    wanted = marked_figures(edition) | {edition.sheet.spell(n.text) for n in edition.notices()}
    wanted |= {edition.sheet.spell(text) for c in entries for text in (c.statement, c.basis, c.validate_by)}
    for text in (opened.everything, "\n".join(cards)):
        assert not [each for each in wanted if as_typed(each) not in as_typed(text)]
    assert all("Model-written example" in text for text in (*opened.shown[1:], *cards))


def test_it_leads_with_the_verdict_and_keeps_the_prose_for_the_notes(strategy):
    opened, spell = Opened(strategy), strategy.sheet.spell
    verdict = spell(strategy.document.sections[0].blocks[0].paragraphs[0].text)
    assert verdict.startswith(opened.shown[2].split("\n")[0])
    passages = [spell(block.text) for block in strategy.document.blocks() if block.kind == "paragraph"]
    passages = list(map(as_typed, passages))
    assert all(passage in opened.everything for passage in passages)
    assert sum(passage in "\n".join(opened.shown) for passage in passages) < len(passages) / 2
    assert sum("Assumed before the debate\n" in text for text in opened.shown) > 2
    for number, slide in enumerate(opened.slides[1:], 2):
        kinds = {each.get("type") for each in slide.iter("{*}ph")}
        assert {"title", "ftr", "sldNum"} <= kinds
        assert slide.findtext(".//{*}fld/{*}t") == str(number)
    charts = ["".join(lines_of(chart)) for chart in opened.parts("charts/chart")]
    assert len(charts) == 4
    assert "=  ·  " in charts[0]
    assert LOOK.colour[1:].encode() in opened.zip.read("ppt/theme/theme1.xml")


def height_needed(body, width, font):
    """By FreeType and a font of Arial's widths, where the deck measures by a table of them."""
    height = 0
    for each in body.iterfind("{*}p"):
        size = int(each.find("{*}endParaRPr").get("sz")) / 100
        room, lines, used = width - int(each.find("{*}pPr").get("marL")) / EMU_PER_POINT, 1, 0
        for run in each.iter("{*}r", "{*}br"):
            if run.tag.endswith("}br"):
                lines, used = lines + 1, 0
                continue
            style = run.find("{*}rPr")
            for word in re.findall(r"[^ ]+ *| +", run.findtext("{*}t")):
                scale = size / 100 * (2 / 3 if style.get("baseline") else 1)
                bare, whole = (font[style.get("b")].getlength(w) * scale for w in (word.rstrip(" "), word))
                if used and used + bare > room:
                    lines, used = lines + 1, 0
                lines, used = lines + bare // room, used + whole - bare // room * room
        height += lines * size * 1.2 + int(each.find(".//{*}spcBef/{*}spcPts").get("val")) / 100
    return height


def test_a_long_winded_document_overflows_nothing_and_loses_nothing(strategy):
    try:
        font = {
            b: ImageFont.truetype(f"LiberationSans-{w}.ttf", 100)
            for b, w in zip("01", ("Regular", "Bold"), strict=True)
        }
    except OSError:
        pytest.skip("Liberation Sans is not installed")
    edition = long_winded(strategy)
    opened, measured = Opened(edition), 0
    assert not [figure for figure in marked_figures(edition) if figure not in opened.everything]
    assert "Unbroken" * 30 in opened.everything
    for shape in (shape for slide in opened.slides for shape in slide.iter("{*}sp", "{*}graphicFrame")):
        offset, extent = shape.find(".//{*}off"), shape.find(".//{*}ext")
        if offset is None:
            if shape.find(".//{*}ph").get("idx") == "1" and shape.find(".//{*}spcBef") is not None:
                assert height_needed(shape.find("{*}txBody"), 848, font) <= 362
            continue
        width, height = (int(extent.get(side)) / EMU_PER_POINT for side in ("cx", "cy"))
        assert int(offset.get("y")) / EMU_PER_POINT + height < 490
        boxes = [(body, body.find("{*}bodyPr").attrib, width, height) for body in shape.iterfind("{*}txBody")]
        columns = [int(column.get("w")) / EMU_PER_POINT for column in shape.iter("{*}gridCol")]
        for line in shape.iter("{*}tr"):
            for cell, column in zip(line, columns, strict=True):
                margins = {"lIns": cell[1].get("marL"), "tIns": 2 * int(cell[1].get("marT"))}
                boxes.append((cell[0], margins, column, int(line.get("h")) / EMU_PER_POINT))
        for body, insets, across, down in boxes:
            side, top = (int(insets[key]) / EMU_PER_POINT for key in ("lIns", "tIns"))
            assert height_needed(body, across - 2 * side, font) <= down - top + 1, list(lines_of(body))
            measured += 1
    assert measured > 1000


def test_a_what_if_is_labelled_on_every_slide_and_changes_no_speakers_words(strategy):
    said = Quote(text=Prose.of("I expect ", Cite(figure="A1"), "."), by=Prose.of("Skeptic"))
    held = Notice(kind="held", text=Prose.of("Not for release. " * 12))
    edition = with_blocks(strategy, paragraph("Now ", Cite(figure="A1"), "."), said, said, notices=[held])
    edition = edition.what_if({"A1": 7})
    opened, cards = Opened(edition), cards_of(edition)
    for texts in (opened.shown, cards):
        assert all("Held · Model-written example · What-if" in text for text in texts)
        assert all(edition.sheet.spell(notice.text).strip() in "".join(texts) for notice in edition.notices())
        assert "Now 7%†A1" in texts[-1]
        assert f"I expect {strategy.sheet.marked('A1')}" in texts[-1]


def test_text_stays_text(strategy):
    hostile = "=1+1 </a:t>&amp; \x07<b>x</b>"
    bars = Bars(title=Prose.of(hostile), bars=[Labelled(label=Prose.of(hostile), value=Cite(figure="A1"))])
    blocks = [paragraph(f"{hostile}\n---\n# Title"), bars, Table(headers=row(hostile), rows=[row("a | b")])]
    edition, kept = with_blocks(strategy, *blocks, title=Prose.of(hostile)), hostile.replace("\x07", "")
    opened = Opened(edition, replace(LOOK, agency='"R&D" <Ltd>'))
    assert all(kept in text for text in opened.shown)
    (data,) = (name for name in opened.zip.namelist() if name.endswith(".xlsx"))
    cell = load_workbook(BytesIO(opened.zip.read(data))).active["A2"]
    assert (cell.data_type, cell.value) == ("s", kept)
    assert len(cards_of(edition)) == len(opened.slides)


def test_right_to_left_text_starts_from_the_right(strategy):
    table = Table(headers=row("القناة", "المعدل"), rows=[row("بحث", Prose.of("نحو ", Cite(figure="A1")))])
    opened = Opened(with_blocks(strategy, table, language="ar"))
    assert list(lines_of(opened.slides[-1].find(".//{*}tr"))) == ["المعدل", "القناة"]
    cells = [each.attrib for each in opened.slides[-1].iterfind(".//{*}tc//{*}pPr")]
    assert {(each["rtl"], each["algn"]) for each in cells} == {("1", "r")}
    assert f"\u200e{strategy.sheet.marked('A1')}\u200e" in opened.shown[-1]


def test_the_contents_give_the_slide_on_which_each_section_starts(strategy):
    opened = Opened(strategy)
    appendix = next(n for n, text in enumerate(opened.shown) if text.startswith("Appendix"))
    listed = set()
    for slide in (opened.slides[1], opened.slides[appendix]):
        for title, number in list(pairwise(lines_of(slide.find(".//{*}tbl"))))[::2]:
            before, first = opened.shown[int(number) - 2 : int(number)]
            assert title in first
            assert title not in before or int(number) in (3, appendix + 2)
            listed.add(title.split(". ")[-1])
    assert listed >= {strategy.sheet.spell(section.title) for section in strategy.document.sections}


def test_the_story_has_the_plan_on_one_slide_and_ends_on_what_to_do(strategy):
    shown = Opened(strategy).shown
    story = shown[: next(n for n, text in enumerate(shown) if text.startswith("Appendix"))]
    assert story[-1].startswith("Next steps")
    assert not [text for text in story if "Assumed before the debate\n" in text]
    (plan,) = (text for text in story if text.startswith("What to buy"))
    assert "Channel\nRole\nSpend and share\nApp sign-ups\nSubscribers\nKill rule" in plan
    assert re.search(r"EUR 19,040=\s+68%=\s+3,808†A12†A11\s+304§D7†A12\s+Stop if", plan)


def test_a_question_is_shown_with_its_answer(strategy):
    asked = [Paragraph(lead=Prose.of(question), text=Prose.of()) for question in ("Why?", "When?")]
    edition = with_blocks(strategy, asked[0], paragraph("Hills."), asked[1], paragraph("April."))
    assert "Why?\nHills.\nWhen?\nApril." in Opened(edition).shown[-1]


def test_a_clients_copy_keeps_the_label_of_its_run(strategy):
    assert all("Model-written example" in card for card in cards_of(snapshot_of(strategy, "Quay").edition))
