import re
import socket
import unicodedata
from dataclasses import replace
from functools import cache
from io import BytesIO
from unittest import TestCase

import pypdf
import pypdfium2
import pytest

from accounts.errors import Refused
from exports import document as tree
from exports.pdf import fonts
from exports.pdf.rendering import lay_out, render
from prose.segments import Cite, Prose
from tests.agencies.test_brand import picture
from tests.agencies.test_brand_files import font_of
from tests.exports.conftest import LOOK, finished_run
from tests.exports.trying import (
    long_cell_table,
    marked_figures,
    pdf_pages,
    pdf_text,
    saying,
    squeezed,
    with_blocks,
    with_every_notice,
)


@cache
def pdf_of(name):
    edition = finished_run(name)[1]
    with TestCase().assertNoLogs("xhtml2pdf", "WARNING"):  # all that it says of what it leaves out
        return render(edition, LOOK)


@cache
def page_texts(name):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf_of(name))]


@pytest.fixture
def strategy(database):
    return finished_run("strategy")[1]


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """The folder of its fonts, which is empty."""
    monkeypatch.setattr(fonts, "MACHINE_FOLDERS", [tmp_path])
    return tmp_path


def letters_on(content, index=1):
    """Each with its left edge and its baseline."""
    text = pypdfium2.PdfDocument(content)[index].get_textpage()
    boxes = ((text.get_text_range(n, 1), text.get_charbox(n, loose=True)) for n in range(text.count_chars()))
    return [(letter, box[0], box[1]) for letter, box in boxes if letter.strip()]


def test_every_figure_is_printed_with_its_mark(edition):
    name = edition.run.format
    printed = squeezed("".join(page_texts(name)))

    assert {figure for figure in marked_figures(edition) if figure not in printed} == set()
    assert all("Model-written example" in page for page in page_texts(name)[1:])


def test_the_contents_and_the_outline_lead_to_each_section(strategy):
    reader, pages = pypdf.PdfReader(BytesIO(pdf_of("strategy"))), page_texts("strategy")
    starts = [reader.get_destination_page_number(e) for e in reader.outline if not isinstance(e, list)]

    for section, start in zip(strategy.document.sections, starts, strict=True):
        title = squeezed(strategy.sheet.spell(section.title))
        assert title in squeezed(pages[start])
        assert f"{title}{start + 1}" in squeezed(pages[1])
        assert f"Model-writtenexample{start + 1}" in squeezed(pages[start])
    links = [link.get_object()["/Dest"][0] for link in reader.pages[1]["/Annots"]]
    assert [reader.get_page_number(page.get_object()) for page in links] == starts


def test_a_mark_leads_to_its_row_of_the_register_on_a_landscape_page(strategy):
    reader, verdict = (
        pypdf.PdfReader(BytesIO(pdf_of("strategy"))),
        pypdfium2.PdfDocument(pdf_of("strategy"))[2],
    )
    registers = (block for block in strategy.document.blocks() if isinstance(block, tree.Cards))
    cards, followed = {card.ref: card for block in registers for card in block.cards}, 0
    for link in (each.get_object() for each in reader.pages[2]["/Annots"]):
        left, bottom, right, _ = map(float, link["/Rect"])
        mark = verdict.get_textpage().get_text_bounded(left, bottom + 5, right, bottom + 9)
        entry = cards[re.search(r"[ADS]\d+", mark)[0]]
        page = link["/Dest"][0].get_object()
        row = entry.ref + squeezed(strategy.sheet.spell(entry.statement))
        assert row in squeezed(page_texts("strategy")[reader.get_page_number(page)])
        assert page["/MediaBox"][2] > page["/MediaBox"][3]
        followed += 1
    assert followed > 10


def test_a_mark_is_raised_and_a_link_is_not():
    html = '<p style="display: block">7<a class="mark">A</a> <a href="https://example.com">L</a></p>'
    text = pypdfium2.PdfDocument(lay_out(html))[0].get_textpage()
    foot = {text.get_text_range(at, 1): text.get_charbox(at)[1] for at in range(text.count_chars())}
    assert foot["A"] > foot["7"] + 2
    assert foot["L"] == pytest.approx(foot["7"], abs=0.5)


def test_charts_are_drawn_and_not_pictured(database):
    pages = pypdfium2.PdfDocument(pdf_of("strategy"))
    kinds = [drawn.type for page in pages for drawn in page.get_objects()]
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds
    assert "Logarithmic scale" in "".join(page_texts("strategy"))


def test_a_cell_longer_than_a_page_loses_nothing_and_its_headings_repeat(strategy):
    content = render(with_blocks(strategy, long_cell_table()), LOOK)
    pages = [page.extract_text() for page in pdf_pages(content)][1:]

    assert len(pages) > 2
    assert all(page.count("Head0") == page.count("Head8") == 1 for page in pages)
    assert " w1 " in pages[0]
    assert re.findall(r"w(\d+)", " ".join(pages)) == list(map(str, range(2500)))
    assert max(left for _, left, _ in letters_on(content)) < 842 - 45


def test_headings_too_tall_to_repeat_are_printed_once(strategy):
    table = tree.Table(headers=tree.row("zinc " * 1500, *"abcdefgh"), rows=[tree.row("Last", *"abcdefgh")])
    printed = pdf_text(render(with_blocks(strategy, table), LOOK))
    assert (printed.count("zinc"), printed.count("Last")) == (1500, 1)


