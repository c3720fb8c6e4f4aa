"""Editions that put a renderer under strain, and what any renderer must print."""

from dataclasses import replace

from pydantic_core import to_jsonable_python

from exports.document import Document, Paragraph, Section, Table
from exports.register_blocks import cited_in
from prose.segments import Prose, replace_prose


def as_typed(text):
    return text.translate(str.maketrans("“”‘’", "\"\"''"))


def marked_figures(edition):
    """Every figure in the document's sections, as it is printed."""
    return {edition.sheet.marked(ref) for ref in cited_in(edition.sheet, edition.document.sections)}


def with_blocks(edition, *blocks, **fields):
    section = Section(key="only", title=Prose.of("Only"), blocks=list(blocks))
    bare = {"sections": [section], "headlines": [], "levers": {}, "twins": {}}
    return replace(edition, document=edition.document.model_copy(update=bare | fields))


def paragraph(*parts):
    return Paragraph(text=Prose.of(*parts))


def reworded(edition, reword, **fields):
    """With `reword` applied to all its prose."""
    data = to_jsonable_python(edition.document)
    data = replace_prose(data, lambda prose: to_jsonable_python(reword(prose)), to_jsonable_python)
    return replace(edition, document=Document.model_validate(data | fields))


def long_winded(edition):
    """Passages run on for three times as long, and tables have three times the rows and a vast cell."""

    def longer(prose):
        is_passage = len(edition.sheet.spell(prose)) > 25
        return Prose.of(prose, ", and ", prose, ", and ", prose) if is_passage else prose

    edition = reworded(edition, longer)
    for block in edition.document.blocks():
        if isinstance(block, Table) and block.rows:
            vast = Prose.of(block.rows[0][-1], " and so on" * 300, " ", "Unbroken" * 30)
            block.rows = [[*block.rows[0][:-1], vast], *block.rows * 3]
    return edition
