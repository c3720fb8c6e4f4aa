import shutil
import subprocess
from dataclasses import replace
from io import BytesIO

import docx
import pytest
from docx.enum.section import WD_ORIENT

from exports import document as tree
from exports.word.rendering import render
from prose.segments import Cite, Prose
from tests.agencies.test_brand import picture
from tests.exports.conftest import LOOK, finished_run
from tests.exports.trying import (
    W,
    long_cell_table,
    marked_figures,
    pdf_pages,
    saying,
    squeezed,
    text_in,
    with_blocks,
    with_every_notice,
    word_part,
)


@pytest.fixture
def strategy(database):
    return finished_run("strategy")[1]


def values(root, name, attribute="val"):
    return [each.get(W + attribute) for each in root.iter(W + name)]


def test_every_figure_has_its_mark_and_every_link_and_style_exists(edition):
    content = render(edition, LOOK)
    body, styles = word_part(content), word_part(content, "styles")
    printed = squeezed(text_in(body))

    assert {figure for figure in marked_figures(edition) if figure not in printed} == set()
    assert set(values(body, "hyperlink", "anchor")) - {None} <= set(values(body, "bookmarkStart", "name"))
    used = {style for kind in ("pStyle", "rStyle", "tblStyle") for style in values(body, kind)}
    assert used <= set(values(styles, "style", "styleId"))
    assert len(values(body, "pStyle")) == len(list(body.iter(f"{W}p")))


def test_it_has_headings_lists_contents_and_landscape_tables_to_edit(strategy):
    content = render(strategy, LOOK)
    opened, body = docx.Document(BytesIO(content)), word_part(content)
    titles = [
        squeezed(f"{s.number or ''}{strategy.sheet.spell(s.title)}") for s in strategy.document.sections
    ]

    assert [squeezed(p.text) for p in opened.paragraphs if p.style.name == "Heading 1"] == titles
    assert {"Title", "List Bullet", "List Number", "Quote", "Caption"} < {
        p.style.name for p in opened.paragraphs
    }
    contents = body.find(f".//{W}sdtContent")
    assert contents.find(f".//{W}instrText").text.split()[0] == "TOC"
    assert [squeezed(text_in(line)) for line in contents[1:]] == titles
    assert [s.orientation for s in opened.sections].count(WD_ORIENT.LANDSCAPE) == 2
    assert all(
        "PAGE" in s.footer._element.xml and "Model-written example" in s.header._element.xml
        for s in opened.sections
    )
    for link in (each for each in body.iter(f"{W}hyperlink") if text_in(each) == "†A1"):
        (bookmark,) = (
            b for b in body.iter(f"{W}bookmarkStart") if b.get(f"{W}name") == link.get(f"{W}anchor")
        )
    assert text_in(next(bookmark.iterancestors(f"{W}tr"))).startswith(
        "A1" + strategy.sheet.spell(strategy.sheet.entries["A1"].statement)
    )


def test_the_cover_has_the_logo_and_every_notice(strategy):
    edition = with_every_notice(saying(strategy, "Words."))
    opened = docx.Document(BytesIO(render(edition, replace(LOOK, logo=picture()))))

    assert len(opened.inline_shapes) == 1
    shown = [squeezed(p.text) for p in opened.paragraphs if p.style.name in ("Notice", "Alarm")]
    assert shown == [squeezed(edition.sheet.spell(notice.text)) for notice in edition.notices()]


def test_arabic_has_its_language_and_direction_and_latin_in_it_keeps_its_own(strategy):
    content = render(saying(strategy, "Meta هي القناة ", Cite(figure="A1"), language="ar"), LOOK)
    paragraph = next(p for p in word_part(content).iter(f"{W}p") if "Meta" in text_in(p))
    runs = {text_in(r).strip(" \u200e"): r.find(f".//{W}rtl") is not None for r in paragraph.iter(f"{W}r")}

    assert values(paragraph, "bidi") == ["1"]
    assert runs == {"Meta": False, "هي القناة": True, strategy.sheet.figures["A1"].text: False, "†A1": False}
    assert values(word_part(content, "styles"), "lang", "bidi") == ["ar"]


def test_markup_and_control_characters_cannot_break_the_file(strategy):
    words = 'a</w:t> & "b" \x00\x0b\ufffe c'
    source = tree.Sources(links=[tree.Link(title=Prose.of(words), url='https://example.com/"<a> \x01')])
    content = render(with_blocks(strategy, source, title=Prose.of(words)), replace(LOOK, agency=words))

    opened = docx.Document(BytesIO(content))
    assert squeezed(opened.core_properties.title) == "a</w:t>&“b”c"
    addresses = {link.url for p in opened.paragraphs for link in p.hyperlinks}
    assert addresses == {"https://example.com/%22%3Ca%3E%20%01"}


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_prints_a_cell_longer_than_a_page_whole_under_repeated_headings(strategy, tmp_path):
    (tmp_path / "a.docx").write_bytes(render(with_blocks(strategy, long_cell_table()), LOOK))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "pdf", "a.docx"], cwd=tmp_path, check=True
    )

    pages = [page.extract_text() for page in pdf_pages((tmp_path / "a.pdf").read_bytes())][1:]
    assert len(pages) > 2
    assert all("Head8" in page for page in pages)
    assert "w2499" in squeezed("".join(pages))
