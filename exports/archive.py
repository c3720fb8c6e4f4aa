"""A document as a zip of Markdown: the whole, each section alone, and each of its format's parts."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from exports.editions import Edition
from exports.look import Look
from exports.markdown import to_markdown
from exports.parts import offers_of
from exports.printing import slug_of


def render(edition: Edition, _: Look) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in _files(edition):
            archive.writestr(name, text)
    return packed.getvalue()


def _files(edition: Edition) -> Iterator[tuple[str, str]]:
    """Any of them may be passed on alone, so each opens with the title and the labels."""
    whole = edition.delivered
    yield f"{edition.part or edition.run.format}.md", to_markdown(edition)
    for place, section in enumerate(whole.sections):
        alone = whole.model_copy(update={"sections": [section], "headlines": []})
        name = f"{place:02}-{slug_of(edition.sheet, section.title)}".rstrip("-")
        yield f"sections/{name}.md", to_markdown(replace(edition, document=alone))
    for part, cut, why_not in offers_of(edition):
        yield (f"{part.name}.md", to_markdown(cut)) if cut else (f"no-{part.name}.txt", f"{why_not}\n")