def test_what_xhtml2pdf_cannot_lay_out_is_refused_with_a_way_on(strategy):
    def table(columns):
        return with_blocks(
            strategy, tree.Table(headers=tree.row(*"h" * columns), rows=[tree.row(*"Q" * columns)])
        )

    assert pdf_text(render(table(45), LOOK)).count("Q") == 45
    with pytest.raises(Refused, match=r"more than the 45 columns.*Word or HTML"):
        render(table(120), LOOK)
    with pytest.raises(Refused, match="too large for a PDF"):
        lay_out("x" * 11 * 2**20)


def test_the_cover_has_the_brand_and_every_notice(strategy):
    edition = with_every_notice(saying(strategy, "Words."))
    cover, page = pdf_pages(render(edition, replace(LOOK, logo=picture())))

    assert len(cover.images) == 1
    assert len(edition.notices()) == 4
    assert all(
        squeezed(edition.sheet.spell(n.text)) in squeezed(cover.extract_text()) for n in edition.notices()
    )
    assert "Held·Model-writtenexample·What-if·Partial" in squeezed(page.extract_text())


def test_it_names_its_title_and_author_and_long_contents_take_one_page(strategy):
    sections = [
        tree.Section(key="k", title=Prose.of(f"Part {n}"), blocks=[]) for n in "abcdefghijklmnopqrstuvwx"
    ]
    pdf = pypdf.PdfReader(BytesIO(render(with_blocks(strategy, sections=sections), LOOK)))

    assert pdf.metadata.title == "Prove the ride home, hold most money back"
    assert pdf.metadata.author == LOOK.agency
    assert "Part x" in pdf.pages[1].extract_text()


def test_latin_greek_and_cyrillic_need_no_other_font(strategy, machine):
    words = "Crème brûlée Łódź Việt Φεβρουάριο ἀρχῇ начнётся Їжак"
    assert squeezed(words) in squeezed(pdf_text(render(saying(strategy, words), LOOK)))


def test_arabic_is_joined_and_wraps_from_the_right_with_its_figures_and_vowels(strategy, machine):
    words = ["ذهب ", Cite(figure="A1"), " كلمة" * 40, " عمّان ظل"]
    letters = letters_on(render(saying(strategy, *words, language="ar"), LOOK))

    def place(wanted):
        return next(each[1:] for each in letters if unicodedata.normalize("NFKC", each[0]) == wanted)

    first, figure, mark, last = map(place, "ذ%†ظ")
    assert first[0] > figure[0] > mark[0]
    assert first[0] > 500
    assert last[1] < first[1] - 10
    assert place("\N{ARABIC SHADDA}")
    forms = pdf_pages(render(saying(strategy, "كلمة", language="ar"), LOOK))[1].extract_text()
    assert "\N{ARABIC LETTER LAM MEDIAL FORM}" in forms


def test_another_script_takes_the_agencys_font_or_the_machines_and_is_refused_without(strategy, machine):
    edition = saying(strategy, "In 日本 today")
    with pytest.raises(Refused, match=r"Han letters, such as 日 本.*Settings, Brand"):
        render(edition, LOOK)
    with pytest.raises(Refused, match=r"such as 本\."):
        render(edition, replace(LOOK, font=font_of("日")))

    with pytest.raises(Refused, match="damaged"):
        render(edition, replace(LOOK, font=font_of("日本").replace(b"hmtx", b"hmtz")))

    assert "日本" in pdf_text(render(edition, replace(LOOK, font=font_of("日本"))))
    (machine / "broken.ttf").write_bytes(b"not a font")
    (machine / "mincho.otf").write_bytes(font_of("日本"))
    assert "日本" in pdf_text(render(edition, LOOK))


@pytest.mark.parametrize(("words", "script"), [("हिन्दी", "Devanagari"), ("ไทย", "Thai"), ("پښتو", "Arabic")])
def test_a_script_that_cannot_be_shaped_is_refused_whatever_the_font(strategy, words, script):
    with pytest.raises(Refused, match=f"cannot shape this document's {script} letters"):
        render(saying(strategy, words), replace(LOOK, font=font_of(set(words))))


def test_a_sign_that_no_font_draws_is_named(strategy, machine):
    printed = pdf_text(render(saying(strategy, "Go 🚀 👍🏽 🇵🇹 𝐁𝐢𝐠 → \ue000\x07"), LOOK))
    assert squeezed("Go [rocket] [thumbs up sign] [PT] Big → [U+E000]") in squeezed(printed)


def test_markup_stays_text_and_nothing_is_fetched_or_read(strategy, tmp_path):
    (logo := tmp_path / "secret.png").write_bytes(picture())
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        markup = f'<img src="{logo}"><img src="{address}">'
        source = tree.Sources(links=[tree.Link(title=Prose.of(markup), url=address)])
        content = render(with_blocks(strategy, source, title=Prose.of(markup)), replace(LOOK, agency=markup))
        unescaped = lay_out(f"<p>Even were it not escaped {markup}</p>")
        with pytest.raises(BlockingIOError):
            server.accept()

    assert squeezed(markup) in squeezed(pdf_text(content))
    assert not any(page.images for page in [*pdf_pages(content), *pdf_pages(unescaped)])
