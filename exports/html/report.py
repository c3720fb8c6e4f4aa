"""What the templates of a report's cover, contents and sections are given."""

from typing import Any

from exports.html.blocks import DocumentWriter
from prose.numerals import locale_for


def report_context(writer: DocumentWriter) -> dict[str, Any]:
    document = writer.edition.delivered
    return {
        "edition": writer.edition,
        "document": document,
        "figures": writer.figures,
        "words": writer.words,
        "sections": writer.sections(),
        "direction": locale_for(document.language).text_direction,
    }
