"""Documents that try a renderer, and readers that share no code with one."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pypdf
from lxml import etree

from exports import document as tree
from exports.register_blocks import cited_in
from prose.segments import Prose

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def with_blocks(edition, *blocks, **fields):
    section = tree.Section(key="only", title=Prose.of("Findings"), blocks=list(blocks))
    return replace(edition, document=edition.delivered.model_copy(update={"sections": [section], **fields}))


def saying(edition, *words, **fields):
    return with_blocks(edition, tree.Paragraph(text=Prose.of(*words)), **fields)


def long_cell_table():
    """Nine columns, and one cell that is longer than two pages."""
    cell = " ".join(f"w{number}" for number in range(2500))
    rows = [tree.row("First", *["x" * 60] * 8), tree.row("Second", cell, *"abcdefg"), tree.row(*"hijklmnop")]
    return tree.Table(headers=tree.row(*(f"Head{number}" for number in range(9))), rows=rows)


def marked_figures(edition):
    return {
        squeezed(edition.sheet.marked(ref)) for ref in cited_in(edition.sheet, edition.delivered.sections)
    }


def squeezed(text):
    return "".join(text.split())


def pdf_pages(content):
    return pypdf.PdfReader(BytesIO(content)).pages


def pdf_text(content):
    return "\n".join(page.extract_text() for page in pdf_pages(content))


def word_part(content, name="document"):
    return etree.fromstring(ZipFile(BytesIO(content)).read(f"word/{name}.xml"))


def text_in(element):
    return "".join(text.text or "" for text in element.iter(f"{W}t"))


def with_every_notice(edition):
    said = {"held": "This package is held, and not approved.", "partial": "Partial: one part is missing."}
    notices = [tree.Notice(kind=kind, text=Prose.of(text)) for kind, text in said.items()]
    return replace(edition, document=edition.delivered.model_copy(update={"notices": notices})).what_if(
        {"A1": 20}
    )
