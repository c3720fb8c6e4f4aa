"""Laying the pages out, and numbering the contents afterwards."""

from io import BytesIO

import pypdfium2
from xhtml2pdf import pisa
from xhtml2pdf.config.resources import RenderLimitError, ResourceAccessPolicy

from accounts.errors import Refused
from exports.editions import Edition
from exports.look import Look
from exports.paged import FONTS
from exports.paged.composing import manuscript_of
from exports.paged.manuscript import Grid
from exports.paged.palette import Palette
from exports.pdf.adjustments import adjust
from exports.pdf.letters import INSTEAD
from exports.pdf.pages import Pages

ONLY_THE_FONTS = ResourceAccessPolicy.server(FONTS, allow_remote=False)
MOST_COLUMNS = 45  # each then has room for one letter. Narrower cells are shrunk out of sight, or crash it


def render(edition: Edition, look: Look) -> bytes:
    palette = Palette.of(look)
    manuscript = manuscript_of(edition, palette)
    grids = (each for chapter in manuscript.chapters for each in chapter.matter if isinstance(each, Grid))
    if any(len(grid.widths) > MOST_COLUMNS for grid in grids):
        raise Refused(f"A table has more than the {MOST_COLUMNS} columns that fit a PDF's page, so {INSTEAD}")
    pages = Pages(manuscript, look, palette)
    whole = lay_out(pages.whole())
    return _with_numbered_contents(whole, pages) if manuscript.contents_title else whole


def lay_out(html: str) -> bytes:
    adjust()
    try:
        pisa.CreatePDF(
            html,
            made := BytesIO(),
            path=str(FONTS / "page.html"),
            default_css=" ",
            resource_policy=ONLY_THE_FONTS,
        )
    except RenderLimitError:  # the policy's minute, or its 10 MB of markup
        raise Refused(f"This document is too large for a PDF, so {INSTEAD}") from None
    return made.getvalue()


def _with_numbered_contents(whole: bytes, pages: Pages) -> bytes:
    """xhtml2pdf's own contents would lay everything out twice, and print each entry in a single font."""
    with pypdfium2.PdfDocument(whole) as pdf:
        starts = [entry.get_dest().get_index() for entry in pdf.get_toc() if entry.level == 0]
        with pypdfium2.PdfDocument(lay_out(pages.front([start + 1 for start in starts]))) as front:
            for index in range(1, starts[0]):
                page = pdf[index]  # it keeps its links
                for drawn in list(page.get_objects(max_depth=1)):
                    page.remove_obj(drawn)
                page.insert_obj(front.page_as_xobject(index, pdf).as_pageobject())
                page.gen_content()
            pdf.save(numbered := BytesIO())
    return numbered.getvalue()
